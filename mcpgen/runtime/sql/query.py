"""Answers a call with SQL that may write, in a dialect that is known only at start-up."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ..call import Call, JsonObject
from ..shape import OBJECT
from .rows import Rows
from .simple_query import SimpleQuery
from .source import SqlSource
from .text import statements_in
from .transactional import Transaction, transaction_on


class Query(SimpleQuery):
    def __init__(
        self, source: SqlSource, sql: str, *, slices: Sequence[str] = (), **options: Any
    ) -> None:
        """`slices` are the names in `list[:name]` that are columns, not binds."""
        super().__init__(source, sql, **options)
        self._sql, self._slices = sql, tuple(slices)
        self._parsed = cache(lambda dialect: statements_in(sql, dialect, self._slices))

    async def run(
        self, arguments: JsonObject, call: Call, within: Transaction | None = None
    ) -> object:
        """Without `within`, the query has a transaction of its own."""
        if within is None and not call.read_only:
            async with transaction_on(self._source, call, read_only=False) as own:
                return await self.run(arguments, call, own)
        job = self._job(self._parsed(self._source.dialect), arguments, call)
        await (within.run(job) if within else self._source.read(job, call))
        result = self._answer(job.rows, arguments, call)
        if within and not within.read_only and call.check:
            await call.check(result, call)
        return result

    def _result(self, rows: Rows) -> object | None:
        if self._returns != "count":
            return super()._result(rows)
        found = rows.changed or not self._not_found
        return OBJECT.count(rows.changed) if found else None
