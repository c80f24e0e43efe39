"""Loads data files into a DuckDB database that can reach nothing else."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from .csv_columns import SQL_TYPES, Column
from .csv_table import CsvTable, DataError
from .sql_text import Bind, Statement

Connection = duckdb.DuckDBPyConnection
Columns = dict[str, str | None]
"""Each column's SQL type, or None where the file has no value to tell it by."""

_NO_MEMBERS = {
    words: f"{words} (select null where false)" for words in ("in", "not in")
}
_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "enable_external_file_cache": False,
    # The default spills into the working directory.
    "temp_directory": "",
}


@dataclass(frozen=True)
class DataFile:
    """How to read one table. `path` is below the source's folder."""

    path: str | None = None
    format: str = "csv"
    live: str | None = None
    """The path as the spec has it, where that holds a `${VARIABLE}`."""
    types: Mapping[str, str] = field(default_factory=dict)
    delimiter: str | None = None
    header_line: int | None = None
    decimal_mark: str | None = None
    date_format: str | None = None


class Tables:
    """Add each file, then seal."""

    def __init__(self) -> None:
        self.connection = duckdb.connect(config=_CONFIG)
        self.connection.execute("set global TimeZone = 'UTC'")
        self._in_place: list[str] = []

    def add(
        self,
        name: str,
        path: Path,
        file: DataFile,
        *,
        expected: Columns | None = None,
        with_rows: bool = True,
    ) -> Columns:
        """Raises DataError. `expected` is what the file must agree with."""
        try:
            path.open("rb").close()
            if file.format in ("csv", "tsv"):
                columns = self._add_csv(name, path, file, expected or {}, with_rows)
            else:
                columns = self._add_typed(name, path, file, expected or {})
        except OSError as error:
            raise DataError(f"cannot be read: {error.strerror}") from None
        except duckdb.Error as error:
            reason = summary(error).replace(path.resolve().as_posix(), path.name)
            raise DataError(f"cannot be read as {file.format}: {reason}") from None
        return columns

    def seal(self) -> Connection:
        paths = ", ".join(map(_literal, self._in_place))
        return self.connection.execute(
            f"set allowed_paths = [{paths}]; set enable_external_access = false;"
            "set lock_configuration = true"
        )

    def _add_csv(
        self, name: str, path: Path, file: DataFile, expected: Columns, with_rows: bool
    ) -> Columns:
        delimiter = file.delimiter or ("\t" if file.format == "tsv" else None)
        table = CsvTable(path, delimiter, file.header_line)
        names = [each or f"column{n}" for n, each in enumerate(table.names, 1)]
        _require(names, file, expected)
        declared, known = _by_lower(file.types), _by_lower(expected)
        columns = [
            Column(
                each,
                declared=declared.get(each.lower()),
                expected=known.get(each.lower()),
                decimal_mark=file.decimal_mark,
                date_format=file.date_format,
            )
            for each in names
        ]
        for batch in table.batches():
            for column, cells in zip(columns, batch.columns, strict=True):
                column.see(cells, batch.lines)
        kept = {i: c for i, c in enumerate(columns) if table.names[i] or c.has_values}
        types = {column.name: column.decide() for column in kept.values()}
        self._create(name, types)
        # One JSON text for each column is far quicker to hand over than its cells.
        lists = ", ".join(["""unnest(from_json(?, '["varchar"]'))"""] * len(kept))
        for batch in table.batches() if with_rows else ():
            values = [json.dumps(c.values(batch.columns[i])) for i, c in kept.items()]
            self.connection.execute(f"insert into {_name(name)} select {lists}", values)
        return {
            c.name: types[c.name]
            if c.has_values or c.name.lower() in declared
            else None
            for c in kept.values()
        }

    def _add_typed(
        self, name: str, path: Path, file: DataFile, expected: Columns
    ) -> Columns:
        real = path.resolve().as_posix()
        pattern = re.sub(r"[*?\[]", r"[\g<0>]", real)
        if file.format == "parquet":
            self._in_place += [real, pattern]
            kind, reader = "view", "read_parquet({}, hive_partitioning = false)"
        else:
            kind, reader = "table", _JSON_READER
        rows = f"from {reader.format(_literal(pattern))}"
        found = self._columns(rows)
        if file.format == "json" and expected and self._is_empty(rows):
            self._create(name, {k: v or "VARCHAR" for k, v in expected.items()})
            return expected
        _require(list(found), file, expected if file.format == "parquet" else {})
        declared, present = _by_lower(file.types), _by_lower(found)
        selected = [
            f"{_name(each)}::{SQL_TYPES[declared[each.lower()]]} as {_name(each)}"
            if each.lower() in declared
            else _name(each)
            for each in found
        ]
        # A JSON record leaves out what it has no value for.
        selected += [
            f"null::{sql_type or 'VARCHAR'} as {_name(each)}"
            for each, sql_type in expected.items()
            if each.lower() not in present
        ]
        self.connection.execute(
            f"create {kind} {_name(name)} as select {', '.join(selected)} {rows}"
        )
        return self._columns(f"from {_name(name)}")

    def _columns(self, query: str) -> Columns:
        described = self.connection.execute(f"describe {query}").fetchall()
        return {name: sql_type for name, sql_type, *_ in described}

    def _is_empty(self, rows: str) -> bool:
        return self.connection.execute(f"select 1 {rows} limit 1").fetchone() is None

    def _create(self, name: str, types: Mapping[str, str]) -> None:
        listed = ", ".join(f"{_name(column)} {each}" for column, each in types.items())
        self.connection.execute(f"create table {_name(name)} ({listed})")


# Naming the ISO formats keeps DuckDB from guessing at `01-02-2024`.
_JSON_READER = (
    "read_json({}, sample_size = -1, hive_partitioning = false, "
    "map_inference_threshold = -1, field_appearance_threshold = 0, "
    "dateformat = 'iso', timestampformat = 'iso')"
)


def _require(names: list[str], file: DataFile, expected: Columns) -> None:
    present = {name.lower() for name in names}
    for wanted, where in ((file.types, "`types`"), (expected, "the bundled file")):
        for name in wanted:
            if name.lower() not in present:
                raise DataError(
                    f"has no column `{name}`, which {where} has; "
                    f"its columns are {', '.join(names)[:300]}"
                )


def _by_lower(mapping: Mapping[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in mapping.items()}


def _name(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def summary(error: duckdb.Error) -> str:
    """The first line of DuckDB's message, without its class."""
    return re.sub(r"^[A-Za-z ]+ Error: ", "", str(error).partition("\n")[0])[:400]


def bound(statement: Statement, values: Mapping[str, Any]) -> tuple[str, list[Any]]:
    """The text and the parameters to give DuckDB."""
    parameters: list[Any] = []
    numbers: dict[str, int] = {}

    def mark(bind: Bind, value: Any) -> str:
        # A repeated bind keeps its number, so `group by` sees one expression.
        if not bind.membership and bind.name in numbers:
            return f"${numbers[bind.name]}"
        parameters.append(bind.encoded(value, has_lists=True))
        if not bind.membership:
            numbers[bind.name] = len(parameters)
        return f"${len(parameters)}"

    return statement.render(values, mark, no_members=_NO_MEMBERS), parameters
