"""Turns the arguments that a host sent into those that a tool runs with."""

import copy
import math
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any

from pydantic_core import from_json, to_json

from ..call import JsonObject
from ..errors import ToolError
from ..schema.budget import CheckError
from ..schema.reader import Steps
from ..schema.simple import SimpleChecker

_ABSENT = object()
# Limits on a repair, so that a caller cannot make it slow.
_MOST_UNDECLARED = 100
_MOST_NULLS = 20_000


class Arguments:
    def __init__(
        self, checker: SimpleChecker, *, strict: bool, max_nesting: int
    ) -> None:
        self.checker = checker
        self._strict = strict
        self._max_nesting = max_nesting

    def accept(self, sent: JsonObject) -> JsonObject:
        """Valid arguments are never changed, only completed with defaults."""
        try:
            repaired = self.checker.bounded(lambda: self._checked(sent), sent, passes=1)
        except CheckError as error:
            raise ToolError(f"Nothing was done. {error} Send less.") from None
        sent = sent if repaired is None else repaired
        missing = {
            k: copy.deepcopy(v) for k, v in self._defaults.items() if k not in sent
        }
        return sent | missing

    def _checked(self, sent: JsonObject) -> JsonObject | None:
        """None for valid arguments, or else the repaired ones. Raises ToolError."""
        if problem := self._unusable(sent):
            raise ToolError(f"Invalid arguments: {problem}.")
        if self.checker.fits(sent, self.checker.schema):
            return None
        return self.checker.bounded(lambda: self._repair_or_refuse(sent), sent)

    def _repair_or_refuse(self, sent: JsonObject) -> JsonObject:
        arguments = sent if self._strict else self._repaired(sent)
        if problems := self.checker.problems(arguments):
            listed = "".join(f"\n- {problem}" for problem in problems)
            raise ToolError(f"Invalid arguments. Correct these and call again:{listed}")
        return arguments

    @cached_property
    def _defaults(self) -> JsonObject:
        declared = {
            name: schema["default"]
            for name, schema in self.checker.schema.get("properties", {}).items()
            if isinstance(schema, dict) and "default" in schema
        }
        # `default: null` on a property that cannot be null only says "optional".
        return {
            name: value
            for name, value in declared.items()
            if value is not None or not self._faults_in(name, {name: None})
        }

    def _unusable(self, arguments: JsonObject) -> str | None:
        level: list[Any] = list(arguments.values())
        for _ in range(self._max_nesting):
            kinds = set(map(type, level))
            if float in kinds and not all(map(math.isfinite, _of_type(float, level))):
                return "a number is infinite or NaN"
            objects = map(dict.values, _of_type(dict, level)) if dict in kinds else ()
            lists = _of_type(list, level) if list in kinds else ()
            if not (level := [*chain.from_iterable(chain(objects, lists))]):
                return None
        return (
            f"they nest more than {self._max_nesting} levels deep, which is the limit"
        )

    def _repaired(self, sent: JsonObject) -> JsonObject:
        """Undoes what hosts do to arguments: JSON sent as text, and null for absent."""
        arguments = sent
        declared = self.checker.schema.get("properties", {})
        others = [name for name in sent if name not in declared][:_MOST_UNDECLARED]
        for name in [*(name for name in sent if name in declared), *others]:
            if not self._faults_in(name, sent):
                continue
            for value in self._possible_repairs(name, arguments):
                attempt = {
                    k: v
                    for k, v in (arguments | {name: value}).items()
                    if v is not _ABSENT
                }
                if not self._faults_in(name, attempt):
                    arguments = attempt
                    break
        has_alternatives = self.checker.schema.keys() & {"anyOf", "oneOf"}
        if not has_alternatives or self.checker.accepts(arguments):
            return arguments
        # Among alternative sets of arguments, a null may be at fault only as a key.
        given = {k: v for k, v in arguments.items() if v is not None}
        return given if self.checker.accepts(given) else arguments

    def _possible_repairs(self, name: str, arguments: JsonObject) -> Iterator[Any]:
        value = arguments[name]
        if value is None or value == "":
            if name not in self.checker.schema.get("required", ()):
                yield _ABSENT
            return
        if isinstance(value, str):
            try:
                value = from_json(value)
            except ValueError:
                return
            if self._unusable({name: value}):
                return
            yield value
        # Strict function calling sends null for every optional field, at any depth.
        if b"null" in (text := to_json(value)):
            trimmed = {name: from_json(text)}
            for path in self._faults_in(name, arguments | trimmed, _MOST_NULLS):
                _drop_null(trimmed, path)
            yield trimmed.get(name)

    def _faults_in(
        self, name: str, arguments: JsonObject, most: int = 10
    ) -> list[Steps]:
        faults = self.checker.faults(arguments, most, only=name)
        paths = (path for fault in faults for path in (fault.path, *fault.causes))
        return [path for path in paths if path[:1] == (name,)]


def _of_type(kind: type, values: list[Any]) -> list[Any]:
    return [value for value in values if type(value) is kind]


def _drop_null(value: Any, path: Steps) -> None:
    try:
        for step in path[:-1]:
            value = value[step]
        if isinstance(value, dict) and value[path[-1]] is None:
            del value[path[-1]]
    except (LookupError, TypeError):
        return  # Another branch of a union has dropped it already.
