"""A `files` or `database` source as `ctx.query` and `ctx.transaction` use it."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

from ..call import Call, JsonObject
from ..errors import ToolError
from ..placeholders import with_whole_numbers
from .rows import Layout, Rows
from .source import Job, SqlSource
from .text import ENDING, statements_in
from .transactional import Transaction, transaction_on
from .values import ANY

MOST_HANDLER_ROWS = 100_000
MOST_HANDLER_BYTES = 64 * 2**20


class _AllRows(Rows):
    """A handler could not tell that rows were left out, so a limit is an error."""

    def add(self, layout: Layout, rows: Sequence[Sequence[Any]]) -> bool:
        if not super().add(layout, rows):
            raise ToolError(
                f"The query matches more than {self.most:,} rows or "
                f"{self._most_bytes // 2**20} MiB. Ask for less."
            )
        return True


class HandlerQueries:
    def __init__(self, source: SqlSource) -> None:
        self._source = source
        self.transaction = partial(transaction_on, source)

    async def rows(
        self,
        sql: str,
        binds: Mapping[str, Any],
        call: Call | None = None,
        *,
        read_only: bool = False,
        within: Transaction | None = None,
    ) -> list[JsonObject]:
        """Every row of a handler's query."""
        dialect = self._source.dialect
        names = {n for each in statements_in(sql, dialect) for n in each.names}
        statements = statements_in(sql, dialect, tuple(names - set(binds)))
        if not statements:
            raise ValueError("the query is empty")
        if missing := [n for each in statements for n in each.names if n not in binds]:
            raise TypeError(f"the query binds :{missing[0]}, which was given no value")
        if within and any(each.verb in ENDING for each in statements):
            raise ValueError("a transaction ends with its block, not with a statement")
        rows = _AllRows(ANY, MOST_HANDLER_ROWS, MOST_HANDLER_BYTES)
        own = (
            nullcontext(within)
            if within
            else self.transaction(call, read_only=read_only)
        )
        async with own as transaction:
            await transaction.run(Job(statements, with_whole_numbers(binds), rows))
        return rows.records
