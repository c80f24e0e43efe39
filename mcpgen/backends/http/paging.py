"""The checks and the declaration of a request's `paging`."""

from collections.abc import Iterator
from contextlib import suppress

from mcpgen.backends.code import Construct
from mcpgen.backends.http.checks import HTTP_TOKEN
from mcpgen.backends.http.expressions import expressions_in, nodes_of
from mcpgen.findings import Finding
from mcpgen.model.contract import CURSOR_ARGUMENT
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Backing, Spec
from mcpgen.runtime.placeholder_names import names_in

_FIRST = {"page": 1, "offset": 0}
"""The styles that count, and where each starts."""


def declared_paging(paging: JsonObject) -> Construct:
    options = {
        "style": paging["style"],
        "params": _params(paging),
        "place": paging.get("in"),
        "next": _declared_value(paging.get("next")),
        "total": _declared_value(paging.get("total")),
        "start": int(paging.get("start", _FIRST.get(paging["style"], 0))) or None,
    }
    return Construct("http.paging", "Paging", kwargs=options)


def _params(paging: JsonObject) -> list[str]:
    return [paging["param"]] if isinstance(paging["param"], str) else paging["param"]


def _declared_value(written: JsonObject | str | None) -> Construct | None:
    if written is None:
        return None
    written = {"select": written} if isinstance(written, str) else written
    if "header" in written:
        return Construct("http.paging", "Header", (written["header"],))
    return Construct("http.select", "Select", (written["select"],))


def shows_in_cursor(options: JsonObject, field: str) -> bool:
    """Whether `next` reads a field of this name, anywhere in the reply."""
    name = field.rpartition(".")[2]
    for at, expression in expressions_in(options):
        if at[:2] == ("paging", "next"):
            with suppress(ValueError):  # The check of expressions reports it.
                nodes = nodes_of(expression)
                return any(n["type"] == "field" and n["value"] == name for n in nodes)
    return False


def check_paging(spec: Spec, backing: Backing) -> Iterator[Finding]:
    if "paging" not in backing.options:
        return
    for key, message in _faults(backing):
        at = (*backing.at, "paging", *filter(None, [key]))
        yield spec.document.finding(at, message, on_key=True)


def _faults(backing: Backing) -> Iterator[tuple[str, str]]:
    """Each with the key of `paging` that it is about, if any."""
    paging = backing.options["paging"]
    style = paging["style"]
    if backing.role != "tool":
        yield "", "only a tool's result can be paged, so not a resource"
        return
    if style == "cursor" and "next" not in paging:
        yield "style", "this style needs `next`, such as `next: meta.next_cursor`"
    if style in _FIRST and "next" in paging:
        yield (
            "next",
            f"the style `{style}` counts by itself; for a value in the reply, use `style: cursor`",
        )
    if style not in _FIRST and "start" in paging:
        yield "start", "`start` is for the styles `page` and `offset`"
    if style != "link" and len(_params(paging)) > 1:
        yield "param", "only the style `link` takes several parameters"
    yield from _place_faults(backing)


def _place_faults(backing: Backing) -> Iterator[tuple[str, str]]:
    options, paging = backing.options, backing.options["paging"]
    place = paging.get("in", "query")
    if place in ("json", "form") and not isinstance(options.get(place), dict):
        yield (
            "in",
            f"the request needs `{place}` as a mapping, to which `param` is added",
        )
        return
    for param in _params(paging):
        written = options.get(place, {})
        for key in param.split(".") if place == "json" else [param]:
            if not isinstance(written, dict | None):
                yield (
                    "param",
                    f"`{param}` leads into a part of `json` that is not a mapping",
                )
                return
            written = (written or {}).get(key)
        if place == "headers" and not HTTP_TOKEN.fullmatch(param):
            yield "param", f"`{param}` cannot be the name of a header"
        elif written is not None and paging["style"] in _FIRST:
            yield "param", f"`paging` sets `{param}` itself; remove it from `{place}`"
        elif isinstance(written, str) and CURSOR_ARGUMENT in names_in(written):
            yield (
                "param",
                f"the argument `cursor` is not the API's own, and `paging` sets `{param}` itself; remove it from `{place}`",
            )
