"""Weighs the signs that a description is some other kind of text, such as a changelog.

No single word decides. A sign counts only in the tool's own words, not in a quotation
or an example, and only if the tool is not about that very thing.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import contains

from mcpgen.lint import english
from mcpgen.lint.subject import Tool
from mcpgen.lint.topics import name_nouns, touches_its_subject
from mcpgen.lint.words import Unquoted, stem, stems, word_set

_CLAUSE_END = re.compile(
    r"[;(]|, (?!\w+(?: \w+)?(?:,| and | or ))| [-–—]+ | but | because "
)
_OF_A_THING = re.compile(r" (?:of|for|in|on|at|from) (?:an?|one) \w+(?: \w+)?\.?$")
_FOR_THE_CALLER = re.compile(
    r"^(?:Use|Only|You|Returns|Call|Can be used)\b|\bthe user\b"
)
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Oo]ur|us|me)\b")
_LEADS_TO_AN_OBJECT = re.compile(
    r"\b(?:with|from an?|carrying|containing|marked) [\w -]*$"
)
_QUESTION_WORDS = word_set("what who where when how which whether")
_AFTER_A_VERB = _QUESTION_WORDS | word_set("a an the all one every back up out someone")
_ENOUGH = 2
# Past this many words, a description has room for a stray sign.
_SHORT = 40
_FEW = 6


@dataclass(frozen=True)
class Sign:
    kind: str
    phrase: str
    weight: int
    sentence: str


@dataclass(frozen=True)
class Signs:
    """Phrases are separated by commas, and `a/b c` stands for both "a c" and "b c".

    `^` is the start of a sentence. One strong sign is enough, and so are two weak ones
    in one sentence.
    """

    kind: str
    strong: str = ""
    weak: str = ""
    pattern: str = ""
    """A regular expression for strong signs that are not words, such as `#4127`."""
    cues: str = ""
    """Every match of `pattern` has one of these characters, which saves trying it."""
    plain: str = ""
    """Phrases that hold a sign's word and are no sign, such as "best match"."""

    @cached_property
    def _by_first_word(self) -> dict[str, list[tuple[int, list[list[str]]]]]:
        """Each phrase as its weight, and the choices for each of its later words."""
        index = defaultdict(list)
        for weight, source in ((_ENOUGH, self.strong), (1, self.weak), (0, self.plain)):
            for entry in filter(str.strip, source.split(",")):
                first, *rest = (each.split("/") for each in entry.split())
                for word in first:
                    index[word].append((weight, rest))
        return index

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.VERBOSE)

    def found_in(self, unquoted: Unquoted) -> Iterator[Sign]:
        sentence, own, tokens = unquoted
        index, end = self._by_first_word, 0
        for start, token in enumerate(tokens):
            if start >= end and token in index:
                matches = [
                    (weight, 1 + len(rest))
                    for weight, rest in index[token]
                    if start + len(rest) < len(tokens)
                    and all(
                        map(contains, rest, tokens[start + 1 : start + 1 + len(rest)])
                    )
                ]
                if matches and min(matches)[0] > 0:
                    weight, length = max(matches)
                    end = start + length
                    phrase = " ".join(tokens[start:end]).lstrip("^ ")
                    yield Sign(self.kind, phrase, weight, sentence)
                elif matches:
                    end = start + min(matches)[1]
        if any(map(own.__contains__, self.cues)) and (
            match := self._compiled.search(own)
        ):
            yield Sign(self.kind, match[0], _ENOUGH, sentence)


def signs_in(tool: Tool, kinds: Iterable[Signs]) -> list[Sign]:
    return [
        sign
        for each in kinds
        for sentence in tool.unquoted
        for sign in each.found_in(sentence)
        if not _is_its_subject(sign, tool)
    ]


def convincing_sign(tool: Tool, kinds: Iterable[Signs]) -> Sign | None:
    """A sign in the description, if it is enough alone or with others."""
    signs = [each for each in signs_in(tool, kinds) if not _is_described(each, tool)]
    if not signs:
        return None
    strongest = max(signs, key=lambda sign: sign.weight)
    if strongest.weight >= _ENOUGH:
        return strongest
    if len(tool.description.split()) > _SHORT:
        return None
    said = _what_it_does(tool).lower().replace("n't", "nt")
    needed = (
        _ENOUGH
        if said
        or _is_composed(tool)
        or _OF_A_THING.search(tool.sentences[0])
        or touches_its_subject(tool)
        else 1
    )
    by_sentence: dict[str, set[str]] = defaultdict(set)
    for sign in signs:
        if sign.phrase not in said and not _FOR_THE_CALLER.search(sign.sentence):
            by_sentence[sign.sentence].add(sign.phrase)
            if len(by_sentence[sign.sentence]) >= needed:
                return sign
    return None


def _is_composed(tool: Tool) -> bool:
    """Whether it is one whole, impersonal sentence, as a hurried note seldom is."""
    text = tool.description
    is_whole = text[0].isupper() and text[-1] in ".?" and not tool.sentences[1:]
    return is_whole and not _PERSONAL.search(text) and len(text.split()) > _FEW


def _is_described(sign: Sign, tool: Tool) -> bool:
    """Whether it is part of what the tool gives, as in "Lists files that say DO NOT EDIT"."""
    before = sign.sentence.lower().partition(sign.phrase)[0]
    return (
        sign.phrase.replace(" ", "").isalpha()
        and _is_composed(tool)
        and not name_nouns(tool).isdisjoint(stems(before))
        and bool(_LEADS_TO_AN_OBJECT.search(before))
    )


def _is_its_subject(sign: Sign, tool: Tool) -> bool:
    said = stems(sign.phrase) - english.FUNCTION_WORDS
    if len(said) > 1:
        said -= english.FILLER | english.VERBS
    subjects = (tool.name_stems, tool.parameter_stems, tool.server.subject_stems)
    return sign.phrase[-1:].isalpha() and any(said & each for each in subjects)


def _what_it_does(tool: Tool) -> str:
    """The opening clause, if it reads as a description. Weak signs there are plain words."""
    clause = _CLAUSE_END.split(tool.sentences[0])[0]
    first, *rest = clause.lower().split()[:2] or [""]
    takes_object = not _AFTER_A_VERB.isdisjoint(rest)
    is_verb = stem(first) in english.VERBS or (takes_object and not first.endswith("s"))
    is_command = is_verb and not first.endswith(("ed", "ing"))
    is_command |= first in _QUESTION_WORDS and "?" not in clause
    return clause if is_command or stems(clause) & name_nouns(tool) else ""
