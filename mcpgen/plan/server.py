"""What `create_server` declares, and what the package must hold for it."""

from pathlib import Path
from typing import NamedTuple

from mcpgen.backends import KIND_OF_SOURCE, KINDS
from mcpgen.backends.code import (
    DATA_FOLDER,
    Construct,
    Name,
    Part,
    Setting,
)
from mcpgen.model.spec import App, Spec
from mcpgen.plan.access import plan_access, server_settings
from mcpgen.plan.contents import NOTICES, Contents, Handler
from mcpgen.plan.discovery import plan_tools
from mcpgen.plan.interface import (
    Interface,
)
from mcpgen.plan.names import Identifier
from mcpgen.plan.resources_and_prompts import (
    declare_app,
    declare_prompt,
    declare_resource,
)
from mcpgen.plan.tools import declare_tool


class ServerPlan(NamedTuple):
    texts: dict[Identifier, str]
    """Long texts, as constants."""
    variables: dict[str, Construct]
    server: Construct
    handlers: tuple[Handler, ...]
    files: dict[str, Path]
    """By their path below `data/`."""
    pages: dict[str, App]
    """By their path below `data/`."""
    requirements: tuple[str, ...]
    settings: tuple[Setting, ...]
    modules: tuple[str, ...]
    """Runtime modules to copy that no declaration names."""

    def constructs(self) -> list[Construct]:
        return [value for value in self._values() if isinstance(value, Construct)]

    @property
    def aliases(self) -> set[str]:
        """The runtime's result types that some handler returns."""
        return {h.returns for h in self.handlers if isinstance(h.returns, str)}

    @property
    def uses_data_folder(self) -> bool:
        return bool(self.files or self.pages) or DATA_FOLDER in self._values()

    def _values(self) -> list[object]:
        values: list[object] = [self.server, *self.variables.values()]
        for value in values:
            if isinstance(value, Construct):
                values += [*value.args, *value.kwargs.values()]
            elif isinstance(value, list | tuple | dict):
                values += value.values() if isinstance(value, dict) else value
        return values


def plan_server(spec: Spec, interface: Interface) -> ServerPlan:
    """The declarations of `server.py`, with all that they need."""
    contents = Contents(spec, interface)
    parts: dict[str, Part] = {
        contents.source_variables[name]: KINDS[KIND_OF_SOURCE[source.kind]].plan_source(
            spec, source
        )
        for name, source in spec.sources.items()
    }
    tools = plan_tools(spec, [declare_tool(contents, each) for each in interface.tools])
    services = _services(contents, interface, tools, parts)
    access = plan_access(spec)
    can_ask = any(f.asks for f in spec.features) or any(t.approval for t in spec.tools)
    installed: list[object] = [Name(name) for name in services]
    if can_ask:
        installed.append(Construct("server.asking", "Asking"))
    if needed := [n for n, each in spec.variables.items() if each.get("required")]:
        installed.append(
            Construct("server.variables", "RequiredVariables", tuple(needed))
        )
    options = {
        "version": spec.version,
        "title": spec.title,
        "description": spec.description,
        "instructions": spec.instructions,
        "listing": Name('HERE / "listing.json"'),
        "sources": [Name(name) for name in parts] or None,
        "services": installed,
        "cache_seconds": spec.cache_seconds or None,
        **{keyword: part.declaration for keyword, part in access.items()},
    }
    every = [*parts.values(), *access.values(), tools]
    return ServerPlan(
        texts=contents.texts,
        variables={name: part.declaration for name, part in parts.items()} | services,
        server=Construct(
            "server.core", "Server", (spec.name,), options, one_a_line=True
        ),
        handlers=tuple(contents.handlers),
        files={at: path for part in every for at, path in part.files.items()}
        | contents.files,
        pages=contents.pages,
        modules=tuple(each for part in every for each in part.modules),
        requirements=tuple(each for part in every for each in part.requirements),
        settings=(
            *(each for part in every for each in part.settings),
            *_declared_variables(spec),
            *server_settings(spec, can_ask=can_ask),
        ),
    )


def _services(
    contents: Contents, interface: Interface, tools: Part, sources: dict[str, Part]
) -> dict[str, Construct]:
    spec = contents.spec
    resources = [declare_resource(contents, each) for each in interface.resources]
    resources += [declare_app(contents, app) for app in spec.apps]
    prompts = [declare_prompt(contents, each) for each in interface.prompts]
    services = {}
    if contents.handlers or any(tool.updates for tool in spec.tools):
        services["notices"] = Construct("server.notices", "Notices")
    if any(tool.approval for tool in spec.tools):
        services["ledger"] = Construct("server.approval_ledger", "ApprovalLedger")
    if contents.handlers:
        wrapped = {
            name: Construct(*wrapper, (Name(variable),))
            for name, variable in contents.source_variables.items()
            if (wrapper := sources[variable].for_handlers)
        }
        services["functions"] = Construct(
            "server.functions",
            "Functions",
            (Name("handlers"), NOTICES),
            {"sources": wrapped or None, "asking_context": _asking_context(spec)},
        )
    services["tools"] = tools.declaration
    if resources:
        services["resources"] = _listed("server.resources", "Resources", resources)
    if prompts:
        services["prompts"] = _listed("server.prompts", "Prompts", prompts)
    if contents.completions:
        services["completions"] = _listed(
            "server.completion", "Completions", contents.completions
        )
    return services


def _listed(
    module: str, name: str, entries: list[Construct], **options: object
) -> Construct:
    return Construct(module, name, tuple(entries), options, one_a_line=True)


def _declared_variables(spec: Spec) -> list[Setting]:
    return [
        Setting(
            name,
            each["description"],
            required=each.get("required", False),
            secret=each.get("secret", False),
        )
        for name, each in spec.variables.items()
    ]


def _asking_context(spec: Spec) -> Construct | None:
    if not any(each.asks for each in spec.features):
        return None
    return Construct("server.asking_context", "AskingContext", is_called=False)
