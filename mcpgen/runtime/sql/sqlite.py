"""SQLite, through Python's own driver."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any
from uuid import UUID

from . import failures
from .blocking import BlockingConnection, unsendable
from .failures import QueryError
from .formats import Instant
from .rows import Layout, Rows
from .source import Job
from .statement import Bind, Statement
from .urls import CONNECT_SECONDS

_NO_MEMBERS = {"in": "in ()", "not in": "not in ()"}
_INSTANTS_IN = re.compile(r"(?:not )?in \(\? collate instant")
_REASONS = {
    "SQLITE_CONSTRAINT_UNIQUE": failures.DUPLICATE,
    "SQLITE_CONSTRAINT_PRIMARYKEY": failures.DUPLICATE,
    "SQLITE_CONSTRAINT_FOREIGNKEY": failures.BROKEN_REFERENCE,
    "SQLITE_CONSTRAINT_NOTNULL": failures.MISSING_VALUE,
    "SQLITE_CONSTRAINT": failures.NOT_ALLOWED,
    "SQLITE_MISMATCH": failures.NOT_ALLOWED,
    "SQLITE_READONLY": failures.READ_ONLY,
    "SQLITE_BUSY": failures.BUSY,
    "SQLITE_TOOBIG": failures.TOO_LARGE,
}
# `where column >= :name`, as a condition of its own, with the bind written as `?`.
_PLAIN_COMPARISON = re.compile(
    r'(?:^| )(?:where|and|or|on|\() (?P<column>(?:\w+ \. )?(?:\w+|"[^"]+")) '
    r"(?:(?P<sign>[<>=])(?: =)? \?|between (?P<low>:\S+) and \?)"
    r"(?: (?:and|or|\)|order|group|limit|returning)\b| \)|$)"
)


class Engine:
    dialect = "sqlite"

    def __init__(self, path: Path) -> None:
        self._path = path

    def connection(self) -> BlockingConnection:
        return _Connection(self._path)


class _Connection(BlockingConnection):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._database: sqlite3.Connection

    def _connect(self) -> None:
        self._database = database = sqlite3.connect(
            f"{self._path.as_uri()}?mode=rw",
            uri=True,
            timeout=CONNECT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        database.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        database.create_collation("instant", _compare_instants)
        database.execute("pragma foreign_keys = on")
        # Fails if the file is no database.
        database.execute("pragma schema_version")

    def _begin(self) -> None:
        self._database.execute(f"pragma query_only = {int(self._read_only)}")
        # A deferred transaction that goes on to write cannot wait for the lock.
        self._database.execute("begin" if self._read_only else "begin immediate")

    def _execute(self, statement: Statement, job: Job, rows: Rows | None) -> int:
        database = self._database
        if statement.writes:
            # `last_insert_rowid()` and `changes()` would tell the next caller of it.
            self.is_reusable = False
        before = database.total_changes
        with closing(database.execute(*_bound(statement, job))) as cursor:
            names = [column[0] for column in cursor.description or ()]
            self._collect(
                cursor.fetchmany,
                lambda rows: Layout(rows.shape, names),
                rows,
                to_the_end=statement.writes,
            )
        if not statement.writes:
            return 0
        [[changed]] = database.execute("select changes()")
        # `changes()` leaves out what an `instead of` trigger does for a view.
        return int(changed or database.total_changes - before)

    def _end(self, commit: bool) -> None:
        if self._database.in_transaction:
            self._database.execute("commit" if commit else "rollback")

    def _disconnect(self) -> None:
        self._database.close()

    async def _interrupt(self) -> None:
        try:
            self._database.interrupt()
        except (AttributeError, sqlite3.ProgrammingError):
            return

    def _failure(self, error: Exception, job: Job | None) -> QueryError:
        if not isinstance(error, sqlite3.Error):
            return unsendable(error, job)
        name = getattr(error, "sqlite_errorname", None) or ""
        if name == "SQLITE_CONSTRAINT_TRIGGER":
            return QueryError(str(error), error, by_author=True)
        family = "_".join(name.split("_")[:2])
        reason = _REASONS.get(name) or _REASONS.get(family, failures.FAILED)
        return QueryError(reason, error)


def _bound(statement: Statement, job: Job) -> tuple[str, list[Any]]:
    parameters: list[Any] = []

    def mark(bind: Bind, value: Any) -> str:
        if isinstance(value, Instant):
            parameters.append(str(value))
            return f"? collate instant{_within_days(statement, bind, job)}"
        is_text = isinstance(value, Decimal | UUID | date | time)
        parameters.append(
            str(value) if is_text else bind.encoded(value, has_lists=False)
        )
        return "?"

    text = statement.render(job.values, mark, no_members=_NO_MEMBERS)
    # `in` takes its collation from its left side.
    return _INSTANTS_IN.sub(r"collate instant \g<0>", text), parameters


def _within_days(statement: Statement, bind: Bind, job: Job) -> str:
    """Rough bounds on a compared column, since an index cannot serve the collation."""
    words = list(statement.words)
    words[bind.position] = "?"
    near = " ".join(words[max(bind.position - 7, 0) : bind.position + 2])
    if bind.membership or not (match := _PLAIN_COMPARISON.search(near)):
        return ""
    high = low = job.values[bind.name]
    if match["low"]:
        lower_case = {name.lower(): value for name, value in job.values.items()}
        low = lower_case.get(match["low"][1:])
    bounds = ""
    for sign, value, days in ((">", low, -1), ("<", high, 2)):
        limits = match["sign"] in (sign, "=", None) and isinstance(value, Instant)
        if limits and "0002" < value < "9999":
            day = date.fromisoformat(value[:10]) + timedelta(days)
            bounds += f" and {match['column']} {sign}= '{day}'"
    return bounds


def _compare_instants(first: str, second: str) -> int:
    """SQLite keeps a moment as text, in whatever form it was written."""
    try:
        a, b = (
            moment if moment.tzinfo else moment.replace(tzinfo=UTC)
            for moment in map(datetime.fromisoformat, (first, second))
        )
    except ValueError:
        return (first > second) - (first < second)
    return (a > b) - (a < b)
