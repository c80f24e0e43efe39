import json
import shlex

import duckdb
import pytest

from mcpgen.model.document import Document
from mcpgen.spec.format import editor_schema
from tests.support import cli, write_files


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def succeeds(*arguments):
    result = cli(*arguments)
    assert result.exit_code == 0, result.output
    return result


def drafted(folder, name, content):
    if content is not None:
        write_files(folder, {name: content})
    result = succeeds("init", "shop", "--from", name)
    succeeds("lint", "shop.yaml", "--strict")
    return result


def call(*words):
    return json.loads(succeeds("call", "shop.yaml", *words, "--json").stdout)


def test_the_sample_is_clean_and_the_printed_commands_work(folder):
    output = succeeds("init", "no", "-o", "my specs/no.yaml").output
    spec = folder / "my specs" / "no.yaml"
    assert spec.read_text("utf-8").startswith(
        "# yaml-language-server: $schema=mcpgen.schema.json\n"
    )
    schema = spec.with_name("mcpgen.schema.json").read_bytes()
    assert json.loads(schema) == editor_schema()
    succeeds("lint", spec, "--strict")
    commands = [shlex.split(line) for line in output.split("Next:\n")[1].splitlines()]
    shown = {words[1]: succeeds(*words[1:]).output for words in commands[:2]}
    assert "Enamel mug" in shown["call"]
    assert "3 passed." in shown["test"]


@pytest.mark.parametrize("present", ["shop.yaml", "shop-products.csv"])
def test_nothing_is_replaced_or_half_written(folder, present):
    write_files(folder, {present: "mine"})
    result = cli("init", "shop")
    assert (result.exit_code, "exists already" in result.output) == (1, True)
    assert {p.name: p.read_bytes() for p in folder.iterdir()} == {present: b"mine"}


def test_a_schema_that_is_there_is_kept(folder):
    write_files(folder, {"mcpgen.schema.json": "{}"})
    succeeds("init", "shop")
    assert (folder / "mcpgen.schema.json").read_bytes() == b"{}"


@pytest.mark.parametrize("name", ["../up", "9lives", "shop.yaml", "shop\n", "a" * 45])
def test_a_bad_name_is_a_wrong_call(folder, name):
    assert cli("init", name).exit_code == 2
    assert not list(folder.iterdir())


def test_a_spreadsheets_export(folder):
    drafted(
        folder,
        "Orders export 2024 (1).csv",
        "\ufeffOrder report\r\n\r\n"
        'Order #,select,"The ""best"" :name",Unit Price,unit_price,城市,Paid?,Day,Weight\r\n'
        "007,a,x,12.50,1,東京,true,2024-01-02,3\r\n"
        "008,b,y,0.10,2,大阪,false,2024-02-03,\r\n"
        "009,a,,1234.00,3,東京,true,2024-03-04,5\r\n",
    )
    succeeds("test", "shop.yaml")
    assert call("get_order", "order_number=008") == {
        "order_number": "008",
        "select": "b",
        "the_best_name": "y",
        "unit_price_2": "0.10",
        "unit_price": 2,
        "城市": "大阪",
        "paid": False,
        "day": "2024-02-03",
    }
    filters = [
        "select=A",
        "column_6=東京",
        "paid=true",
        "day_to=2024-03-04",
        "offset=1",
    ]
    assert [r["order_number"] for r in call("list_orders", *filters)["items"]] == [
        "009"
    ]


WIDE = [f"c{number}" for number in range(130)]


@pytest.mark.parametrize(
    ("name", "content", "words", "expected"),
    [
        (
            "visits.csv",
            "city,guests\nYork,1\nYork,1\nBath,2\n",
            ["find_visits", "city=York"],
            {"items": [{"city": "York", "guests": 1}] * 2, "truncated": False},
        ),
        ("数据.csv", "名前\n雪\n花\n", ["get_record", "column_1=花"], {"名前": "花"}),
        (
            "readings.csv",
            "x,y\n0.5,1.5\n",
            ["list_readings"],
            {"items": [{"x": 0.5, "y": 1.5}], "truncated": False},
        ),
        ("order.csv", "id,name\n", ["list_order"], {"items": [], "truncated": False}),
        (
            "companies.tsv",
            "staff\tcompany id\tupdate\n5\t1\ta, b\n6\t2\tc\n",
            ["get_company", "company_id=1"],
            {"staff": 5, "company_id": 1, "update": "a, b"},
        ),
        (
            "posts.json",
            '[{"id": 9007199254740993, "tags": ["a", null], "by": {"n": 1}}, {"id": 2}]',
            ["get_post", "id=9007199254740993"],
            {"id": "9007199254740993", "tags": ["a", None], "by": {"n": 1}},
        ),
        (
            "items.json",
            '{"errors": [{"n": 1}], "page": {"data": [{"id": 1, "price": 3.5}, {"id": 2}]}}',
            ["get_item", "id=1"],
            {"id": 1, "price": "3.5"},
        ),
        (
            "payments.csv",
            "Date,Debit,Ref\n2026-03-13,12.50,001\n2026-03-14,3.00,002\n",
            ["get_payment", "ref=001"],
            {"date": "2026-03-13", "debit": "12.50", "ref": "001"},
        ),
        (
            "${rows}.csv",
            "search,offset\nk,a\nl,a\nm,b\n",
            ["list_rows", "offset=b"],
            {"items": [{"search": "m", "offset": "b"}], "truncated": False},
        ),
        (
            "wide.csv",
            f"{','.join(WIDE)}\n{','.join(WIDE).upper()}\n",
            ["get_wide", "c0=C0"],
            {name: name.upper() for name in WIDE},
        ),
    ],
    ids=[
        "no key",
        "one column",
        "numbers",
        "no rows",
        "tsv",
        "json",
        "wrapped",
        "dated",
        "clash",
        "wide",
    ],
)
def test_files_of_every_shape(folder, name, content, words, expected):
    drafted(folder, name, content)
    succeeds("test", "shop.yaml")
    assert call(*words) == expected


def test_parquet_with_its_own_types(folder):
    row = """uuid '00000000-0000-4000-8000-000000000001' as id, 1.50 as cost,
        timestamp '2024-01-02 03:04:05' as seen, 'a'::blob as raw, interval 1 day as gap"""
    with duckdb.connect() as connection:
        connection.execute(f"copy (select {row}) to 'parts.parquet'")
    drafted(folder, "parts.parquet", None)
    succeeds("test", "shop.yaml")
    [found] = call("list_parts", "seen_to=2024-01-02")["items"]
    assert (found["cost"], found["seen"]) == ("1.50", "2024-01-02T03:04:05")


def test_cells_that_could_mean_two_things_stay_text_with_a_warning(folder):
    result = drafted(folder, "bills.csv", "id,due\n1,01/02/2024\n")
    assert "bills.csv:2:1: warning: `01/02/2024`" in result.stderr
    assert "date_format" in result.stderr
    assert call("get_bill", "id=1")["due"] == "01/02/2024"


def test_days_that_excel_saved_as_numbers_get_a_warning(folder):
    result = drafted(folder, "bills.csv", "id,due_date,cents\n46001,46095,46095\n")
    assert result.stderr.count("Excel's count of days") == 1
    assert "`due_date` holds numbers such as 46095" in result.stderr


def test_a_missing_unit_is_excused_aloud(folder):
    result = drafted(folder, "boxes.csv", "id,price\n1,500\n")
    assert "no unit is given for `price`" in result.stderr
    tool = Document.read(folder / "shop.yaml").data["tools"]["get_box"]
    assert tool["lint"] == {"ignore": ["missing-unit"]}


def test_headers_that_look_like_values_need_their_line(folder):
    write_files(folder, {"data/rates.csv": "code,2024-01\nA,5\n"})
    start = ["init", "shop", "--from", "data/rates.csv", "-o", "specs/shop.yaml"]
    assert "--header-line" in cli(*start).stderr
    succeeds(*start, "--header-line", 1)
    succeeds("test", "specs")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "id,name\n1,é\n".encode("cp1252"), "UTF-8"),
        ("a.xml", "<a/>", "not a .csv"),
        ("a.xlsx", "PK", "save it as .xlsx"),
        ("a.db", "", "`database: sqlite:///a.db`"),
        ("a.parquet", "text", "cannot be read"),
    ],
)
def test_a_file_that_cannot_be_used_writes_nothing(folder, name, content, reason):
    write_files(folder, {name: content})
    result = cli("init", "shop", "--from", name)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{name}:1:1: ") and reason in result.stderr
    assert [path.name for path in folder.iterdir()] == [name]
