"""A sheet of an .xlsx file as a table."""

import io
from datetime import date, datetime, timedelta

import openpyxl
import pytest

from mcpgen.runtime.errors import StartupError
from mcpgen.runtime.sql.handler_queries import HandlerQueries
from tests.sql.helpers import column, files
from tests.support import cli, write_files


def workbook(merged="", **sheets):
    book = openpyxl.Workbook()
    book.active.append(["not", "this"])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged.split():
            sheet.merge_cells(cells)
    book.active = 1
    book.worksheets[0].sheet_state = "hidden"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


SEEN = datetime.fromisoformat("2026-03-02T09:30")
ORDERS = [
    ["Orders, first quarter"],
    [],
    ["Order ID", "Zip", "Due", "Seen", "Total", "Share", "Paid"],
    ["1001", "02134", date(2026, 3, 2), SEEN, 0.1 + 0.2, 1.234, True],
    ["1002", 94110, date(2026, 3, 9), None, 1200, 2.5, False],
]


async def test_values_keep_their_types(tmp_path):
    content = workbook(Orders=ORDERS, Notes=[["note"], ["Call Bo"]])
    async with files(tmp_path, content, "t.xlsx") as source:
        first, second = await HandlerQueries(source).rows("from t", {})
        assert list(first.values()) == [
            "1001",
            "02134",
            "2026-03-02",
            "2026-03-02T09:30:00",
            "0.3",
            "1.234",
            True,
        ]
        assert second["Zip"] == "94110"
        assert await column(source, "select max(day(due)) from t") == [9]
    async with files(tmp_path, content, "t.xlsx", sheet="Notes") as source:
        assert await column(source, "from t") == ["Call Bo"]


QUARTERS = [
    ["Sales by region"],
    ["Region", "Q1", None, "Q2"],
    [None, "Units", "Revenue", "Units", "Revenue"],
    ["North", 1, 2, 3, 4],
]
BY_QUARTER = [
    {"Region": "North", "Q1 Units": 1, "Q1 Revenue": 2, "Q2 Units": 3, "Q2 Revenue": 4}
]


@pytest.mark.parametrize(
    ("rows", "merged", "options", "expected"),
    [
        (QUARTERS, "A1:E1 A2:A3 B2:C2 D2:E2", {}, BY_QUARTER),
        (QUARTERS, "B2:C2 D2:E2", {"header_line": 2}, BY_QUARTER),
        (
            [["Name", "Price"], [None, "Min", "Max"], ["Mug", 1, 2]],
            "A1:A2 B1:C1",
            {},
            [{"Name": "Mug", "Min": 1, "Max": 2}],
        ),
        (
            [["Name", "Week"], [None, 1, 2], ["Ana", 7, 8]],
            "A1:A2 B1:C1",
            {},
            [{"Name": "Ana", "Week 1": 7, "Week 2": 8}],
        ),
        (
            [["Name", "Address"], ["Ana", "Mill Lane", "Leeds"]],
            "B1:C1",
            {},
            [{"Name": "Ana", "Address": "Mill Lane", "column3": "Leeds"}],
        ),
        (
            [["Team", "Name"], ["Day shift"], ["Red", "Ana"], [None, "Bo"], ["Draft"]],
            "A2:B2 A3:A4 A5:F9 H1:I1",
            {},
            [{"Team": "Red", "Name": "Ana"}, {"Team": "Red", "Name": "Bo"}],
        ),
        (
            [["Team", "Name"], ["Others", None, 5]],
            "A2:B2",
            {},
            [{"Team": "Others", "Name": None, "column3": 5}],
        ),
    ],
    ids=["groups", "header_line", "distinct", "numbered", "one_row", "in_rows", "wide"],
)
async def test_merged_cells(tmp_path, rows, merged, options, expected):
    content = workbook(merged, Sheet1=rows)
    async with files(tmp_path, content, "t.xlsx", **options) as source:
        assert await HandlerQueries(source).rows("from t", {}) == expected


async def test_text_with_a_point_is_a_fraction_among_fractions(tmp_path):
    content = workbook(Rates=[["rate"], [0.5], ["1.200"]])
    async with files(tmp_path, content, "t.xlsx") as source:
        assert await column(source, "from t") == ["0.500", "1.200"]


async def test_a_duration_keeps_its_sign(tmp_path):
    rows = [["overtime"], [timedelta(minutes=-30)], [timedelta(hours=26)]]
    async with files(tmp_path, workbook(Hours=rows), "t.xlsx") as source:
        assert await column(source, "from t") == ["-00:30:00", "26:00:00"]


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        (
            workbook(Orders=ORDERS),
            {"sheet": "orders"},
            "no sheet `orders`; its sheets are",
        ),
        (workbook(Orders=ORDERS), {"types": {"Zip": "date"}}, "row 4: `02134`"),
        (workbook(Orders=[]), {}, "is empty"),
        (workbook(Orders=[["n"], [3], ["1.200"]]), {}, "row 3: `1.200` in `n` is text"),
        ("id,name\n", {}, "cannot be read as a workbook"),
    ],
    ids=range(5),
)
async def test_a_workbook_that_cannot_be_used(tmp_path, content, options, said):
    with pytest.raises(StartupError, match=said):
        async with files(tmp_path, content, "t.xlsx", **options):
            pass


def test_init_drafts_tools_from_a_sheet(tmp_path):
    write_files(tmp_path, {"orders.xlsx": workbook(Notes=[["note"]], Orders=ORDERS)})
    spec = tmp_path / "shop.yaml"
    made = cli(
        "init",
        "shop",
        "--from",
        tmp_path / "orders.xlsx",
        "--sheet",
        "Orders",
        "-o",
        spec,
    )
    assert made.exit_code == 0, made.output
    tested = cli("test", spec, "--out", tmp_path)
    assert tested.exit_code == 0 and "0 passed" not in tested.output


def test_init_names_the_sheets_that_it_passes_over(tmp_path):
    content = workbook(Cover=[["about"], ["Orders"]], Orders=ORDERS)
    write_files(tmp_path, {"book.xlsx": content})
    data, spec = tmp_path / "book.xlsx", tmp_path / "shop.yaml"
    result = cli("init", "shop", "--from", data, "-o", spec)
    assert "give --sheet to choose `Cover` or `Orders`" in result.stderr
