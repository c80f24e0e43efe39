"""Answers a call with queries and requests that pass values on, and that may write."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import KW_ONLY, dataclass
from itertools import groupby
from typing import Any, Protocol

from ..call import Call, JsonObject
from ..errors import ToolError
from .simple_steps import without_output


class _Backend(Protocol):
    @property
    def run(self) -> Callable[..., Any]:
        """As a `Backend`'s. That of a query also takes `within`, its transaction."""


class _Database(Protocol):
    def transaction(
        self, call: Call, *, read_only: bool
    ) -> AbstractAsyncContextManager[Any]: ...


@dataclass(frozen=True)
class Step:
    backend: _Backend
    _: KW_ONLY
    gives: Callable[[Any], JsonObject] | None = None
    """Picks from its result the values that later steps read."""
    shares: _Database | None = None
    """The database on which it and its neighbours are one transaction."""
    change: str | None = None
    """What it writes, in words for an error that comes after it."""

    def given_by(self, result: object) -> JsonObject:
        return self.gives(result) if self.gives else {}


class Steps:
    def __init__(self, *steps: Step) -> None:
        self._steps = steps

    async def run(self, arguments: JsonObject, call: Call) -> object:
        return await self._in_order(dict(arguments), call)

    async def values(self, arguments: JsonObject, call: Call) -> JsonObject:
        """The arguments, with what the steps give."""
        values = dict(arguments)
        await self._in_order(values, without_output(call))
        return values

    async def _in_order(self, values: JsonObject, call: Call) -> object:
        """An error after a write says what stands, so that it is not repeated."""
        done: list[str] = []
        result: object = None
        try:
            for database, neighbours in groupby(self._steps, lambda step: step.shares):
                group = list(neighbours)
                if database is None:
                    for step in group:
                        result = await self._answer(step, values, call)
                        done += [step.change] if step.change else []
                        # A later query's error then does not say that nothing changed.
                        call.changed_data |= bool(done)
                        values |= step.given_by(result)
                    continue
                async with database.transaction(
                    call, read_only=call.read_only
                ) as open_:
                    for step in group:
                        result = await self._answer(step, values, call, within=open_)
                        values |= step.given_by(result)
                done += [step.change for step in group if step.change]
        except ToolError as error:
            if not (done or call.changed_data):
                raise
            done = done or ["what an earlier query changed"]
            raise ToolError(
                f"Done, and not undone: {'; '.join(done)}. Do not repeat that. "
                f"The step after it failed: {error}"
            ) from None
        return result

    async def _answer(
        self, step: Step, values: JsonObject, call: Call, **options: object
    ) -> object:
        if step is not self._steps[-1]:
            call = without_output(call)
        return await step.backend.run(values, call, **options)
