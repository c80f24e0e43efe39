"""Checks of `paging` and `sort` in an `sql` block."""

from collections.abc import Iterator, Sequence

from mcpgen.findings import Finding
from mcpgen.model.contract import CURSOR_ARGUMENT, SORT_ARGUMENT
from mcpgen.model.spec import Backing, Spec
from mcpgen.model.wording import suggest
from mcpgen.runtime.sql.statement import Statement

ADDED_ARGUMENTS = {"paging": CURSOR_ARGUMENT, "sort": SORT_ARGUMENT}


def check_order(
    spec: Spec, backing: Backing, statements: Sequence[Statement]
) -> Iterator[Finding]:
    """That the query can stand inside another, which orders its rows."""
    finding, options, last = spec.document.finding, backing.options, statements[-1]
    for key, argument in ADDED_ARGUMENTS.items():
        if key not in options:
            continue
        if backing.role != "tool" or options["returns"] != "many":
            problem = "is only for a tool with `returns: many`; remove it"
        elif len(statements) > 1 or last.writes or not last.is_query:
            problem = "needs a query that is one `select`"
        elif argument in last.names:
            problem = f"supplies the argument `{argument}` itself; rename `:{argument}`"
        else:
            continue
        yield finding((*backing.at, key), f"`{key}` {problem}", on_key=True)
    outer = list(_outside_brackets(last.words))
    if (
        "paging" in options
        and "order" in outer
        and {"limit", "fetch", "distinct"}.isdisjoint(outer)
    ):
        message = "pages come in the order of `sort`, then `paging.key`, so this `order by` does nothing; remove it"
        yield finding((*backing.at, "query"), message, severity="warning", word="order")


def check_order_columns(
    spec: Spec, backing: Backing, names: Sequence[str]
) -> Iterator[Finding]:
    """That each column to page or sort by is one that the query returns."""
    options = backing.options
    lists = {
        ("paging", "key"): options.get("paging", {}).get("key", ()),
        ("sort",): options.get("sort", ()),
    }
    for keys, columns in lists.items():
        for index, column in enumerate(columns):
            if column not in names:
                message = f"the query returns no `{column}`{suggest(column, names)}"
                yield spec.document.finding((*backing.at, *keys, index), message)


def _outside_brackets(words: Sequence[str]) -> Iterator[str]:
    depth = 0
    for word in words:
        depth += (word == "(") - (word == ")")
        if not depth:
            yield word
