"""Server CPU of file tools, REST tools and `tools/list`, beside FastMCP. Needs Linux.

These are the parts `files`, `rest` and `listing` of benchmarks.compare. The tools return the
invoices of database_cpu.py. FastMCP's are written by hand, and validate input and output.
The generated ones also check a key and a scope, and write their audit line.
"""

import csv
import json
import socketserver
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from pathlib import Path
from typing import Any

from benchmarks.database_cpu import (
    COUNTS,
    CUSTOMERS,
    INVOICE_TYPES,
    QUERIES,
    generated_server,
    sql_of,
    timed_round,
)
from benchmarks.http_load import connection, cpu_seconds, side_by_side

_SERVE = """
uvicorn.run(server.http_app(), port=int(sys.argv[-1]), log_level="warning", access_log=False)
"""
_FILES_BY_HAND = """
import duckdb

database = duckdb.connect()
database.execute("create table invoice as from read_csv('invoice.csv', types = $types)",
                 dict(types=dict(total="decimal(10, 2)", issued_at="timestamp")))
server = FastMCP("peer")

def query(sql, key):
    with database.cursor() as cursor:
        names = [column[0] for column in cursor.execute(sql, [key]).description]
        return [dict(zip(names, row)) for row in cursor.fetchall()]

@server.tool()
def rows_1(key: int) -> Invoice:
    return query({one!r}, key)[0]

@server.tool()
def rows_50(key: int) -> Invoices:
    return dict(items=query({many!r}, key))
"""
_REST_BY_HAND = """
import httpx2

api = httpx2.AsyncClient(base_url={url!r}, headers=dict(Authorization="Bearer made-up"))
server = FastMCP("peer")
FIELDS = list(Invoice.__annotations__)

async def get(path):
    return (await api.get(path)).raise_for_status().json()

def cut(row):
    return {{name: row[name] for name in FIELDS}}

@server.tool()
async def rows_1(key: int) -> Invoice:
    return cut(await get(f"/1/{{key}}"))

@server.tool()
async def rows_50(key: int) -> Invoices:
    return dict(items=[cut(row) for row in await get(f"/50/{{key}}")])
"""
LISTED_BY_HAND = """
import json, sys
from fastmcp import FastMCP
from fastmcp.tools import Tool

class Listed(Tool):
    async def run(self, arguments):
        raise NotImplementedError

server = FastMCP("peer")
for tool in json.load(open(sys.argv[1], encoding="utf-8"))["tools"]:
    server.add_tool(Listed(
        name=tool["name"], description=tool.get("description"),
        parameters=tool["inputSchema"], output_schema=tool.get("outputSchema"),
    ))
"""
"""Makes a FastMCP server of the ready-made schemas in the file that is its argument."""
_CALLS = 200
_ROUNDS = 5
# An API sends more than a tool wants.
_UNWANTED = {f"extra_{n}": "Not in the output schema." for n in range(14)}


def _invoice(number: int) -> dict[str, Any]:
    issued = datetime(2024, 1, 1, tzinfo=UTC) + number * timedelta(seconds=601)
    return {
        "id": number,
        "customer_id": number % CUSTOMERS,
        "number": f"INV-{number}",
        "status": ("open", "paid", "void")[number % 3],
        "total": f"{number % 9973 * 1.37:.2f}",
        "issued_at": f"{issued:%Y-%m-%dT%H:%M:%S}Z",
    }


def _reads(
    folder: Path, ours: list[str], peers: Path, by_hand: str
) -> dict[tuple[str, int], float]:
    peer = [str(peers), "-c", INVOICE_TYPES + by_hand + _SERVE]
    commands = {"mcpgen": ours, "FastMCP": peer}
    trials = {n: partial(timed_round, count=n, calls=_CALLS) for n in COUNTS}
    return side_by_side(commands, folder, trials, _ROUNDS)


def files(peers: Path, folder: Path) -> dict[tuple[str, int], float]:
    """Median microseconds for a query on a CSV file, by server and number of rows."""
    with (folder / "invoice.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(_invoice(0)))
        writer.writeheader()
        writer.writerows(map(_invoice, range(50 * CUSTOMERS)))
    ours = generated_server(folder, {"files": {"invoice": "invoice.csv"}}, sql_of)
    one, many = (query.format("?") for query in QUERIES.values())
    return _reads(folder, ours, peers, _FILES_BY_HAND.format(one=one, many=many))


def rest(peers: Path, folder: Path) -> dict[tuple[str, int], float]:
    """Median microseconds for a request to an API, by server and number of rows."""
    with _api() as url:
        ours = generated_server(
            folder,
            {"url": url, "headers": {"Authorization": "Bearer made-up"}},
            lambda count: {"http": {"source": "db", "path": f"/{count}/{{key}}"}},
        )
        return _reads(folder, ours, peers, _REST_BY_HAND.format(url=url))


@cache
def _reply(path: bytes) -> bytes:
    count, key = map(int, path.split(b"/")[1:])
    rows = [_invoice(key + n * CUSTOMERS) | _UNWANTED for n in range(count)]
    body = json.dumps(rows if count > 1 else rows[0]).encode()
    head = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d"
    return head % len(body) + b"\r\n\r\n" + body


@contextmanager
def _api() -> Iterator[str]:
    """Gives the address of a loopback API that answers `/COUNT/KEY`."""

    class Answering(socketserver.StreamRequestHandler):
        def handle(self) -> None:
            while line := self.rfile.readline():
                while self.rfile.readline().strip():
                    pass
                self.wfile.write(_reply(line.split()[1]))

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Answering) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}"
        server.shutdown()


def listing(peers: Path, folder: Path) -> tuple[int, dict[str, float]]:
    """How many tools the server in `folder` has, and the median microseconds to list them."""
    listed = folder / "schemas" / "tools.json"
    count = len(json.loads(listed.read_bytes())["tools"])
    calls = max(20, 1000 // count)

    async def timed(port: int, process: int) -> float:
        async with connection(port) as call:
            before = cpu_seconds(process)
            for number in range(calls):
                if len((await call(number, None))["result"]["tools"]) != count:
                    sys.exit(f"A wrong list from port {port}")
            return (cpu_seconds(process) - before) / calls * 1e6

    by_hand = f"import uvicorn{LISTED_BY_HAND}{_SERVE}"
    commands = {
        "mcpgen": [sys.executable, "-m", f"{folder.name}_mcp", "--http", "--port"],
        "FastMCP": [str(peers), "-c", by_hand, str(listed)],
    }
    micros = side_by_side(commands, folder, {count: timed}, _ROUNDS)
    return count, {name: micros[name, count] for name in commands}
