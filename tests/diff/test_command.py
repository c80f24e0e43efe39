import json

import pytest

from mcpgen.diff.rules import RULES
from tests.diff.versions import changes, diff
from tests.support import ROOT, cli, commit_all, write_files, write_spec

OLD = """\
sources:
  shop: {files: {items: absent.csv}}
schemas:
  Size: {type: integer, maximum: 100}
tools:
  find:
    description: Find items.
    input:
      properties:
        size: {$ref: "#/schemas/Size"}
    output:
      properties:
        name: {type: string}
    sql: {source: shop, query: "select name from items limit :size", returns: many}
"""
NEW = OLD.replace("100", "50").replace("Find", "Search for")


def test_text_points_at_the_line_that_was_edited(tmp_path):
    result = diff(tmp_path, OLD, NEW)
    assert result.exit_code == 1
    lines = result.stdout.splitlines()
    assert lines[0].endswith(
        "spec.yaml:4:34: error: tool `find`: argument `size` no longer accepts "
        "a number above `50` [input-narrowed]"
    )
    assert lines[-1] == "1 breaking change, 1 compatible."


def test_a_row_is_found_inside_its_wrapper(tmp_path):
    [found] = changes(tmp_path, OLD, OLD.replace("string", "[string, 'null']"))
    assert found["message"].endswith("output field `items[].name` may now be null")
    assert (found["line"], found["tool"]) == (13, "find")


def test_a_file_as_windows_saves_it_is_no_change(tmp_path):
    old = write_spec(tmp_path, OLD)
    write_files(
        tmp_path, {"new.yaml": "\ufeff" + old.read_text("utf-8").replace("\n", "\r\n")}
    )
    result = cli("diff", old, tmp_path / "new.yaml")
    assert (result.exit_code, result.stdout) == (0, "No changes.\n")


def test_formats_for_programs(tmp_path):
    github = diff(tmp_path, OLD, NEW, "--format", "github").stdout.splitlines()
    assert [line.split()[0] for line in github] == ["::error", "::notice"]
    [run] = json.loads(diff(tmp_path, OLD, NEW, "--format", "sarif").stdout)["runs"]
    assert [each["ruleId"] for each in run["results"]] == ["input-narrowed", "reworded"]


def test_markdown(tmp_path):
    assert diff(tmp_path, OLD, NEW, "--format", "markdown").stdout.splitlines()[2:] == [
        "1 breaking change, 1 compatible.",
        "",
        "### Breaking",
        "",
        "- tool `find`: argument `size` no longer accepts a number above `50` (input-narrowed, line 4)",
        "",
        "### Compatible",
        "",
        "- tool `find`: the description changed (reworded, line 7)",
    ]


def test_markdown_keeps_names_as_text_and_fits_a_comment(tmp_path):
    tools = [{"name": "a`<b>\n@all"}, *({"name": f"tool{n}"} for n in range(2000))]
    text = diff(tmp_path, tools, [], "--format", "markdown").stdout
    assert "- `` tool `a`<b> @all` was removed `` (tool-removed" in text
    assert len(text) < 65_536
    assert text.endswith(" more.\n")


def test_old_from_git(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_spec(tmp_path / "specs", OLD)
    commit_all(tmp_path)
    assert cli("diff", "HEAD:specs/spec.yaml", "specs/spec.yaml").exit_code == 0
    write_spec(tmp_path / "specs", NEW)
    monkeypatch.chdir("specs")
    for old in ("HEAD:specs/spec.yaml", "HEAD:./spec.yaml"):
        assert "1 breaking change" in cli("diff", old, "spec.yaml").stdout
    for old in ("HEAD:nothing.yaml", "unborn:specs/spec.yaml", "HEAD:specs"):
        result = cli("diff", old, "spec.yaml")
        assert result.exit_code == 1
        assert result.stderr.startswith(f"{old}:1:1: error: git cannot read this")


@pytest.mark.parametrize(
    ("bad", "message"),
    [("tool: {}", "did you mean `tools`"), ([{"name": "a"}] * 2, "listed twice")],
)
def test_bad_input(tmp_path, bad, message):
    for result in (diff(tmp_path, bad, OLD), diff(tmp_path, OLD, bad)):
        assert result.exit_code == 1
        assert message in result.stderr


def test_a_missing_file_is_a_wrong_call(tmp_path):
    assert cli("diff", tmp_path / "none.yaml", write_spec(tmp_path, OLD)).exit_code == 2


def test_the_manual_lists_every_rule():
    manual = (ROOT / "docs" / "diff.md").read_text("utf-8")
    for rule, (severity, reason) in RULES.items():
        assert f"| `{rule}` | {severity} | {reason} |" in manual
