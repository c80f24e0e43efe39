"""Output folders that are shared between builds, or that hold links."""

import errno
import fcntl
import runpy
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from mcpgen.output import lock
from tests.support import build, cli, write_spec

PAUSED_BUILD = """
import sys
from mcpgen.build import Build
from mcpgen.cli import main

def write(build, write=Build.write):
    print("prepared", flush=True)
    sys.stdin.readline()
    write(build)

Build.write = write
main()
"""


def with_tool(name):
    return {"tools": {name: {"description": "Does it."}}}


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, *arguments], encoding="utf-8", **pipes)


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_second_build_waits_for_the_first(tmp_path, is_killed):
    out = tmp_path / "out"
    one, two = (
        [
            "build",
            write_spec(tmp_path / name, with_tool(name)),
            "--no-lint",
            "--out",
            out,
        ]
        for name in ("one", "two")
    )
    with start("-c", PAUSED_BUILD, *one) as first:
        assert first.stdout.readline() == "prepared\n"
        second = start("-m", "mcpgen", *two)
        assert second.stderr.readline() == f"Waiting for another build in {out}.\n"
        assert not any(out.iterdir())
        if is_killed:
            first.kill()
        first.communicate(timeout=120)
    second.communicate(timeout=120)
    assert second.returncode == 0
    assert cli(*two, "--check").exit_code == 0
    assert not list(out.glob("demo/schemas/one*"))
    assert [path.name for path in out.rglob("*mcpgen*")] == [".mcpgen-manifest.json"]
    handlers = (out / "demo/demo_mcp/handlers.py").read_text("utf-8")
    assert ("def one" in handlers, "def two" in handlers) == (not is_killed, True)


def as_on_windows(monkeypatch, temporary):
    def locking(descriptor, mode, _):
        try:
            fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            raise OSError(errno.EACCES, "Permission denied") from None

    msvcrt = SimpleNamespace(
        locking=locking, LK_NBLCK=fcntl.LOCK_EX, LK_UNLCK=fcntl.LOCK_UN
    )
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msvcrt", msvcrt)
        patch.setattr(sys, "platform", "win32")
        return runpy.run_path(lock.__file__)["locked"]


@pytest.mark.parametrize("windows", [False, True])
def test_the_lock_is_one_for_every_path_and_leaves_nothing(
    tmp_path, monkeypatch, windows
):
    locked = as_on_windows(monkeypatch, tmp_path) if windows else lock.locked
    (project := tmp_path / "project").mkdir()
    (tmp_path / "link").symlink_to(project)
    is_waiting, order = threading.Event(), []

    def follow():
        with locked(tmp_path / "link/out", lambda _: is_waiting.set()):
            order.append("second")

    with locked(project / "out", pytest.fail):
        (second := threading.Thread(target=follow, daemon=True)).start()
        assert is_waiting.wait(60)
        order.append("first")
    second.join(60)
    assert order == ["first", "second"]
    assert not any(project.iterdir())


def test_a_file_system_without_locks_is_built_in(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", refuse)
    assert (build(tmp_path, with_tool("one")).package / "server.py").is_file()


def test_a_subfolder_may_link_to_another_file_system(tmp_path):
    memory = Path("/dev/shm")
    if not memory.is_dir() or memory.stat().st_dev == tmp_path.stat().st_dev:
        pytest.skip("there is no second file system")
    link = tmp_path / "generated/demo/schemas"
    link.parent.mkdir(parents=True)
    with tempfile.TemporaryDirectory(dir=memory) as elsewhere:
        link.symlink_to(elsewhere)
        for name in ("one", "two"):
            build(tmp_path, with_tool(name))
        written = {path.name.partition(".")[0] for path in Path(elsewhere).iterdir()}
    assert link.is_symlink()
    assert written == {"tools", "two"}


def test_a_dangling_link_at_handlers_is_kept(tmp_path):
    link = tmp_path / "generated/demo/demo_mcp/handlers.py"
    link.parent.mkdir(parents=True)
    link.symlink_to("../../../src/mine.py")
    spec = write_spec(tmp_path, with_tool("one"))
    refused = cli("build", spec, "--no-lint", "--out", tmp_path / "generated")
    assert refused.exit_code == 1
    assert "../../../src/mine.py, whose folder does not exist" in refused.stderr
    (tmp_path / "src").mkdir()
    build(tmp_path, spec)
    assert link.is_symlink()
    assert "def one" in (tmp_path / "src/mine.py").read_text("utf-8")


def test_a_killed_build_leaves_nothing_for_good_beside_linked_handlers(tmp_path):
    link = build(tmp_path, with_tool("one")).package / "handlers.py"
    (tmp_path / "src").mkdir()
    link.symlink_to(link.rename(tmp_path / "src/mine.py"))
    spec = write_spec(tmp_path, with_tool("two"))
    dying = "import os, mcpgen.cli; os.fsync = os._exit; mcpgen.cli.main()"
    arguments = ["build", spec, "--no-lint", "--out", tmp_path / "generated"]
    start("-c", dying, *arguments).communicate(timeout=120)
    assert len(list((tmp_path / "src").iterdir())) == 2
    build(tmp_path, spec)
    assert [path.name for path in (tmp_path / "src").iterdir()] == ["mine.py"]
