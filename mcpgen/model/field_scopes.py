"""How `field_scopes` changes a tool's `output`: such a field may be absent."""

from collections.abc import Iterator, Sequence

from mcpgen.model import schemas
from mcpgen.model.schemas import JsonObject, Schema
from mcpgen.model.shared import PREFIX, SharedSchemas

_SAME_VALUE = ("then", "else", "items")


def with_optional_field(
    output: JsonObject, path: str, scopes: Sequence[str], shared: SharedSchemas
) -> JsonObject:
    """A copy. Schemas that others share are written out where they must differ."""
    note = f"Only for callers with the scope {' and '.join(scopes)}."

    def change(node: Schema, path: str, followed: frozenset[str]) -> Schema:
        if not isinstance(node, dict):
            return node
        copy = dict(node)
        if (reference := node.get("$ref")) and reference not in followed:
            target = (
                shared.target(reference)
                if reference.startswith(PREFIX)
                else schemas.resolve(reference, output)
            )
            changed = change(target, path, followed | {reference})
            if changed != target:
                del copy["$ref"]
                if not changed.keys() & copy.keys() - schemas.ANNOTATIONS:
                    return changed | change(copy, path, followed)
                copy["allOf"] = [changed, *node.get("allOf", ())]
        for key in copy.keys() & _SAME_VALUE:
            copy[key] = change(copy[key], path, followed)
        for key in copy.keys() & schemas.HOLD_LIST:
            copy[key] = [change(each, path, followed) for each in copy[key]]
        if path in copy.get("required", ()):
            copy["required"] = [name for name in copy["required"] if name != path]
        for name, child in node.get("properties", {}).items():
            if name == path and isinstance(child, dict):
                text = f"{child.get('description', '')} {note}".strip()
                child = child | {"description": text}
            elif path.startswith(f"{name}."):
                child = change(child, path[len(name) + 1 :], frozenset())
            copy["properties"] = copy["properties"] | {name: child}
        # Without the field, two forms that it told apart may both match.
        if copy.get("oneOf") != node.get("oneOf") and "anyOf" not in copy:
            copy["anyOf"] = copy.pop("oneOf")
        return copy

    changed: JsonObject = change(output, path, frozenset())
    return changed


def fields_under(schema: Schema, root: Schema) -> Iterator[tuple[str, Schema]]:
    """The properties of an object, or of the items of a list, with their schemas."""
    through = schemas.DESCRIBING | {"items", "prefixItems"}
    for part in schemas.parts(schema, root, through):
        yield from part.get("properties", {}).items()
