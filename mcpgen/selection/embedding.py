"""Picks the tool whose words are nearest in meaning: a quick proxy for a model."""

import re
from collections.abc import Sequence

from mcpgen.selection.encoder import Encoder
from mcpgen.selection.exam import Candidate

_NAME_WEIGHT = 0.5
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_.-]+")


class EmbeddingPicker:
    def __init__(self, encoder: Encoder) -> None:
        self._vector = encoder.vector

    def pick(self, ask: str, candidates: Sequence[Candidate]) -> str:
        request = self._vector(ask)

        def nearness(tool: Candidate) -> float:
            name = _WORD_BREAK.sub(" ", tool.name)
            described = self._vector(tool.description or name)
            return float(request @ (described + _NAME_WEIGHT * self._vector(name)))

        return max(candidates, key=nearness).name
