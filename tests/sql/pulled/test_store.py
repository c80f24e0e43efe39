"""specs/store.yaml, and the recipe that checks it, on PostgreSQL."""

import sqlite3
from contextlib import closing

import yaml

from tests.markdown import blocks_of
from tests.sql.pulled.databases import spec_over, tool
from tests.support import ROOT, bash, cli, program

STORE = ROOT / "specs" / "store"


def test_the_ci_recipe_passes_until_a_migration_breaks_a_tool(
    make_database, monkeypatch
):
    program("psql")
    database = make_database("postgresql", "select")
    monkeypatch.setenv("STORE_URL", database.url)
    [block] = [b for b in blocks_of(ROOT / "docs" / "ci.md") if "services:" in b.text]
    steps = yaml.safe_load(block.text)["database"]["steps"]
    migrate, check = (step["run"] for step in steps if "name" in step)
    done = bash(f"{migrate} && {check}", ROOT)
    assert done.returncode == 0, done.stdout

    result = cli("test", STORE.with_suffix(".yaml"), "--write")
    assert result.exit_code == 0, result.output

    database.execute("alter table orders rename shipped_on to sent_on")
    result = cli("pull", STORE.with_suffix(".yaml"), "--check")
    assert result.exit_code == 1
    assert result.output.count("error:") == 1
    assert "`list_orders`" in result.output


def test_the_bundled_file_is_what_its_script_makes():
    with (
        closing(sqlite3.connect(":memory:")) as made,
        closing(
            sqlite3.connect(f"{(STORE / 'store.db').as_uri()}?immutable=1", uri=True)
        ) as kept,
    ):
        made.executescript((STORE / "store.sql").read_text("utf-8"))
        assert list(made.iterdump()) == list(kept.iterdump())


def test_tools_with_no_example_to_run_are_named(tmp_path):
    query = "select id from t"
    tools = {
        "tried": tool(
            query, examples=[{"arguments": {}}], annotations={"readOnlyHint": True}
        ),
        "only_asked": tool(query, examples=[{"ask": "Which are there?"}]),
        "bare": tool(query),
        "no_arguments": tool(query, examples=[{"result": {}}]),
    }
    path = spec_over(tmp_path, tools, {"t.csv": "id\n1\n"}, {"files": {"t": "t.csv"}})
    result = cli("test", path)
    assert result.exit_code == 0
    assert "No example to run: only_asked, bare\n" in result.output
