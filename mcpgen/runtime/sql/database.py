"""A source that is a database. Its URL chooses the engine when the server starts."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from typing import Protocol

import anyio

from ..call import Call
from ..errors import StartupError, ToolError
from ..settings import Settings, expand, with_defaults
from .failures import QueryError
from .locations import ENGINES, OTHER_ENGINE, engine_of, sqlite_path
from .pool import Engine, Pool
from .source import Job
from .transaction import DatabaseTransaction
from .transactional import TransactionalSource
from .urls import NOT_A_URL, UrlError, without_passwords

logger = logging.getLogger(__name__)

_READY_SECONDS = 5


class Session(Protocol):
    """The settings for each caller's transactions."""

    def open(self) -> None: ...

    def settings_for(self, call: Call | None) -> Mapping[str, str]: ...


class Database(TransactionalSource):
    def __init__(
        self,
        name: str,
        url: str,
        data: Path,
        *,
        bundled: str | None = None,
        pool_size: int = 5,
        timeout_seconds: float | None = None,
        session: Session | None = None,
    ) -> None:
        """`bundled` is where, below `data`, the SQLite file named in `url` lies."""
        self.name, self.dialect = name, ""
        self._url, self._data, self._bundled = url, data, bundled
        self._pool_size, self._timeout_seconds = pool_size, timeout_seconds
        self._session = session
        self._expanded_url = ""
        self._pool: Pool | None = None
        self._probing = asyncio.Lock()

    @asynccontextmanager
    async def open(self, settings: Settings) -> AsyncIterator[None]:
        self._expanded_url = expand(self._url).strip()
        if self._session:
            self._session.open()
        engine = self._engine(self._expanded_url)
        self.dialect = engine.dialect
        pool = Pool(engine, self._pool_size)
        try:
            try:
                pool.give_back(await pool.take(), is_clean=True)
            except QueryError as error:
                reason = f"the database cannot be used: {self._detail(error)}"
                raise self._cannot_start(reason) from None
            self._pool = pool
            yield
        finally:
            self._pool = None
            await pool.close()

    async def ready(self) -> bool:
        """Whether a new connection can be made. It takes no slot from the calls."""
        with anyio.move_on_after(_READY_SECONDS):
            async with self._probing:
                try:
                    if pool := self._pool:
                        pool.discard(await pool.connect())
                        return True
                except QueryError as error:
                    self._log(error)
        return False

    def transaction(self, call: Call | None, *, read_only: bool) -> DatabaseTransaction:
        if self._pool is None:
            raise ToolError("The database cannot be reached just now. Try again later.")
        return DatabaseTransaction(
            self._pool,
            call,
            settings=self._session.settings_for(call) if self._session else {},
            read_only=read_only,
            timeout_seconds=self._timeout_seconds,
            log=self._log,
        )

    async def read(self, job: Job, call: Call | None) -> None:
        await self.transaction(call, read_only=True).run(job, then_end=True)

    def _engine(self, url: str) -> Engine:
        """Only the engine that is used is imported, with its driver."""
        if not (named := engine_of(url)):
            raise self._cannot_start(NOT_A_URL)
        kind, driver = named
        module = ENGINES.get(named, OTHER_ENGINE)
        # The package has only the engines that its spec's drivers call for.
        if (
            not Path(__file__)
            .parent.joinpath(*module.split("."))
            .with_suffix(".py")
            .exists()
        ):
            module = OTHER_ENGINE
        if self._session and module != ENGINES["postgresql", "psycopg"]:
            raise self._cannot_start("`session` needs a postgresql:// URL, and psycopg")
        try:
            make = import_module(f"{__package__}.{module}").Engine
            engine: Engine = make(self._sqlite_file(url) if kind == "sqlite" else url)
            return engine
        except UrlError as error:
            raise self._cannot_start(str(error)) from None
        except ImportError as error:
            missing = (error.name or "").partition(".")[0] or driver
            raise self._cannot_start(
                f"its driver cannot be imported ({error}). Add `driver: {missing}` to "
                "the source in the spec, then build and install the server again"
            ) from None

    def _sqlite_file(self, url: str) -> Path:
        path = sqlite_path(url) or ""
        is_default = path == sqlite_path(with_defaults(self._url) or "")
        file = self._data.absolute() / ((is_default and self._bundled) or path)
        if not path or not file.is_file():
            raise self._cannot_start(
                f"there is no database at {file if path else 'this URL'}. "
                "Give an absolute path, as in sqlite:////srv/data/ledger.db"
            )
        return file

    def _cannot_start(self, reason: str) -> StartupError:
        return StartupError(f"Source {self.name}: {reason}.")

    def _detail(self, error: QueryError) -> str:
        return without_passwords(error.detail, self._expanded_url)

    def _log(self, error: QueryError) -> None:
        if error.detail:
            logger.error(
                "A query of source %s failed: %s", self.name, self._detail(error)
            )
