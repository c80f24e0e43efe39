"""Makes a reply's data fit a tool's output schema, or says where it does not."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import getitem
from typing import Any

from pydantic_core import to_json

from ..call import JsonObject
from ..content import Reply
from ..errors import ToolError, shortened
from ..schema.simple import Fault, SimpleChecker, path_text
from ..shape import ResultShape
from .projection import Projection
from .reply import Decimals
from .secrets import Secrets

_NOTE_LENGTH = 2000
_SEARCHED_LENGTH = 20 * _NOTE_LENGTH
_MOST_MISFITS = 10_000
_MOST_ROUNDS = 8
_COMPACT = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True, kw_only=True)
class Fitter:
    checker: SimpleChecker
    shape: ResultShape
    secrets: Secrets
    loose: bool
    quote: bool
    """Whether a message may show a part of the reply."""
    max_bytes: int
    decimals: Decimals | None
    consume: bool
    """Whether the data may be taken apart, as no part of it is used twice."""

    def fitted(self, data: Any, *, lenient: bool) -> object:
        """The data as the output schema has it. Raises ToolError or DigitsNeeded."""
        checker = self.checker
        projection = Projection(
            keep_unlisted=self.loose, consume=self.consume, decimals=self.decimals
        )
        whole = projection.of(self.shape.wrap(data), checker.outline)
        text = _json_of(whole)
        if checker.accepts(whole, text) or (
            projection.spell_numbers() and checker.accepts(whole, text)
        ):
            return self.shape.unwrap(whole)
        # Setting many small fields aside would still leave too long a result.
        most = _MOST_MISFITS if len(text) <= self.max_bytes else _MOST_MISFITS // 100
        faults = self._faults(whole, text, most if lenient else 1)
        place = path_text(faults[0].path) or "its top"
        message = f"It does not match the tool's output schema at {place}."
        # Only a loose tool shows values that its schema did not mean to show.
        if self.quote and self.loose:
            message += f" It holds {_start_of(whole)}"
        if lenient:
            misfits: JsonObject = {}
            for _ in range(_MOST_ROUNDS):
                if not _set_aside(whole, faults, misfits):
                    break
                most -= len(faults)
                if not (faults := self._faults(whole, text, max(most, 1))) or most <= 0:
                    break
            if not faults:
                shown = _start_of(misfits) if self.loose else ", ".join(misfits)
                shown = shown if self.quote else "some fields"
                note = f"Left out, as they do not fit the output schema: {shown}"
                return Reply(self.shape.unwrap(whole), [self._shown(note)])
            if self.quote and not self.loose and whole and isinstance(whole, dict):
                message += f" It holds {_start_of(whole)}"
        raise ToolError(self._shown(message))

    def _faults(self, whole: Any, text: bytes, most: int) -> list[Fault]:
        """`text` is the value's JSON, from which the cost of the search is judged."""
        return self.checker.bounded(lambda: self.checker.faults(whole, most), text)

    def _shown(self, text: str) -> str:
        return shortened(self.secrets.hide(text[:_SEARCHED_LENGTH]), _NOTE_LENGTH)


def _json_of(value: object) -> bytes:
    """Empty for a value that cannot be written, which the checker then explains."""
    try:
        return to_json(value)
    except ValueError:
        return b""


def _set_aside(value: Any, faults: list[Fault], removed: JsonObject) -> bool:
    """Moves the fields at fault from `value` to `removed`. False if there is none."""
    before = len(removed)
    for fault in faults:
        # What lacks a required field has to go as a whole.
        path = fault.path[:-1] if fault.keyword == "required" else fault.path
        while path and not isinstance(path[-1], str):
            path = path[:-1]
        if not path:  # The whole value cannot go.
            continue
        with suppress(LookupError):  # The field may have gone with an earlier one.
            removed[path_text(path)] = reduce(getitem, path[:-1], value).pop(path[-1])
    return len(removed) > before


def _start_of(value: object) -> str:
    """As much of its JSON as is searched for secrets. Each piece has a character or more."""
    return "".join(islice(_COMPACT.iterencode(value), _SEARCHED_LENGTH))
