"""Text as Markdown that shows exactly that text."""

import re
from collections.abc import Iterable

# A mark, an entity's `&`, or a `_` at the edge of a word. The search is quick because
# the pattern starts with the characters that it may find.
_INLINE = re.compile(
    r"[\\`*\[\]<|~$&_]"
    r"(?:(?<![&_])|(?<=&)(?=#?\w+;)|(?<=_)(?:(?<![^\W_]_)|(?![^\W_])))"
)
_BEFORE_LIST_ITEM = re.compile(r"\n(?<=\S\n)(?=[-+] |\\\* |[0-9]+[.)] )")
_LINE_START = re.compile(r"^([#>+=-])|^([0-9]+)([.)])", re.MULTILINE)
_UNSEEN = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"
)


def _lines(value: str) -> list[str]:
    escaped = _INLINE.sub(lambda mark: f"\\{mark[0]}", _UNSEEN.sub(" ", value))
    return [line.strip() for line in escaped.strip().split("\n")]


def text(value: str) -> str:
    """Plain text, escaped to stand as one or more paragraphs."""
    joined = _BEFORE_LIST_ITEM.sub("\\\\\n", "\n".join(_lines(value)))
    return _LINE_START.sub(lambda m: f"\\{m[1]}" if m[1] else f"{m[2]}\\{m[3]}", joined)


def cell(value: str) -> str:
    """Plain text, escaped to stand within a line, as in a table's cell or a heading."""
    return "<br>".join(filter(None, _lines(value))).replace("#", "\\#")


def _longest_ticks(value: str) -> int:
    return max(map(len, re.findall("`+", value)), default=0)


def code(value: str, in_table: bool = True) -> str:
    """Inline code, whatever backticks the value holds."""
    if value and value.isprintable() and "`" not in value and "|" not in value:
        return f"`{value}`"
    shown = _UNSEEN.sub(" ", value).replace("\n", " ")
    ticks = "`" * (_longest_ticks(shown) + 1)
    pad = " " if "`" in shown or not shown else ""
    return f"{ticks}{pad}{shown.replace('|', chr(92) + '|') if in_table else shown}{pad}{ticks}"


def codes(values: Iterable[str], in_table: bool = True) -> str:
    """Several values as inline code, with commas between them."""
    return ", ".join([code(value, in_table) for value in values])


def fenced(value: str, language: str) -> str:
    fence = "`" * max(3, _longest_ticks(value) + 1)
    return f"{fence}{language}\n{value.rstrip()}\n{fence}"
