"""A document's descriptions, as text for a model."""

import html
import re
import unicodedata
from typing import Any

from mcpgen.importers import values
from mcpgen.lint.rules.invisible_characters import is_needed

# The lowest length at which any host cuts a description off.
_LONGEST = 1024
_BREAK = re.compile(r"</?(br|p|div|ul|ol|tr|table|h[1-6])(\s[^<>]*)?/?>", re.IGNORECASE)
_INLINE = re.compile(
    r"</?(a|b|i|em|strong|span|sup|sub|pre|img|li|td|th|tbody|thead)(\s[^<>]*)?/?>"
    r"|<!--.*?(-->|$)",
    re.IGNORECASE | re.DOTALL,
)
# A model cannot follow a link, and addresses take up much of a tool list.
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()\s]*\)")
_CODE = re.compile(r"(`[^`]*`)")


def prose(written: Any) -> str:
    text = (
        values.text(written)[: 8 * _LONGEST].replace("\r\n", "\n").replace("\r", "\n")
    )
    if "<" in text or "&" in text:
        pieces = _CODE.split(text)
        pieces[::2] = map(_without_markup, pieces[::2])
        text = "".join(pieces)
    text = _LINK.sub(r"\1", text)
    if not text.replace("\n", "").isprintable():
        text = "".join(_visible(text, index) for index in range(len(text)))
    lines = "\n".join(line.rstrip() for line in text.split("\n"))
    return cut(re.sub(r"\n{3,}", "\n\n", lines).strip())


def cut(text: str) -> str:
    """Ends at a paragraph or a sentence where that keeps at least half."""
    if len(text.encode()) <= _LONGEST:
        return text
    start = text.encode()[: _LONGEST - 3].decode(errors="ignore")
    for mark in ("\n\n", ". ", ".\n", "\n"):
        if (end := start.rfind(mark)) > len(start) // 2:
            return start[: end + 1].rstrip()
    return (start.rpartition(" ")[0] or start).rstrip() + "…"


def with_route(text: str, label: str) -> str:
    """For a description that says too little: `label` is such as `GET /pets`."""
    return with_sentence(text, f"Its route is {prose(label)}.")


def with_sentence(text: str, sentence: str) -> str:
    if sentence in text:
        return text
    return cut(f"{text}{'.' if text[-1:].isalnum() else ''} {sentence}".lstrip())


def _without_markup(text: str) -> str:
    text = re.sub(r"<li>", "\n- ", re.sub(r"</?code>", "`", text))
    text = _INLINE.sub("", _BREAK.sub("\n", text))
    return re.sub(r"&#?\w+;", lambda match: html.unescape(match[0]), text)


def _visible(text: str, index: int) -> str:
    char = text[index]
    # Persian, the Indic scripts and emoji are spelt with invisible joiners.
    if char == "\n" or char.isprintable() or is_needed(text, index, False):
        return char
    return " " if char.isspace() or unicodedata.category(char) == "Zs" else ""
