"""Server CPU for an indexed read from PostgreSQL, beside FastMCP and MCP Toolbox.

Usage: python -m benchmarks.database_cpu --peers PYTHON

PYTHON has the packages of peers.txt. It starts a PostgreSQL of its own, so `initdb`
must be on PATH or where Debian puts it. Needs Linux.

FastMCP has a hand-written tool on psycopg's pool in autocommit mode, its cheapest,
and validates input and output. Toolbox validates only input. The generated server
validates both, runs a read-only transaction, checks a key and a scope, and writes
its audit line. Every reply is checked.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.http_load import connection, cpu_seconds, side_by_side
from tests.sql.servers import PASSWORD, Cluster, running

TARGETS = {
    ("FastMCP", 1): 0.75,
    ("FastMCP", 50): 0.75,
    ("MCP Toolbox", 1): 2.5,
    ("MCP Toolbox", 50): 1.3,
}
"""By the peer and the number of rows."""
CONNECTIONS = 8
CUSTOMERS = 2000
TABLE = f"""
create table invoice as
select i as id, i % {CUSTOMERS} as customer_id, 'INV-' || i as number,
  (array['open', 'paid', 'void'])[1 + i % 3] as status,
  (i % 9973 * 1.37)::numeric(10, 2) as total,
  timestamptz '2024-01-01 00:00Z' + i * interval '601.123457 seconds' as issued_at
from generate_series(0, {CUSTOMERS} * 50 - 1) i;
alter table invoice add primary key (id);
create index on invoice (customer_id, id);
analyze invoice
"""
_SELECT = "select id, customer_id, number, status, total, issued_at from invoice"
QUERIES = {
    1: f"{_SELECT} where id = {{}}",
    50: f"{_SELECT} where customer_id = {{}} order by id",
}
COUNTS = list(QUERIES)
INVOICE_TYPES = """\
import sys
from datetime import datetime
from decimal import Decimal

import uvicorn
from fastmcp import FastMCP
from typing_extensions import TypedDict

class Invoice(TypedDict):
    id: int
    customer_id: int
    number: str
    status: str
    total: Decimal
    issued_at: datetime

class Invoices(TypedDict):
    items: list[Invoice]
"""
_FASTMCP = """
from contextlib import asynccontextmanager

from psycopg.rows import dict_row
from psycopg_pool import AsyncConnectionPool

options = dict(autocommit=True, row_factory=dict_row)
pool = AsyncConnectionPool({url!r}, min_size=5, kwargs=options, open=False)

@asynccontextmanager
async def lifespan(server):
    async with pool:
        yield

server = FastMCP("peer", lifespan=lifespan)

@server.tool()
async def rows_1(key: int) -> Invoice:
    async with pool.connection() as connection:
        return await (await connection.execute({one!r}, [key])).fetchone()

@server.tool()
async def rows_50(key: int) -> Invoices:
    async with pool.connection() as connection:
        return dict(items=await (await connection.execute({many!r}, [key])).fetchall())

uvicorn.run(server.http_app(), port=int(sys.argv[1]), log_level="warning", access_log=False)
"""


def sql_of(count: int) -> dict[str, Any]:
    query, returns = QUERIES[count].format(":key"), "one" if count == 1 else "many"
    return {"sql": {"source": "db", "query": query, "returns": returns}}


def generated_server(
    folder: Path, source: dict[str, Any], backend: Callable[[int], dict[str, Any]]
) -> list[str]:
    """Builds a tool for each number of rows, and gives a command that lacks the port."""
    types = {"id": "integer", "customer_id": "integer"}
    names = ["id", "customer_id", "number", "status", "total", "issued_at"]
    fields = {name: {"type": types.get(name, "string")} for name in names}
    fields["issued_at"]["format"] = "date-time"
    row = {"properties": fields, "required": names}
    spec = {
        "mcpgen": 1,
        "name": "load",
        "auth": {"keys": [{"env": "LOAD_KEY", "subject": "bench", "scopes": ["read"]}]},
        "sources": {"db": source},
        "tools": {
            f"rows_{count}": {
                "annotations": {"readOnlyHint": True},
                "scopes": ["read"],
                "input": {
                    "properties": {"key": {"type": "integer"}},
                    "required": ["key"],
                },
                "output": (
                    {"type": "array", "items": row}
                    if count > 1 and "url" in source
                    else row
                ),
                **backend(count),
            }
            for count in COUNTS
        },
    }
    (folder / "load.yaml").write_text(json.dumps(spec), "utf-8")
    build = [sys.executable, "-m", "mcpgen", "build", "load.yaml", "--out", "."]
    subprocess.run([*build, "--no-lint"], cwd=folder, check=True, capture_output=True)
    return [sys.executable, "-m", "load_mcp", "--http", "--port"]


def _toolbox(folder: Path, python: Path, port: int) -> list[str]:
    source = {"kind": "postgres", "host": "127.0.0.1", "port": port}
    source |= {"database": "postgres", "user": "shepherd", "password": PASSWORD}
    tools = {
        f"rows_{count}": {
            "kind": "postgres-sql",
            "source": "db",
            "description": "Read invoices.",
            "parameters": [{"name": "key", "type": "integer", "description": "An id."}],
            "statement": query.format("$1"),
        }
        for count, query in QUERIES.items()
    }
    config = json.dumps({"sources": {"db": source}, "tools": tools}, indent=1)
    (folder / "toolbox.yaml").write_text(config, "utf-8")
    # The program itself, since its launcher would be the process that is measured.
    [program] = python.parent.parent.glob(
        "lib/*/site-packages/toolbox_server/bin/toolbox"
    )
    program.chmod(0o755)
    quiet = ["--disable-version-check", "--disable-reload", "--log-level", "ERROR"]
    return [str(program), "--config", "toolbox.yaml", *quiet, "--port"]


def measure(
    peers: str | Path, rounds: int = 7, calls: int = 1000
) -> dict[tuple[str, int], float]:
    """Median microseconds, by server and number of rows."""
    python = Path(peers).absolute()
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    os.environ["PATH"] += "".join(f"{os.pathsep}{each}" for each in debian[-1:])
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = stack.enter_context(running(Cluster))
        cluster.execute(TABLE)
        cluster.execute("alter database postgres set timezone = 'UTC'")
        one, many = (query.format("%s") for query in QUERIES.values())
        by_hand = INVOICE_TYPES + _FASTMCP.format(url=cluster.url, one=one, many=many)
        commands = {
            "mcpgen": generated_server(folder, {"database": cluster.url}, sql_of),
            "FastMCP": [str(python), "-c", by_hand],
            "MCP Toolbox": _toolbox(folder, python, cluster.port),
        }
        trials = {n: partial(timed_round, count=n, calls=calls) for n in COUNTS}
        return side_by_side(commands, folder, trials, rounds)


async def timed_round(port: int, process: int, count: int, calls: int) -> float:
    pending = iter(range(calls))

    async def work() -> None:
        async with connection(port) as call:
            for number in pending:
                key = number * 7 % CUSTOMERS
                reply = await call(number, f"rows_{count}", key=key)
                ids = [row["id"] for row in _rows_in(reply)]
                if ids != [key + n * CUSTOMERS for n in range(count)]:
                    sys.exit(f"A wrong reply from port {port}: {str(reply)[:500]}")

    before = cpu_seconds(process)
    await asyncio.gather(*(work() for _ in range(CONNECTIONS)))
    return (cpu_seconds(process) - before) / calls * 1e6


def _rows_in(reply: Any) -> list[Any]:
    result = reply.get("result", {})
    if data := result.get("structuredContent"):
        return list(data.get("items", [data]))
    # Toolbox gives a block of text for each row.
    blocks = [] if result.get("isError") else result.get("content", [])
    return [json.loads(block["text"]) for block in blocks]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", required=True, metavar="PYTHON")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--calls", type=int, default=1000, help="in each round")
    options = parser.parse_args()
    micros = measure(options.peers, options.rounds, options.calls)
    missed = False
    for (peer, count), target in TARGETS.items():
        ours, theirs = micros["mcpgen", count], micros[peer, count]
        missed |= ours / theirs > target
        print(
            f"{count:2} rows: mcpgen {ours:5.0f} µs, {peer} {theirs:5.0f} µs: "
            f"ratio {ours / theirs:.2f}, target {target}"
        )
    sys.exit(missed)


if __name__ == "__main__":
    main()
