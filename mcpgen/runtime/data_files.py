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
_JSON_SNIFFING = (
    "sample_size = -1, map_inference_threshold = -1, field_appearance_threshold = 0"
)
_NO_TYPE = '"NULL"'
# What DuckDB makes of JSON text: `01-02-24` would become a day of the year 1.
_GUESSED = re.compile(
    r'(\b(DATE|TIME[A-Z_]*|UUID)( WITH TIME ZONE)?|"NULL")(?=[,)\[]|$)'
)
_ISO_FORMS = {
    "DATE": r"\d{4}-\d\d-\d\d",
    "TIMESTAMP": r"\d{4}-\d\d-\d\d[T ][\d:.]+",
    "TIMESTAMP WITH TIME ZONE": r"\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-][\d:]+)",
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
            elif file.format == "json":
                columns = self._add_json(name, path, file, expected or {})
            else:
                columns = self._add_parquet(name, path, file, expected or {})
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
        # A live file may write `Due date` where the bundled one has `due_date`.
        absent = set(expected).difference(names)
        spellings = {_letters(each): each for each in expected if each in absent}
        names = [n if n in expected else spellings.pop(_letters(n), n) for n in names]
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

    def _add_parquet(
        self, name: str, path: Path, file: DataFile, expected: Columns
    ) -> Columns:
        self._in_place += [path.resolve().as_posix(), _pattern(path)]
        rows = (
            f"from read_parquet({_literal(_pattern(path))}, hive_partitioning = false)"
        )
        names = list(self._columns(rows))
        _require(names, file, expected)
        declared = _by_lower(file.types)
        selected = ", ".join(
            f"{_name(each)}::{SQL_TYPES[declared[each.lower()]]} as {_name(each)}"
            if each.lower() in declared
            else _name(each)
            for each in names
        )
        self.connection.execute(
            f"create view {_name(name)} as select {selected} {rows}"
        )
        return dict(self._columns(f"from {_name(name)}"))

    def _add_json(
        self, name: str, path: Path, file: DataFile, expected: Columns
    ) -> Columns:
        with path.open(encoding="utf-8-sig", errors="replace") as stream:
            start = "".join(stream.read(4096).split())
        layout = "array" if start.startswith("[") else "unstructured"
        reader = (
            f"from read_json({_literal(_pattern(path))}, format = '{layout}', "
            "records = true, hive_partitioning = false, "
        )
        if start == "[]" and expected:
            self._create(name, {k: v or "VARCHAR" for k, v in expected.items()})
            return expected
        if not start.startswith(("{", "[{")):
            raise DataError("must hold at least one object: in a list, or one a line")
        found = self._columns(f"{reader}{_JSON_SNIFFING})")
        # A record leaves out what it has no value for.
        absent = [each for each in expected if each.lower() not in _by_lower(found)]
        found |= dict.fromkeys(absent, _NO_TYPE)
        _require(list(found), file, {})
        declared = {each.lower(): SQL_TYPES[kind] for each, kind in file.types.items()}
        as_written = ", ".join(
            f"{_literal(each)}: {_literal(_GUESSED.sub('VARCHAR', sql_type))}"
            for each, sql_type in (found | dict.fromkeys(file.types, "VARCHAR")).items()
            if each in found
        )
        self.connection.execute(
            f"create table {_name(name)} as {reader}columns = {{{as_written}}})"
        )
        columns: Columns = {}
        for each, held in self._columns(f"from {_name(name)}").items():
            wanted = declared.get(each.lower())
            if found[each] == _NO_TYPE:
                wanted = wanted or expected.get(each)
            elif not wanted and held == "VARCHAR" != expected.get(each):
                wanted = self._moment_type(name, each)
            if wanted:
                self.connection.execute(
                    f"alter table {_name(name)} alter {_name(each)} type {wanted}"
                )
            columns[each] = wanted or (None if found[each] == _NO_TYPE else held)
        return columns

    def _moment_type(self, table: str, column: str) -> str | None:
        """The type of a text column that holds nothing but ISO dates or moments."""
        text = _name(column)
        cases = " ".join(
            f"when bool_and(regexp_full_match({text}, '{pattern}') "
            f"and try_cast({text} as {sql_type}) is not null) then '{sql_type}'"
            for sql_type, pattern in _ISO_FORMS.items()
        )
        query = f"select case {cases} end from {_name(table)} where {text} is not null"
        sql_type: str | None = self.connection.execute(query).fetchall()[0][0]
        return sql_type

    def _columns(self, query: str) -> dict[str, str]:
        described = self.connection.execute(f"describe {query}").fetchall()
        return {name: sql_type for name, sql_type, *_ in described}

    def _create(self, name: str, types: Mapping[str, str]) -> None:
        listed = ", ".join(f"{_name(column)} {each}" for column, each in types.items())
        self.connection.execute(f"create table {_name(name)} ({listed})")


def _pattern(path: Path) -> str:
    """DuckDB reads every path as a glob."""
    return re.sub(r"[*?\[]", r"[\g<0>]", path.resolve().as_posix())


def _require(names: list[str], file: DataFile, expected: Columns) -> None:
    present = {name.lower() for name in names}
    for wanted, where in ((file.types, "`types`"), (expected, "the bundled file")):
        for name in wanted:
            if name.lower() not in present:
                raise DataError(
                    f"has no column `{name}`, which {where} has; "
                    f"its columns are {', '.join(names)[:300]}"
                )


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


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
