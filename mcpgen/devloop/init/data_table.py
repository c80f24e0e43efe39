"""Reads a data file as a server would, and finds what each column is good for."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
from python_calamine import CalamineWorkbook

from mcpgen.backends.sql.sources import data_file, format_of, unreadable_kind
from mcpgen.findings import Finding, InputError
from mcpgen.importers.table_drafts import column_names
from mcpgen.lint.quantities import MONEY
from mcpgen.lint.words import stems
from mcpgen.model.schemas import JsonObject
from mcpgen.model.wording import either
from mcpgen.runtime.files.grid import DataError
from mcpgen.runtime.files.quoting import identifier
from mcpgen.runtime.files.tables import Connection, Tables, summary
from mcpgen.runtime.files.workbook import visible_sheets
from mcpgen.runtime.schema.outline import Outline
from mcpgen.runtime.sql.values import Shape

_NUMBER_TYPE = re.compile(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL|DOUBLE|FLOAT")
_LARGEST_EXACT_NUMBER = 2**53
_SAMPLE_ROWS = 200
_DATE_NAME = re.compile(r"(^|_)(date|due|day)(_|$)|_(on|at)$")
_DAY_COUNTS = range(18_264, 73_051)
"""The years 1950 to 2099, as Excel counts days."""
_COLUMNS_PER_QUERY = 100
_MONEY_WORDS = MONEY.names | stems(
    "total tax discount profit income sale pay debit credit"
)
# The reader's own advice for a column whose cells could mean two things.
_AMBIGUOUS = re.compile(r"(.*), or [a-z ]*`types: \{(.*): text\}`", re.DOTALL)


@dataclass(frozen=True)
class Column:
    header: str
    field: str
    """Its name in a result."""
    argument: str
    """Its name as an argument, which hosts allow in ASCII only."""
    sql_type: str
    schema: JsonObject
    filled: int
    distinct: int
    samples: list[Any]
    """Its values in the first rows, as a tool would give them."""

    @property
    def sql(self) -> str:
        return sql_name(self.header)

    @property
    def kind(self) -> str | None:
        return self.schema.get("type")

    @property
    def is_text(self) -> bool:
        return self.sql_type == "VARCHAR"

    @property
    def is_moment(self) -> bool:
        return "format" in _natural_schema(self.sql_type)

    def common(self, most: int) -> list[Any]:
        counts = Counter(each for each in self.samples if is_plain(each))
        return [value for value, _ in counts.most_common(most)]


@dataclass(frozen=True)
class DataTable:
    name: str
    rows: int
    columns: list[Column]
    options: JsonObject
    """What the spec must say of how to read the file."""
    notes: list[Finding]


def is_plain(value: Any) -> bool:
    """Short and simple enough to stand in a description or an example."""
    if isinstance(value, str):
        return 0 < len(value.strip()) <= 40 and value.isprintable()
    return isinstance(value, int)


def sql_name(name: str) -> str:
    is_bare = re.fullmatch("[a-z_][a-z0-9_]*", name) and name not in _keywords()
    return name if is_bare else identifier(name)


@cache
def _keywords() -> set[str]:
    query = "from duckdb_keywords() where keyword_category <> 'unreserved'"
    # These are not reserved, but the build looks for them to tell a write from a read.
    verbs = {"insert", "update", "delete", "merge", "replace", "output", "set"}
    with duckdb.connect() as connection:
        return verbs | {row[0] for row in connection.execute(query).fetchall()}


def read_table(
    path: Path, name: str, header_line: int | None, sheet: str | None = None
) -> DataTable:
    """The file's columns, their types and some values. Raises InputError."""
    if (kind := format_of(path.name)) is None:
        if advice := unreadable_kind(path.name):
            raise InputError([Finding("data", "error", advice, str(path))])
        raise _refusal(path, "is not a .csv, .tsv, .parquet, .json or .xlsx file")
    given = {"sheet": sheet, "header_line": header_line, "rows_at": _rows_at(path)}
    options: JsonObject = {key: value for key, value in given.items() if value}
    notes = []
    while True:
        tables = Tables()
        try:
            types = tables.add(name, path, data_file(options | {"format": kind}))
            break
        except DataError as error:
            ambiguous = _AMBIGUOUS.fullmatch(str(error))
            if not ambiguous or ambiguous[2] in options.get("types", ()):
                raise _refusal(path, str(error)) from None
            options.setdefault("types", {})[ambiguous[2]] = "text"
            advice = (
                f"{ambiguous[1]}. The column is text until you remove it from `types`"
            )
            notes.append(replace(_finding(path, advice), severity="warning"))
    try:
        with tables.seal() as connection:
            [(rows,)] = connection.execute(
                f"select count(*) from {identifier(name)}"
            ).fetchall()
            found = {header: each or "VARCHAR" for header, each in types.items()}
            columns = _columns(connection, identifier(name), found)
    except duckdb.Error as error:
        raise _refusal(path, f"cannot be read: {summary(error)}") from None
    notes += _day_counts(path, columns)
    if kind == "xlsx" and not sheet:
        notes += _other_sheets(path)
    return DataTable(name, rows, columns, options, notes)


def _day_counts(path: Path, columns: list[Column]) -> Iterator[Finding]:
    for column in columns:
        values = [each for each in column.samples if each is not None]
        is_named = column.kind == "integer" and _DATE_NAME.search(column.argument)
        if is_named and values and all(each in _DAY_COUNTS for each in values):
            message = (
                f"`{column.header}` holds numbers such as {values[0]}. If they are "
                "Excel's count of days, format the column as dates, and save it again"
            )
            yield Finding("data", "warning", message, str(path))


def _other_sheets(path: Path) -> Iterator[Finding]:
    with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
        names = visible_sheets(book)
    if names[1:]:
        message = (
            f"only the first sheet is read; give --sheet to choose {either(names)}"
        )
        yield Finding("data", "info", message, str(path))


def _rows_at(path: Path) -> str | None:
    """The longest list of objects in a JSON file that is one object, as APIs give."""

    def lists(value: Any, keys: tuple[str, ...]) -> Iterator[tuple[int, str]]:
        if isinstance(value, dict):
            for key in filter(re.compile(r"[^./~]+").fullmatch, value):
                yield from lists(value[key], (*keys, key))
        elif value and isinstance(value, list) and isinstance(value[0], dict):
            yield len(value), ".".join(keys)

    if path.suffix.lower() == ".json":
        # A broken file is reported later, when it is loaded.
        with suppress(OSError, ValueError, RecursionError):
            return max(lists(json.loads(path.read_bytes()), ()))[1] or None
    return None


def _finding(path: Path, problem: str) -> Finding:
    problem = problem.replace("set `header_line`", "give --header-line")
    if place := re.match(r"(?:line|row) ([0-9]+): (.*)", problem, re.DOTALL):
        return Finding("data", "error", place[2], str(path), int(place[1]))
    subject = "" if problem.startswith("record ") else "this file "
    return Finding("data", "error", subject + problem, str(path))


def _refusal(path: Path, problem: str) -> InputError:
    return InputError([_finding(path, problem)])


def _columns(connection: Connection, table: str, types: dict[str, str]) -> list[Column]:
    headers = list(types)
    counts: list[Any] = []
    for start in range(0, len(headers), _COLUMNS_PER_QUERY):
        some = headers[start : start + _COLUMNS_PER_QUERY]
        selected = ", ".join(_counts_sql(header, types[header]) for header in some)
        counts += connection.execute(f"select {selected} from {table}").fetchall()[0]
    first_rows = connection.execute(f"from {table} limit {_SAMPLE_ROWS}").fetchall()
    columns = []
    for index, (field, argument) in enumerate(column_names(headers)):
        header = headers[index]
        sql_type, (filled, distinct, is_huge) = types[header], counts[index]
        schema = _schema(field, sql_type, is_huge=bool(is_huge))
        samples = [Shape(Outline.of(schema)).convert(row[index]) for row in first_rows]
        columns.append(
            Column(header, field, argument, sql_type, schema, filled, distinct, samples)
        )
    return columns


def _counts_sql(header: str, sql_type: str) -> str:
    """A column's filled cells, its distinct values, and 1 if one is too big for JSON."""
    name, is_huge = identifier(header), "0"
    if _natural_schema(sql_type).get("type") == "integer":
        is_huge = f"(max(abs({name}::double)) >= {_LARGEST_EXACT_NUMBER})::integer"
    return f"[count({name}), count(distinct {name}), {is_huge}]"


def _schema(field: str, sql_type: str, *, is_huge: bool) -> JsonObject:
    schema = _natural_schema(sql_type)
    is_money = schema.get("type") == "number" and stems(field) & _MONEY_WORDS
    # Text, since a JSON number would round money and huge integers, and since
    # `format: date-time` would label a time without a zone as UTC.
    if is_money or is_huge or re.fullmatch("TIMESTAMP(_.?S)?", sql_type):
        return {"type": "string"}
    # The items get no type, as some may be null.
    return schema | {"items": {}} if "items" in schema else schema


def _natural_schema(sql_type: str) -> JsonObject:
    """The natural schema for the values of a column, NULL aside."""
    if sql_type.endswith("]"):
        return {"type": "array", "items": _natural_schema(sql_type.rpartition("[")[0])}
    if sql_type.startswith(("STRUCT", "MAP")):
        return {"type": "object"}
    if _NUMBER_TYPE.match(sql_type):
        return {"type": "integer" if "INT" in sql_type else "number"}
    if sql_type == "DATE" or sql_type.startswith("TIMESTAMP"):
        return {
            "type": "string",
            "format": "date" if sql_type == "DATE" else "date-time",
        }
    if sql_type == "BOOLEAN":
        return {"type": "boolean"}
    return {} if sql_type in ("JSON", '"NULL"', "VARIANT") else {"type": "string"}
