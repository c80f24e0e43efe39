"""mcpgen beside its peers, in one run, as ratios of medians.

Usage: python -m benchmarks.compare --peers PYTHON [--only PART,...] [FOLDER]

FOLDER holds the tools/list answers of real servers. PYTHON has the packages of peers.txt.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import call_cpu, database_cpu, serving_cpu
from benchmarks.http_load import META
from benchmarks.samples import add_folder_argument, files_in
from benchmarks.timing import MCPGEN, Cost, medians, run

FASTMCP_SERVER = serving_cpu.LISTED_BY_HAND + "server.run(show_banner=False)"
PARTS = (
    "database",
    "files",
    "rest",
    "handler",
    "listing",
    "start",
    "build",
    "rebuild",
    "lint",
)
LIST_TOOLS = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "tools/list",
    "params": {"_meta": META},
}


@dataclass(frozen=True)
class Row:
    work: str
    ours: float
    other: float
    unit: str
    against: str
    target: float

    @property
    def ratio(self) -> float:
        return self.ours / self.other

    def __str__(self) -> str:
        digits = 2 if self.unit == "s" else 0
        verdict = "" if self.ratio <= self.target else ", missed"
        return (
            f"| {self.work} | {self.ours:.{digits}f} {self.unit} "
            f"| {self.against}: {self.other:.{digits}f} {self.unit} "
            f"| {self.ratio:.2f} | {self.target:g}{verdict} |"
        )


class Comparison:
    """Each of PARTS is a method that gives its rows."""

    def __init__(self, peers: Path, lists: list[Path], scratch: Path) -> None:
        self.peers, self.lists, self.scratch = peers, lists, scratch

    def imported(
        self,
        name: str,
        copies: int,
        most: int | None = None,
        lists: list[Path] | None = None,
    ) -> tuple[Path, Path, int]:
        """The real tools, repeated under new names: as JSON, as a spec, and how many."""
        tools: list[dict[str, Any]] = [
            tool | {"name": f"{tool['name']}_{copy}_{index}"}
            for copy in range(copies)
            for index, path in enumerate(lists or self.lists)
            for tool in json.loads(path.read_bytes())["tools"]
        ][:most]
        listed, spec = self.scratch / f"{name}.json", self.scratch / f"{name}.yaml"
        listed.write_text(json.dumps({"tools": tools}), "utf-8")
        run(MCPGEN, "import", listed, "--name", name, "-o", spec, "--force")
        return listed, spec, len(tools)

    def cold_build(self, spec: Path) -> Cost:
        shutil.rmtree(self.scratch / spec.stem, ignore_errors=True)
        return run(MCPGEN, "build", spec, "--no-lint", "--out", self.scratch)

    def against_codegen(self, work: str, listed: Path, spec: Path) -> Row:
        peer = [
            *(self.peers.with_name("datamodel-codegen"), "--input", listed),
            *("--input-file-type", "mcp-tools"),
            *("--output-model-type", "typing.TypedDict"),
            *("--formatters", "builtin", "--output", self.scratch / "models.py"),
        ]
        ours, theirs = medians(
            lambda: self.cold_build(spec), lambda: run(*peer), rounds=11
        )
        return Row(
            work, ours.seconds, theirs.seconds, "s", "datamodel-code-generator", 0.33
        )

    def build(self) -> Iterator[Row]:
        listed, spec, count = self.imported("large", 2)
        yield self.against_codegen(f"Cold build, {count} tools", listed, spec)

        # The peer is much quicker on small schemas, so the ratio depends on the tools.
        by_size = sorted(self.lists, key=lambda path: path.stat().st_size)
        smaller = by_size[: len(by_size) - len(by_size) // 5]
        files = self.imported("simple", count, most=count, lists=smaller)[:2]
        yield self.against_codegen(f"Cold build, {count} small tools", *files)

        _, tenfold, many = self.imported("huge", 20)
        small, large = medians(
            lambda: self.cold_build(spec), lambda: self.cold_build(tenfold), rounds=3
        )
        work, against = f"Cold build, {many:,} tools", f"{count} tools"
        yield Row(work, large.seconds, small.seconds, "s", against, 11)
        yield Row(
            f"{work}, memory", large.megabytes, small.megabytes, "MB", against, 11
        )

    def rebuild(self) -> Iterator[Row]:
        build = [MCPGEN, "build", "specs/brightline.yaml", "--out", self.scratch]
        again, check, floor = medians(
            lambda: run(*build),
            lambda: run(*build, "--check"),
            lambda: run(
                sys.executable, "-c", "import jinja2, yaml, jsonschema_rs, click"
            ),
            rounds=11,
        )
        against = "importing four libraries"
        yield Row(
            "Build with nothing changed", again.seconds, floor.seconds, "s", against, 4
        )
        yield Row("`build --check`", check.seconds, floor.seconds, "s", against, 4)

    def lint(self) -> Iterator[Row]:
        by_size = sorted(self.lists, key=lambda path: path.stat().st_size)
        peer = [self.peers.with_name("mcp-tool-card-linter"), "lint", "--tools-file"]
        for size, path in (
            ("median", by_size[len(by_size) // 2]),
            ("largest", by_size[-1]),
        ):
            ours, theirs = medians(
                partial(run, MCPGEN, "lint", path, may_fail=True),
                partial(run, *peer, path, may_fail=True),
                rounds=11,
            )
            yield Row(
                f"Lint, the {size} server",
                ours.seconds,
                theirs.seconds,
                "s",
                "mcp-tool-card-linter",
                1,
            )

    def real_server(self, name: str, most: int | None = None) -> Path:
        """The folder of a server of 500 real tools or their first few, built once."""
        if not (self.scratch / name).exists():
            self.cold_build(self.imported(name, 2, most)[1])
        return self.scratch / name

    def start(self) -> Iterator[Row]:
        run(MCPGEN, "build", "specs/brightline.yaml", "--out", self.scratch)
        yield self.first_list(self.scratch / "brightline")
        yield self.first_list(self.real_server("large"))

    def first_list(self, folder: Path) -> Row:
        listed = folder / "schemas" / "tools.json"
        count = len(json.loads(listed.read_bytes())["tools"])

        def timed(*command: str | Path) -> Cost:
            started, pipe = time.perf_counter(), subprocess.PIPE
            with subprocess.Popen(
                command, cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
            ) as server:
                assert server.stdin and server.stdout
                server.stdin.write(json.dumps(LIST_TOOLS).encode() + b"\n")
                server.stdin.flush()
                reply = server.stdout.readline()
                seconds = time.perf_counter() - started
            assert len(json.loads(reply)["result"]["tools"]) == count
            return Cost(seconds)

        ours, theirs = medians(
            lambda: timed(sys.executable, "-m", f"{folder.name}_mcp"),
            lambda: timed(self.peers, "-c", FASTMCP_SERVER, listed),
            rounds=7,
        )
        return Row(
            f"Start to first `tools/list`, {count} tools",
            ours.seconds,
            theirs.seconds,
            "s",
            "FastMCP",
            1,
        )

    def database(self) -> Iterator[Row]:
        micros = database_cpu.measure(self.peers)
        for (peer, count), target in database_cpu.TARGETS.items():
            work = f"Server CPU per PostgreSQL read, {count} row{'s' * (count > 1)}"
            yield Row(
                work, micros["mcpgen", count], micros[peer, count], "µs", peer, target
            )

    def files(self) -> Iterator[Row]:
        return self.reads("query on a CSV file", serving_cpu.files)

    def rest(self) -> Iterator[Row]:
        return self.reads("REST request", serving_cpu.rest)

    def reads(
        self, what: str, measure: Callable[[Path, Path], dict[tuple[str, int], float]]
    ) -> Iterator[Row]:
        micros = measure(self.peers, Path(tempfile.mkdtemp(dir=self.scratch)))
        for count in database_cpu.COUNTS:
            work = f"Server CPU per {what}, {count} row{'s' * (count > 1)}"
            ours, theirs = micros["mcpgen", count], micros["FastMCP", count]
            yield Row(work, ours, theirs, "µs", "FastMCP", 0.75)

    def listing(self) -> Iterator[Row]:
        for folder in (self.real_server("small", 4), self.real_server("large")):
            count, micros = serving_cpu.listing(self.peers, folder)
            work = f"Server CPU per `tools/list`, {count} tools"
            yield Row(work, micros["mcpgen"], micros["FastMCP"], "µs", "FastMCP", 0.75)

    def handler(self) -> Iterator[Row]:
        micros = call_cpu.measure(self.peers)
        for peer, target in call_cpu.TARGETS.items():
            work = "Server CPU per call of a trivial handler"
            yield Row(work, micros["mcpgen"], micros[peer], "µs", peer, target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, required=True, metavar="PYTHON")
    parser.add_argument(
        "--only", metavar="PART,...", default=",".join(PARTS), help="of %(default)s"
    )
    add_folder_argument(parser, "tools")
    options = parser.parse_args()
    parts = options.only.split(",")
    if unknown := set(parts).difference(PARTS):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")
    needs_samples = not {"listing", "start", "build", "lint"}.isdisjoint(parts)
    lists = files_in(options.folder, "*.json") if needs_samples else []
    # Installed packages have bytecode, so the checkout and its output must too.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| Work | mcpgen | Against | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        comparison = Comparison(options.peers.absolute(), lists, Path(scratch))
        for part in parts:
            for row in getattr(comparison, part)():
                print(row, flush=True)


if __name__ == "__main__":
    main()
