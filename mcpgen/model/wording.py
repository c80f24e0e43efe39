"""Pieces that messages about a spec share."""

import difflib
import json
from collections.abc import Iterable
from typing import Any

from mcpgen.runtime.errors import json_excerpt

_MOST_LISTED = 12
_TYPE_NAMES = {
    "object": "a mapping",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "null",
}


json_line = json.JSONEncoder(ensure_ascii=False).encode
"""A value as JSON on one line, for people to read."""


def closest(name: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known name that is most like this one, if any is close."""
    by_lower = {each.lower(): each for each in known}
    matches = difflib.get_close_matches(name[:200].lower(), by_lower, 1, cutoff)
    return by_lower[matches[0]] if matches else None


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a sentence about an unknown name: what to write instead."""
    names = list(known)
    if match := closest(name, names):
        return f"; did you mean `{match}`?"
    return f"; use {either(names)}" if names else "; none is declared"


def either(names: Iterable[object]) -> str:
    """Names as alternatives in a sentence: `a`, `b` or `c`."""
    quoted = [f"`{name}`" for name in names]
    if len(quoted) > _MOST_LISTED:
        return ", ".join(quoted[:_MOST_LISTED]) + " or another"
    return joined(quoted, "or")


def joined(items: list[str], conjunction: str = "and") -> str:
    """Items as a list in a sentence: a, b and c."""
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def shown(value: Any) -> str:
    """A value from a spec, short enough for a message."""
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    if value is None:
        return "empty"
    return json_excerpt(value, 60)


def type_names(types: str | list[str]) -> str:
    """JSON types in plain words, such as "text or a list"."""
    listed = [types] if isinstance(types, str) else types
    return " or ".join(_TYPE_NAMES[each] for each in listed)
