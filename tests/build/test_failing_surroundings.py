"""Builds whose temporary folder or formatter lets them down."""

import os
import subprocess
import sys

import pytest
import ruff

from tests.support import cli, write_spec

SPEC = {"tools": {"one": {"description": "Does it."}}}
# The templates are loaded once in a process.
BUILD = "from mcpgen.cli import main; main()"
FULL_DISK = """
import errno, jinja2.bccache

def refuse(*_):
    raise OSError(errno.ENOSPC, "No space left on device")

jinja2.bccache.Bucket.write_bytecode = refuse
"""


@pytest.mark.parametrize("fault", ["damaged", "taken", "full"])
def test_a_build_does_without_the_template_cache(tmp_path, fault):
    spec = write_spec(tmp_path, SPEC)

    def build(script, out="out"):
        arguments = ["build", spec, "--no-lint", "--out", tmp_path / out]
        done = subprocess.run(
            [sys.executable, "-c", script, *arguments],
            env=os.environ | {"TMPDIR": str(tmp_path)},
            capture_output=True,
            check=False,
        )
        assert (done.returncode, done.stderr) == (0, b"")

    cache = tmp_path / f"_jinja2-cache-{os.getuid()}"
    if fault == "taken":
        cache.touch()
    build(FULL_DISK + BUILD if fault == "full" else BUILD)
    if fault == "damaged":
        entries = list(cache.iterdir())
        for entry in entries:
            os.truncate(entry, 20)
        build(BUILD, "again")
        assert min(entry.stat().st_size for entry in entries) > 20


@pytest.mark.parametrize(
    ("end", "told"), [("kill -9 $$", "signal 9"), ("exit 2", "exit status 2")]
)
def test_a_formatter_that_dies_is_named(tmp_path, monkeypatch, end, told):
    program = tmp_path / "ruff"
    program.write_text(f"#!/bin/sh\n{end}\n", "utf-8")
    program.chmod(0o755)
    monkeypatch.setattr(ruff, "find_ruff_bin", lambda: program)
    failed = cli("build", write_spec(tmp_path, SPEC), "--out", tmp_path / "out")
    assert failed.exit_code == 1
    assert f"ruff ended with {told}" in failed.stderr
    assert not (tmp_path / "out").exists()
