"""Sorts a query's rows, and pages through them by key.

A page is read in stretches, each a plain range that an index can serve: the rows that
tie with the last one seen, then those after it, then those with NULL.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from ..call import Call, JsonObject
from ..cursor import bad_cursor, read_cursor, write_cursor
from ..errors import NotFoundError, ToolError
from ..placeholders import fill
from ..shape import ROWS
from .query import Query
from .rows import Layout, Rows
from .simple_query import TOO_LARGE
from .source import Job, SqlSource
from .text import statements_in
from .transactional import Transaction

_PLACE = "page_place_"
_CURSOR_BYTES = 2048
_AS_TEXT = {"postgresql": "cast({} as text)", "duckdb": "cast({} as varchar)"}
_KNOWN = ("postgresql", "duckdb", "sqlite", "mysql")


class _Stretch(NamedTuple):
    conditions: list[str]
    fixed: int
    """How many of the leading columns are the same in all its rows."""
    is_seen: str = "1 = 0"
    """True of the row at which the page before ended."""


class _PlacedRows(Rows):
    """Also keeps the last columns of each row as they came: its place in the order."""

    width = 0

    def clear(self) -> None:
        super().clear()
        self.places: list[Sequence[Any]] = []
        self.ordered_as_numbers: Sequence[str] = ()

    def add(self, layout: Layout, rows: Sequence[Sequence[Any]]) -> bool:
        self.places += [row[-self.width :] for row in rows]
        self.ordered_as_numbers = layout.ordered_as_numbers
        return super().add(layout, rows)


class OrderedQuery(Query):
    def __init__(
        self,
        source: SqlSource,
        sql: str,
        *,
        key: Sequence[str] = (),
        sorts: bool = False,
        **options: Any,
    ) -> None:
        """With `sorts` it reads the argument `sort`. Without a `key` it has no pages."""
        super().__init__(source, sql, **options)
        self._key, self._sorts = list(key), sorts
        self._as_numbers: set[str] = set()

    async def run(
        self, arguments: JsonObject, call: Call, within: Transaction | None = None
    ) -> object:
        sort = arguments.get("sort", "") if self._sorts else ""
        column = sort.removeprefix("-")
        if column in call.hidden:
            raise ToolError(
                f"sort: this caller may not see {column}. Sort by another field."
            )
        if not (columns := list(dict.fromkeys(filter(None, [column, *self._key])))):
            return await super().run(arguments, call, within)
        order = _Order(self._source.dialect, columns, descending=sort != column)
        place = read_cursor(arguments, call) if self._key else None
        values = self._values(arguments, call) | _bound(place, len(columns))
        records, places, more = await self._page(order, place, values, call, within)
        if more and not records:
            raise ToolError(TOO_LARGE)
        if not records and place is None and self._not_found:
            raise NotFoundError(fill(self._not_found, call.bindings(arguments)))
        if not self._key:
            call.plain = ROWS.rows(records, more)
            return call.plain
        keys = {repr([each[columns.index(k)] for k in self._key]) for each in places}
        if len(keys) < len(places):
            raise self._not_unique()
        last = [_as_json(each) for each in places[len(records) - 1]] if more else None
        cursor = write_cursor(last, arguments, call) if more else None
        call.plain = ROWS.page(records, cursor)
        return call.plain

    async def _page(
        self,
        order: "_Order",
        place: list[Any] | None,
        values: JsonObject,
        call: Call,
        within: Transaction | None,
    ) -> tuple[list[JsonObject], list[Sequence[Any]], bool]:
        """The rows, their places and that of the next row, and whether there is one."""
        records: list[JsonObject] = []
        places: list[Sequence[Any]] = []
        room = call.max_result_bytes - min(_CURSOR_BYTES, call.max_result_bytes // 4)
        for stretch in order.stretches(place):
            # One more for the row that was seen, and one to tell whether more remain.
            most = self._max_rows - len(records) + 2
            rows = _PlacedRows(self._row_shape(call), most, room)
            rows.width = len(order.columns) + 1
            sql = order.sql(self._sql, stretch, most, self._as_numbers)
            job = Job(statements_in(sql, order.dialect, self._slices), values, rows)
            await (within.run(job) if within else self._source.read(job, call))
            if news := {*rows.ordered_as_numbers} & {*order.columns} - self._as_numbers:
                self._as_numbers |= news
                return await self._page(order, place, values, call, within)
            if (seen := sum(bool(each[-1]) for each in rows.places)) > 1:
                raise self._not_unique()
            for record in rows.records:
                for index in range(rows.width):
                    record.pop(f"{_PLACE}{index}", None)
            records += rows.records[seen:]
            places += [each[:-1] for each in rows.places[seen:]]
            if rows.more or len(records) > self._max_rows:
                return records[: self._max_rows], places, True
            room -= rows.measure() if rows.records[seen:] else 0
        return records, places, False

    def _not_unique(self) -> ToolError:
        return ToolError(
            f"This tool's paging key ({', '.join(self._key)}) is not unique, so pages "
            "would lose rows. The fault is in the server, not in the arguments."
        )


class _Order:
    """The SQL of one order, in which NULLs come last."""

    def __init__(self, dialect: str, columns: list[str], *, descending: bool) -> None:
        self.dialect, self.columns, self._descending = dialect, columns, descending
        quote = "`" if dialect == "mysql" else '"'
        self._names = [
            f"page.{quote}{c.replace(quote, quote * 2)}{quote}" for c in columns
        ]

    def stretches(self, place: list[Any] | None) -> Iterator[_Stretch]:
        names = self._names
        if place is None:
            yield _Stretch([f"{names[0]} is not null"], 0)
            yield _Stretch([f"{names[0]} is null"], 1)
            return
        marks = [f":{_PLACE}{index}" for index in range(len(names))]
        if self.dialect == "duckdb":
            marks = [
                f"cast_to_type({m}, {n})" for m, n in zip(marks, names, strict=True)
            ]
        same = [
            f"{name} is null" if value is None else f"{name} = {mark}"
            for name, mark, value in zip(names, marks, place, strict=True)
        ]
        for at in reversed(range(len(names))):
            # The last column's stretch includes the row that was seen. The database
            # may take a second row for its equal, as with `a` and `A`, and lose it.
            is_last = at == len(names) - 1
            if place[at] is not None:
                sign = ("<" if self._descending and not at else ">") + "=" * is_last
                after = [*same[:at], f"{names[at]} {sign} {marks[at]}"]
                yield _Stretch(after, at, same[at]) if is_last else _Stretch(after, at)
                yield _Stretch([*same[:at], f"{names[at]} is null"], at + 1)
            elif is_last:
                yield _Stretch(same, at + 1, "1 = 1")

    def sql(
        self, query: str, stretch: _Stretch, most: int, as_numbers: set[str]
    ) -> str:
        # As text or as a full number, a value comes back exactly as the database has it.
        form = _AS_TEXT.get(self.dialect, "{}")
        places = [
            f"{name} + 0e0" if column in as_numbers else form.format(name)
            for column, name in zip(self.columns, self._names, strict=True)
        ]
        places.append(f"case when {stretch.is_seen} then 1 else 0 end")
        added = ", ".join(f"{each} as {_PLACE}{n}" for n, each in enumerate(places))
        terms = [self._term(at) for at in range(stretch.fixed, len(self._names))]
        return (
            f"select page.*, {added} from (\n{query}\n) page"
            f" where {' and '.join(stretch.conditions)}"
            + (f" order by {', '.join(terms)}" if terms else "")
            + (f" limit {most}" if self.dialect in _KNOWN else "")
        )

    def _term(self, at: int) -> str:
        name = self._names[at]
        if at == 0:
            return f"{name} desc" if self._descending else name
        if self.dialect in ("postgresql", "duckdb", "sqlite"):
            return f"{name} nulls last"
        if self.dialect == "mysql":
            return f"{name} is null, {name}"
        return f"case when {name} is null then 1 else 0 end, {name}"


def _as_json(value: Any) -> Any:
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    if isinstance(value, Decimal):
        return {"decimal": str(value)}
    return value if isinstance(value, str | int | float | None) else str(value)


def _bound(place: Any, count: int) -> JsonObject:
    """The binds of a cursor's place, which a caller may have forged."""
    if place is None:
        return {}
    if not isinstance(place, list) or len(place) != count:
        raise bad_cursor()
    values = {}
    for index, value in enumerate(place):
        try:
            match value:
                case {"bytes": str(text)}:
                    value = bytes.fromhex(text)
                case {"decimal": str(text)}:
                    value = Decimal(text)
                case dict() | list():
                    raise bad_cursor()
        except (ValueError, ArithmeticError):
            raise bad_cursor() from None
        values[f"{_PLACE}{index}"] = value
    return values
