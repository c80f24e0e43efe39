"""A tool's schemas as callers see them: closed inputs, and outputs that are objects."""

from collections.abc import Collection

from mcpgen.spec import schemas
from mcpgen.spec.schemas import JsonObject, Schema

_OPENERS = frozenset(
    [
        "additionalProperties",
        "unevaluatedProperties",
        "patternProperties",
        "propertyNames",
        "allOf",
        "anyOf",
        "oneOf",
        "$ref",
        "$dynamicRef",
    ]
)
COUNT_OUTPUT: JsonObject = {
    "properties": {"count": {"type": "integer", "description": "Rows changed."}},
    "required": ["count"],
}
TRUNCATED: JsonObject = {
    "type": "boolean",
    "description": "True when more rows matched than are listed.",
}


def listed_input(schema: JsonObject, hidden: Collection[str] = ()) -> JsonObject:
    """`hidden` names the arguments that come from the caller's token."""
    listed = _as_object(schema)
    if _OPENERS.isdisjoint(schema):
        declared = listed.setdefault("properties", {})
        # A condition that brings properties of its own composes schemas too.
        if schemas.properties_of(schema).keys() <= declared.keys():
            listed["additionalProperties"] = False
    if hidden and "properties" in listed:
        shown = listed["properties"].items()
        listed["properties"] = {name: s for name, s in shown if name not in hidden}
    if hidden and "required" in listed:
        listed["required"] = [name for name in listed["required"] if name not in hidden]
    return listed


def _as_object(schema: JsonObject) -> JsonObject:
    """The protocol wants exactly this word at the root, and refuses a list of it."""
    kind = schema.get("type", "object")
    return (
        {"type": "object"} | schema | {"type": "object" if kind == ["object"] else kind}
    )


def wrapper_key(output: JsonObject) -> str | None:
    """The property that carries a result which is not an object."""
    if schemas.types_of(output) == ["object"]:
        return None
    parts = list(schemas.parts(output, output, schemas.COMPOSITION))
    declared = {kind for part in parts for kind in schemas.types_of(part)}
    lists_values = any("enum" in part or "const" in part for part in parts)
    if declared <= {"object"} and not lists_values:
        return None
    return "items" if declared == {"array"} else "result"


def listed_output(output: JsonObject, *, many: bool) -> JsonObject:
    if many:
        row, lifted = _nested(_as_object(output), "#/properties/items/items")
        properties = {"items": {"type": "array", "items": row}, "truncated": TRUNCATED}
    elif key := wrapper_key(output):
        value, lifted = _nested(output, f"#/properties/{key}")
        properties = {key: value}
    else:
        return _as_object(output)
    wrapper = {"type": "object", "properties": properties, "required": list(properties)}
    return wrapper | lifted


def _nested(schema: JsonObject, new_root: str) -> tuple[JsonObject, JsonObject]:
    """The schema as it must read at `new_root`, and what stays at the real root."""

    def rebase(node: Schema) -> Schema:
        if not isinstance(node, dict):
            return node
        copy = schemas.map_children(node, rebase)
        reference = node.get("$ref", "")
        if reference == "#" or (
            reference.startswith("#/")
            and schemas.pointer_steps(reference)[0] not in schemas.DEFINITIONS
        ):
            copy["$ref"] = new_root + reference[1:]
        return copy

    moved = rebase(schema)
    at_root = ("$schema", "$id", *schemas.DEFINITIONS)
    return moved, {key: moved.pop(key) for key in at_root if key in moved}
