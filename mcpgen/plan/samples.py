"""The calls that a manual shows as code: a spec's examples, or else placeholders."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from mcpgen.backends import KINDS
from mcpgen.model import schemas
from mcpgen.model.naming import settings_prefix
from mcpgen.model.samples import Style, sample
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Argument, Example, Feature, Spec, Tool
from mcpgen.plan.interface import (
    Operation,
    PromptOperation,
    ResourceOperation,
    ToolOperation,
)
from mcpgen.runtime.placeholders import fill_uri

_REVISION = "2026-07-28"
_META = "io.modelcontextprotocol/"
_STYLE = Style(text=str.upper, number=1, is_for_people=True)
# The SDK takes over a second to import, so it encodes only what is not this plain.
_PLAIN_URI = re.compile(r"(?a)(?:[\w:/.~-]|\{\w+\})*")


class Sample(NamedTuple):
    operation: Operation
    feature: Feature
    arguments: JsonObject
    method: str
    params: JsonObject
    headers: dict[str, str]
    example: Example | None = None
    """None where the values are only placeholders."""
    needs_approval: bool = False

    @property
    def asks(self) -> list[str]:
        """What the server may ask the client for, approval included."""
        return sorted({*self.feature.asks, *["elicitation"] * self.needs_approval})

    @property
    def is_typed(self) -> bool:
        """Whether a client's own method takes these arguments."""
        named = {each.field.name for each in self.operation.parameters}
        fails = self.example is not None and self.example.error is not None
        return not fails and named.issuperset(self.arguments)

    @property
    def request(self) -> JsonObject:
        meta = {
            f"{_META}protocolVersion": _REVISION,
            f"{_META}clientCapabilities": {kind: {} for kind in self.asks},
        }
        params = self.params | {"_meta": meta}
        return {"jsonrpc": "2.0", "id": 1, "method": self.method, "params": params}

    def token_variable(self, spec: Spec) -> str | None:
        """The variable of a key that may make this call, or one for the reader to set."""
        if not spec.auth:
            return None
        claims = self.example.claims if self.example else {}
        for key in spec.auth.get("keys", ()):
            held = {"sub": key["subject"]} | key.get("claims", {})
            may_call = set(self.feature.scopes).issubset(key.get("scopes", ()))
            if may_call and claims.items() <= held.items():
                return str(key["env"])
        return f"{settings_prefix(spec.name)}_MCP_TOKEN"


def tool_samples(operation: ToolOperation) -> list[Sample]:
    """A call for each of the tool's examples, or one with placeholders."""
    tool, method, schema = operation.tool, "tools/call", operation.tool.input_schema

    def call(arguments: JsonObject, example: Example | None) -> Sample:
        headers = _headers(method, tool.name) | _argument_headers(schema, arguments)
        params = {"name": tool.name, "arguments": arguments}
        approval = bool(tool.approval)
        return Sample(
            operation, tool, arguments, method, params, headers, example, approval
        )

    given = [call(e.arguments, e) for e in tool.examples if e.arguments is not None]
    return given or [call(_placeholders(tool), None)]


def resource_sample(operation: ResourceOperation) -> Sample:
    """A read of the resource, with placeholders for its variables."""
    resource, method = operation.resource, "resources/read"
    arguments = _texts(resource.arguments)
    uri = _uri(resource.uri, arguments)
    headers = _headers(method, uri)
    return Sample(operation, resource, arguments, method, {"uri": uri}, headers)


def prompt_sample(operation: PromptOperation) -> Sample:
    """A request for the prompt, with placeholders for its arguments."""
    prompt, method = operation.prompt, "prompts/get"
    arguments = _texts(prompt.arguments)
    params = {"name": prompt.name, "arguments": arguments}
    headers = _headers(method, prompt.name)
    return Sample(operation, prompt, arguments, method, params, headers)


def _texts(arguments: Iterable[Argument]) -> JsonObject:
    return {
        each.name: each.complete[0]
        if isinstance(each.complete, tuple) and each.complete
        else each.name.upper()
        for each in arguments
        if each.required
    }


def _placeholders(tool: Tool) -> JsonObject:
    """The required arguments, and for a write also something to write."""
    schema = tool.input_schema
    names, wanted = list(schemas.properties_of(schema)), []
    if not tool.read_only:
        written = {
            name
            for each in tool.backings
            for name in KINDS[each.kind].names_written(each.options)
        }
        body = [name for name in names if name in written or not tool.backings]
        if set(body).isdisjoint(schemas.required_of(schema)):
            wanted = body[:1]
    made = sample(schema, _STYLE, wanted=wanted) or {}
    return {name: made[name] for name in dict.fromkeys([*names, *made]) if name in made}


def _uri(template: str, arguments: JsonObject) -> str:
    if "{" not in template or _PLAIN_URI.fullmatch(template):
        return fill_uri(template, arguments)
    from mcp.shared.uri_template import UriTemplate

    return UriTemplate.parse(template).expand(arguments)


def _argument_headers(schema: JsonObject, arguments: JsonObject) -> dict[str, str]:
    """The arguments that `x-mcp-header` wants in a header too."""
    if not schemas.nodes_with("x-mcp-header", schema):
        return {}
    from mcp.shared.inbound import mcp_param_headers, x_mcp_header_map

    return mcp_param_headers(x_mcp_header_map(schema), arguments)


def _headers(method: str, name: str) -> dict[str, str]:
    if not _PLAIN_URI.fullmatch(name):
        from mcp.shared.inbound import encode_header_value

        name = encode_header_value(name)
    return {
        "Content-Type": "application/json",
        "Accept": "application/json, text/event-stream",
        "MCP-Protocol-Version": _REVISION,
        "Mcp-Method": method,
        "Mcp-Name": name,
    }
