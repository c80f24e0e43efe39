"""Drafts read-only tools from a database's tables and views."""

from mcpgen.backends.sql.engines import DRIVERS, dialect_of


def is_database_url(text: str) -> bool:
    """True also for the kinds that cannot be imported, so that they are told so."""
    return dialect_of(text) in (*DRIVERS, "mssql", "oracle")
