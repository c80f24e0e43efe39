"""Makes a schema stand alone, by inlining `#/schemas/` references or moving them."""

import re
from collections import Counter

from mcpgen.model import schemas
from mcpgen.model.graph import components, on_cycles
from mcpgen.model.schemas import JsonObject, Schema

PREFIX = "#/schemas/"
# Past this many subschemas, what is used more than once moves to `$defs`.
_MOST_INLINED = 1000
_ALWAYS_INLINED = 4
_DEEPEST_INLINED = 24
# Keywords in one group change each other's meaning when they share a mapping.
_GROUPS = (
    {"properties", "patternProperties", "additionalProperties"},
    {"prefixItems", "items"},
    {"contains", "minContains", "maxContains"},
    {"if", "then", "else"},
)


def _shared_reference(node: JsonObject) -> str | None:
    reference = node.get("$ref")
    return reference if reference and reference.startswith(PREFIX) else None


def references_in(schema: Schema) -> list[str]:
    """The references to the spec's `schemas:` anywhere in a schema."""
    found = (_shared_reference(node) for _, node in schemas.nodes_with("$ref", schema))
    return [reference for reference in found if reference]


class SharedSchemas:
    """The spec's `schemas:` section. Its references have been checked."""

    def __init__(self, named: JsonObject) -> None:
        self.named = named
        self._uses: dict[str, list[str]] = {}
        self._sizes: dict[str, int] = {}
        self._recursive: set[str] = set()

    def target(self, reference: str) -> Schema:
        return schemas.resolve(reference, {"schemas": self.named})

    def standalone(self, schema: JsonObject) -> JsonObject:
        direct = references_in(schema) if self.named else []
        if not direct:
            return schema
        self._measure(direct)
        too_large = self._too_large(direct)
        names: dict[str, str] = {}
        moved: list[str] = []
        taken = set(schema.get("$defs", ()))

        def expand(node: Schema, depth: int = 0) -> Schema:
            if not isinstance(node, dict):
                return node
            copy = schemas.map_children(node, lambda child: expand(child, depth + 1))
            if not (reference := _shared_reference(node)):
                return copy
            # Hosts want properties at the root, so a reference there is always inlined.
            is_kept = reference in self._recursive or reference in too_large
            if depth and (is_kept or depth > _DEEPEST_INLINED):
                if reference not in names:
                    names[reference] = _free_name(reference, taken)
                    moved.append(reference)
                return copy | {"$ref": f"#/$defs/{names[reference]}"}
            return _merge(expand(self._body(reference), depth + 1), copy)

        result: JsonObject = expand(schema)
        for reference in moved:  # Grows as its own entries are expanded.
            body = expand(self._body(reference), 1)
            result.setdefault("$defs", {})[names[reference]] = body
        return result

    def _body(self, reference: str) -> Schema:
        target = self.target(reference)
        if not isinstance(target, dict):
            return target
        # Its own definitions are reached through `#/schemas/`, like any other.
        dropped = ("$schema", *schemas.DEFINITIONS)
        return {key: value for key, value in target.items() if key not in dropped}

    def _measure(self, references: list[str]) -> None:
        new: dict[str, list[str]] = {}
        pending = list(references)
        while pending:
            if (reference := pending.pop()) not in self._uses:
                uses = references_in(self._body(reference))
                self._uses[reference] = new[reference] = uses
                pending += uses
        self._recursive |= on_cycles(new)
        for component in components(new):
            for reference in component:
                own = sum(1 for _ in schemas.walk(self._body(reference)))
                inlined = set(new[reference]) - self._recursive
                below = sum(self._sizes[r] for r in new[reference] if r in inlined)
                self._sizes[reference] = own + below

    def _too_large(self, direct: list[str]) -> set[str]:
        counts = Counter(direct)
        reached = list(counts)
        for reference in reached:
            for used in self._uses[reference]:
                if used not in counts:
                    reached.append(used)
                counts[used] += 1
        roots = [*direct, *self._recursive.intersection(reached)]
        if sum(self._sizes[reference] for reference in roots) <= _MOST_INLINED:
            return set()
        return {
            r for r, n in counts.items() if n > 1 and self._sizes[r] > _ALWAYS_INLINED
        }


def _free_name(reference: str, taken: set[str]) -> str:
    name = re.sub(r"[^A-Za-z0-9_.-]", "_", schemas.pointer_steps(reference)[-1])
    while name in taken:
        name += "_"
    taken.add(name)
    return name


def _merge(target: Schema, referrer: JsonObject) -> Schema:
    """One schema that means what `referrer`, a `$ref` with siblings, meant."""
    siblings = {key: value for key, value in referrer.items() if key != "$ref"}
    if target is True:
        return siblings
    if target is False:
        return siblings | {"not": {}}
    rules = {
        key
        for key in siblings.keys() - schemas.ANNOTATIONS
        if not key.startswith("x-")
        and (key not in target or target[key] != siblings[key])
    }
    if rules and (
        not rules.isdisjoint(target)
        or any(key.startswith("unevaluated") for key in target)
        or any(group & rules and group & target.keys() for group in _GROUPS)
    ):
        return siblings | {"allOf": [target, *siblings.get("allOf", ())]}
    return target | siblings
