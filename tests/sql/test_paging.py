"""Pages by key, on every engine."""

import random

import pytest
from mcp import Client

from mcpgen.runtime.call import Call
from mcpgen.runtime.errors import ToolError
from mcpgen.runtime.sql.database import Database
from mcpgen.runtime.sql.handler_queries import HandlerQueries
from mcpgen.runtime.sql.paging import OrderedQuery
from tests.sql.helpers import files, opened
from tests.support import assert_clean_python, build, cli, text_of, write_spec

CALL = Call("list", None, None)
COLUMNS = "id int, part int, name varchar(20), price decimal(22, 2), weight float, seen timestamp null"


def random_rows(chance, count):
    def maybe(*choices):
        return chance.choice([*choices, "null"])

    return [
        (
            str(number // 3) if number > 2 else "null",
            str(number % 3) if number % 3 else "null",
            maybe("'a'", "'b'", "'O''x'", "''"),
            maybe("1.10", "1.11", "123456789012345678.91", "123456789012345678.92"),
            maybe("1.1", "0.3", "-2.7"),
            maybe("'2026-01-02 03:04:05'", "'2026-01-02 03:04:06'"),
        )
        for number in chance.sample(range(count), count)
    ]


async def fill(source, rows, columns=COLUMNS):
    values = ", ".join(f"({', '.join(row)})" for row in rows)
    await HandlerQueries(source).rows("drop table if exists stock", {})
    await HandlerQueries(source).rows(f"create table stock ({columns})", {})
    await HandlerQueries(source).rows(f"insert into stock values {values}", {})


def paged(source, sql="select * from stock", key=("id", "part"), max_rows=4):
    return OrderedQuery(
        source, sql, returns="many", key=key, sorts=True, max_rows=max_rows
    )


async def all_pages(query, arguments=None, between=None, call=CALL):
    rows, cursor = [], {}
    while True:
        page = await query.run((arguments or {}) | cursor, call)
        rows += page["items"]
        assert page["truncated"] == ("next_cursor" in page) and len(rows) < 500
        if not page["truncated"]:
            return rows
        cursor = {"cursor": page["next_cursor"]}
        if between:
            await between(page["items"])


async def check_every_order(source, sql):
    for column in ("", "id", "part", "name", "price", "weight", "seen"):
        for sign in ("", "-") if column else ("",):
            first = f"{column} is null, {column} {'desc' * bool(sign)}, " * bool(column)
            order = f"order by {first} id is null, id, part is null, part"
            expected = await HandlerQueries(source).rows(
                f"select * from ({sql}) t {order}", {}, read_only=True
            )
            rows = await all_pages(
                paged(source, sql), {"sort": sign + column} if column else {}
            )
            assert rows == expected, sign + column


async def test_every_order_through_ties_and_nulls(database):
    await fill(database, random_rows(random.Random(4), 45))
    await check_every_order(database, "select * from stock")


async def test_every_order_over_files(tmp_path):
    rows = random_rows(random.Random(5), 45)
    values = ", ".join(f"({', '.join(row)})" for row in rows)
    sql = f"""select id, part, name, price, weight::float as weight, seen::timestamp as seen
        from (values {values}) v(id, part, name, price, weight, seen)"""
    async with files(tmp_path, "a\n1\n") as source:
        await check_every_order(source, sql)


async def test_a_mysql_enum_pages_in_its_own_order(mariadb_url, tmp_path):
    sizes = ["'small'", "'large'", "'medium'"] * 3
    async with opened(Database("db", mariadb_url, tmp_path)) as source:
        columns = "id int, size enum('small', 'medium', 'large')"
        await fill(source, [(str(n), size) for n, size in enumerate(sizes)], columns)
        rows = await all_pages(paged(source, key=["id"], max_rows=2), {"sort": "size"})
    assert [row["id"] for row in rows] == [0, 3, 6, 2, 5, 8, 1, 4, 7]


async def test_rows_that_come_and_go_cause_no_skip_or_repeat(database):
    await fill(database, [(str(n),) for n in range(0, 200, 10)], "id int")
    added = []

    async def churn(page):
        last = page[-1]["id"]
        added.append(last + 1)
        await HandlerQueries(database).rows(
            "delete from stock where id = :last", {"last": last}
        )
        await HandlerQueries(database).rows(
            "insert into stock values (:a), (:b)", {"a": -last, "b": last + 1}
        )

    rows = await all_pages(paged(database, key=["id"]), between=churn)
    assert [row["id"] for row in rows] == sorted([*range(0, 200, 10), *added])


@pytest.mark.parametrize("ids", ["1 2 2 3 4 5", "1 2 3 4 4 5", "1 2 3 4 null null"])
async def test_a_key_that_is_not_unique_is_an_error(database, ids):
    await fill(database, [(each,) for each in ids.split()], "id int")
    with pytest.raises(ToolError, match="is not unique"):
        await all_pages(paged(database, key=["id"]))


async def test_so_is_a_key_that_only_its_collation_makes_equal(sqlite_url, tmp_path):
    async with opened(Database("db", sqlite_url, tmp_path)) as source:
        await fill(source, [("'a'",), ("'A'",), ("'b'",)], "id text collate nocase")
        with pytest.raises(ToolError, match="is not unique"):
            await all_pages(paged(source, key=["id"], max_rows=1))


async def test_a_page_that_would_be_too_large_is_shorter(database):
    await fill(
        database, [(str(n), f"'{'x' * 300}'") for n in range(9)], "id int, body text"
    )
    call = Call("list", None, None, max_result_bytes=1200)
    rows = await all_pages(paged(database, key=["id"], max_rows=50), call=call)
    assert [row["id"] for row in rows] == list(range(9))


SPEC = """
auth: {keys: [{env: DEMO_KEY, subject: ana, scopes: [read]}]}
sources: {shop: {files: {parts: parts.csv}}}
tools:
  list_parts:
    annotations: {readOnlyHint: true}
    input: {properties: {least: {type: integer}}}
    output: {properties: {id: {type: integer}, cost: {type: integer}}, required: [id, cost]}
    field_scopes: {cost: [finance]}
    sql:
      source: shop
      query: select id, cost from parts where :least is null or id >= :least; -- All.
      returns: many
      max_rows: 2
      paging: {key: [id]}
      sort: [id, cost]
  list_fresh:
    annotations: {readOnlyHint: true}
    output: {properties: {id: {type: integer}}, required: [id]}
    steps:
      - as: clock
        sql: {source: shop, query: select epoch_us(now()) as now, returns: one}
      - sql:
          source: shop
          query: select id from parts where cost < :clock.now
          returns: many
          max_rows: 2
          paging: {key: [id]}
"""
PARTS = {"parts.csv": "id,cost\n1,50\n2,40\n3,30\n4,20\n5,10\n"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build(tmp_path_factory.mktemp("paging"), SPEC, files=PARTS)


async def test_the_client_goes_through_every_page(project):
    async with project.client().DemoClient(project.server()) as client:
        rows = [row async for row in client.iter_list_parts(least=2, sort="cost")]
    assert [row["id"] for row in rows] == [5, 4, 3, 2]


async def test_a_cursor_outlives_what_earlier_steps_gave(project):
    async with project.client().DemoClient(project.server()) as client:
        assert [row["id"] async for row in client.iter_list_fresh()] == [1, 2, 3, 4, 5]


def test_so_does_the_blocking_client(project):
    with project.client().SyncDemoClient(project.server()) as client:
        assert [row["id"] for row in client.iter_list_parts()] == [1, 2, 3, 4, 5]
    assert_clean_python(project)


async def test_a_cursor_fits_any_process_but_only_its_arguments(project, monkeypatch):
    monkeypatch.setenv("DEMO_SCOPES", "read")
    async with Client(project.server()) as client:
        cursor = (await client.call_tool("list_parts")).structured_content[
            "next_cursor"
        ]
    async with Client(project.server()) as client:
        second = await client.call_tool("list_parts", {"cursor": cursor})
        assert second.structured_content["items"] == [{"id": 3}, {"id": 4}]
        for wrong in (
            {"cursor": cursor, "least": 1},
            {"cursor": cursor[1:]},
            {"cursor": "é"},
        ):
            assert "Start again" in text_of(await client.call_tool("list_parts", wrong))
        hidden = await client.call_tool("list_parts", {"sort": "-cost"})
        assert "may not see cost" in text_of(hidden)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("key: [id]", "key: [idd]", "returns no `idd`; did you mean `id`"),
        ("key: [id]", "key: [cost]", "could read `cost` out of a cursor"),
        (
            "returns: many\n      max_rows: 2",
            "returns: one",
            "only for a tool with `returns: many`",
        ),
        (":least;", ":least order by cost", "this `order by` does nothing"),
    ],
)
def test_mistakes(tmp_path, old, new, said):
    spec = write_spec(tmp_path, SPEC.replace(old, new), PARTS)
    assert said in cli("build", spec, "--out", tmp_path, "--no-lint").output
