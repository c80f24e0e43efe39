"""Serves one host over standard input and output."""

import asyncio
import signal
import sys
from collections.abc import Callable
from typing import Any

import anyio
from anyio.abc import ObjectReceiveStream, ObjectSendStream
from mcp import types
from mcp.server.stdio import stdio_server

from ..server.core import Server
from .ending import exit_now, report_failure

# A host that has closed standard input waits about two seconds, and then kills.
_LAST_ANSWERS_SECONDS = 1.5


async def serve_stdio(create_server: Callable[[], Server]) -> None:
    # The protocol moves to private descriptors before any handler code is imported.
    async with stdio_server() as (read, write):
        sys.stdout = sys.stderr
        # Exit at once: leaving this block waits for a line of input that may never come.
        try:
            server = create_server()
            host = _Host(read, write, server)
            loop = asyncio.get_running_loop()
            signal.signal(
                signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(host.terminate)
            )
            await server.run(host, host, server.create_initialization_options())
            if host.terminated:
                exit_now(0)
        except (Exception, SystemExit) as error:  # noqa: BLE001
            report_failure(error)
            exit_now(1)
        except anyio.get_cancelled_exc_class():
            exit_now(130)


class _Host(ObjectReceiveStream[Any], ObjectSendStream[Any]):
    """The SDK's two streams, with the calls in flight answered before the end."""

    def __init__(self, read: Any, write: Any, server: Server) -> None:
        self._read, self._write, self._server = read, write, server
        self._unanswered: set[object] = set()
        self._waiting = anyio.CancelScope()
        self.terminated = False

    def terminate(self) -> None:
        """Acts as the end of input."""
        self.terminated = True
        self._waiting.cancel()

    async def _next(self) -> Any:
        with anyio.CancelScope() as self._waiting:
            if not self.terminated:
                return await self._read.receive()
        raise anyio.EndOfStream

    async def receive(self) -> Any:
        try:
            item = await self._next()
        except anyio.EndOfStream:
            await self._last_answers()
            raise
        match getattr(item, "message", None):
            case types.JSONRPCRequest(id=request_id):
                self._unanswered.add(request_id)
            case types.JSONRPCNotification(
                method="notifications/cancelled",
                params={"requestId": str() | int() as request_id},
            ):
                self._unanswered.discard(request_id)
        return item

    async def send(self, item: Any) -> None:
        await self._write.send(item)
        if isinstance(item.message, types.JSONRPCResponse | types.JSONRPCError):
            self._unanswered.discard(item.message.id)

    async def _last_answers(self) -> None:
        for close in self._server.stream_closers:
            close()
        await self._wait_for_answers(_LAST_ANSWERS_SECONDS)
        self._server.give_up_calls()
        await self._wait_for_answers(0.2)

    async def _wait_for_answers(self, seconds: float) -> None:
        with anyio.move_on_after(seconds):
            while self._unanswered:
                await anyio.sleep(0.01)

    async def aclose(self) -> None:
        await self._read.aclose()
        await self._write.aclose()
