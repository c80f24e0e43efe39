"""Standard output carries the protocol and nothing else."""

import json
import subprocess

import pytest
from mcp import Client

from tests.support import build, text_of

NOISY = """
import os, subprocess, sys

print("at import")

def noisy(args, ctx):
    print("in a call")
    os.write(1, b"on the descriptor")
    child = "import sys; print('from a child', repr(sys.stdin.read()))"
    subprocess.run([sys.executable, "-c", child], check=True)
    return args
"""
AWKWARD = """
import asyncio, threading
from . import ToolError

NAME = b"caf\\xe9.txt".decode("utf-8", "surrogateescape")

def lifespan():
    yield
    print("shut down")

async def orphaned(args, ctx):
    helper = asyncio.create_task(asyncio.sleep(60))
    helper.cancel()
    await helper

def misnamed(args, ctx):
    raise ToolError(f"No {NAME}")

async def misreported(args, ctx):
    await ctx.progress(1, 2, NAME)
    await ctx.log("info", {"file": NAME})
    return "done"

def stuck(args, ctx):
    threading.Event().wait()

async def brief(args, ctx):
    await asyncio.sleep(0.01)
    return "done"
"""
META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}
SPEC = {"tools": {"noisy": {"input": {"properties": {"text": {}}}}}}


def start(project, env=None):
    pipe = subprocess.PIPE
    return subprocess.Popen(
        project.command(),
        env=project.environment(env),
        cwd="/",
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
    )


def line(request_id, method, **params):
    request = {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params}
    return json.dumps(request, ensure_ascii=False).encode() + b"\n"


def exchange(server, method, **params):
    server.stdin.write(line(1, method, **params))
    server.stdin.flush()
    return json.loads(server.stdout.readline())


def test_noise_goes_to_stderr_in_any_locale(tmp_path):
    project = build(tmp_path, SPEC, handlers=NOISY)
    with start(project, {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}) as server:
        future = META | {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}
        refused = exchange(server, "tools/list", _meta=future)
        reply = exchange(
            server, "tools/call", name="noisy", arguments={"text": "雪"}, _meta=META
        )
        rest, log = server.communicate(timeout=60)
    assert "2026-07-28" in refused["error"]["data"]["supported"]
    assert reply["result"]["structuredContent"] == {"text": "雪"}
    assert (rest, server.returncode) == (b"", 0)
    for noise in (b"at import", b"in a call", b"on the descriptor", b"from a child ''"):
        assert noise in log


@pytest.mark.parametrize(
    ("handlers", "env", "said"),
    [
        ("", {"DEMO_TIMEOUT_SECONDS": "soon"}, "DEMO_TIMEOUT_SECONDS must be a number"),
        ("import absent", {}, "No module named 'absent' (handlers.py, line 1)"),
        ("raise SystemExit('Set POOL.')", {}, "Set POOL. (handlers.py, line 1)"),
        ("def lifespan(): return 1", {}, "must yield its state"),
    ],
)
def test_a_failed_start_is_one_line_while_stdin_is_open(tmp_path, handlers, env, said):
    with start(build(tmp_path, SPEC, handlers=handlers), env) as server:
        assert server.wait(60) == 1
        [error] = server.stderr.read().decode().splitlines()
    assert error.startswith("error: ") and said in error


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    names = ["orphaned", "misnamed", "misreported", "stuck", "brief"]
    spec = {"tools": {name: {} for name in names}}
    return build(tmp_path_factory.mktemp("awkward"), spec, handlers=AWKWARD)


async def test_no_call_takes_the_server_with_it(awkward, era):
    async def hear(*_):
        pass

    async with Client(awkward.stdio(), mode=era) as client:
        for tool, said in [
            ("orphaned", "fault in the server"),
            ("misnamed", "No caf?.txt"),
            ("misreported", "done"),
            ("brief", "done"),
        ]:
            assert said in text_of(await client.call_tool(tool, progress_callback=hear))


def test_at_the_end_of_input_quick_calls_are_answered_and_stuck_ones_dropped(awkward):
    calls = [line(n, "tools/call", name=n, _meta=META) for n in ("stuck", "brief")]
    with start(awkward) as server:
        exchange(server, "tools/list", _meta=META)
        output, log = server.communicate(b"".join(calls), timeout=60)
    replies = {each["id"]: each for each in map(json.loads, output.splitlines())}
    assert replies["brief"]["result"]["content"][0]["text"] == "done"
    assert "error" in replies["stuck"]
    assert b"shut down" in log
    assert server.returncode == 0


def test_sigterm_runs_the_shut_down_hook_while_stdin_is_open(awkward):
    with start(awkward) as server:
        exchange(server, "tools/list", _meta=META)
        server.terminate()
        assert server.wait(60) == 0
        assert b"shut down" in server.stderr.read()
