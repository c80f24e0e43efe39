"""Checks a block against the columns that its query is known to return."""

from collections.abc import Iterator, Sequence

from mcpgen.backends.checks import check_fields_read
from mcpgen.backends.sql.descriptions import Field
from mcpgen.backends.sql.json_types import kind_of
from mcpgen.backends.sql.order_checks import check_order_columns
from mcpgen.backends.sql.query_checks import check_columns
from mcpgen.findings import Finding
from mcpgen.model.spec import Backing, Spec
from mcpgen.model.wording import type_names
from mcpgen.runtime.schema.outline import Outline
from mcpgen.runtime.sql.values import Shape

_JSON_TYPES = {
    **{kind: kind for kind in ("integer", "boolean", "object")},
    **dict.fromkeys(["decimal", "float"], "number"),
    "list": "array",
}
_CONVERTS_TO = {"integer": {"boolean"}, "number": {"integer"}, "boolean": {"integer"}}


def check_described(
    spec: Spec, backing: Backing, columns: Sequence[Field], dialect: str
) -> Iterator[Finding]:
    """Their names, and their types, against what the spec expects of them."""
    if backing.options["returns"] == "count":
        return
    names = [column.name for column in columns]
    yield from check_columns(spec, backing, names)
    yield from check_fields_read(spec, backing, names)
    yield from check_order_columns(spec, backing, names)
    # Any column of SQLite may hold any type.
    if dialect != "sqlite":
        for index, key, shape in Shape(Outline.of(backing.output)).fields(names):
            yield from _column_type(spec, backing, key, columns[index], shape, dialect)


def _column_type(
    spec: Spec, backing: Backing, name: str, column: Field, shape: Shape, dialect: str
) -> Iterator[Finding]:
    kind = kind_of(column.type, dialect)
    if kind in (None, "json"):
        return
    natural, kinds = _JSON_TYPES.get(str(kind), "string"), shape.kinds - {"null"}
    at, is_file = (*backing.at, "query"), dialect == "duckdb"
    if natural in ("integer", "number") and shape.format in ("date", "date-time"):
        fix = (
            "if it is Excel's count of days, format the column as dates and save again; otherwise set `date_format`"
            if is_file
            else "cast it"
        )
        message = f"`{name}` is a number here, but a date in `output`; {fix}"
        yield spec.document.finding(at, message, word=name)
        return
    if not kinds or kinds & {natural, "string", *_CONVERTS_TO.get(natural, ())}:
        return
    if kind == "interval" and "integer" in kinds:
        return
    promised = type_names(sorted(kinds - {"integer"} if "number" in kinds else kinds))
    message = f"`{name}` is {column.type} here, but {promised} in `output`; "
    fix = "cast it, or change `output`"
    if kind == "text" and is_file:
        fix = "cast it, or declare the column under `types` to find the cell that does not fit"
    # Text that reads as what is promised is converted, so it may work.
    may_work = kind == "text" or (kind == "other" and not is_file)
    yield spec.document.finding(
        at, message + fix, word=name, severity="warning" if may_work else "error"
    )
