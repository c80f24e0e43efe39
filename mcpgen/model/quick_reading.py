"""Reads ordinary YAML and JSON in about half the time that `Tree` needs.

Anything unusual or wrong raises `NeedsTreeError`, so that `Tree` alone decides what it
means, and says where it is.
"""

import json
import re
from typing import Any, NoReturn

import yaml
from yaml import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from mcpgen.model.events import MAX_NESTING, SURROGATE, plain_value, yaml_parser

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class NeedsTreeError(Exception):
    """The text has a fault, or something such as an alias, a tag or a merge."""


def yaml_data(text: str) -> Any:
    """The data of a text with one document."""
    try:
        [data] = _yaml_documents(text)
    except (yaml.YAMLError, ValueError):
        raise NeedsTreeError from None
    return data


def _yaml_documents(text: str) -> list[Any]:
    documents: list[Any] = []
    top: Any = documents
    above: list[Any] = []
    key = None
    for event in iter(yaml_parser(text).get_event, None):
        kind = type(event)
        value: Any
        if kind is ScalarEvent:
            value = event.value if event.style else plain_value(event.value)
            if event.tag or value == "<<":
                raise NeedsTreeError
            if key is None and type(top) is dict:
                if (key := event.value) in top:
                    raise NeedsTreeError
                continue
        elif kind is MappingEndEvent or kind is SequenceEndEvent:
            top = above.pop()
            continue
        elif kind is MappingStartEvent or kind is SequenceStartEvent:
            is_key = key is None and type(top) is dict
            if is_key or event.tag or len(above) == MAX_NESTING:
                raise NeedsTreeError
            value = {} if kind is MappingStartEvent else []
        elif kind is AliasEvent:
            raise NeedsTreeError
        else:
            continue
        if key is None:
            top.append(value)
        else:
            top[key], key = value, None
        if kind is not ScalarEvent:
            above.append(top)
            top = value
    return documents


def json_data(text: str) -> Any:
    """The data of a text that is a JSON object or array."""
    try:
        data = json.loads(
            text,
            object_pairs_hook=_without_repeats,
            parse_int=plain_value,
            parse_float=plain_value,
            parse_constant=_refuse,
        )
    except (ValueError, RecursionError):
        raise NeedsTreeError from None
    # An escaped pair has become one character, so what is left is half of one.
    is_escaped = _ESCAPED_SURROGATE.search(text)
    if SURROGATE.search(json.dumps(data, ensure_ascii=False) if is_escaped else text):
        raise NeedsTreeError
    level = [data]
    for _ in range(MAX_NESTING):
        level = [
            member
            for each in level
            for member in (each.values() if type(each) is dict else each)
            if type(member) is dict or type(member) is list
        ]
    if level:
        raise NeedsTreeError
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        raise NeedsTreeError
    return mapping


def _refuse(_: str) -> NoReturn:
    raise NeedsTreeError
