"""Any other database or driver that SQLAlchemy knows."""

import asyncio
import re
import socket
from collections.abc import Mapping
from contextlib import closing, suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

import sqlalchemy
from sqlalchemy import exc

from . import failures
from .blocking import BlockingConnection, unsendable
from .failures import QueryError
from .formats import Instant
from .locations import engine_of
from .mysql.session import REASONS, SESSION, SIGNALS, access_mode
from .rows import BATCH, Layout, Rows
from .source import Job
from .statement import Bind, Statement
from .urls import NOT_A_URL, UrlError

_NAMED = ("named", "pyformat")
_MARKS = {
    "qmark": "?",
    "format": "%s",
    "pyformat": "%({key})s",
    "named": ":{key}",
    "numeric": ":{number}",
    "numeric_dollar": "${number}",
}
_NO_MEMBERS = {w: f"{w} (select null where 1 = 0)" for w in ("in", "not in")}
_NO_MEMBERS_OF_ANY_TYPE = {"in": "= any('{}')", "not in": "<> all('{}')"}
# These take any type, so PostgreSQL cannot tell a parameter's from them.
_TAKES_ANY_TYPE = re.compile(r"concat(_ws)?|format|to_jsonb?|jsonb?_build_\w+")


class Engine:
    def __init__(self, text: str) -> None:
        kind, driver = engine_of(text) or ("", None)
        self.dialect = "mysql" if kind == "mariadb" else kind
        try:
            url = sqlalchemy.make_url(text)
        except (exc.ArgumentError, ValueError):
            raise UrlError(NOT_A_URL) from None
        # A stray `@` makes part of the password a host name, which errors would show.
        if "@" in (url.host or ""):
            raise UrlError(NOT_A_URL)
        url = url.set(drivername=f"{kind}+{driver}" if driver else kind)
        try:
            self._engine = sqlalchemy.create_engine(
                url, poolclass=sqlalchemy.NullPool, hide_parameters=True
            )
        except (exc.ArgumentError, ValueError, TypeError):
            raise UrlError(
                f"SQLAlchemy does not know `{url.drivername}`, or the URL's options"
            ) from None
        if self._engine.dialect.is_async:
            raise UrlError(f"`{url.drivername}` is asynchronous; use another")

    def connection(self) -> BlockingConnection:
        return _Connection(self._engine, self.dialect)


class _Connection(BlockingConnection):
    def __init__(self, engine: sqlalchemy.Engine, dialect: str) -> None:
        super().__init__()
        self._engine, self._dialect = engine, dialect
        self._connection: sqlalchemy.Connection
        self._driver: Any = None

    def _connect(self) -> None:
        self._connection = self._engine.connect()
        self._driver = self._connection.connection.driver_connection

    def _begin(self) -> None:
        run = self._connection.exec_driver_sql
        if self._dialect == "mysql":
            run(f"set {SESSION}")
            run(access_mode(read_only=self._read_only))
        elif self._dialect in ("postgresql", "oracle") and self._read_only:
            run("set transaction read only")
        else:
            # Finds a connection that the database has closed, while a retry is safe.
            self._connection.execute(sqlalchemy.select(1)).close()
        # There is no common way to clear what a transaction has set.
        self.is_reusable = self._read_only and self._dialect != "mysql"

    def _execute(self, statement: Statement, job: Job, rows: Rows | None) -> int:
        text, parameters = self._bound(statement, job.values)
        streams = statement.is_query and not statement.writes
        if not (self._read_only or statement.is_query or statement.writes):
            self.cannot_undo |= self._dialect in ("mysql", "oracle")
        options = {"stream_results": streams, "max_row_buffer": BATCH}
        with closing(
            self._connection.exec_driver_sql(text, parameters, options)
        ) as result:
            # Known only until the last row has been read.
            changed = max(result.rowcount, 0)
            if result.returns_rows:
                self._collect(
                    result.fetchmany,
                    lambda rows: Layout(rows.shape, list(result.keys())),
                    rows,
                    to_the_end=not self._read_only,
                )
        return changed

    def _end(self, commit: bool) -> None:
        (self._connection.commit if commit else self._connection.rollback)()
        self.is_reusable &= not self._connection.invalidated

    def _disconnect(self) -> None:
        self._connection.close()

    async def _interrupt(self) -> None:
        if cancel := getattr(self._driver, "cancel", None):
            with suppress(Exception):
                await asyncio.to_thread(cancel)

    def _cut(self) -> None:
        if self._work and self._work.running():
            with suppress(Exception):
                link = socket.socket(fileno=socket.dup(self._driver.fileno()))
                with link:
                    link.shutdown(socket.SHUT_RDWR)

    def _failure(self, error: Exception, job: Job | None) -> QueryError:
        cause = getattr(error, "orig", None) or error
        if not isinstance(error, exc.DBAPIError):
            return unsendable(cause, job)
        words = str(cause).partition("\n")[0]
        sqlstate = getattr(cause, "sqlstate", None) or getattr(cause, "pgcode", "")
        number = cause.args[0] if self._dialect == "mysql" and cause.args else None
        if sqlstate == "P0001" or number in SIGNALS:
            return QueryError(
                str(cause.args[-1]) if number else words, words, by_author=True
            )
        reason = REASONS.get(number or -1) or failures.reason_for(sqlstate or "")
        if error.connection_invalidated:
            reason = failures.LOST
        elif isinstance(error, exc.DataError):
            reason = (job and job.blame(words)) or failures.BAD_DATA
        elif isinstance(error, exc.IntegrityError) and reason == failures.FAILED:
            reason = failures.NOT_ALLOWED
        return QueryError(reason, words)

    def _bound(
        self, statement: Statement, values: Mapping[str, Any]
    ) -> tuple[str, Any]:
        """The text and the parameters, in the driver's DB-API `paramstyle`."""
        style, is_postgresql = (
            self._engine.dialect.paramstyle,
            self._dialect == "postgresql",
        )
        named: dict[str, Any] = {}
        shared: dict[tuple[str, str], str] = {}

        def mark(bind: Bind, value: Any) -> str:
            if isinstance(value, Instant):
                is_mysql = self._dialect == "mysql"
                value = datetime.fromisoformat(value[:-1]) if is_mysql else str(value)
            template, encoded = "{}", bind.encoded(value, has_lists=is_postgresql)
            if is_postgresql:
                template, encoded = _typed(bind, encoded)
            key = f"p{len(named)}"
            # A repeated bind keeps its name, so `group by` sees one expression.
            if style in _NAMED and not (bind.membership or bind.null_test):
                key = shared.setdefault((bind.name, bind.cast or template), key)
            named[key] = encoded
            return template.format(_MARKS[style].format(key=key, number=len(named)))

        text = statement.render(
            values,
            mark,
            no_members=_NO_MEMBERS_OF_ANY_TYPE if is_postgresql else _NO_MEMBERS,
            double_percent="format" in style,
        )
        return text, named if style in _NAMED else tuple(named.values())


def _typed(bind: Bind, value: Any) -> tuple[str, Any]:
    """SQL with `{}` for the mark, which gives PostgreSQL the type of a literal."""
    if bind.null_test:
        return "cast({} as boolean)", None if value is None else True
    if isinstance(value, str | None) and _TAKES_ANY_TYPE.fullmatch(bind.argument_of):
        return "cast({} as text)", value
    if type(value) is int and abs(value) < 2**31:
        return "cast({} as integer)", value
    return "{}", Decimal(repr(value)) if isinstance(value, float) else value
