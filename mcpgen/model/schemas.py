"""The runtime's reader of JSON Schema, with what only the compiler needs added."""

from collections.abc import Callable

from mcpgen.runtime.schema.reader import (
    COMPOSITION,
    DEFINITIONS,
    HOLD_LIST,
    HOLD_NAMED,
    HOLD_ONE,
    JsonObject,
    Schema,
    Steps,
    children,
    kind_of,
    types_of,
    walk,
)
from mcpgen.runtime.schema.subschemas import (
    ALL_OF,
    DESCRIBING,
    IN_PLACE,
    REFERS,
    applying,
    kinds_allowed,
    pointer_steps,
    pointer_to,
    resolve,
)

__all__ = [
    "ALL_OF",
    "ANNOTATIONS",
    "COMPOSITION",
    "DEFINITIONS",
    "DESCRIBING",
    "HOLD_LIST",
    "HOLD_NAMED",
    "HOLD_ONE",
    "IN_PLACE",
    "KEYWORDS",
    "REFERS",
    "TYPES",
    "JsonObject",
    "Schema",
    "applying",
    "children",
    "declared_types",
    "kind_of",
    "kinds_allowed",
    "map_children",
    "nodes_with",
    "parts",
    "pointer_steps",
    "pointer_to",
    "properties_of",
    "required_of",
    "resolve",
    "types_of",
    "walk",
]

TYPES = ("string", "integer", "number", "boolean", "object", "array", "null")
ANNOTATIONS = frozenset(
    [
        "$comment",
        "default",
        "deprecated",
        "description",
        "examples",
        "readOnly",
        "title",
        "writeOnly",
    ]
)
KEYWORDS = frozenset(
    [
        "$anchor",
        "$dynamicAnchor",
        "$dynamicRef",
        "$id",
        "$ref",
        "$schema",
        "$vocabulary",
        "const",
        "contentEncoding",
        "contentMediaType",
        "dependentRequired",
        "enum",
        "exclusiveMaximum",
        "exclusiveMinimum",
        "format",
        "maxContains",
        "maxItems",
        "maxLength",
        "maxProperties",
        "maximum",
        "minContains",
        "minItems",
        "minLength",
        "minProperties",
        "minimum",
        "multipleOf",
        "pattern",
        "required",
        "type",
        "uniqueItems",
    ]
).union(HOLD_ONE, HOLD_LIST, HOLD_NAMED, ANNOTATIONS)
# Without these, a schema's own `type` is all that says which types it allows.
_NARROWING = COMPOSITION | REFERS | {"const", "enum", "if"}


def map_children(schema: JsonObject, change: Callable[[Schema], Schema]) -> JsonObject:
    """A copy in which `change` has replaced each direct subschema."""
    copy = dict(schema)
    for keyword, value in schema.items():
        if keyword in HOLD_NAMED and isinstance(value, dict):
            copy[keyword] = {name: change(child) for name, child in value.items()}
        elif keyword in HOLD_ONE:
            copy[keyword] = change(value)
        elif keyword in HOLD_LIST and isinstance(value, list):
            copy[keyword] = [change(child) for child in value]
    return copy


def parts(
    schema: Schema, root: Schema, keywords: frozenset[str] = IN_PLACE
) -> list[JsonObject]:
    """The schema and those that apply to the same value, through `$ref` and `keywords`."""
    if (
        type(schema) is dict
        and keywords.isdisjoint(schema)
        and REFERS.isdisjoint(schema)
    ):
        return [schema]
    return applying([schema], root, keywords)


def declared_types(schema: Schema, root: Schema) -> list[str]:
    """The types that a schema names, through composition, less any that it rules out."""
    if type(schema) is dict and _NARROWING.isdisjoint(schema):
        return list(dict.fromkeys(types_of(schema)))
    named = [
        kind for part in parts(schema, root, COMPOSITION) for kind in types_of(part)
    ]
    allowed = kinds_allowed(schema, root)
    return list(dict.fromkeys([kind for kind in named if kind in allowed] or named))


def properties_of(schema: Schema, root: Schema | None = None) -> dict[str, Schema]:
    """Every property that an object may have, looking through composition."""
    found: dict[str, Schema] = {}
    for part in parts(schema, schema if root is None else root, DESCRIBING):
        for name, child in part.get("properties", {}).items():
            found.setdefault(name, child)
    return found


def required_of(schema: Schema, root: Schema | None = None) -> list[str]:
    """The properties that an object always has."""
    always = parts(schema, schema if root is None else root, ALL_OF)
    return list(dict.fromkeys(n for part in always for n in part.get("required", ())))


def nodes_with(keyword: str, schema: Schema) -> list[tuple[Steps, JsonObject]]:
    """The schemas inside this one, itself included, that have a keyword, with their paths."""
    # Most have none, and a search of the text is several times quicker than a walk.
    if keyword not in str(schema):
        return []
    return [(path, node) for path, node in walk(schema) if keyword in node]
