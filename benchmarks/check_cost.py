"""No request, reply or result within the limits may take a second or 100 MB to check.

Usage: python -m benchmarks.check_cost [CASE...]

Each case has a new server over HTTP, whose /healthz is polled meanwhile. The costly value
is the arguments, an API's reply, or what a handler or a query returns. Memory is the
growth in the proportional set size of the server and its children. Needs Linux.
"""

import json
import sqlite3
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

import httpx2

from benchmarks.http_load import cpu_seconds
from tests.production.glaze import call, message
from tests.support import Running, build

MOST_SECONDS = 1
MOST_MB = 100
NODE = {"$ref": "#/properties/v"}
FILTER = {
    "anyOf": [
        *(
            {
                "properties": {"op": {"const": op}, "args": {"items": NODE}},
                "required": ["op"],
            }
            for op in ("and", "or")
        ),
        {"properties": {"field": {"type": "string"}}, "required": ["field"]},
    ]
}
TEXTS = {"type": "array", "items": {"type": "string"}}


def tree(depth: int) -> dict[str, Any]:
    return {"op": "or", "args": [tree(depth - 1)]} if depth else {"field": 1}


CASES: dict[str, tuple[dict[str, Any], Any]] = {
    "recursive_union": (FILTER, tree(30)),
    "many_wrong_items": (TEXTS, [1] * 1_300_000),
    "too_many_items": (TEXTS | {"maxItems": 100}, [1] * 1_300_000),
    "many_objects": (TEXTS, [{}] * 1_000_000),
    "most_objects": (TEXTS, [{"a": i} for i in range(249_000)]),
    "wrong_type": ({"type": "string"}, [1] * 1_300_000),
    "slow_pattern": ({"pattern": r"(?=.*[A-Z])(?=.*\d)"}, "a" * 4_000_000),
    "unique_big_numbers": ({"uniqueItems": True}, [10**30 + i for i in range(100_000)]),
    "multiple_of": ({"items": {"multipleOf": 0.01}}, [1e308] * 500_000),
    "valid_rows": (
        {"items": {"properties": {"id": {"pattern": "^[A-Z]-[0-9]+$"}}}},
        [{"id": f"A-{i}", "note": "A row like any other."} for i in range(75_000)],
    ),
}

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
NOTE = "A row like any other."
BRANCH = {"properties": {"id": WHOLE, "parts": {"items": {"$ref": "#"}}}}


def list_of(**fields: Any) -> dict[str, Any]:
    return {"type": "array", "items": {"properties": fields}}


def rows(count: int = 190_000, last: object = 0) -> list[Any]:
    return [{"id": i or last, "note": NOTE} for i in reversed(range(count))]


def branch(depth: int) -> dict[str, Any]:
    parts = {"parts": [branch(depth - 1)] * 2} if depth else {}
    return {"id": depth, "note": NOTE * 2, **parts}


class Costly(NamedTuple):
    """A tool's `output`, what its back end gives, and a part of the right answer."""

    output: dict[str, Any] | None
    value: Callable[[], Any]
    answer: str
    http: Mapping[str, Any] = {}


REPLIES = {
    "wrong_reply": Costly(list_of(id=TEXT), rows, "at items[0].id"),
    "right_reply": Costly(list_of(id=WHOLE), rows, '{"id": 0}]}'),
    "last_row_wrong": Costly(
        list_of(id=WHOLE), lambda: rows(last="x"), "at items[189999].id"
    ),
    "long_reply": Costly(list_of(id=WHOLE, note=TEXT), rows, "over the limit"),
    "no_output": Costly(None, rows, "over the limit"),
    "selected": Costly(
        list_of(id=WHOLE), lambda: {"data": rows()}, '{"id": 0}]}', {"select": "data"}
    ),
    "loose_reply": Costly(list_of(id=TEXT), rows, "at items[0].id", {"loose": True}),
    "deep_reply": Costly(BRANCH, lambda: branch(15), '{"id": 0}]}]}'),
    "wide_reply": Costly(
        {"properties": {"k0": WHOLE}},
        lambda: {f"k{i}": i for i in range(500_000)},
        '{"k0": 0}',
    ),
    "decimals_as_text": Costly(
        list_of(price=TEXT),
        lambda: ",".join(
            f'{{"price": {i}.10, "note": "{NOTE}"}}' for i in range(150_000)
        ).join("[]"),
        '{"price": "149999.10"}]}',
    ),
    "many_decimals": Costly(
        {"properties": {"id": WHOLE}},
        lambda: ",".join(f"{i}.10" for i in range(950_000)).join(
            ['{"id":1,"v":[', "]}"]
        ),
        '{"id": 1}',
    ),
    "tiny_rows": Costly(
        list_of(id=TEXT), lambda: [{"id": 1}] * 850_000, "Ask for less"
    ),
}
RESULTS = {
    "right_result": Costly(list_of(id=WHOLE), lambda: rows(85_000), '"id": 0, "note'),
    "wrong_result": Costly(list_of(id=TEXT), lambda: rows(85_000), "at items[0].id"),
    "last_result_wrong": Costly(
        list_of(id=WHOLE), lambda: rows(85_000, "x"), "at items[84999].id"
    ),
    "long_result": Costly(list_of(id=WHOLE), rows, "over the limit"),
}
# A handler's value is its own cost, so it is made before the server starts.
RESULT_HANDLER = """
async def {0}(args, ctx): return {0}_value
if os.environ["CASE"] == "{0}":
    {0}_value = json.loads(Path(os.environ["VALUE"]).read_bytes())
"""
# Each gives more rows than a result has room for. The number is the row that is wrong.
QUERIES = {
    "right_rows": (0, '"truncated": true'),
    "late_row_wrong": (80_000, "[79999]"),
}
QUERY = f"""
with recursive n(i) as (select 1 union all select i + 1 from n where i < 190000)
select iif(i = {{}}, 'x', i) as id, '{NOTE}' as note from n
"""


class Api(BaseHTTPRequestHandler):
    body = b""

    def do_GET(self) -> None:
        body = self.body
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def family_mb(pid: int) -> float:
    total = 0
    with suppress(OSError, StopIteration):
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        for each in [
            pid,
            *(child for path in lists for child in path.read_text().split()),
        ]:
            lines = Path(f"/proc/{each}/smaps_rollup").read_text().splitlines()
            total += next(
                int(line.split()[1]) for line in lines if line.startswith("Pss:")
            )
    return total / 1024


def measure(server: Running, name: str, size: int, expected: str) -> bool:
    """Prints the case's figures, and says whether they are within bounds."""
    sent = call(name, {"v": CASES[name][1]} if name in CASES else {})
    size, pid = size or len(sent["content"]), server.process.pid
    with httpx2.Client(timeout=120) as http, ThreadPoolExecutor() as pool:

        def longest_wait() -> float:
            waits = [0.0]
            while not pending.done():
                probe = http.get(server.url.replace("/mcp", "/healthz"))
                waits.append(probe.elapsed.total_seconds())
                time.sleep(0.02)
            return max(waits)

        http.post(server.url, **call("valid_rows"))
        before = peak = family_mb(pid)
        cpu = cpu_seconds(pid)
        pending = pool.submit(http.post, server.url, **sent)
        probing = pool.submit(longest_wait)
        while not pending.done():
            peak = max(peak, family_mb(pid))
            time.sleep(0.02)
    reply = pending.result()
    answer, seconds = message(reply), reply.elapsed.total_seconds()
    text = str(answer.get("error") or answer["result"]["content"][0]["text"])
    print(
        f"{name:<19}{size:>10,} bytes {seconds:5.2f} s {peak - before:4.0f} MB  "
        f"CPU {cpu_seconds(pid) - cpu:4.2f} s  /healthz {probing.result():4.2f} s  "
        f"{text[-50:]!r}"
    )
    return seconds < MOST_SECONDS and peak - before < MOST_MB and expected in text


def spec_for(port: int) -> dict[str, Any]:
    tools: dict[str, Any] = {
        name: {"input": {"properties": {"v": v}}} for name, (v, _) in CASES.items()
    }
    for name, case in (REPLIES | RESULTS).items():
        tools[name] = {"output": case.output} if case.output else {}
        if name in REPLIES:
            tools[name]["http"] = {"source": "api", "path": "/", **case.http}
    for name, (wrong, _) in QUERIES.items():
        sql = {"source": "db", "query": QUERY.format(wrong), "returns": "many"}
        tools[name] = {
            "output": list_of(id=WHOLE, note=TEXT)["items"],
            "sql": sql | {"max_rows": 190_000},
        }
    sources = {
        "api": {"url": f"http://127.0.0.1:{port}"},
        "db": {"database": "sqlite:///empty.db"},
    }
    return {"outputs": [], "sources": sources, "tools": tools}


def main() -> None:
    handlers = "import json, os\nfrom pathlib import Path\n"
    handlers += "".join(f"def {name}(args, ctx): return 'Done.'\n" for name in CASES)
    handlers += "".join(map(RESULT_HANDLER.format, RESULTS))
    api = ThreadingHTTPServer(("127.0.0.1", 0), Api)
    threading.Thread(target=api.serve_forever, daemon=True).start()
    spec, failed = spec_for(api.server_port), []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        sqlite3.connect(folder / "empty.db").execute("vacuum").connection.close()
        project = build(folder, spec, handlers=handlers)
        for name in sys.argv[1:] or spec["tools"]:
            text, expected = "", QUERIES[name][1] if name in QUERIES else ""
            if case := (REPLIES | RESULTS).get(name):
                value, expected = case.value(), case.answer
                text = value if isinstance(value, str) else json.dumps(value)
            Api.body = text.encode()
            (folder / "value.json").write_bytes(Api.body)
            env = {"CASE": name, "VALUE": str(folder / "value.json")}
            with project.http(env=env) as server:
                failed += [] if measure(server, name, len(text), expected) else [name]
    if failed:
        limits = f"over {MOST_SECONDS} s or {MOST_MB} MB"
        sys.exit(f"{limits}, or wrongly answered: {', '.join(failed)}")


if __name__ == "__main__":
    main()
