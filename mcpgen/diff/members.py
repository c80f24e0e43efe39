"""Which subschema applies to each property of an object."""

from dataclasses import dataclass

from mcpgen.diff.schema_pair import ANYTHING, Incomparable, SchemaPair
from mcpgen.model.schemas import JsonObject
from mcpgen.runtime.schema.subschemas import member_rules


@dataclass(frozen=True)
class Fields:
    """One schema's rules for properties: by name, by pattern, and for all others."""

    named: dict[str, JsonObject]
    patterns: dict[str, JsonObject]
    others: JsonObject | None

    def of(self, name: str) -> list[JsonObject]:
        found = [self.named[name]] if name in self.named else []
        found += [s for p, s in self.patterns.items() if matches(p, name)]
        return found or ([] if self.others is None else [self.others])

    def of_unnamed(self, *, unlike: dict[str, JsonObject]) -> list[JsonObject]:
        """The rules that may apply to an unnamed property that matches none of `unlike`."""
        patterned = [s for p, s in self.patterns.items() if p not in unlike]
        return [*patterned, ANYTHING if self.others is None else self.others]


def fields_of(
    pair: SchemaPair, node: JsonObject, evaluating: frozenset[str]
) -> list[Fields]:
    """What a schema's own keywords ask of properties.

    `unevaluatedProperties` spares those described through the keywords `evaluating`.
    """
    own = Fields(
        node.get("properties", {}),
        node.get("patternProperties", {}),
        node.get("additionalProperties"),
    )
    if "unevaluatedProperties" not in node:
        return [own]
    parts = pair.parts([node], evaluating)
    if any("additionalProperties" in part for part in parts) or any(
        "unevaluatedProperties" in part for part in parts[1:]
    ):
        return [own]
    names, patterns = (
        {key: ANYTHING for part in parts for key in part.get(keyword, ())}
        for keyword in ("properties", "patternProperties")
    )
    return [own, Fields(names, patterns, node["unevaluatedProperties"])]


def matches(pattern: str, name: str) -> bool:
    """Whether `patternProperties` would apply this pattern's schema to the name."""
    try:
        return bool(member_rules({"patternProperties": {pattern: True}}, name))
    except ValueError:
        raise Incomparable(f"`{pattern}` is not a regular expression") from None
