"""Drives sources and queries without a server around them."""

from contextlib import asynccontextmanager
from pathlib import Path

from mcpgen.backends.sql.planning import parsed_for_files
from mcpgen.backends.sql.sources import data_file, format_of
from mcpgen.model.contract import listed_output
from mcpgen.runtime.call import Call
from mcpgen.runtime.files.source import Files
from mcpgen.runtime.schema.simple import SimpleChecker
from mcpgen.runtime.schema.subschemas import is_simple
from mcpgen.runtime.schema.validation import Checker
from mcpgen.runtime.server.results import Results
from mcpgen.runtime.settings import Settings
from mcpgen.runtime.shape import OBJECT, ROWS
from mcpgen.runtime.sql.content_query import ContentQuery
from mcpgen.runtime.sql.database import Database
from mcpgen.runtime.sql.query import Query
from mcpgen.runtime.sql.simple_query import SimpleQuery
from mcpgen.runtime.sql.text import statements_in
from tests.support import write_files

SETTINGS = Settings("DEMO")


@asynccontextmanager
async def opened(source):
    async with source.open(SETTINGS):
        yield source


def connected(url, **options):
    return opened(Database("flock", url, Path(), **options))


def files(folder, content, name="t.csv", table="t", **options):
    """A source of one table. Its live folder is `DEMO_SHOP_DIR`."""
    if content is not None:
        write_files(folder / "shop", {name: content})
    file = data_file({"path": name, "format": format_of(name), **options})
    return opened(Files("shop", folder, "shop", {table: file}))


async def ask(
    source,
    sql,
    arguments=None,
    *,
    returns="one",
    output=None,
    read_only=True,
    max_bytes=2**20,
    **options,
):
    """The result of a tool with this query, checked against `output`."""
    schema = output and listed_output(output, ROWS if returns == "many" else OBJECT)
    checker = (
        (SimpleChecker if is_simple(schema) else Checker)(schema) if schema else None
    )
    check = Results("tool", checker, max_bytes).build
    call = Call(
        "tool",
        None,
        None,
        read_only=read_only,
        output=checker,
        check=check,
        max_result_bytes=max_bytes,
    )
    kind = ContentQuery if "column" in options else Query
    if kind is Query and source.dialect == "duckdb" and not _is_refused(sql):
        kind = SimpleQuery
        sql, options["binds"] = parsed_for_files(sql, options.pop("slices", ()))
    query = kind(source, sql, returns=returns, **options)
    result = await query.run(arguments or {}, call)
    if "column" not in options:
        await check(result, call)
    return result


def _is_refused(sql):
    """Whether a build would refuse it on files, so that only a handler could send it."""
    first, *others = statements_in(sql, "duckdb")
    return bool(others) or first.writes


async def column(source, sql, arguments=None):
    result = await ask(source, sql, arguments, returns="many")
    return [next(iter(row.values())) for row in result["items"]]


def counting(source, select="i"):
    """A query over the numbers from 1, which never end."""
    if source.dialect == "mysql":
        digits = " union all ".join(f"select {n} as i" for n in range(1, 11))
        others = "".join(f" straight_join d d{n}" for n in range(12))
        return (
            f"with d as ({digits}) select {select} from (select d.i from d{others}) n"
        )
    numbers = "select 1 union all select i + 1 from n"
    return f"with recursive n(i) as ({numbers}) select {select} from n"


def endless(source):
    return counting(source, "sum(i)")


async def write(source, sql, arguments=None, returns="count", **options):
    return await ask(
        source, sql, arguments, returns=returns, read_only=False, **options
    )
