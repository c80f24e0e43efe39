"""A tool's schemas as callers see them: closed inputs, and outputs that are objects."""

from collections.abc import Collection, Mapping

from mcpgen.model import schemas
from mcpgen.model.schemas import JsonObject, Schema
from mcpgen.runtime.shape import LIST, OBJECT, SINGLE, ResultShape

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
_TRUNCATED: JsonObject = {
    "type": "boolean",
    "description": "True when more rows matched than are listed.",
}
_NEXT_CURSOR: JsonObject = {
    "type": "string",
    "description": "Pass it as `cursor` for the next page. Absent on the last page.",
}
_TOTAL: JsonObject = {"type": "integer", "description": "How many there are in all."}
# The arguments that `paging` and `sort` add to a tool.
CURSOR_ARGUMENT, SORT_ARGUMENT = "cursor", "sort"
CURSOR: JsonObject = {
    "type": "string",
    "description": "The `next_cursor` of the page before, with the other arguments unchanged. Leave it out for the first page.",
}


def listed_input(schema: JsonObject, hidden: Collection[str] = ()) -> JsonObject:
    """The input schema as listed, less the `hidden` arguments, which come from the token."""
    listed = _as_object(schema)
    if _OPENERS.isdisjoint(schema):
        declared = listed.setdefault("properties", {})
        # Closing the object would refuse any property that only a condition lists.
        if schemas.properties_of(schema).keys() <= declared.keys():
            listed["additionalProperties"] = False
    if hidden and "properties" in listed:
        shown = listed["properties"].items()
        listed["properties"] = {name: s for name, s in shown if name not in hidden}
    if hidden and "required" in listed:
        listed["required"] = [name for name in listed["required"] if name not in hidden]
    return listed


def defaults_of(listed: JsonObject) -> JsonObject:
    """The value that the server fills in for each argument that has one.

    Many generators write `default: null` to say "optional", so that is no default.
    """
    return {
        name: schema["default"]
        for name, schema in listed.get("properties", {}).items()
        if isinstance(schema, dict) and schema.get("default") is not None
    }


def _as_object(schema: JsonObject) -> JsonObject:
    """The schema with `type: object`. MCP refuses a root without it, or with `[object]`."""
    kind = schema.get("type", "object")
    return (
        {"type": "object"} | schema | {"type": "object" if kind == ["object"] else kind}
    )


def shape_of(output: JsonObject) -> ResultShape:
    """The envelope that a value of this schema needs to be an object."""
    if schemas.types_of(output) == ["object"]:
        return OBJECT
    parts = schemas.parts(output, output, schemas.COMPOSITION)
    declared = {kind for part in parts for kind in schemas.types_of(part)}
    lists_values = any("enum" in part or "const" in part for part in parts)
    if declared <= {"object"} and not lists_values:
        return OBJECT
    return LIST if declared == {"array"} else SINGLE


def listed_output(output: JsonObject, shape: ResultShape) -> JsonObject:
    """The schema of the whole result, in which `output` is where `shape` puts it."""
    if shape.key is None:
        return _as_object(output)
    new_root = schemas.pointer_to(*shape.schema_path)
    value, lifted = _nested(_as_object(output) if shape.of_rows else output, new_root)
    if shape.of_rows:
        value = {"type": "array", "items": value}
    fields = {shape.key: (value, True)} | fields_beside(shape)
    wrapper = {
        "type": "object",
        "properties": {key: schema for key, (schema, _) in fields.items()},
        "required": [key for key, (_, required) in fields.items() if required],
    }
    return wrapper | lifted


def fields_beside(shape: ResultShape) -> dict[str, tuple[JsonObject, bool]]:
    """What a result holds beside its value: each schema, and whether it is required."""
    fields = {"truncated": (_TRUNCATED, True)} if shape.of_rows or shape.paged else {}
    if shape.paged:
        fields["next_cursor"] = (_NEXT_CURSOR, False)
    if shape.counted:
        fields["total"] = (_TOTAL, False)
    return fields


def with_arguments(schema: JsonObject, added: Mapping[str, JsonObject]) -> JsonObject:
    """An input with more optional arguments. What the author wrote of one wins."""
    written = schema.get("properties", {})
    merged = {
        name: each | written[name] if isinstance(written.get(name), dict) else each
        for name, each in added.items()
    }
    return schema | {"properties": written | merged}


def _nested(schema: JsonObject, new_root: str) -> tuple[JsonObject, JsonObject]:
    """The schema with its references moved under `new_root`, and what stays at the top."""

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
