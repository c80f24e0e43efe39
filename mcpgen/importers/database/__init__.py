"""Drafts read-only tools from a database's tables and views."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from mcpgen.backends.sql.engines import DRIVERS, dialect_of

_SQLITE_HEADER = b"SQLite format 3\0"


def database_url(source: str) -> str | None:
    """The URL of the database that a URL or a SQLite file's path names, if it names one.

    Kinds that cannot be imported count too, so that the import can say so.
    """
    if dialect_of(source) in (*DRIVERS, "mssql", "oracle"):
        return source
    with suppress(OSError, ValueError):
        # Not a pipe, whose first bytes would be gone.
        if (path := Path(source)).is_file():
            with path.open("rb") as stream:
                if stream.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
                    return f"sqlite:///{quote(path.as_posix(), safe='/:')}"
    return None
