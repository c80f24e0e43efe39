"""MySQL and MariaDB, through PyMySQL."""

import asyncio
import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import pymysql
from pymysql.constants import FIELD_TYPE, FLAG
from pymysql.converters import conversions
from pymysql.cursors import SSCursor

from .. import failures
from ..blocking import ROW_VERBS, BlockingConnection, unsendable
from ..failures import QueryError
from ..pool import STOP_SECONDS
from ..rows import BATCH, Layout, Rows
from ..source import Job
from ..statement import Statement
from .session import REASONS, SESSION, SIGNALS, access_mode
from .url import connect_options
from .values import bound, converter, mend_moments

_RESET_CONNECTION = 0x1F
_NO_SUCH_SAVEPOINT = 1305
_NO_LIMIT = "default"
_NOT_A_MOMENT = (1292, 1525)
# With these words, `set` reaches beyond the call, or changes how its transaction works.
_NOT_FOR_SET = {
    *(
        "transaction",
        "tx_read_only",
        "transaction_read_only",
        "autocommit",
        "statement",
    ),
    *("global", "persist", "persist_only", "password"),
}
_MAY_READ = ("call", "do", "show", "explain", "describe", "desc", "use", "signal")
_ROWS_IN_STATEMENT = re.compile(rb"Records: (\d+)")
_TABLES_WITHOUT_ROLLBACK = """select 1 from information_schema.tables t
    join information_schema.engines e on e.engine = t.engine
    where t.table_schema = database() and e.transactions <> 'YES' limit 1"""
# These come as text, since Python's types cannot hold all their values.
_CONVERSIONS = {
    key: convert
    for key, convert in conversions.items()
    if key not in (FIELD_TYPE.TIME, FIELD_TYPE.YEAR)
}


class Engine:
    dialect = "mysql"

    def __init__(self, url: str) -> None:
        self.options: dict[str, Any] = connect_options(url) | {"conv": _CONVERSIONS}
        self.can_roll_back: bool | None = None
        """False if some table, as of MyISAM, keeps a change that was rolled back."""

    def connection(self) -> BlockingConnection:
        return _Connection(self)


class _Connection(BlockingConnection):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self._engine = engine
        self._socket: socket.socket | None = None
        self._driver: Any = None
        self._row_limit: int | str = _NO_LIMIT
        self._may_commit = False

    def _connect_seconds(self) -> float:
        return float(self._engine.options["connect_timeout"])

    def _connect(self) -> None:
        driver: Any = pymysql.connect(**self._engine.options, defer_connect=True)
        if driver.unix_socket:
            link = socket.socket(socket.AF_UNIX)
            link.connect(driver.unix_socket)
            # So that it signs in without TLS, as on a socket that it opened itself.
            driver._secure = True
        else:
            address = driver.host, driver.port
            link = socket.create_connection(address, driver.connect_timeout)
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        # A second handle, with which another thread can cut the connection.
        self._socket = link.dup()
        if self._is_closing:
            return link.close()
        driver.connect(link)
        self._driver = driver
        if self._engine.can_roll_back is None:
            self._engine.can_roll_back = not driver.query(_TABLES_WITHOUT_ROLLBACK)

    def _begin(self) -> None:
        driver = self._driver
        collation = f" collate {driver.collation}" if driver.collation else ""
        self._row_limit, self._may_commit = _NO_LIMIT, False
        driver.query(
            f"set names {driver.charset}{collation}, {SESSION}, autocommit = 0"
        )
        if self._read_only:
            driver.query(access_mode(read_only=True))

    def _execute(self, statement: Statement, job: Job, rows: Rows | None) -> int:
        is_plain_set = statement.verb == "set" and _NOT_FOR_SET.isdisjoint(
            statement.words
        )
        if self._read_only:
            if not (statement.is_query or is_plain_set or statement.verb in _MAY_READ):
                raise QueryError(failures.READ_ONLY)
            self._limit_rows(rows.most + 1 if rows else _NO_LIMIT)
        else:
            # DDL commits what came before it, and a procedure may. A commit also
            # removes this savepoint, which is how a rollback finds out.
            stays_inside = (
                statement.is_query or is_plain_set or statement.verb in ROW_VERBS
            )
            if not (stays_inside or self._may_commit):
                self._driver.query("savepoint uncommitted")
                self._may_commit = True
            self.cannot_undo = self._may_commit or not self._engine.can_roll_back
        cursor = self._start(statement, job)
        described = cursor.description or ()
        names = [column[0] for column in described]

        def layout(rows: Rows) -> Layout:
            layout = Layout(
                rows.shape, names, lambda n, s: converter(described[n][1], s)
            )
            layout.ordered_as_numbers = [
                field.name
                for field in (cursor._result.fields if described else ())
                if field.type_code in (FIELD_TYPE.FLOAT, FIELD_TYPE.BIT)
                or field.flags & (FLAG.ENUM | FLAG.SET)
            ]
            return layout

        returned = 0

        def fetch(most: int) -> Sequence[Sequence[Any]]:
            nonlocal returned
            batch: Sequence[Sequence[Any]] = cursor.fetchmany(most)
            returned += len(batch)
            return batch

        try:
            self._collect(fetch, layout, rows, to_the_end=not self._read_only)
            changed = returned if described else self._changed(statement, cursor)
            if described and fetch(2 * BATCH) and fetch(1):
                self._skip_the_rest(cursor)
        except (QueryError, pymysql.Error):
            raise
        except Exception:
            with suppress(pymysql.Error):
                self._skip_the_rest(cursor)
            raise
        if rows and self._dropped_offset(cursor, job):
            rows.clear()
            return self._execute(statement, job, rows)
        cursor.close()
        return changed

    def _start(self, statement: Statement, job: Job) -> Any:
        cursor = self._driver.cursor(SSCursor)
        try:
            cursor.execute(*bound(statement, job.values))
        except pymysql.Error as error:
            may_mend = error.args[0] in _NOT_A_MOMENT and not self.cannot_undo
            if not (may_mend and mend_moments(job, str(error.args[-1]))):
                raise
            return self._start(statement, job)
        return cursor

    def _dropped_offset(self, cursor: Any, job: Job) -> bool:
        """In a query MariaDB only warns that it has. If so, the job is mended."""
        if not (self._read_only and cursor._result.warning_count):
            return False
        warnings = self._driver.show_warnings()
        return mend_moments(job, str([w[2] for w in warnings if w[1] in _NOT_A_MOMENT]))

    def _limit_rows(self, limit: int | str) -> None:
        if limit != self._row_limit:
            self._driver.query(f"set sql_select_limit = {limit}")
            self._row_limit = limit

    def _skip_the_rest(self, cursor: Any) -> None:
        """A query's own `limit` outranks `sql_select_limit`, so it may send millions."""
        self._kill_query()
        self.is_reusable = False
        try:
            while cursor.fetchmany(BATCH):
                pass
        except pymysql.Error as error:
            if REASONS.get(error.args[0]) != failures.STOPPED:
                raise

    def _changed(self, statement: Statement, cursor: Any) -> int:
        """MySQL counts a row twice when an upsert or `replace` finds it there."""
        if statement.verb == "replace" or "duplicate" in statement.words:
            stated = _ROWS_IN_STATEMENT.search(self._driver._result.message or b"")
            return int(stated[1]) if stated else min(int(cursor.rowcount), 1)
        return int(cursor.rowcount)

    def _end(self, commit: bool) -> None:
        driver = self._driver
        if commit:
            driver.query("commit")
            self.cannot_undo = False
        elif not self._read_only:
            self._roll_back()
        try:
            # This also rolls back, and clears variables, locks and temporary tables.
            driver._execute_command(_RESET_CONNECTION, b"")
            driver._read_ok_packet()
            if driver.sql_mode is not None:
                driver.query(f"set sql_mode = {driver.escape(driver.sql_mode)}")
            if driver.init_command:
                driver.query(driver.init_command)
        except pymysql.Error:
            self.is_reusable = False

    def _roll_back(self) -> None:
        driver, is_whole = self._driver, True
        to_savepoint = ["rollback to uncommitted"] if self._may_commit else []
        for statement in (*to_savepoint, "rollback"):
            try:
                driver.query(statement)
            except pymysql.Error as error:
                if error.args[0] != _NO_SUCH_SAVEPOINT:
                    raise
                is_whole = False
            else:
                # A rollback warns if it had to leave a change in place.
                is_whole &= not driver._result.warning_count
        self.cannot_undo = not is_whole

    def _disconnect(self) -> None:
        try:
            self._driver.close()
        finally:
            self._cut()

    def _cut(self) -> None:
        link, self._socket = self._socket, None
        if link:
            with suppress(OSError), link:
                link.shutdown(socket.SHUT_RDWR)

    def _kill_query(self) -> None:
        waits = ("connect_timeout", "read_timeout", "write_timeout")
        limits: dict[str, Any] = dict.fromkeys(waits, STOP_SECONDS)
        with (
            suppress(pymysql.Error, OSError),
            pymysql.connect(**self._engine.options | limits) as other,
        ):
            other.cursor().execute(f"kill query {self._driver.thread_id()}")

    async def _interrupt(self) -> None:
        if self._driver is None:
            self._cut()
        elif self._socket:
            await asyncio.to_thread(self._kill_query)

    def _failure(self, error: Exception, job: Job | None) -> QueryError:
        if isinstance(error, OSError):
            return QueryError(failures.LOST, error)
        if not isinstance(error, pymysql.Error):
            return unsendable(error, job)
        code, words = error.args[0], str(error.args[-1])
        if code in SIGNALS or getattr(error, "sqlstate", None) == "45000":
            return QueryError(words, words, by_author=True)
        reason = REASONS.get(code, failures.FAILED)
        if reason == failures.BAD_DATA and job:
            truncated = failures.NOT_ALLOWED if code == 1265 else reason
            reason = job.blame(words) or truncated
        return QueryError(reason, words or "the connection is closed")
