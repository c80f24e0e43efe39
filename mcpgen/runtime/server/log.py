"""Standard error, written so that a full disk or a stuck reader never affects a call."""

import atexit
import io
import os
import stat
import threading
import time
from contextlib import suppress
from functools import cached_property
from queue import SimpleQueue
from typing import Any

_MOST_WAITING_BYTES = 8 * 2**20
_STALLED_SECONDS = 2
_LAST_LINES_SECONDS = 0.3


class _Writer(io.RawIOBase):
    """Writes to a file at once. A pipe can block, so a thread writes to that."""

    def __init__(self) -> None:
        self._pid = os.getpid()
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._queued = self._written = self._lost = 0
        self._writing_since: float | None = None

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        line = bytes(data)
        if self._is_file or os.getpid() != self._pid:
            self._send(line)
        elif self._queued - self._written > _MOST_WAITING_BYTES:
            self._lost += 1
        elif line:
            if not self._queued:
                threading.Thread(target=self._send_queued, daemon=True).start()
                atexit.register(self.drain)
            self._queued += len(line)
            self._lines.put(line)
        return len(line)

    def is_working(self) -> bool:
        """False while lines are being lost, or the reader has stopped reading."""
        since = self._writing_since or time.monotonic()
        return not self._lost and time.monotonic() - since < _STALLED_SECONDS

    def drain(self) -> None:
        """Gives the lines that are waiting a moment to be written, before an exit."""
        deadline = time.monotonic() + _LAST_LINES_SECONDS
        while self._written < self._queued and time.monotonic() < deadline:
            time.sleep(0.005)

    def _send_queued(self) -> None:
        while line := self._lines.get():
            self._writing_since = time.monotonic()
            self._send(line)
            self._writing_since = None
            self._written += len(line)

    def _send(self, line: bytes) -> None:
        if lost := self._lost:
            line = b"\nWARNING: %d log lines could not be written.\n%b" % (lost, line)
        try:
            while line:
                try:
                    line = line[os.write(2, line) :]
                except BlockingIOError:
                    time.sleep(0.01)
            self._lost -= lost
        except OSError:
            self._lost += 1

    @cached_property
    def _is_file(self) -> bool:
        with suppress(OSError):
            return stat.S_ISREG(os.fstat(2).st_mode)
        return False


writer = _Writer()
stderr = io.TextIOWrapper(writer, "utf-8", "backslashreplace", line_buffering=True)  # type: ignore[type-var]
