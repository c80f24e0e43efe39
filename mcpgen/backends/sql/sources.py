"""What a `files` or `database` source names, where that is bundled, and its SQL."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePosixPath, PureWindowsPath
from typing import TYPE_CHECKING, Any

from mcpgen.backends.code import Construct
from mcpgen.backends.sql.engines import dialect_of
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Backing, Source, Spec
from mcpgen.runtime.settings import VARIABLE, with_defaults
from mcpgen.runtime.sql.locations import sqlite_path
from mcpgen.runtime.sql.statement import Statement
from mcpgen.runtime.sql.text import SqlTextError, statements_in

if TYPE_CHECKING:
    from mcpgen.runtime.files.tables import DataFile

FORMATS = {
    ".csv": "csv",
    ".txt": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".parquet": "parquet",
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
}
_READERS = {
    **dict.fromkeys(["csv", "tsv"], ("files.csv_file", "CsvFile")),
    "json": ("files.json_file", "JsonFile"),
    "parquet": ("files.parquet_file", "ParquetFile"),
    "xlsx": ("files.workbook", "Workbook"),
}
_ESCAPED_CSV = ("files.escaped_csv_file", "EscapedCsvFile")

_DIALECT_BY_DRIVER = {
    **dict.fromkeys(["psycopg", "psycopg2", "pg8000"], "postgresql"),
    **dict.fromkeys(["pymysql", "mysqlclient", "mysqldb", "mariadb"], "mysql"),
    **dict.fromkeys(["mysqlconnector", "mysql-connector-python"], "mysql"),
}


@dataclass(frozen=True)
class Table:
    at: KeyPath
    name: str
    path: str | None
    """Relative to the spec. None where only a variable can say."""
    options: dict[str, Any]
    """How to read it. `format` is None if it is unknown."""


def folder_of(source: Source) -> str:
    """Its folder below `data/`, and in upper case its part of a setting's name."""
    return re.sub(r"[^a-z0-9]", "_", source.name.lower())


def format_of(path: str) -> str | None:
    return FORMATS.get(PurePosixPath(path).suffix.lower())


def unreadable_kind(path: str) -> str | None:
    """What to do with a file that people take for a table."""
    if re.search(r"\.(xlsb?|ods|numbers)$", path, re.IGNORECASE):
        return "this kind of workbook cannot be queried; save it as .xlsx"
    if re.search(r"\.(db|sqlite3?)$", path, re.IGNORECASE):
        return f"a SQLite file is a source of its own; in a spec, write `database: sqlite:///{path}`"
    return None


def declared_file(options: JsonObject) -> Construct:
    """The runtime's reader for a table with these options."""
    given = dict(options)
    kind = given.pop("format")
    if kind == "tsv":
        given.setdefault("delimiter", "\t")
    reader = _ESCAPED_CSV if "escape" in given else _READERS[kind]
    return Construct(*reader, (given.pop("path", None),), given)


def data_file(options: JsonObject) -> "DataFile":
    """That reader itself, for use at build time."""
    declared = declared_file(options)
    reader = getattr(import_module(f"mcpgen.runtime.{declared.module}"), declared.name)
    file: DataFile = reader(*declared.args, **declared.kwargs)
    return file


def tables_of(source: Source) -> list[Table]:
    written = {
        name: {"path": entry} if isinstance(entry, str) else entry
        for name, entry in source.options["files"].items()
    }
    paths = {name: _default_path(entry["path"]) for name, entry in written.items()}
    uses = Counter(posixpath.basename(p).casefold() for p in set(paths.values()) if p)
    tables = []
    for name, entry in written.items():
        path, text = paths[name], entry["path"]
        bundled = path and posixpath.basename(path)
        if bundled and uses[bundled.casefold()] > 1:
            bundled = f"{name}/{bundled}"
        options = entry | {
            "path": bundled,
            "format": entry.get("format") or format_of(path or text),
            "live": text if any(m["name"] for m in VARIABLE.finditer(text)) else None,
        }
        if "header_line" in options:
            options["header_line"] = int(entry["header_line"])
        tables.append(Table((*source.at, "files", name), name, path, options))
    return tables


def _default_path(text: str) -> str | None:
    return (with_defaults(text) or "").replace("\\", "/") or None


def bundled_database(source: Source) -> str | None:
    """The SQLite file beside the spec that the source opens unless told otherwise."""
    path = sqlite_path(with_defaults(source.options["database"]) or "")
    return path if path and not PureWindowsPath(path).anchor else None


def default_url(source: Source) -> str:
    """A database's URL, with `?` for each variable that has no default."""
    return VARIABLE.sub(lambda m: m["default"] or "?", source.options["database"])


def dialects_of(source: Source) -> list[str]:
    """The kinds of database that its driver and its URL name. Empty if neither does."""
    if source.kind == "files":
        return ["duckdb"]
    by_driver = _DIALECT_BY_DRIVER.get(source.options.get("driver", "").lower())
    return [
        each
        for each in dict.fromkeys([by_driver, dialect_of(default_url(source))])
        if each
    ]


def statements_of(spec: Spec, backing: Backing) -> tuple[Statement, ...]:
    """A block's query, read in its source's dialect. Raises SqlTextError."""
    dialects = dialects_of(spec.sources[backing.source])
    return read_sql(backing.options["query"], dialects, slices_of(backing))


def read_sql(
    sql: str, dialects: Sequence[str] = (), slices: tuple[str, ...] = ()
) -> tuple[Statement, ...]:
    """In the first dialect that can read it; in any, if none is given."""
    *others, last = dialects or ["", "mysql", "sqlite"]
    for dialect in others:
        with suppress(SqlTextError):
            return statements_in(sql, dialect, slices)
    return statements_in(sql, last, slices)


def slices_of(backing: Backing) -> tuple[str, ...]:
    """Each `n` of a `list[:n]` that is no argument, and so is a column."""
    names = re.findall(r"[\w)\]\"]\[\s*:([^\W\d][\w.]*)", backing.options["query"])
    return tuple(sorted(set(names) - set(backing.arguments)))
