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

    def written(self, value: Any) -> bytes:
        # Quicker than `json.dumps`, whose spacing it keeps. No string holds a raw \n.
        lines = to_json(value, indent=0, inf_nan_mode="null")
        return lines.replace(b",\n", b", ").replace(b"\n", b"")

    def read_back(self, value: Any, text: bytes) -> Any:
        """The value as a caller will read it from its text."""
        return value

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

    def build(self, returned: object, is_checked: bool = False) -> JsonObject:
        """Raises ToolError for a result that cannot be sent."""
        shape, has_schema = self._shape, self.checker is not None
        data, extra = self._content.split(returned, shape, has_schema=has_schema)
        content = PlainJson() if is_checked else self._content
        result: JsonObject = {"resultType": "complete", "isError": False}
        try:
            blocks, text = list(extra), b"" if data is None else content.written(data)
            size = len(text) + (len(content.written(blocks)) if blocks else 0)
            check_size(size, self._max_bytes)
            if text:
                data = result["structuredContent"] = content.read_back(data, text)
                blocks.insert(0, {"type": "text", "text": text.decode()})
        except (TypeError, ValueError, RecursionError) as error:
            logger.error("The result of %s is not JSON: %s", self._tool, error)
            message = "The server's result could not be written as JSON."
            raise ToolError(message) from None
        if self.checker and not is_checked and not self.checker.accepts(data, text):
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
