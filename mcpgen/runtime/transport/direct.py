"""Answers a plain `tools/call` or `tools/list` without the SDK's dispatch, exactly as it would.

Every check here is the SDK's own. What fails one is left for the SDK to answer.
"""

import json
import re
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from mcp.server.streamable_http import check_accept_headers
from mcp.shared import inbound
from mcp.types import CallToolRequestParams, PaginatedRequestParams
from mcp_types.methods import serialize_server_result, validate_client_request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json, to_json
from starlette.requests import Request
from starlette.types import Send

from ..call import JsonObject
from ..sdk import Exchange
from ..server.core import Server
from .request import HttpRequest

_CALL, _LIST = "tools/call", "tools/list"
_PARAMS_TYPES: dict[str, type[BaseModel]] = {
    _CALL: CallToolRequestParams,
    _LIST: PaginatedRequestParams,
}
_MESSAGE_KEYS = {"jsonrpc", "id", "method", "params"}
_PARAMS_KEYS = {_CALL: {"name", "arguments", "_meta"}, _LIST: {"_meta"}}
_ROUTING = (b"accept", b"mcp-protocol-version", b"mcp-method", b"mcp-name")
_MOST_REMEMBERED_BYTES = 4096
_SHORT_EXPONENT = re.compile(rb"e-\d[],}]")
_tools_as_sent: dict[tuple[str, str], tuple[JsonObject, JsonObject]] = {}
"""By name and revision: a tool as it was last listed, and as the SDK sends that."""


async def answer_directly(server: Server, http: HttpRequest, send: Send) -> bool:
    """False if the request is not plain, and nothing was done."""
    if (exchange := _plain_request(server, http)) is None:
        return False
    status, reply = 200, {"jsonrpc": "2.0", "id": http.id}
    try:
        as_sent = _as_sent if http.method == _CALL else _list_as_sent
        reply["result"] = await exchange.dispatch(as_sent)
    except Exception as error:  # noqa: BLE001
        status, reply["error"] = exchange.error_reply(error)
    if http.is_abandoned:
        return True
    if not (body := to_json(reply, inf_nan_mode="null")).isascii():
        body = to_json(reply, inf_nan_mode="null", ensure_ascii=True)
    # The SDK's slower encoder spells DEL and tiny numbers in another way.
    if 0x7F in body or b"0.0000" in body or _SHORT_EXPONENT.search(body):
        body = json.dumps(reply, separators=(",", ":")).encode()
    headers = [
        (b"content-length", b"%d" % len(body)),
        (b"content-type", b"application/json"),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
    return True


def _plain_request(server: Server, http: HttpRequest) -> Exchange | None:
    message, params, headers = http.message, http.params, http.headers
    if not (
        http.method in _PARAMS_KEYS
        and http.scope["method"] == "POST"
        and message.keys() == _MESSAGE_KEYS
        and message["jsonrpc"] == "2.0"
        and type(http.id) in (int, str)
        and params.keys() <= _PARAMS_KEYS[http.method]
        and type(params.get("arguments", {})) is dict
        and headers.get(b"content-type", b"").startswith(b"application/json")
        # A request with a repeated header is the SDK's to judge.
        and len(headers) == len(http.scope["headers"])
        and Exchange.suits(server)
    ):
        return None
    envelope = to_json({key: params[key] for key in params if key != "arguments"})
    routing = [*map(headers.get, _ROUTING)]
    if len(envelope) + sum(map(len, filter(None, routing))) > _MOST_REMEMBERED_BYTES:
        return None
    if not (checked := _checked(http.method, envelope, *routing)):
        return None
    route, fields = checked
    typed = SimpleNamespace(**fields)
    typed.arguments = params.get("arguments")
    request = Request(http.scope)
    find_schema = server.get_tool_input_schema if http.method == _CALL else None
    schema = find_schema and find_schema(typed.name)
    if schema and inbound.validate_mcp_param_headers(
        schema, typed.arguments or {}, request.headers
    ):
        return None
    return Exchange(server, request, message, route, typed)


@lru_cache(maxsize=1024)
def _checked(
    method: str, envelope: bytes, *values: bytes | None
) -> tuple[inbound.InboundModernRoute, JsonObject] | None:
    """Checks all but the arguments. A client sends the same with each call of a tool."""
    pairs = [pair for pair in zip(_ROUTING, values, strict=True) if pair[1] is not None]
    request, params = Request({"type": "http", "headers": pairs}), from_json(envelope)
    message = {"method": method, "params": params}
    route = inbound.classify_inbound_request(message, headers=request.headers)
    if not isinstance(route, inbound.InboundModernRoute):
        return None
    try:
        validate_client_request(method, route.protocol_version, params)
        typed = _PARAMS_TYPES[method].model_validate(params, by_name=False)
    except ValidationError:
        return None
    return (route, vars(typed)) if check_accept_headers(request)[0] else None


def _as_sent(result: JsonObject, version: str) -> JsonObject:
    """A result of one text needs only its keys in the SDK's order."""
    blocks: list[Any] = result.get("content", [])
    if len(blocks) != 1 or blocks[0].keys() != {"type", "text"}:
        return serialize_server_result(_CALL, version, result)
    text = {"text": blocks[0]["text"], "type": "text"}
    return dict(sorted((result | {"content": [text]}).items()))


def _list_as_sent(result: JsonObject, version: str) -> JsonObject:
    """The SDK's model of a tool is slow to apply, and a listed tool never changes."""
    tools, known = result["tools"], _tools_as_sent
    new = [t for t in tools if known.get((t["name"], version), [None])[0] is not t]
    sent = serialize_server_result(_LIST, version, result | {"tools": new})
    for tool, as_sent in zip(new, sent["tools"], strict=True):
        known[tool["name"], version] = tool, as_sent
    return sent | {"tools": [known[tool["name"], version][1] for tool in tools]}
