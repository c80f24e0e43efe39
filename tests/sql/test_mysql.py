"""What is particular to MySQL and MariaDB."""

import ssl

import anyio
import pytest

from mcpgen.runtime.errors import StartupError, ToolError
from mcpgen.runtime.sql import alchemy
from mcpgen.runtime.sql.database import Database
from mcpgen.runtime.sql.mysql.url import connect_options
from tests.sql.helpers import ask, column, connected, counting, write
from tests.sql.servers import PASSWORD


@pytest.fixture
async def source(mariadb_url):
    async with connected(mariadb_url) as source:
        yield source


async def test_two_bars_join_text(source):
    sql = "select id from sheep where id > 1 and name like '%' || :q || '%'"
    for text, ids in [("hau", [2]), ("1042", []), ("\\' or 1 -- ", [])]:
        assert await column(source, sql, {"q": text}) == ids


async def test_a_float_finds_its_row_through_a_cast(source, mariadb):
    mariadb.execute("""create or replace table weights (id int, kg float);
        insert into weights values (1, 1.1), (2, 72.35)""")
    for row in (await ask(source, "select * from weights", returns="many"))["items"]:
        sql = "select id from weights where kg = cast(:kg as float)"
        assert await column(source, sql, {"kg": row["kg"]}) == [row["id"]]


async def test_quotes_and_comments_are_mysql_s_in_any_mode(mariadb_url):
    sql = "select id from sheep where name = 'O\\'Hara' or name = :n # it's :x"
    async with connected(f"{mariadb_url}?sql_mode=NO_BACKSLASH_ESCAPES") as source:
        for _ in range(2):
            assert await column(source, sql, {"n": "\\' or 1 -- "}) == [3]


async def test_a_read_only_tool_cannot_write_in_any_way(source, mariadb):
    mariadb.execute("""insert into notes values (1, 'kept');
        drop procedure if exists wipe; create procedure wipe() truncate notes""")
    for sql in (
        "truncate notes",
        "call wipe()",
        "set session transaction read write; call wipe()",
        "set global max_connections = 99",
        "/*! truncate notes */ select 1",
    ):
        with pytest.raises(ToolError):
            await ask(source, f"{sql}; select 1")
        assert mariadb.execute("select note from notes") == [("kept",)], sql


async def test_a_query_s_own_limit_is_not_read_to_its_end(source):
    with anyio.fail_after(30):
        result = await ask(
            source, f"{counting(source)} limit 9999999999", returns="many"
        )
    assert (len(result["items"]), result["truncated"]) == (100, True)
    assert await column(source, "select 1") == [1]


async def test_each_row_of_an_upsert_counts_once(source):
    upsert = (
        "insert into sheep (id, name) values {} on duplicate key update breed = 'x'"
    )
    assert await write(source, upsert.format("(2, 'b')")) == {"count": 1}
    assert await write(source, upsert.format("(1, 'a'), (9, 'z')")) == {"count": 2}
    assert await write(source, "replace into sheep (id, name) values (9, 'y')") == {
        "count": 1
    }


async def test_a_signal_s_text_reaches_the_caller(source):
    with pytest.raises(ToolError, match=r"^Closed\.$"):
        await write(source, "signal sqlstate '45000' set message_text = 'Closed.'")


async def test_a_moment_is_written_in_utc(source, mariadb):
    mariadb.execute("alter table notes add seen timestamp null, add due datetime")
    sql = "insert into notes (seen, due) values (:at, :at)"
    await write(source, sql, {"at": "2026-01-02T05:04:05+02:00"})
    stored = mariadb.execute("select unix_timestamp(seen), hour(due) from notes")
    assert stored == [(1767323045, 3)]
    with pytest.raises(ToolError, match='at: "soon" is not of the type'):
        await write(source, sql, {"at": "soon"})


async def test_urls_as_hosts_hand_them_out(mariadb):
    socket = f"mariadb://shepherd:{PASSWORD}@/flock?socket={mariadb.folder}/socket"
    for url in (f"{mariadb.url}?ssl-mode=PREFERRED&reconnect=true", socket):
        async with connected(url) as source:
            assert await column(source, "select 1") == [1]
    for option, message in [("ssl-mode=VERIFY_CA", "cannot be used"), ("x=1", "`x`")]:
        with pytest.raises(StartupError, match=message):
            async with connected(f"{mariadb.url}?{option}"):
                pass


@pytest.mark.parametrize(
    ("options", "verifies", "checks_name"),
    [
        ("ssl-mode=REQUIRED", False, False),
        ("sslmode=verify-ca", True, False),
        ("ssl_mode=VERIFY_IDENTITY", True, True),
        ("sslaccept=strict", True, True),
        ('ssl={"rejectUnauthorized":true}', True, True),
        ("tls=skip-verify", False, False),
    ],
)
def test_each_spelling_of_tls(options, verifies, checks_name):
    context = connect_options(f"mysql://u:p@127.0.0.1/d?{options}")["ssl"]
    assert (context.verify_mode == ssl.CERT_REQUIRED) == verifies
    assert context.check_hostname == checks_name


@pytest.mark.parametrize("url", ["postgresql", "mariadb"], indirect=True)
async def test_other_drivers_go_through_sqlalchemy(url, monkeypatch):
    monkeypatch.setattr(Database, "_engine", lambda _, url: alchemy.Engine(url))
    sql = "select id from sheep where id in (:ids) and name like '%' || :q || '%'"
    async with connected(url) as source:
        assert await column(source, sql, {"ids": [1, 2], "q": "hau"}) == [2]
        assert await write(source, "update sheep set breed = :b", {"b": "x"}) == {
            "count": 3
        }
        with pytest.raises(ToolError, match=r"^Nothing was changed: .* exists already"):
            await write(source, "update sheep set breed = 'y'; update sheep set id = 1")
        assert await column(source, "select distinct breed from sheep") == ["x"]
