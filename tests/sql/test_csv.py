"""CSV as people save it gives the same rows, or a message that names the cause."""

import pytest

from mcpgen.backends.sql.sources import data_file
from mcpgen.runtime.errors import StartupError
from mcpgen.runtime.files import grid_loading
from mcpgen.runtime.files import tables as data_files
from mcpgen.runtime.files.csv_columns import Column
from mcpgen.runtime.files.csv_file import CsvFile
from mcpgen.runtime.files.grid import DataError
from mcpgen.runtime.sql.handler_queries import HandlerQueries
from tests.sql.helpers import column, files
from tests.support import cli, write_spec

CLEAN = 'sku,name,price\n007,"Nuts, salted",1234.50\n012,Café,0.25\n'


def table(tmp_path, content, delimiter=None, **options):
    """Each column's cells, read as text."""
    options |= {"format": "csv", "delimiter": delimiter}
    path = tmp_path / "t.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    names = data_files.Tables().add("t", path, data_file(options))
    tables = data_files.Tables()
    tables.add("t", path, data_file(options | {"types": dict.fromkeys(names, "text")}))
    rows = tables.connection.execute("from t").fetchall()
    return {name: [row[n] or "" for row in rows] for n, name in enumerate(names)}


def typed(cells, declared=None, decimal_mark=None, date_format=None):
    column = Column(
        "c",
        declared=declared,
        expected=None,
        decimal_mark=decimal_mark,
        date_format=date_format,
    )
    cells = cells.split("|")
    column.see(cells, range(2, 2 + len(cells)))
    return column.decide(), "|".join(each or "" for each in column.values(cells))


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        "Price list\n\n" + CLEAN,
        ",Price list,\n" + CLEAN,
        CLEAN.replace("007", '="007"').replace("012", '"=""012"""'),
        "Price list,,\nExported,2024-01-02,\n,,\n" + CLEAN,
        CLEAN.replace("\n012", "\n\n,,\n  \n012") + ",,\n\n",
        CLEAN.replace("\n012", "\nsku,name,price\n012"),
        CLEAN.replace("50\n", "50,\n").replace("25\n", "25,\n"),
        'sku , name , price\n007, "Nuts, salted", 1234.50\n 012 ,Café ,0.25\n',
        "sku;name;price\n007;Nuts, salted;1234.50\n012;Café;0.25\n",
        "sep=;\nsku;name;price\n007;Nuts, salted;1234.50\n012;Café;0.25\n",
        "sku\tname\tprice\n007\tNuts, salted\t1234.50\n012\tCafé\t0.25\n",
    ],
)
def test_layouts(tmp_path, content):
    assert table(tmp_path, content) == {
        "sku": ["007", "012"],
        "name": ["Nuts, salted", "Café"],
        "price": ["1234.50", "0.25"],
    }


def test_layouts_that_could_mislead(tmp_path):
    assert table(tmp_path, "a;b\n1,5;2,5\n")["b"] == ["2,5"]
    assert table(tmp_path, "tags\na;b\nc\nd;e\nf;g\n", ",") == {
        "tags": ["a;b", "c", "d;e", "f;g"]
    }
    assert table(tmp_path, ",name\n0,Ann\n1,Bo\n")["name"] == ["Ann", "Bo"]
    assert table(tmp_path, 'a,b\n"x\n\ny",5" nail\n') == {
        "a": ["x\n\ny"],
        "b": ['5" nail'],
    }
    assert table(tmp_path, "land,2023,2024\nNO,1,2\n")["2024"] == ["2"]
    assert table(tmp_path, "x,y\n1,2\n3,4\n", header_line=2) == {"1": ["3"], "2": ["4"]}
    assert table(tmp_path, "a^b\n1^2\n", delimiter="^") == {"a": ["1"], "b": ["2"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (CLEAN.encode("cp1252"), "save it as CSV UTF-8"),
        (CLEAN.encode("utf-16"), "save it as CSV UTF-8"),
        (CLEAN + "013,Tea, green,1\n", "line 4: 4 cells under the 3 names"),
        (CLEAN + "013,Tea\n", "line 4: 2 cells under the 3 names"),
        (CLEAN + '013,Tea,"1\n014,Jam,2\n', 'line 4: .* close each "'),
        (CLEAN + '013,"Tea,1\n014,"Jam",2\n', 'line 4: .*"'),
        (CLEAN + "Total,,1234.75\n", "line 4: the row `Total`"),
        (CLEAN.partition("\n")[2], "line 1: `007` looks like a value"),
        ("a,b,A\n1,2,3\n", "line 1: two columns are called `a`"),
    ],
)
def test_broken_layouts(tmp_path, content, message):
    with pytest.raises(DataError, match=message):
        table(tmp_path, content)


@pytest.mark.parametrize(
    ("cells", "sql_type", "values"),
    [
        ("1|-2||n/a", "BIGINT", "1|-2||"),
        ("12.0|3.0", "BIGINT", "12.0|3.0"),
        ("1,200,000|4.86E+05|４２", "BIGINT", "1200000|486000|42"),
        ("12345678901234567890|1", "HUGEINT", None),
        ("1.5|2.25", "DECIMAL(38,2)", None),
        ("1.234|0.5", "DECIMAL(38,3)", None),
        ("1.234,5|2,25", "DECIMAL(38,2)", "1234.5|2.25"),
        ("$1,200.00|($3.50)|4.00-", "DECIMAL(38,2)", "1200.00|-3.50|-4.00"),
        ("1 200,50 €|3,00 €", "DECIMAL(38,2)", "1200.50|3.00"),
        ("$ -|$ 12.50|$ (3.00)", "DECIMAL(38,2)", "0|12.50|-3.00"),
        ("CHF 1'200.50|-9.00 CHF", "DECIMAL(38,2)", "1200.50|-9.00"),
        ("R$ 1.200,50|R$ 9,00", "DECIMAL(38,2)", "1200.50|9.00"),
        ("1.5E3|2.5", "DECIMAL(38,1)", "1500|2.5"),
        ("Monday, March 2, 2026|Mar 3 2026", "DATE", "2026-03-02|2026-03-03"),
        ("0.30000000000000004|1e-30", "DOUBLE", None),
        ("TRUE|false", "BOOLEAN", "true|false"),
        ("01/02/2024|13/02/2024", "DATE", "2024-02-01|2024-02-13"),
        ("1/2/2024|2/13/2024", "DATE", "2024-01-02|2024-02-13"),
        ("01.02.2024|3 Mar 2024", "DATE", "2024-02-01|2024-03-03"),
        ("2/13/2024 1:05 PM", "TIMESTAMP", "2024-02-13 13:05:00"),
        (
            "2024-01-02T03:00+02:00",
            "TIMESTAMP WITH TIME ZONE",
            "2024-01-02 01:00:00+00:00",
        ),
        *(
            (cells, "VARCHAR", None)
            for cells in [
                "10|11|12|13|007",
                "10|11|12|13|A17",
                "+4930123|+4940456",
                "552 100 554|775 665 019",
                "192.168.100.200|10.100.100.100",
                "$5|€5",
                "5 USD|5 EUR",
                "CAD100|CAD200",
                "5%|12.5%",
                "NO|yes",
                "NA|NULL",
                "1E5|12E3",
                "1.2.10|1.3.11",
                "9" * 40,
            ]
        ),
    ],
)
def test_types(cells, sql_type, values):
    assert typed(cells) == (sql_type, values or cells)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (
            "5|1.234",
            "line 3: `1.234` in `c` could be 1.234 or 1234; set `decimal_mark`",
        ),
        ("1,200", "could be 1200 or 1.200"),
        (
            "01/01/2024|01/02/2024",
            "line 3: .* 2024-02-01 or 2024-01-02; set `date_format`",
        ),
        ("9.78031E+12", "an id that lost digits"),
        ("1.5|2.5|3.5|12.5kg", "line 5: `12.5kg` in `c` is not a number"),
        ("1/13/24", "two-digit year"),
        ("1|2|#DIV/0!|4", "line 4: `#DIV/0!` in `c` is not a number"),
        ("2024-01-02|2024-02-31", "line 3: `2024-02-31` in `c` is not a date"),
    ],
)
def test_nothing_is_guessed(cells, message):
    with pytest.raises(DataError, match=message):
        typed(cells)


def test_options_settle_doubts():
    assert typed("1.234", decimal_mark=",") == ("BIGINT", "1234")
    assert typed("1.234", decimal_mark=".") == ("DECIMAL(38,3)", "1.234")
    assert typed("1.234", "text") == ("VARCHAR", "1.234")
    assert typed("1.234", "integer") == ("BIGINT", "1234")
    assert typed("01/02/2024", "text") == ("VARCHAR", "01/02/2024")
    assert typed("01/02/24", "text") == ("VARCHAR", "01/02/24")
    assert typed("01/02/24", date_format="%m/%d/%y") == ("DATE", "2024-01-02")
    assert typed("20240102", date_format="%Y%m%d") == ("DATE", "2024-01-02")
    assert typed("007", "integer") == ("BIGINT", "007")
    assert typed("Yes|n", "boolean") == ("BOOLEAN", "true|false")
    with pytest.raises(DataError, match=r"line 3: `2\.5` in `c` is not `integer`"):
        typed("1|2.5", "integer")


@pytest.mark.parametrize(
    ("content", "value"),
    [
        ('a\n"$85,000"\n', 85000),
        ('a,b\n"1,200",2.25\n', 1200),
        ("a,b\n1.200,2.25\n", "1.200"),
        ("a;b\n1.200;2,25\n", 1200),
        ("a,b\n01/02/2024,13/02/2024\n", "2024-02-01"),
        ("a,b\n01/02/2024,02/13/2024\n", "2024-01-02"),
        ("a;version\n1.200;1.2\n", None),
        ('a,sizes\n1.200,"1,2"\n', None),
        ("a;host\n1.200;192.168.100.200\n", None),
        ('a,b,c\n1.200,2.25,"2,25"\n', None),
        ("a,b,c\n01/02/2024,13/02/2024,02/13/2024\n", None),
    ],
)
async def test_the_rest_of_the_file_may_settle_a_doubt(tmp_path, content, value):
    if value is None:
        with pytest.raises(StartupError, match="in `a` could be"):
            async with files(tmp_path, content):
                pass
    else:
        async with files(tmp_path, content) as source:
            assert await column(source, "select a from t") == [value]


@pytest.mark.parametrize(
    ("last", "is_total"),
    [
        ("Total,6,60", True),
        ("Summe,6,20", True),
        (",6,60", True),
        ("Total,6,60\nExported by Bo,,", True),
        ("Total,4,40", False),
        ("Shell,6,60", False),
        (",6,1", False),
    ],
)
def test_a_row_of_totals_is_known_by_its_sums(tmp_path, last, is_total):
    path = tmp_path / "t.csv"
    path.write_text(f"vendor,n,cost\na,1,10\nb,2,20\nc,3,30\n{last}\n", "utf-8")
    tables = data_files.Tables()
    if is_total:
        with pytest.raises(DataError, match="a row of totals after 3 rows"):
            tables.add("t", path, CsvFile())
    else:
        tables.add("t", path, CsvFile())
        assert len(tables.connection.execute("from t").fetchall()) == 4


async def test_text_equals_what_a_caller_types(tmp_path):
    content = "cafe\u0301,n\nBo,1\nLumie\u0300re\xa0SA,2\nAl,3\n"
    async with files(tmp_path, content) as source:
        assert await column(source, "select café from t") == ["Bo", "Lumière SA", "Al"]


async def test_the_last_row_counts_as_much_as_the_first(tmp_path, monkeypatch):
    monkeypatch.setattr(grid_loading, "_JUDGED_TOGETHER", 2)
    content = "zip,n,day\n" + "94110,1,01/02/2024\n" * 9 + "02134,1.5,25/02/2024\n"
    async with files(tmp_path, content) as source:
        assert await HandlerQueries(source).rows(
            "select distinct * from t order by 1", {}
        ) == [
            {"zip": "02134", "n": "1.5", "day": "2024-02-25"},
            {"zip": "94110", "n": "1.0", "day": "2024-02-01"},
        ]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN + "013,Tea,n/a\n014, Thé\xa0,3\n",
        "\ufeffPrices,,\r\n\r\n" + CLEAN.replace("\n", "\r\n") + ",,\r\n",
        "a;b;\n1,5;01/02/2024;\n2;02/02/2024;\n1.200,25;25/02/2024;\n;;\n7;;\n",
        "a,b\nTRUE,2024-01-02T03:04:05Z\nfalse,2024-01-02T09:04:05+02:00\n",
        "a,b,c\n1,,\n2,,\n3,,\n4.0,x,5\n12345678901234567890,y,6\n",
        'a,b\n1,"x\ny"\n2,"say ""hi"""\n',
        "a,b\nNA,x\n-,y\n-,z\nNULL,z\n",
        "a,b\n1,x\n2,x\n3,x\n007,x\n",
        'a,b\n1,x\n2,x\n3,x\n4,="007"\n',
        "a,b\n1,x\n2,x\n3,x\na,b\n4,x\n",
        'a,b\n1,x\n2,x\n3,x\n4,   "y"\n',
        "a,b\n1,x\n2,x\n3,x\n4\n",
        "a,b,c\nx,1,1\nx,2,2\nx,3,3\nTotal,,6\n",
        "a,b\n1,x\n2,x\n3,x\n1.234,x\n",
        "a\n" + "2024-01-12\n" * 9 + "2024-02-31\n",
    ],
)
def test_a_large_file_reads_as_a_small_one(tmp_path, monkeypatch, content):
    def loaded():
        tables = data_files.Tables()
        try:
            columns = tables.add("t", tmp_path / "t.csv", CsvFile())
        except DataError as error:
            return str(error)
        return columns, tables.connection.execute("from t").fetchall()

    (tmp_path / "t.csv").write_bytes(content.encode())
    whole = loaded()
    monkeypatch.setattr(grid_loading, "_JUDGED_TOGETHER", 2)
    assert loaded() == whole


async def test_a_large_file_keeps_its_order(tmp_path):
    content = "n\n" + "".join(f"{number}\n" for number in range(500_000))
    async with files(tmp_path, content) as source:
        assert await column(source, "select count(*) from t where n <> rowid") == [0]


async def test_a_bad_file_stops_start_up(tmp_path):
    with pytest.raises(StartupError, match=r"t\.csv line 2: `1\.234` in `n`"):
        async with files(tmp_path, "n\n1.234\n"):
            pass


@pytest.mark.parametrize(
    ("content", "said", "options", "names"),
    [
        (
            'id;name\n1;"Blue" garage\n',
            "line 2: .*`quote: none`",
            {"quote": "none"},
            ['"Blue" garage'],
        ),
        (
            'id,name\n1,"A \\"b\\", C:\\d"\n2,\\N\n',
            "line 2: .*`escape`",
            {"escape": "\\"},
            ['A "b", C:\\d', ""],
        ),
        (
            'id,name\n1,"Blue\n2,5"\n',
            "line 2: a quote joins 2 lines",
            {"quote": "none"},
            ['"Blue', '5"'],
        ),
        (
            'id,name\n1,"Blue\n2,5"\n',
            "line 2: a quote joins 2 lines",
            {"quote": '"'},
            ["Blue\n2,5"],
        ),
        ("id,name\n1,'a,b'\n2,c\n", "line 2: .*`quote`", {"quote": "'"}, ["a,b", "c"]),
        (
            "# Hill, monthly\nid,name\n1,a\n",
            "line 1: .*`comment.*`header_line`",
            {"comment": "#"},
            ["a"],
        ),
        (
            'id,name\n1,"a\n# b"\n# Note, "open\n2,c\n',
            "line 4: ",
            {"comment": "#"},
            ["a\n# b", "c"],
        ),
        (
            "id,name\n# 1,a\n",
            "line 2: this may be a comment",
            {"comment": "none"},
            ["a"],
        ),
        (
            "id,name\n1,a\n#2,b\n",
            "line 3: this may be a comment",
            {"comment": "#"},
            ["a"],
        ),
        pytest.param(
            "# Old, new\n" * 300 + "id,name\n1,a\n",
            "line 1: ",
            {"comment": "#"},
            ["a"],
            id="long",
        ),
    ],
)
def test_what_could_be_read_two_ways_needs_a_setting(
    tmp_path, content, said, options, names
):
    with pytest.raises(DataError, match=said):
        table(tmp_path, content)
    assert table(tmp_path, content, **options)["name"] == names


@pytest.mark.parametrize("content", ["id,due\n", "id,due", "Orders\r\n\r\nid;due\r\n"])
async def test_a_header_alone_is_an_empty_table(tmp_path, content):
    async with files(tmp_path, content) as source:
        sql = "select id + 1 from t where id > 3 and due < date '2026-01-01'"
        assert await column(source, sql) == []


async def test_ids_that_all_start_with_a_hash_are_rows(tmp_path):
    async with files(tmp_path, "id,name\n#1,a\n#2,b\n") as source:
        assert await column(source, "select id from t") == ["#1", "#2"]


def test_a_column_with_no_row_to_type_it_gets_advice(tmp_path):
    spec = """
        sources: {data: {files: {t: t.csv}}}
        tools:
          years: {sql: {source: data, query: select year(due) as y from t, returns: many}}
    """
    path = write_spec(tmp_path, spec, {"t.csv": "id,due\n"})
    assert "declare it under `types`" in cli("call", path).output


async def test_a_count_of_days_is_not_a_date(tmp_path):
    with pytest.raises(StartupError, match=r"line 2: `46095` .* Excel's count of days"):
        async with files(tmp_path, "due\n46095\n", types={"due": "date"}):
            pass
