"""What two schemas declare differently: fields that come or go, defaults and words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from mcpgen.diff.members import matches
from mcpgen.diff.schema_pair import NOTHING, Incomparable, SchemaPair, json_key
from mcpgen.diff.wording import Step, ValuePath
from mcpgen.model import schemas
from mcpgen.model.dialects import UNCHECKED_FORMAT
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject

# Keywords whose schemas may declare a field of the same object.
_DECLARING = schemas.IN_PLACE - {"not"}
_NOTES = (
    "description",
    "title",
    "default",
    "deprecated",
    "nullable",
    "x-mcp-header",
    "contentEncoding",
    "contentMediaType",
)
_MOST_USES_LISTED = 20
_MOST_PLACES = 100_000


@dataclass(frozen=True)
class Declared:
    what: str
    """`added`, `removed`, `absorbed` (unlisted, but still allowed), or a keyword."""
    path: ValuePath
    at: KeyPath | None
    before: tuple[Any, ...] = ()
    after: tuple[Any, ...] = ()


def declared_differences(pair: SchemaPair) -> Iterator[Declared]:
    uses: Counter[tuple[int, ...]] = Counter()
    pending: list[tuple[list[JsonObject], list[JsonObject], ValuePath, frozenset[Any]]]
    pending = [([pair.old], [pair.new], (), frozenset())]
    for old, new, path, above in pending:  # Grows as fields are found.
        if len(pending) > _MOST_PLACES:
            raise Incomparable("they combine in too many ways")
        old, new = pair.parts(old, _DECLARING), pair.parts(new, _DECLARING)
        before, after = _members(old), _members(new)
        key = tuple(id(s) for side in (before, after) for m in side.values() for s in m)
        yield from _notes(pair, old, new, path)
        uses[key] += 1
        if key in above or uses[key] > _MOST_USES_LISTED:
            continue
        for name in sorted(_lost_by_a_form(pair, old, new)):
            if name in after:  # Otherwise no form has it, which is reported below.
                yield Declared("removed", (*path, name), pair.place_in_new(new))
        for step in before | after:
            if step in before and step in after:
                pending.append(
                    (before[step], after[step], (*path, step), above | {key})
                )
            elif not isinstance(step, str):
                continue
            elif step in after:
                yield Declared("added", (*path, step), pair.place_in_new(after[step]))
            elif not _may_be_object(new):
                continue  # No longer an object, which is the change to report.
            else:
                what = "absorbed" if _absorbs(new, step, path) else "removed"
                yield Declared(what, (*path, step), pair.place_in_new(new))


def _may_be_object(parts: list[JsonObject]) -> bool:
    types = {kind for part in parts for kind in schemas.types_of(part)}
    return not types or "object" in types


def _members(parts: list[JsonObject]) -> dict[str | int | Step, list[JsonObject]]:
    found: dict[str | int | Step, list[JsonObject]] = {}
    steps = {"items": Step.ITEM, "additionalProperties": Step.OTHER_FIELD}
    for part in parts:
        for (keyword, *name), child in schemas.children(part):
            if child == NOTHING:
                continue
            if keyword in ("properties", "prefixItems"):
                found.setdefault(name[0], []).append(child)
            elif keyword in steps:
                found.setdefault(steps[keyword], []).append(child)
    return found


def _lost_by_a_form(
    pair: SchemaPair, old: list[JsonObject], new: list[JsonObject]
) -> set[str]:
    """The fields that a branch of a tagged union had, and its successor lacks."""
    before, after = _tagged_forms(pair, old), _tagged_forms(pair, new)
    in_branches = {id(part) for form in after.values() for part in form}
    shared = _members([part for part in new if id(part) not in in_branches])
    return {
        name
        for tag in before.keys() & after.keys()
        for name in _members(before[tag]).keys() - _members(after[tag]) - shared.keys()
        if isinstance(name, str)
    }


def _tagged_forms(
    pair: SchemaPair, parts: list[JsonObject]
) -> dict[str, list[JsonObject]]:
    """The parts of each branch of a union, by the tag that marks it."""
    forms: dict[str, list[JsonObject]] = {}
    for branch in (b for p in parts for k in ("anyOf", "oneOf") for b in p.get(k, ())):
        if tag := _tag(pair, branch):
            forms.setdefault(json_key(tag), []).extend(pair.parts([branch], _DECLARING))
    return forms


def _tag(pair: SchemaPair, branch: JsonObject) -> dict[str, list[Any]]:
    """What marks a branch: its constant fields, or else those with an `enum`."""
    choices = {
        str(name): [part["const"]] if "const" in part else part["enum"]
        for name, declared in _members(pair.parts([branch])).items()
        for part in pair.parts(declared)
        if part.keys() & {"const", "enum"}
    }
    return {name: v for name, v in choices.items() if len(v) == 1} or choices


def _absorbs(parts: list[JsonObject], name: str, path: ValuePath) -> bool:
    """Whether an object is still meant to hold `name`, though it does not list it."""
    if path and not any("properties" in part for part in parts):
        return True
    return any(
        part.get("additionalProperties") not in (None, {}, NOTHING)
        or any(matches(pattern, name) for pattern in part.get("patternProperties", ()))
        for part in parts
    )


def _notes(
    pair: SchemaPair, old: list[JsonObject], new: list[JsonObject], path: ValuePath
) -> Iterator[Declared]:
    for keyword in (*_NOTES, UNCHECKED_FORMAT):
        written = "format" if keyword == UNCHECKED_FORMAT else keyword
        before, after = (
            {
                json_key(part[keyword]): part[keyword]
                for part in parts
                if keyword in part
            }
            for parts in (old, new)
        )
        if before.keys() != after.keys():
            changed = (
                p for p in new if keyword in p and json_key(p[keyword]) not in before
            )
            at = pair.place_in_new(changed)
            at = pair.place_in_new(new) if at is None else (*at, written)
            yield Declared(written, path, at, (*before.values(),), (*after.values(),))
