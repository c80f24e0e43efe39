"""Whether a text shows a value, or says where to get one."""

import re

from mcpgen.lint.arguments import Argument
from mcpgen.lint.phrases import Phrases

QUOTED = re.compile(r"""`[^`]+`|"[^"]+"|(?<!\w)'[^']+'(?!\w)|[“‘]""")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_EXAMPLE = Phrases(r"""
    e\.?g|i\.e|ex[.:]|examples?|for_instance|such_as|like|as_in|https?://
    |iso|rfc|iana|bcp|mime|e\.164|ietf
""")
_SOURCE = Phrases(r"""
    (?:returned|listed|given|provided|shown|reported|printed|issued)_(?:by|in|from|on)
    |obtain\w*|(?:found|find_(?:it|this|them))_(?:in|on|at|with|via|by)|previous\w*|earlier
    |from_(?:\w+_){0,4}(?:url|link|response|results?|output|list\w*|call|search|snapshot
        |email|dashboard|settings|tool)|comes?_from|taken_from|ask_the_user|see(?!_docs)|^from
""")
# In any language, a sample or a list needs a digit, a mark, or Latin among other letters.
_SIGN_OF_A_SAMPLE = Phrases(
    r""".*(?:[\d,:/|(\[{'"`=、，：（「“]|[\u0370-\uffff]\ ?[a-z]|[a-z]\ ?[\u0370-\uffff]).*"""
)


def shows_a_value(text: str, argument: Argument) -> bool:
    """Whether the text gives an example or a standard, or says where to get a value."""
    text = _LINK.sub(r"\1", text)  # A model cannot follow it.
    unnamed = text.replace(f"`{argument.name}`", "").replace(f"'{argument.name}'", "")
    return bool(
        QUOTED.search(unnamed)
        or _EXAMPLE.search(text)
        or names_a_source(text, argument)
    )


def is_shown_by_a_namesake(argument: Argument) -> bool:
    """Whether another argument of its name shows a value. A model reads them all."""
    return any(
        other is not argument
        and other.item.types == argument.item.types
        and (other.is_illustrated or shows_a_value(other.description, other))
        for other in argument.tool.server.namesakes[tuple(argument.words)]
    )


def names_a_source(text: str, argument: Argument) -> bool:
    """Whether the text says where a value comes from."""
    return bool(_SOURCE.search(text) or argument.tool.siblings_in(text))


def may_tell_in_another_language(argument: Argument) -> bool:
    """Whether text that rules cannot read might show its values or its form."""
    return not argument.is_judged and bool(_SIGN_OF_A_SAMPLE.match(argument.told))
