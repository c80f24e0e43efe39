"""A listed schema as the fields that a manual shows."""

from typing import Any, NamedTuple

from mcpgen.model import schemas
from mcpgen.model.schemas import JsonObject, Schema
from mcpgen.model.wording import json_line

_DEEPEST = 8
_RULES = {
    "default": "Default",
    "enum": "One of",
    "const": "Always",
    "format": "Format",
    "pattern": "Pattern",
    "minimum": "At least",
    "maximum": "At most",
    "exclusiveMinimum": "Above",
    "exclusiveMaximum": "Below",
    "multipleOf": "Multiple of",
    "minLength": "Fewest characters",
    "maxLength": "Most characters",
    "minItems": "Fewest items",
    "maxItems": "Most items",
}


class Rule(NamedTuple):
    label: str
    values: tuple[str, ...]


class DocField(NamedTuple):
    name: str
    path: str
    """Such as `items[].vendor_id`."""
    type: str
    required: bool
    description: str
    rules: tuple[Rule, ...]
    children: tuple["DocField", ...]
    same_as: str | None
    """The path whose fields these are too, where they would repeat or recurse."""


def doc_fields(schema: JsonObject | None) -> tuple[DocField, ...]:
    """The fields of an input or an output, each with those inside it."""
    return _Describer(schema).fields(schema, "", 0) if schema else ()


def flattened(fields: tuple[DocField, ...]) -> list[DocField]:
    """Each field, followed by those inside it."""
    return [each for field in fields for each in (field, *flattened(field.children))]


class _Describer:
    def __init__(self, root: JsonObject) -> None:
        self._root = root
        self._shown: dict[int, str] = {}

    def fields(self, schema: Schema, prefix: str, depth: int) -> tuple[DocField, ...]:
        required = set(schemas.required_of(schema, self._root))
        return tuple(
            self._field(name, child, prefix + name, name in required, depth)
            for name, child in schemas.properties_of(schema, self._root).items()
        )

    def _parts(self, schema: Schema) -> list[JsonObject]:
        """Looks through references, unions and `allOf`."""
        return schemas.parts(schema, self._root, schemas.COMPOSITION)

    def _field(
        self, name: str, schema: Schema, path: str, required: bool, depth: int
    ) -> DocField:
        parts = inner_parts = self._parts(schema)
        inner, inner_path = schema, path
        items = next((p["items"] for p in parts if "items" in p), None)
        if isinstance(items, dict) and not any("properties" in p for p in parts):
            inner, inner_path, inner_parts = items, f"{path}[]", self._parts(items)
        children: tuple[DocField, ...] = ()
        same_as = None
        if shaped := [part for part in inner_parts if part.get("properties")]:
            same_as = self._shown.get(id(shaped[0]))
            if same_as is None and depth < _DEEPEST:
                self._shown[id(shaped[0])] = inner_path
                children = self.fields(inner, f"{inner_path}.", depth + 1)
        # A rule in one of several branches is not a rule of the field.
        typed = [part for part in parts if part.get("type", "null") != "null"]
        ruling = (
            parts
            if len(typed) < 2
            else schemas.parts(schema, self._root, schemas.ALL_OF)
        )
        return DocField(
            name=name,
            path=path,
            type=_type_text(
                parts,
                schemas.declared_types(schema, self._root),
                schemas.declared_types(items, self._root) if inner is items else [],
            ),
            required=required,
            description=next(
                (p["description"] for p in parts if "description" in p), ""
            ),
            rules=_rules(
                ruling,
                [p["enum"] for p in inner_parts if inner is items and "enum" in p],
            ),
            children=children,
            same_as=same_as,
        )


def _type_text(parts: list[JsonObject], types: list[str], item_types: list[str]) -> str:
    items = "/".join(item_types)
    kinds = [f"array of {items}" if k == "array" and items else k for k in types]
    if not kinds and any("properties" in part for part in parts):
        return "object"
    if not kinds and any("enum" in part or "const" in part for part in parts):
        return "choice"
    return " or ".join(kinds) or "any"


def _rules(parts: list[JsonObject], item_choices: list[list[Any]]) -> tuple[Rule, ...]:
    found: dict[str, list[Any]] = {}
    for part in parts:
        for keyword in _RULES.keys() & part.keys():
            value = part[keyword]
            found.setdefault(keyword, []).extend(
                value if keyword == "enum" else [value]
            )
    if not found and not item_choices:
        return ()
    if len(found.get("const", ())) > 1:
        found.setdefault("enum", []).extend(found.pop("const"))
    rules = [(label, found[key], key) for key, label in _RULES.items() if key in found]
    rules += [("Each one of", choices, "enum") for choices in item_choices[:1]]
    return tuple(
        Rule(
            label,
            tuple(v if key in ("pattern", "format") else json_line(v) for v in values),
        )
        for label, values, key in rules
    )
