"""Finds the subschemas that apply to a value: by reference, union, condition or name."""

from collections.abc import Callable, Iterable
from functools import cache
from urllib.parse import quote, unquote

from jsonschema_rs import Draft202012Validator

from .reader import ANY_KIND, COMPOSITION, JsonObject, Schema, children, own_kinds, walk

ALL_OF = frozenset({"allOf"})
# Keywords whose schemas a valid value may have to fit.
DESCRIBING = COMPOSITION | {"then", "else", "dependentSchemas"}
# Keywords whose schemas apply to the very value that their parent applies to.
IN_PLACE = DESCRIBING | {"if", "not"}
REFERS = frozenset({"$ref", "$dynamicRef"})
_NOT_SIMPLE = (IN_PLACE | REFERS).union(
    [
        "patternProperties",
        "propertyNames",
        "unevaluatedProperties",
        "dependentRequired",
    ],
    ["prefixItems", "contains", "unevaluatedItems"],
)


def is_simple(schema: Schema) -> bool:
    """Whether just one subschema applies to each place in a value.

    `SimpleChecker` and `SimpleOutline` read only such schemas.
    """
    return all(_NOT_SIMPLE.isdisjoint(node) for _, node in walk(schema))


def pointer_steps(reference: str) -> list[str]:
    """The keys in a reference such as `#/$defs/a~1b`, unescaped."""
    steps = unquote(reference).split("/")[1:]
    return [step.replace("~1", "/").replace("~0", "~") for step in steps]


def pointer_to(*steps: str | int) -> str:
    """The `$ref` that leads to these keys."""
    escaped = (str(step).replace("~", "~0").replace("/", "~1") for step in steps)
    return "/".join(["#", *(quote(step, safe="$") for step in escaped)])


def resolve(reference: str, root: Schema) -> Schema | None:
    """The schema that `#/a/pointer` or `#anchor` names inside `root`, if any."""
    if not reference.startswith("#"):
        return None
    if reference != "#" and not reference.startswith("#/"):
        for _, node in walk(root):
            if reference[1:] in (node.get("$anchor"), node.get("$dynamicAnchor")):
                return node
        return None
    for step in pointer_steps(reference):
        if isinstance(root, list):
            root = {str(index): item for index, item in enumerate(root)}
        root = root.get(step) if isinstance(root, dict) else None
    return root if isinstance(root, dict | bool) else None


def target_of(schema: JsonObject, root: Schema) -> Schema | None:
    """The schema that this one refers to, if any."""
    reference = schema.get("$ref", schema.get("$dynamicRef"))
    return resolve(reference, root) if isinstance(reference, str) else None


def applying(
    schemas: Iterable[Schema],
    root: Schema,
    through: frozenset[str] = IN_PLACE,
    follow: Callable[[JsonObject, Schema], Schema | None] = target_of,
) -> list[JsonObject]:
    """The schemas, and all that apply to the same value by reference or `through`."""
    found: dict[int, JsonObject] = {}
    queue = list(schemas)
    for node in queue:
        if isinstance(node, dict) and id(node) not in found:
            found[id(node)] = node
            queue.append(follow(node, root))
            if not through.isdisjoint(node):
                queue += [each for at, each in children(node) if at[0] in through]
    return list(found.values())


def member_rules(schema: JsonObject, key: str | int) -> list[Schema]:
    """The schemas that this one's own keywords give to a field, or to an item."""
    if isinstance(key, int):
        own, rest = list(schema.get("prefixItems", ())[key : key + 1]), "items"
    else:
        patterns, rest = schema.get("patternProperties", {}), "additionalProperties"
        own = [rule for text, rule in patterns.items() if _pattern(text)(key[:1000])]
        own += (
            [schema["properties"][key]] if key in schema.get("properties", ()) else []
        )
    return own or ([schema[rest]] if rest in schema else [])


@cache
def _pattern(text: str) -> Callable[[str], bool]:
    return Draft202012Validator({"pattern": text}).is_valid


def kinds_allowed(
    schema: Schema, root: Schema, known: dict[int, frozenset[str]] | None = None
) -> frozenset[str]:
    """The types that a valid value may have. With `number` comes `integer`."""
    if not isinstance(schema, dict):
        return own_kinds(schema)
    known = {} if known is None else known
    if id(schema) in known:
        return known[id(schema)]
    known[id(schema)] = ANY_KIND  # What a reference back to this schema finds.
    kinds = own_kinds(schema)
    for each in (target_of(schema, root), *schema.get("allOf", ())):
        kinds &= kinds_allowed(each, root, known)
    outcomes = [schema.get("then"), schema.get("else")] if "if" in schema else None
    for branches in filter(None, (schema.get("anyOf"), schema.get("oneOf"), outcomes)):
        kinds &= {k for each in branches for k in kinds_allowed(each, root, known)}
    known[id(schema)] = kinds
    return kinds
