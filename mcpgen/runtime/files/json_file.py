"""Fills a DuckDB table from a JSON file.

DuckDB's own reader guesses: `01-02-24` would become a day of the year 1, and a long
id a rounded number. So values are read as text first, and typed only where none changes.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

from .csv_columns import Column, family_of
from .globs import pattern
from .grid import DataError
from .grid_loading import CELLS
from .json_nesting import NestedKeys
from .quoting import identifier, literal
from .tables import Columns, Connection, DataFile, Tables

_NUMBERS = {"BIGINT": "-?[0-9]+", "HUGEINT": "-?[0-9]+", "DOUBLE": ".*"}
_FORMS = {
    **dict.fromkeys(["UBIGINT", "BIGINT", "HUGEINT", "DOUBLE"], _NUMBERS),
    "BOOLEAN": {"BOOLEAN": ".*"},
    "VARCHAR": {
        "DATE": r"\d{4}-\d\d-\d\d",
        "TIMESTAMP": r"\d{4}-\d\d-\d\d[T ][\d:.]+",
        "TIMESTAMP WITH TIME ZONE": r"\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-][\d:]+)",
    },
}
"""For each kind of JSON value, the types to try, with the form that each needs."""


class _LongNumber(str):
    """A number with more digits than a double holds."""


@dataclass(frozen=True)
class JsonFile(DataFile):
    decimal_mark: str | None = "."
    rows_at: str | None = None

    def load(self, tables: Tables, name: str, path: Path, expected: Columns) -> Columns:
        kinds = _create(tables, identifier(name), path, self.rows_at, expected)
        column_for = partial(self.column, expected=expected)
        try:
            types = _typed(tables.connection, identifier(name), kinds, column_for)
        except DataError as error:
            raise DataError(re.sub(r"^line ", "record ", str(error))) from None
        self.require(list(types), {})
        return types


def _create(
    tables: Tables, table: str, path: Path, rows_at: str | None, expected: Columns
) -> dict[str, Any]:
    """Makes the table, with plain values as text. Gives the kind of each key's values."""
    # The temporary tables go when this cursor does.
    with tables.connection.cursor() as cursor:
        long_numbers = _read_records(cursor, path, rows_at)
        kinds = _kinds(
            cursor, rows_at, expected, is_blank=path.stat().st_size < len("[]")
        )
        # Such a column is then read like one that mixes text and numbers.
        kinds |= {key: "JSON" for key in long_numbers if kinds.get(key) == "VARCHAR"}
        wanted = {k: "VARCHAR" if _is_plain(v) else _safe(v) for k, v in kinds.items()}
        nested = NestedKeys(cursor, wanted)
        wanted |= dict.fromkeys(nested.inexact, "JSON")
        cursor.execute(
            f"create table {table} as select unnest(json_transform(json, "
            f'{literal(json.dumps(wanted))})) from ".records"'
        )
        for key in nested.inexact:
            cursor.execute(f"alter table {table} alter {identifier(key)} type variant")
    if nested.optional:
        earlier = tables.as_written or (lambda value: value)
        tables.as_written = lambda value: nested.as_written(earlier(value))
    return kinds


def _typed(
    connection: Connection,
    table: str,
    kinds: dict[str, Any],
    column_for: Callable[[str], Column],
) -> Columns:
    types: Columns = {}
    for key, held, *_ in connection.execute(f"describe {table}").fetchall():
        column = column_for(key)
        sql_type = _type_of(connection, table, column, kinds[key]) or held
        if sql_type != held:
            connection.execute(
                f"alter table {table} alter {identifier(key)} type {sql_type} "
                f"using nullif({identifier(key)}::varchar, '')"
            )
        types[key] = None if kinds[key] == "NULL" and not column.expected else sql_type
    return types


def _read_records(cursor: Connection, path: Path, rows_at: str | None) -> set[str]:
    """Makes the table `.records`. Gives the keys whose numbers it has made text."""
    try:
        # An object around the records is as large as the file.
        cursor.execute(
            f'create temp table ".objects" as from read_json_objects('
            f"{literal(pattern(path))}, format = 'auto', hive_partitioning = false, "
            f"maximum_object_size = {min(path.stat().st_size + 2**20, 2**31)})"
        )
    except duckdb.InvalidInputException:
        _name_the_line(path)
        raise
    long_numbers = _keep_long_numbers(cursor)
    place = literal(
        "".join(f"/{key}" for key in rows_at.split(".")) if rows_at else "$"
    )
    other = "'0'::json" if rows_at else "json"
    cursor.execute(
        f'create temp table ".records" as select unnest(if(json_type(json, {place}) = '
        f"'ARRAY', (json -> {place})::json[], [{other}])) as json "
        'from ".objects"'
    )
    return long_numbers


def _keep_long_numbers(cursor: Connection) -> set[str]:
    """DuckDB would round 12345678901234567.89 to a double, so it gets that as text."""
    keys: set[str] = set()

    def number(text: str) -> float | _LongNumber:
        is_amount = len(text.partition(".")[2]) <= 9 and "e" not in text.lower()
        is_exact = not is_amount or Decimal(repr(float(text))) == Decimal(text)
        return float(text) if is_exact else _LongNumber(text)

    def noting(record: dict[str, Any]) -> dict[str, Any]:
        keys.update(k for k, value in record.items() if isinstance(value, _LongNumber))
        return record

    found = cursor.execute(
        r"""select rowid, json from ".objects" where regexp_matches(json, '[\d.]{17}')"""
        r" and regexp_matches(json, '\d{7}\.\d')"
    ).fetchall()
    texts = [
        json.dumps(json.loads(text, parse_float=number, object_hook=noting))
        for _, text in found
    ]
    if keys:
        cursor.execute(
            f'update ".objects" set json = new from (select {CELLS} as id, {CELLS} as new)'
            ' where ".objects".rowid = id::bigint',
            [json.dumps([row for row, _ in found]), json.dumps(texts)],
        )
    return keys


def _kinds(
    cursor: Connection, rows_at: str | None, expected: Columns, *, is_blank: bool
) -> dict[str, Any]:
    """The kind of value under each key."""
    # One record of each form, since this function keeps all that it is given.
    [(structure,)] = cursor.execute(
        "select json_group_structure(json) from (select any_value(json) as json "
        'from ".records" group by json_structure(json) order by min(rowid))'
    ).fetchall()
    is_emptied = structure in (None, '"NULL"') and expected and not is_blank
    kinds = {} if is_emptied else json.loads(structure or "null")
    if not isinstance(kinds, dict):
        where = f"in a list at `{rows_at}`" if rows_at else "in a list, or one a line"
        raise DataError(f"must hold at least one object: {where}")
    present = {key.lower(): key for key in kinds}
    for key in (key for key in kinds if present[key.lower()] != key):
        other = present[key.lower()]
        raise DataError(f"has keys `{key}` and `{other}`, which are one name in SQL")
    # A record leaves out what it has no value for.
    absent = [each for each in expected if each.lower() not in present]
    if kinds and expected and len(absent) == len(expected):
        raise DataError(f"has none of the bundled file's keys, such as `{absent[0]}`")
    return kinds | dict.fromkeys(absent, "NULL")


def _name_the_line(path: Path) -> None:
    """DuckDB counts bytes from the start of a record."""
    try:
        json.loads(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise DataError("is not UTF-8 text; save it as UTF-8") from None
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            problem = f"line {error.lineno}: this is not JSON ({error.msg.lower()})"
            raise DataError(problem) from None


def _is_plain(kind: Any) -> bool:
    return isinstance(kind, str) and kind != "JSON"


def _safe(kind: Any) -> Any:
    """A nested value's types, with none that is unsigned or unknown."""
    if isinstance(kind, dict):
        is_struct = len({key.lower() for key in kind if key}) == len(kind)
        return {key: _safe(each) for key, each in kind.items()} if is_struct else "JSON"
    if isinstance(kind, list):
        return [_safe(each) for each in kind]
    return {"UBIGINT": "HUGEINT", "NULL": "VARCHAR"}.get(kind, kind)


def _type_of(
    connection: Connection, table: str, column: Column, kind: Any
) -> str | None:
    """None where the column stays as it was read."""
    name = identifier(column.name)

    def ask(expression: str) -> Any:
        query = f"select {expression} from {table} where {name}::varchar <> ''"
        return connection.execute(query).fetchall()[0][0]

    if kind == "JSON" and not ask(f"bool_or(json_type({name}) in ('OBJECT', 'ARRAY'))"):
        connection.execute(
            f"alter table {table} alter {name} type varchar using {name} ->> '$'"
        )
        return _read_as_cells(connection, table, column)
    if not _is_plain(kind):
        return column.expected if column.declared else None
    if kind == "NULL":
        return column.expected
    cases = " ".join(
        f"when bool_and(regexp_full_match({name}, '{form}') "
        f"and try_cast({name} as {sql_type}) is not null) then '{sql_type}'"
        for sql_type, form in _FORMS[kind].items()
    )
    found: str = ask(f"case {cases} else 'VARCHAR' end")
    differs = family_of(column.expected or found) != family_of(found)
    if column.declared or differs:
        return _read_as_cells(connection, table, column)
    return found


def _read_as_cells(connection: Connection, table: str, column: Column) -> str:
    """Puts a text column into SQL's notation, by the rules for a CSV file."""
    name = identifier(column.name)
    found = connection.execute(
        f"select {name}, min(rowid) + 1 from {table} where {name} <> '' "
        "group by 1 order by 2"
    ).fetchall()
    cells = [cell for cell, _ in found]
    column.see(cells, [number for _, number in found])
    sql_type = column.decide()
    if sql_type != "VARCHAR":
        connection.execute(
            f'update {table} set {name} = ".new" from '
            f'(select {CELLS} as ".old", {CELLS} as ".new") where {name} = ".old"',
            [json.dumps(cells), json.dumps(column.values(cells))],
        )
    return sql_type
