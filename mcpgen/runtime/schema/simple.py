"""Checks a value against a JSON Schema, and says what to change.

A schema with references, unions and the like needs `Checker`, in validation.py.
"""

import difflib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from jsonschema_rs import Draft202012Validator, ValidationError

from ..errors import json_excerpt, shortened
from .budget import T, bounded, byte_cost
from .reader import HOLD_LIST, HOLD_NAMED, HOLD_ONE, JsonObject, Schema, Steps
from .simple_outline import SimpleOutline

MOST_PROBLEMS = 10
_MOST_LISTED = 40
_DEEPEST = 100
# Finding faults goes over a value about this many times.
_PASSES = 20
_NESTING = HOLD_LIST | HOLD_NAMED | HOLD_ONE | {"$ref", "$dynamicRef", "$schema"}
_SIZES: dict[type, tuple[str, str, str]] = {
    str: ("maxLength", "is longer than", "characters"),
    list: ("maxItems", "has more than", "items"),
    dict: ("maxProperties", "has more than", "properties"),
}
# A format's name does not tell a model what it left out, such as the offset.
_FORMAT_EXAMPLES = {
    "date": "2031-04-05",
    "date-time": "2031-04-05T14:30:00Z",
    "time": "14:30:00Z",
    "duration": "PT90M",
}


class Fault(NamedTuple):
    path: Steps
    keyword: str
    problem: str
    causes: Sequence[Steps] = ()
    """Of a union: the places that its closest branches object to."""
    union: Steps | None = None
    """The place of the outermost union, if this is a fault in one of its branches."""

    def line(self, at: Steps = (), joint: str = ": ") -> str:
        """The problem, after its place unless that is `at`."""
        return ("" if self.path == at else path_text(self.path) + joint) + self.problem


class SimpleChecker:
    """Compiles its schema on first use, so that many tools do not slow start-up."""

    def __init__(self, schema: JsonObject, *, formats: bool = False) -> None:
        self.schema = schema
        self._formats = formats
        self._cost = 0.0
        self._compiled: dict[tuple[int, bool], Draft202012Validator] = {}

    @cached_property
    def outline(self) -> SimpleOutline:
        """What the schema says of a value's form."""
        return SimpleOutline(self.schema)

    def accepts(self, value: Any, as_json: bytes = b"") -> bool:
        """Whether the value is valid. Like all checks here, it may raise CheckError."""
        return self.bounded(lambda: self.fits(value, self.schema), as_json or value, 1)

    def faults(
        self, value: Any, most: int = MOST_PROBLEMS, only: str | None = None
    ) -> list[Fault]:
        """The first faults of a value, or of `only` one of its fields."""
        search = self._search(most, only)
        return self.bounded(lambda: search.faults(value, self.schema, ()), value)

    def problems(self, value: Any) -> list[str]:
        """The first faults, each as a line that names its place."""
        return [fault.line() for fault in self.faults(value)]

    def bounded(self, work: Callable[[], T], value: Any, passes: int = _PASSES) -> T:
        """Does `work`, which checks `value` several times, under one time limit."""
        self._cost = self._cost or byte_cost(self.schema)
        self.compiled(self.schema)  # Compiled here, or each child would do it anew.
        return bounded(work, value, self._cost * passes)

    def fits(self, value: Any, part: Schema) -> bool:
        """Whether a value fits one part of the schema, with no time limit."""
        return part if isinstance(part, bool) else self.compiled(part).is_valid(value)

    def compiled(self, part: JsonObject, shallow: bool = False) -> Draft202012Validator:
        """For a part of the schema; `shallow` leaves out the schemas inside it."""
        if (key := (id(part), shallow)) not in self._compiled:
            if shallow:
                part = {k: rule for k, rule in part.items() if k not in _NESTING}
            self._compiled[key] = self._compile(part)
        return self._compiled[key]

    def _compile(self, part: JsonObject, **options: Any) -> Draft202012Validator:
        return Draft202012Validator(
            part, offline=True, validate_formats=self._formats, **options
        )

    def _search(self, most: int, only: str | None) -> "Search":
        return Search(self, most, only)


class Search:
    """Follows a value down its schema to the faults.

    The validator can list them too, but only all at once, and with each branch of each
    union spelt out, which doubles with every level.
    """

    def __init__(self, checker: SimpleChecker, most: int, only: str | None) -> None:
        self._checker, self._most, self._only = checker, most, only

    def faults(
        self, value: Any, node: Schema, at: Steps, hint: str = ""
    ) -> list[Fault]:
        """`hint` is the nearest description or example, to go with a pattern."""
        if node is True or (self._is_judged(at) and self._checker.fits(value, node)):
            return []
        if node is False or len(at) > _DEEPEST:
            return [Fault(at, "not", "is not allowed")]
        if at and (examples := node.get("examples")):
            hint = f"; an example is {json_excerpt(examples[0])}"
        elif at and "description" in node:
            hint = f" ({shortened(node['description'], 300)})"
        return self._first(value, node, at, hint)

    def _is_judged(self, at: Steps) -> bool:
        """False for the top of a value of which only one field is asked about."""
        return self._only is None or bool(at)

    def _first(self, value: Any, node: JsonObject, at: Steps, hint: str) -> list[Fault]:
        found: dict[object, Fault] = {}
        for fault in self._each(value, node, at, hint):
            if found.setdefault(fault[:3], fault) and len(found) == self._most:
                break
        if found or not self._is_judged(at):
            return list(found.values())
        rules = {k: node[k] for k in ("not", "contains") if k in node} or node
        return [Fault(at, "not", f"breaks the rule {json_excerpt(rules, 200)}")]

    def _each(
        self, value: Any, node: JsonObject, at: Steps, hint: str
    ) -> Iterator[Fault]:
        if self._is_judged(at):
            keyword, verb, unit = _SIZES.get(type(value), ("", "", ""))
            if keyword and len(value) > (most := node.get(keyword, len(value))):
                # Whatever else is wrong may be slow to find out.
                yield Fault(at, keyword, f"{json_excerpt(value)} {verb} {most} {unit}")
                return
            own_rules = self._checker.compiled(node, shallow=True)
            errors = own_rules.iter_errors(_shallow_copy(value, node))
            yield from (_worded(error, at, hint) for error in errors)
        yield from self._in_subschemas(value, node, at, hint)

    def _in_subschemas(
        self, value: Any, node: JsonObject, at: Steps, hint: str
    ) -> Iterator[Fault]:
        listed = node.get("properties", {})
        if isinstance(value, list) and "items" in node:
            for index in self._misfits(value, node["items"]):
                yield from self.faults(value[index], node["items"], (*at, index), hint)
        for name in self._names_in(value, at):
            rule = listed.get(name, node.get("additionalProperties", True))
            if rule is not False or name in listed:
                yield from self.faults(value[name], rule, (*at, name))
            elif self._is_judged(at):
                yield unknown_field((*at, name), list(listed))

    def _misfits(self, items: list[Any], rule: Schema) -> Iterator[int]:
        """The indexes of the wrong items. A long list is mostly right."""
        fits = self._checker.compiled(rule).is_valid if isinstance(rule, dict) else None
        return (n for n, item in enumerate(items) if not (fits(item) if fits else rule))

    def _names_in(self, value: Any, at: Steps) -> Iterable[str]:
        """The fields to look into."""
        if not isinstance(value, dict):
            return ()
        return value if self._is_judged(at) else value.keys() & {self._only}


def _shallow_copy(value: Any, node: JsonObject) -> Any:
    """As much of a value as the node's own rules need, since each error copies it all."""

    def flat(member: Any) -> Any:
        return "…" if isinstance(member, dict | list) and member else member

    if not node.keys().isdisjoint(("const", "enum", "uniqueItems")):
        return value
    if isinstance(value, list):
        return [*map(flat, value[: _MOST_LISTED + int(node.get("minItems", 0))])]
    return {k: flat(v) for k, v in value.items()} if isinstance(value, dict) else value


def _worded(error: ValidationError, at: Steps, hint: str) -> Fault:
    kind = error.kind.name
    details: Any = error.kind.as_dict()
    if kind == "required":
        return Fault((*at, details["property"]), kind, "is required")
    if kind == "enum":
        options = _listed(json_excerpt(option) for option in details["options"])
        text = f"{json_excerpt(error.instance)} is not one of {options}"
        return Fault(at, kind if details["options"][1:] else "const", text)
    if kind == "format" and (example := _FORMAT_EXAMPLES.get(details["format"])):
        wanted = f'a "{details["format"]}", such as "{example}"'
        return Fault(at, kind, f"{json_excerpt(error.instance)} is not {wanted}")
    # The message starts with the value, which may be huge.
    text = error.message
    text = text if len(text) <= 300 else f"{text[:80]} … {text[-200:]}"
    return Fault(at, kind, text + hint if kind == "pattern" else text)


def path_text(path: Iterable[str | int]) -> str:
    """A place in a value, such as `lines[2].price`."""
    steps = (f"[{s}]" if isinstance(s, int) else f".{s[:80]}" for s in path)
    return "".join(steps).removeprefix(".")


def _listed(names: Iterable[str]) -> str:
    first = list(islice(names, _MOST_LISTED + 1))
    return ", ".join(first[:_MOST_LISTED]) + (", …" if first[_MOST_LISTED:] else "")


def unknown_field(path: Steps, known: list[str]) -> Fault:
    advice = f"; use only {_listed(known)}" if known else ""
    if close := difflib.get_close_matches(str(path[-1])[:80], known, 1):
        advice = f"; did you mean {close[0]}?"
    return Fault(path, "additionalProperties", f"is unknown{advice}")
