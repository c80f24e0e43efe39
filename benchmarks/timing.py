"""Times whole commands side by side."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.samples import ROOT

MCPGEN = Path(sys.executable).with_name("mcpgen")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float = 0


def run(*command: str | Path, may_fail: bool = False) -> Cost:
    with tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        # A linter exits 1 when it finds something.
        if process.returncode not in ((0, 1) if may_fail else (0,)):
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read().decode()[-2000:]}")
    return Cost(
        seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    )


def medians(*trials: Callable[[], Cost], rounds: int) -> list[Cost]:
    """The trials take turns, so that a busy moment slows them all. One round warms up."""
    results = [[trial() for trial in trials] for _ in range(rounds + 1)][1:]
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.megabytes for cost in costs),
        )
        for costs in zip(*results, strict=True)
    ]
