"""A trivial generated server, and a client light enough to keep it busy."""

import asyncio
import json
import os
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import (
    AsyncIterator,
    Callable,
    Coroutine,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

KEY = "a-key-for-benchmarks-only"
SPEC = """\
mcpgen: 1
name: load
auth:
  keys: [{env: LOAD_KEY, subject: bench, scopes: [add]}]
tools:
  add:
    description: Add two whole numbers, and repeat a tag.
    scopes: [add]
    input:
      properties: {a: {type: integer}, b: {type: integer}, tag: {type: string}}
      required: [a, b, tag]
    output:
      properties: {sum: {type: integer}, tag: {type: string}}
      required: [sum, tag]
  cpu:
    description: The CPU seconds that this process has used.
"""
HANDLERS = """\
import time

async def add(args, ctx):
    return {"sum": args["a"] + args["b"], "tag": args["tag"]}

async def cpu(args, ctx):
    return {"result": time.process_time()}
"""
META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": {"name": "load", "version": "1"},
}


def generated_server(folder: Path) -> list[str]:
    """Builds the server, and gives its command, which lacks only the port."""
    (folder / "load.yaml").write_text(SPEC, "utf-8")
    build = [sys.executable, "-m", "mcpgen", "build", "load.yaml", "--out", "."]
    subprocess.run([*build, "--no-lint"], cwd=folder, check=True, capture_output=True)
    (folder / "load" / "load_mcp" / "handlers.py").write_text(HANDLERS, "utf-8")
    return [sys.executable, "-m", "load_mcp", "--http", "--port"]


@contextmanager
def serving(command: Sequence[str], folder: Path) -> Iterator[tuple[int, int]]:
    """Gives the port and the process id. The log, with its audit lines, is a file."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = os.environ | {"LOAD_KEY": KEY, "PYTHONPATH": str(folder / "load")}
    log_file = folder / f"{port}.log"
    with log_file.open("wb") as log:
        process = subprocess.Popen(
            [*command, str(port)], cwd=folder, env=env, stdout=log, stderr=log
        )
    try:
        while process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        else:
            sys.exit(f"The server did not start:\n{log_file.read_text('utf-8')}")
        yield port, process.pid
    finally:
        process.terminate()
        process.wait()


def side_by_side(
    commands: Mapping[str, Sequence[str]],
    folder: Path,
    trials: Mapping[int, Callable[[int, int], Coroutine[None, None, float]]],
    rounds: int,
) -> dict[tuple[str, int], float]:
    """The median of each trial on each server. A trial takes a port and a process id."""
    with ExitStack() as stack:
        servers = {
            name: stack.enter_context(serving(command, folder))
            for name, command in commands.items()
        }
        # The servers take turns, so that a busy spell of the machine hits them all.
        samples = [
            {
                (name, key): asyncio.run(trial(*server))
                for key, trial in trials.items()
                for name, server in servers.items()
            }
            for _ in range(1 + rounds)
        ][1:]
    return {key: statistics.median(each[key] for each in samples) for key in samples[0]}


def cpu_seconds(process: int) -> float:
    """User and system time, of all its threads and the children that have ended."""
    fields = Path(f"/proc/{process}/stat").read_text("utf-8").rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


@asynccontextmanager
async def connection(port: int) -> AsyncIterator[Callable[..., Any]]:
    """Gives `call(id, tool, **arguments)`, on revision 2026-07-28. No tool lists them."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)

    async def call(id_: int, tool: str | None, **arguments: object) -> Any:
        params = {"name": tool, "arguments": arguments} if tool else {}
        method = "tools/call" if tool else "tools/list"
        named = f"Mcp-Name: {tool}\r\n" if tool else ""
        message = {"jsonrpc": "2.0", "id": id_, "method": method}
        body = json.dumps(message | {"params": params | {"_meta": META}})
        writer.write(
            f"POST /mcp HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
            f"Authorization: Bearer {KEY}\r\nContent-Type: application/json\r\n"
            "Accept: application/json, text/event-stream\r\n"
            f"MCP-Protocol-Version: 2026-07-28\r\nMcp-Method: {method}\r\n"
            f"{named}Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        if b"transfer-encoding: chunked" in head:
            chunks = []
            while size := int(await reader.readline(), 16):
                chunks.append((await reader.readexactly(size + 2))[:-2])
            await reader.readline()
            return json.loads(b"".join(chunks))
        length = int(head.partition(b"content-length:")[2].split()[0])
        return json.loads(await reader.readexactly(length))

    try:
        yield call
    finally:
        writer.close()


async def make_calls(port: int, numbers: range, connections: int) -> int:
    """One call for each number. Gives how many replies were wrong, or another's."""
    pending, wrong = iter(numbers), 0

    async def work(lane: int) -> None:
        nonlocal wrong
        async with connection(port) as call:
            for number in pending:
                tag = f"{lane}/{number}"
                # Ids repeat across connections, as those of separate clients do.
                reply = await call(number % 7, "add", a=number, b=lane, tag=tag)
                got = reply["id"], reply.get("result", {}).get("structuredContent")
                wrong += got != (number % 7, {"sum": number + lane, "tag": tag})

    await asyncio.gather(*map(work, range(connections)))
    return wrong
