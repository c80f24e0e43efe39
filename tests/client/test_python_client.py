"""The generated Python client's types and errors."""

import subprocess
import sys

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
"""
HANDLERS = """
import asyncio, os

def patch(args, ctx):
    return args

def pay(args, ctx):
    return "paid"

def die(args, ctx):
    os._exit(1)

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


async def test_the_callers_own_exception_is_not_wrapped(project, package, era):
    with pytest.raises(KeyError):
        async with package.DemoClient(project.server(), mode=era):
            raise KeyError


@pytest.mark.parametrize("kind", ["url", "missing command", "failing command"])
def test_a_server_that_is_not_there(package, era, kind):
    target = {
        "url": f"http://127.0.0.1:{free_port()}/mcp",
        "missing command": ["no-such-program"],
        "failing command": [sys.executable, "-c", "raise SystemExit(1)"],
    }[kind]
    with (
        pytest.raises(package.ConnectionFailedError),
        package.SyncDemoClient(target, mode=era),
    ):
        pass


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


def test_a_misspelt_option_is_refused(package):
    with pytest.raises(TypeError, match="tokn"):
        package.DemoClient(tokn="x")
