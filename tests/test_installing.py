"""Wheels work outside the checkout, and generated packages without mcpgen."""

import json
import os
import shutil
import subprocess
import sys
import venv

import pytest

from tests.support import ROOT, program

ASK = """
import importlib.util, json, sys
from brightline_client import SyncBrightlineClient

assert importlib.util.find_spec("mcpgen") is None
with SyncBrightlineClient([sys.executable, "-m", "brightline_mcp"]) as ap:
    print(json.dumps(ap.get_purchase_order(invoice_number="INV-8303")))
"""


def run(*command, cwd, env=None):
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(python, *arguments, cwd):
    options = ["--python", python, "install", "--quiet", "--no-compile"]
    constraints = ["--constraint", ROOT / "constraints.txt"]
    run(sys.executable, "-m", "pip", *options, *constraints, *arguments, cwd=cwd)


def build_with(site, folder):
    """Runs the mcpgen in `site`, which comes before the checkout on the path."""
    shutil.copytree(ROOT / "specs", folder / "specs")
    env = os.environ | {"PYTHONPATH": str(site)}
    where = run(
        sys.executable,
        "-c",
        "import mcpgen; print(mcpgen.__file__)",
        cwd=folder,
        env=env,
    )
    assert where.startswith(str(site))
    run(
        sys.executable,
        "-m",
        "mcpgen",
        "build",
        "specs/brightline.yaml",
        cwd=folder,
        env=env,
    )
    return folder / "generated" / "brightline"


def test_from_a_wheel_to_a_server_alone_in_its_environment(tmp_path):
    # By way of the sdist, as `python -m build` does it.
    run(
        sys.executable,
        "-m",
        "build",
        "--no-isolation",
        "--outdir",
        tmp_path,
        ROOT,
        cwd=tmp_path,
    )
    [wheel] = tmp_path.glob("*.whl")
    pip(sys.executable, "--no-deps", "--target", "site", wheel, cwd=tmp_path)
    project = build_with(tmp_path / "site", tmp_path)
    (tmp_path / ".gitignore").write_text("*.csv\ndata/\n", "utf-8")

    venv.create(tmp_path / "empty")
    python = shutil.which(
        "python", path=tmp_path / "empty" / ("Scripts" if os.name == "nt" else "bin")
    )
    pip(python, project, project / "clients" / "python", cwd=tmp_path)
    shutil.rmtree(tmp_path / "generated")
    answer = json.loads(run(python, "-c", ASK, cwd=tmp_path / "empty"))
    assert answer["difference_cents"] == 90000


def test_from_a_git_url(tmp_path):
    program("git")
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    options = ["--no-deps", "--no-build-isolation", "--target", "site"]
    pip(sys.executable, *options, f"git+{ROOT.as_uri()}", cwd=tmp_path)
    assert (
        build_with(tmp_path / "site", tmp_path) / "schemas" / "tools.json"
    ).is_file()
