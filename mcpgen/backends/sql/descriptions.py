"""What a database says of a query without running it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from mcpgen.runtime.sql.statement import Statement

ROW_COUNT = "row count"
"""The type of a bind after `limit` or `offset`."""

# A word that is no verb at all is prepared, so that the database refuses it.
_NOT_PREPARED = frozenset(
    [
        *(
            "alter",
            "analyze",
            "attach",
            "call",
            "comment",
            "create",
            "describe",
            "desc",
        ),
        *("detach", "do", "drop", "explain", "grant", "lock", "notify", "pragma"),
        *("refresh", "reindex", "release", "revoke", "savepoint", "set", "show"),
        *("truncate", "vacuum"),
    ]
)


@dataclass(frozen=True)
class Field:
    """A column, a bind or the value of an expression."""

    name: str = ""
    type: str | None = None
    """In the database's own words, with `[]` after a list's. None if it is unknown."""
    nullable: bool = True
    """False only where NULL has been ruled out."""
    values: tuple[str, ...] = ()
    """Those of an enum."""
    comment: str | None = None


@dataclass(frozen=True)
class Description:
    binds: tuple[Field, ...] = ()
    columns: tuple[Field, ...] | None = None
    """None where they cannot be known without running something."""


@dataclass(frozen=True)
class Relation:
    """A table or a view."""

    columns: tuple[Field, ...]
    definition: str | None = None
    """The SQL of a view."""


class QueryError(Exception):
    """The database refuses a statement, in these words."""

    def __init__(self, message: str, word: str | None = None, line: int | None = None):
        """`word` is what it blames, and `line` counts from 0 within the statement."""
        super().__init__(message)
        self.word = word
        self.line = line


class UnreachableError(Exception):
    """The database cannot be asked, for this reason. It holds no credential."""


class Engine(Protocol):
    """An open database that is only ever asked about its schema."""

    dialect: str
    """`postgresql`, `mysql`, `sqlite` or `duckdb`."""

    def relation(self, schema: str, name: str) -> Relation | None:
        """What a query means by this name. `schema` is empty where it gives none."""

    def prepare(self, statement: Statement, samples: Mapping[str, Any]) -> Description:
        """As much as the database itself can tell. Raises QueryError.

        `samples` has a value of the right type for each bind whose type is known.
        """

    def rows(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        """The answer to a query of the catalog."""


def can_be_prepared(statement: Statement, dialect: str) -> bool:
    """False for such as `create` and `pragma`, which may act as they are prepared."""
    return dialect == "duckdb" or statement.verb not in _NOT_PREPARED
