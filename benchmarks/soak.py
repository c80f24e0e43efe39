"""Many calls on many connections: every reply must be right, and memory flat.

Usage: python -m benchmarks.soak [--calls N] [--connections N] [--database]

With --database each call reads 50 rows from a PostgreSQL of its own, on 8 connections.
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from benchmarks import database_cpu
from benchmarks.http_load import generated_server, make_calls, serving
from tests.sql.servers import Cluster, running

_STAGES = 10
_MOST_GROWTH = 0.03


@dataclass(frozen=True)
class Soak:
    wrong_replies: int
    resident_mib: list[float]
    """After each tenth of the calls. The first tenth is the warm-up."""

    @property
    def growth(self) -> float:
        return max(self.resident_mib) / self.resident_mib[0] - 1


def measure(
    calls: int = 100_000, connections: int = 64, database: bool = False
) -> Soak:
    marks = [calls * stage // _STAGES for stage in range(_STAGES + 1)]
    wrong, resident = 0, []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if database:
            cluster = stack.enter_context(running(Cluster))
            cluster.execute(database_cpu.TABLE)
            source = {"database": cluster.url}
            command = database_cpu.generated_server(folder, source, database_cpu.sql_of)
        else:
            command = generated_server(folder)
        with serving(command, folder) as (port, pid):
            for start, stop in pairwise(marks):
                if database:
                    # It exits at a wrong reply.
                    asyncio.run(database_cpu.timed_round(port, pid, 50, stop - start))
                else:
                    wrong += asyncio.run(
                        make_calls(port, range(start, stop), connections)
                    )
                kib = subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])
                resident.append(int(kib) / 1024)
    return Soak(wrong, resident)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=100_000)
    parser.add_argument("--connections", type=int, default=64)
    parser.add_argument("--database", action="store_true")
    options = parser.parse_args()
    if options.database:
        options.connections = database_cpu.CONNECTIONS
    soak = measure(options.calls, options.connections, options.database)
    print(f"{options.calls:,} calls on {options.connections} connections")
    print(f"wrong or crossed replies: {soak.wrong_replies}")
    print("resident MiB:", *(f"{each:.1f}" for each in soak.resident_mib))
    print(f"growth after warm-up: {soak.growth:.1%}, at most {_MOST_GROWTH:.0%}")
    sys.exit(soak.wrong_replies > 0 or soak.growth > _MOST_GROWTH)


if __name__ == "__main__":
    main()
