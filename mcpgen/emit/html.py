"""Text as HTML that shows exactly that text. Every escape for HTML is made here."""

import re
from functools import lru_cache
from html import escape

from markupsafe import Markup

# Control characters, and those that reorder the text around them.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_CODE = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")


def _escaped(text: str) -> str:
    shown = _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return escape(shown, quote=False)


def code(text: str) -> Markup:
    """The content of an element, never of an attribute. JSON and source code read the
    same with a control character written as its escape."""
    return Markup(_escaped(text.rstrip()))


@lru_cache(maxsize=4096)
def prose(text: str) -> Markup:
    """As `code`, but what stands in backticks is set as code."""
    escaped = _escaped(text.strip().replace("\r\n", "\n"))
    return Markup(_CODE.sub(r"<code>\1</code>", escaped) if "`" in text else escaped)
