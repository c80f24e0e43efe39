import json
import subprocess
import sys

import pytest

from mcpgen.lint.rules import all_rules
from mcpgen.lint.run import lint_spec
from mcpgen.spec.reader import load_spec
from tests.lint.linting import complaints, findings, rules, tool, write_json
from tests.support import ROOT, cli, write_files, write_spec

VAGUE = """
tools:
  get_invoice:
    description: Does stuff.
    annotations: {readOnlyHint: true}
"""


@pytest.mark.parametrize(
    ("description", "plain", "strict"),
    [
        ("Returns a bill's vendor and due date.", 0, 0),
        ("Does stuff.", 0, 1),
        ("", 1, 1),
    ],
)
def test_exit_status(tmp_path, description, plain, strict):
    path = write_json(tmp_path, [tool(description=description)])
    assert cli("lint", path).exit_code == plain
    assert cli("lint", path, "--strict", "--format", "sarif").exit_code == strict


def test_text_shows_the_line_and_what_to_write(tmp_path):
    spec = write_spec(tmp_path, VAGUE)
    assert cli("lint", spec).stdout.splitlines()[:4] == [
        (
            f'{spec}:4:18: warning: `get_invoice`: the description is vague ("stuff");'
            " say what it acts on and what comes back [vague]"
        ),
        "    4 |     description: Does stuff.",
        "      |                  ^",
        "0 errors, 1 warning and 0 info in 1 file.",
    ]


def test_info_is_folded_unless_verbose(tmp_path):
    tools = [tool("a", "Returns ripe apples."), tool("b", "Returns dented cars.")]
    path = write_json(tmp_path, tools)
    assert "(and 1 more; see --verbose)" in cli("lint", path).stdout
    assert cli("lint", path, "-v").stdout.count("[no-usage-guidance]") == 2


@pytest.mark.parametrize(
    "wrap",
    [
        lambda tools: tools,
        lambda tools: {"source": {}, "tools": tools},
        lambda tools: {"jsonrpc": "2.0", "id": 1, "result": {"tools": tools}},
    ],
)
def test_every_shape_of_list(tmp_path, wrap):
    path = write_json(tmp_path, wrap([tool(description="Does stuff.")]))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    [found] = findings(path)
    assert list(found) == [
        "rule",
        "severity",
        "message",
        "file",
        "line",
        "column",
        "tool",
    ]
    line = path.read_text("utf-8-sig").splitlines()[found["line"] - 1]
    assert line[found["column"] - 1 :].startswith('"Does stuff."')


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"hello": 1}, "expected a spec"),
        (7, "a spec is a mapping"),
        ({"openapi": "3.1.0"}, "mcpgen import"),
        ({"jsonrpc": "2.0", "error": {"message": "No token"}}, "No token"),
        ({"result": {"tools": 3}}, "`tools` must be a list"),
        ([{"description": "x"}], "no `name`"),
        (["get_invoice"], "must be an object"),
    ],
)
def test_other_json_is_explained(tmp_path, data, said):
    [found] = findings(write_json(tmp_path, data))
    assert found["severity"] == "error"
    assert said in found["message"]


def test_a_bad_file_or_entry_hides_nothing_else(tmp_path):
    write_files(
        tmp_path, {"broken.yaml": "a: [", "wrong.yaml": "mcpgen: 1\nname: x\ntols: {}"}
    )
    write_spec(tmp_path, VAGUE)
    write_json(tmp_path, [3, tool(description="")])
    write_json(tmp_path, [{"name": "Ana"}], "customers.json")
    assert rules(tmp_path) == [
        "syntax",
        "vague",
        "tool-list",
        "missing-description",
        "spec",
    ]


def test_findings_point_into_shared_schemas_and_wrapped_outputs(tmp_path):
    spec = write_spec(
        tmp_path,
        """\
        schemas:
          Filter:
            description: What to match.
            properties:
              timeout: {type: integer}
        tools:
          get_invoice:
            description: Returns each bill's vendor and due date.
            annotations: {readOnlyHint: true}
            input:
              properties:
                filter: {$ref: "#/schemas/Filter"}
            output:
              type: array
              items:
                properties:
                  price_usd: {type: number}
        """,
    )
    assert [(f["rule"], f["line"], f["tool"]) for f in complaints(spec)] == [
        ("missing-unit", 5, "get_invoice"),
        ("fractional-money", 17, "get_invoice"),
    ]


def test_levels_and_ignores(tmp_path):
    raised = write_spec(tmp_path, VAGUE + "lint: {rules: {vague: error}}")
    assert cli("lint", raised).exit_code == 1
    assert cli("lint", raised, "--rule", "vague=info", "--strict").exit_code == 0
    off = "lint: {rules: {vague: off, adds-little: off}}"
    assert rules(write_spec(tmp_path, VAGUE + off)) == []
    assert findings(write_spec(tmp_path, VAGUE + "    lint: {ignore: [vague]}")) == []


def test_an_unknown_rule_is_an_error(tmp_path):
    spec = write_spec(
        tmp_path, VAGUE + "    lint: {ignore: [vauge]}\nlint: {rules: {x: off}}"
    )
    errors = [f for f in findings(spec) if f["rule"] == "lint-settings"]
    assert [f["line"] for f in errors] == [6, 7]
    assert "did you mean `vague`?" in errors[0]["message"]


@pytest.mark.parametrize(
    "flags",
    [
        ["--rule", "vauge=off"],
        ["--rule", "vague"],
        ["--explain", "x"],
        ["--update-baseline"],
    ],
)
def test_wrong_calls(tmp_path, flags):
    assert cli("lint", write_spec(tmp_path, VAGUE), *flags).exit_code == 2


def test_a_config_file_serves_a_list(tmp_path):
    write_json(tmp_path, [tool(description="Does stuff."), tool("b.c", "")])
    settings = (
        "lint: {hosts: [cursor]}\ntools: {get_invoice: {lint: {ignore: [vague]}}}"
    )
    write_files(tmp_path, {"lint.yaml": settings})
    assert rules(tmp_path, "--config", tmp_path / "lint.yaml") == [
        "missing-description"
    ]
    write_files(tmp_path, {"lint.yaml": "lint: {rule: {}}"})
    result = cli("lint", tmp_path, "--config", tmp_path / "lint.yaml")
    assert result.exit_code == 1
    assert "lint.yaml:1:8: error: unknown key `rule`" in result.stderr


def test_a_baseline_accepts_old_findings_only(tmp_path, monkeypatch):
    old = tool(description="")
    first, second = (
        write_json(tmp_path, [old]),
        write_json(tmp_path, [old], "more.json"),
    )
    baseline = ["--baseline", tmp_path / "ci" / "accepted.json"]
    assert rules(first, *baseline) == ["lint-settings"]
    assert cli("lint", first, *baseline, "--update-baseline").exit_code == 0
    assert rules(second, *baseline) == ["missing-description"]
    assert cli("lint", second, *baseline, "--update-baseline").exit_code == 0

    write_json(tmp_path, [tool("get_vendor", ""), old])
    monkeypatch.chdir(tmp_path / "ci")
    found = complaints("../tools.json", "--baseline", "accepted.json")
    assert [each["tool"] for each in found] == ["get_vendor"]


def test_a_file_that_is_no_baseline_is_not_overwritten(tmp_path):
    path = write_json(tmp_path, [tool(description="")])
    before = path.read_bytes()
    result = cli("lint", path, "--baseline", path, "--update-baseline")
    assert (result.exit_code, path.read_bytes()) == (1, before)


def test_lint_spec_applies_the_specs_baseline(tmp_path):
    spec = write_spec(tmp_path, VAGUE)
    assert [each.rule for each in lint_spec(load_spec(spec)[0])] == ["vague"]
    write_spec(tmp_path, VAGUE + "lint: {baseline: accepted.json}")
    assert cli("lint", spec, "--update-baseline", "--strict").exit_code == 0
    assert lint_spec(load_spec(spec)[0]) == []
    assert cli("lint", tmp_path, "--strict").exit_code == 0


def test_explain():
    text = cli("lint", "--explain", "vague").stdout
    assert all_rules()["vague"].bad in text
    assert all_rules()["vague"].good in text
    listed = cli("lint", "--explain", "all").stdout.splitlines()
    assert sorted(line.split()[0] for line in listed) == sorted(all_rules())


def test_lint_loads_nothing_heavy():
    script = (
        "import json, sys; from mcpgen.cli import main\n"
        "main(['lint', 'specs'], standalone_mode=False)\n"
        "print(json.dumps(list(sys.modules)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True
    )
    loaded = set(json.loads(done.stdout.splitlines()[-1]))
    assert "mcpgen.lint.rules.vague" in loaded
    assert not loaded & {"mcp", "jsonschema", "rich", "duckdb", "numpy", "jinja2"}
