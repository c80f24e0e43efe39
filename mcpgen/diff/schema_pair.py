"""Two versions of a JSON Schema, in a form whose parts can be mixed and compared."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NoReturn

import jsonschema_rs
from jsonschema_rs.canonical import CanonicalizationError, Containment

from mcpgen.model import schemas
from mcpgen.model.dialects import as_2020
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject, Schema

ANYTHING: JsonObject = {}
NOTHING: JsonObject = {"not": {}}
# The keywords that can refuse a value.
CONSTRAINTS = frozenset(
    keyword
    for keyword in schemas.KEYWORDS - schemas.ANNOTATIONS
    if keyword == "$ref" or not keyword.startswith(("$", "content", "definitions"))
)
_UNFOLLOWED = ("$dynamicRef", "$recursiveRef", "$id")
_sorted_json = json.JSONEncoder(sort_keys=True).encode
_UNORDERED = ("enum", "required", "type")


class Incomparable(Exception):
    """Nothing can be proved about two schemas. The message says why."""


class SchemaPair:
    """Two schemas in which each subschema is a mapping, and each `$ref` is absolute."""

    def __init__(self, old: Schema, new: Schema) -> None:
        self._targets: dict[str, JsonObject] = {}
        self._places: dict[int, KeyPath] = {}
        self._alike: set[tuple[int, int]] = set()
        self._rules: dict[int, str] = {}
        self._answers: dict[str, bool | None] = {}
        self.old = self._load(old, "old")
        self.new = self._load(new, "new")

    def _load(self, written: Schema, version: str) -> JsonObject:
        dialect = written.get("$schema") if isinstance(written, dict) else None
        root: JsonObject = as_2020(written, is_older="/draft-0" in str(dialect))
        if not jsonschema_rs.meta.is_valid(root):
            raise Incomparable(f"the {version} one is not valid JSON Schema")
        root.pop("$id", None)
        nodes = list(schemas.walk(root))
        places = {id(node): path for path, node in nodes}
        for _, node in nodes:
            if keyword := next((key for key in _UNFOLLOWED if key in node), None):
                raise Incomparable(f"the {version} one uses `{keyword}`")
            if "$ref" in node:
                target = schemas.resolve(node["$ref"], root)
                if target is None or id(target) not in places:
                    raise Incomparable(f"`{node['$ref']}` cannot be followed")
                node["$ref"] = f"urn:{version}{schemas.pointer_to(*places[id(target)])}"
                self._targets[node["$ref"]] = target
        self._places |= {key: (version, *path) for key, path in places.items()}
        return root

    def place_in_new(self, nodes: Iterable[JsonObject]) -> KeyPath | None:
        """The path of the first of `nodes` that is part of the new schema."""
        places = (self._places.get(id(node), ()) for node in nodes)
        return next((place[1:] for place in places if place[:1] == ("new",)), None)

    def parts(
        self, nodes: Iterable[JsonObject], through: frozenset[str] = schemas.ALL_OF
    ) -> list[JsonObject]:
        """The nodes, and the schemas that they apply to the same value."""
        return schemas.applying(nodes, None, through, self._target)

    def _target(self, node: JsonObject, _: Schema) -> JsonObject | None:
        return self._targets[node["$ref"]] if "$ref" in node else None

    def unaliased(self, node: JsonObject) -> JsonObject:
        """The target of a schema that is only a reference, or else the schema itself."""
        for _ in self._targets:
            if CONSTRAINTS.intersection(node) != {"$ref"}:
                break
            node = self._targets[node["$ref"]]
        return node

    def alike(self, first: JsonObject, second: JsonObject) -> bool:
        """Whether they have the same rules, apart from references and descriptions."""
        pending, assumed = [(first, second)], set()
        while pending:
            one, other = map(self.unaliased, pending.pop())
            key = id(one), id(other)
            if key in assumed or key in self._alike:
                continue
            if self._rules_of(one) != self._rules_of(other):
                return False
            assumed.add(key)
            theirs = dict(schemas.children(other))
            pending += [(child, theirs[steps]) for steps, child in _applied(one)]
            if "$ref" in one:
                pending.append(
                    (self._targets[one["$ref"]], self._targets[other["$ref"]])
                )
        # A temporary schema's id may be reused, so only those of the two roots are kept.
        self._alike |= {
            key for key in assumed if all(each in self._places for each in key)
        }
        return True

    def _rules_of(self, node: JsonObject) -> str:
        if id(node) not in self._places:
            return _own_rules(node)
        if id(node) not in self._rules:
            self._rules[id(node)] = _own_rules(node)
        return self._rules[id(node)]

    def covers(self, outer: JsonObject, inner: Iterable[JsonObject]) -> bool | None:
        """Whether `outer` allows every value that fits all of `inner`; None if unknown.

        Formats are asserted on arguments but not on results, so both ways must hold.
        """
        together = {"allOf": list(inner) or [ANYTHING]}
        question = json_key([outer, together])
        if question not in self._answers:
            has_formats = '"format"' in question or '"$ref"' in question
            modes = (True, False) if has_formats else (True,)
            self._answers[question] = self._decide(outer, together, modes)
        return self._answers[question]

    def _decide(
        self, outer: JsonObject, inner: JsonObject, modes: Iterable[bool]
    ) -> bool | None:
        try:
            for formats in modes:
                verdict = self._canonical(outer, formats).covers(
                    self._canonical(inner, formats)
                )
                if verdict != Containment.YES:
                    return False if verdict == Containment.NO else None
        except (ValueError, CanonicalizationError):
            return None
        return True

    def exclusive(self, nodes: Iterable[JsonObject]) -> bool:
        """Whether it is certain that no value fits them all."""
        return self.covers(NOTHING, nodes) is True

    def _canonical(
        self, schema: JsonObject, formats: bool
    ) -> jsonschema_rs.CanonicalSchema:
        return jsonschema_rs.canonicalize(
            schema,
            draft=jsonschema_rs.Draft202012,
            validate_formats=formats,
            registry=self._registry,
            offline=True,
        )

    @cached_property
    def _registry(self) -> jsonschema_rs.Registry:
        resources = [("urn:old", self.old), ("urn:new", self.new)]
        return jsonschema_rs.Registry(
            resources, draft=jsonschema_rs.Draft202012, retriever=_never_fetch
        )


def _never_fetch(uri: str) -> NoReturn:
    raise ValueError(f"{uri} is outside the schema")


def json_key(value: Any) -> str:
    """A key that is equal for equal JSON. Python's own `==` takes `true` for 1."""
    return _sorted_json(value)


def without_annotations(schema: Schema) -> Schema:
    if not isinstance(schema, dict):
        return schema
    copy = schemas.map_children(schema, without_annotations)
    return {key: copy[key] for key in copy.keys() - schemas.ANNOTATIONS}


def _applied(node: JsonObject) -> Iterator[tuple[KeyPath, JsonObject]]:
    return (each for each in schemas.children(node) if each[0][0] in CONSTRAINTS)


def _own_rules(node: JsonObject) -> str:
    """A schema's own rules, with blanks for its subschemas."""
    rules = {key: node[key] for key in CONSTRAINTS.intersection(node)}
    rules = schemas.map_children(rules, lambda _: None)
    for keyword in _UNORDERED:
        if isinstance(rules.get(keyword), list):
            rules[keyword] = sorted(map(json_key, rules[keyword]))
    return json_key(rules | {"$ref": "$ref" in node})
