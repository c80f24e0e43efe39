"""Turns what a backend returned into a tool's result."""

import logging
from dataclasses import dataclass
from typing import Any, Literal

from pydantic_core import from_json, to_json

from ..call import Call, JsonObject
from ..errors import ToolError
from ..schema.budget import off_loop
from ..schema.simple import Fault, SimpleChecker, path_text

logger = logging.getLogger(__name__)

Written = tuple[object, bytes, list[JsonObject]]
"""The data as a caller will read it, its JSON, and the content blocks beside it."""
_ONLY_BRACKETS = bytes.maketrans(b"{}", b"[]"), bytes({*range(256)} - {*b"[]{}"})


def plain_json(value: Any, infinity: Literal["null", "constants"] = "null") -> bytes:
    # Quicker than `json.dumps`, whose spacing it keeps. No string holds a raw \n.
    lines = to_json(value, indent=0, inf_nan_mode=infinity)
    return lines.replace(b",\n", b", ").replace(b"\n", b"")


def error_result(message: str) -> JsonObject:
    content = [{"type": "text", "text": message}]
    return {"resultType": "complete", "content": content, "isError": True}


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise ToolError(
            f"The result is {size:,} bytes, over the limit of {limit:,}. Ask for less."
        )


@dataclass
class Results:
    """For queries, which return plain JSON. Other backends need `RichResults`."""

    tool: str
    checker: SimpleChecker | None
    max_bytes: int
    key: str | None = None
    """The property that carries a value which is no object."""

    async def build(self, returned: object, call: Call) -> JsonObject:
        """Raises ToolError for a result that cannot be sent."""
        try:
            data, text, blocks = self._written(returned, returned is call.plain)
            # A client parses 200 levels, two of which are the message. Few results have 8.
            brackets = text.translate(*_ONLY_BRACKETS)
            for _ in range(8):
                brackets = brackets.replace(b"[]", b"")
            if len(brackets) > 300:
                from_json(b"[[%b]]" % text)
        except (TypeError, ValueError, RecursionError) as error:
            logger.error("The result of %s is not JSON: %s", self.tool, error)
            message = "The server's result could not be written as JSON."
            raise ToolError(message) from None
        if returned is not call.validated:
            await off_loop(self._validate, data, text)
        if returned is call.plain:
            call.validated = returned
        result = {"resultType": "complete", "isError": False, "content": blocks}
        if text:
            result["structuredContent"] = data
            blocks.insert(0, {"type": "text", "text": text.decode()})
        return result

    def _validate(self, data: object, text: bytes) -> None:
        if self.checker and not self.checker.accepts(data, text):
            raise self._mismatch(self.checker.faults(data))

    def _written(self, returned: object, is_plain: bool) -> Written:
        text = plain_json(returned)
        check_size(len(text), self.max_bytes)
        return returned, text, []

    def _mismatch(self, faults: list[Fault]) -> ToolError:
        # The values stay in the log: they are what the schema did not mean to show.
        lines = "; ".join(fault.line() for fault in faults)
        logger.error("The result of %s breaks its output schema: %s", self.tool, lines)
        place = path_text(faults[0].path)
        return ToolError(
            "The server's result does not match the tool's output schema"
            f"{f' at {place}' if place else ''}. The fault is not in the arguments."
        )
