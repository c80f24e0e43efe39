"""Merges three versions of a spec's data: the last import, the author's and upstream's."""

import copy
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from mcpgen.backends.checks import texts_in
from mcpgen.importers import values
from mcpgen.importers.yaml_writer import SECTIONS
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject
from mcpgen.model.shared import PREFIX
from mcpgen.model.wording import shown

ABSENT: Any = object()
# Lists whose members are merged one by one. Any other list is one value.
_SETS = ("required", "enum", "toolsets")


@dataclass
class Merged:
    data: JsonObject = field(default_factory=dict)
    conflicts: dict[KeyPath, str] = field(default_factory=dict)
    """What upstream did in each place where the author's version was kept."""


def is_same(one: Any, other: Any) -> bool:
    """As `==`, except that true is not 1."""
    if one is ABSENT or other is ABSENT or one != other:
        return one is other
    if isinstance(one, dict):
        return all(is_same(item, other[key]) for key, item in one.items())
    if isinstance(one, list):
        return all(map(is_same, one, other))
    return isinstance(one, bool) == isinstance(other, bool)


def differences(old: Any, new: Any, at: KeyPath = ()) -> Iterator[KeyPath]:
    """The outermost places in which two values differ."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from differences(
                old.get(key, ABSENT), new.get(key, ABSENT), (*at, key)
            )
    elif not is_same(old, new):
        yield at


def merge(base: JsonObject, mine: JsonObject, theirs: JsonObject) -> Merged:
    """`mine` is the author's. Nothing that is passed is changed."""
    base, theirs = _with_authors_names(base, mine, theirs)
    # An author may remove or leave empty a whole section.
    base, filled, theirs = (
        each | {section: each.get(section) or {} for section in SECTIONS}
        for each in (base, mine, theirs)
    )
    merged = Merged()
    data = _mapping(base, filled, theirs, (), merged.conflicts)
    for section in ("sources", "schemas"):
        data[section] = _in_use(section, data, filled, theirs)
    merged.data = {
        key: mine[key] if key in SECTIONS and not (value or mine[key]) else value
        for key, value in data.items()
        if key not in SECTIONS or value or key in mine
    }
    return merged


def _value(
    base: Any, mine: Any, theirs: Any, at: KeyPath, conflicts: dict[KeyPath, str]
) -> Any:
    if is_same(theirs, base) or is_same(theirs, mine):
        return mine
    if is_same(mine, base):
        return theirs
    versions = [each for each in (base, mine, theirs) if each is not ABSENT]
    is_entry = len(at) == 2 and at[0] in SECTIONS
    if all(isinstance(each, dict) for each in versions):
        if mine is ABSENT:
            return mine  # Whoever removed a tool or an argument wants no part of it.
        if theirs is not ABSENT and not (is_entry and base is ABSENT):
            return _mapping(values.mapping(base), mine, theirs, at, conflicts)
    # With no `enum`, any value is allowed, so a missing one is no empty set.
    is_set = at[-1] in _SETS and (at[-1] != "enum" or len(versions) == 3)
    if is_set and all(isinstance(each, list) for each in versions):
        return _members(*map(values.sequence, (base, mine, theirs))) or ABSENT
    if theirs is ABSENT:
        conflicts[at] = "upstream removed it"
    elif base is ABSENT:
        conflicts[at] = "upstream added its own"
    else:
        conflicts[at] = f"upstream made it {shown(theirs)}"
    return mine


def _mapping(
    base: JsonObject,
    mine: JsonObject,
    theirs: JsonObject,
    at: KeyPath,
    conflicts: dict[KeyPath, str],
) -> JsonObject:
    merged = {}
    for key in _in_order(list(mine), list(theirs)):
        old, own, new = (each.get(key, ABSENT) for each in (base, mine, theirs))
        if (value := _value(old, own, new, (*at, key), conflicts)) is not ABSENT:
            merged[key] = value
    return merged


def _in_order(mine: list[str], theirs: list[str]) -> list[str]:
    """The author's order, with each new key after the one that it follows upstream."""
    following: dict[str | None, list[str]] = {key: [] for key in (None, *mine)}
    last = None
    for key in theirs:
        if key in following:
            last = key
        else:
            following[last].append(key)
    return following[None] + [each for key in mine for each in (key, *following[key])]


def _members(base: list[Any], mine: list[Any], theirs: list[Any]) -> list[Any]:
    before, own, new = (
        {json.dumps(e): e for e in each} for each in (base, mine, theirs)
    )
    removed = before.keys() - (own.keys() & new.keys())
    return [member for text, member in (own | new).items() if text not in removed]


def _in_use(
    section: str, data: JsonObject, mine: JsonObject, theirs: JsonObject
) -> JsonObject:
    """Sources and schemas follow the tools: one that is used stays, whoever removed it."""
    kept: JsonObject = {n: e for n, e in data[section].items() if n in mine[section]}
    known = theirs[section] | mine[section] | data[section]
    pending = [*kept.values(), *(v for key, v in data.items() if key != section)]
    while pending:
        for at, text in texts_in((), pending.pop()):
            name = None
            if section == "sources" and at[-1:] == ("source",):
                name = text
            elif (
                section == "schemas"
                and at[-1:] == ("$ref",)
                and text.startswith(PREFIX)
            ):
                name = text.removeprefix(PREFIX).split("/")[0]
            if name and name in known and name not in kept:
                pending.append(kept.setdefault(name, known[name]))
    order = _in_order(list(mine[section]), list(theirs[section]))
    return {name: kept[name] for name in order if name in kept}


def renamed_tools(base: JsonObject, mine: JsonObject) -> dict[str, str]:
    """The author's name for each tool that has a new one, and sends the same request."""
    before, now = (values.mapping(each.get("tools")) for each in (base, mine))
    routes: dict[tuple[str, str], tuple[list[str], list[str]]] = {}
    for side, (tools, others) in enumerate([(before, now), (now, before)]):
        for name in tools.keys() - others.keys():
            if http := values.mapping(values.mapping(tools[name]).get("http")):
                route = (
                    values.text(http.get("method", "GET")),
                    values.text(http.get("path")),
                )
                routes.setdefault(route, ([], []))[side].append(name)
    return {old[0]: new[0] for old, new in routes.values() if len(old) == len(new) == 1}


def _with_authors_names(
    base: JsonObject, mine: JsonObject, theirs: JsonObject
) -> tuple[JsonObject, JsonObject]:
    """Copies in which what the author renamed has its new name, so changes reach it."""
    taken = values.mapping(theirs.get("tools"))
    tools = {
        old: new for old, new in renamed_tools(base, mine).items() if new not in taken
    }
    sources = {}
    for name, tool in values.mapping(base.get("tools")).items():
        own = values.mapping(mine.get("tools")).get(tools.get(name, name))
        old, new = (_source_of(each) for each in (tool, own))
        if old and new and old not in values.mapping(mine.get("sources")):
            sources[old] = new
    base, theirs = copy.deepcopy(base), copy.deepcopy(theirs)
    for data in (base, theirs):
        for tool in data.get("tools", {}).values():
            if _source_of(tool) in sources:
                tool["http"]["source"] = sources[_source_of(tool)]
        for section, names in (("tools", tools), ("sources", sources)):
            entries = data.get(section, {})
            data[section] = {
                names.get(name, name): entry
                for name, entry in entries.items()
                if names.get(name) not in entries
            }
    return base, theirs


def _source_of(tool: Any) -> str:
    return values.text(values.mapping(values.mapping(tool).get("http")).get("source"))
