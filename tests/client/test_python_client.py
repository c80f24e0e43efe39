"""The generated Python client's types and errors."""

import asyncio
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.support import ROOT, build, free_port, write_files

SPEC = """
tools:
  patch:
    input:
      properties:
        hive: {type: integer}
        note: {type: [string, "null"]}
      required: [hive]
    output:
      properties: {hive: {type: integer}, note: {type: [string, "null"]}}
      required: [hive]
  pay: {approval: Pay?}
  die: {}
  nap: {}
  count: {}
  echo: {input: {properties: {value: {}}}}
resources:
  motto: {uri: "x://motto", text: Keep calm.}
"""
HANDLERS = """
import asyncio, os

def patch(args, ctx):
    return args

def pay(args, ctx):
    return "paid"

def die(args, ctx):
    os._exit(1)

echo = patch

async def count(args, ctx):
    for done in range(50):
        await ctx.progress(done)

async def nap(args, ctx):
    await asyncio.sleep(60)
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build(tmp_path_factory.mktemp("client"), SPEC, handlers=HANDLERS)


@pytest.fixture(scope="module")
def package(project):
    return project.client()


async def test_left_out_is_not_null(project, package):
    async with package.DemoClient(project.server()) as client:
        assert await client.patch(hive=1) == {"hive": 1}
        assert await client.patch(hive=1, note=package.OMIT) == {"hive": 1}
        assert await client.patch(hive=1, note=None) == {"hive": 1, "note": None}


async def test_a_value_is_never_sent_as_another(project, package):
    async with package.DemoClient(project.server()) as client:
        reply = await client.echo(value=[{"a": package.OMIT, "b": None}])
        assert reply.data == {"value": [{"b": None}]}
        for value in (float("nan"), {"a": [float("inf")]}, [package.OMIT]):
            with pytest.raises(ValueError, match="cannot be sent"):
                await client.echo(value=value)


def test_progress_is_heard_in_order_before_the_call_returns(project, package, era):
    heard = []
    with package.SyncDemoClient(
        project.command(),
        env=project.environment(),
        mode=era,
        on_progress=lambda done, *_: heard.append(done),
    ) as client:
        client.count()
        assert heard == list(range(50))


async def test_nothing_is_requested_after_a_call_has_taken_effect(
    project, package, era
):
    server, methods = project.server(), []

    async def note(request, call_next):
        methods.append(request.method)
        return await call_next(request)

    server.middleware.append(note)
    async with package.DemoClient(server, mode=era) as client:
        await client.patch(hive=1)
        await client.patch(hive=2)
    assert methods[-3:] == ["tools/list", "tools/call", "tools/call"]


def test_types_know_their_optional_keys(package):
    assert package.types.PatchOutput.__required_keys__ == {"hive"}


def test_a_type_checker_catches_misuse(project):
    misuse = """from demo_client import SyncDemoClient

with SyncDemoClient() as client:
    good: int = client.patch(hive=1, note=None)["hive"]
    client.patch(hive="1")
    client.patch(note="x")
    client.patch(hive=1)["hvie"]
"""
    folder = project.root / "clients" / "python"
    write_files(folder, {"misuse.py": misuse})
    cache = f"--cache-dir={ROOT / '.mypy_cache' / 'generated'}"
    command = [sys.executable, "-m", "mypy", "--strict", cache, "misuse.py"]
    report = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False
    ).stdout
    assert [
        line.split(":")[1] for line in report.splitlines() if ": error" in line
    ] == ["5", "6", "7"]


async def test_errors_are_typed(project, package, era):
    async with package.DemoClient(project.server(), mode=era, timeout=2) as client:
        with pytest.raises(package.ToolError, match="hive: is required"):
            await client.call_tool("patch")
        with pytest.raises(package.ProtocolError, match="Unknown tool"):
            await client.call_tool("gone")
        with pytest.raises(package.CallTimeoutError):
            await client.nap()
    with pytest.raises(package.ClientError, match="Not connected"):
        await client.patch(hive=1)


@pytest.mark.parametrize("said", [True, False, "no"])
async def test_only_true_approves(project, package, era, said):
    async with package.DemoClient(
        project.server(), mode=era, on_approval=lambda question: said
    ) as client:
        if said is True:
            assert (await client.pay()).text == "paid"
        else:
            with pytest.raises(package.ToolError, match="Not approved"):
                await client.pay()


async def test_an_option_of_none_is_not_given(project, package, era):
    async with package.DemoClient(
        project.server(), mode=era, on_approval=None, env=None
    ) as client:
        with pytest.raises(package.ClientError, match="does not offer it"):
            await client.pay()


async def test_the_callers_own_exception_is_not_wrapped(project, package, era):
    with pytest.raises(KeyError):
        async with package.DemoClient(project.server(), mode=era):
            raise KeyError


@pytest.mark.parametrize("kind", ["url", "missing command", "failing command"])
def test_a_server_that_is_not_there(package, era, kind):
    address = f"127.0.0.1:{free_port()}/mcp"
    target, place = {
        "url": (f"http://{address}?key=hunter2", f"http://{address}"),
        "missing command": (["no-such-program"], "no-such-program"),
        "failing command": ([sys.executable, "-c", "exit(1)"], sys.executable),
    }[kind]
    with (
        pytest.raises(package.ConnectionFailedError) as caught,
        package.SyncDemoClient(target, mode=era),
    ):
        pass
    assert str(caught.value).startswith(f"Could not connect to {place}: ")


@pytest.mark.parametrize("target", ["", [], "localhost:8000/mcp", "python -m demo_mcp"])
def test_what_is_neither_url_nor_command(package, target):
    with pytest.raises(package.ConnectionFailedError, match="as a command in a list"):
        package.SyncDemoClient(target)


async def test_a_server_that_dies(project, package, era):
    async with package.DemoClient(
        project.command(), env=project.environment(), mode=era
    ) as client:
        with pytest.raises(package.ConnectionFailedError):
            await client.die()
    with project.http() as running:
        async with package.DemoClient(running.url, mode=era) as client:
            for _ in range(2):
                with pytest.raises(package.ConnectionFailedError):
                    await client.die()


async def test_a_watcher_learns_that_the_server_has_gone(project, era, monkeypatch):
    package = project.client()
    monkeypatch.setattr(package._runtime.connection, "_PING_SECONDS", 0.05)
    client = package.DemoClient(project.command(), env=project.environment(), mode=era)
    with pytest.raises(package.ConnectionFailedError):
        async with client, client.watch("x://motto") as changes, asyncio.timeout(30):
            with suppress(package.ConnectionFailedError):
                await client.die()
            await anext(changes)


def test_a_misspelt_option_is_refused(package):
    with pytest.raises(TypeError, match="tokn"):
        package.DemoClient(tokn="x")
