"""Answers a call with several queries and requests, one after another."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Protocol

from ..call import Call, JsonObject


class _Backend(Protocol):
    @property
    def run(self) -> Callable[..., Any]:
        """As a `Backend`'s. That of a query also takes `within`, its transaction."""


@dataclass(frozen=True)
class Step:
    backend: _Backend
    gives: Callable[[Any], JsonObject] | None = None
    """Picks from its result the values that later steps read."""

    def given_by(self, result: object) -> JsonObject:
        return self.gives(result) if self.gives else {}


class Steps:
    """Steps that only read, each by itself. Others need the subclass `TrackedSteps`."""

    def __init__(self, *steps: Step) -> None:
        self._steps = steps

    async def run(self, arguments: JsonObject, call: Call) -> object:
        return await self._in_order(dict(arguments), call)

    async def values(self, arguments: JsonObject, call: Call) -> JsonObject:
        """The arguments, with what the steps give."""
        values = dict(arguments)
        await self._in_order(values, _unchecked(call))
        return values

    async def _in_order(self, values: JsonObject, call: Call) -> object:
        result: object = None
        for step in self._steps:
            result = await self._answer(step, values, call)
            values |= step.given_by(result)
        return result

    async def _answer(
        self, step: Step, values: JsonObject, call: Call, **options: object
    ) -> object:
        if step is not self._steps[-1]:
            call = _unchecked(call)
        return await step.backend.run(values, call, **options)


def _unchecked(call: Call) -> Call:
    """The tool's `output` is only about the last step."""
    return replace(call, output=None, check=lambda _: None)
