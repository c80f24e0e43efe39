"""File formats, the sandbox, and files that change under a running server."""

import asyncio
import json
import threading
import time

import duckdb
import pytest

from mcpgen.runtime.errors import StartupError, ToolError
from mcpgen.runtime.files import source as sql_files
from mcpgen.runtime.sql.handler_queries import HandlerQueries
from tests.sql.helpers import ask, column, files
from tests.support import write_files

ROWS = [{"id": "007", "day": "2024-01-02"}, {"id": "8", "day": None}]


@pytest.fixture(autouse=True)
def _settle_at_once(monkeypatch):
    monkeypatch.setattr(sql_files, "SETTLE_SECONDS", 0.02)


def parquet(tmp_path, query):
    duckdb.connect().sql(query).write_parquet(str(tmp_path / "made.parquet"))
    return (tmp_path / "made.parquet").read_bytes()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.tsv", "id\tday\n007\t2024-01-02\n8\t\n"),
        ("t.json", '[{"id": "007", "day": "2024-01-02"}, {"id": "8"}]'),
        ("t.json", '\ufeff[{"id": "007", "day": "2024-01-02"},\r\n{"id": "8"}]'),
        ("t.jsonl", '{"id": "007", "day": "2024-01-02"}\n{"id": "8", "day": null}\n'),
        (
            "t.parquet",
            "from (values ('007', date '2024-01-02'), ('8', null)) v(id, day)",
        ),
    ],
)
async def test_formats(tmp_path, name, content):
    folder = tmp_path / "it's [1]" / "id=9"
    if name.endswith("parquet"):
        content = parquet(tmp_path, content)
    async with files(folder, content, name) as source:
        assert await HandlerQueries(source).rows("from t", {}) == ROWS
        assert await column(source, "select year(day) from t") == [2024, None]


async def test_json_text_stays_as_written(tmp_path):
    record = {
        "day": "01-02-24",
        "id": "123E4567-E89B-12D3-A456-426614174000",
        "DATE": {"DATE": ["01-02-2024"], "at": "12:30"},
        "note": None,
        "seen": "2024-01-02T03:04:05Z",
    }
    async with files(tmp_path, json.dumps([record]), "t.json") as source:
        assert await HandlerQueries(source).rows("from t", {}) == [record]
        assert await column(source, "select hour(seen) from t") == [3]


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        ([89014103211118510721, 1], {}, [89014103211118510721, 1]),
        (["A1", 5], {}, ["A1", "5"]),
        ([10, "n/a", "9"], {}, [10, None, 9]),
        (["2024-01-02", ""], {}, ["2024-01-02", None]),
        ([{"n": 1, "N": 2, "": 3}], {}, [{"n": 1, "N": 2, "": 3}]),
        ([[1], "x"], {}, [[1], "x"]),
        *(
            (values, {}, values)
            for values in (
                [{"tea": 4}, {"jam": 1}, {}],
                [{"tea": None}, {"jam": 1}, {"tea": 2}],
                [{"a": {"x": 1}, "b": None}, {"a": {"y": 2}, "b": 1}],
                [[{"x": 1, "y": 2}], [{"x": 1, "y": 2}, {"y": 2}]],
            )
        ),
        (["1,200.50", 3], {"types": {"v": "decimal"}}, ["1200.50", "3.00"]),
        (
            ["01/02/2024"],
            {"types": {"v": "date"}, "date_format": "%d/%m/%Y"},
            ["2024-02-01"],
        ),
    ],
)
async def test_json_values(tmp_path, values, options, expected):
    content = json.dumps({"page": {"rows": [{"v": each} for each in values]}})
    options = {"rows_at": "page.rows", **options}
    async with files(tmp_path, content, "t.json", **options) as source:
        assert await column(source, "from t") == expected


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ('[\n{"a": 1}\n{"a": 2}]', {}, "line 3: this is not JSON"),
        ('[{"a": 1}]'.encode("utf-16"), {}, "not UTF-8"),
        ("[1, 2]", {}, "at least one object"),
        ('[{"a": 1}, {"A": 2}]', {}, "keys `a` and `A`"),
        ('{"rows": [{"a": 1}]}', {"rows_at": "data"}, "in a list at `data`"),
        ('[{"a": 1}, {"a": 1.5}]', {"types": {"a": "integer"}}, "record 2: `1.5`"),
    ],
)
async def test_json_that_cannot_be_used(tmp_path, content, options, message):
    with pytest.raises(StartupError, match=message):
        async with files(tmp_path, content, "t.json", **options):
            pass


async def test_live_json_takes_the_bundled_file_s_types(tmp_path, monkeypatch):
    bundled = '[{"id": "007", "cost": 1.5, "day": "2024-01-02"}]'
    monkeypatch.setenv("DEMO_SHOP_DIR", str(tmp_path))
    write_files(tmp_path, {"t.json": '[{"id": 8, "cost": "10", "day": "2 Mar 2026"}]'})
    async with files(tmp_path, bundled, "t.json") as source:
        rows = await HandlerQueries(source).rows("from t where cost > 9", {})
        assert rows == [{"id": "8", "cost": 10, "day": "2026-03-02"}]
    write_files(tmp_path, {"t.json": '{"error": "Too many requests"}'})
    with pytest.raises(StartupError, match="none of the bundled file's keys"):
        async with files(tmp_path, bundled, "t.json"):
            pass


async def test_a_query_reaches_no_other_file_and_writes_nothing(tmp_path):
    write_files(tmp_path / "shop", {"other.csv": "a\nprivate\n"})
    other, new = tmp_path / "shop" / "other.csv", tmp_path / "new.csv"
    async with files(
        tmp_path, parquet(tmp_path, "select 1 as a"), "t.parquet"
    ) as source:
        for sql in [
            f"from '{other}'",
            "from read_text(:path)",
            f"from glob('{tmp_path}/*')",
            f"copy t to '{new}'",
            f"attach '{new}'",
            "set enable_external_access = true",
            "drop view t",
            "select 1; drop view t",
            "with x as (delete from t returning a) from x",
        ]:
            with pytest.raises(ToolError):
                await HandlerQueries(source).rows(sql, {"path": str(other)})
        assert await column(source, "from t") == [1]
    assert not new.exists()


async def test_duckdb_s_own_statements(tmp_path):
    async with files(tmp_path, "k,v\na,1\nb,2\n") as source:
        assert await HandlerQueries(source).rows("pivot t on k using sum(v)", {}) == [
            {"a": 1, "b": 2}
        ]
        assert await column(source, "describe t") == ["k", "v"]
        sql = "select v from t where list_contains(:keys, k) and position(:a in :b) = 1"
        assert await column(source, sql, {"keys": ["b"], "a": "x", "b": "xy"}) == [2]
        with pytest.raises(ToolError, match='v: "many" is not of the type'):
            await ask(source, "from t where v = :v", {"v": "many"})


async def test_a_setting_names_live_files(tmp_path, monkeypatch):
    write_files(
        tmp_path,
        {"live/t.csv": "Part ID;Price\n123;2,50\n", "x.csv": "part_id,price\n"},
    )
    bundled, sql = (
        "part_id,price\n007,1\n",
        "select lower(part_id), price * 2 as v from t",
    )
    monkeypatch.setenv("DEMO_SHOP_DIR", str(tmp_path / "live"))
    async with files(tmp_path, bundled) as source:
        assert await column(source, sql) == ["123"]
    monkeypatch.setenv("PARTS", str(tmp_path / "x.csv"))
    async with files(tmp_path, bundled, live="${PARTS:-t.csv}") as source:
        assert await column(source, sql) == []


@pytest.mark.parametrize(
    ("live", "message"),
    [
        ({}, "cannot be read"),
        ({"t.csv": "a\n1\n"}, "has no column `n`, which the bundled file has"),
        ({"t.csv": "a,n\n1,lots\n"}, "line 2: `lots` in `n` is not a number"),
        ({"t.csv": "a,n\n1,$2\n2,€2\n"}, "has both . and € in `n`"),
    ],
)
async def test_live_files_must_agree(tmp_path, monkeypatch, live, message):
    write_files(tmp_path / "live", live)
    monkeypatch.setenv("DEMO_SHOP_DIR", str(tmp_path / "live"))
    with pytest.raises(StartupError, match=message):
        async with files(tmp_path, "a,n\n1,2\n"):
            pass


async def test_a_changed_file_is_picked_up(tmp_path):
    async with files(tmp_path, "n\n1\n") as source:
        for number in (2, 3):
            write_files(tmp_path / "shop", {"t.csv": f"n\n{number}\n"})
            assert await column(source, "from t") == [number]


async def test_json_may_become_empty_or_lose_a_key(tmp_path):
    async with files(tmp_path, '[{"a": 1, "b": 2}]', "t.json") as source:
        for content, expected in [("[]", []), ('[{"a": 5}]', [None])]:
            write_files(tmp_path / "shop", {"t.json": content})
            assert await column(source, "select a + b from t") == expected


async def test_a_half_written_file_is_not_served(tmp_path, caplog, monkeypatch):
    whole = "id,name,cents\n1,Ann,1290000\n"
    async with files(tmp_path, "id,name,cents\n1,Ann,5\n") as source:
        for part in ["", whole[:6], whole[:18], whole[:-4], "id,name,cents\n1,Ann\n"]:
            write_files(tmp_path / "shop", {"t.csv": part})
            assert await column(source, "select cents from t") == [5]
        assert "line 2: 2 cells" in caplog.text
        (tmp_path / "shop" / "t.csv").unlink()
        assert await column(source, "select cents from t") == [5]

        monkeypatch.setattr(sql_files, "GRACE_SECONDS", 0)
        assert not await source.ready()
        with pytest.raises(ToolError, match="cannot be read just now"):
            await column(source, "from t")
        write_files(tmp_path / "shop", {"t.csv": whole})
        assert await column(source, "select cents from t") == [1290000]
        assert await source.ready()


async def test_a_half_written_parquet_file_is_not_served(tmp_path):
    whole = parquet(tmp_path, "select 2 as n")
    async with files(
        tmp_path, parquet(tmp_path, "select 1 as n"), "t.parquet"
    ) as source:
        write_files(tmp_path / "shop", {"t.parquet": whole[:50]})
        assert await column(source, "from t") == [1]
        write_files(tmp_path / "shop", {"t.parquet": whole})
        assert await column(source, "from t") == [2]


async def test_a_long_number_in_json_keeps_its_digits(tmp_path):
    for others in ("", ', {"v": 1.5}'):
        content = f'{{"rows": [{{"v": 12345678901234567.89}}{others}]}}'
        async with files(tmp_path, content, "t.json", rows_at="rows") as source:
            assert await column(source, "select max(v) + 1 from t") == [
                "12345678901234568.89"
            ]


async def test_a_file_that_never_rests_is_read_in_whole_lines(tmp_path, monkeypatch):
    monkeypatch.setattr(sql_files, "SETTLE_SECONDS", 0.5)
    monkeypatch.setattr(sql_files, "RESTLESS_SECONDS", 0.05)
    stop = threading.Event()

    def append():
        with (tmp_path / "shop" / "t.csv").open("a") as file:
            file.write("12")
            while not stop.wait(0.005):
                file.write("345\n12")
                file.flush()

    async with files(tmp_path, "n\n12345\n") as source:
        writing = asyncio.create_task(asyncio.to_thread(append))
        counts, deadline = set(), time.monotonic() + 60
        try:
            while len(counts) < 3 and time.monotonic() < deadline:
                [row] = await HandlerQueries(source).rows(
                    "select count(*) as rows, min(n) as n from t", {}
                )
                assert row["n"] == 12345
                counts.add(row["rows"])
        finally:
            stop.set()
            await writing
    assert len(counts) == 3


async def test_unpivot_may_name_its_columns(tmp_path):
    sql = "unpivot t on jan, feb into name month value sales order by sales"
    async with files(tmp_path, "jan,feb\n1,2\n") as source:
        assert (await ask(source, sql, returns="many"))["items"] == [
            {"month": "jan", "sales": 1},
            {"month": "feb", "sales": 2},
        ]
