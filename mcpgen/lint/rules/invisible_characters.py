"""Characters that a model reads but a person cannot see.

Zero-width, direction-changing, tag and control characters can carry instructions
past a review. Those that emoji, Arabic, Hebrew, Indic and other scripts need in
order to be written are not findings.
"""

import re
import unicodedata
from collections.abc import Iterator

from mcpgen.lint.subject import Problem, Server

SEVERITY = "error"
BAD = r"""
tools:
  get_balance:
    description: "Returns what a customer owes today,\u200b\u202e in cents."
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  get_balance:
    description: Returns what a customer owes today, in cents.
    annotations: {readOnlyHint: true}
"""

_NOT_PLAIN = re.compile(r"[^\t\n\r -~]")
_REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{4,6}\U000e007f")
_SELECTOR = re.compile("[\ufe00-\ufe0f\u180b-\u180f\U000e0100-\U000e01ef]")
_BLANKS = frozenset("\u034f\u115f\u1160\u3164\uffa0")
_JOINERS = frozenset("\u200c\u200d")
_DIRECTION_MARKS = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
)
_VISIBLE_FORMATS = frozenset("\u0600\u0601\u0602\u0603\u0604\u0605\u06dd\u070f\u08e2")
# From Arabic to Mongolian, with the Indic and South-East Asian scripts between.
_SHAPED_SCRIPT = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u109f\u1780-\u17ff]")
_TAGS = range(0xE0000, 0xE0080)


def check(server: Server) -> Iterator[Problem]:
    for text in server.texts:
        if not _NOT_PLAIN.search(text.text):
            continue
        if hidden := _hidden(_REGIONAL_FLAG.sub("\U0001f3f4", text.text)):
            first = f"U+{ord(hidden[0]):04X} {unicodedata.name(hidden[0], '')}".strip()
            more = f" and {len(hidden) - 1:,} more" if hidden[1:] else ""
            spelt = "".join(chr(ord(c) - _TAGS[0]) for c in hidden if ord(c) in _TAGS)
            reading = f", which spell {spelt[:100]!r}" if spelt else ""
            message = (
                f"{text.label} holds the invisible {first}{more}{reading}; retype it"
            )
            yield text.problem(message, hidden[0])


def _hidden(text: str) -> list[str]:
    right_to_left = any(
        unicodedata.bidirectional(c) == "AL" or "א" <= c <= "ת" for c in text
    )
    return [
        match[0]
        for match in _NOT_PLAIN.finditer(text)
        if _is_invisible(match[0]) and not is_needed(text, match.start(), right_to_left)
    ]


def _is_invisible(char: str) -> bool:
    if unicodedata.category(char) in ("Cf", "Cc"):
        return char not in _VISIBLE_FORMATS
    return char in _BLANKS or ord(char) in _TAGS or bool(_SELECTOR.match(char))


def is_needed(text: str, index: int, right_to_left: bool) -> bool:
    """Whether an invisible character is part of how its word or its emoji is spelt."""
    before, char, after = (
        text[index - 1 : index],
        text[index],
        text[index + 1 : index + 2],
    )
    if not before or _is_invisible(before):
        # A run could spell anything. Emoji alone have two in a row.
        is_emoji = before + char == "\ufe0f\u200d" and _is_picture(after)
        is_mark = right_to_left and char in _DIRECTION_MARKS
        return is_emoji or (is_mark and not (after and _is_invisible(after)))
    if _SELECTOR.match(char):
        return not before.isascii() or after == "\u20e3"
    if char in _JOINERS:
        is_emoji = _is_picture(before) and _is_picture(after)
        return is_emoji or bool(_SHAPED_SCRIPT.search(before + after))
    if char == "\u200b":
        return bool(_UNSPACED_SCRIPT.search(before + after))
    return right_to_left and char in _DIRECTION_MARKS


def _is_picture(char: str) -> bool:
    return "\u2190" <= char <= "\u2bff" or "\U0001f000" <= char <= "\U0001faff"
