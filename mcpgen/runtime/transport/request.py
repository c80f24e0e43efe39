"""One HTTP request, read once for the checks and then replayed to the SDK."""

import re
import time
from itertools import groupby
from operator import itemgetter

import pydantic_core
from mcp.types import INVALID_REQUEST
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope

from ..call import JsonObject
from ..server.core import PRINCIPAL
from ..server.limits import Limits
from ..server.refusal import Refusal

# Once parsed, `{}` takes 30 times its bytes, so a limit on bytes does not bound memory.
_MOST_CONTAINERS = 250_000
_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')


class HttpRequest:
    def __init__(self, scope: Scope, receive: Receive) -> None:
        self.started = time.perf_counter()
        self.scope = scope
        self.path: str = scope["path"].removeprefix(scope.get("root_path", ""))
        self.receive = receive
        self.id: object = None
        self.method = ""
        """The JSON-RPC method, once the body is read."""
        self.message: JsonObject = {}
        self.params: JsonObject = {}
        self._body: bytes | None = None
        self.is_abandoned = False
        """Whether the client has hung up."""
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        if len(self.headers) < len(scope["headers"]):
            # A repeated Host, Origin or Authorization then matches nothing.
            in_order = sorted(scope["headers"], key=itemgetter(0))
            for name, pairs in groupby(in_order, itemgetter(0)):
                self.headers[name] = b", ".join(value for _, value in pairs)

    def header(self, name: bytes) -> str | None:
        value = self.headers.get(name)
        return None if value is None else value.decode("utf-8", "replace")

    @property
    def address(self) -> str | None:
        client = self.scope.get("client")
        return str(client[0]) if client else None

    @property
    def caller(self) -> str:
        """Whom limits count against: the token's subject, or else the IP address."""
        if principal := self.scope.get(PRINCIPAL):
            return f"{principal.claims.get('iss', '')} {principal.subject}"
        return self.address or ""

    async def read(self, limits: Limits) -> None:
        """Parses with the SDK's own parser, so that both see the same message."""
        self._body = await self._capped_body(limits.max_request_bytes)
        most = max(_MOST_CONTAINERS, limits.max_request_bytes // 16)
        if len(self._body) > most and _holds_more_containers(self._body, most):
            text = f"The request holds more than {most:,} objects and lists. Send less."
            raise Refusal(413, "too_large", text)
        try:
            message = pydantic_core.from_json(self._body)
        except ValueError as error:
            if "recursion limit" not in str(error):
                return  # The SDK words the other faults.
            text = f"The request nests more than {limits.max_nesting} levels deep."
            raise Refusal(400, "too_deep", text, code=INVALID_REQUEST) from None
        if isinstance(message, dict):
            self.message, self.id = message, message.get("id")
            method, params = message.get("method"), message.get("params")
            self.method = method if isinstance(method, str) else ""
            self.params = params if isinstance(params, dict) else {}

    async def _capped_body(self, limit: int) -> bytes:
        declared = self.headers.get(b"content-length", b"")
        chunks, size = [], 0
        while size <= limit and not (declared.isdigit() and float(declared) > limit):
            message = await self.receive()
            if message["type"] != "http.request":
                raise ClientDisconnect
            chunks.append(message.get("body", b""))
            size += len(chunks[-1])
            if size <= limit and not message.get("more_body"):
                return b"".join(chunks)
        text = f"The request is over the limit of {limit:,} bytes. Send less."
        raise Refusal(413, "too_large", text)

    async def replay(self) -> Message:
        """The `receive` for whoever reads the request next."""
        # The SDK parses the body again, and two copies of a large one are costly.
        body, self._body, self.message, self.params = self._body, None, {}, {}
        if body is None:
            return await self.receive()
        return {"type": "http.request", "body": body}


def _holds_more_containers(body: bytes, most: int) -> bool:
    def brackets(text: bytes) -> int:
        return text.count(b"{") + text.count(b"[")

    return brackets(body) > most and brackets(_JSON_STRING.sub(b"", body)) > most
