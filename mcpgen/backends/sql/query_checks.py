"""Checks of one `sql` block: its text, and its columns once those are known."""

from collections.abc import Iterator, Sequence

from mcpgen.backends.checks import check_fields_read, check_placeholders
from mcpgen.backends.sql.order_checks import ADDED_ARGUMENTS, check_order
from mcpgen.backends.sql.sources import statements_of
from mcpgen.findings import Finding
from mcpgen.model import contract, schemas
from mcpgen.model.spec import Backing, Spec
from mcpgen.model.wording import closest, suggest
from mcpgen.runtime.placeholder_names import names_in
from mcpgen.runtime.schema.outline import Outline
from mcpgen.runtime.shape import OBJECT
from mcpgen.runtime.sql.failures import DEFINING
from mcpgen.runtime.sql.statement import Bind, Statement
from mcpgen.runtime.sql.text import SqlTextError
from mcpgen.runtime.sql.values import Shape

_ENDS_TRANSACTION = ("begin", "start", "commit", "end", "rollback", "abort")
_ENDS_TERM = {
    ",",
    ")",
    "asc",
    "desc",
    "nulls",
    "limit",
    "offset",
    "fetch",
    "for",
    "having",
    "order",
}
_STARTS_LIST = ("select", "limit", "returning", "set", "values")
_READS_FILES = ("pivot", "unpivot", "describe", "summarize", "show")


def check_query(spec: Spec, backing: Backing) -> Iterator[Finding]:
    """All that can be said without the data."""
    yield from _options(spec, backing)
    at = (*backing.at, "query")
    try:
        statements = statements_of(spec, backing)
    except SqlTextError as error:
        yield spec.document.finding(at, f"in this query, {error}")
        return
    if problem := _misuse(spec, backing, statements):
        yield spec.document.finding(at, problem)
    else:
        yield from _binds(spec, backing, statements)
        yield from check_order(spec, backing, statements)
    if backing.options["returns"] == "count":
        yield from check_fields_read(spec, backing, list(OBJECT.count(0)))


def _options(spec: Spec, backing: Backing) -> Iterator[Finding]:
    finding, options = spec.document.finding, backing.options
    returns = options["returns"]
    if "not_found" in options:
        at, known = (*backing.at, "not_found"), list(backing.arguments)
        yield from check_placeholders(spec, at, options["not_found"], known)
    if "max_rows" in options and returns != "many":
        message = "`max_rows` is only for `returns: many`; remove it"
        yield finding((*backing.at, "max_rows"), message, on_key=True)
    if "column" in options and (backing.role != "resource" or returns != "one"):
        message = "`column` is only for a resource with `returns: one`; remove it"
        yield finding((*backing.at, "column"), message, on_key=True)
    if backing.output is None:
        return
    at = (*backing.at[:2], "output")
    if contract.shape_of(backing.output).key:
        message = "`output` describes one row, which is an object; list its columns under `properties`"
        yield finding(at, message, on_key=True)
    elif returns == "count" and set(schemas.required_of(backing.output)) - {"count"}:
        message = "`returns: count` gives only `count`; remove `output`, or use `returning` with `returns: one`"
        yield finding(at, message, on_key=True)


def _misuse(
    spec: Spec, backing: Backing, statements: Sequence[Statement]
) -> str | None:
    if not statements:
        return "the query is empty"
    last, counts = statements[-1], backing.options["returns"] == "count"
    writes = any(statement.writes for statement in statements)
    if spec.sources[backing.source].kind == "files":
        if len(statements) > 1:
            return "files take one statement; join the steps with `with`"
        if writes or counts or not (last.is_query or last.verb in _READS_FILES):
            return (
                "files can only be read; write a `select`, or use a `database` source"
            )
    for statement in statements:
        if statement.verb in _ENDS_TRANSACTION or statement.words[:2] == (
            "set",
            "transaction",
        ):
            return f"each call is one transaction already; remove `{statement.verb}`"
    if backing.read_only and (writes or counts):
        if backing.role == "tool":
            return "a tool with `readOnlyHint: true` cannot write; remove the hint"
        return f"a {backing.role} cannot write; use a tool"
    if counts and not writes and last.is_query:
        return "`returns: count` counts the rows that a write changes; for a `select`, use `one` or `many`"
    gives_rows = {"returning", "output"} & set(last.words) or last.is_query
    if last.writes and not counts and not gives_rows:
        return "this write gives no rows; add `returning`, or use `returns: count`"
    return None


def _binds(
    spec: Spec, backing: Backing, statements: Sequence[Statement]
) -> Iterator[Finding]:
    finding, at = spec.document.finding, (*backing.at, "query")
    bound = dict.fromkeys(name for each in statements for name in each.names)
    unknown = [name for name in bound if name not in backing.arguments]
    for name in unknown:
        message = f"`:{name}` is not an argument{suggest(name, backing.arguments)}"
        yield finding(at, message, word=f":{name}")
    if unknown or backing.role == "completion" or backing.is_step:
        return
    owner = spec.document.data[backing.at[0]][backing.at[1]]
    asked = names_in(owner.get("approval", ""))
    added = [
        ADDED_ARGUMENTS[key] for key in ADDED_ARGUMENTS.keys() & backing.options.keys()
    ]
    for name in backing.arguments:
        if name not in (*bound, *asked, *added, "approval_id"):
            message = f"the query never binds `:{name}`, so that argument is ignored"
            if f":{name}" in backing.options["query"]:
                message += f"; inside quotes it is text, so join it on, as in `'%' || :{name} || '%'`"
            yield finding(at, message, severity="warning", word=f":{name}")


def check_intent(spec: Spec, backing: Backing) -> Iterator[Finding]:
    """Warns of SQL that is valid, but cannot do what its author means."""
    at = (*backing.at, "query")
    for statement in statements_of(spec, backing):
        for bind in statement.binds:
            if clause := _clause_of_lone(bind, statement.words):
                fix = (
                    "list the columns under `sort`, or write"
                    if clause == "order"
                    else "write"
                )
                message = f"`{clause} by :{bind.name}` does nothing, since a bind is a value and never a column's name; {fix} `case :{bind.name} when ... end`"
                yield spec.document.finding(
                    at, message, word=f":{bind.name}", severity="warning"
                )
        if backing.read_only and statement.verb in DEFINING:
            message = f"this {backing.role} may only read, so `{statement.verb}` will be refused"
            yield spec.document.finding(at, message, severity="warning")


def _clause_of_lone(bind: Bind, words: Sequence[str]) -> str | None:
    """`order` or `group`, if the bind is a whole term of that clause."""
    before, after = words[: bind.position], words[bind.position + 1 : bind.position + 2]
    if before[-1:] not in (("by",), (",",)) or set(after) - _ENDS_TERM:
        return None
    depth = 0
    for index in reversed(range(1, len(before))):
        depth += (before[index] in ")]") - (before[index] in "([")
        if depth < 0 or (depth == 0 and before[index] in _STARTS_LIST):
            return None
        if depth == 0 and before[index] == "by":
            return (
                before[index - 1] if before[index - 1] in ("order", "group") else None
            )
    return None


def check_columns(
    spec: Spec, backing: Backing, names: Sequence[str]
) -> Iterator[Finding]:
    """That the columns which the query returns are those that are promised."""
    finding, at = spec.document.finding, (*backing.at, "query")
    if column := backing.options.get("column"):
        if column.lower() not in map(str.lower, names):
            message = f"the query returns no `{column}`{suggest(column, names)}"
            yield finding((*backing.at, "column"), message)
        return
    shape = Shape(Outline.of(backing.output))
    keys = [key for _, key, _ in shape.fields(names)]
    for key in dict.fromkeys(key for key in keys if keys.count(key) > 1):
        message = f"the query returns two columns called `{key}`; rename one with `as`"
        yield finding(at, message)
    required = schemas.required_of(backing.output)
    spare = [name for name in names if name not in shape.outline.properties]
    extra = [
        key for key in dict.fromkeys(keys) if not shape.outline.field(key).is_described
    ]
    # A column that may be a misspelling of a listed one is reported below.
    if (
        shape.outline.properties
        and set(shape.outline.properties) <= set(keys)
        and extra
    ):
        shown = ", ".join(f"`{key}`" for key in extra[:5]) + ", ..." * (len(extra) > 5)
        message = f"`output` does not list {shown}, but callers get every column; select fewer, list them, or set `additionalProperties` to false (or to true, to keep them)"
        yield finding(at, message, severity="warning")
    # A property that is listed only under a condition need not be returned.
    parts = schemas.parts(backing.output, backing.output, schemas.COMPOSITION)
    listed = [name for part in parts for name in part.get("properties", ())]
    for name in dict.fromkeys([*required, *listed]):
        if name not in keys:
            verb = "requires" if name in required else "lists"
            match = closest(name, spare, 0.6)
            fix = f"write `{match} as {name}`" if match else "select it"
            yield finding(
                at,
                f"`output` {verb} `{name}`, which the query does not return; {fix}",
                severity="error" if name in required else "warning",
            )
