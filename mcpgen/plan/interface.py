"""The names and types that clients and handlers are written against."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mcpgen.findings import Finding
from mcpgen.model import contract
from mcpgen.model.document import KeyPath
from mcpgen.model.spec import Argument, Feature, Prompt, Resource, Spec, Tool
from mcpgen.model.wording import json_line
from mcpgen.plan.listing import is_text, mime_type
from mcpgen.plan.names import (
    Identifier,
    Namespace,
    file_name,
    path_name,
    python_name,
    type_name,
)
from mcpgen.plan.typer import Typer
from mcpgen.plan.types import (
    STRING,
    Alias,
    Definition,
    Field,
    ListOf,
    Named,
    Record,
    Scalar,
    Type,
)

# Taken in handlers.py, or needed by the annotations of the Handlers protocol.
_HANDLER_RESERVED = (
    "Awaitable Context NotImplementedError PromptBody Reply ResourceBody Suggestions "
    "ToolError ToolResult annotations dict lifespan str types"
)
# Taken in a client's class, or needed by the annotations there.
_CLIENT_RESERVED = (
    "Any Literal OMIT Omit PromptMessage Reply bool bytes call_tool complete dict float "
    "get_prompt int list read_resource sdk str types watch"
)


class Parameter(NamedTuple):
    identifier: Identifier
    field: Field


@dataclass(frozen=True)
class Operation:
    """A tool, resource or prompt as a function."""

    identifier: Identifier
    """Its handler's name."""
    method: Identifier
    """Its name on the Python client."""
    input: Record
    """What a caller sends."""
    parameters: tuple[Parameter, ...]


class Iteration(NamedTuple):
    """The clients' method that goes through every page of a tool."""

    method: Identifier
    item: Type


@dataclass(frozen=True)
class ToolOperation(Operation):
    tool: Tool
    output: Named | None
    returned: Named | None
    """What its handler returns: `output`, less any wrapper."""
    file_stem: str
    iterator: Iteration | None = None


@dataclass(frozen=True)
class ResourceOperation(Operation):
    resource: Resource
    body: Literal["text", "bytes", "either"]


@dataclass(frozen=True)
class PromptOperation(Operation):
    prompt: Prompt


class Interface(NamedTuple):
    tools: tuple[ToolOperation, ...]
    resources: tuple[ResourceOperation, ...]
    prompts: tuple[PromptOperation, ...]
    client_types: tuple[Definition, ...]
    handler_types: tuple[Definition, ...]
    """The same, but inputs have their defaults and claims."""
    warnings: tuple[Finding, ...]

    @property
    def operations(self) -> tuple[Operation, ...]:
        return (*self.tools, *self.resources, *self.prompts)


def plan_interface(spec: Spec) -> Interface:
    return _Planner(spec).plan()


def _own_name(feature: Feature) -> str:
    start = {"tools": "", "resources": "read_", "prompts": "prompt_"}[
        str(feature.at[0])
    ]
    return start + feature.name


class _Planner:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._typer = Typer(spec.shared)
        self._handlers = Namespace(_HANDLER_RESERVED.split())
        self._methods = Namespace(_CLIENT_RESERVED.split())
        self._files = Namespace(ignore_case=True)
        self._type_stems = Namespace()
        self._names: dict[KeyPath, tuple[Identifier, Identifier, str]] = {}
        self._as_handled: dict[str, Record] = {}
        self._warnings: list[Finding] = []

    def plan(self) -> Interface:
        spec = self._spec
        self._name_features()
        roots = {
            (feature.at, part): self._typer.reserve(
                self._names[feature.at][2] + part, feature.name
            )
            for feature in spec.features
            for part in ("Input", "Output")
        }
        self._typer.define_shared()
        tools = tuple(
            self._tool(t, roots[t.at, "Input"], roots[t.at, "Output"])
            for t in spec.tools
        )
        resources = tuple(
            self._resource(r, roots[r.at, "Input"]) for r in spec.resources
        )
        prompts = tuple(self._prompt(p, roots[p.at, "Input"]) for p in spec.prompts)
        definitions = self._typer.definitions()
        named = {each.name: each for each in definitions}
        tools = tuple(self._with_iterator(each, named) for each in tools)
        inputs = {
            each.input.name: each.input for each in (*tools, *resources, *prompts)
        }
        return Interface(
            tools,
            resources,
            prompts,
            client_types=tuple(inputs.get(each.name, each) for each in definitions),
            handler_types=tuple(
                self._as_handled.get(each.name, each) for each in definitions
            ),
            warnings=tuple(self._warnings),
        )

    def _name_features(self) -> None:
        def wanted(feature: Feature) -> str:
            return python_name(feature.identifier or _own_name(feature))

        def rank(feature: Feature) -> tuple[bool, bool, bool]:
            name = _own_name(feature)
            return not feature.identifier, wanted(feature) != name, not name.islower()

        owners: dict[str, Feature] = {}
        for feature in sorted(self._spec.features, key=rank):
            name, owner = wanted(feature), path_name(feature.at)
            identifier = self._handlers.take(name, owner)
            # A leading underscore would collide with the client's own members.
            method = self._methods.take(python_name(identifier.lstrip("_")), owner)
            stem = self._type_stems.take(type_name(identifier), owner)
            self._names[feature.at] = identifier, method, stem
            if (first := owners.setdefault(name, feature)) is not feature:
                other = self._spec.document.finding(first.at, "", on_key=True)
                file = f" of {other.file}" if self._spec.document.included else ""
                message = (
                    f"`{feature.name}` and `{first.name}` (line {other.line}{file}) are both `{name}` in "
                    f"code, so this one is `{identifier}`; choose its name with `identifier:`"
                )
                finding = self._spec.document.finding(
                    feature.at, message, severity="warning", on_key=True
                )
                self._warnings.append(finding)

    def _tool(
        self, tool: Tool, input_name: Identifier, output_name: Identifier
    ) -> ToolOperation:
        identifier, method, stem = self._names[tool.at]
        record = self._typer.define_input(input_name, tool.input, stem)
        defaults = contract.defaults_of(tool.input_schema)
        fields = [
            _with_default(field, defaults.get(field.name)) for field in record.fields
        ]
        claimed = {name: Field(name, Scalar("any"), True) for name in tool.claims}
        handled = claimed | {
            f.name: f._replace(required=True)
            if f.name in defaults or f.name in claimed
            else f
            for f in fields
        }
        self._as_handled[input_name] = replace(record, fields=tuple(handled.values()))
        sent = replace(
            record,
            fields=tuple(field for field in fields if field.name not in claimed),
            open=record.open
            or (
                not fields
                and tool.input_schema.get("additionalProperties") is not False
            ),
        )
        output, returned = self._output(tool, output_name, stem)
        return ToolOperation(
            identifier,
            method,
            sent,
            _parameters(sent.fields),
            tool=tool,
            output=output,
            returned=returned,
            file_stem=self._files.take(file_name(tool.name), tool.name),
        )

    def _with_iterator(
        self, operation: ToolOperation, named: dict[Identifier, Definition]
    ) -> ToolOperation:
        shape = operation.tool.shape
        if not shape.paged or operation.returned is None:
            return operation
        item: Type = operation.returned
        if not shape.of_rows:
            while isinstance(item, Named) and isinstance(
                alias := named[item.name], Alias
            ):
                item = alias.type
            item = item.item if isinstance(item, ListOf) else Scalar("any")
        method = self._methods.take(f"iter_{operation.method}", operation.tool.name)
        return replace(operation, iterator=Iteration(method, item))

    def _output(
        self, tool: Tool, name: Identifier, stem: str
    ) -> tuple[Named | None, Named | None]:
        if tool.output is None:
            return None, None
        shape = tool.shape
        is_object = shape.of_rows or shape.key is None
        schema = {"type": "object"} | tool.output if is_object else tool.output
        if shape.key is None:
            self._typer.define_output(name, schema, stem)
            return Named(name), Named(name)
        suffix = "Row" if shape.of_rows else "Result"
        inner = Named(self._typer.reserve(stem + suffix, tool.name))
        self._typer.define_output(inner.name, schema, stem)
        fields = (
            Field(shape.key, ListOf(inner) if shape.of_rows else inner, True),
            *(
                Field(key, Scalar(each["type"]), required, each["description"])
                for key, (each, required) in contract.fields_beside(shape).items()
            ),
        )
        self._typer.add(Record(name, None, fields))
        return Named(name), inner

    def _text_input(self, name: Identifier, arguments: Iterable[Argument]) -> Record:
        pairs = [
            (
                a,
                _with_default(
                    Field(a.name, STRING, a.required, a.description), a.default
                ),
            )
            for a in arguments
        ]
        record = Record(name, None, tuple(field for _, field in pairs))
        filled = (
            f._replace(required=f.required or a.default is not None) for a, f in pairs
        )
        self._as_handled[name] = replace(record, fields=tuple(filled))
        self._typer.add(record)
        return record

    def _resource(
        self, resource: Resource, input_name: Identifier
    ) -> ResourceOperation:
        identifier, method, _ = self._names[resource.at]
        record = self._text_input(input_name, resource.arguments)
        kind = mime_type(resource)
        body: Literal["text", "bytes", "either"] = "either"
        if resource.text is not None or (kind and is_text(kind)):
            body = "text"
        elif resource.file:
            body = "bytes"
        return ResourceOperation(
            identifier, method, record, _parameters(record.fields), resource, body
        )

    def _prompt(self, prompt: Prompt, input_name: Identifier) -> PromptOperation:
        identifier, method, _ = self._names[prompt.at]
        record = self._text_input(input_name, prompt.arguments)
        return PromptOperation(
            identifier, method, record, _parameters(record.fields), prompt
        )


def _with_default(field: Field, default: object) -> Field:
    if default is None:
        return field
    note = f"Default: {json_line(default)}."
    return field._replace(
        description=f"{(field.description or '').strip()} {note}".strip()
    )


def _parameters(fields: tuple[Field, ...]) -> tuple[Parameter, ...]:
    wanted = {field.name: python_name(field.name) for field in fields}
    identifiers = Namespace(["self"]).take_all(wanted)
    return tuple(Parameter(identifiers[field.name], field) for field in fields)
