"""Checks a value against any JSON Schema, with its references, unions and conditions."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from jsonschema_rs import Draft202012Validator, Registry

from ..errors import shortened
from .outline import Outline
from .reader import JsonObject, Steps, walk
from .simple import MOST_PROBLEMS, Fault, Search, SimpleChecker, unknown_field
from .subschemas import REFERS, applying, member_rules, pointer_to, target_of

_FOR_ITEMS = {"items", "prefixItems", "unevaluatedItems"}
_FOR_FIELDS = {"properties", "patternProperties", "propertyNames"}
_FOR_FIELDS |= {"additionalProperties", "unevaluatedProperties"}


class Checker(SimpleChecker):
    @cached_property
    def outline(self) -> Outline:
        return Outline.of(self.schema)

    @cached_property
    def _whole(self) -> tuple[dict[int, Steps], Registry]:
        return dict(_places(self.schema, ())), Registry([("urn:whole", self.schema)])

    def _compile(self, part: JsonObject, **options: Any) -> Draft202012Validator:
        """A part with references is reached through the whole, where they lead."""
        if part is not self.schema and any(REFERS & n.keys() for _, n in walk(part)):
            places, options["registry"] = self._whole
            part = {"$ref": f"urn:whole{pointer_to(*places[id(part)])}"}
        return super()._compile(part, **options)

    def _search(self, most: int, only: str | None) -> Search:
        return _BranchingSearch(self, most, only)


class _BranchingSearch(Search):
    """Also follows the schemas that apply to the same value as their parent."""

    def __init__(self, checker: SimpleChecker, most: int, only: str | None) -> None:
        super().__init__(checker, most, only)
        self._found: dict[tuple[int, Steps], list[Fault]] = {}

    def _first(self, value: Any, node: JsonObject, at: Steps, hint: str) -> list[Fault]:
        """Once for each place, however many branches lead there."""
        if (key := (id(node), at)) not in self._found:
            self._found[key] = []  # What a reference back to this node finds.
            self._found[key] = super()._first(value, node, at, hint)
        return self._found[key]

    def _in_subschemas(
        self, value: Any, node: JsonObject, at: Steps, hint: str
    ) -> Iterator[Fault]:
        if node.keys() & (_FOR_ITEMS if isinstance(value, list) else _FOR_FIELDS):
            yield from self._in_members(value, node, at, hint)
        checker = self._checker
        rules = [target_of(node, checker.schema), *node.get("allOf", ())]
        if "if" in node:
            rules.append(
                node.get("then" if checker.fits(value, node["if"]) else "else")
            )
        if isinstance(value, dict):
            rules += [
                s for k, s in node.get("dependentSchemas", {}).items() if k in value
            ]
        for rule in rules:
            yield from self.faults(value, True if rule is None else rule, at, hint)
        for keyword in ("anyOf", "oneOf"):
            branches = node.get(keyword, [True])
            fitting = sum(checker.fits(value, each) for each in branches)
            if not fitting:
                yield from _closest(
                    [self.faults(value, b, at, hint) for b in branches], at
                )
            elif fitting > 1 and keyword == "oneOf" and self._is_judged(at):
                yield Fault(
                    at, keyword, "matches several forms, and must match exactly one"
                )

    def _in_members(
        self, value: Any, node: JsonObject, at: Steps, hint: str
    ) -> Iterator[Fault]:
        is_list = isinstance(value, list)
        leftover = node.get("unevaluatedItems" if is_list else "unevaluatedProperties")
        parts = [node] if leftover is None else applying([node], self._checker.schema)
        keys: Iterable[Any] = (
            range(len(value)) if is_list else self._names_in(value, at)
        )
        if is_list and "items" in node and "prefixItems" not in node:
            keys = self._misfits(value, node["items"])
        for key in keys:
            path, rules = (*at, key), member_rules(node, key)
            if leftover is not None and not any(member_rules(p, key) for p in parts):
                rules = [leftover]
            if not is_list and (names := node.get("propertyNames")) is not None:
                yield from self.faults(key, names, path)
            for rule in rules:
                if rule is not False or is_list or key in node.get("properties", ()):
                    yield from self.faults(
                        value[key], rule, path, hint if is_list else ""
                    )
                elif self._is_judged(at):
                    known = [name for p in parts for name in p.get("properties", ())]
                    yield unknown_field(path, known)


def _places(value: Any, at: Steps) -> Iterator[tuple[int, Steps]]:
    """Where each part of a schema is. A `$ref` may lead under any key at all."""
    yield id(value), at
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(member, dict | list):
            yield from _places(member, (*at, key))


def _closest(branches: list[list[Fault]], at: Steps) -> list[Fault]:
    """The faults of the one branch that a value was meant for, or else a summary."""

    def is_other_form(fault: Fault) -> bool:
        below = len(fault.path) - len(at)
        return (fault.keyword, below) in (("type", 0), ("const", 1))

    near = [each for each in branches if not any(map(is_other_form, each))]
    complete = [
        b for b in near if all(f[:2] != ((*at, *f.path[-1:]), "required") for f in b)
    ]
    near = complete or near or branches
    if len(near) == 1 or not all(near):
        return [fault._replace(union=at) for each in near for fault in each]
    reasons = dict.fromkeys(each[0].line(at, " ") for each in near[:MOST_PROBLEMS])
    causes = {p for each in near for f in each for p in (f.path, *f.causes)}
    text = f"matches no allowed form ({shortened('; '.join(reasons), 600)})"
    return [Fault(at, "anyOf", text, list(causes))]
