"""A transaction on any SQL source, for code that takes files as well as databases."""

from abc import abstractmethod
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Protocol

from ..call import Call
from .source import Job, SqlSource


class Transaction(Protocol):
    read_only: bool

    async def run(self, job: Job) -> None:
        """Raises ToolError, after which the transaction cannot commit."""


class TransactionalSource(SqlSource):
    @abstractmethod
    def transaction(
        self, call: Call | None, *, read_only: bool
    ) -> AbstractAsyncContextManager[Transaction]:
        """Commits if the block ends well, and otherwise rolls back."""


class _SeparateReads:
    """Files are only read, so there is nothing to commit."""

    read_only = True

    def __init__(self, source: SqlSource) -> None:
        self._source = source

    async def run(self, job: Job) -> None:
        await self._source.read(job, None)


def transaction_on(
    source: SqlSource, call: Call | None, *, read_only: bool
) -> AbstractAsyncContextManager[Transaction]:
    if isinstance(source, TransactionalSource):
        return source.transaction(call, read_only=read_only)
    return nullcontext(_SeparateReads(source))
