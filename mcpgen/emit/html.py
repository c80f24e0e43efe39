"""Text and Markdown as HTML. Every escape for HTML is made here."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from inspect import cleandoc
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup

# Control characters, and those that reorder the text around them.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# What may be Markdown, other than backticks. Most texts have none, and parsing is slow.
_MARKUP = re.compile(r"[\n*]|\]\(|<http|``|(?<!\w)_|^([#>+-]|\d+[.)])")
_CODE = re.compile(r"`([^`]+)`")
# Where folded YAML has come between the text of a link and its address.
_SPLIT_LINK = re.compile(r"(?<=\])\s(?=\(https?://)")
_WEB_ADDRESS = re.compile(r"(https?://|mailto:)", re.IGNORECASE)
# A long line that stops in mid-sentence, before one that is no `name: meaning` entry.
_HARD_WRAP = re.compile(r"^(.{60,}[^\s.:]) *\n(?=[a-z(`])(?!\S+:)", re.MULTILINE)
# A tool called `search` must not turn each use of that word into a link.
_COMPOUND_WORD = re.compile(r"(?<![\w./-])[^\W_]++(?:[_.-]++[^\W_]++)+", re.ASCII)


def _escaped(text: str) -> str:
    if not text.isprintable():
        text = _UNSEEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return escape(text, quote=False)


@lru_cache(maxsize=4096)
def code(text: str) -> Markup:
    """The content of an element, never of an attribute. JSON and source code read the
    same with a control character written as its escape."""
    return Markup(_escaped(text.replace("\r\n", "\n").rstrip()))


def name(text: str) -> Markup:
    """As `code`, but a line may end after an underscore."""
    return Markup(_escaped(text).replace("_", "_<wbr>"))


def _unwrap(state: StateCore) -> None:
    """Descriptions from docstrings come wrapped for a wider column."""
    for token in state.tokens:
        if token.type == "inline":
            token.content = _HARD_WRAP.sub(r"\1 ", token.content)


# Many descriptions are not Markdown at all. So tags, entities, backslashes and
# indented lines stay the text that they are, and a line of dashes makes no heading.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")
_PARSER.disable(["code", "entity", "escape", "lheading", "reference"])
_PARSER.core.ruler.before("inline", "unwrap", _unwrap)


@lru_cache(maxsize=4096)
def prose(text: str, tools: frozenset[str] = frozenset()) -> Markup:
    """Markdown as paragraphs and other blocks. The names in `tools` link to them."""
    text = cleandoc(text.replace("\r\n", "\n")).strip()
    text = _SPLIT_LINK.sub("", text)
    if not _MARKUP.search(text):
        marked = _CODE.sub(r"<code>\1</code>", _linked(text, tools))
        return Markup(f"<p>{marked}</p>")
    return Markup("".join(_block(each, tools) for each in _PARSER.parse(text)))


def _linked(text: str, tools: frozenset[str]) -> str:
    def link(word: re.Match[str]) -> str:
        known = word[0] in tools
        return f'<a href="#tool-{word[0]}">{word[0]}</a>' if known else word[0]

    return _COMPOUND_WORD.sub(link, _escaped(text)) if tools else _escaped(text)


def _block(token: Token, tools: frozenset[str]) -> str:
    if token.type == "inline":
        return "".join(_inline(token.children or [], tools))
    if token.type == "fence":
        return f"<samp>{_escaped(dedent(token.content).rstrip())}</samp>"
    # The page's own headings go down to h4.
    tag = "h5" if token.type.startswith("heading") else token.tag
    if token.nesting < 0:
        return f"</{tag}>"
    start = token.attrs.get("start")
    return f"<{tag}>" if start is None else f'<ol start="{int(start)}">'


def _inline(tokens: Sequence[Token], tools: frozenset[str]) -> Iterator[str]:
    endings: list[str] = []
    before = ""
    for at, token in enumerate(tokens):
        if token.nesting > 0:
            start, end = _tags(token, before, tokens[at + 1].content[:1])
            endings.append(end)
            yield start
        elif token.nesting < 0:
            yield endings.pop()
        elif token.type.endswith("break"):
            yield "\n"
        elif token.type == "image":
            # The page loads nothing from elsewhere.
            yield _escaped(token.content)
        else:
            text = _linked(token.content, frozenset() if "</a>" in endings else tools)
            yield f"<code>{text}</code>" if token.type == "code_inline" else text
        before = token.content[-1:]


def _tags(token: Token, before: str, after: str) -> tuple[str, str]:
    """Around a link or an emphasis, which opens between these two characters."""
    if token.type == "link_open":
        address = str(token.attrs["href"])
        if not _WEB_ADDRESS.match(address):
            return "", ""  # It is relative to a site that is not known here.
        return f'<a href="{escape(address)}" rel="noreferrer">', "</a>"
    # `__init__`, `2*3*4` and `*.py, src/*` are no emphasis.
    if token.markup == "__" or before.isalnum() or after in (".", "/"):
        return token.markup, token.markup
    return f"<{token.tag}>", f"</{token.tag}>"
