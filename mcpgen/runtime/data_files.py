"""Loads data files into a DuckDB database that can reach nothing else."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from .csv_columns import SQL_TYPES, Column
from .csv_loading import create, load_by_rows, load_in_bulk
from .csv_table import CsvTable, DataError
from .duckdb_quoting import identifier, literal, pattern
from .sql_text import Bind, Statement

BULK_BYTES = 200_000
"""From this size a CSV file loads faster in bulk."""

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
        paths = ", ".join(map(literal, self._in_place))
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

        def unseen() -> list[Column]:
            return [
                Column(
                    each,
                    declared=declared.get(each.lower()),
                    expected=known.get(each.lower()),
                    decimal_mark=file.decimal_mark,
                    date_format=file.date_format,
                )
                for each in names
            ]

        columns, types = unseen(), None
        if path.stat().st_size >= BULK_BYTES:
            types = load_in_bulk(self.connection, name, table, columns)
        if types is None:
            columns = unseen()
            types = load_by_rows(
                self.connection, name, table, columns, with_rows=with_rows
            )
        told = {c.name for c in columns if c.has_values or c.name.lower() in declared}
        return {each: types[each] if each in told else None for each in types}

    def _add_parquet(
        self, name: str, path: Path, file: DataFile, expected: Columns
    ) -> Columns:
        self._in_place += [path.resolve().as_posix(), pattern(path)]
        rows = f"from read_parquet({literal(pattern(path))}, hive_partitioning = false)"
        names = list(self._columns(rows))
        _require(names, file, expected)
        declared = _by_lower(file.types)
        selected = ", ".join(
            f"{identifier(each)}::{SQL_TYPES[declared[each.lower()]]} as {identifier(each)}"
            if each.lower() in declared
            else identifier(each)
            for each in names
        )
        self.connection.execute(
            f"create view {identifier(name)} as select {selected} {rows}"
        )
        return dict(self._columns(f"from {identifier(name)}"))

    def _add_json(
        self, name: str, path: Path, file: DataFile, expected: Columns
    ) -> Columns:
        with path.open(encoding="utf-8-sig", errors="replace") as stream:
            start = "".join(stream.read(4096).split())
        layout = "array" if start.startswith("[") else "unstructured"
        reader = (
            f"from read_json({literal(pattern(path))}, format = '{layout}', "
            "records = true, hive_partitioning = false, "
        )
        if start == "[]" and expected:
            create(
                self.connection, name, {k: v or "VARCHAR" for k, v in expected.items()}
            )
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
            f"{literal(each)}: {literal(_GUESSED.sub('VARCHAR', sql_type))}"
            for each, sql_type in (found | dict.fromkeys(file.types, "VARCHAR")).items()
            if each in found
        )
        self.connection.execute(
            f"create table {identifier(name)} as {reader}columns = {{{as_written}}})"
        )
        columns: Columns = {}
        for each, held in self._columns(f"from {identifier(name)}").items():
            wanted = declared.get(each.lower())
            if found[each] == _NO_TYPE:
                wanted = wanted or expected.get(each)
            elif not wanted and held == "VARCHAR" != expected.get(each):
                wanted = self._moment_type(name, each)
            if wanted:
                self.connection.execute(
                    f"alter table {identifier(name)} alter {identifier(each)} type {wanted}"
                )
            columns[each] = wanted or (None if found[each] == _NO_TYPE else held)
        return columns

    def _moment_type(self, table: str, column: str) -> str | None:
        """The type of a text column that holds nothing but ISO dates or moments."""
        text = identifier(column)
        cases = " ".join(
            f"when bool_and(regexp_full_match({text}, '{form}') "
            f"and try_cast({text} as {sql_type}) is not null) then '{sql_type}'"
            for sql_type, form in _ISO_FORMS.items()
        )
        query = (
            f"select case {cases} end from {identifier(table)} where {text} is not null"
        )
        sql_type: str | None = self.connection.execute(query).fetchall()[0][0]
        return sql_type

    def _columns(self, query: str) -> dict[str, str]:
        described = self.connection.execute(f"describe {query}").fetchall()
        return {name: sql_type for name, sql_type, *_ in described}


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
