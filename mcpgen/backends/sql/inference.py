"""`infer: true`: a query's binds become arguments, and its columns the `output`."""

from collections.abc import Iterator, Sequence

from mcpgen.backends.sql.descriptions import Description, Field
from mcpgen.backends.sql.json_types import TYPE_NOTES, is_always_present, schema_of
from mcpgen.backends.sql.null_tests import allows_null
from mcpgen.backends.sql.offline import Described
from mcpgen.backends.sql.sources import read_sql
from mcpgen.findings import Finding
from mcpgen.model import schemas
from mcpgen.model.schemas import JsonObject, Schema
from mcpgen.model.spec import Backing, Spec, Tool
from mcpgen.runtime.sql.statement import Statement

# With one of these the author has said what the value is.
_OWN_TYPE = frozenset({"$ref", "$dynamicRef", "const", *schemas.COMPOSITION})


def infer_schemas(spec: Spec, tool: Tool, described: Described) -> Iterator[Finding]:
    """Completes the tool's `input` and `output` in the spec's document."""
    written = spec.document.data["tools"][tool.name]
    inferred = [each for each in tool.backings if each.options.get("infer")]
    yield from _infer_input(spec, tool, inferred, described, written)
    last = inferred[-1]
    if last is tool.backing and last.options["returns"] != "count":
        dialect = described.dialects[last.source]
        yield from _infer_output(spec, last, described.found[last.at], dialect, written)


def _infer_input(
    spec: Spec,
    tool: Tool,
    backings: Sequence[Backing],
    described: Described,
    written: JsonObject,
) -> Iterator[Finding]:
    schema = _editable(spec, written.get("input", {}))
    own = schemas.properties_of(spec.shared.standalone(schema))
    supplied = {
        "approval_id",
        *tool.claims,
        *(each.step_name for each in tool.backings),
    }
    found: dict[str, JsonObject | None] = {}
    places: dict[str, Backing] = {}
    optional = set()
    for backing in backings:
        dialect = described.dialects[backing.source]
        for statement in _statements(backing, dialect):
            optional |= {b.name for b in statement.binds if allows_null(statement, b)}
        for bind in described.found[backing.at].binds:
            if bind.name not in supplied and "." not in bind.name:
                inferred = schema_of(bind, dialect, argument=True)
                found[bind.name] = found.get(bind.name) or inferred
                places.setdefault(bind.name, backing)
    for name, inferred in found.items():
        if inferred is None and not _has_type(own.get(name)):
            message = f"nothing tells the type of `:{name}`; write `{name}: {{type: ...}}` under `input.properties`"
            yield spec.document.finding(
                (*places[name].at, "query"), message, word=f":{name}"
            )
    defaulted = {n for n, s in own.items() if isinstance(s, dict) and "default" in s}
    if found:
        required = [name for name in found if name not in optional | defaulted]
        written["input"] = _completed(schema, own, found, required)


def _infer_output(
    spec: Spec,
    backing: Backing,
    description: Description,
    dialect: str,
    written: JsonObject,
) -> Iterator[Finding]:
    finding, at = spec.document.finding, (*backing.at, "query")
    if description.columns is None:
        if "output" not in written:
            message = "the columns cannot be known without running this query; name each with `as`, or write `output`"
            yield finding(at, message)
        return
    schema = _editable(spec, written.get("output", {}))
    own = schemas.properties_of(spec.shared.standalone(schema))
    # As at run time, a column fills a property whose name differs only in case.
    names = [column.name for column in description.columns]
    spellings = {name.lower(): name for name in own if name not in names}
    columns: dict[str, Field] = {
        c.name if c.name in own else spellings.get(c.name.lower(), c.name): c
        for c in description.columns
    }
    found = {name: schema_of(column, dialect) for name, column in columns.items()}
    for name, inferred in found.items():
        if inferred is None and not _has_type(own.get(name)):
            message = f"nothing tells the type of `{name}`; write `{name}: {{type: ...}}` under `output.properties`, or cast it"
            yield finding(at, message, word=name)
        elif name not in own and ("(" in name or name == "?column?"):
            message = f"a column is called `{name}`; give it a name with `as`"
            yield finding(at, message, word=name, severity="warning")
    required = [
        name for name, each in columns.items() if is_always_present(each, dialect)
    ]
    written["output"] = _completed(schema, own, found, required)
    if _selects_all(_statements(backing, dialect)[-1]) and _OWN_TYPE.isdisjoint(schema):
        # A column that the table gains later must not reach callers unreviewed.
        written["output"].setdefault("additionalProperties", False)


def _statements(backing: Backing, dialect: str) -> Sequence[Statement]:
    return read_sql(backing.options["query"], [dialect])


def _selects_all(statement: Statement) -> bool:
    pairs = zip(statement.words, statement.words[1:], strict=False)
    starts = ("select", "distinct", "returning", ",", ".")
    return statement.verb in ("table", "from") or any(
        word == "*" and before in starts for before, word in pairs
    )


def _editable(spec: Spec, schema: JsonObject) -> JsonObject:
    """A shared schema is written out, as other tools must not get what is added."""
    return spec.shared.standalone(schema) if "$ref" in schema else schema


def _has_type(schema: Schema) -> bool:
    keywords = _OWN_TYPE | {"type", "enum"}
    return schema is True or (
        isinstance(schema, dict) and not keywords.isdisjoint(schema)
    )


def _completed(
    schema: JsonObject,
    own: dict[str, Schema],
    found: dict[str, JsonObject | None],
    required: list[str],
) -> JsonObject:
    """`own` are the properties that the author wrote, inside `allOf` and the like too."""
    written = schema.get("properties", {})
    properties = {
        name: _merged(written.get(name, {}), inferred or {})
        for name, inferred in found.items()
        if name in written or not _has_type(own.get(name))
    }
    completed = schema | {
        "properties": properties
        | {n: s for n, s in written.items() if n not in properties}
    }
    if required and "required" not in schema and not schemas.required_of(schema):
        completed["required"] = required
    return completed


def _merged(written: Schema, inferred: JsonObject) -> Schema:
    """What the author wrote wins, keyword by keyword."""
    if not isinstance(written, dict) or not _OWN_TYPE.isdisjoint(written):
        return written
    merged = inferred | written
    kinds = schemas.types_of(written)
    if not kinds and "enum" in written:
        kinds = [schemas.kind_of(value) for value in written["enum"]]
        if inferred.get("type") not in kinds:
            merged.pop("type", None)
    if kinds and "type" in inferred and inferred["type"] not in kinds:
        # These spoke of the type that was replaced.
        stale = {"enum", "format", "items", "contentEncoding"} - written.keys()
        if inferred.get("description") in TYPE_NOTES and "description" not in written:
            stale.add("description")
        return {key: value for key, value in merged.items() if key not in stale}
    if "null" in kinds and "enum" in inferred and "enum" not in written:
        merged["enum"] = [*inferred["enum"], None]
    if "items" in inferred and "items" in written:
        merged["items"] = _merged(written["items"], inferred["items"])
    return merged
