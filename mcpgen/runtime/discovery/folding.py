"""Shows a schema within a size, by folding parts that a path can then open.

A path is names joined by dots, such as `input.data.tags`. A step is a field's name
or else a keyword or an index, and a final `[40:]` skips what has been shown.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ..errors import ToolError, shortened
from ..schema.reader import (
    COMPOSITION,
    DEFINITIONS,
    HOLD_LIST,
    HOLD_NAMED,
    HOLD_ONE,
    JsonObject,
    Schema,
)
from ..schema.subschemas import applying, target_of

FOLDED = "folded"
"""The key that holds the path of what was left out."""

_SKIPPING = re.compile(r"(.*)\[([0-9]{1,9}):\]", re.DOTALL)
# Far more than could fit. It ends the work on a schema whose references fan out.
_MOST_NODES = 300
_DEEPEST = 24


@dataclass(frozen=True)
class _Detail:
    levels: int
    """Of fields within fields."""
    characters: int
    """Of a description."""
    choices: int
    """Of an `enum`."""
    members: int = _MOST_NODES
    """Of an object's fields, or a union's branches."""


# From most to least. The last ones show only a part of the fields.
_DETAILS = [
    _Detail(8, 1000, 50),
    _Detail(3, 300, 20),
    *(_Detail(2, characters, 10) for characters in (200, 120, 70)),
    *(_Detail(1, characters, 10) for characters in (300, 200, 120, 70, 40)),
    *(_Detail(1, 0, 5, members) for members in (100, 50, 30, 15, 5, 1)),
    _Detail(0, 0, 1, 1),
]


@dataclass(frozen=True)
class Place:
    """A value in a schema, with its path."""

    value: Any
    root: Schema
    path: str
    skip: int = 0
    is_schema: bool = True


class _TooLarge(Exception):
    pass


def opened(start: Place, path: str) -> Place:
    """What a path leads to. Raises ToolError, naming the steps that there are."""
    skipping = _SKIPPING.fullmatch(path)
    place, rest = start, skipping[1] if skipping else path
    while rest:
        steps = _steps(place)
        # A field's own name may hold a dot.
        known = [step for step in steps if f"{rest}.".startswith(f"{step}.")]
        if not known:
            choices = ", ".join(steps)[:600] or "nothing"
            raise ToolError(f"{place.path} has no `{rest[:100]}`. It has: {choices}.")
        step = max(known, key=len)
        place, rest = steps[step], rest[len(step) + 1 :]
    return replace(place, skip=int(skipping[2]) if skipping else 0)


def nearest(start: Place, names: list[str]) -> Place:
    """The innermost of these nested fields that the schema describes."""
    for name in names:
        if (inner := _fields(start).get(name)) is None:
            break
        start = inner
    return start


def _fields(place: Place) -> dict[str, Place]:
    """The fields of an object or of an array's items, in whichever branch."""
    parts = applying([place.value], place.root, COMPOSITION)
    parts += applying([part.get("items") for part in parts], place.root, COMPOSITION)
    return {
        name: Place(field, place.root, f"{place.path}.{name}")
        for part in reversed(parts)
        for name, field in part.get("properties", {}).items()
    }


def _steps(place: Place) -> dict[str, Place]:
    value, root, path = place.value, place.root, place.path
    if not place.is_schema or not isinstance(value, dict):
        return {}
    node, steps = _inlined(value, root), _fields(place)
    for keyword, inner in node.items():
        step = _step_to(keyword, node)
        if keyword in HOLD_LIST | HOLD_NAMED:
            for key, each in _members(inner):
                steps[f"{step}.{key}"] = Place(each, root, f"{path}.{step}.{key}")
        else:
            is_schema = keyword in HOLD_ONE
            steps[step] = Place(inner, root, f"{path}.{step}", is_schema=is_schema)
    return steps


def _step_to(keyword: str, node: JsonObject) -> str:
    """A field may be called `items` or `description` too."""
    return f"${keyword}" if keyword in node.get("properties", ()) else keyword


def _members(held: Any) -> list[tuple[Any, Any]]:
    return list(held.items() if isinstance(held, dict) else enumerate(held))


def _inlined(schema: JsonObject, root: Schema) -> JsonObject:
    """The schema with what it refers to in place of the reference."""
    node = schema
    for _ in range(_DEEPEST):
        target = target_of(node, root)
        if not isinstance(target, dict):
            break
        own = {k: v for k, v in node.items() if k not in ("$ref", "$dynamicRef")}
        if (own.keys() & target.keys()) - {"description", "title", "type", "default"}:
            node = own | {"allOf": [target, *own.get("allOf", ())]}
        else:
            node = target | own
    return {k: v for k, v in node.items() if k not in (*DEFINITIONS, "$schema", "$id")}


def folded(place: Place, fits: Callable[[Any], bool]) -> Any:
    """As much of the value as `fits` allows."""
    value, skip = place.value, place.skip
    if not (place.is_schema and isinstance(value, dict)):
        return _page(place, fits)
    stands_alone = value is place.root or '"$ref"' not in json.dumps(value)
    if stands_alone and not skip and fits(value):
        return value
    for detail in _DETAILS:
        try:
            shown = _Folder(place.root, detail).top(value, place.path, skip)
        except _TooLarge:
            continue
        if fits(shown):
            return shown
    return {FOLDED: place.path}


def _page(place: Place, fits: Callable[[Any], bool]) -> Any:
    """A long text or list, a part at a time. Any other value goes as its JSON text."""
    value, skip = place.value, place.skip
    if not skip and fits(value):
        return value
    if not isinstance(value, str | list):
        value = json.dumps(value, ensure_ascii=False)
    length = min(len(value) - skip, 4000)
    while True:
        page: JsonObject = {"part": value[skip : skip + length]}
        if (end := skip + max(length, 1)) < len(value):
            page[FOLDED] = f"{place.path}[{end}:]"
        if length <= 0 or fits(page):
            return page
        length = length * 3 // 4


class _Folder:
    def __init__(self, root: Schema, detail: _Detail) -> None:
        self._root, self._detail = root, detail
        self._nodes = 0
        self._around: list[object] = []
        """The references that lead to the schema at hand."""

    def top(self, schema: JsonObject, path: str, skip: int) -> JsonObject:
        node = _inlined(schema, self._root)
        shown: JsonObject = self._schema(node, path, self._detail.levels, skip)
        # What was asked for keeps more of its own description than its parts do.
        if self._detail.characters and "description" in node and not skip:
            shown["description"] = shortened(node["description"], 1000)
        return shown

    def _schema(self, schema: Schema, path: str, levels: int, skip: int = 0) -> Schema:
        if not isinstance(schema, dict):
            return schema
        self._nodes += 1
        if self._nodes > _MOST_NODES:
            raise _TooLarge
        reference = schema.get("$ref", schema.get("$dynamicRef"))
        if (reference and reference in self._around) or len(self._around) > _DEEPEST:
            return {FOLDED: path}
        self._around.append(reference)
        node, shown = _inlined(schema, self._root), {}
        for keyword, value in node.items():
            at = f"{path}.{_step_to(keyword, node)}"
            if keyword in HOLD_ONE:
                shown[keyword] = self._schema(value, at, levels)
            elif keyword not in HOLD_LIST | HOLD_NAMED:
                shown |= self._plain(keyword, value, at)
            elif levels or (keyword in HOLD_LIST and len(value) <= 3):
                shown |= self._several(node, keyword, path, levels, skip)
            else:
                shown[FOLDED] = path
        if FOLDED in shown and "properties" in node and "required" in node:
            named = shown.get("properties", ())
            shown["required"] = [name for name in node["required"] if name in named]
        self._around.pop()
        return {key: v for key, v in shown.items() if v or key != "required"}

    def _several(
        self, node: JsonObject, keyword: str, path: str, levels: int, skip: int
    ) -> JsonObject:
        """An object's fields, required ones first, or the branches of a union."""
        members, end = _members(node[keyword]), skip + self._detail.members
        if keyword == "properties":
            members.sort(key=lambda each: each[0] not in node.get("required", ()))
            within = path
        else:
            within = f"{path}.{_step_to(keyword, node)}"
        levels -= keyword in HOLD_NAMED
        shown = {
            key: self._schema(each, f"{within}.{key}", levels)
            for key, each in members[skip:end]
        }
        more = {FOLDED: f"{path}[{end}:]"} if members[end:] else {}
        return {keyword: shown if keyword in HOLD_NAMED else [*shown.values()], **more}

    def _plain(self, keyword: str, value: Any, path: str) -> JsonObject:
        """A keyword that holds no schema."""
        detail = self._detail
        if keyword == "description":
            text = shortened(" ".join(value.split()), detail.characters)
            return {keyword: text} if detail.characters else {}
        if keyword == "enum" and len(value) > detail.choices:
            # Not under `enum`, where a few values would read as the only ones.
            return {"examples": value[: min(3, detail.choices)], FOLDED: path}
        if keyword in ("examples", "title") or keyword.startswith("x-"):
            is_kept = detail.characters >= 200 and len(json.dumps(value)) < 100
            return {keyword: value} if is_kept else {}
        if keyword in ("enum", "required") or len(json.dumps(value)) < 200:
            return {keyword: value}
        return {FOLDED: path}
