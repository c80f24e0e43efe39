"""Regular expressions for phrases, compiled only when a text might match."""

import re
from functools import cached_property

# Anywhere but inside a word.
_EDGE = r"(?<!\w(?=\w))"


class Phrases:
    """Ignores case and layout, and matches whole words. `_` stands for a space.

    Compiling takes longer than all the rest of a run, so a big expression gives `cues`:
    fragments of which every match holds at least one.
    """

    def __init__(self, source: str, cues: str = "") -> None:
        self._source = source
        self._cues = [cue.replace("_", " ") for cue in cues.split()]

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        spaced = re.sub(r"(?<!\\)_", r"\\ ", self._source)
        return re.compile(f"{_EDGE}(?:{spaced}){_EDGE}", re.IGNORECASE | re.VERBOSE)

    def _may_match(self, text: str) -> bool:
        return not self._cues or any(map(text.lower().__contains__, self._cues))

    def search(self, text: str) -> re.Match[str] | None:
        return self._compiled.search(text) if self._may_match(text) else None

    def match(self, text: str) -> re.Match[str] | None:
        return self._compiled.match(text) if self._may_match(text) else None

    def all_in(self, text: str) -> list[re.Match[str]]:
        return list(self._compiled.finditer(text)) if self._may_match(text) else []
