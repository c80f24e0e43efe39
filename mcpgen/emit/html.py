"""Text as HTML that shows exactly that text. Every escape for HTML is made here."""

import re
from functools import lru_cache
from html import escape
from inspect import cleandoc
from textwrap import dedent

from markupsafe import Markup

# Control characters, and those that reorder the text around them.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FENCED = re.compile(r"^ *```\w* *\n(.*?)\n *``` *$\n?", re.MULTILINE | re.DOTALL)
_CODE = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")
# A long line that stops in mid-sentence, before one that is no `name: meaning` entry.
_HARD_WRAP = re.compile(r"^(.{60,}[^\s.:]) *\n(?=[a-z(`])(?!\S+:)", re.MULTILINE)
# A tool called `search` must not turn each use of that word into a link.
_COMPOUND_WORD = re.compile(r"(?<![\w./-])[^\W_]++(?:[_.-]++[^\W_]++)+", re.ASCII)


def _escaped(text: str) -> str:
    shown = _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return escape(shown, quote=False)


def code(text: str) -> Markup:
    """The content of an element, never of an attribute. JSON and source code read the
    same with a control character written as its escape."""
    return Markup(_escaped(text.replace("\r\n", "\n").rstrip()))


def name(text: str) -> Markup:
    """As `code`, but a line may end after an underscore."""
    return Markup(_escaped(text).replace("_", "_<wbr>"))


@lru_cache(maxsize=4096)
def prose(text: str, tools: frozenset[str] = frozenset()) -> Markup:
    """As `code`, but backticks mark code, and the names in `tools` lead to them."""
    if "\n" not in text:
        return Markup(_inline(_escaped(text.strip()), tools))
    # Descriptions from docstrings come indented, and wrapped for a wider column.
    pieces = _FENCED.split(_escaped(cleandoc(text.replace("\r\n", "\n")).strip()))
    pieces[1::2] = [f"<samp>{dedent(block)}</samp>" for block in pieces[1::2]]
    pieces[::2] = [
        _inline(_HARD_WRAP.sub(r"\1 ", piece), tools) for piece in pieces[::2]
    ]
    return Markup("".join(pieces))


def _inline(text: str, tools: frozenset[str]) -> str:
    def link(word: re.Match[str]) -> str:
        known = word[0] in tools
        return f'<a href="#tool-{word[0]}">{word[0]}</a>' if known else word[0]

    text = _COMPOUND_WORD.sub(link, text)
    return _CODE.sub(r"<code>\1</code>", text) if "`" in text else text
