import subprocess
import sys
from xml.etree import ElementTree

import pytest

from mcpgen.devloop.subset import differences
from tests.http.upstream import Answer, Upstream, serving
from tests.support import build, cli, write_files, write_spec

SPEC = """
auth:
  keys: [{env: DEMO_KEY, subject: ana}]
tools:
  whoami:
    annotations: {readOnlyHint: true}
    claims: {team: team}
    examples:
      - {arguments: {}, claims: {team: red}, result: {team: red, tags: [b], note: hi}}
      - {arguments: {}, error: no valid `team` claim}
      - {ask: Who am I?}
  interview:
    annotations: {readOnlyHint: true}
    asks: [elicitation, sampling]
    examples:
      - {arguments: {}, answers: [{age: 7}, A poem], result: {age: 7, poem: A poem}}
      - {arguments: {}, answers: [{age: 7}]}
      - {arguments: {}, answers: [{age: 7}, A poem, Another]}
  crash:
    annotations: {readOnlyHint: true}
    examples:
      - {arguments: {}}
      - {arguments: {}, error: something else}
  erase:
    approval: Erase?
    examples:
      - {arguments: {}, result: {erased: true}}
      - {arguments: {}, error: anything}
"""
HANDLERS = """
from pathlib import Path
from .mine.words import NOTE

print("imported")

def whoami(args, ctx):
    Path(__file__).with_name("litter.txt").touch()
    return {"team": args["team"], "tags": ("a", "b"), "note": NOTE}

async def interview(args, ctx):
    answer = await ctx.elicit("Age?", {"properties": {"age": {"type": "integer"}}})
    return {**answer.content, "poem": await ctx.sample("Write")}

def crash(args, ctx):
    print("before the \\x1b[2J crash")
    return 1 / 0

def erase(args, ctx):
    return {"erased": True}
"""


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = build(tmp_path_factory.mktemp("examples"), SPEC, handlers=HANDLERS)
    write_files(project.package, {"mine/words.py": "NOTE = 'hi'"})
    return project


def run(project, *options):
    out = project.root.parent
    return cli("test", out.parent / "spec.yaml", "--out", out, *options)


def test_each_outcome_is_reported_and_the_build_is_untouched(project, tmp_path):
    before = snapshot(project.root)
    result = run(project, "--junit", tmp_path / "new" / "junit.xml")
    assert snapshot(project.root) == before
    assert result.exit_code == 1
    assert result.output.endswith("3 passed, 4 failed, 2 skipped.\n")
    assert "answer 2 must be text" in result.output
    assert "the tool never asked for this answer" in result.output
    assert f'File "{project.package / "handlers.py"}", line 17' in result.output
    assert "before the \\x1b[2J crash" in result.output
    assert '"outcome"' not in result.output and "imported" not in result.output

    [suite] = ElementTree.parse(tmp_path / "new" / "junit.xml").getroot()
    counts = [suite.get(key) for key in ("tests", "failures", "errors", "skipped")]
    assert counts == ["9", "4", "0", "2"]
    failed = [case.get("name") for case in suite if case.find("failure") is not None]
    assert failed == ["interview #2", "interview #3", "crash #1", "crash #2"]


def test_write_runs_and_approves_the_rest(project):
    output = run(project, "--write").output
    assert "ok   erase #1" in output
    assert 'expected an error, got {"erased": true}' in output


@pytest.mark.parametrize(
    ("handlers", "reason"),
    [
        ("import no_such_package", "under `dependencies`"),
        ("def (", "handlers.py:1:5: error"),
        ("def lifespan():\n    raise SystemExit('no')\n    yield", "SystemExit: no"),
    ],
)
def test_a_server_that_cannot_start_does_not_stop_the_next(tmp_path, handlers, reason):
    tool = (
        "tools: {t: {annotations: {readOnlyHint: true}, examples: [{arguments: {}}]}}"
    )
    write_files(
        tmp_path,
        {
            "a.yaml": f"mcpgen: 1\nname: a\n{tool}",
            "b.yaml": f"mcpgen: 1\nname: b\n{tool}",
            "out/a/a_mcp/handlers.py": handlers,
            "out/b/b_mcp/handlers.py": "def t(args, ctx): pass",
        },
    )
    junit = tmp_path / "junit.xml"
    result = cli("test", tmp_path, "--out", tmp_path / "out", "--junit", junit)
    assert result.exit_code == 1
    assert reason in result.stderr
    assert str(tmp_path / "out" / "a" / "a_mcp" / "handlers.py") in result.stderr
    assert result.output.endswith("1 passed, 1 of the specs not run.\n")
    assert [s.get("errors") for s in ElementTree.parse(junit).getroot()] == ["1", "0"]


def test_a_handler_that_hangs_fails_and_does_not_hold_up_the_exit(tmp_path):
    spec = "tools: {t: {timeout_seconds: 0.1, examples: [{arguments: {}}]}}"
    hangs = "import time\nt = lambda *_: time.sleep(999)"
    write_spec(tmp_path, spec, {"generated/demo/demo_mcp/handlers.py": hangs})
    command = [sys.executable, "-m", "mcpgen", "test", "spec.yaml", "--write"]
    done = subprocess.run(
        command, cwd=tmp_path, capture_output=True, timeout=120, check=False
    )
    assert done.returncode == 1
    assert b"t took longer than 0.1 seconds" in done.stdout


def test_only_an_example_without_upstream_reaches_the_api(tmp_path, monkeypatch):
    spec = write_spec(
        tmp_path,
        """
        sources:
          api: {url: "${API_URL}"}
          unused: {database: "${UNSET_DATABASE_URL}"}
        tools:
          get:
            annotations: {readOnlyHint: true}
            input: {properties: {id: {type: integer}}, required: [id]}
            http: {source: api, path: "/{id}"}
            examples:
              - {arguments: {id: 1}, upstream: {json: {from: a}}, result: {from: a}}
              - {arguments: {id: 2}, result: {from: live}}
              - {arguments: {id: 3}, upstream: {status: 503, text: Über}, error: Über}
        """,
    )
    offline = cli("test", spec).output
    assert "Set the environment variable API_URL" in offline
    assert offline.endswith("2 passed, 1 failed.\n")
    with serving(Upstream()) as api:
        api.will(Answer({"from": "live"}))
        monkeypatch.setenv("API_URL", api.url)
        live = cli("test", spec)
    assert (live.exit_code, api.only.target) == (0, "/2"), live.output


def test_a_missing_package_prints_its_install_command(tmp_path):
    spec = """
        dependencies: [no-such-package>=2, click, "absent; python_version < '3'"]
        tools: {t: {annotations: {readOnlyHint: true}, examples: [{arguments: {}}]}}
    """
    result = cli("test", write_spec(tmp_path, spec))
    assert result.exit_code == 1
    assert " install " in result.stderr
    assert result.stderr.endswith(" 'no-such-package>=2' [environment]\n")


@pytest.mark.parametrize(
    ("expected", "actual", "problem"),
    [
        ({"a": {"b": 1}}, {"a": {"b": 1.0, "c": 2}, "d": 3}, None),
        ([1, 3], [0, 1, 2, 3, 4], None),
        ([{}, {"a": 1}], [{"a": 1}, {"a": 1}], None),
        ([], [], None),
        ([], [1], "expected [], got [1]"),
        ([3, 1], [1, 3], "is in the reply, but not after the item above it"),
        ([1, 2], [1], "expected 2, but the list ends after item 1"),
        ([1], [], "expected 1, but the list is empty"),
        (1, True, "expected 1, got true"),
        ([False], [0], "expected false, got 0"),
        ("1", 1, 'expected "1", got 1'),
        ({}, [], "expected {}, got []"),
        ({"a": None}, {}, "expected null, but the reply has no such key"),
        (
            [{"id": 2, "n": 5}],
            [{"id": 1, "n": 0}, {"id": 2, "n": 6}],
            "expected 5, got 6 in the nearest of 2 items",
        ),
    ],
)
def test_subsets(expected, actual, problem):
    found = [each.problem for each in differences(expected, actual)]
    assert found == ([problem] if problem else [])
