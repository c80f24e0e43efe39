"""Times whole commands side by side."""

import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.samples import ROOT

MCPGEN = Path(sys.executable).with_name("mcpgen")
# On Linux a process's peak memory starts at its parent's, so a small one must start it.
_STARTER = """
import os, sys, time
started, to_stderr = time.perf_counter(), [(os.POSIX_SPAWN_DUP2, 2, 1)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=to_stderr)
_, status, usage = os.wait4(child, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - started, usage.ru_maxrss)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float = 0


def run(*command: str | Path, may_fail: bool = False) -> Cost:
    starter = [sys.executable, "-I", "-S", "-c", _STARTER, *command]
    done = subprocess.run(starter, cwd=ROOT, capture_output=True, check=True)
    status, seconds, peak = map(float, done.stdout.split())
    # A linter exits 1 when it finds something.
    if status not in ((0, 1) if may_fail else (0,)):
        raise SystemExit(f"{command} failed:\n{done.stderr.decode()[-2000:]}")
    return Cost(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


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
