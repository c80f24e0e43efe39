import json

import pytest

from tests.sql.pulled.databases import called, pulled, spec_over, tool
from tests.sql.servers import PASSWORD
from tests.support import bash, cli, free_port, write_spec

ITEMS = "select id, name, note from item where :maker is null or maker_id = :maker"
ONE_TABLE = (
    "create table item (id integer primary key, name text, note text, maker_id int)"
)


def build(path):
    return cli("build", path, "--out", path.parent / "out", "--no-lint")


def test_a_pull_is_stable_holds_no_address_and_changes_nothing(
    shop, tmp_path, monkeypatch
):
    path = spec_over(
        tmp_path,
        {
            "wipe": tool("delete from item where id > :above", "count"),
            "add": tool("insert into maker values (:id, :name) returning id", "one"),
            "items": tool(ITEMS),
        },
    )
    pulled(path)
    text = (tmp_path / "spec.db.json").read_text("utf-8")
    assert '{"name": "id", "type": "int' in text
    assert not [
        word
        for word in (PASSWORD, "shepherd", "127.0", "pulled_", str(tmp_path))
        if word in text
    ]
    assert "up to date" in cli("pull", path).output
    assert cli("pull", path, "--check").exit_code == 0
    assert len(called(path, "items")["items"]) == 2
    monkeypatch.delenv("DEMO_URL")
    assert build(path).exit_code == 0


def test_an_error_is_at_its_line_in_the_databases_words(shop, tmp_path):
    path = write_spec(
        tmp_path,
        """\
        sources:
          db: {database: "${DEMO_URL}"}
        tools:
          wrong_column:
            sql:
              source: db
              returns: many
              infer: true
              query: |
                select name as colours
                from item
                where id = :colour
                  and colour = 'red'
          no_sql:
            sql: {source: db, returns: many, query: selct frm whre}
          in_a_file:
            sql: {source: db, returns: many, query_file: sql/q.sql}
        """,
        {"sql/q.sql": "\ufeff-- Items.\r\nselect id\r\n  from itme\r\n"},
    )
    result = cli("pull", path)
    assert result.exit_code == 1
    assert "spec.yaml:13:15: error: `wrong_column`" in result.output
    assert "spec.yaml:15:45: error: `no_sql`" in result.output
    assert "q.sql:3:8: error: `in_a_file`" in result.output
    words = {
        "postgresql": "does not exist",
        "mysql": "Unknown column",
        "sqlite": "no column",
    }
    assert words[shop.dialect] in result.output
    assert not (tmp_path / "spec.db.json").exists()


def test_check_names_each_tool_that_no_longer_fits(shop, tmp_path):
    tools = {
        "items": tool(ITEMS),
        "makers": tool("select * from maker"),
        "dates": tool("select made from item"),
    }
    path = spec_over(tmp_path, tools)
    assert pulled(path)["makers"].output["additionalProperties"] is False
    before = (tmp_path / "spec.db.json").read_bytes()
    shop.execute(
        "alter table item rename column note to remark; alter table maker add city text"
    )
    result = cli("pull", path, "--check")
    assert result.exit_code == 1
    assert "`items`" in result.output
    assert "`makers` has changed in the database: `city` is new" in result.output
    assert "`dates`" not in result.output
    assert (tmp_path / "spec.db.json").read_bytes() == before


@pytest.mark.parametrize(
    "scheme", ["postgresql", "mysql", "sqlite", "unset", "nonsense"]
)
def test_an_unreachable_database_leaves_the_snapshot(
    make_database, tmp_path, monkeypatch, scheme
):
    make_database("sqlite", ONE_TABLE)
    path = spec_over(tmp_path, {"items": tool(ITEMS)})
    pulled(path)
    before = (tmp_path / "spec.db.json").read_bytes()
    urls = {
        "unset": "",
        "nonsense": PASSWORD,
        "sqlite": f"sqlite:///{tmp_path}/absent.db",
    }
    url = f"{scheme}://ana:{PASSWORD}@127.0.0.1:{free_port()}/shop"
    monkeypatch.setenv("DEMO_URL", urls.get(scheme, url))
    result = cli("pull", path)
    assert result.exit_code == 1
    assert "the database cannot be asked" in result.output
    assert PASSWORD not in result.output
    assert (tmp_path / "spec.db.json").read_bytes() == before


def test_a_build_checks_every_query_against_the_snapshot(make_database, tmp_path):
    make_database("postgresql", ONE_TABLE)
    plain = {
        "sql": {"source": "db", "returns": "many", "query": "select id, name from item"}
    }
    path = spec_over(tmp_path, {"plain": plain, "items": tool(ITEMS)})
    assert "`infer` needs spec.db.json; run `mcpgen pull" in build(path).output
    pulled(path)

    spec_over(
        tmp_path, {"renamed": plain, "items": tool(ITEMS.replace(" from", "\n  from"))}
    )
    assert build(path).exit_code == 0
    spec_over(tmp_path, {"items": tool(ITEMS.replace(" from", "\xa0from"))})
    assert "this query is not in spec.db.json" in build(path).output

    output = {"properties": {"id": {"type": "array"}}, "required": ["nmae"]}
    other = {"sql": plain["sql"] | {"query": "select 1"}}
    spec_over(tmp_path, {"plain": plain | {"output": output}, "other": other})
    result = build(path)
    assert result.exit_code == 1
    assert "`id` is integer here, but a list in `output`" in result.output
    assert "requires `nmae`, which the query does not return" in result.output
    assert "this query is not in spec.db.json; run `mcpgen pull" in result.output


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:90], "damaged"),
        (lambda text: text.replace('"integer"', "7"), "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: json.dumps({"mcpgen_snapshot": 2}), "needs a newer mcpgen"),
    ],
)
def test_a_snapshot_that_cannot_be_read_is_named_and_pulled_anew(
    make_database, tmp_path, damage, message
):
    make_database("sqlite", ONE_TABLE)
    path, file = spec_over(tmp_path, {"items": tool(ITEMS)}), tmp_path / "spec.db.json"
    pulled(path)
    text = file.read_text("utf-8")
    file.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert cli("pull", path, "--check").exit_code == 0
    file.write_text(damage(text), "utf-8")
    assert "spec.db.json:1:1: error" in (output := build(path).output)
    assert message in output
    pulled(path)
    assert file.read_text("utf-8") == text


def test_a_bundled_file_needs_no_pull_and_never_replaces_a_servers(
    make_database, tmp_path, monkeypatch
):
    make_database("sqlite", ONE_TABLE)
    monkeypatch.delenv("DEMO_URL")
    source = {"database": "${DEMO_URL:-sqlite:///live.db}", "driver": "psycopg"}
    path = spec_over(tmp_path, {"items": tool(ITEMS)}, source=source)
    assert pulled(path)["items"].output["required"] == ["id"]
    assert not (tmp_path / "spec.db.json").exists()

    make_database("postgresql", ONE_TABLE.replace("name text", "name text not null"))
    assert pulled(path)["items"].output["required"] == ["id", "name"]
    monkeypatch.delenv("DEMO_URL")
    assert "pulled from another database" in cli("pull", path).output
    assert "postgresql" in (tmp_path / "spec.db.json").read_text("utf-8")


def test_a_pull_calls_no_function(make_database, tmp_path):
    make_database(
        "mysql",
        "create table log (n int) engine = MyISAM;"
        "create function bump() returns int deterministic begin insert into log values (1); return 1; end",
    )
    tools = {
        "bump": tool("select bump() as n from (select bump()) t where (select bump())"),
        "log": tool("select n from log"),
    }
    path = spec_over(tmp_path, tools)
    pulled(path)
    assert called(path, "log")["items"] == []


def test_a_spec_without_infer_is_built_without_the_parser_or_a_driver(tmp_path):
    plain = {"sql": {"source": "db", "returns": "many", "query": "select 1 as n"}}
    spec_over(tmp_path, {"plain": plain})
    done = bash("python -X importtime -m mcpgen build spec.yaml --no-lint", tmp_path)
    assert "files written" in done.stdout
    assert not {"sqlglot", "psycopg", "pymysql"} & set(done.stdout.split())
