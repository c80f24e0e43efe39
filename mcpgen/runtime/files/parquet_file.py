"""A Parquet file, which DuckDB queries where it lies."""

from dataclasses import dataclass
from pathlib import Path

from .csv_columns import SQL_TYPES
from .globs import pattern
from .quoting import identifier, literal
from .tables import Columns, DataFile, Tables


@dataclass(frozen=True)
class ParquetFile(DataFile):
    stays_on_disk = True

    def load(self, tables: Tables, name: str, path: Path, expected: Columns) -> Columns:
        def columns(query: str) -> Columns:
            described = tables.connection.execute(f"describe {query}").fetchall()
            return {column: sql_type for column, sql_type, *_ in described}

        tables.readable += [path.resolve().as_posix(), pattern(path)]
        rows = f"from read_parquet({literal(pattern(path))}, hive_partitioning = false)"
        names = list(columns(rows))
        self.require(names, expected)
        declared = {key.lower(): SQL_TYPES[each] for key, each in self.types.items()}
        selected = ", ".join(
            f"{identifier(each)}::{declared[each.lower()]} as {identifier(each)}"
            if each.lower() in declared
            else identifier(each)
            for each in names
        )
        tables.connection.execute(
            f"create view {identifier(name)} as select {selected} {rows}"
        )
        return columns(f"from {identifier(name)}")
