"""Takes out of a result the fields that its caller lacks the scopes for."""

import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ..call import Call, JsonObject
from ..shape import LIST, OBJECT, SINGLE, ResultShape
from .core import Server


class FieldScopes:
    def __init__(
        self, scopes: Mapping[str, Sequence[str]], shape: ResultShape = OBJECT
    ) -> None:
        self._scopes = scopes
        self._shape = shape

    def hidden_from(self, call: Call, server: Server) -> Collection[str]:
        return [
            path
            for path, scopes in self._scopes.items()
            if server.missing_scopes(call.request, scopes)
        ]

    def conceal(self, result: JsonObject, hidden: Collection[str]) -> JsonObject:
        """Text beside the data could say anything, so it goes too."""
        blocks = result["content"]
        if (data := result.get("structuredContent")) is None:
            return result | {"content": [_without(each, hidden) for each in blocks]}
        for path in hidden:
            _remove(self._shape.unwrap(data), path)
            # A tool without `output` has its envelope chosen by the value.
            for shape in (LIST, SINGLE):
                if self._shape.key is None and data.keys() == {shape.key}:
                    _remove(shape.unwrap(data), path)
        others = [each for each in blocks if not _text_holder(each)]
        text = json.dumps(data, ensure_ascii=False)
        return result | {"content": [{"type": "text", "text": text}, *others]}


def _text_holder(block: JsonObject) -> JsonObject | None:
    holder: JsonObject = block.get("resource", block)
    return holder if "text" in holder else None


def _without(block: JsonObject, hidden: Collection[str]) -> JsonObject:
    """JSON that came as plain text is still JSON."""
    if holder := _text_holder(block):
        with suppress(ValueError, RecursionError):
            data = json.loads(holder["text"])
            for path in hidden:
                _remove(data, path)
            holder["text"] = json.dumps(data, ensure_ascii=False)
    return block


def _remove(value: Any, path: str) -> None:
    """A key may hold dots itself, so every way to split the path is tried."""
    if isinstance(value, list):
        for item in value:
            _remove(item, path)
    elif isinstance(value, dict):
        value.pop(path, None)
        for at, character in enumerate(path):
            if character == ".":
                _remove(value.get(path[:at]), path[at + 1 :])
