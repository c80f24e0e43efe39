"""A real server process: how it starts, how it fails to, and how it stops."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import anyio.to_thread
import httpx2
import pytest
from mcp.client.oauth import ClientCredentialsAuth

from tests.production.glaze import (
    KEY,
    READ_KEY,
    approve,
    audit_lines,
    call,
    data,
    error_text,
    eventually,
    initialize,
    request,
)
from tests.support import ERAS, build, free_port, stop, wait_for_port


def failure(project, *arguments, env=None):
    done = subprocess.run(
        project.command("--http", "--port", 0, *arguments),
        env=project.environment(env),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )
    assert done.returncode == 1, done.stderr
    [line] = done.stderr.splitlines()
    return line


def test_no_credential_stops_every_worker_with_one_line(glaze, ran):
    env = {"GLAZE_KEY": "", "GLAZE_READ_KEY": ""}
    line = failure(glaze, "--workers", 2, env=env)
    assert line.startswith("error: No credential is configured. Set GLAZE_KEY")


def test_a_fault_in_the_start_up_hook_is_placed(glaze, ran):
    line = failure(glaze, env={"BREAK_START": "1"})
    assert line == "error: RuntimeError: the pool is dry (handlers.py, line 10)"


def test_a_port_in_use(unguarded):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"127.0.0.1, port {port}" in failure(unguarded, "--port", port)


def test_without_auth_only_loopback_is_served(unguarded):
    assert "SLIP_ALLOW_ANONYMOUS=true" in failure(unguarded, "--host", "0.0.0.0")


def test_a_proxy_on_loopback_names_the_callers_address(glaze, ran):
    with glaze.http() as server, httpx2.Client(timeout=40) as http:
        for headers in ({"X-Forwarded-For": "192.0.2.7"}, {}):
            http.post(server.url, **call("whoami", token=None, headers=headers))
        addresses = [line["address"] for line in audit_lines(server.log())]
    assert addresses == ["192.0.2.7", "127.0.0.1"]


async def test_the_generated_client_tells_401_from_403(glaze, issuer, ran):
    package = glaze.client()
    env = issuer.env | {"OTEL_EXPORTER_OTLP_ENDPOINT": issuer.url}
    with glaze.http(env=env) as server:
        for era in ERAS:
            for token, why in (
                (None, "requires authorization"),
                ("wrong", "not known"),
                (issuer.token(aud="other"), "another audience"),
            ):
                with pytest.raises(package.AuthenticationError, match=why):
                    async with package.GlazeClient(
                        server.url, token=token, mode=era
                    ) as c:
                        await c.whoami()
            oauth = ClientCredentialsAuth(
                server.url,
                issuer=issuer.url,
                client_id="robot",
                client_secret="s",
                scopes=["read"],
            )
            for who, given, lacks in (
                ("ben", {"token": f"{READ_KEY}\n"}, "more scopes: read fire"),
                ("robot", {"auth": oauth}, "excludes a scope"),
            ):
                async with package.GlazeClient(server.url, mode=era, **given) as c:
                    with pytest.raises(package.ScopeError, match=lacks):
                        await c.fire()
                    assert (await c.call_tool("whoami")).data["subject"] == who
            async with package.GlazeClient(
                server.url, token=KEY, mode=era, on_approval=lambda _: True
            ) as c:
                await c.smash()
    assert ran() == ["smash", "smash"]
    # The process has ended, and has handed over its spans first.
    assert b"tools/call smash" in issuer.spans
    assert b"service.name\x12\x07\n\x05glaze" in issuer.spans


@contextmanager
def started(project, launcher):
    if launcher == "own":
        with project.http() as server:
            yield server.url, server.process
            assert server.process.returncode == 0
            assert "ERROR" not in server.log()
        return
    port = free_port()
    command = [
        sys.executable,
        "-m",
        "uvicorn",
        "glaze_mcp.server:app",
        f"--port={port}",
    ]
    process = subprocess.Popen(command, env=project.environment())
    try:
        wait_for_port(port, process)
        yield f"http://127.0.0.1:{port}/mcp", process
    finally:
        stop(process)


@pytest.mark.parametrize("launcher", ["own", "uvicorn"])
async def test_hanging_up_cancels_a_call_and_sigterm_does_not(launcher, glaze, ran):
    def until(check):
        return anyio.to_thread.run_sync(eventually, check)

    slow = {"name": "wait", "arguments": {"seconds": 2}}
    with started(glaze, launcher) as (url, process):
        async with httpx2.AsyncClient(timeout=40) as http:
            abandoned = asyncio.create_task(
                http.post(url, **call("wait", {"seconds": 50}))
            )
            await until(ran)
            abandoned.cancel()
            await until(lambda: "cancelled" in ran())

            opened = await http.post(url, **initialize())
            session = {"Mcp-Session-Id": opened.headers["Mcp-Session-Id"]}
            in_session = request("tools/call", slow, era="legacy", headers=session)
            listen = request("subscriptions/listen", {"notifications": {}})
            async with (
                http.stream("GET", url, headers=in_session["headers"]) as standing,
                http.stream("POST", url, **listen) as listening,
            ):
                calls = asyncio.gather(
                    http.post(url, **request("tools/call", slow)),
                    http.post(
                        url,
                        **request("tools/call", slow | {"_meta": {"progressToken": 1}}),
                    ),
                    http.post(url, **in_session),
                )
                await until(lambda: ran().count("waiting") == 4)
                process.terminate()
                replies = await calls
                for stream in (standing, listening):
                    assert stream.status_code == 200
                    await stream.aread()
        assert [data(reply) for reply in replies] == [{"waited": 2}] * 3
        assert "notifications/progress" in replies[1].text
        process.wait(20)


STUCK = """
import threading

def lifespan():
    yield
    raise OSError("the pool leaks")

def stuck(args, ctx):
    threading.Event().wait()
"""


@pytest.mark.parametrize("workers", [1, 2])
def test_neither_a_stuck_thread_nor_a_broken_hook_holds_up_the_end(tmp_path, workers):
    spec = {"tools": {"stuck": {"timeout_seconds": 0.1}}}
    project = build(tmp_path, spec, handlers=STUCK)
    with project.http("--workers", workers, env={"DEMO_DRAIN_SECONDS": "0"}) as server:
        assert "took longer" in error_text(httpx2.post(server.url, **call("stuck")))
        server.process.terminate()
        server.process.wait(60)
        assert "error: OSError: the pool leaks (handlers.py, line 6)" in server.log()


def test_workers_finish_each_others_approvals_and_are_replaced(glaze, ran):
    def pid_behind(http):
        """A connection stays with the worker that accepted it."""
        return data(http.post(server.url, **call("whoami")))["pid"]

    with (
        glaze.http("--workers", 2, env={"GLAZE_DRAIN_SECONDS": "1.5"}) as server,
        httpx2.Client(timeout=60) as first,
        httpx2.Client(timeout=60) as second,
    ):
        first_pid = pid_behind(first)
        question = first.post(server.url, **call("smash"))
        # Paused, it cannot win the race for the next connection.
        os.kill(first_pid, signal.SIGSTOP)
        try:
            assert (
                data(second.post(server.url, **approve(question)))["pid"] != first_pid
            )
            refused = second.post(server.url, **call("smash", era="legacy"))
            assert "needs a session" in error_text(refused)
            os.kill(first_pid, signal.SIGCONT)
            again = first.post(server.url, **approve(question))
            assert "used already" in error_text(again)
            assert ran() == ["smash"]
        finally:
            os.kill(first_pid, signal.SIGKILL)

        second_pid = pid_behind(second)
        os.kill(second_pid, signal.SIGKILL)
        eventually(lambda: server.log().count("Starting another") == 2)
        assert pid_behind(second) not in (first_pid, second_pid)

        server.process.terminate()
        ready = server.url.replace("/mcp", "/readyz")
        # One reply for both, since another might come from a worker not yet told.
        eventually(
            lambda: (
                (reply := second.get(ready)).json() == {"status": "draining"}
                and reply.headers["Connection"] == "close"
            )
        )
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.log()
