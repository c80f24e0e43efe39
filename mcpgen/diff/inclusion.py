"""Finds where one schema allows a value that another refuses.

jsonschema-rs decides containment, but does not say where it fails, and gives up on
edited recursive schemas. So the schemas are taken apart here, keyword by keyword and
member by member, and it is asked about the pieces. No refusal means a proof of inclusion.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Literal

from mcpgen.diff import wording
from mcpgen.diff.members import Fields, fields_of
from mcpgen.diff.schema_pair import CONSTRAINTS, NOTHING, Incomparable, SchemaPair
from mcpgen.diff.wording import Step, ValuePath
from mcpgen.model import schemas
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject
from mcpgen.runtime.schema.subschemas import member_rules

_MOST_STEPS = 50_000
_MOST_REFUSALS = 200
_MOST_SPLITS = 6
_KINDS = ("null", "boolean", "number", "string", "array", "object")
_ONLY: dict[str, JsonObject] = {kind: {"type": kind} for kind in _KINDS}
_UNIONS = ("anyOf", "oneOf")
# Rules that are compared whole. Those of one group depend on each other.
_GROUPS = (
    ("not",),
    ("if", "then", "else"),
    ("contains", "minContains", "maxContains"),
    ("dependentSchemas",),
    ("propertyNames",),
)
_SIMPLE = sorted(
    CONSTRAINTS.difference(
        schemas.HOLD_ONE, schemas.HOLD_LIST, schemas.HOLD_NAMED, *_GROUPS, ["$ref"]
    )
)

# Keywords that tie members together. Without any, comparing member by member is exact.
_LINKING = (schemas.IN_PLACE - schemas.ALL_OF).union(
    ["const", "enum", "dependentRequired", "maxProperties", "patternProperties"],
    ["propertyNames", "unevaluatedItems", "unevaluatedProperties"],
)

Parts = list[JsonObject]
"""Schemas that all apply to one value."""


@dataclass(frozen=True)
class Refusal:
    """A place where the inner schema allows something that the outer one refuses."""

    kind: Literal["values", "absent", "present", "undeclared"]
    """What is refused: `values`; leaving the member out; sending it at all; or a
    member that only the outer schema describes."""
    path: ValuePath = ()
    values: str = ""
    is_certain: bool = True
    at: KeyPath | None = None
    """Where the new schema speaks of it."""


class Inclusion:
    """Finds refusals. With `allow_declaring`, a newly described field is not one."""

    def __init__(self, pair: SchemaPair, *, allow_declaring: bool = False) -> None:
        self._pair = pair
        self._allow_declaring = allow_declaring
        self._known: dict[tuple[int, ...], list[Refusal]] = {}
        self._steps = 0

    def refusals(self, inner: Parts, outer: JsonObject) -> list[Refusal]:
        inner = [self._pair.unaliased(node) for node in inner]
        outer = self._pair.unaliased(outer)
        key = (id(outer), *map(id, inner))
        if key not in self._known:
            # A pair is assumed fine while it is compared, which is sound as values are finite.
            earlier, self._known[key] = len(self._known), []
            if found := self._compare(inner, outer, frozenset()):
                since = islice(reversed(self._known), len(self._known) - earlier)
                for later in list(since):
                    if not self._known[later]:
                        del self._known[later]
                self._known[key] = found
        return self._known[key]

    def _compare(
        self, inner: Parts, outer: JsonObject, split: frozenset[int]
    ) -> list[Refusal]:
        """`split` holds the unions of `inner` from which a branch has been chosen."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Incomparable("they combine in too many ways")
        parts = self._pair.parts(inner)
        if NOTHING in parts:
            return []
        unmet = [
            rules
            for rules in self._pair.parts([outer])
            if not any(self._pair.alike(part, rules) for part in parts)
        ]
        unions = [u for u in _unions(parts) if id(u) not in split]
        found = (refusal for rules in unmet for refusal in self._against(parts, rules))
        if unions and len(split) < _MOST_SPLITS:
            # Union against union can only be settled branch by branch.
            if not any(self._new_unions(parts, r) for r in unmet) and not any(found):
                return []
            split |= {id(unions[0])}
            cases = ([branch, *inner] for branch in unions[0])
            refusals = [
                refusal
                for case in cases
                for refusal in self._compare(case, outer, split)
            ]
        else:
            refusals = self._confirmed(list(found), inner, outer)
        here = self._pair.place_in_new([outer, *parts])
        placed = (
            refusal if refusal.at is not None else replace(refusal, at=here)
            for refusal in refusals
        )
        return list(dict.fromkeys(placed))[:_MOST_REFUSALS]

    def _confirmed(
        self, refusals: list[Refusal], inner: Parts, outer: JsonObject
    ) -> list[Refusal]:
        """Drops the refusals if the schemas as wholes prove inclusion after all."""
        parts = self._pair.parts([outer, *inner])
        if not refusals or all(map(_LINKING.isdisjoint, parts)):
            return refusals
        verdict = self._pair.covers(outer, inner)
        if verdict is False and len(refusals) == 1:
            return [replace(refusals[0], is_certain=True)]
        return [] if verdict else refusals

    def _new_unions(self, parts: Parts, rules: JsonObject) -> list[str]:
        return [
            keyword
            for keyword in _UNIONS
            if keyword in rules
            and not self._has(parts, {keyword: rules[keyword]}, (keyword,))
        ]

    def _against(self, parts: Parts, rules: JsonObject) -> Iterator[Refusal]:
        if rules == NOTHING:
            yield Refusal("present")
            return
        simple = [_only(part, _SIMPLE) for part in parts]
        for keyword in _SIMPLE:
            if keyword in rules:
                yield from self._simple(parts, simple, rules, keyword)
        for group in _GROUPS:
            if (asked := _only(rules, group)) and not self._has(parts, asked, group):
                yield from self._whole(parts, rules, asked)
        if "unevaluatedItems" in rules:
            yield from self._whole(parts, rules, rules, "unevaluatedItems")
        for keyword in self._new_unions(parts, rules):
            yield from self._union(parts, simple, rules, keyword)
        if self._may_be("object", simple):
            for fields in fields_of(self._pair, rules, schemas.ALL_OF):
                yield from self._named_fields(parts, fields)
                yield from self._unnamed_fields(parts, fields)
        if rules.keys() & {"items", "prefixItems"} and self._may_be("array", simple):
            yield from self._items(parts, rules)

    def _has(self, parts: Parts, asked: JsonObject, group: tuple[str, ...]) -> bool:
        return any(self._pair.alike(_only(part, group), asked) for part in parts)

    def _may_be(self, kind: str, simple: Parts) -> bool:
        return not self._pair.exclusive([*simple, _ONLY[kind]])

    def _place(self, keyword: str, rules: JsonObject, parts: Parts) -> KeyPath | None:
        at = self._pair.place_in_new(n for n in (rules, *parts) if keyword in n)
        return None if at is None else (*at, keyword)

    def _simple(
        self, parts: Parts, simple: Parts, rules: JsonObject, keyword: str
    ) -> Iterator[Refusal]:
        asked = {keyword: rules[keyword]}
        if self._has(simple, asked, (keyword,)):
            return
        if verdict := self._pair.covers(asked, simple):
            return
        at = self._place(keyword, rules, parts)
        if keyword == "required":
            given = {name for part in parts for name in part.get(keyword, ())}
            for name in rules[keyword]:
                if name not in given and not self._pair.covers(
                    {keyword: [name]}, simple
                ):
                    yield Refusal("absent", (name,), at=at)
        else:
            values = wording.refused(self._pair, asked, simple)
            yield Refusal("values", (), values, verdict is False, at)

    def _whole(
        self, parts: Parts, rules: JsonObject, asked: JsonObject, keyword: str = ""
    ) -> Iterator[Refusal]:
        if not (verdict := self._pair.covers(asked, parts)):
            keyword = keyword or next(iter(asked))
            at = self._place(keyword, rules, parts)
            yield Refusal("values", (), wording.failing(keyword), verdict is False, at)

    def _union(
        self, parts: Parts, simple: Parts, rules: JsonObject, keyword: str
    ) -> Iterator[Refusal]:
        at = self._place(keyword, rules, parts)
        for kind in (kind for kind in _KINDS if self._may_be(kind, simple)):
            case = [*parts, _ONLY[kind]]
            of_kind = [b for b in rules[keyword] if self._may_be(kind, self._tags([b]))]
            tags = self._tags(case)
            fitting = [
                b
                for b in of_kind
                if not self._pair.exclusive([*tags, *self._tags([b])])
            ]
            if not fitting and len(of_kind) != 1:
                yield Refusal("values", (), wording.form(kind, parts, of_kind), at=at)
            elif nearest := self._nearest(case, fitting or of_kind):
                # Several branches may together cover what none of them does alone.
                for refusal in nearest:
                    yield replace(
                        refusal, is_certain=refusal.is_certain and len(fitting) < 2
                    )
            elif keyword == "oneOf" and len(fitting) > 1:
                yield Refusal("values", (), wording.failing(keyword), False, at)

    def _tags(self, nodes: Parts) -> Parts:
        """The simple rules of these schemas and their fields, which tell branches apart."""

        def shallow(schema: JsonObject) -> JsonObject:
            return {"allOf": [_only(p, _SIMPLE) for p in self._pair.parts([schema])]}

        kept = [*_SIMPLE, "properties", "patternProperties", "additionalProperties"]
        return [
            schemas.map_children(
                _only(part, kept), lambda s: s if s == NOTHING else shallow(s)
            )
            for part in self._pair.parts(nodes)
        ]

    def _nearest(self, case: Parts, branches: Parts) -> list[Refusal]:
        """The refusals of the branch that has fewest, which is the one that was edited."""
        # Choosing among the inner schema's own branches is left to the caller.
        split = frozenset(map(id, _unions(case)))
        tried = []
        for branch in branches:
            if not (found := self._compare(case, branch, split)):
                return []
            tried.append(found)
        return min(tried, key=len)

    def _member(
        self, step: str | int | Step, inner: Parts, outer: Parts
    ) -> Iterator[Refusal]:
        for schema in outer:
            for refusal in self.refusals(inner, schema):
                yield replace(refusal, path=(step, *refusal.path))

    def _inner_fields(self, parts: Parts) -> list[Fields]:
        return [f for p in parts for f in fields_of(self._pair, p, schemas.IN_PLACE)]

    def _lists_fields(self, parts: Parts) -> bool:
        """False for a nested object without `properties`, which is meant to be free-form."""
        return any("properties" in p or p is self._pair.old for p in parts)

    def _named_fields(self, parts: Parts, outer: Fields) -> Iterator[Refusal]:
        inner = self._inner_fields(parts)
        has_fields = self._lists_fields(self._pair.parts(parts, schemas.IN_PLACE))
        spoken_of = {
            name
            for part in self._pair.parts(_as_chosen(parts), schemas.IN_PLACE)
            for name in (*part.get("properties", ()), *part.get("required", ()))
        }
        names = [name for fields in (outer, *inner) for name in fields.named]
        for name in dict.fromkeys(names):
            allowed = [schema for fields in inner for schema in fields.of(name)]
            found = list(self._member(name, allowed, outer.of(name)))
            if allowed or name in spoken_of or not has_fields:
                yield from found
            elif found and not self._allow_declaring:
                yield Refusal(
                    "undeclared", (name,), at=self._pair.place_in_new(outer.of(name))
                )

    def _unnamed_fields(self, parts: Parts, outer: Fields) -> Iterator[Refusal]:
        inner = [f for f in self._inner_fields(parts) if f.patterns or f.others]
        for pattern, schema in outer.patterns.items():
            choices = [
                [f.patterns[pattern]]
                if pattern in f.patterns
                else f.of_unnamed(unlike={})
                for f in inner
            ]
            for allowed in product(*choices):
                yield from self._member(Step.OTHER_FIELD, list(allowed), [schema])
        if outer.others:
            choices = [f.of_unnamed(unlike=outer.patterns) for f in inner]
            for allowed in product(*choices):
                yield from self._member(Step.OTHER_FIELD, list(allowed), [outer.others])

    def _items(self, parts: Parts, rules: JsonObject) -> Iterator[Refusal]:
        fixed = max(len(node.get("prefixItems", ())) for node in (rules, *parts))
        for index in range(fixed + 1):
            if any(part.get("maxItems", fixed + 1) <= index for part in parts):
                return
            allowed = [schema for part in parts for schema in member_rules(part, index)]
            step = index if index < fixed else Step.ITEM
            yield from self._member(step, allowed, member_rules(rules, index))


def _unions(parts: Parts) -> list[Parts]:
    return [part[key] for part in parts for key in _UNIONS if key in part]


def _as_chosen(parts: Parts) -> Parts:
    """The parts, less each union of which a branch has been chosen already."""
    present = set(map(id, parts))
    return [
        {
            key: value
            for key, value in part.items()
            if key not in ("$ref", *schemas.ALL_OF)
            and not (key in _UNIONS and present.intersection(map(id, value)))
        }
        for part in parts
    ]


def _only(node: JsonObject, keywords: Iterable[str]) -> JsonObject:
    return {keyword: node[keyword] for keyword in keywords if keyword in node}
