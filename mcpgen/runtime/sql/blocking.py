"""A connection whose driver blocks. Each has a thread of its own."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import anyio

from ..errors import ToolError
from . import failures
from .failures import QueryError
from .pool import STOP_SECONDS, Connection
from .rows import BATCH, Layout, Rows
from .source import Job
from .statement import Statement
from .urls import CONNECT_SECONDS

ROW_VERBS = ("insert", "replace", "update", "delete", "merge")


class BlockingConnection(Connection):
    """The abstract methods run in the thread, and raise the driver's own errors."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "mcp-database")
        self._work: Future[None] | None = None
        self._read_only = True
        self._has_begun = self._is_closing = False

    @abstractmethod
    def _connect(self) -> None: ...

    @abstractmethod
    def _begin(self) -> None: ...

    @abstractmethod
    def _execute(self, statement: Statement, job: Job, rows: Rows | None) -> int:
        """Gives how many rows it changed. `rows` is None where they are not wanted."""

    @abstractmethod
    def _end(self, commit: bool) -> None: ...

    @abstractmethod
    def _disconnect(self) -> None: ...

    @abstractmethod
    def _failure(self, error: Exception, job: Job | None) -> QueryError: ...

    @abstractmethod
    async def _interrupt(self) -> None:
        """Asks the database to stop the statement that the thread is waiting for."""

    def _cut(self) -> None:
        """Frees the thread from a database that does not answer, where that can be done."""

    async def open(self) -> None:
        try:
            with anyio.fail_after(self._connect_seconds()):
                await self._in_thread(self._connect)
        except TimeoutError:
            raise QueryError(failures.UNREACHABLE, "it does not answer") from None
        except QueryError as error:
            raise QueryError(failures.UNREACHABLE, error.detail) from None

    def _connect_seconds(self) -> float:
        return CONNECT_SECONDS

    def begin(self, settings: Mapping[str, str], *, read_only: bool) -> None:
        self._read_only, self._has_begun, self.cannot_undo = read_only, False, False

    async def run(self, job: Job, *, then_end: bool) -> None:
        def work() -> None:
            if not self._has_begun:
                self._begin()
                self._has_begun = True
            for statement in job.statements:
                if self._is_closing:
                    return
                if not (statement.is_query or statement.verb in ROW_VERBS):
                    self.is_reusable = False
                wanted = statement is job.statements[-1] and job.rows.most
                changed = self._execute(statement, job, job.rows if wanted else None)
                job.rows.changed += changed * statement.writes
            if then_end:
                self._end(commit=False)

        try:
            await self._in_thread(work, job)
        except QueryError as error:
            error.is_stale = error.reason == failures.LOST and not self._has_begun
            raise

    async def end(self, *, commit: bool) -> None:
        await self._in_thread(lambda: self._end(commit))

    async def close(self) -> None:
        self._is_closing = True
        closed = asyncio.wrap_future(self._thread.submit(self._quietly_disconnect))
        self._thread.shutdown(wait=False)
        with anyio.move_on_after(STOP_SECONDS):
            # An interrupt that comes just before a statement starts is lost.
            while not closed.done():
                if self._work and self._work.running():
                    await self._interrupt()
                await asyncio.wait([closed], timeout=0.2)
        self._cut()
        while not closed.done():
            await self._interrupt()
            await asyncio.wait([closed], timeout=STOP_SECONDS)

    def _quietly_disconnect(self) -> None:
        with suppress(Exception):
            self._disconnect()

    async def _in_thread(
        self, work: Callable[[], None], job: Job | None = None
    ) -> None:
        def guarded() -> None:
            try:
                work()
            except (ToolError, QueryError):
                raise
            except Exception as error:  # noqa: BLE001
                raise self._failure(error, job) from None
            finally:
                self.is_busy = False

        self.is_busy = True
        self._work = self._thread.submit(guarded)
        try:
            await asyncio.wrap_future(self._work)
        except asyncio.CancelledError:
            self.is_reusable = False
            raise

    def _collect(
        self,
        fetch: Callable[[int], Sequence[Sequence[Any]]],
        layout: Callable[[Rows], Layout],
        rows: Rows | None,
        *,
        to_the_end: bool,
    ) -> None:
        """Fetches the rows that are wanted, and with `to_the_end` discards the rest."""
        if rows:
            arranged = layout(rows)
            while batch := fetch(min(BATCH, rows.most + 1 - len(rows.records))):
                if not rows.add(arranged, batch):
                    break
        while to_the_end and not self._is_closing and fetch(BATCH):
            pass


def unsendable(error: Exception, job: Job | None) -> QueryError:
    """For an error in Python, from a value that the driver cannot pass on."""
    if job and isinstance(error, OverflowError | UnicodeEncodeError):
        for name in (name for each in job.statements for name in each.names):
            value = job.values.get(name)
            for each in value if isinstance(value, list) else [value]:
                if isinstance(each, int) and not -(2**63) <= each < 2**63:
                    return QueryError(f"{name}: this number is out of range.", error)
                if isinstance(each, str) and each is getattr(error, "object", None):
                    return QueryError(f"{name}: this is not valid Unicode.", error)
    return QueryError(failures.FAILED, repr(error))
