"""Reads a JSON Schema: the schemas inside it, and the kinds of value that it allows."""

from collections.abc import Iterator
from typing import Any

JsonObject = dict[str, Any]
# A mapping, or true or false.
Schema = Any
Steps = tuple[str | int, ...]

COMPOSITION = frozenset({"allOf", "anyOf", "oneOf"})
DEFINITIONS = ("$defs", "definitions")
# The keywords that hold a list of schemas, schemas by name, and one schema.
HOLD_LIST = COMPOSITION | {"prefixItems"}
HOLD_NAMED = frozenset(
    {*DEFINITIONS, "dependentSchemas", "patternProperties", "properties"}
)
HOLD_ONE = frozenset(["if", "then", "else", "not"]).union(
    ["additionalProperties", "unevaluatedProperties", "propertyNames"],
    ["items", "unevaluatedItems", "contains", "contentSchema"],
)
KINDS: dict[type, str] = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}
ANY_KIND = frozenset(KINDS.values())


def children(schema: JsonObject) -> Iterator[tuple[Steps, Schema]]:
    """The schemas directly inside this one, each with the steps that lead to it."""
    for keyword, value in schema.items():
        if keyword in HOLD_NAMED and isinstance(value, dict):
            yield from (((keyword, name), child) for name, child in value.items())
        elif keyword in HOLD_ONE:
            yield (keyword,), value
        elif keyword in HOLD_LIST and isinstance(value, list):
            yield from (((keyword, index), child) for index, child in enumerate(value))


def walk(schema: Schema, path: Steps = ()) -> Iterator[tuple[Steps, JsonObject]]:
    """The schema and every schema inside it, in the order written."""
    pending = [(path, schema)]
    while pending:
        at, node = pending.pop()
        if isinstance(node, dict):
            yield at, node
            pending += [(at + steps, child) for steps, child in children(node)][::-1]


def types_of(schema: Schema) -> list[str]:
    """The schema's own `type`, as a list."""
    declared = schema.get("type", []) if isinstance(schema, dict) else []
    return [declared] if isinstance(declared, str) else list(declared)


def kind_of(value: Any) -> str:
    """A JSON value's type. As in JSON Schema, 2.0 is an integer."""
    is_whole = isinstance(value, float) and value.is_integer()
    return "integer" if is_whole else KINDS[type(value)]


def own_kinds(schema: Schema) -> frozenset[str]:
    """The types that `type`, `const` and `enum` allow. With `number` comes `integer`."""
    if not isinstance(schema, dict):
        return frozenset() if schema is False else ANY_KIND
    kinds = frozenset(types_of(schema)) or ANY_KIND
    kinds |= {"integer"} if "number" in kinds else set()
    choices = [schema["const"]] if "const" in schema else schema.get("enum")
    return kinds & set(map(kind_of, choices)) if choices else kinds
