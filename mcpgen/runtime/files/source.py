"""A source of data files, queried with DuckDB and reloaded when they change."""

import logging
import shutil
import tempfile
import threading
import time
import weakref
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import NamedTuple

import anyio.to_thread
import duckdb

from ..call import Call
from ..errors import StartupError, ToolError
from ..settings import Settings, expand, with_defaults
from ..sql.source import Job, SqlSource, in_thread
from .engine import run_query
from .grid import DataError
from .tables import Columns, Connection, DataFile, Tables, summary

logger = logging.getLogger(__name__)

SETTLE_SECONDS = 0.25
"""How long a changed file must rest before it is read."""
RESTLESS_SECONDS = 1
"""The least time between two readings of a file that never rests."""
UNFINISHED_SECONDS = 10
"""How long a file that has lost its last line break must rest."""
GRACE_SECONDS = 60
"""How long the last good data stands in for a file that cannot be read."""


class _Stamp(NamedTuple):
    """A file's status, which changes whenever the file does."""

    inode: int = 0
    size: int = 0
    modified: int = 0
    changed: int = 0


class Files(SqlSource):
    dialect = "duckdb"

    def __init__(
        self, name: str, data: Path, folder: str, tables: Mapping[str, DataFile]
    ) -> None:
        self.name = name
        self._threads = ThreadPoolExecutor(8, "mcp-files")
        self._folder = folder
        self._bundle = data / folder
        self._files = tables
        self._paths: dict[str, Path] = {}
        self._expected: dict[str, Columns] = {}
        self._tables: Tables | None = None
        self._stamps: list[_Stamp] = []
        self._is_restless, self._next_try = False, 0.0
        """Whether a file keeps changing, and if so when it may be read again."""
        self._ended_in_break: set[str] = set()
        self._failure: tuple[list[_Stamp], float] | None = None
        """The files as they could not be read, and when the failures began."""
        self._loading = threading.Lock()

    @asynccontextmanager
    async def open(self, settings: Settings) -> AsyncIterator[None]:
        live = settings.text(f"{self._folder.upper()}_DIR")
        self._paths = {n: self._locate(f, live) for n, f in self._files.items()}
        try:
            await anyio.to_thread.run_sync(self._start)
        except DataError as error:
            raise StartupError(f"Source {self.name}: {error}.") from None
        try:
            yield
        finally:
            self._tables = None

    async def ready(self) -> bool:
        try:
            await anyio.to_thread.run_sync(self._current)
        except ToolError:
            return False
        return True

    def _locate(self, file: DataFile, live_folder: str | None) -> Path:
        if file.live and (given := expand(file.live)) != with_defaults(file.live):
            return Path(given).expanduser().absolute()
        if file.path is None:
            return Path(expand(file.live or ""))
        folder = Path(live_folder).expanduser() if live_folder else self._bundle
        return folder.absolute() / file.path

    def _start(self) -> None:
        for name, file in self._files.items():
            if file.path and self._paths[name] != self._bundle.absolute() / file.path:
                bundled = self._bundle / file.path
                self._expected[name] = Tables().add(name, bundled, file)
        self._load(self._stamps_now())

    def _stamps_now(self) -> list[_Stamp]:
        return [_stamp(path) for path in self._paths.values()]

    def _load(self, stamps: list[_Stamp]) -> None:
        tables, found, is_restless = Tables(), {}, self._is_restless
        for (name, file), stamp in zip(self._files.items(), stamps, strict=True):
            path = self._paths[name]
            try:
                if file.stays_on_disk:
                    path = _copy(path, tables)
                elif is_restless and stamp not in self._stamps:
                    is_growing = any(stamp.inode == old.inode for old in self._stamps)
                    path = _copy(
                        path, tables, whole_lines=is_growing and file.has_lines
                    )
                expected = self._expected.get(name)
                found[name] = tables.add(name, path, file, expected=expected)
            except DataError as error:
                raise DataError(f"{self._paths[name]} {error}") from None
        if self._tables is None or is_restless or self._stamps_now() == stamps:
            tables.seal()
            self._tables, self._stamps, self._failure = tables, stamps, None
            self._expected = found | self._expected
            self._ended_in_break = self._ending_in_line_break()
        else:
            self._is_restless = True

    def _ending_in_line_break(self) -> set[str]:
        with_lines = (name for name, file in self._files.items() if file.has_lines)
        return {name for name in with_lines if _ends_line(self._paths[name])}

    def _current(self) -> Tables:
        is_stale = self._tables is not None and self._stamps_now() != self._stamps
        # While a file keeps changing, no call waits for another's reload.
        if is_stale and self._loading.acquire(blocking=not self._is_restless):
            try:
                self._reload()
            finally:
                self._loading.release()
        failure = self._failure
        if self._tables is None or (
            failure and time.monotonic() - failure[1] >= GRACE_SECONDS
        ):
            raise ToolError(
                f"The files of {self.name} cannot be read just now. "
                "The server's log says why."
            )
        return self._tables

    def _reload(self) -> None:
        stamps = self._stamps_now()
        if stamps == self._stamps or (self._failure and stamps == self._failure[0]):
            return
        age = time.time() - max(stamp.changed for stamp in stamps) / 1e9
        if self._is_restless and time.monotonic() < self._next_try:
            return
        if age >= SETTLE_SECONDS:
            self._is_restless = False
        elif not self._is_restless:
            time.sleep(SETTLE_SECONDS - max(age, 0))
            if self._stamps_now() != stamps:
                self._is_restless = True
                self._next_try = time.monotonic() + RESTLESS_SECONDS
                return
        cut_short = self._ended_in_break - self._ending_in_line_break()
        if cut_short and not self._is_restless and abs(age) < UNFINISHED_SECONDS:
            return
        started, pairs = time.monotonic(), zip(stamps, self._stamps, strict=True)
        has_shrunk = any(a.inode == b.inode and a.size < b.size for a, b in pairs)
        try:
            if self._is_restless and has_shrunk:
                raise DataError("a file is still being written")
            self._load(stamps)
        except DataError as error:
            logger.error("Source %s was not reloaded: %s.", self.name, error)
            self._failure = stamps, self._failure[1] if self._failure else started
        took = time.monotonic() - started
        self._next_try = time.monotonic() + max(RESTLESS_SECONDS, 4 * took)

    async def read(self, job: Job, call: Call | None) -> None:
        if len(job.statements) != 1 or job.statements[0].writes:
            raise ToolError("Files are read-only, and take one query at a time.")
        cursors: list[Connection] = []

        def work() -> None:
            tables = self._current()
            with closing(tables.connection.cursor()) as cursor:
                cursors.append(cursor)
                run_query(cursor, job, tables)

        def interrupt() -> None:
            with suppress(IndexError, duckdb.Error):
                cursors[0].interrupt()

        try:
            await in_thread(self._threads, work, interrupt)
        except duckdb.Error as error:
            logger.error("A query of source %s failed: %s", self.name, summary(error))
            of_value = isinstance(error, duckdb.DataError) or "too large" in str(error)
            blamed = job.blame(summary(error)) if of_value else None
            failed = "The query failed. The server's log says why."
            raise ToolError(blamed or failed) from None


def _copy(path: Path, owner: Tables, *, whole_lines: bool = False) -> Path:
    """A private copy that lasts as long as `owner`, or the file if none can be made."""
    with suppress(OSError):
        folder = tempfile.mkdtemp(prefix="mcp-files-")
        weakref.finalize(owner, shutil.rmtree, folder, ignore_errors=True)
        copy = Path(shutil.copyfile(path, Path(folder, path.name)))
        if whole_lines:
            copy.write_bytes(copy.read_bytes().rpartition(b"\n")[0] + b"\n")
        return copy
    return path


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return _Stamp()
    return _Stamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _ends_line(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            stream.seek(-1, 2)
            return stream.read() in (b"\n", b"\r")
    except OSError:
        return False
