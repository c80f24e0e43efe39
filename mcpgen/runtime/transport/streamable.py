"""Hands an admitted request to the SDK, by the cheapest way that can answer it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.types import UNSUPPORTED_PROTOCOL_VERSION
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS, MODERN_PROTOCOL_VERSIONS
from starlette.types import Message, Send

from ..sdk import keep_streams_open_on_signals, open_sessions, set_session_owner
from ..server.core import PRINCIPAL, Server
from ..server.refusal import Refusal, retry_later
from .direct import answer_directly
from .request import HttpRequest

_VERSIONS = (*HANDSHAKE_PROTOCOL_VERSIONS, *MODERN_PROTOCOL_VERSIONS)
_NOTIFY_KEYS = ("progressToken", "io.modelcontextprotocol/logLevel")
_QUICK_SECONDS = 0.05


class Transport:
    def __init__(self, server: Server) -> None:
        self._server = server
        # A shared state key means that the next request may go to another process.
        alone = server.can_ask and not server.settings.text("STATE_KEY")
        chosen = server.settings.flag("SESSIONS")
        self._keeps_sessions = alone if chosen is None else chosen
        self._direct = server.settings.flag("DIRECT_CALLS") is not False
        size = server.limits.max_request_bytes
        self._plain = StreamableHTTPSessionManager(
            server, stateless=True, json_response=True, max_request_body_size=size
        )
        self._streaming = StreamableHTTPSessionManager(
            server, stateless=not self._keeps_sessions, max_request_body_size=size
        )
        self._standing: set[anyio.CancelScope] = set()
        self._most_sessions = server.settings.number("MAX_SESSIONS_PER_CALLER", 1000)
        self._session_owners: dict[str, str] = {}
        self._opening: list[str] = []
        self.draining = False

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        keep_streams_open_on_signals()
        async with self._plain.run(), self._streaming.run():
            yield

    def drain(self) -> None:
        """Ends the streams that would never end by themselves."""
        self.draining = True
        for close in self._server.stream_closers:
            close()
        for stream in self._standing:
            stream.cancel()

    async def serve(self, request: HttpRequest, send: Send) -> None:
        scope, can_notify = request.scope, self._server.can_notify
        standing = self._keeps_sessions and scope["method"] == "GET"
        listens = request.method == "subscriptions/listen"
        if self.draining and (standing or listens):
            raise retry_later(503, "unavailable", "The server is shutting down.", 1)
        version = request.header(b"mcp-protocol-version")
        if version is not None and version not in HANDSHAKE_PROTOCOL_VERSIONS:
            meta = request.params.get("_meta")
            if meta is None and version not in _VERSIONS:
                raise _unsupported(version)
            wanted = isinstance(meta, dict) and not meta.keys().isdisjoint(_NOTIFY_KEYS)
            if not (listens or (can_notify and wanted)):
                return await self._until_disconnect(request, send)
        elif self._keeps_sessions:
            if PRINCIPAL in scope:
                set_session_owner(scope, scope[PRINCIPAL])
            if standing:
                return await self._until_drained(request, send)
            if request.header(b"mcp-session-id") is None:
                return await self._open_session(request, send)
        elif not (can_notify and request.method in self._server.scope_rules):
            return await self._plain.handle_request(scope, request.replay, send)
        await self._streaming.handle_request(scope, request.replay, send)

    async def _open_session(self, request: HttpRequest, send: Send) -> None:
        """The SDK caps only the total, which one caller could use up."""
        caller, owners = request.caller, self._session_owners
        for ended in owners.keys() - open_sessions(self._streaming):
            del owners[ended]
        if [*owners.values(), *self._opening].count(caller) >= self._most_sessions:
            reason = (
                f"This caller has {self._most_sessions:g} sessions open; close one."
            )
            raise retry_later(429, "too_many_sessions", reason, 60)

        async def noting(message: Message) -> None:
            if session := dict(message.get("headers", ())).get(b"mcp-session-id"):
                owners[session.decode()] = caller
            await send(message)

        self._opening.append(caller)
        try:
            await self._streaming.handle_request(request.scope, request.replay, noting)
        finally:
            self._opening.remove(caller)

    async def _until_disconnect(self, request: HttpRequest, send: Send) -> None:
        """Hanging up cancels a call. Most end before a task need watch for that."""
        loop = asyncio.get_running_loop()
        watcher: asyncio.TimerHandle | asyncio.Task[None]
        in_sdk: anyio.CancelScope | None = None

        async def watch() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            request.is_abandoned = True
            if in_sdk:
                in_sdk.cancel()
            else:
                self._server.cancel_calls_of(request.scope)

        def start_watching() -> None:
            nonlocal watcher
            watcher = loop.create_task(watch())

        watcher = loop.call_later(_QUICK_SECONDS, start_watching)
        try:
            if self._direct and await answer_directly(self._server, request, send):
                return
            with anyio.CancelScope() as in_sdk:
                await self._plain.handle_request(request.scope, request.replay, send)
        finally:
            watcher.cancel()

    async def _until_drained(self, request: HttpRequest, send: Send) -> None:
        unfinished = False

        async def noting(message: Message) -> None:
            nonlocal unfinished
            unfinished = message.get("more_body", "status" in message)
            await send(message)

        with anyio.CancelScope() as stream:
            self._standing.add(stream)
            try:
                await self._streaming.handle_request(
                    request.scope, request.replay, noting
                )
            finally:
                self._standing.remove(stream)
        if unfinished:
            await send({"type": "http.response.body"})


def _unsupported(version: str) -> Refusal:
    """To a request in the handshake's form, the SDK would only say that it lacks `_meta`."""
    return Refusal(
        400,
        "unsupported_version",
        f"Unsupported protocol version. Use one of {', '.join(_VERSIONS)}.",
        code=UNSUPPORTED_PROTOCOL_VERSION,
        data={"supported": list(_VERSIONS), "requested": version[:200]},
    )
