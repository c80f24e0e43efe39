"""Checks of a tool's listed schemas, and of the values that must fit them."""

from collections.abc import Iterator

import jsonschema_rs

from mcpgen.backends.checks import check_placeholders
from mcpgen.backends.http.checks import HTTP_TOKEN
from mcpgen.findings import Finding
from mcpgen.model import schemas
from mcpgen.model.contract import defaults_of
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Example, Spec, Tool
from mcpgen.model.wording import shown, suggest
from mcpgen.runtime.schema.budget import CheckError
from mcpgen.runtime.schema.simple import path_text
from mcpgen.runtime.schema.validation import Checker
from mcpgen.spec.field_scope_checks import check_field_scopes
from mcpgen.spec.step_checks import check_steps

_HEADER = "x-mcp-header"
_MOST_FAULTS = 1000
_LONGEST_SMALL_DEFAULT = 100
# At the top of an input, these may add to the rules in an argument's own schema.
_ABOUT_ANY_ARGUMENT = schemas.IN_PLACE.union(
    schemas.REFERS, ["patternProperties", "propertyNames"]
)
# An example's result is a subset of the reply, so these need not hold for it.
_ABOUT_THE_WHOLE = frozenset(
    {"required", "minItems", "minProperties", "contains", "anyOf", "oneOf", "not"}
)


def check_tool(spec: Spec, tool: Tool) -> Iterator[Finding]:
    finding = spec.document.finding
    if schemas.types_of(tool.input_schema) != ["object"]:
        message = "arguments are an object; put this schema under `properties:`"
        yield finding((*tool.at, "input", "type"), message)
        return
    arguments = Checker(tool.input_schema, formats=True)
    result = Checker(tool.output_schema) if tool.output_schema else None
    for key, checker in (("input", arguments), ("output", result)):
        try:
            _ = checker and checker.compiled(checker.schema)
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            reason = str(error).partition("\n")[0][:300]
            yield finding((*tool.at, key), f"this schema cannot be used: {reason}")
            return
    yield from _required_names(spec, tool)
    yield from _defaults(spec, tool, arguments)
    yield from _headers(spec, tool)
    yield from _placeholders(spec, tool)
    if "steps" in spec.document.data["tools"][tool.name]:
        yield from check_steps(spec, tool)
    if tool.field_scopes:
        yield from check_field_scopes(spec, tool)
    for example in tool.examples:
        yield from _example(spec, tool, example, arguments, result)


def written_at(spec: Spec, tool: Tool, key: str, path: KeyPath) -> KeyPath:
    """Where a path inside a tool's inlined `input` or `output` was written."""
    at: KeyPath = (*tool.at, key)
    node = tool.input if key == "input" else tool.output
    for step in path:
        for _ in spec.shared.named:
            if not isinstance(node, dict) or step in node or "$ref" not in node:
                break
            at = tuple(schemas.pointer_steps(str(node["$ref"])))
            node = spec.shared.target(str(node["$ref"]))
        try:
            at, node = (*at, step), node[step]  # type: ignore[index]
        except (LookupError, TypeError):
            break
    return at


def _required_names(spec: Spec, tool: Tool) -> Iterator[Finding]:
    schema = tool.input_schema
    if (
        schema.get("additionalProperties") is False
        and "patternProperties" not in schema
    ):
        known = schema.get("properties", {})
        for index, name in enumerate(schema.get("required", ())):
            if name not in known:
                at = written_at(spec, tool, "input", ("required", index))
                message = (
                    f"`{name}` is required but is not a property{suggest(name, known)}"
                )
                yield spec.document.finding(at, message, tool=tool.name)


def _defaults(spec: Spec, tool: Tool, arguments: Checker) -> Iterator[Finding]:
    has_only_own_rules = _ABOUT_ANY_ARGUMENT.isdisjoint(tool.input_schema)
    for name, default in defaults_of(tool.input_schema).items():
        # Searching for faults is slow. But only the search has a time limit, which a
        # value that is long or nests may need.
        own_schema = tool.input_schema["properties"][name]
        if (
            has_only_own_rules
            and _is_small(default)
            and arguments.fits(default, own_schema)
        ):
            continue
        at = written_at(spec, tool, "input", ("properties", name, "default"))
        try:
            faults = arguments.faults({name: default}, only=name)
        except CheckError as error:
            yield _unchecked(spec, tool, at, f"the default of `{name}`", error)
            continue
        for fault in faults:
            # One default cannot tell which of several sets of arguments is meant.
            if fault.path and fault.union != ():
                message = f"the default of `{name}` does not fit its schema"
                yield spec.document.finding(
                    at, f"{message}: {fault.problem}", tool=tool.name
                )
                break


def _is_small(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    nests = any(each and isinstance(each, dict | list) for each in items)
    return not nests and len(str(value)) <= _LONGEST_SMALL_DEFAULT


def _unchecked(
    spec: Spec, tool: Tool, at: KeyPath, what: str, error: CheckError
) -> Finding:
    message = f"{what} cannot be checked. {error} Shorten it, or simplify the schema"
    return spec.document.finding(at, message, tool=tool.name)


def _headers(spec: Spec, tool: Tool) -> Iterator[Finding]:
    seen: dict[str, KeyPath] = {}
    for path, node in schemas.nodes_with(_HEADER, tool.input_schema):
        name = node[_HEADER]
        if not path or set(path[::2]) != {"properties"}:
            problem = "works only on a property reached through `properties` alone"
        elif node.get("type") not in ("string", "integer", "boolean"):
            problem = "needs `type:` string, integer or boolean"
        elif not isinstance(name, str) or not HTTP_TOKEN.fullmatch(name):
            problem = f"cannot be {shown(name)}; use letters, digits and `-`"
        elif (first := seen.setdefault(name.lower(), path)) != path:
            problem = f"`{name}` is already used by `{first[-1]}`; case does not count"
        else:
            continue
        at = written_at(spec, tool, "input", (*path, _HEADER))
        yield spec.document.finding(at, f"`{_HEADER}` {problem}", tool=tool.name)


def _placeholders(spec: Spec, tool: Tool) -> Iterator[Finding]:
    known = [*schemas.properties_of(tool.input_schema), *tool.claims]
    for index, uri in enumerate(tool.updates):
        yield from check_placeholders(spec, (*tool.at, "updates", index), uri, known)
    if tool.has_preview and (tool.backings or tool.approval is None):
        message = "`preview` is for a handler with `approval`; with `sql` or `http`, use `steps`"
        yield spec.document.finding((*tool.at, "preview"), message, on_key=True)
    if tool.approval is not None:
        at = tool.approval_at
        if tool.steps_before_approval is None:
            shown_names = [*known, *tool.preview_names]
            yield from check_placeholders(spec, at, tool.approval, shown_names)
        if "approval_id" in known:
            message = (
                "an approval supplies `approval_id`; rename the argument of that name"
            )
            yield spec.document.finding(at, message, on_key=True)


def _example(
    spec: Spec, tool: Tool, example: Example, arguments: Checker, result: Checker | None
) -> Iterator[Finding]:
    def misfits(key: str, value: JsonObject, checker: Checker) -> Iterator[Finding]:
        try:
            faults = checker.faults(value, _MOST_FAULTS)
        except CheckError as error:
            at = (*example.at, key)
            yield _unchecked(spec, tool, at, f"the example's {key}", error)
            return
        for fault in faults:
            if key == "result" and (
                fault.keyword in _ABOUT_THE_WHOLE or fault.union is not None
            ):
                continue
            message = f"the example's {key} must fit the schema: {path_text(fault.path)}: {fault.problem}"
            yield spec.document.finding((*example.at, key, *fault.path), message)

    if example.error is not None and example.result is not None:
        message = "an example expects `result` or `error`; keep one"
        yield spec.document.finding((*example.at, "error"), message, on_key=True)
    # An example that expects an error may well send bad arguments.
    if example.arguments is not None and example.error is None:
        yield from misfits("arguments", example.arguments, arguments)
    if example.result is not None and result is not None:
        yield from misfits("result", example.result, result)
