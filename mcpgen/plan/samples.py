"""The calls that a manual shows as code: a spec's examples, or else an outline."""

import base64
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from mcpgen.plan.interface import (
    Operation,
    PromptOperation,
    ResourceOperation,
    ToolOperation,
)
from mcpgen.spec import schemas
from mcpgen.spec.model import Argument, Example
from mcpgen.spec.schemas import JsonObject, Schema

_REVISION = "2026-07-28"
_META = "io.modelcontextprotocol/"
_DEEPEST = 3
_BLANKS: JsonObject = {"boolean": False, "null": None, "array": []}
_EXPRESSION = re.compile(r"\{([+#./;?&]?)([^}]+)\}")
_BRANCHES = frozenset({"allOf", "anyOf", "oneOf"})


@dataclass(frozen=True)
class Sample:
    operation: Operation
    arguments: JsonObject
    method: str
    params: JsonObject
    headers: dict[str, str]
    asks: tuple[str, ...]
    """What the server may ask the client for, approval included."""
    example: Example | None = None
    """None for an outline, whose values are only placeholders."""

    @property
    def request(self) -> JsonObject:
        meta = {
            f"{_META}protocolVersion": _REVISION,
            f"{_META}clientCapabilities": {kind: {} for kind in self.asks},
        }
        params = self.params | {"_meta": meta}
        return {"jsonrpc": "2.0", "id": 1, "method": self.method, "params": params}


def tool_samples(operation: ToolOperation) -> list[Sample]:
    tool, schema = operation.tool, operation.tool.input_schema
    asks = tuple(dict.fromkeys([*tool.asks, *["elicitation"] * bool(tool.approval)]))

    def sample(arguments: JsonObject, example: Example | None) -> Sample:
        headers = _headers("tools/call", tool.name, _mirrored(schema, arguments))
        params = {"name": tool.name, "arguments": arguments}
        return Sample(
            operation, arguments, "tools/call", params, headers, asks, example
        )

    given = [sample(e.arguments, e) for e in tool.examples if e.arguments is not None]
    return given or [sample(_outline_of_object(schema, schema, 0), None)]


def resource_sample(operation: ResourceOperation) -> Sample:
    resource, method = operation.resource, "resources/read"
    arguments = _texts(resource.arguments)
    uri = _EXPRESSION.sub(lambda found: _expanded(found, arguments), resource.uri)
    headers = _headers(method, uri)
    return Sample(operation, arguments, method, {"uri": uri}, headers, resource.asks)


def prompt_sample(operation: PromptOperation) -> Sample:
    prompt, method = operation.prompt, "prompts/get"
    arguments = _texts(prompt.arguments)
    params = {"name": prompt.name, "arguments": arguments}
    headers = _headers(method, prompt.name)
    return Sample(operation, arguments, method, params, headers, prompt.asks)


def _texts(arguments: Iterable[Argument]) -> JsonObject:
    return {
        each.name: each.complete[0]
        if isinstance(each.complete, tuple) and each.complete
        else each.name.upper()
        for each in arguments
        if each.required
    }


def _expanded(expression: re.Match[str], arguments: JsonObject) -> str:
    operator = expression[1]
    names = [re.split("[*:]", name)[0] for name in expression[2].split(",")]
    safe = ":/?#[]@!$&'()*+,;=" if operator in ("+", "#") else ""
    texts = [
        (f"{name}=" if operator in (";", "?", "&") else "")
        + quote(arguments[name], safe)
        for name in names
        if name in arguments
    ]
    between = {"": ",", "+": ",", "#": ",", "?": "&"}.get(operator, operator)
    return operator.strip("+") + between.join(texts) if texts else ""


def _outline_of_object(schema: Schema, root: Schema, depth: int) -> JsonObject:
    required = schemas.required_of(schema, root) if depth < _DEEPEST else []
    properties = schemas.properties_of(schema, root) if required else {}
    return {n: _outline(n, properties.get(n), root, depth + 1) for n in required}


def _outline(name: str, schema: Schema, root: Schema, depth: int) -> Any:
    parts = list(schemas.parts(schema, root, _BRANCHES))
    for part in parts:
        if given := part.get("examples") or part.get("enum"):
            return given[0]
        if part.get("const", part.get("default")) is not None:
            return part.get("const", part.get("default"))
    part = next((part for part in parts if "type" in part), {})
    kind = next(iter(schemas.types_of(part)), "string")
    if kind == "object":
        return _outline_of_object(part, root, depth)
    if kind == "array" and "items" in part and depth < _DEEPEST:
        return [_outline(name, part["items"], root, depth + 1)]
    if kind in ("integer", "number"):
        return part.get("minimum", 1)
    return _BLANKS.get(kind, name.upper())


def _mirrored(schema: Schema, value: Any) -> Iterator[tuple[str, str]]:
    """The arguments that `x-mcp-header` wants in a header too."""
    if not isinstance(schema, dict) or value is None:
        return
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _mirrored(schema.get("properties", {}).get(name), item)
    elif name := schema.get("x-mcp-header"):
        yield (
            f"Mcp-Param-{name}",
            value if isinstance(value, str) else json.dumps(value),
        )


def _headers(
    method: str, name: str, others: Iterable[tuple[str, str]] = ()
) -> dict[str, str]:
    return {
        "Content-Type": "application/json",
        "Accept": "application/json, text/event-stream",
        "MCP-Protocol-Version": _REVISION,
        "Mcp-Method": method,
        **{key: _header_text(text) for key, text in [("Mcp-Name", name), *others]},
    }


def _header_text(text: str) -> str:
    plain = text.isascii() and text.isprintable() and text == text.strip()
    if plain and text and not text.startswith("=?"):
        return text
    return f"=?base64?{base64.b64encode(text.encode()).decode()}?="
