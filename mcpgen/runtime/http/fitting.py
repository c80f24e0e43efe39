"""Makes a reply's data fit a tool's output schema, or says where it does not."""

from dataclasses import dataclass
from typing import Any

from ..content import Reply
from ..errors import ToolError, shortened
from ..schema.simple import SimpleChecker, path_text
from ..schema.simple_outline import SimpleOutline
from ..shape import ResultShape
from .encoding import json_text
from .projection import project, set_aside_misfits
from .reply import Decimals
from .secrets import Secrets

_NOTE_LENGTH = 2000
_ONLY_TEXT = ({"string"}, {"string", "null"})


@dataclass(frozen=True, kw_only=True)
class Fitter:
    checker: SimpleChecker
    shape: ResultShape
    secrets: Secrets
    loose: bool
    quote: bool
    """Whether a message may show a part of the reply."""
    decimals: Decimals

    def fitted(self, data: Any, *, lenient: bool) -> object:
        """The data as the output schema has it. Raises ToolError if it cannot be."""
        checker = self.checker
        whole = project(self.shape.wrap(data), checker.outline, self.loose)
        if checker.accepts(whole):
            return self.shape.unwrap(whole)
        written = {id(number): text for text, number in self.decimals.items()}
        whole = _with_digits(whole, checker.outline, written)
        if not (faults := checker.faults(whole, 1)):
            return self.shape.unwrap(whole)
        place = path_text(faults[0].path) or "its top"
        message = f"It does not match the tool's output schema at {place}."
        # Only a loose tool shows values that its schema did not mean to show.
        if self.quote and self.loose:
            message += f" It holds {json_text(whole)}"
        if lenient:
            misfits = set_aside_misfits(whole, checker)
            if checker.accepts(whole):
                shown = json_text(misfits) if self.loose else ", ".join(misfits)
                shown = shown if self.quote else "some fields"
                note = f"Left out, as they do not fit the output schema: {shown}"
                return Reply(self.shape.unwrap(whole), [self._shown(note)])
            if self.quote and not self.loose and whole and isinstance(whole, dict):
                message += f" It holds {json_text(whole)}"
        raise ToolError(self._shown(message))

    def _shown(self, text: str) -> str:
        return shortened(self.secrets.hide(text[: 20 * _NOTE_LENGTH]), _NOTE_LENGTH)


def _with_digits(value: Any, outline: SimpleOutline, written: dict[int, str]) -> Any:
    """Where text is wanted, a decimal or a long number becomes the digits that were sent."""
    if not outline.parts:
        return value
    if isinstance(value, dict):
        for name, item in value.items():
            if not isinstance(item, str):
                value[name] = _with_digits(item, outline.field(name), written)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            value[index] = _with_digits(item, outline.item(index), written)
    elif type(value) in (int, float) and outline.kinds in _ONLY_TEXT:
        is_numeric = outline.format in ("decimal", "int64", "uint64")
        if is_numeric or isinstance(value, float) or abs(value) >= 2**53:
            return written.get(id(value)) or repr(value)
    return value
