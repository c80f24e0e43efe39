"""Cuts an API's reply down to what a tool's output schema describes."""

from typing import Any

from ..call import JsonObject
from ..schema.simple import SimpleChecker, path_text
from ..schema.simple_outline import SimpleOutline

_NESTED = (dict, list)
_MOST_ROUNDS = 8
_MOST_MISFITS = 20_000


def project(value: Any, outline: SimpleOutline, keep_unlisted: bool = False) -> Any:
    """Drops unlisted fields, and optional ones that are null but may not be.

    An object whose schema lists no properties, or allows others, keeps them all.
    """
    if type(value) not in _NESTED or not outline.parts:
        return value
    if isinstance(value, list):
        return [project(v, outline.item(i), keep_unlisted) for i, v in enumerate(value)]
    listed, required = outline.properties, outline.required
    keeps_all = keep_unlisted or not outline.lists_fields
    kept = {}
    for name, item in value.items():
        field = listed.get(name) or outline.field(name)
        if name in required or (
            (keeps_all or field.is_described)
            and (item is not None or "null" in field.kinds)
        ):
            is_nested = type(item) in _NESTED
            kept[name] = project(item, field, keep_unlisted) if is_nested else item
    return kept


def set_aside_misfits(value: Any, checker: SimpleChecker) -> JsonObject:
    """Removes from `value` the fields that break the schema, and returns them."""
    removed: JsonObject = {}
    for _ in range(_MOST_ROUNDS):
        faults = checker.faults(value, _MOST_MISFITS)
        # What lacks a required field has to go as a whole.
        paths = [f.path[:-1] if f.keyword == "required" else f.path for f in faults]
        before = len(removed)
        for path in paths:
            while path and not isinstance(path[-1], str):
                path = path[:-1]
            try:
                holder = value
                for step in path[:-1]:
                    holder = holder[step]
                removed[path_text(path)] = holder.pop(path[-1])
            except LookupError:
                continue  # The whole value, or a field that went with an earlier one.
        if len(removed) == before or len(faults) == _MOST_MISFITS:
            break
    return removed
