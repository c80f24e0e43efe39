"""One transaction on a pooled connection, and the truth about how it ended."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from types import TracebackType
from typing import Self

import anyio

from ..call import Call
from ..errors import NotFoundError, ToolError
from . import failures
from .failures import QueryError
from .pool import STOP_SECONDS, Connection, Pool
from .source import Job
from .text import ENDING

_NOTHING_CHANGED = "Nothing was changed"
_EARLIER_CHANGES = "This call's earlier changes stand, but this one was not made"
_UNKNOWN = "Check whether the change was made before you repeat it"


class UnknownOutcomeError(ToolError):
    """A write failed at a point where it may have taken effect."""


class DatabaseTransaction:
    """Takes a connection at its first query. The time-out is for each query."""

    def __init__(
        self,
        pool: Pool,
        call: Call | None,
        *,
        settings: Mapping[str, str],
        read_only: bool,
        timeout_seconds: float | None,
        log: Callable[[QueryError], None],
    ) -> None:
        self.read_only = read_only
        self._pool, self._call, self._settings = pool, call, settings
        self._timeout_seconds, self._log = timeout_seconds, log
        self._connection: Connection | None = None
        self._turn = asyncio.Lock()
        self._is_over = self._has_written = self._cannot_undo = False
        self._failure: ToolError | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if error is None:
            if self._is_over:
                raise self._failure or self._stopped_halfway()
            await self._commit()
        elif not isinstance(error, Exception):
            self._release(is_clean=False)
        elif not self._is_over:
            await self._roll_back()
            # A `not_found` message is the author's, and says enough by itself.
            explains = isinstance(error, NotFoundError) and not self._cannot_undo
            if isinstance(error, ToolError) and self._has_written and not explains:
                raise self._with_outcome(error) from None

    async def run(self, job: Job, *, then_end: bool = False) -> None:
        if self._is_over:
            raise self._failure or self._stopped_halfway()
        async with self._turn:
            try:
                with self._deadline():
                    return await self._attempt(job, then_end)
                raise self._timed_out()
            except QueryError as error:
                await self._roll_back()
                self._failure = self._explained(error)
            except ToolError as error:
                await self._roll_back()
                self._failure = error if self.read_only else self._with_outcome(error)
            except BaseException:
                self._release(is_clean=False)
                raise
            raise self._failure

    async def _attempt(self, job: Job, then_end: bool) -> None:
        if self._is_over:
            raise self._stopped_halfway()
        for statement in job.statements:
            if self.read_only and (
                statement.writes or statement.verb in failures.DEFINING
            ):
                raise QueryError(failures.READ_ONLY)
            if self._settings and statement.verb in ENDING:
                raise QueryError(failures.FAILED, f"`{statement.verb}` ends `session`")
            self._has_written |= statement.writes or not statement.is_query
        if self._connection:
            return await self._connection.run(job, then_end=False)
        try:
            await self._start(job, then_end)
        except QueryError as error:
            if not error.is_stale or self._connection is None:
                raise
            self._pool.give_back(self._connection, is_clean=False)
            self._pool.drop_idle()
            self._connection = None
            job.rows.clear()
            await self._start(job, then_end)
        if then_end:
            self._release(is_clean=True)

    async def _start(self, job: Job, then_end: bool) -> None:
        self._connection = await self._pool.take()
        self._connection.begin(self._settings, read_only=self.read_only)
        await self._connection.run(job, then_end=then_end)

    async def _commit(self) -> None:
        if self.read_only or self._connection is None:
            return await self._roll_back()
        try:
            with self._deadline() as deadline:
                await self._connection.end(commit=True)
            if deadline and deadline.cancelled_caught:
                raise self._timed_out()
        except QueryError as error:
            self._release(is_clean=False)
            refused = error.by_author or error.reason in failures.REFUSALS
            self._cannot_undo |= not refused
            raise self._explained(error) from None
        except BaseException:
            self._release(is_clean=False)
            raise
        if self._call and (self._has_written or self._connection.has_written):
            self._call.changed_data = True
        self._release(is_clean=True)

    async def _roll_back(self) -> None:
        """Where that fails, closing the connection does it."""
        is_clean = False
        try:
            if self._connection and not self._connection.is_busy:
                with anyio.move_on_after(STOP_SECONDS), suppress(QueryError):
                    await self._connection.end(commit=False)
                    is_clean = True
        finally:
            self._release(is_clean=is_clean)

    def _release(self, *, is_clean: bool) -> None:
        connection, self._connection, self._is_over = self._connection, None, True
        if connection:
            self._cannot_undo = connection.cannot_undo
            self._pool.give_back(connection, is_clean=is_clean)

    def _deadline(self) -> anyio.CancelScope | nullcontext[None]:
        seconds = self._timeout_seconds
        return anyio.move_on_after(seconds) if seconds else nullcontext()

    def _timed_out(self) -> QueryError:
        return QueryError(
            f"the query was stopped after {self._timeout_seconds:g} seconds.",
            advice=" Ask for less, or try again later.",
        )

    def _stopped_halfway(self) -> ToolError:
        return ToolError("The transaction has ended, and takes no more queries.")

    def _outcome(self) -> str:
        if self._cannot_undo:
            return _UNKNOWN
        earlier = self._call and self._call.changed_data
        return _EARLIER_CHANGES if earlier else _NOTHING_CHANGED

    def _with_outcome(self, error: ToolError) -> ToolError:
        kind = UnknownOutcomeError if self._cannot_undo else type(error)
        if kind not in (ToolError, NotFoundError, UnknownOutcomeError):
            # A handler may be about to catch this class of its own.
            return error
        return kind(f"{error} {self._outcome()}.")

    def _explained(self, error: QueryError) -> ToolError:
        self._log(error)
        reason, outcome = error.reason, self._outcome()
        if reason == failures.READ_ONLY and not self.read_only:
            reason = failures.DATABASE_READ_ONLY
        if error.by_author:
            plain = ToolError(reason)
            return plain if outcome == _NOTHING_CHANGED else self._with_outcome(plain)
        if self._cannot_undo:
            return UnknownOutcomeError(f"{outcome}: {reason}")
        reason += error.advice
        if self.read_only and outcome == _NOTHING_CHANGED:
            # An argument's name keeps its case.
            is_sentence = reason.startswith(("the ", "a ", "this "))
            return ToolError(reason[0].upper() + reason[1:] if is_sentence else reason)
        return ToolError(f"{outcome}: {reason}")
