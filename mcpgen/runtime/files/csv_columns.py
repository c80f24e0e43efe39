"""Decides a CSV column's type from all its cells, and refuses to guess."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from .csv_cells import (
    CURRENCY,
    DAY_FIRST,
    MONTH_FIRST,
    NO_VALUE,
    SHORT_YEAR,
    Reader,
    moment_reader,
    number_reader,
    truth_reader,
)
from .grid import DataError

SQL_TYPES = {
    "text": "VARCHAR",
    "integer": "BIGINT",
    "decimal": "DECIMAL(38,9)",
    "double": "DOUBLE",
    "boolean": "BOOLEAN",
    "date": "DATE",
    "timestamp": "TIMESTAMP",
}
"""The types that a spec may declare."""

_MOST_EXACT_PLACES = 9
_SQL_NOTATION = re.compile(
    r"(?i:true|false)|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d{1,6})?(Z|[+-]\d\d(:\d\d)?)?"
)
_CODE = re.compile(r"[+#\w./-]*[0-9][\w./-]*")
# A spreadsheet rounds a long id to six digits, and saves it so.
_ROUNDED_ID = re.compile(r"[1-9][.,][0-9]{4,5}E\+1[1-9]")
_DAY_COUNT = re.compile(r"[1-9][0-9]{4}([.,][0-9]+)?")
_WHOLE_MONEY = re.compile(r"[-(]?[$£¥₹₩]\s*[0-9]+,")
# The share of cells from which a column is taken to be of a family.
_MAJORITY = {"number": 0.75, "date": 0.5}


def family_of(sql_type: str) -> str:
    """Types of one family can stand in for each other in a query."""
    if sql_type.startswith(("BIGINT", "HUGEINT", "DECIMAL", "DOUBLE")):
        return "number"
    if sql_type.startswith(("DATE", "TIMESTAMP")):
        return "date"
    return "truth value" if sql_type == "BOOLEAN" else "text"


@dataclass
class _Reading:
    """One way to read a column that has fitted every cell so far."""

    family: str
    read: Reader
    notation: object = None
    """Its decimal mark, or its order of day and month."""
    digits: int = 0
    places: int = 0
    has_fractions: bool = False
    rewrites: bool = False
    """Whether any value differs from its cell."""
    in_sql_notation: bool = True
    marks: set[str] = field(default_factory=set)
    """Which of an exponent, a time of day and an offset have been seen."""

    def record(self, cells: list[str], values: list[str]) -> None:
        if cells != values:
            self.rewrites = True
            self.in_sql_notation &= all(map(_SQL_NOTATION.fullmatch, cells))
        joined = "".join(values)
        self.marks.update(mark for mark in "e:+" if mark in joined)
        if self.family == "number" and "." in joined:
            parts = [value.partition(".") for value in values]
            self.places = max(self.places, *(len(part[2]) for part in parts))
            # Data frames write whole numbers as `12.0` once a column has a gap.
            self.has_fractions |= any(part[2] not in ("", "0") for part in parts)
            values = [part[0] for part in parts]
        self.digits = max(self.digits, *map(len, values))

    @property
    def sql_type(self) -> str:
        if self.family == "truth value":
            return "BOOLEAN"
        if self.family == "date":
            moment = "TIMESTAMP WITH TIME ZONE" if "+" in self.marks else "TIMESTAMP"
            return moment if ":" in self.marks else "DATE"
        if "e" in self.marks or self.places > _MOST_EXACT_PLACES:
            return "DOUBLE"
        if self.digits + self.places > 38:
            return "VARCHAR"
        if self.has_fractions:
            return f"DECIMAL(38,{self.places})"
        return "BIGINT" if self.digits <= 18 else "HUGEINT"


class Column:
    """Is shown every cell with `see`, and can then give its type and its values.

    `expected` is the SQL type that queries were checked against, if there is one.
    """

    def __init__(
        self,
        name: str,
        *,
        declared: str | None,
        expected: str | None,
        decimal_mark: str | None,
        date_format: str | None,
    ) -> None:
        self.name = name
        self.has_values = False
        self.declared = declared
        self.expected = SQL_TYPES[declared] if declared else expected
        # The first cells of some kinds, each after its line, for messages.
        self._first: tuple[int, str] | None = None
        self._ambiguous: tuple[int, str, str, str] | None = None
        self._short_year: tuple[int, str] | None = None
        self._rounded_id: tuple[int, str] | None = None
        self._date_format = date_format
        self._all_short_years = not date_format and self.expected != "VARCHAR"
        self._currencies: set[str] = set()
        self._lengths: set[int] = set()
        marks = decimal_mark or ".,"
        orders = [(date_format,)] if date_format else [DAY_FIRST, MONTH_FIRST]
        is_declared = declared is not None
        readings = [
            _Reading("truth value", truth_reader(declared=is_declared)),
            *(
                _Reading("number", number_reader(m, declared=is_declared), m)
                for m in marks
            ),
            *(_Reading("date", moment_reader(formats), formats) for formats in orders),
        ]
        if date_format:
            # With `%Y%m%d` a date is also a number.
            readings.reverse()
        family = self.expected and family_of(self.expected)
        self._readings = [each for each in readings if family in (None, each.family)]

    @property
    def is_text(self) -> bool:
        """Whether it has values, and no further cell could give it another type."""
        return self.has_values and not self._readings and not self._short_year

    @property
    def is_in_sql_notation(self) -> bool:
        """Whether a cast would read the cells seen so far as `values` does."""
        plain = not self._readings or self._readings[0].in_sql_notation
        return plain and not self._date_format and not self._short_year

    def see(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        self.has_values = self.has_values or any(cells)
        if not self._readings and not self._short_year:
            return
        distinct = [cell for cell in dict.fromkeys(cells) if cell not in NO_VALUE]
        if not distinct:
            return

        def place(cell: str) -> tuple[int, str]:
            return lines[cells.index(cell)], cell

        self._first = self._first or place(distinct[0])
        self._all_short_years &= all(map(SHORT_YEAR.fullmatch, distinct))
        self._short_year = self._first if self._all_short_years else None
        fitted, misfit = self._try_readings(distinct)
        if not fitted and not self._short_year:
            if self.expected and self._readings:
                raise self._misfit(*place(misfit))
            if stray := self._stray([cell for cell in cells if cell not in NO_VALUE]):
                problem = f"is not a {stray[1]}, as most of the column is; correct it"
                raise self._error(*place(stray[0]), f"{problem}, {self._as_text}")
        self._readings = [reading for reading, _ in fitted]
        if not fitted:
            return
        (first, ours), (last, theirs) = fitted[0], fitted[-1]
        if first.family == last.family and ours != theirs and not self._ambiguous:
            cell, one, other = next(
                each
                for each in zip(distinct, ours, theirs, strict=True)
                if each[1] != each[2]
            )
            self._ambiguous = (*place(cell), one, other)
        if first.family == "number":
            self._lengths.update(map(len, distinct))
        if first.family == "number" and first.rewrites:
            self._currencies.update(CURRENCY.findall("\n".join(distinct)))
            if rounded := next(filter(_ROUNDED_ID.fullmatch, distinct), None):
                self._rounded_id = self._rounded_id or place(rounded)

    @property
    def notation(self) -> object:
        """The decimal mark, or the order of day and month, that its cells prove."""
        is_proof = len(self._readings) == 1 and self._first
        if is_proof and not self._is_not_an_amount(self._readings[0]):
            return self._readings[0].notation
        return None

    def follow_others(self, notations: set[object]) -> None:
        """Reads an ambiguous cell as the file's other columns do, if they agree."""
        if self._ambiguous:
            notations = {"."} if _WHOLE_MONEY.match(self._ambiguous[1]) else notations
            usual = [each for each in self._readings if each.notation in notations]
            self._readings = usual or self._readings

    def _try_readings(
        self, cells: list[str]
    ) -> tuple[list[tuple[_Reading, list[str]]], str]:
        """Those that fit, with their values, and the furthest cell that stopped one."""
        fitted, furthest = [], 0
        for reading in self._readings:
            values: list[str] = []
            for cell in cells:
                value = reading.read(cell)
                if value is None or (self.declared and not self._holds(value)):
                    furthest = max(furthest, len(values))
                    break
                values.append(value)
            else:
                reading.record(cells, values)
                fitted.append((reading, values))
        return fitted, cells[furthest]

    def _stray(self, cells: list[str]) -> tuple[str, str] | None:
        """A cell that would turn amounts or dates into text, and that family.

        Among whole numbers, a code such as `007` or `A17` shows that they are all codes.
        """
        for reading in (each for each in self._readings if each.family in _MAJORITY):
            allowed = int(len(cells) * (1 - _MAJORITY[reading.family]))
            misfits = (cell for cell in cells if reading.read(cell) is None)
            strays = list(islice(misfits, allowed + 1))
            if len(strays) > allowed:
                continue
            if reading.family == "number" and any(map(_CODE.fullmatch, strays)):
                has_fractions = any("." in (reading.read(c) or "") for c in cells)
                if not has_fractions or any(each[0] == "0" for each in strays):
                    continue
            return strays[0], reading.family
        return None

    @property
    def _as_text(self) -> str:
        return f"or declare `types: {{{self.name}: text}}`"

    def _holds(self, value: str) -> bool:
        """Whether the declared type keeps the whole value."""
        if self.declared == "integer":
            return "e" not in value and not value.partition(".")[2].strip("0")
        if self.declared == "date":
            return value[10:] in ("", " 00:00:00")
        return self.declared != "decimal" or "e" not in value

    def _misfit(self, line: int, cell: str) -> DataError:
        wanted = f"`{self.declared}`, as declared"
        if not self.declared:
            wanted = f"a {family_of(self.expected or '')}, as in the bundled file"
        fix = "correct it, or change the column's type"
        if family_of(self.expected or "") == "date" and _DAY_COUNT.fullmatch(cell):
            fix = "it looks like Excel's count of days, so format the column as dates"
        return self._error(line, cell, f"is not {wanted}; {fix}")

    def _error(self, line: int, cell: str, problem: str) -> DataError:
        return DataError(f"line {line}: `{cell[:60]}` in `{self.name}` {problem}")

    def decide(self) -> str:
        """The SQL type. Raises DataError where the cells could mean two things."""
        if self._short_year:
            problem = "has a two-digit year; set `date_format`, such as `%d/%m/%y`"
            raise self._error(*self._short_year, f"{problem}, {self._as_text}")
        if not self._first and not (self.has_values and not self.expected):
            return self.expected or "VARCHAR"
        if not self._first or not self._readings:
            self._readings = []
            return "VARCHAR"
        reading = self._readings[0]
        if (
            self._ambiguous
            and sum(r.family == reading.family for r in self._readings) > 1
        ):
            line, cell, one, other = self._ambiguous
            fix = '`decimal_mark` to "." or ","'
            if reading.family == "date":
                fix = "`date_format`, such as `%d/%m/%Y` or `%m/%d/%Y`"
            problem = f"could be {one} or {other}; set {fix}, {self._as_text}"
            raise self._error(line, cell, problem)
        if self._rounded_id and not reading.has_fractions and not self.declared:
            problem = "looks like an id that lost digits; save the column as text"
            raise self._error(*self._rounded_id, f"{problem}, {self._as_text}")
        if len(self._currencies) > 1 and self.expected and not self.declared:
            units = " and ".join(sorted(self._currencies))
            raise DataError(f"has both {units} in `{self.name}`; keep to one currency")
        sql_type = reading.sql_type
        if self.declared == "integer":
            return "BIGINT" if reading.digits <= 18 else "HUGEINT"
        if self.declared == "decimal":
            return f"DECIMAL(38,{reading.places})"
        if self.declared and "ZONE" not in sql_type:
            return SQL_TYPES[self.declared]
        if sql_type == "VARCHAR" or self._is_not_an_amount(reading):
            self._readings = []
            return "VARCHAR"
        return sql_type

    def _is_not_an_amount(self, reading: _Reading) -> bool:
        """Mixed currencies, IP addresses, and codes of one length such as `552 100 554`."""
        if reading.family != "number" or self.expected or not self._first:
            return False
        cell = self._first[1]
        is_code = len(self._lengths) == 1 and cell.count(" ") + cell.count(".") > 1
        is_code |= cell.count(".") == 3 and min(self._lengths) >= len("1.100.100.100")
        plain = not reading.places and not self._currencies
        return len(self._currencies) > 1 or (is_code and plain)

    def values(self, cells: Sequence[str]) -> list[str | None]:
        """The cells in SQL's notation."""
        if not self._readings:
            return [cell or None for cell in cells]
        reading = self._readings[0]
        if not reading.rewrites:
            return [None if cell in NO_VALUE else cell for cell in cells]
        return [None if cell in NO_VALUE else reading.read(cell) for cell in cells]
