"""Asks the DuckDB database into which a source's files are loaded."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from mcpgen.backends.sql.descriptions import Description, Field, QueryError, Relation
from mcpgen.backends.sql.sources import Table, data_file
from mcpgen.model.wording import suggest
from mcpgen.runtime.files.engine import bound
from mcpgen.runtime.files.grid import DataError
from mcpgen.runtime.files.tables import Columns, Connection, Tables, summary
from mcpgen.runtime.sql.statement import Statement

_UNKNOWN_COLUMN = re.compile(
    r'(?:Referenced column|does not have a column named|^Column) "(.+?)"(?! must)'
)
_UNKNOWN_TABLE = re.compile(r'Table with name "?(.+?)"? does not exist')
_NAMED = re.compile(r"""(?:at or near|with name|table|column|types) ["']?([^"'( ]+)""")
_WRONG_TYPE = ("No function matches", "Cannot compare", "Cannot mix", "Cannot deduce")


@contextmanager
def open_files(files: Iterable[tuple[Table, Path]]) -> Iterator["Files"]:
    """Reads each file as the server will read it."""
    loader = Tables()
    loaded: dict[str, Columns] = {}
    unreadable: list[tuple[Table, str]] = []
    for table, path in files:
        try:
            loaded[table.name] = loader.add(table.name, path, data_file(table.options))
        except DataError as error:
            unreadable.append((table, f"`{table.path}` {error}"))
    with loader.seal() as connection:
        yield Files(connection, loaded, unreadable)


class Files:
    dialect = "duckdb"

    def __init__(
        self,
        connection: Connection,
        tables: dict[str, Columns],
        unreadable: list[tuple[Table, str]],
    ) -> None:
        self._connection = connection
        self.tables = tables
        self.unreadable = unreadable

    def rows(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        return self._connection.execute(sql, values).fetchall()

    def relation(self, schema: str, name: str) -> Relation | None:
        """Every column is nullable, as the next version of a file may have empty cells."""
        for table, columns in self.tables.items():
            if table.lower() == name.lower():
                return Relation(
                    tuple(Field(n, t or "VARCHAR") for n, t in columns.items())
                )
        return None

    def prepare(self, statement: Statement, samples: Mapping[str, Any]) -> Description:
        def describe(values: Mapping[str, Any]) -> list[tuple[Any, ...]]:
            text, parameters = bound(statement, values)
            return self.rows(f"describe {text}", *parameters)

        try:
            try:
                described = describe(samples)
            except duckdb.Error as error:
                if summary(error).startswith(_WRONG_TYPE):
                    raise
                # The fault may lie in a made-up value, such as a date that is none.
                described = describe({})
        except duckdb.Error as error:
            raise self._explained(error, statement) from None
        return Description(columns=tuple(_field(*row[:2]) for row in described))

    def _explained(self, error: duckdb.Error, statement: Statement) -> QueryError:
        text = summary(error)
        if isinstance(error, duckdb.PermissionException):
            return QueryError(
                "a query can read only its source's tables; list the file under `files`"
            )
        if match := _UNKNOWN_TABLE.search(text):
            hint = suggest(match[1], self.tables)
            return QueryError(f"there is no table `{match[1]}`{hint}", match[1])
        if match := _UNKNOWN_COLUMN.search(text):
            words = {word.strip('"') for word in statement.words}
            used = [each for name, each in self.tables.items() if name.lower() in words]
            known = dict.fromkeys(name for columns in used for name in columns)
            message = f"`{match[1]}` is not a column of the table named here"
            if match[1] not in known:
                written = [n if n.isidentifier() else f'"{n}"' for n in known]
                hint = suggest(match[1], written) if known else ""
                message = f"there is no column `{match[1]}`{hint}"
            return QueryError(message, match[1])
        named = _NAMED.search(text)
        message = f"DuckDB cannot run this query: {text}"
        if '"NULL"' in text:
            message += " If a file has no row to tell a column's type by, declare it under `types`."
        return QueryError(message, named[1] if named else None)


def _field(name: str, sql_type: str) -> Field:
    listed = (
        re.findall(r"'((?:[^']|'')*)'", sql_type) if sql_type[:5] == "ENUM(" else []
    )
    return Field(name, sql_type, values=tuple(v.replace("''", "'") for v in listed))
