"""Turns what a backend returned into a tool's result."""

import logging
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

from ..call import JsonObject
from ..errors import ToolError
from ..schema.simple import Fault, SimpleChecker, path_text
from ..shape import ResultShape

logger = logging.getLogger(__name__)


class PlainJson:
    """Reads what a query returns. Other backends need the subclass `RichContent`."""

    def written(self, value: Any) -> tuple[str, Any]:
        """Its JSON text, and the value that a caller will read from that."""
        # Quicker than `json.dumps`, whose spacing it keeps. No string holds a raw \n.
        lines = to_json(value, indent=0)
        return lines.replace(b",\n", b", ").replace(b"\n", b"").decode(), value

    def split(
        self, returned: object, shape: ResultShape, *, has_schema: bool
    ) -> tuple[object, Iterable[JsonObject]]:
        """The structured result, if there is one, and the content blocks beside it."""
        return shape.wrap(returned), ()


def error_result(message: str) -> JsonObject:
    content = [{"type": "text", "text": message}]
    return {"resultType": "complete", "content": content, "isError": True}


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise ToolError(
            f"The result is {size:,} bytes, over the limit of {limit:,}. Ask for less."
        )


class Results:
    def __init__(
        self,
        tool: str,
        checker: SimpleChecker | None,
        shape: ResultShape,
        max_bytes: int,
        content: PlainJson,
    ) -> None:
        self._tool = tool
        self.checker = checker
        self._shape = shape
        self._max_bytes = max_bytes
        self._content = content

    def build(self, returned: object) -> JsonObject:
        """Raises ToolError for a result that cannot be sent."""
        content, has_schema = self._content, self.checker is not None
        data, extra = content.split(returned, self._shape, has_schema=has_schema)
        result: JsonObject = {"resultType": "complete", "isError": False}
        try:
            blocks = list(extra)
            size = len(content.written(blocks)[0].encode()) if blocks else 0
            if data is not None:
                text, data = content.written(data)
                size += len(text.encode())
                result["structuredContent"] = data
                blocks.insert(0, {"type": "text", "text": text})
            check_size(size, self._max_bytes)
        except (TypeError, ValueError, RecursionError) as error:
            logger.error("The result of %s is not JSON: %s", self._tool, error)
            raise ToolError(
                "The server's result could not be written as JSON."
            ) from None
        if self.checker and not self.checker.accepts(data):
            raise self._mismatch(self.checker.faults(data))
        result["content"] = blocks
        return result

    def _mismatch(self, faults: list[Fault]) -> ToolError:
        # The values stay in the log: they are what the schema did not mean to show.
        problems = "; ".join(fault.line() for fault in faults)
        logger.error(
            "The result of %s breaks its output schema: %s", self._tool, problems
        )
        place = path_text(faults[0].path)
        return ToolError(
            "The server's result does not match the tool's output schema"
            f"{f' at {place}' if place else ''}. The fault is not in the arguments."
        )
