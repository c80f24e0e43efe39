"""Answers a plain `tools/call` without the SDK's dispatch, and exactly as it would.

Every check here is the SDK's own. What fails one is left for the SDK to answer.
"""

import json
import re
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from mcp.server.streamable_http import check_accept_headers
from mcp.shared import inbound
from mcp.types import CallToolRequestParams
from mcp_types.methods import serialize_server_result, validate_client_request
from pydantic import ValidationError
from pydantic_core import from_json, to_json
from starlette.requests import Request
from starlette.types import Send

from ..call import JsonObject
from ..sdk import Exchange
from ..server.core import Server
from .request import HttpRequest

_METHOD = "tools/call"
_MESSAGE_KEYS = {"jsonrpc", "id", "method", "params"}
_PARAMS_KEYS = {"name", "arguments", "_meta"}
_ROUTING = (b"accept", b"mcp-protocol-version", b"mcp-method", b"mcp-name")
_MOST_REMEMBERED_BYTES = 4096
_SHORT_EXPONENT = re.compile(rb"e-\d[],}]")


async def answer_directly(server: Server, http: HttpRequest, send: Send) -> bool:
    """False if the request is not plain, and nothing was done."""
    if (exchange := _plain_call(server, http)) is None:
        return False
    status, reply = 200, {"jsonrpc": "2.0", "id": http.id}
    try:
        reply["result"] = await exchange.dispatch(_as_sent)
    except Exception as error:  # noqa: BLE001
        status, reply["error"] = exchange.error_reply(error)
    if http.is_abandoned:
        return True
    body = to_json(reply, ensure_ascii=True, inf_nan_mode="null")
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


def _plain_call(server: Server, http: HttpRequest) -> Exchange | None:
    message, params, headers = http.message, http.params, http.headers
    if not (
        http.method == _METHOD
        and http.scope["method"] == "POST"
        and message.keys() == _MESSAGE_KEYS
        and message["jsonrpc"] == "2.0"
        and type(http.id) in (int, str)
        and params.keys() <= _PARAMS_KEYS
        and type(params.get("arguments", {})) is dict
        and headers.get(b"content-type", b"").startswith(b"application/json")
        # A request with a repeated header is the SDK's to judge.
        and len(headers) == len(http.scope["headers"])
        and Exchange.suits(server)
    ):
        return None
    envelope = to_json({"name": params.get("name"), "_meta": params.get("_meta")})
    routing = [*map(headers.get, _ROUTING)]
    if len(envelope) + sum(map(len, filter(None, routing))) > _MOST_REMEMBERED_BYTES:
        return None
    if not (checked := _checked(envelope, *routing)):
        return None
    route, fields = checked
    typed = SimpleNamespace(**fields)
    typed.arguments = params.get("arguments")
    request = Request(http.scope)
    schema = server.get_tool_input_schema and server.get_tool_input_schema(typed.name)
    if schema and inbound.validate_mcp_param_headers(
        schema, typed.arguments or {}, request.headers
    ):
        return None
    return Exchange(server, request, message, route, typed)


@lru_cache(maxsize=1024)
def _checked(
    envelope: bytes, *values: bytes | None
) -> tuple[inbound.InboundModernRoute, JsonObject] | None:
    """Checks all but the arguments. A client sends the same with each call of a tool."""
    pairs = [pair for pair in zip(_ROUTING, values, strict=True) if pair[1] is not None]
    request, params = Request({"type": "http", "headers": pairs}), from_json(envelope)
    message = {"method": _METHOD, "params": params}
    route = inbound.classify_inbound_request(message, headers=request.headers)
    if not isinstance(route, inbound.InboundModernRoute):
        return None
    try:
        validate_client_request(_METHOD, route.protocol_version, params)
        typed = CallToolRequestParams.model_validate(params, by_name=False)
    except ValidationError:
        return None
    return (route, vars(typed)) if check_accept_headers(request)[0] else None


def _as_sent(result: JsonObject, version: str) -> JsonObject:
    """A result of one text needs only its keys in the SDK's order."""
    blocks: list[Any] = result.get("content", [])
    if len(blocks) != 1 or blocks[0].keys() != {"type", "text"}:
        return serialize_server_result(_METHOD, version, result)
    text = {"text": blocks[0]["text"], "type": "text"}
    return dict(sorted((result | {"content": [text]}).items()))
