"""Runs a transaction's statements on PostgreSQL, in as few round trips as can be."""

import logging
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

import psycopg
from psycopg.pq.abc import PGresult

from .. import failures
from ..failures import QueryError
from ..pool import Connection
from ..rows import Layout, Rows
from ..source import Job, wrong_type
from ..statement import Statement
from ..urls import may_prepare, postgresql_options
from ..values import Shape
from .datatypes import Types, row_reader
from .parameters import Described, Plan, Planner, kind_of
from .pipeline import Command, Pipeline, ServerError, command

logger = logging.getLogger(__name__)

_MOST_PLANS = 2000
_MOST_PREPARED = 200
_BEGIN = {True: command("begin read only"), False: command("begin")}
_COMMIT, _ROLLBACK = command("commit"), command("rollback")
_HAS_WRITTEN = "select pg_catalog.pg_current_xact_id_if_assigned()"
# A rollback undoes all settings, but frees no session's lock.
_UNLOCK = command("select pg_catalog.pg_advisory_unlock_all()")
# As `discard all`, but the prepared statements stay.
_RESET = [
    *map(command, ["close all", "set session authorization default", "reset role"]),
    *map(command, ["reset all", "unlisten *", "discard temp", "discard sequences"]),
    _UNLOCK,
]
_OUTLAST_RESET = ("prepare", "deallocate", "discard", "load", "commit", "end")
_MARK, _RELEASE = command("savepoint describing"), command("release describing")
_BACK_TO_MARK = command("rollback to describing")
# The text of values is read in these styles, which are the defaults.
_STYLES = {
    b"DateStyle": b"ISO",
    b"IntervalStyle": b"postgres",
    b"client_encoding": b"UTF8",
}
_PREPARED_ELSEWHERE = ("26000", "42P05")
_FAILED_PARAMETER = re.compile(r"portal parameter \$(\d+)")


class Engine:
    """Holds what its connections share: plans, types and layouts."""

    dialect = "postgresql"

    def __init__(self, url: str) -> None:
        self.options = postgresql_options(url)
        self.prepares = may_prepare(url)
        self.types = Types()
        self.plans: dict[object, Plan] = {}
        self.layout = lru_cache(_MOST_PLANS)(self._layout)

    def connection(self) -> Connection:
        return _Connection(self)

    def _layout(
        self, shape: Shape, names: Sequence[bytes], oids: Sequence[int]
    ) -> Layout:
        columns = [name.decode() for name in names]
        return Layout(shape, columns, lambda n, s: self.types.converter(oids[n], s))


class _Connection(Connection):
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._pipeline: Pipeline
        self._is_open = False
        self._reader = row_reader()
        self._prepared: set[bytes] = set()
        self._queued: list[Command] = []
        self._plans: dict[int, Plan] = {}
        """By the index of the queued command that runs each."""
        self._read_only = True
        self._right_styles: list[bytes | None] = []

    async def open(self) -> None:
        try:
            self._pipeline = await Pipeline.connect(self._engine.options)
        except (psycopg.Error, UnicodeError) as error:
            raise QueryError(failures.UNREACHABLE, error) from None
        self._is_open = True

    async def close(self) -> None:
        if self._is_open:
            await self._pipeline.close()

    def begin(self, settings: Mapping[str, str], *, read_only: bool) -> None:
        self._read_only, self._pipeline.has_answered = read_only, False
        self.cannot_undo = self.has_written = False
        self._queued, self._plans = [_BEGIN[read_only]], {}
        styles = [*map(self._pipeline.libpq.parameter_status, _STYLES)]
        if not settings and styles == self._right_styles:
            return
        pairs = [each for pair in settings.items() for each in pair]
        for (name, wanted), current in zip(_STYLES.items(), styles, strict=True):
            if (current or wanted).partition(b",")[0] != wanted:
                pairs += [name.decode(), wanted.decode()]
        if pairs:
            self._queued.append(command(_setting(len(pairs)), *pairs))
        else:
            self._right_styles = styles

    async def run(self, job: Job, *, then_end: bool) -> None:
        engine, keys = self._engine, []
        try:
            for statement in job.statements:
                rows = job.rows if statement is job.statements[-1] else None
                # A tool that may write runs its statement to the end.
                is_cut = rows and self._read_only and statement.is_query
                limit = job.rows.most + 1 if is_cut else None
                kinds = [kind_of(job.values.get(name)) for name in statement.names]
                key = (statement, limit, *kinds)
                if plan := engine.plans.get(key):
                    keys.append(key)
                else:
                    plan = await self._plan(statement, job, limit)
                    if len(engine.plans) >= _MOST_PLANS:
                        engine.plans.clear()
                    engine.plans[key] = plan
                self._queue(statement, plan, job, rows)
            await (self.end(commit=False) if then_end else self._send())
        except ServerError as error:
            failure = self._failure(error, job)
            # A table has changed since the statement was planned.
            if (
                keys
                and error.sqlstate[:2] in ("42", "0A")
                and error.sqlstate != "42501"
            ):
                failure.is_stale, self.is_reusable = not self.cannot_undo, False
                for key in keys:
                    engine.plans.pop(key, None)
            raise failure from None
        finally:
            self._queued = []

    async def end(self, *, commit: bool) -> None:
        if commit and self._pipeline.libpq.parameter_status(b"in_hot_standby"):
            # That parameter marks a real PostgreSQL, new enough for this function.
            self._queued.append(command(_HAS_WRITTEN, receive=self._note_writes))
        ending = len(self._queued)
        self._queued.append(_COMMIT if commit else _ROLLBACK)
        self._queued += [_UNLOCK] if self._read_only else _RESET
        try:
            await self._send()
        except ServerError as error:
            if error.index < ending and not commit:
                raise
            if error.index <= ending:
                raise self._failure(error, None) from None
            self.is_reusable = False

    def _note_writes(self, result: PGresult) -> None:
        self.has_written = result.get_value(0, 0) is not None

    def _queue(
        self, statement: Statement, plan: Plan, job: Job, rows: Rows | None
    ) -> None:
        if statement.verb in _OUTLAST_RESET:
            self.is_reusable = False
            self.cannot_undo |= statement.verb in ("commit", "end")
        parameters = plan.parameters(job.values)

        def receive(result: PGresult) -> None:
            if rows and rows.most and result.nfields and not rows.more:
                self._add(result, rows)
            if statement.writes:
                counted = result.ntuples if result.nfields else result.command_tuples
                job.rows.changed += counted or 0

        is_new = plan.name not in self._prepared
        if not self._engine.prepares or (
            is_new and len(self._prepared) >= _MOST_PREPARED
        ):
            how = "send_query_params", (plan.sql, parameters, plan.oids)
        else:
            how = "send_query_prepared", (plan.name, parameters)  # type: ignore[assignment]
            if is_new and all(plan.name != each.name for each in self._plans.values()):
                self._queued.append(
                    Command(
                        "send_prepare",
                        (plan.name, plan.sql, plan.oids),
                        lambda _: self._prepared.add(plan.name),
                    )
                )
        self._plans[len(self._queued)] = plan
        self._queued.append(Command(*how, receive, streams=True))

    def _add(self, result: PGresult, rows: Rows) -> None:
        if count := result.ntuples:
            columns = range(result.nfields)
            names, oids = map(result.fname, columns), map(result.ftype, columns)
            layout = self._engine.layout(rows.shape, tuple(names), tuple(oids))
            self._reader.set_pgresult(result)
            rows.add(layout, self._reader.load_rows(0, count, tuple))
            self._reader.set_pgresult(None)

    async def _send(self, *more: Command) -> None:
        commands, self._queued = [*self._queued, *more], []
        try:
            await self._pipeline.exchange(commands)
        except psycopg.Error as error:
            is_lost = isinstance(error, psycopg.OperationalError)
            is_stale = is_lost and not self._pipeline.has_answered
            reason = failures.LOST if is_lost else failures.FAILED
            raise QueryError(reason, error, is_stale=is_stale) from None
        finally:
            self.is_busy = self._pipeline.is_waiting
        self._plans.clear()

    async def _plan(self, statement: Statement, job: Job, limit: int | None) -> Plan:
        # The statement may need a table or a setting that an earlier one makes.
        await self._send(_MARK)
        types = self._engine.types
        plan = await Planner(statement, job.values, limit, self, types).plan()
        self._queued.append(_RELEASE)
        return plan

    async def describe(self, sql: bytes, oids: Sequence[int]) -> Described:
        found = Described([], [])

        def receive(result: PGresult) -> None:
            found.parameters.extend(map(result.param_type, range(result.nparams)))
            found.columns.extend(map(result.ftype, range(result.nfields)))

        await self._try(
            Command("send_prepare", (b"", sql, oids)),
            Command("send_describe_prepared", (b"",), receive),
        )
        if look_ups := self._engine.types.look_up([*found.parameters, *found.columns]):
            await self._send(*look_ups)
        return found

    async def accepts(self, text: str, oid: int) -> bool:
        try:
            await self._try(
                Command("send_query_params", (b"select $1", [text.encode()], [oid]))
            )
        except ServerError as error:
            if error.sqlstate[:2] not in ("22", "23"):
                raise
            return False
        return True

    async def _try(self, *commands: Command) -> None:
        try:
            await self._send(*commands)
        except ServerError:
            if not self.is_busy:
                await self._send(_BACK_TO_MARK)
            raise

    def _failure(self, error: ServerError, job: Job | None) -> QueryError:
        code, words = error.sqlstate, str(error)
        reason = failures.reason_for(code)
        if code == "P0001" or (
            error.routine == "exec_stmt_raise" and reason == failures.FAILED
        ):
            return QueryError(words, words, by_author=True)
        if code in _PREPARED_ELSEWHERE and self._engine.prepares:
            logger.warning(
                "Prepared statements fail here. Add ?pgbouncer=true to the URL."
            )
            self._engine.prepares = False
        if job and (plan := self._plans.get(error.index)) and code[:2] in ("22", "23"):
            blamed = job.blame(words) if code[:2] == "22" else None
            if match := _FAILED_PARAMETER.search(error.context):
                name = plan.binds[int(match[1]) - 1].name
                blamed = blamed or wrong_type(name, job.values.get(name))
            reason = blamed or reason
        is_stale = code in _PREPARED_ELSEWHERE or (
            reason == failures.LOST and not self._pipeline.has_answered
        )
        return QueryError(reason, words, is_stale=is_stale and not self.cannot_undo)


@lru_cache
def _setting(parameters: int) -> str:
    """Sets pairs of names and values, until the transaction ends."""
    calls = (
        f"pg_catalog.set_config(${n}, ${n + 1}, true)" for n in range(1, parameters, 2)
    )
    return f"select {', '.join(calls)}"
