"""Standard output carries the protocol and nothing else."""

import json
import subprocess

from tests.support import build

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


def exchange(server, method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    server.stdin.write(json.dumps(request, ensure_ascii=False).encode() + b"\n")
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


def test_a_failed_start_ends_the_process_while_stdin_is_open(tmp_path):
    with start(build(tmp_path, SPEC), {"DEMO_TIMEOUT_SECONDS": "soon"}) as server:
        assert server.wait(60) == 1
        assert (
            server.stderr.read().strip()
            == b"error: DEMO_TIMEOUT_SECONDS must be a number above zero."
        )
