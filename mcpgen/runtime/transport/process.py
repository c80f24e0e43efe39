"""One process that serves HTTP with uvicorn, and stops without losing a call."""

import asyncio
import gc
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from starlette.types import Receive, Scope, Send
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from ..errors import StartupError
from ..server.core import Server
from .app import Endpoint

# Longer than a load balancer's usual minute, so that the balancer hangs up first.
_KEEP_ALIVE_SECONDS = 75
_LAST_REQUEST_SECONDS = 0.5
_FORWARDED = (b"x-forwarded-for", b"x-forwarded-proto")


def bind(host: str, port: int) -> socket.socket:
    """Nothing can connect until a process is ready and listens."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if sys.platform != "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        reason = error.strerror
        raise StartupError(f"Cannot listen on {host}, port {port}: {reason}.") from None
    return listener


def serve(
    create_server: Callable[[], Server],
    listener: socket.socket,
    on_ready: Callable[[], object],
    wait_for_stop: Callable[[], object] | None = None,
) -> None:
    """Until a signal comes, or `wait_for_stop` returns."""
    config = uvicorn.Config(
        "",
        lifespan="off",
        interface="asgi3",
        http=_Protocol,
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
    )
    process = _Process(config, create_server, listener, on_ready)

    def stop(*_: object) -> None:
        process.should_exit = True

    # Once it has shut down, uvicorn raises the signal again for these.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    if wait_for_stop:
        threading.Thread(target=lambda: stop(wait_for_stop()), daemon=True).start()
    process.run([listener])


class _OneWrite:
    """Sends a reply's head and body together, which halves the calls to the kernel."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._head = transport, b""
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        head, self._head = self._head, b""
        # A stream has no length, and its first event may be long in coming.
        if not head and data.startswith(b"HTTP/1.1 200") and b"content-length:" in data:
            self._head = data
        else:
            self._transport.write(head + data)

    def flush(self) -> None:
        if self._head and not self.is_closing():
            self.write(b"")

    def close(self) -> None:
        self.flush()
        self._transport.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class _Protocol(AutoHTTPProtocol):  # type: ignore[valid-type, misc]
    def connection_made(self, transport: asyncio.Transport) -> None:
        super().connection_made(transport)
        self.transport = _OneWrite(transport)

    def on_response_complete(self) -> None:
        self.transport.flush()
        super().on_response_complete()


class _Process(uvicorn.Server):
    def __init__(
        self,
        config: uvicorn.Config,
        create_server: Callable[[], Server],
        listener: socket.socket,
        on_ready: Callable[[], object],
    ) -> None:
        super().__init__(config)
        self._create_server = create_server
        self._listener = listener
        self._on_ready = on_ready

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        server = self._create_server()
        self._drain_seconds = server.settings.number("DRAIN_SECONDS", 0, or_zero=True)
        self._shutdown_seconds = server.settings.number("SHUTDOWN_SECONDS", 60)
        self._give_up_calls = server.give_up_calls
        # Later than ours, as uvicorn ends a request with a bare 500.
        self.config.timeout_graceful_shutdown = round(self._shutdown_seconds) + 3
        self._endpoint = self.config.app = Endpoint(server)
        self._endpoint.addresses.check_listener(self._listener.getsockname()[0])
        async with self._endpoint.open():
            await super().serve(sockets)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        for_proxies, endpoint = self.config.loaded_app, self._endpoint

        def app(scope: Scope, receive: Receive, send: Send) -> Any:
            # uvicorn's own reader of these headers is slow to find that there are none.
            is_direct = dict(scope["headers"]).keys().isdisjoint(_FORWARDED)
            return (endpoint if is_direct else for_proxies)(scope, receive, send)

        self.config.loaded_app = app
        await super().startup(sockets)
        # What the start made is here to stay, so the collector need not go over it.
        gc.freeze()
        gc.set_threshold(10_000)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._endpoint.drain()
        self.server_state.default_headers.append((b"connection", b"close"))
        await asyncio.sleep(self._drain_seconds)
        await self._stop_listening()
        # uvicorn hangs up on a connection whose request is still on its way.
        deadline = asyncio.get_running_loop().time() + _LAST_REQUEST_SECONDS
        while (
            self.server_state.connections
            and asyncio.get_running_loop().time() < deadline
        ):
            await asyncio.sleep(0.02)
        asyncio.get_running_loop().call_later(
            self._shutdown_seconds, self._give_up_calls
        )
        await super().shutdown()

    async def _stop_listening(self) -> None:
        """Takes in the kernel's queue first: closing the socket would reset it."""
        loop, queued = asyncio.get_running_loop(), []
        with self._listener.dup() as listener:
            # asyncio drops what it has half accepted, so let that finish.
            with suppress(NotImplementedError):
                loop.remove_reader(self._listener.fileno())
            await asyncio.sleep(0.01)
            for server in self.servers:
                server.close()
            self._listener.close()
            await asyncio.sleep(0.01)
            listener.setblocking(False)
            with suppress(OSError):
                while True:
                    queued.append(listener.accept()[0])
        protocol: Any = self.config.http_protocol_class
        for connection in queued:
            await loop.connect_accepted_socket(
                lambda: protocol(self.config, self.server_state, {}), connection
            )
