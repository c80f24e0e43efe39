"""Output schemas that say what a reply holds, and refuse next to nothing.

Real replies stray from their documents, so only names, types and units are kept, nothing is
required, and every field may be null.
"""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from mcpgen.importers import names, values
from mcpgen.importers.converter import known_types
from mcpgen.importers.openapi.inputs import schema_name
from mcpgen.importers.openapi.list_replies import ListReply
from mcpgen.importers.openapi.nulls import is_nullable
from mcpgen.importers.openapi.operations import json_media_type
from mcpgen.importers.openapi.prose import prose
from mcpgen.importers.references import References
from mcpgen.model.schemas import JsonObject
from mcpgen.model.shared import PREFIX

_DEEPEST = 3
_MOST_FIELDS = 60
_MOST_NESTED_LISTS = 3
_LONGEST_UNIT_SENTENCE = 160
_UNIT = re.compile(
    r"(?i:\b([kmgt]i?b|(kilo|mega|giga|tera|kibi|mebi|gibi)?(bytes?|bits?)|percent\w*"
    r"|(milli|micro|nano)?seconds?|ms|minutes?|hours?|days?|weeks?|months?|pixels?"
    r"|px|cents?|dollars?|euros?|units?|degrees?|(kilo|centi|milli)?(met(er|re)|gram)s?"
    r"|epoch|unix|secs?|mins|years|currency|usd|eur|gbp|pence|kg|lbs?|pounds|ounces"
    r"|km|cm|mm|miles|feet|inches|mph|knots)\b)"
    r"|\bin ([A-Z]{3}|whole \w+)\b|[%$€£]"
)


@dataclass
class _Shape:
    types: list[str]
    """Empty for a value that may be anything."""
    nullable: bool = False
    reference: str | None = None
    properties: dict[str, "_Shape"] = field(default_factory=dict)
    items: "_Shape | None" = None
    unit: str = ""
    """For a number, the sentence of its description that says what it counts."""

    @property
    def size(self) -> int:
        below = sum(1 + each.size for each in self.properties.values())
        return below + (self.items.size if self.items else 0)


class OutputSchemas:
    def __init__(self, references: References, named: JsonObject, *, brief: bool):
        """`brief` keeps to the top level of a reply."""
        self._deepest = 1 if brief else _DEEPEST
        self._references = references
        self._named = named
        self._names: dict[tuple[str, str], str] = {}

    def of(self, successes: list[JsonObject]) -> JsonObject | None:
        """None unless every reply with a body is a JSON object, or every one a list."""
        nodes = []
        for content in filter(None, successes):
            if (media_type := json_media_type(content)) is None:
                if "*/*" not in content:
                    return None
                media_type = "*/*"
            nodes.append(values.mapping(content[media_type]).get("schema"))
        return self._of_schema(nodes[0] if len(nodes) == 1 else {"anyOf": nodes})

    def of_page(self, reply: ListReply) -> JsonObject | None:
        """The schema of its list. A brief one has no room for items below the top level."""
        return (
            None if self._deepest == 1 and reply.at else self._of_schema(reply.schema)
        )

    def _of_schema(self, node: Any) -> JsonObject | None:
        """None unless it is an object with fields, or a list."""
        shape = self._shape([node], 1)
        if shape.types not in (["object"], ["array"]) or not (
            shape.size or shape.items
        ):
            return None
        for depth in range(2, self._deepest + 1):
            if (deeper := self._shape([node], depth)).size > _MOST_FIELDS:
                break
            shape = deeper
        return self._schema(shape, nullable=False)

    def _shape(self, nodes: list[Any], depth: int, lists: int = 0) -> _Shape:
        parts, is_open = self._parts(nodes)
        kinds = dict.fromkeys(kind for part in parts for kind in _kinds(part))
        nullable = "null" in kinds or any(map(is_nullable, parts))
        kinds.pop("null", None)
        if "number" in kinds:
            kinds.pop("integer", None)
        shape = _Shape([] if is_open else list(kinds), nullable)
        if len(nodes) == 1 and isinstance(values.mapping(nodes[0]).get("$ref"), str):
            shape.reference = nodes[0]["$ref"]
        if shape.types in (["integer"], ["number"]):
            shape.unit = _unit_sentence(parts)
        if "array" in shape.types:
            items = [part["items"] for part in parts if "items" in part]
            is_known = lists < _MOST_NESTED_LISTS
            shape.items = self._shape(items if is_known else [], depth, lists + 1)
        if "object" in shape.types and depth:
            found: dict[str, list[Any]] = {}
            for part in parts:
                for name, child in values.mapping(part.get("properties")).items():
                    if not values.flag(values.mapping(child).get("writeOnly")):
                        found.setdefault(name, []).append(child)
            shape.properties = {n: self._shape(c, depth - 1) for n, c in found.items()}
        return shape

    def _parts(self, nodes: list[Any]) -> tuple[list[JsonObject], bool]:
        """All that may describe the value, and whether one choice allows anything."""
        parts: list[JsonObject] = []
        pending = [(node, False) for node in reversed(nodes)]
        seen: set[int] = set()
        is_open = False
        while pending:
            node, is_choice = pending.pop()
            if isinstance(node, dict) and id(node) in seen:
                continue
            seen.add(id(node))
            parts.append(node := values.mapping(node))
            below = [(each, False) for each in values.sequence(node.get("allOf"))]
            if isinstance(node.get("$ref"), str):
                below.append((self._references.target(node["$ref"]), is_choice))
            for key in ("anyOf", "oneOf"):
                below += [(e, not _kinds(node)) for e in values.sequence(node.get(key))]
            is_open |= is_choice and not below and not _kinds(node)
            pending += reversed(below)
        return parts, is_open

    def _schema(self, shape: _Shape, *, nullable: bool) -> JsonObject:
        if not shape.types:
            return {}
        kinds = [*shape.types, "null"] if nullable else shape.types
        schema: JsonObject = {"type": kinds if kinds[1:] else kinds[0]}
        if shape.unit:
            schema["description"] = shape.unit
        if shape.items:
            schema["items"] = self._schema(shape.items, nullable=shape.items.nullable)
        if shape.properties:
            schema["properties"] = {
                name: self._schema(each, nullable=True)
                for name, each in shape.properties.items()
            }
        if not (shape.reference and shape.properties):
            return schema
        # The type stays with each use, so one schema serves those that may be null too.
        own = {"type": schema.pop("type")}
        key = (shape.reference, json.dumps(schema))
        if key not in self._names:
            wanted = f"{schema_name(shape.reference)}Reply"
            self._names[key] = names.unused(wanted, self._named, names.LONGEST_ENTRY)
            self._named[self._names[key]] = schema
        return {"$ref": PREFIX + self._names[key]} | own


def _unit_sentence(parts: list[JsonObject]) -> str:
    for part in parts:
        if _UNIT.search(values.text(part.get("description"))):
            sentences = re.split(r"(?<=[.!?])\s+|\n\n", prose(part["description"]))
            found = " ".join(next(filter(_UNIT.search, sentences), "").split())
            return found if len(found) <= _LONGEST_UNIT_SENTENCE else ""
    return ""


def _kinds(node: JsonObject) -> list[str]:
    if "type" in node:
        return known_types(node)
    return ["object"] if "properties" in node else []
