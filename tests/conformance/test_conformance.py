"""The official suite, against a server generated from conformance.yaml."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.support import Project, cli, node_modules, program

HERE = Path(__file__).parent
UNSCORED = {
    "2026-07-28": [
        "json-schema-2020-12",
        "http-header-validation",
        "http-custom-header-server-validation",
    ],
    "2025-11-25": ["json-schema-2020-12", "server-session-lifecycle"],
}
# That scenario answers a question that was never put. Such an answer never counts.
WARNINGS = {"2026-07-28": ["sep-2322-ignore-unexpected-params"], "2025-11-25": []}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("conformance")
    built = cli("build", HERE / "conformance.yaml", "--out", folder)
    assert built.exit_code == 0, built.output
    project = Project(folder / "conformance")
    shutil.copy(HERE / "handlers.py", project.package)
    with project.http() as running:
        yield running


@pytest.mark.parametrize(
    ("revision", "count"), [("2026-07-28", 37), ("2025-11-25", 30)]
)
def test_every_required_scenario_passes(server, tmp_path, revision, count):
    suite = node_modules() / "@modelcontextprotocol" / "conformance"
    options = ["--url", server.url, "--requirements", revision, "-o", tmp_path]
    done = subprocess.run(
        [program("node"), suite / "dist" / "index.js", "server", *options],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
    )

    def checks(scenario, status):
        [file] = tmp_path.glob(f"server-{scenario}-????-??-??T*/checks.json")
        every = json.loads(file.read_text("utf-8"))
        return [check for check in every if check["status"] == status]

    listed = (suite / "requirements" / f"{revision}.yaml").read_text("utf-8")
    required = yaml.safe_load(listed)["server"]
    assert len(required) == count
    scenarios = required + UNSCORED[revision]
    assert [check for each in scenarios for check in checks(each, "FAILURE")] == []
    assert [each for each in scenarios if not checks(each, "SUCCESS")] == []
    warned = [check["id"] for each in scenarios for check in checks(each, "WARNING")]
    assert warned == WARNINGS[revision]
    assert done.returncode == 0, done.stdout + done.stderr
