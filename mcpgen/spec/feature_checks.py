"""Checks of how sources, tools, resources, prompts and apps refer to each other."""

import re
from collections.abc import Iterator

from mcpgen.backends import KINDS
from mcpgen.backends.checks import check_file, check_placeholders, texts_in
from mcpgen.findings import Finding
from mcpgen.model.document import KeyPath
from mcpgen.model.spec import App, Backing, Prompt, Resource, Spec, Tool
from mcpgen.model.wording import either, shown, suggest
from mcpgen.runtime.settings import VARIABLE
from mcpgen.spec.assemble import template_variables
from mcpgen.spec.discovery_checks import check_discovery

_PLAIN_TEMPLATE = re.compile(r"(?a)(?:[^{}]{1,200}\{\w{1,64}\}){1,16}[^{}]{0,200}")
_ANSWERED_BY = ("text", "file", *KINDS, "steps", "messages")


def check_source_of(spec: Spec, backing: Backing) -> Iterator[Finding]:
    kinds = KINDS[backing.kind].SOURCE_KEYS
    at = (*backing.at, "source")
    if backing.source not in spec.sources:
        message = f"there is no source `{backing.source}`"
        yield spec.document.finding(at, message + suggest(backing.source, spec.sources))
    elif spec.sources[backing.source].kind not in kinds:
        message = f"`{backing.kind}` needs a source with {either(kinds)}"
        yield spec.document.finding(at, f"{message}, and `{backing.source}` has none")


def check_features(
    spec: Spec, *, auth_is_faulty: bool, check_data: bool
) -> Iterator[Finding]:
    finding = spec.document.finding
    for feature in spec.features:
        written = spec.document.data[feature.at[0]][feature.name]
        given = [key for key in _ANSWERED_BY if key in written]
        if len(given) > 1:
            message = f"`{feature.name}` is answered by {either(given)}; keep one"
            yield finding((*feature.at, given[1]), message, on_key=True)
        if given and feature.asks:
            message = f"only a handler can ask; remove `asks` or `{given[0]}`"
            yield finding((*feature.at, "asks"), message, on_key=True)
        for key in ("scopes", "field_scopes", "claims"):
            if written.get(key) and not spec.auth and not auth_is_faulty:
                message = f"nothing would enforce `{key}`; add `auth:` to the spec"
                yield finding((*feature.at, key), message, on_key=True)
    for section in ("sources", "auth"):
        yield from _variables(spec, (section,), spec.document.data.get(section))
    yield from _dependencies(spec)
    yield from _unique_uris(spec)
    yield from check_discovery(spec, check_data=check_data)
    for resource in spec.resources:
        yield from _resource(spec, resource)
    for prompt in spec.prompts:
        yield from _prompt(spec, prompt)
    tools = {tool.name: tool for tool in spec.tools}
    for app in spec.apps:
        yield from _app(spec, app, tools)
    if check_data:
        yield from _bundled_files(spec)


def _bundled_files(spec: Spec) -> Iterator[Finding]:
    for resource in spec.resources:
        if resource.file:
            yield from check_file(spec, (*resource.at, "file"), resource.file)
    for app in spec.apps:
        if missing := list(check_file(spec, (*app.at, "file"), app.file)):
            yield from missing
            continue
        try:
            (spec.folder / app.file).read_text("utf-8-sig")
        except UnicodeDecodeError:
            yield spec.document.finding(
                (*app.at, "file"), f"save `{app.file}` as UTF-8"
            )


def _variables(spec: Spec, at: KeyPath, value: object) -> Iterator[Finding]:
    for place, text in texts_in(at, value):
        if "${" in VARIABLE.sub("", text):
            message = "write a variable as `${NAME}` or `${NAME:-default}`, and a literal one as `$${`"
            yield spec.document.finding(place, message)


def _dependencies(spec: Spec) -> Iterator[Finding]:
    for index, text in enumerate(spec.dependencies):
        # Slow to import, and most specs have none.
        from packaging.requirements import InvalidRequirement, Requirement

        try:
            Requirement(text)
        except InvalidRequirement:
            message = f"pip cannot read {shown(text)}; write a requirement such as `httpx>=0.27`"
            yield spec.document.finding(("dependencies", index), message)


def _unique_uris(spec: Spec) -> Iterator[Finding]:
    owners: dict[str, Resource | App] = {}
    addressed: tuple[Resource | App, ...] = (*spec.resources, *spec.apps)
    for each in addressed:
        if (first := owners.setdefault(each.uri, each)) is not each:
            message = f"`{first.name}` already has the URI {each.uri}; choose another"
            yield spec.document.finding((*each.at, "uri"), message)


def _resource(spec: Spec, resource: Resource) -> Iterator[Finding]:
    finding = spec.document.finding
    variables = template_variables(resource.uri)
    written = spec.document.data["resources"][resource.name]
    for name in written.get("arguments", ()):
        if name not in variables:
            message = f"`{name}` is not a variable of the URI{suggest(name, variables)}"
            yield finding((*resource.at, "arguments", name), message, on_key=True)
    if resource.is_template:
        if fault := template_fault(resource.uri):
            yield finding((*resource.at, "uri"), f"invalid URI template: {fault}")
        if resource.text is not None or resource.file:
            message = "fixed content has one URI; remove the variables, or use `sql`, `http` or a handler"
            yield finding((*resource.at, "uri"), message)


def template_fault(uri: str) -> str | None:
    """What is wrong with a URI template, if anything."""
    names = re.findall(r"\{\w+\}", uri)
    if _PLAIN_TEMPLATE.fullmatch(uri) and len(names) == len(set(names)):
        return None
    # The SDK takes over a second to import, so it judges only the harder ones.
    from mcp.shared.uri_template import InvalidUriTemplate, UriTemplate

    try:
        UriTemplate.parse(uri)
    except InvalidUriTemplate as error:
        return str(error)
    return None


def _prompt(spec: Spec, prompt: Prompt) -> Iterator[Finding]:
    known = [argument.name for argument in prompt.arguments]
    for index, message in enumerate(prompt.messages):
        at = (*prompt.at, "messages", index)
        given = [key for key in ("text", "resource") if key in message]
        if len(given) != 1:
            yield spec.document.finding(
                at, "a message holds either `text` or `resource`"
            )
        for key in given:
            yield from check_placeholders(spec, (*at, key), message[key], known)
        if uri := message.get("resource"):
            starts = [resource.uri.partition("{")[0] for resource in spec.resources]
            start = uri.partition("{")[0]
            if not any(s.startswith(start) or start.startswith(s) for s in starts):
                uris = [resource.uri for resource in spec.resources]
                problem = f"no resource has the URI `{uri}`{suggest(uri, uris)}"
                yield spec.document.finding((*at, "resource"), problem)


def _app(spec: Spec, app: App, tools: dict[str, Tool]) -> Iterator[Finding]:
    finding = spec.document.finding
    named: list[tuple[KeyPath, str]] = [(("opened_by",), app.opened_by)]
    named += [(("tools", index), name) for index, name in enumerate(app.tools)]
    for steps, name in named:
        if name not in tools:
            yield finding(
                (*app.at, *steps), f"there is no tool `{name}`{suggest(name, tools)}"
            )
        elif steps[0] == "tools" and tools[name].audience == "model":
            message = (
                f"hosts keep `{name}` from apps; give it `audience: app` or `both`"
            )
            yield finding((*app.at, *steps), message)
    first = next(each for each in spec.apps if each.opened_by == app.opened_by)
    if first is not app:
        message = (
            f"`{app.opened_by}` already opens `{first.name}`; a tool opens one app"
        )
        yield finding((*app.at, "opened_by"), message)
