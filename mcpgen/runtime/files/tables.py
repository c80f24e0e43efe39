"""Loads data files into a DuckDB database that can reach nothing else."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any, ClassVar

import duckdb

from ..sql.statement import Bind, Statement
from .csv_columns import Column
from .grid import DataError
from .quoting import literal

Connection = duckdb.DuckDBPyConnection
Columns = dict[str, str | None]
"""Each column's SQL type, or None where the file has no value to tell it by."""

_NO_MEMBERS = {
    words: f"{words} (select null where false)" for words in ("in", "not in")
}
_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "enable_external_file_cache": False,
    # The default spills into the working directory.
    "temp_directory": "",
}


@dataclass(frozen=True)
class DataFile(ABC):
    """How to read one table. `path` is below the source's folder."""

    path: str | None = None
    live: str | None = None
    """The path as the spec has it, where that holds a `${VARIABLE}`."""
    types: Mapping[str, str] = field(default_factory=dict)
    decimal_mark: str | None = None
    date_format: str | None = None
    has_lines: ClassVar[bool] = False
    """Whether half of the file would read as a whole one."""
    stays_on_disk: ClassVar[bool] = False
    """Whether each query reads the file anew."""

    @abstractmethod
    def load(
        self, tables: "Tables", name: str, path: Path, expected: Columns
    ) -> Columns:
        """Makes the table. Raises DataError."""

    def column_maker(
        self, expected: Columns, unit: str = "line"
    ) -> Callable[[str], Column]:
        """Each call gives a new column, which has seen no cell."""
        declared, known = _by_lower(self.types), _by_lower(expected)
        return lambda name: Column(
            name,
            declared=declared.get(name.lower()),
            expected=known.get(name.lower()),
            decimal_mark=self.decimal_mark,
            date_format=self.date_format,
            counted_in=unit,
        )

    def require(self, names: list[str], expected: Columns) -> None:
        present = {name.lower() for name in names}
        for wanted, where in ((self.types, "`types`"), (expected, "the bundled file")):
            for name in wanted:
                if name.lower() not in present:
                    raise DataError(
                        f"has no column `{name}`, which {where} has; "
                        f"its columns are {', '.join(names)[:300]}"
                    )


class Tables:
    """Add each file, then seal."""

    def __init__(self) -> None:
        self.connection = duckdb.connect(config=_CONFIG)
        self.connection.execute("set global TimeZone = 'UTC'")
        self.readable: list[str] = []
        """The files that queries read."""
        self.as_written: Callable[[Any], Any] | None = None
        """Takes out of a nested value the keys that its JSON file did not give it."""

    def add(
        self, name: str, path: Path, file: DataFile, *, expected: Columns | None = None
    ) -> Columns:
        """Raises DataError. `expected` is what the file must agree with."""
        try:
            path.open("rb").close()
            return file.load(self, name, path, expected or {})
        except OSError as error:
            raise DataError(f"cannot be read: {error.strerror}") from None
        except duckdb.Error as error:
            reason = summary(error).replace(path.resolve().as_posix(), path.name)
            raise DataError(f"cannot be read: {reason}") from None

    def seal(self) -> Connection:
        paths = ", ".join(map(literal, self.readable))
        return self.connection.execute(
            f"set allowed_paths = [{paths}]; set enable_external_access = false;"
            "set lock_configuration = true"
        )


def _by_lower(mapping: Mapping[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in mapping.items()}


def summary(error: duckdb.Error) -> str:
    """The first line of DuckDB's message, without its class."""
    return re.sub(r"^[A-Za-z ]+ Error: ", "", str(error).partition("\n")[0])[:400]


def bound(statement: Statement, values: Mapping[str, Any]) -> tuple[str, list[Any]]:
    """The text and the parameters to give DuckDB."""
    parameters: list[Any] = []
    numbers: dict[str, int] = {}

    def mark(bind: Bind, value: Any) -> str:
        # A repeated bind keeps its number, so `group by` sees one expression.
        if not bind.membership and bind.name in numbers:
            return f"${numbers[bind.name]}"
        if type(value) is float and len(repr(value)) < 12 and bind.is_compared:
            # As a literal would be, so that 1.1 equals a FLOAT's 1.1.
            value = value if "e" in repr(value) else Decimal(repr(value))
        parameters.append(bind.encoded(value, has_lists=True))
        if not bind.membership:
            numbers[bind.name] = len(parameters)
        return f"${len(parameters)}"

    return statement.render(values, mark, no_members=_NO_MEMBERS), parameters
