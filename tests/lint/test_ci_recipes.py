import re
import shlex
import subprocess

import pytest
import yaml

from tests.support import ROOT, bash, cli, commit_all, program, write_files

WORKFLOW = ROOT / "docs" / "github-workflow.yml"
SPEC = """\
mcpgen: 1
name: shop
tools:
  get_invoice:
    description: Returns one invoice's vendor and due date.
    annotations: {readOnlyHint: true}
"""


def test_the_workflow_passes_actionlint():
    done = subprocess.run(
        [program("actionlint"), WORKFLOW], capture_output=True, check=False
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("after", "status"),
    [
        (SPEC + "title: Shop\n", 0),
        (SPEC.replace("get_invoice", "get_bill"), 1),
        (None, 1),
    ],
    ids=["compatible", "breaking", "removed"],
)
def test_the_workflows_diff_step(tmp_path, after, status):
    write_files(tmp_path, {"specs/my shop.yaml": SPEC, "specs/data/rows.csv": "a\n"})
    commit_all(tmp_path)
    (tmp_path / "specs" / "my shop.yaml").unlink()
    write_files(
        tmp_path,
        {"specs/new.yaml": SPEC} | ({"specs/my shop.yaml": after} if after else {}),
    )

    step = yaml.safe_load(WORKFLOW.read_bytes())["jobs"]["contract"]["steps"][-1]
    done = bash(step["run"], tmp_path, "-e", env={"BASE": "HEAD"})
    assert done.returncode == status, done.stdout
    assert ("::error" in done.stdout) == bool(status)


def test_the_hooks_pass_and_fail(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())

    def statuses():
        for hook in hooks:
            assert re.search(hook["files"], "specs/shop.yaml")
            files = ["specs/shop.yaml"] if hook.get("pass_filenames", True) else []
            yield cli(
                *shlex.split(hook["entry"])[1:], *hook.get("args", ()), *files
            ).exit_code

    write_files(tmp_path, {"specs/shop.yaml": SPEC})
    assert cli("build", "specs").exit_code == 0
    assert list(statuses()) == [0, 0]
    write_files(tmp_path, {"specs/shop.yaml": re.sub("Returns.*", "TODO", SPEC)})
    assert list(statuses()) == [1, 1]
