"""Declarations of `files` and `database` sources, and of queries."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from mcpgen.backends.code import DATA_FOLDER, Block, Construct, Name, Part, Setting
from mcpgen.backends.sql.sources import (
    bundled_database,
    declared_file,
    default_url,
    folder_of,
    slices_of,
    statements_of,
    tables_of,
)
from mcpgen.model.naming import settings_prefix
from mcpgen.model.spec import Backing, Source, Spec
from mcpgen.runtime.schema.outline import Outline
from mcpgen.runtime.sql.locations import ENGINES, OTHER_ENGINE, engine_of
from mcpgen.runtime.sql.statement import Bind
from mcpgen.runtime.sql.text import statements_in, without_semicolons

# It would end the query that this one is put inside.
_LAST_SEMICOLON = re.compile(
    r"(?s);(?=(?:[\s;]|(?:--|#)[^\n]*+|/\*(?:(?!\*/).)*+\*/)*+\Z)"
)
# Drivers whose package is not simply their name in a URL.
_PACKAGES = {
    "psycopg": "psycopg[binary]>=3.2.3",
    # MySQL 8 needs RSA to sign in where there is no TLS.
    "pymysql": "pymysql[rsa]>=1.1",
    "psycopg2": "psycopg2-binary",
    "mysqldb": "mysqlclient",
    "mysqlconnector": "mysql-connector-python",
    "mariadbconnector": "mariadb",
}


def plan_source(spec: Spec, source: Source) -> Part:
    part = _files(spec, source) if source.kind == "files" else _database(spec, source)
    return replace(part, for_handlers=("sql.handler_queries", "HandlerQueries"))


def plan_backing(
    spec: Spec, backing: Backing, sources: Mapping[str, Name]
) -> Construct:
    options = backing.options
    module, name, query = "sql.query", "Query", options["query"]
    slices = slices_of(backing)
    binds: list[Bind] = []
    if "paging" in options or "sort" in options:
        module, name = "sql.paging", "OrderedQuery"
        query = _LAST_SEMICOLON.sub("", query)
    elif "column" in options:
        module, name = "sql.content_query", "ContentQuery"
    elif spec.sources[backing.source].kind == "files":
        module, name = "sql.simple_query", "SimpleQuery"
        query, binds = parsed_for_files(query, slices)
        slices = ()
    return Construct(
        module,
        name,
        (sources[backing.source], Block(query)),
        {
            "key": options.get("paging", {}).get("key"),
            "sorts": "sort" in options or None,
            "binds": [*map(_declared_bind, binds)] or None,
            "returns": options["returns"],
            "not_found": options.get("not_found"),
            "max_rows": _whole(options.get("max_rows")),
            "column": options.get("column"),
            "formats": _formats(spec, backing) or None,
            "slices": list(slices) or None,
        },
    )


def parsed_for_files(sql: str, slices: tuple[str, ...] = ()) -> tuple[str, list[Bind]]:
    """The text and the binds for a `SimpleQuery`, so that its server needs no parser."""
    text = without_semicolons(sql, "duckdb") + "\n" * sql.endswith("\n")
    return text, statements_in(text, "duckdb", slices)[0].binds


def _declared_bind(bind: Bind) -> Construct:
    options = {
        "span": Name(repr(bind.span)),
        "membership": bind.membership or None,
        "null_test": bind.null_test or None,
        "is_compared": bind.is_compared or None,
        "cast": bind.cast or None,
    }
    return Construct("sql.statement", "Bind", (bind.name,), options)


def _formats(spec: Spec, backing: Backing) -> dict[str, Construct]:
    """How to read each bound argument whose text, or whose items, stand for more."""
    formats = {}
    bound = {name for each in statements_of(spec, backing) for name in each.names}
    for name in (name for name in backing.arguments if name in bound):
        outline = Outline.of(backing.arguments[name])
        for part in (*outline.parts, *outline.items.parts):
            if part.get("contentEncoding") in ("base64", "base64url"):
                formats[name] = Construct("sql.formats", "Base64")
            elif part.get("format") == "date-time":
                formats[name] = Construct("sql.formats", "DateTime")
    return formats


def _files(spec: Spec, source: Source) -> Part:
    folder, tables = folder_of(source), tables_of(source)
    files = {
        f"{folder}/{table.options['path']}": spec.folder / table.path
        for table in tables
        if table.path
    }
    live_folder = Setting(
        f"{settings_prefix(spec.name)}_{folder.upper()}_DIR",
        f"A folder with live copies of the files of the source {source.name}, "
        "to read in place of the bundled ones.",
    )
    declared = {table.name: declared_file(table.options) for table in tables}
    return Part(
        Construct(
            "files.source",
            "Files",
            (source.name,),
            {"data": DATA_FOLDER, "folder": folder, "tables": declared},
        ),
        files,
        # For timestamps with a time zone. Other systems have their own zone files.
        requirements=("tzdata; sys_platform == 'win32'",),
        settings=(live_folder,) if files else (),
    )


def _database(spec: Spec, source: Source) -> Part:
    options = source.options
    path, session = bundled_database(source), options.get("session")
    bundled = path and f"{folder_of(source)}/{PurePosixPath(path).name}"
    engine = engine_of(default_url(source))
    drivers = filter(None, (options.get("driver"), engine and engine[1]))
    return Part(
        Construct(
            "sql.database",
            "Database",
            (source.name,),
            {
                "url": options["database"],
                "data": DATA_FOLDER,
                "bundled": bundled,
                "pool_size": _whole(options.get("pool_size")),
                "timeout_seconds": options.get("timeout_seconds"),
                "session": session and Construct("sql.session", "Session", (session,)),
            },
        ),
        {bundled: spec.folder / path} if path and bundled else {},
        requirements=tuple(sorted({_PACKAGES.get(each, each) for each in drivers})),
        modules=tuple(f"sql.{each}" for each in _engines(source)),
    )


def _engines(source: Source) -> list[str]:
    """The engine that its URL names, or each that a variable may come to name."""
    url, driver = source.options["database"], source.options.get("driver")
    if named := engine_of(url):
        return [ENGINES.get(named, OTHER_ENGINE)]
    by_default = engine_of(default_url(source))
    drivers = {driver and driver.lower(), by_default and by_default[1]} - {None}
    possible = (
        module
        for (_, needs), module in ENGINES.items()
        if needs is None or needs in drivers or not drivers
    )
    return [*dict.fromkeys(possible), OTHER_ENGINE]


def _whole(number: float | None) -> int | None:
    return None if number is None else int(number)
