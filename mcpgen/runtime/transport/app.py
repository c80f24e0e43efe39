"""A server as an ASGI app: Streamable HTTP at /mcp, with /healthz and /readyz."""

import asyncio
import logging
import signal
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager
from functools import partial

from mcp.types import INVALID_REQUEST
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..server import log
from ..server.addresses import Addresses
from ..server.audit import summary
from ..server.core import PRINCIPAL, Server
from ..server.refusal import Refusal
from .ending import failure_line
from .gate import Gate
from .request import HttpRequest
from .streamable import Transport

logger = logging.getLogger(__name__)


class App:
    """Makes its server at start-up, so that importing it reads no setting."""

    def __init__(self, create_server: Callable[[], Server]) -> None:
        self._create_server = create_server
        self._endpoint: Endpoint | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """An app that mounts this one enters this in its own lifespan."""
        endpoint = Endpoint(self._create_server())
        async with endpoint.open():
            self._endpoint = endpoint
            try:
                with _also_on_signals(endpoint.drain):
                    yield
            finally:
                self._endpoint = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif self._endpoint is None:
            raise RuntimeError("Serve this app with its lifespan, or in `running()`.")
        else:
            await self._endpoint(scope, receive, send)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        async with AsyncExitStack() as stack:
            try:
                await stack.enter_async_context(self.running())
            except Exception as error:  # noqa: BLE001
                message = failure_line(error)
                await send({"type": "lifespan.startup.failed", "message": message})
                return
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})


class Endpoint:
    """The routes of one server."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self.addresses = Addresses(server.settings, has_auth=server.auth is not None)
        self._gate = Gate(server, self.addresses.public_url)
        self._transport = Transport(server)
        self.drain = self._transport.drain

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with self._gate.open(), self._transport.open():
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        request = HttpRequest(scope, receive)
        # Probes address a replica by its IP, and learn nothing here but its state.
        if request.path in ("/healthz", "/readyz"):
            state = "ok" if request.path == "/healthz" else await self._readiness()
            health = JSONResponse({"status": state}, 200 if state == "ok" else 503)
            return await health(scope, receive, send)
        local = (scope.get("server") or ("",))[0]
        try:
            from_listed_origin = self.addresses.check(
                local, request.header(b"host") or "", request.header(b"origin")
            )
        except Refusal as refusal:
            return await self._refuse(request, refusal, send)
        if from_listed_origin:
            route = _for_browsers(lambda _, __, send: self._route(request, send))
            await route(scope, receive, send)
        else:
            await self._route(request, send)

    async def _route(self, request: HttpRequest, send: Send) -> None:
        try:
            if request.path in ("/mcp", "/mcp/"):
                await self._gate.admit(request)
                return await self._transport.serve(request, send)
        except Refusal as refusal:
            return await self._refuse(request, refusal, send)
        except ClientDisconnect:
            return
        auth = self._server.auth
        if not (auth and (response := auth.answer(request))):
            message = "The MCP endpoint is /mcp."
            response = Refusal(404, "", message, code=INVALID_REQUEST).response(None)
        await response(request.scope, request.receive, send)

    async def _refuse(self, request: HttpRequest, refusal: Refusal, send: Send) -> None:
        details = summary(request.method, self._server.inner_call(request.params))
        details |= {"address": request.address, "status": refusal.status}
        who = request.scope.get(PRINCIPAL)
        self._server.audit.write(who, details, refusal.outcome, request.started)
        await refusal.response(request.id)(request.scope, request.receive, send)

    async def _readiness(self) -> str:
        if self._transport.draining:
            return "draining"
        if self._server.audit.enabled and not log.writer.is_working():
            # Once a line gets through again, the next probe finds the log working.
            log.stderr.write("WARNING: Not ready: the log could not be written.\n")
            return "log_unavailable"
        sources = self._server.sources
        answers = await asyncio.gather(
            *(source.ready() for source in sources.values()), return_exceptions=True
        )
        down = [n for n, ok in zip(sources, answers, strict=True) if ok is not True]
        if down:
            logger.warning("Not ready: no answer from the source %s.", ", ".join(down))
        return "unavailable" if down else "ok"


def _for_browsers(app: ASGIApp) -> ASGIApp:
    """CORS, for an Origin that has been found on the list already."""
    return CORSMiddleware(
        app,
        allow_origin_regex=".*",
        allow_methods=["GET", "POST", "DELETE"],
        allow_headers=["*"],
        expose_headers=["Mcp-Session-Id", "Retry-After", "WWW-Authenticate"],
    )


@contextmanager
def _also_on_signals(action: Callable[[], None]) -> Iterator[None]:
    """ASGI announces a shut-down only after every stream has ended, which is too late."""
    loop = asyncio.get_running_loop()

    def both(handler: Callable[..., object], *received: object) -> None:
        loop.call_soon_threadsafe(action)
        handler(*received)

    can_handle = threading.current_thread() is threading.main_thread()
    with ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM):
            if can_handle and callable(handler := signal.getsignal(number)):
                signal.signal(number, partial(both, handler))
                stack.callback(signal.signal, number, handler)
        yield
