"""Queries over files and databases."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mcpgen.backends.sql.checks import check as check
from mcpgen.backends.sql.order_checks import ADDED_ARGUMENTS
from mcpgen.backends.sql.planning import plan_backing as plan_backing
from mcpgen.backends.sql.planning import plan_source as plan_source
from mcpgen.backends.sql.sources import read_sql
from mcpgen.model.contract import COUNT_OUTPUT, SORT_ARGUMENT
from mcpgen.model.schemas import JsonObject
from mcpgen.runtime.placeholder_names import names_in
from mcpgen.runtime.shape import ROWS, ResultShape
from mcpgen.runtime.sql.statement import Statement
from mcpgen.runtime.sql.text import SqlTextError

FORMAT = Path(__file__).with_name("format.yaml")
SOURCE_KEYS: tuple[str, ...] = ("files", "database")
RESULT_KEYS: tuple[str, ...] = tuple(ADDED_ARGUMENTS)


def result_shape(options: JsonObject, output: JsonObject | None) -> ResultShape | None:
    if options.get("returns") != "many":
        return None
    return replace(ROWS, paged="paging" in options)


def added_arguments(options: JsonObject) -> dict[str, JsonObject]:
    if not (columns := options.get("sort")):
        return {}
    return {
        SORT_ARGUMENT: {
            "type": "string",
            "enum": [sign + column for column in columns for sign in ("", "-")],
            "description": "The field to sort by, lowest first; with `-` before it, highest first. Empty values come last.",
        }
    }


def shows_in_cursor(options: JsonObject, field: str) -> bool:
    return field in options.get("paging", {}).get("key", ())


def names_used(options: JsonObject) -> set[str]:
    bound = {name for each in _statements(options) for name in each.names}
    return bound.union(names_in(options.get("not_found", "")))


def names_written(options: JsonObject) -> set[str]:
    return {name for each in _statements(options) if each.writes for name in each.names}


def write_of(options: JsonObject) -> str | None:
    writes = (each for each in _statements(options) if each.writes)
    return next((f"the {each.verb}" for each in writes), None)


def _statements(options: JsonObject) -> Sequence[Statement]:
    """None for a query that cannot be read, which the checks report."""
    try:
        return read_sql(options.get("query", ""))
    except SqlTextError:
        return ()


def implied_output(options: JsonObject) -> JsonObject | None:
    return {"count": COUNT_OUTPUT, "many": {}}.get(options.get("returns", ""))
