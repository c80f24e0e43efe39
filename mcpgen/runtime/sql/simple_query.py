"""Answers a call with one statement that reads files, and that the build has parsed."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from ..call import Call, JsonObject
from ..errors import NotFoundError, ToolError
from ..placeholders import fill
from .rows import Rows
from .source import Job, SqlSource
from .statement import Bind, Statement
from .values import ANY, Shape

_LIST_OVERHEAD = len(json.dumps({"items": [], "truncated": False}))
TOO_LARGE = "One row is larger than a result may be."


class SimpleQuery:
    """Any other query needs the subclass `Query`, which parses its own SQL."""

    def __init__(
        self,
        source: SqlSource,
        sql: str,
        *,
        returns: Literal["one", "many", "count"],
        binds: Sequence[Bind] = (),
        not_found: str | None = None,
        max_rows: int = 100,
        formats: Mapping[str, Callable[[str, Any], Any]] | None = None,
    ) -> None:
        """`formats` turn arguments' text into what it stands for, such as bytes."""
        self._source, self._formats = source, formats or {}
        self._returns, self._not_found = returns, not_found
        self._max_rows = {"many": max_rows, "one": 1, "count": 0}[returns]
        self._shape: Shape | None = None
        pieces: list[str | Bind] = []
        end = 0
        for bind in binds:
            pieces += [f"{sql[end : bind.span[0]]} ", bind]
            end = bind.span[1]
        self._statements: Sequence[Statement] = [Statement((*pieces, sql[end:]))]

    async def run(self, arguments: JsonObject, call: Call) -> object:
        job = self._job(self._statements, arguments, call)
        await self._source.read(job, call)
        return self._answer(job.rows, arguments, call)

    def _job(
        self, statements: Sequence[Statement], arguments: JsonObject, call: Call
    ) -> Job:
        rows = Rows(self._row_shape(call), self._max_rows, self._room(call))
        return Job(statements, self._values(arguments, call), rows)

    def _values(self, arguments: JsonObject, call: Call) -> JsonObject:
        values = call.bindings(arguments)
        return values | {n: read(n, values.get(n)) for n, read in self._formats.items()}

    def _answer(self, rows: Rows, arguments: JsonObject, call: Call) -> object:
        if (result := self._result(rows)) is None:
            message = self._not_found or "Nothing matches. Check the arguments."
            raise NotFoundError(fill(message, call.bindings(arguments)))
        call.plain = result
        return result

    def _result(self, rows: Rows) -> object | None:
        if rows.more and not rows.records:
            raise ToolError(TOO_LARGE)
        if self._returns == "many":
            found = bool(rows.records) or not self._not_found
            return {"items": rows.records, "truncated": rows.more} if found else None
        if rows.more:
            raise ToolError(
                "More than one record matches. Give arguments that single one out."
            )
        return rows.records[0] if rows.records else None

    def _room(self, call: Call) -> int:
        """The bytes that the rows may take."""
        return call.max_result_bytes - _LIST_OVERHEAD * (self._returns == "many")

    def _row_shape(self, call: Call) -> Shape:
        if self._shape is None:
            whole = call.output.outline if call.output else ANY.outline
            is_list = self._returns == "many"
            self._shape = Shape(whole.field("items").items if is_list else whole)
        return self._shape
