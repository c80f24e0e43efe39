"""Requests to REST APIs."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from mcpgen.backends.checks import texts_in
from mcpgen.backends.http.checks import check_request
from mcpgen.backends.http.expressions import arguments_in, check_expressions
from mcpgen.backends.http.paging import check_paging
from mcpgen.backends.http.paging import shows_in_cursor as shows_in_cursor
from mcpgen.backends.http.planning import plan_backing as plan_backing
from mcpgen.backends.http.planning import plan_source as plan_source
from mcpgen.backends.http.sources import check_source
from mcpgen.findings import Finding
from mcpgen.model.contract import shape_of
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Backing, Source, Spec
from mcpgen.runtime.placeholder_names import names_in
from mcpgen.runtime.shape import LIST, ResultShape

FORMAT = Path(__file__).with_name("format.yaml")
SOURCE_KEYS: tuple[str, ...] = ("url",)
RESULT_KEYS: tuple[str, ...] = ("paging",)


def check(
    spec: Spec, sources: list[Source], backings: list[Backing], *, check_data: bool
) -> Iterator[Finding]:
    for source in sources:
        yield from check_source(spec, source, check_data=check_data)
    for backing in backings:
        yield from check_request(spec, backing)
        yield from check_expressions(spec, backing)
        yield from check_paging(spec, backing)


def result_shape(options: JsonObject, output: JsonObject | None) -> ResultShape | None:
    if "paging" not in options:
        return None
    # `output` may describe the list, as elsewhere in `http`, or one item, as in `sql`.
    of_rows = output is not None and shape_of(output) != LIST
    return replace(
        LIST, of_rows=of_rows, paged=True, counted="total" in options["paging"]
    )


def added_arguments(options: JsonObject) -> dict[str, JsonObject]:
    return {}


def names_used(options: JsonObject) -> set[str]:
    texts = (text for _, text in texts_in((), options))
    filled = {name.removeprefix("+") for text in texts for name in names_in(text)}
    return filled | arguments_in(options)


def names_written(options: JsonObject) -> set[str]:
    bodies = ("json", "form", "multipart", "body")
    return names_used({key: options[key] for key in bodies if key in options})


def write_of(options: JsonObject) -> str | None:
    method = options.get("method", "GET")
    is_safe = method in ("GET", "HEAD", "OPTIONS")
    return None if is_safe else f"the {method} request"


def implied_output(options: JsonObject) -> JsonObject | None:
    return {"type": "array", "items": {}} if "paging" in options else None
