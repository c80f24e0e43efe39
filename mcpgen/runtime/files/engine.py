"""Runs one query on DuckDB, and mends the values that its Python driver gets wrong."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from struct import pack
from typing import Any

import duckdb

from ..sql.rows import BATCH, Converter, Layout
from ..sql.source import Job
from ..sql.statement import Bind, Statement
from ..sql.values import IntervalText, JsonText, Shape
from .tables import Connection, Tables

_TEMPORAL = re.compile(
    r"""(?<!["'])\b(INTERVAL|DATE|TIMESTAMP(_\w+| WITH TIME ZONE)?)\b"""
)
_WITH_OFFSET = re.compile(r"[\d-]{10}T[\d:.]+[+-]\d\d:\d\d")
_DURATION = re.compile(r"(-?)P([-\dYMWD]*)(?:T([-\d.HMS]+))?")
_UNITS = {"Y": "year", "M": "month", "W": "week", "D": "day"}
_CLOCK_UNITS = {"H": "hour", "M": "minute", "S": "second"}
_NO_MEMBERS = {w: f"{w} (select null where false)" for w in ("in", "not in")}
_MOST_KEPT, _LONGEST_KEPT = 200, 8000
_parsed: dict[str, duckdb.Statement | str] = {}


def run_query(cursor: Connection, job: Job, tables: Tables) -> None:
    """Raises duckdb.Error."""
    binds, values = job.statements[0].binds, dict(job.values)
    used_as_text = {b.name for b in binds if not (b.null_test or b.is_compared)}
    compared = {bind.name for bind in binds} - used_as_text
    # DuckDB drops the offset from text that it compares with a zoneless timestamp.
    values |= {name: _moment(values.get(name)) for name in compared & values.keys()}
    try:
        _fetch(cursor, Job(job.statements, values, job.rows), tables)
    except (duckdb.ConversionException, duckdb.BinderException) as error:
        # The column held text after all, or an interval, which is not read in ISO form.
        read = _interval if "INTERVAL" in str(error) else lambda value: value
        others = {name: read(value) for name, value in job.values.items()}
        if others == values:
            raise
        cursor.execute("rollback")
        job.rows.clear()
        _fetch(cursor, Job(job.statements, others, job.rows), tables)


def _moment(value: Any) -> Any:
    with suppress(TypeError, ValueError):
        if _WITH_OFFSET.fullmatch(value):
            return datetime.fromisoformat(value)
    return value


def bound(statement: Statement, values: Mapping[str, Any]) -> tuple[str, list[Any]]:
    """The text and the parameters to give DuckDB."""
    parameters: list[Any] = []
    numbers: dict[str, int] = {}

    def mark(bind: Bind, value: Any) -> str:
        # A repeated bind keeps its number, so `group by` sees one expression.
        if not bind.membership and bind.name in numbers:
            return f"${numbers[bind.name]}"
        if type(value) is float and len(repr(value)) < 12 and bind.is_compared:
            # As a literal would be, so that 1.1 equals a FLOAT's 1.1.
            value = value if "e" in repr(value) else Decimal(repr(value))
        parameters.append(bind.encoded(value, has_lists=True))
        if not bind.membership:
            numbers[bind.name] = len(parameters)
        return f"${len(parameters)}"

    return statement.render(values, mark, no_members=_NO_MEMBERS), parameters


def _fetch(cursor: Connection, job: Job, tables: Tables) -> None:
    text, parameters = bound(job.statements[0], job.values)
    # With a limit DuckDB keeps only the top rows of a sort.
    rest = f"from ({text}\n) limit {min(job.rows.most, 2**60) + 1}"
    _execute(cursor, "begin transaction read only", [])
    described = _execute(cursor, f"select * {rest}", parameters).description
    names, types = zip(*((each[0], str(each[1])) for each in described), strict=True)
    layout, dated = _layout(job.rows.shape, names, types, tables.as_written)
    while batch := cursor.fetchmany(BATCH):
        if any(_is_inexact(row[n]) for row in batch for n in dated):
            break
        if not job.rows.add(layout, batch):
            return
    else:
        return
    # Once more, with those columns also as text.
    job.rows.clear()
    texts = (f"#{n + 1}::{_TEMPORAL.sub('VARCHAR', types[n])}" for n in dated)
    cursor.execute(f"select *, {', '.join(texts)} {rest}", parameters)
    while rows := [list(row) for row in cursor.fetchmany(BATCH)]:
        for row in rows:
            for n, as_text in zip(dated, row[len(names) :], strict=True):
                row[n] = _exact(row[n], as_text)
        if not job.rows.add(layout, rows):
            return


def _execute(cursor: Connection, sql: str, parameters: list[Any]) -> Connection:
    """Parsing is a quarter of the cost of a simple query, so its result is kept."""
    if (parsed := _parsed.get(sql)) is None and len(sql) < _LONGEST_KEPT:
        if len(_parsed) >= _MOST_KEPT:
            _parsed.clear()
        # DuckDB makes several statements of a `pivot`.
        statements = cursor.extract_statements(sql)
        parsed = _parsed[sql] = statements[0] if len(statements) == 1 else sql
    return cursor.execute(parsed or sql, parameters)


@lru_cache(_MOST_KEPT)
def _layout(
    row: Shape, names: Sequence[str], types: Sequence[str], as_written: Converter | None
) -> tuple[Layout, list[int]]:
    """Also gives the columns that hold dates, moments or intervals."""
    layout = Layout(
        row, names, lambda n, shape: _converter(types[n], shape, as_written)
    )
    return layout, [n for n, each in enumerate(types) if _TEMPORAL.search(each)]


def _is_inexact(value: Any) -> bool:
    """The driver makes a month 30 days, and `infinity` the last day of 9999."""
    if isinstance(value, date):
        return value.year in (1, 9999)
    if isinstance(value, dict | list | tuple):
        return any(
            map(_is_inexact, value.values() if isinstance(value, dict) else value)
        )
    return isinstance(value, timedelta)


def _exact(value: Any, text: Any) -> Any:
    """The value, with each interval and infinity taken from its text."""
    if isinstance(value, dict):
        return dict(zip(value, map(_exact, value.values(), text.values()), strict=True))
    if isinstance(value, list | tuple):
        return list(map(_exact, value, text))
    if isinstance(value, timedelta):
        return IntervalText(text)
    return text if text in ("infinity", "-infinity") else value


def _interval(value: Any) -> Any:
    """`P1DT2H` as `1 day 2 hour`. Any other value stays as it is."""
    if isinstance(value, list):
        return [_interval(each) for each in value]
    if not (match := isinstance(value, str) and _DURATION.fullmatch(value)):
        return value
    parts = (
        f"{match[1]}{number} {units[unit]}"
        for text, units in ((match[2], _UNITS), (match[3] or "", _CLOCK_UNITS))
        for number, unit in re.findall(r"([-\d.]+)(\D)", text)
    )
    return " ".join(parts) or value


def _converter(sql_type: str, shape: Shape, as_written: Converter | None) -> Converter:
    if as_written and "STRUCT" in sql_type:
        return lambda value: shape.convert(as_written(value))
    if decode := _DECODERS.get(sql_type.partition("[")[0]):

        def decoded(value: Any) -> Any:
            if isinstance(value, list | tuple):
                return [decoded(each) for each in value]
            return None if value is None else decode(value)

        return lambda value: shape.convert(decoded(value))
    return shape.convert


def _single_precision(value: float) -> float:
    """1.1 rather than 1.100000023841858."""
    for digits in range(6, 10):
        shorter = float(f"{value:.{digits}g}")
        if abs(shorter) < 3.4e38 and pack("f", shorter) == pack("f", value):
            return shorter
    return value


_DECODERS: dict[str, Converter] = {
    "JSON": JsonText,
    "FLOAT": _single_precision,
    "BIGNUM": int,
}
