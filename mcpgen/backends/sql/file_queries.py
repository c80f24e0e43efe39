"""Prepares each query against the data files, read as the server will read them."""

from collections.abc import Iterator
from typing import Any

from mcpgen.backends.sql.column_checks import check_described
from mcpgen.backends.sql.descriptions import QueryError
from mcpgen.backends.sql.engines.files import open_files
from mcpgen.backends.sql.json_types import sample_of
from mcpgen.backends.sql.offline import refusal
from mcpgen.backends.sql.sources import Table, statements_of
from mcpgen.findings import Finding
from mcpgen.model.spec import Backing, Spec
from mcpgen.runtime.schema.outline import Outline


def check_against_files(
    spec: Spec, tables: list[Table], usable: list[Table], backings: list[Backing]
) -> Iterator[Finding]:
    """Queries that name a table outside `usable` are passed over."""
    with open_files((each, spec.folder / str(each.path)) for each in usable) as files:
        for table, reason in files.unreadable:
            yield spec.document.finding((*table.at, "path"), reason)
        absent = {each.name.lower() for each in tables if each.name not in files.tables}
        for backing in backings:
            statement = statements_of(spec, backing)[0]
            if not absent.isdisjoint(word.strip('"') for word in statement.words):
                continue
            samples = {name: _sample(backing, name) for name in statement.names}
            try:
                columns = files.prepare(statement, samples).columns or ()
            except QueryError as error:
                yield refusal(spec, backing, error)
            else:
                yield from check_described(spec, backing, columns, files.dialect)


def _sample(backing: Backing, name: str) -> Any:
    """A value of the argument's type, or NULL if that is not one plain type."""
    schema = backing.arguments[name]
    if isinstance(schema, dict) and schema.get("default") is not None:
        return schema["default"]
    return sample_of(Outline.of(schema), number=1)
