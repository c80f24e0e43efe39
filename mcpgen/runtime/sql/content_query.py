"""A query whose answer is one column of one row: the content of a resource."""

import sys
from typing import Any

from ..call import Call
from ..errors import ToolError
from ..schema.simple_outline import SimpleOutline
from .query import Query
from .rows import Rows
from .source import SqlSource
from .values import Shape

_TEXT = Shape(SimpleOutline({"type": "string"}))


class _Content(Shape):
    """The column that holds a resource's content: bytes stay bytes, the rest is text."""

    def convert(self, value: Any) -> Any:
        is_binary = isinstance(value, bytes | bytearray | memoryview)
        return bytes(value) if is_binary else _TEXT.convert(value)


class ContentQuery(Query):
    def __init__(
        self, source: SqlSource, sql: str, *, column: str, **options: Any
    ) -> None:
        super().__init__(source, sql, **options)
        self._column = column
        text = {column: {"type": ["string", "null"]}}
        row = {"properties": text, "additionalProperties": False}
        self._shape = _Content(SimpleOutline(row))

    def _room(self, call: Call) -> int:
        """No limit here: the resource measures its content."""
        return sys.maxsize

    def _result(self, rows: Rows) -> object | None:
        record = super()._result(rows)
        if not isinstance(record, dict):
            return None
        if self._column not in record:
            raise ToolError(f"The query returns no column called {self._column}.")
        content: str | bytes | None = record[self._column]
        return content
