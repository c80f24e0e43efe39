"""Makes up values that fit a schema, for manuals, mocks and trial queries."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from mcpgen.model import schemas
from mcpgen.model.regex_texts import texts_matching
from mcpgen.model.schemas import ALL_OF, JsonObject, Schema
from mcpgen.runtime.schema.reader import KINDS
from mcpgen.runtime.schema.subschemas import member_rules
from mcpgen.runtime.schema.validation import Checker

_ABSENT: Any = object()
_DEEPEST = 12
_DEEPEST_FILLED = 4
_MOST_TRIES = 20_000
_MOST_PADDING = 10_000
_PLAIN_KINDS = ["string", "integer", "boolean", "array", "object", "null"]
_TYPE_ALONE = schemas.ANNOTATIONS | {"type"}
_FORMATTED = {
    "date": "2000-01-01",
    "date-time": "2000-01-01T00:00:00Z",
    "time": "00:00:00Z",
    "duration": "P1D",
    "email": "name@example.com",
    "hostname": "example.com",
    "ipv4": "192.0.2.1",
    "ipv6": "2001:db8::1",
    "uri": "https://example.com/",
    "uuid": "00000000-0000-4000-8000-000000000000",
}


@dataclass(frozen=True, kw_only=True)
class Style:
    """What to make up where a schema leaves a choice."""

    text: Callable[[str], str]
    """Gives a text for the field of this name."""
    number: float
    is_for_people: bool = False
    """Shows examples, an item and a field, where null or nothing would also fit."""


def sample(schema: JsonObject, style: Style, *, wanted: Sequence[str] = ()) -> Any:
    """A value for the schema, with the optional fields `wanted` if they can be added."""
    maker = _Maker(schema, style, {})
    if wanted:
        value = maker.value([schema], dict.fromkeys(wanted, _ABSENT), 1)
        if maker.fits(schema, value):
            return value
    return maker.value([schema], _ABSENT, 0)


def completed(part: JsonObject, schema: JsonObject, known: Mapping[str, Any]) -> Any:
    """Part of a mock's result, filled up. `known` has values to prefer, by field name."""
    style = Style(text=lambda _: "mock", number=0)
    return _Maker(schema, style, known).value([schema], part, 0)


class _Maker:
    """Tries likely values until one fits. If none does, what it gives may be invalid."""

    def __init__(
        self, root: JsonObject, style: Style, known: Mapping[str, Any]
    ) -> None:
        self._root = root
        self._style = style
        self._known = known
        self._checker = Checker(root, formats=style.is_for_people)
        self._tries = 0

    def value(
        self,
        rules: list[Schema],
        given: Any,
        depth: int,
        name: str = "",
        unlike: Sequence[Any] = (),
    ) -> Any:
        """The first candidate that fits every one of `rules`, or else the first."""
        first = given
        for candidate in self._candidates(rules, given, depth, name):
            self._tries += 1
            if candidate not in unlike and all(self.fits(r, candidate) for r in rules):
                return candidate
            first = candidate if first is given else first
            if self._tries > _MOST_TRIES:
                break
        return None if first is _ABSENT else first

    def fits(self, rule: Schema, value: Any) -> bool:
        # Most rules only name a type, and compiling a validator for each is slow.
        if (
            isinstance(rule, dict)
            and _TYPE_ALONE.issuperset(rule)
            and rule.get("type", "") == KINDS.get(type(value))
        ):
            return True
        return self._checker.fits(value, rule)

    def _candidates(
        self, rules: list[Schema], given: Any, depth: int, name: str
    ) -> Iterator[Any]:
        if given is _ABSENT and name in self._known:
            yield self._known[name]
        for parts in self._branchings(rules):
            if isinstance(given, dict):
                yield self._object(parts, given, depth)
            elif isinstance(given, list):
                yield self._array(parts, given, depth, name)
            elif given is _ABSENT and depth < _DEEPEST:
                yield from self._made_up(parts, depth, name)

    def _branchings(self, rules: list[Schema]) -> Iterator[list[JsonObject]]:
        """The schemas that apply to a value, once for each choice among branches."""
        parts = [p for rule in rules for p in schemas.parts(rule, self._root, ALL_OF)]
        pending = [(parts, 0)]
        while pending and self._tries <= _MOST_TRIES:
            self._tries += 1
            parts, index = pending.pop()
            if index == len(parts):
                yield parts
                continue
            if not (branches := _branches(parts[index])):
                pending.append((parts, index + 1))
            for branch in reversed(branches):
                more = schemas.parts(branch, self._root, ALL_OF)
                new = [each for each in more if not any(each is p for p in parts)]
                pending.append((parts + new, index + 1))

    def _made_up(self, parts: list[JsonObject], depth: int, name: str) -> Iterator[Any]:
        style = self._style
        said = {key: value for part in reversed(parts) for key, value in part.items()}
        fills = style.is_for_people and 0 < depth < _DEEPEST_FILLED
        defaults = [said[key] for key in ("const", "default") if key in said]
        if style.is_for_people:
            written = (*said.get("examples", ()), *defaults, *said.get("enum", ()))
            yield from (each for each in written if each is not None)
        else:
            yield from (*defaults, *said.get("examples", ()), *said.get("enum", ()))
        kinds = schemas.types_of(said) or _PLAIN_KINDS
        if "type" in said:
            # Null invents the least, and it ends a schema that refers to itself.
            kinds = sorted(kinds, key=lambda kind: (kind == "null") == fills)
        elif said.keys() & {"properties", "required"}:
            kinds = ["object"]
        for kind in kinds:
            if kind == "string":
                yield from _texts(said, style.text(name))
            elif kind in ("integer", "number"):
                yield from _numbers(said, style.number)
            elif kind == "object":
                if fills and not any(part.get("required") for part in parts):
                    yield self._object(parts, _one_field(parts), depth + 1)
                yield self._object(parts, {}, depth + 1)
            elif kind == "array":
                if fills and depth + 1 < _DEEPEST_FILLED:
                    yield self._array(parts, [_ABSENT], depth + 1, name)
                yield self._array(parts, [], depth + 1, name)
            else:
                yield None if kind == "null" else False

    def _object(
        self, parts: list[JsonObject], given: JsonObject, depth: int
    ) -> JsonObject:
        names = [*given, *(name for part in parts for name in part.get("required", ()))]
        for part in parts:
            for name, others in part.get("dependentRequired", {}).items():
                names += others if name in names else []
            short = int(part.get("minProperties", 0)) - len(set(names))
            spare = [name for name in part.get("properties", ()) if name not in names]
            names += spare[: max(short, 0)]
        return {
            name: self.value(_rules(parts, name), given.get(name, _ABSENT), depth, name)
            for name in dict.fromkeys(names)
        }

    def _array(
        self, parts: list[JsonObject], given: list[Any], depth: int, name: str
    ) -> list[Any]:
        least = min(max((int(p.get("minItems", 0)) for p in parts), default=0), 100)
        items = [
            self.value(_rules(parts, i), each, depth, name)
            for i, each in enumerate(given)
        ]
        for wanted in (part["contains"] for part in parts if "contains" in part):
            if not any(self.fits(wanted, item) for item in items):
                rules = [*_rules(parts, len(items)), wanted]
                items.append(self.value(rules, _ABSENT, depth, name))
        unlike = items if any(part.get("uniqueItems") for part in parts) else []
        while len(items) < least:
            items.append(
                self.value(_rules(parts, len(items)), _ABSENT, depth, name, unlike)
            )
        return items


def _rules(parts: list[JsonObject], key: str | int) -> list[Schema]:
    return [rule for part in parts for rule in member_rules(part, key)]


def _one_field(parts: list[JsonObject]) -> JsonObject:
    """The field to show of an object that requires none: its name, or else its first."""
    names = [name for part in parts for name in part.get("properties", ())]
    telling = [name for name in ("name", "title") if name in names]
    return dict.fromkeys((telling or names)[:1], _ABSENT)


def _branches(schema: JsonObject) -> list[Schema]:
    conditional = [schema.get("else", True), schema.get("then", True)]
    choices = schema.get("anyOf") or schema.get("oneOf")
    return choices or (conditional if "if" in schema else [])


def _texts(schema: JsonObject, word: str) -> Iterator[str]:
    least = min(int(schema.get("minLength", 0)), _MOST_PADDING)
    if schema.get("format") in _FORMATTED:
        yield _FORMATTED[schema["format"]]
    if "pattern" in schema:
        yield from texts_matching(schema["pattern"], least)
    for ending in ("", *"123456789"):
        yield f"{word}{ending}".ljust(least, "_")[: int(schema.get("maxLength", 10**6))]


def _numbers(schema: JsonObject, first: float) -> Iterator[float]:
    step = schema.get("multipleOf", 1)
    keys = ("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum")
    bounds = [schema[key] for key in keys if key in schema]
    yield first
    for bound in (first, *bounds):
        with suppress(OverflowError):
            near = math.floor(bound / step)
            yield from ((near + offset) * step for offset in (0, 1, -1, 2, 3, 4))
    yield from bounds
    if bounds:
        yield sum(bounds) / len(bounds)
