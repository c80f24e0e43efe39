"""The outline of any schema, with its references, unions and conditions."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

from .reader import ANY_KIND, JsonObject, Schema
from .simple_outline import SimpleOutline
from .subschemas import ALL_OF, DESCRIBING, applying, kinds_allowed, member_rules


class Outline(SimpleOutline):
    """All the schemas that bear on one place in a value.

    `certain` ones always apply, `possible` ones in some branch or under some
    condition, and `tested` ones are only looked at, as by `if` and `contains`.
    """

    def __init__(
        self,
        certain: Sequence[Schema] = (),
        possible: Sequence[Schema] = (),
        tested: Sequence[Schema] = (),
        root: Schema = None,
        known: dict[object, Any] | None = None,
    ) -> None:
        super().__init__(*applying([*certain, *possible], root, DESCRIBING))
        self._certain, self._possible, self._root = certain, possible, root
        self._known = {} if known is None else known
        self._always = applying(certain, root, ALL_OF)
        conditions = [*tested, *(part.get("if") for part in self.parts)]
        self._tests = applying(conditions, root, DESCRIBING | {"if"})
        always = set(map(id, self._always))
        self._sometimes = [part for part in self.parts if id(part) not in always]
        self._all = self.parts + self._tests
        self.has_patterns = any("patternProperties" in part for part in self._all)
        self.has_prefix = any("prefixItems" in part for part in self._all)
        self.is_described = bool(certain or possible or tested)

    @classmethod
    def of(cls, schema: Schema) -> Self:
        """The outline of a whole value."""
        return cls([schema], root=schema)

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Branches decide only where nothing else does."""
        sure = ANY_KIND.intersection(
            *(kinds_allowed(s, self._root) for s in self._certain)
        )
        branches = [kinds_allowed(each, self._root) for each in self._possible]
        stated = [each for each in branches if each != ANY_KIND]
        if sure != ANY_KIND or not stated:
            return sure
        return frozenset(["null"] if ANY_KIND in branches else []).union(*stated)

    @cached_property
    def properties(self) -> dict[str, Self]:
        return {n: self._member(n) for p in self._all for n in p.get("properties", ())}

    @cached_property
    def required(self) -> frozenset[str]:
        """The fields that some rule asks for, or depends on."""
        names: set[str] = set()
        for part in self._all:
            needs = part.get("dependentRequired", {})
            names.update(part.get("required", ()), part.get("dependentSchemas", ()))
            names.update(needs, *needs.values())
        return frozenset(names)

    def field(self, name: str) -> Self:
        if listed := self.properties.get(name):
            return listed
        return self._member(name) if self.has_patterns else self.unlisted

    def item(self, index: int) -> Self:
        return self._items[index if index < len(self._items) else -1]

    @cached_property
    def items(self) -> Self:
        return self._items[-1]

    @cached_property
    def unlisted(self) -> Self:
        """What all unlisted fields share, found with a name longer than any listed."""
        return self._member(max(self.properties, key=len, default="") + "_")

    @cached_property
    def _items(self) -> list[Self]:
        """One for each place in `prefixItems`, and one for all the rest."""
        lengths = (len(part.get("prefixItems", ())) for part in self._all)
        return [self._member(index) for index in range(max(lengths, default=0) + 1)]

    def _member(self, key: str | int) -> Self:
        def rules(parts: list[JsonObject]) -> list[Schema]:
            return [
                r for part in parts for r in member_rules(part, key) if r is not False
            ]

        certain, possible = rules(self._always), rules(self._sometimes)
        tested, leftover = rules(self._tests), "unevaluatedProperties"
        if isinstance(key, int):
            tested += [part["contains"] for part in self._all if "contains" in part]
            leftover = "unevaluatedItems"
        if not certain:
            possible += [
                p[leftover] for p in self.parts if p.get(leftover, False) is not False
            ]
        # Shared, so that a recursive schema has a finite number of outlines.
        known = self._known
        same = tuple(frozenset(map(id, each)) for each in (certain, possible, tested))
        if same not in known:
            known[same] = type(self)(certain, possible, tested, self._root, known)
        member: Self = known[same]
        return member
