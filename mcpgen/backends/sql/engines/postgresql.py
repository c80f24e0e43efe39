"""Asks PostgreSQL, by preparing statements and reading its catalog."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from typing import Any

import psycopg
from psycopg import pq, sql

from mcpgen.backends.sql.descriptions import (
    Description,
    Engine,
    Field,
    QueryError,
    Relation,
    UnreachableError,
)
from mcpgen.backends.sql.null_tests import typing_binds
from mcpgen.runtime.sql.statement import Bind, Statement
from mcpgen.runtime.sql.urls import postgresql_options

_UNKNOWN_PARAMETER_TYPE = b"42P18"
_SCALAR_TYPES = {bool: "boolean", int: "integer", float: "numeric"}
_LITERAL_TYPES = _SCALAR_TYPES | {str: "text"}
_TYPE = """
select format_type(t.oid, nullif(%s::int, -1)), t.typbasetype, t.typtypmod,
  case when t.typcategory = 'A' and t.typlen = -1 then t.typelem end,
  array(select enumlabel::text from pg_enum where enumtypid = t.oid order by enumsortorder),
  t.typtype = 'b' and (t.typnamespace = 'pg_catalog'::regnamespace or t.typcategory = 'S'),
  t.typtype
from pg_type t where t.oid = %s::oid
"""
# `not null` is no proof in a foreign table, before it is validated, or where a
# child table has dropped it.
_COLUMNS = """
select a.attname::text, a.atttypid, a.atttypmod, a.attndims,
  a.attnotnull and c.relkind in ('r', 'p')
    and not exists (select from pg_constraint k where k.conrelid = c.oid
      and k.contype = 'n' and not k.convalidated and a.attnum = any (k.conkey))
    and not (c.relhassubclass and exists (
      with recursive child as (select c.oid union
        select inhrelid from pg_inherits, child where inhparent = child.oid)
      select from child join pg_attribute b on b.attrelid = child.oid
      where b.attname = a.attname and not b.attnotnull)),
  col_description(c.oid, a.attnum),
  case when c.relkind = 'v' and a.attnum = 1 then pg_get_viewdef(c.oid) end
from pg_class c join pg_attribute a on a.attrelid = c.oid
where c.oid = to_regclass(%s) and a.attnum > 0 and not a.attisdropped
order by a.attnum
"""
_OWN_TYPES = {"e": "enum", "c": "composite", "r": "range", "m": "multirange"}


@contextmanager
def open_postgresql(url: str) -> Iterator[Engine]:
    try:
        options: dict[str, Any] = postgresql_options(url) | {"prepare_threshold": None}
        # One transaction, so that a pooler keeps to one server connection.
        with closing(psycopg.connect(**options)) as connection:
            connection.read_only = True
            connection.execute("set local lock_timeout = '10s'")
            yield _PostgreSql(connection)
    except (psycopg.Error, ValueError) as error:
        raise UnreachableError(" ".join(str(error).split("\n")[0].split())) from None


class _PostgreSql:
    dialect = "postgresql"

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._connection = connection
        self._type = cache(self._read_type)
        self._relation = cache(self._read_relation)

    def rows(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        return self._connection.execute(sql.encode(), values or None).fetchall()

    def relation(self, schema: str, name: str) -> Relation | None:
        return self._relation(schema, name)

    def prepare(self, statement: Statement, samples: Mapping[str, Any]) -> Description:
        """Tries the ways in which a server would, until one is accepted.

        `group by` needs a repeated bind to be one parameter, but its uses may also need
        different types, as in `:a = 'all' or status = :a`.
        """
        scalars = {n: _SCALAR_TYPES.get(type(each)) for n, each in samples.items()}
        literals = {n: _literal_type(each) for n, each in samples.items()}
        errors = []
        for casts in (scalars, literals, {}):
            for shared in (True, False):
                try:
                    return self._prepare(statement, casts, shared=shared)
                except QueryError as error:
                    errors.append(error)
        raise errors[0] if "GROUP BY" in str(errors[1]) else errors[1]

    def _prepare(
        self, statement: Statement, casts: Mapping[str, str | None], *, shared: bool
    ) -> Description:
        numbers: dict[object, int] = {}
        places: dict[Bind, int] = {}
        as_text: set[int] = set()

        def mark(bind: Bind, value: Any) -> str:
            if bind.null_test:
                return "null"
            key = (bind.name, bind.membership) if shared else bind
            number = places[bind] = numbers.setdefault(key, len(numbers) + 1)
            cast = "text" if number in as_text else casts.get(bind.name)
            cast = cast.removesuffix("[]") if cast and bind.membership else cast
            return f"cast(${number} as {cast})" if cast else f"${number}"

        while True:
            text = statement.render({}, mark, no_members={})
            result = self._described(text)
            if result.status == pq.ExecStatus.COMMAND_OK:
                break
            # A function such as `concat` takes any type, and so tells none.
            message = _error_text(result, pq.DiagnosticField.MESSAGE_PRIMARY)
            number = re.search(r"\$(\d+)", message)
            code = result.error_field(pq.DiagnosticField.SQLSTATE)
            if (
                code != _UNKNOWN_PARAMETER_TYPE
                or not number
                or int(number[1]) in as_text
            ):
                raise _explained(result, text)
            as_text.add(int(number[1]))
        binds = []
        for bind in typing_binds(statement):
            field = self._type(result.param_type(places[bind] - 1), -1)
            sql_type = f"{field.type}{'[]' * bool(bind.membership)}"
            binds.append(replace(field, name=bind.name, type=sql_type))
        columns = (
            replace(
                self._type(result.ftype(index), result.fmod(index)),
                name=(result.fname(index) or b"").decode(),
            )
            for index in range(result.nfields)
        )
        return Description(tuple(binds), tuple(columns))

    def _described(self, text: str) -> pq.abc.PGresult:
        wire = self._connection.pgconn
        with self._connection.transaction(force_rollback=True):
            result = wire.prepare(b"", text.encode())
            if result.status == pq.ExecStatus.COMMAND_OK:
                result = wire.describe_prepared(b"")
        if self._connection.broken:
            raise UnreachableError("the connection was lost")
        return result

    def _read_type(self, oid: int, modifier: int) -> Field:
        """A domain is read as its base. A user's type is named after its kind, so that
        one called `date` or `money` is not taken for the built-in one.
        """
        [row] = self.rows(_TYPE, modifier, oid)
        name, base, base_modifier, element, values, is_built_in, kind = row
        if base:
            return self._type(base, base_modifier)
        if element:
            item = self._type(element, modifier)
            return replace(item, type=f"{item.type}[]")
        if not is_built_in:
            name = f"{_OWN_TYPES.get(kind, 'type')} {name}"
        return Field(type=name, values=tuple(values))

    def _read_relation(self, schema: str, name: str) -> Relation | None:
        whole = sql.Identifier(*filter(None, (schema, name))).as_string()
        if not (rows := self.rows(_COLUMNS, whole)):
            return None
        columns = []
        for column, oid, modifier, dimensions, not_null, comment, _ in rows:
            field = self._type(oid, modifier)
            sql_type = f"{field.type}{'[]' * (dimensions - 1)}"
            columns.append(Field(column, sql_type, not not_null, field.values, comment))
        return Relation(tuple(columns), definition=rows[0][-1])


def _literal_type(sample: Any) -> str | None:
    if isinstance(sample, list):
        return f"{_literal_type(sample[0])}[]"
    return _LITERAL_TYPES.get(type(sample))


def _error_text(result: pq.abc.PGresult, part: pq.DiagnosticField) -> str:
    return (result.error_field(part) or b"").decode(errors="replace")


def _explained(result: pq.abc.PGresult, text: str) -> QueryError:
    message = _error_text(result, pq.DiagnosticField.MESSAGE_PRIMARY)
    hint = _error_text(result, pq.DiagnosticField.MESSAGE_HINT)
    message = f"PostgreSQL cannot run this query: {message}{hint and f'. {hint}'}"
    if not (position := _error_text(result, pq.DiagnosticField.STATEMENT_POSITION)):
        quoted = re.search(r'"([^"]+)"', message)
        return QueryError(message, quoted[1] if quoted else None)
    at = int(position) - 1
    word = re.match(r"[\w.\"]+|\S*", text[at:])
    return QueryError(message, word[0] if word else None, text.count("\n", 0, at))
