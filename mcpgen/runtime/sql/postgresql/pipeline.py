"""Sends a list of commands in one round trip, on psycopg's binding of libpq.

A read is `begin`, the query and `rollback`. Through cursors that is three round
trips, and several times the CPU.
"""

import asyncio
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import anyio
import psycopg
from psycopg import pq
from psycopg.pq.abc import PGresult

from ..pool import STOP_SECONDS
from ..rows import BATCH

_FATAL_ERROR, _ABORTED, _SYNC = (
    int(pq.ExecStatus[name])
    for name in ("FATAL_ERROR", "PIPELINE_ABORTED", "PIPELINE_SYNC")
)
_COPYING = {int(pq.ExecStatus[f"COPY_{way}"]) for way in ("IN", "OUT", "BOTH")}
_UNUSUAL = {_FATAL_ERROR, _ABORTED, *_COPYING}
_HAS_CHUNKS = psycopg.capabilities.has_stream_chunked()


class Command(NamedTuple):
    method: str
    """One of the `send_` methods of psycopg's `PGconn`."""
    arguments: tuple[Any, ...]
    receive: Callable[[PGresult], object] | None = None
    streams: bool = False
    """Whether its rows are received in batches, so that they never pile up."""


def command(
    sql: str, *parameters: str, receive: Callable[[PGresult], object] | None = None
) -> Command:
    values = [each.encode() for each in parameters]
    return Command("send_query_params", (sql.encode(), values), receive)


class ServerError(Exception):
    """The command at `index` failed, and those after it were skipped."""

    def __init__(self, result: PGresult, index: int) -> None:
        def field(code: pq.DiagnosticField) -> str:
            return (result.error_field(code) or b"").decode(errors="replace")

        self.index = index
        # libpq's own errors have no code, and are all about the connection.
        self.sqlstate = field(pq.DiagnosticField.SQLSTATE) or "08006"
        self.context = field(pq.DiagnosticField.CONTEXT)
        self.routine = field(pq.DiagnosticField.SOURCE_FUNCTION)
        message = field(pq.DiagnosticField.MESSAGE_PRIMARY)
        super().__init__(message or result.error_message.decode(errors="replace"))


class Pipeline:
    """Raises ServerError, or psycopg.Error if the connection breaks."""

    def __init__(self, owner: psycopg.AsyncConnection[Any] | psycopg.Connection[Any]):
        self._owner = owner
        self.libpq = owner.pgconn
        self._socket = self.libpq.socket
        self.is_waiting = False
        """Whether replies are still to come."""
        self.has_answered = False
        """Set when a command succeeds."""
        self._loop = asyncio.get_running_loop()
        self._arrival: asyncio.Future[None] | None = None
        self._is_watching = False
        self.libpq.enter_pipeline_mode()

    @classmethod
    async def connect(cls, options: dict[str, Any]) -> "Pipeline":
        if sys.platform == "win32":
            # psycopg's own waiting does not work on the default event loop there.
            return cls(await asyncio.to_thread(lambda: psycopg.connect(**options)))
        return cls(await psycopg.AsyncConnection.connect(**options))

    async def exchange(self, commands: Sequence[Command]) -> None:
        libpq, error = self.libpq, None
        is_busy, get_result = libpq.is_busy, libpq.get_result
        self.is_waiting = True
        try:
            for method, arguments, _, _ in commands:
                getattr(libpq, method)(*arguments)
            libpq.pipeline_sync()
            while libpq.flush():
                # A flush also reads, which a server that is stuck on writing needs.
                with anyio.move_on_after(0.05):
                    await anyio.wait_writable(self._socket)
            for index, (_, _, receive, streams) in enumerate(commands):
                if streams and not error:
                    self._receive_in_batches()
                while True:
                    while is_busy():
                        await self._read()
                    if (result := get_result()) is None:
                        break
                    if (status := result.status) not in _UNUSUAL:
                        self.has_answered = True
                        if receive:
                            receive(result)
                    elif status == _FATAL_ERROR:
                        error = error or ServerError(result, index)
                        if error.sqlstate.startswith(("08", "57P")):
                            raise error
                    elif status != _ABORTED:
                        raise psycopg.NotSupportedError("`copy` cannot be used here")
            await self._skip_to_end()
            if error:
                raise error
        except BaseException:
            # libpq may have closed the socket, whose number another will soon have.
            self._stop_watching()
            raise

    def _receive_in_batches(self) -> None:
        if _HAS_CHUNKS:
            self.libpq.set_chunked_rows_mode(BATCH)
        else:
            self.libpq.set_single_row_mode()

    async def _read(self) -> None:
        if sys.platform == "win32":
            await anyio.wait_readable(self._socket)
            return self.libpq.consume_input()
        # The socket stays watched between calls, which saves two system calls each.
        if not self._is_watching:
            self._loop.add_reader(self.libpq.socket, self._on_readable)
            self._is_watching = True
        self._arrival = self._loop.create_future()
        await self._arrival

    def _on_readable(self) -> None:
        if self._arrival is None or self._arrival.done():
            return self._stop_watching()
        try:
            self.libpq.consume_input()
        except psycopg.Error as error:
            self._stop_watching()
            self._arrival.set_exception(error)
        else:
            self._arrival.set_result(None)

    def _stop_watching(self) -> None:
        if self._is_watching:
            self._loop.remove_reader(self._socket)
            self._is_watching = False

    async def _skip_to_end(self) -> None:
        libpq = self.libpq
        while self.is_waiting:
            while libpq.is_busy():
                await self._read()
            if (result := libpq.get_result()) is not None:
                if result.status in _COPYING:
                    raise psycopg.NotSupportedError("`copy` cannot be used here")
                self.is_waiting = result.status != _SYNC
            elif libpq.status != pq.ConnStatus.OK:
                raise psycopg.OperationalError("the connection is closed")

    async def close(self) -> None:
        try:
            with anyio.move_on_after(STOP_SECONDS), suppress(psycopg.Error):
                # A request that comes just before a statement starts is lost.
                while self.is_waiting and self.libpq.status == pq.ConnStatus.OK:
                    await self._cancel()
                    with anyio.move_on_after(0.25):
                        await self._skip_to_end()
        finally:
            self._stop_watching()
            self.libpq.finish()

    async def _cancel(self) -> None:
        if isinstance(self._owner, psycopg.AsyncConnection):
            await self._owner.cancel_safe(timeout=STOP_SECONDS)
        else:
            await asyncio.to_thread(self._owner.cancel_safe, timeout=STOP_SECONDS)
