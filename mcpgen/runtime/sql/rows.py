"""Collects a query's rows as JSON, until they reach a limit."""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

from pydantic_core import to_json

from ..call import JsonObject
from ..errors import ToolError
from .values import Shape

Converter = Callable[[Any], Any]
BATCH = 64
"""How many rows are fetched at a time."""


class Layout:
    """How rows with these columns become records of this shape.

    `converter_for(index, shape)` lets an engine that knows a column's type convert
    it more quickly. It gives None where the values need no change.
    """

    ordered_as_numbers: Sequence[str] = ()
    """Columns whose values, as they come, do not say where they are in their order."""

    def __init__(
        self,
        shape: Shape,
        columns: Sequence[str],
        converter_for: Callable[[int, Shape], Converter | None] | None = None,
    ) -> None:
        self._keys: list[Any] = [None] * len(columns)
        self._converters: list[tuple[str, Converter]] = []
        self._omitted_if_null: list[str] = []
        for index, key, field in shape.fields(columns):
            if key in self._keys:
                raise ToolError(f"The query returns two columns called {key}.")
            self._keys[index] = key
            convert = converter_for(index, field) if converter_for else field.convert
            if convert:
                self._converters.append((key, convert))
            if "null" not in field.kinds and key not in shape.outline.required:
                self._omitted_if_null.append(key)

    def records(self, rows: Sequence[Sequence[Any]]) -> list[JsonObject]:
        keys = self._keys
        records: list[dict[Any, Any]] = list(map(dict, map(zip, repeat(keys), rows)))
        if None in keys:
            for record in records:
                del record[None]
        for key, convert in self._converters:
            for record in records:
                if (value := record[key]) is not None:
                    record[key] = convert(value)
        for key in self._omitted_if_null:
            for record in records:
                if record[key] is None:
                    del record[key]
        return records


class Rows:
    def __init__(self, shape: Shape, most: int, most_bytes: int) -> None:
        self.shape, self.most, self._most_bytes = shape, most, most_bytes
        self.clear()

    def clear(self) -> None:
        """For a query that is run again."""
        self.records: list[JsonObject] = []
        self.more = False
        """Whether rows were left out."""
        self.changed = 0
        """How many rows the statements changed."""
        self._upper_bound = self._measured_rows = self._size = 0

    def add(self, layout: Layout, rows: Sequence[Sequence[Any]]) -> bool:
        """Whether further rows are wanted. Call it only while they are."""
        added = layout.records(rows[: self.most - len(self.records)])
        self.records += added
        self.more = len(added) < len(rows)
        # Compact JSON is quick to write, and at least half as long as what is sent.
        self._upper_bound += 2 * len(to_json(added, bytes_mode="hex"))
        if self._upper_bound > self._most_bytes:
            self.measure()
        return not self.more

    def measure(self) -> int:
        """Drops the records that have no room, and gives the bytes of the rest."""
        self._size += _size_of(self.records[self._measured_rows :])
        while self.records and self._size > self._most_bytes:
            self._size -= _size_of([self.records.pop()])
            self.more = True
        self._measured_rows = len(self.records)
        return self._size


def _size_of(records: list[JsonObject]) -> int:
    """As a result spaces its JSON. Python's own encoder writes 1e-7 as 1e-07."""
    lines = to_json(records, indent=0, bytes_mode="hex") if records else b""
    return len(lines) - lines.count(b"\n") + lines.count(b",\n") + lines.count(b"e-")
