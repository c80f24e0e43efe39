"""Starts the processes of `mcpgen serve`, and sees that none outlives it."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

Process = subprocess.Popen[bytes]

_GRACE_SECONDS = 5


@dataclass(frozen=True)
class Package:
    folder: Path
    name: str
    arguments: Sequence[str]


class Processes:
    def __init__(self) -> None:
        self._running: list[Process] = []

    def start(
        self, mode: str, package: Package, *, stdin: int | None, stdout: int | None
    ) -> Process:
        # -P keeps the working folder's files from shadowing modules. With -B no bytecode
        # lands in the output, to hide an edit of the same size in the same second.
        command = [sys.executable, "-P", "-B", "-m", "mcpgen.devloop.serve.child", mode]
        command += [str(package.folder.absolute()), package.name, *package.arguments]
        # In a group of its own, what it starts can be ended with it.
        process = subprocess.Popen(
            command, stdin=stdin, stdout=stdout, start_new_session=True
        )
        self._running.append(process)
        return process

    def stop(self, process: Process) -> None:
        try:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE_SECONDS)
        finally:
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
        self._running.remove(process)
        if process.stdin:
            with suppress(OSError):
                process.stdin.close()

    def stop_all(self) -> None:
        for process in self._running[::-1]:
            self.stop(process)
