"""Asks MySQL or MariaDB, by preparing statements and reading `information_schema`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cache
from typing import Any

import pymysql
from pymysql.constants import COMMAND, FIELD_TYPE
from pymysql.protocol import FieldDescriptorPacket

from mcpgen.backends.sql.descriptions import (
    Description,
    Engine,
    Field,
    QueryError,
    Relation,
    UnreachableError,
)
from mcpgen.runtime.sql.mysql.session import SESSION
from mcpgen.runtime.sql.mysql.url import connect_options
from mcpgen.runtime.sql.statement import Statement

_BINARY_CHARSET = 63
_CLIENT_ERRORS = range(2000, 3000)
_TYPE_NAMES = {
    getattr(FIELD_TYPE, code): name
    for name, codes in {
        "int": "TINY SHORT LONG INT24",
        "bigint": "LONGLONG",
        "year": "YEAR",
        "double": "FLOAT DOUBLE",
        "date": "DATE NEWDATE",
        "time": "TIME",
        "datetime": "DATETIME",
        "timestamp": "TIMESTAMP",
        "json": "JSON",
        "blob": "GEOMETRY",
        "null": "NULL",
    }.items()
    for code in codes.split()
}
_COLUMNS = """
select column_name, column_type, is_nullable, column_comment, table_name
from information_schema.columns
where table_schema = coalesce(nullif(%s, ''), database()) and table_name = %s
order by ordinal_position
"""
_VIEW = """
select view_definition from information_schema.views
where table_schema = coalesce(nullif(%s, ''), database()) and table_name = %s
"""


@contextmanager
def open_mysql(url: str) -> Iterator[Engine]:
    try:
        options: dict[str, Any] = {"read_timeout": 60} | connect_options(url)
        with closing(pymysql.connect(**options)) as connection:
            engine = _MySql(connection)
            engine.rows(f"set lock_wait_timeout = 10, {SESSION}")
            yield engine
    except (pymysql.Error, ValueError) as error:
        raise UnreachableError(str(error.args[-1])) from None


class _MySql:
    dialect = "mysql"

    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self._relation = cache(self._read_relation)

    def rows(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        with self._connection.cursor(pymysql.cursors.Cursor) as cursor:
            cursor.execute(sql, values or None)
            return [tuple(map(_as_text, row)) for row in cursor.fetchall()]

    def relation(self, schema: str, name: str) -> Relation | None:
        return self._relation(schema, name)

    def prepare(self, statement: Statement, samples: Mapping[str, Any]) -> Description:
        text = statement.render({}, lambda bind, value: "?", no_members={})
        try:
            columns = tuple(map(_field, self._prepared_columns(text)))
        except pymysql.Error as error:
            if not error.args[1:] or error.args[0] in (0, *_CLIENT_ERRORS):
                raise
            raise _explained(str(error.args[1])) from None
        # MariaDB names the columns of `returning` only as it writes.
        is_unknown = not columns and "returning" in statement.words
        return Description(columns=None if is_unknown else columns)

    def _prepared_columns(self, text: str) -> list[Any]:
        """PyMySQL has no prepared statements, and SQL's `prepare` tells no columns.

        So this sends the protocol's COM_STMT_PREPARE through PyMySQL's own packets.
        """
        connection = self._connection

        def definitions(count: int) -> list[Any]:
            found = [
                connection._read_packet(FieldDescriptorPacket) for _ in range(count)
            ]
            if count:
                connection._read_packet()  # The list's end.
            return found

        connection._execute_command(COMMAND.COM_STMT_PREPARE, text)
        handle, columns, parameters = connection._read_packet().read_struct("<x4sHH")
        definitions(parameters)
        described = definitions(columns)
        connection._execute_command(COMMAND.COM_STMT_CLOSE, handle)
        return described

    def _read_relation(self, schema: str, name: str) -> Relation | None:
        rows = self.rows(_COLUMNS, schema, name)
        # The catalog may ignore case where the file system does not.
        if not (rows := [row for row in rows if row[-1] == name] or rows):
            return None
        columns = []
        for column, sql_type, is_nullable, comment, _ in rows:
            values: tuple[str, ...] = ()
            if sql_type.startswith("enum("):
                quoted = re.findall(r"'((?:[^']|'')*)'", sql_type)
                values = tuple(
                    v.replace("''", "'").replace("\\\\", "\\") for v in quoted
                )
            sql_type = re.sub(
                r"(?s)^(enum|set)\(.*|(?<=int)\((?!1\))\d+\)", r"\1", sql_type
            )
            columns.append(
                Field(column, sql_type, is_nullable == "YES", values, comment or None)
            )
        view = self.rows(_VIEW, schema, name)
        return Relation(tuple(columns), view[0][0] if view else None)


def _as_text(value: Any) -> Any:
    """Some versions give the catalog's text as bytes."""
    return value.decode() if isinstance(value, bytes) else value


def _field(column: Any) -> Field:
    if column.type_code in (FIELD_TYPE.DECIMAL, FIELD_TYPE.NEWDECIMAL):
        return Field(column.name, "decimal" if column.scale else "decimal(65,0)")
    if column.type_code == FIELD_TYPE.BIT:
        return Field(column.name, f"bit({column.length})")
    as_bytes = "blob" if column.charsetnr == _BINARY_CHARSET else "text"
    return Field(column.name, _TYPE_NAMES.get(column.type_code, as_bytes))


def _explained(message: str) -> QueryError:
    text = f"MySQL cannot run this query: {' '.join(message.split())}"
    if syntax := re.search(r"(?s)near '(\w+|\S?).*' at line (\d+)$", message):
        return QueryError(text, syntax[1] or None, int(syntax[2]) - 1)
    named = re.search(r"'(?:[^']*\.)?([^']+)'|FUNCTION \S+\.(\w+)", message)
    return QueryError(text, (named[1] or named[2]) if named else None)
