"""Asks a SQLite file, which is opened read-only."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from mcpgen.backends.sql.descriptions import (
    Description,
    Engine,
    Field,
    QueryError,
    Relation,
    UnreachableError,
)
from mcpgen.model.wording import suggest
from mcpgen.runtime.sql.statement import Statement

_UNKNOWN = re.compile(r"(?:no such|has no) (column|table)(?::| named) (?:.*\.)?(.+)")
_BLAMED = re.compile(r'near "(.+)"|(?:function|column name): (\S+)')
_KNOWN = {
    "table": "select name from sqlite_master where type in ('table', 'view')",
    "column": "select distinct c.name from sqlite_master t, pragma_table_info(t.name) c"
    " where t.type = 'table'",
}


@contextmanager
def open_sqlite(path: Path, *, immutable: bool = False) -> Iterator[Engine]:
    """With `immutable` no lock or log file is made, and none is heeded."""
    if not path.is_file():
        raise UnreachableError(f"there is no file {path}")
    address = f"{path.resolve().as_uri()}?{'immutable=1' if immutable else 'mode=ro'}"
    try:
        with closing(sqlite3.connect(address, uri=True)) as connection:
            connection.execute(_KNOWN["table"]).close()
            yield _Sqlite(connection)
    except sqlite3.Error as error:
        raise UnreachableError(str(error)) from None


class _Sqlite:
    dialect = "sqlite"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def rows(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        return self._connection.execute(sql, values).fetchall()

    def relation(self, schema: str, name: str) -> Relation | None:
        found = self.rows(
            "select type, sql from sqlite_master"
            " where type in ('table', 'view') and name = ? collate nocase",
            name,
        )
        try:
            columns = self.rows(
                'select name, type, "notnull", pk from pragma_table_xinfo(?)'
                " where hidden <> 1",
                name,
            )
        except sqlite3.OperationalError:
            return None  # A view of a table that is gone, or a module that is absent.
        if not found:
            return None
        [(kind, definition)] = found
        # A primary key may hold NULL, unless it is the row id, which needs no index.
        is_row_id = not re.match(r"(?i)create\s+virtual", definition) and not self.rows(
            "select 1 from pragma_index_list(?) where origin = 'pk'", name
        )
        return Relation(
            tuple(
                Field(
                    column,
                    declared.lower() or None,
                    not (not_null or (key and is_row_id)),
                )
                for column, declared, not_null, key in columns
            ),
            definition if kind == "view" else None,
        )

    def prepare(self, statement: Statement, samples: Mapping[str, Any]) -> Description:
        text = statement.render({}, lambda bind, value: "null", no_members={})
        try:
            self._connection.execute(f"explain {text}").close()
        except (sqlite3.Error, ValueError) as error:
            raise self._explained(str(error)) from None
        if statement.writes:
            # SQLite names the columns of `returning` only as it writes.
            return Description(columns=None if "returning" in statement.words else ())
        cursor = self._connection.execute(f"select * from ({text}\n) limit 0")
        # A subquery tells repeated names apart as `id` and `id:1`.
        names = (re.sub(r":[0-9]+$", "", column[0]) for column in cursor.description)
        return Description(columns=tuple(map(Field, names)))

    def _explained(self, message: str) -> QueryError:
        if match := _UNKNOWN.search(message):
            kind, word = match.groups()
            known = [name for (name,) in self.rows(_KNOWN[kind])]
            hint = "" if word in known else suggest(word, known)
            return QueryError(f"there is no {kind} `{word}`{hint or ' here'}", word)
        blamed = _BLAMED.search(message)
        return QueryError(
            f"SQLite cannot run this query: {message}",
            (blamed[1] or blamed[2]) if blamed else None,
        )
