"""Turns `key=value` words into a tool's arguments, typed by its input schema."""

import json
import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from jsonschema_rs import ReferencingError

from mcpgen.model.schemas import JsonObject
from mcpgen.model.wording import shown, type_names
from mcpgen.runtime.schema.budget import CheckError
from mcpgen.runtime.schema.outline import Outline
from mcpgen.runtime.schema.reader import ANY_KIND
from mcpgen.runtime.schema.validation import Checker

_SAMPLES = {"array": '\'["a", "b"]\'', "object": "'{\"a\": 1}'"}


class WrongCallError(Exception):
    """The command line names no tool, or its arguments cannot be read."""


def arguments_from(pairs: Iterable[str], schema: JsonObject) -> JsonObject:
    """Reads `key=value` words by the schema's types. `key:=value` is always JSON."""
    arguments: JsonObject = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        is_json, key = key.endswith(":"), key.removesuffix(":")
        if not (key and equals):
            raise WrongCallError(f"write the argument {shown(pair)} as key=value")
        if key in arguments:
            raise WrongCallError(f"`{key}` is given twice; write a list as JSON")
        try:
            pair.encode()
            arguments[key] = _parsed(text) if is_json else _typed(key, text, schema)
        except UnicodeError:
            raise WrongCallError(f"the value of `{key}` is not UTF-8 text") from None
        except ValueError:
            raise WrongCallError(f"`{key}:=` takes JSON, not {shown(text)}") from None
    return arguments


def kinds_of(key: str, schema: JsonObject) -> list[str]:
    """The JSON types that an argument may have. Empty if nothing is said."""
    try:
        kinds = Outline.of(schema).field(key).kinds
    except (TypeError, AttributeError, RecursionError):
        return []  # Another server's schema may be malformed.
    if kinds == ANY_KIND:
        return []
    return sorted(kinds & ANY_KIND - ({"integer"} if "number" in kinds else set()))


def _typed(key: str, text: str, schema: JsonObject) -> Any:
    kinds = kinds_of(key, schema)
    if "string" in kinds and (len(kinds) == 1 or _fits(key, text, schema)):
        return text
    try:
        return _parsed(text)
    except ValueError:
        if not kinds or "string" in kinds:
            return text
    samples = [f", as in {key}={_SAMPLES[k]}" for k in kinds if k in _SAMPLES]
    wanted = type_names(kinds) + "".join(samples[:1])
    raise WrongCallError(f"`{key}` takes {wanted}, not {shown(text)}")


def _fits(key: str, value: str, schema: JsonObject) -> bool:
    with suppress(ValueError, ReferencingError, CheckError):
        faults = Checker(schema, formats=True).faults({key: value}, only=key)
        return not any(fault.path for fault in faults)
    return True


def _parsed(text: str) -> Any:
    def finite(numeral: str) -> float:
        if not math.isfinite(number := float(numeral)):
            raise ValueError(numeral)
        return number

    try:
        return json.loads(text, parse_float=finite, parse_constant=finite)
    except RecursionError:
        raise ValueError("it nests too deeply") from None
