"""Loads data files into a DuckDB database that can reach nothing else."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import duckdb

from .csv_columns import Column
from .grid import DataError
from .quoting import literal

Connection = duckdb.DuckDBPyConnection
Columns = dict[str, str | None]
"""Each column's SQL type, or None where the file has no value to tell it by."""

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

    def column(self, name: str, expected: Columns) -> Column:
        """A new column, which has seen no cell."""
        return Column(
            name,
            declared=_ignoring_case(self.types, name),
            expected=_ignoring_case(expected, name),
            decimal_mark=self.decimal_mark,
            date_format=self.date_format,
        )

    def require(self, names: list[str], expected: Columns) -> None:
        """Raises DataError if a declared or expected column is not among `names`."""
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
        """From now on, a query can reach only the tables."""
        paths = ", ".join(map(literal, self.readable))
        return self.connection.execute(
            f"set allowed_paths = [{paths}]; set enable_external_access = false;"
            "set lock_configuration = true"
        )


def _ignoring_case(types: Mapping[str, str | None], name: str) -> str | None:
    return next((types[each] for each in types if each.lower() == name.lower()), None)


def summary(error: duckdb.Error) -> str:
    """The first line of DuckDB's message, without its class."""
    return re.sub(r"^[A-Za-z ]+ Error: ", "", str(error).partition("\n")[0])[:400]
