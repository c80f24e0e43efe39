"""A server as an ASGI app: Streamable HTTP at /mcp."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.routing import Router
from starlette.types import Receive, Scope, Send

from .server import PRINCIPAL, Server


class App:
    """Makes its server at start-up, so that importing it reads no setting."""

    def __init__(self, create_server: Callable[[], Server]) -> None:
        self._create_server = create_server

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        server = self._server = self._create_server()
        self._manager = StreamableHTTPSessionManager(
            server,
            stateless=not server.can_ask,
            json_response=not (server.can_ask or server.can_notify),
            json_cancel_on_disconnect=True,
            max_request_body_size=server.limits.max_request_bytes,
        )
        async with AsyncExitStack() as stack:
            if server.auth:
                await stack.enter_async_context(server.auth.open(server.settings))
            await stack.enter_async_context(self._manager.run())
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await Router(lifespan=lambda _: self.running()).lifespan(
                scope, receive, send
            )
        elif refusal := await self._refusal(scope):
            await refusal(scope, receive, send)
        else:
            await self._manager.handle_request(scope, receive, send)

    async def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        for name in ("host", "origin"):
            host = headers.get(name, "localhost").rpartition("//")[2].rsplit(":", 1)[0]
            if host not in ("127.0.0.1", "localhost", "[::1]"):
                return JSONResponse({"error": f"This {name} is not allowed."}, 403)
        if scope["path"] not in ("/mcp", "/mcp/"):
            return JSONResponse({"error": "The endpoint is /mcp."}, 404)
        if auth := self._server.auth:
            token = headers.get("authorization", "").removeprefix("Bearer ")
            scope[PRINCIPAL] = await auth.authenticate(token)
            if scope[PRINCIPAL] is None:
                return JSONResponse(
                    {"error": "invalid_token"}, 401, {"WWW-Authenticate": "Bearer"}
                )
        return None
