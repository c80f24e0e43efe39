"""Answers a call with a query."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Literal

from ..call import Call, JsonObject
from ..errors import NotFoundError, ToolError
from ..placeholders import fill
from ..schema.budget import off_loop
from ..shape import OBJECT, ROWS
from .rows import Rows
from .source import Job, SqlSource, Transaction
from .text import statements_in
from .values import ANY, Shape

_LIST_OVERHEAD = len(json.dumps(ROWS.rows([], False)))
TOO_LARGE = "One row is larger than a result may be."
_SEVERAL = "More than one record matches. Give arguments that single one out."


class Query:
    def __init__(
        self,
        source: SqlSource,
        sql: str,
        *,
        returns: Literal["one", "many", "count"],
        not_found: str | None = None,
        max_rows: int = 100,
        formats: Mapping[str, Callable[[str, Any], Any]] | None = None,
        slices: Sequence[str] = (),
    ) -> None:
        """`formats` turn arguments' text into what it stands for, such as bytes."""
        self._source, self._sql, self._slices = source, sql, tuple(slices)
        self._returns, self._not_found = returns, not_found
        self._max_rows = {"many": max_rows, "one": 1, "count": 0}[returns]
        self._formats = formats or {}
        self._shape: Shape | None = None
        self._statements = cache(
            lambda dialect: statements_in(sql, dialect, self._slices)
        )

    async def run(
        self, arguments: JsonObject, call: Call, within: Transaction | None = None
    ) -> object:
        """Without `within`, the query has a transaction of its own."""
        if within is None and not call.read_only:
            async with self._source.transaction(call, read_only=False) as own:
                return await self.run(arguments, call, own)
        rows = Rows(
            self._shape or self._row_shape(call), self._max_rows, self._room(call)
        )
        job = Job(
            self._statements(self._source.dialect), self._values(arguments, call), rows
        )
        await (within.run(job) if within else self._source.read(job, call))
        if (result := self._result(rows)) is None:
            message = self._not_found or "Nothing matches. Check the arguments."
            raise NotFoundError(fill(message, call.bindings(arguments)))
        if within and not within.read_only:
            await off_loop(call.check, result)
        return result

    def _values(self, arguments: JsonObject, call: Call) -> JsonObject:
        values = call.bindings(arguments)
        return values | {n: read(n, values.get(n)) for n, read in self._formats.items()}

    def _result(self, rows: Rows) -> object | None:
        if self._returns == "count":
            found = rows.changed or not self._not_found
            return OBJECT.count(rows.changed) if found else None
        if rows.more and not rows.records:
            raise ToolError(TOO_LARGE)
        if self._returns == "many":
            found = bool(rows.records) or not self._not_found
            return ROWS.rows(rows.records, rows.more) if found else None
        if rows.more:
            raise ToolError(_SEVERAL)
        return rows.records[0] if rows.records else None

    def _room(self, call: Call) -> int:
        """The bytes that the rows may take."""
        return call.max_result_bytes - _LIST_OVERHEAD * (self._returns == "many")

    def _row_shape(self, call: Call) -> Shape:
        row = call.output.outline if call.output else ANY.outline
        if self._returns == "many":
            row = row.field(str(ROWS.key)).items
        self._shape = Shape(row)
        return self._shape
