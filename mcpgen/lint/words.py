"""Splitting text into sentences and words that can be compared."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_CASE_CHANGE = re.compile(r"(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z]{2})(?=[A-Z])")
_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s+|\n[ \t]*(?=\n|[-*#]|\d+[.:)] |[A-Z][\w ]{0,30}:)"
)
_TOKEN = re.compile(r"[a-z0-9]+(?:'[a-z]+)?|[^\sa-z0-9-]")
_QUOTATION_OR_EXAMPLE = re.compile(
    r"""`[^`]*`|"[^"]*"|(?<!\S)/api/\S+|(?<!\w)'(?:[^']|'(?=\w))*'(?!\w)|“[^”]*”"""
    r"|(?i:\b(?:e\.g\b|for example|examples?\b|such as|for instance)).*"
)
_ENDINGS = (("ies", "y"), ("ied", "y"), ("ing", ""), ("ed", ""), ("s", ""))
# Without their last letter these would be "them", "car" and "not".
_NEED_THEIR_E = ("theme", "care", "note")


def words(text: str) -> list[str]:
    """In lower case, with `snake_case` and `camelCase` taken apart."""
    return _WORD.findall(_CASE_CHANGE.sub(" ", text).lower())


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The same text for `create`, `creates`, `creating` and `creation`."""
    if word == "ids":
        return "id"
    for ending, replacement in _ENDINGS:
        long_enough = len(word) - len(ending) + len(replacement) > 2
        if long_enough and word.endswith(ending) and not word.endswith(("ss", "eed")):
            word = word.removesuffix(ending) + replacement
            break
    if len(word) > 7:
        word = word.removesuffix("ion")
    if len(word) > 3 and word not in _NEED_THEIR_E:
        word = word.removesuffix("e")
    if len(word) > 3 and word[-1] == word[-2]:
        word = word[:-1]
    return word.removesuffix("s") if word.endswith("us") and len(word) > 4 else word


@lru_cache(maxsize=1 << 16)
def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, words(text)))


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _as_read(text: str) -> str:
    """With styled letters and curly quotes made plain, and invisible characters gone."""
    if text.isascii():
        return text
    plain = unicodedata.normalize("NFKC", text).replace("’", "'")
    return "".join(char for char in plain if unicodedata.category(char) != "Cf")


def sentences(text: str) -> list[str]:
    """Each on one line. A list item or a heading starts a new one."""
    pieces = (" ".join(piece.split()) for piece in _SENTENCE_END.split(_as_read(text)))
    return [piece for piece in pieces if piece]


class Unquoted(NamedTuple):
    """A sentence, and what is left of it without its quotations and examples."""

    sentence: str
    text: str
    tokens: tuple[str, ...]
    """The words and marks of `text` in lower case, after a `^` for the start."""


def unquoted(sentence: str) -> Unquoted:
    text = _QUOTATION_OR_EXAMPLE.sub(" ", sentence)
    tokens = _TOKEN.findall(text.lower().replace("n't", "nt"))
    return Unquoted(sentence, text, ("^", *tokens))
