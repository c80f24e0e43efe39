"""Answers a call with several reads: the earlier ones check, and the last one answers.

Steps that pass values on, write or share a transaction need `Steps`, in steps.py.
"""

from dataclasses import replace

from ..call import Backend, Call, JsonObject


class SimpleSteps:
    def __init__(self, *steps: Backend) -> None:
        *self._checks, self._last = steps

    async def run(self, arguments: JsonObject, call: Call) -> object:
        for step in self._checks:
            await step.run(arguments, without_output(call))
        return await self._last.run(arguments, call)


def without_output(call: Call) -> Call:
    """For an earlier step, since the tool's `output` describes only the last."""
    return replace(call, output=None, check=None)
