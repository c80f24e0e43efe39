"""Two tools that read alike and do not say how they differ.

The model will pick between them by chance. Sentences and words that most tools
share are left out of the comparison. It is enough for one to name the other.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.rules import SAYS_NOTHING
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.words import stems

SEVERITY = "warning"
YIELDS_TO = SAYS_NOTHING
BAD = """
tools:
  find_orders:
    description: Finds a customer's orders by date and status.
    annotations: {readOnlyHint: true}
  search_orders:
    description: Searches the orders of a customer by status or date.
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  find_orders:
    description: Finds a customer's orders by date and status. For words in them, use search_orders.
    annotations: {readOnlyHint: true}
  search_orders:
    description: Finds orders whose notes or product names hold a keyword.
    annotations: {readOnlyHint: true}
"""

_ALIKE = 0.6
_ALIKE_WITH_OTHER_INPUTS = 0.7
_GIVES_MANY = stems("list search query")
_ALIKE_WITH_LIKE_NAMES = 0.35
_EMPTY_IN_A_NAME = english.READ_VERBS | stems(
    "info information data detail record v2 v3 2 new"
)
# Filler elsewhere, these are often the very thing that sets two tools apart.
_TELLING = stems(
    "all one single multiple many id name user order task job type time current"
)


def check(server: Server) -> Iterator[Problem]:
    said = {tool: _said(tool) for tool in server.offered if tool.description}
    twins: dict[Tool, Tool] = {}
    for group in _candidates(said):
        for tool in group:
            others = (each for each in group if each.name != tool.name)
            if tool not in twins and (
                twin := next((o for o in others if _confusable(tool, o, said)), None)
            ):
                twins[tool] = twin
    for tool, twin in twins.items():
        message = (
            f"the description reads like that of `{twin.name}`;"
            " say how they differ, and when to use the other"
        )
        yield Problem(message, tool)


def _said(tool: Tool) -> frozenset[str]:
    found = stems(tool.own_text)
    kept = (found - english.FILLER - tool.server.shared_stems) | (
        found & (_TELLING | tool.name_stems)
    )
    return frozenset(
        map(
            english.meaning,
            kept - english.READ_VERBS - (english.FUNCTION_WORDS - _TELLING),
        )
    )


def _topic(tool: Tool) -> frozenset[str]:
    return frozenset(map(english.meaning, tool.name_stems - _EMPTY_IN_A_NAME))


def _candidates(said: dict[Tool, frozenset[str]]) -> list[list[Tool]]:
    """Sets that are alike must share one of their rarer words, so few pairs are tried."""
    counts = Counter(word for found in said.values() for word in found)
    groups: dict[object, list[Tool]] = defaultdict(list)
    for tool, found in said.items():
        rarest = sorted(found, key=lambda word: (counts[word], word))
        for key in (
            _topic(tool),
            *(rarest[: int(len(rarest) * (1 - _ALIKE)) + 1] or [""]),
        ):
            groups[key].append(tool)
    return [group for group in groups.values() if len(group) > 1]


def _confusable(one: Tool, other: Tool, said: dict[Tool, frozenset[str]]) -> bool:
    if one.description == other.description:
        return True
    likeness = len(said[one] & said[other]) / (len(said[one] | said[other]) or 1)
    if likeness < _ALIKE_WITH_LIKE_NAMES or _names(one, other) or _names(other, one):
        return False
    if english.is_foreign(one.description):
        return stems(one.own_text) == stems(other.own_text)
    same_inputs = _inputs(one) == _inputs(other)
    if _topic(one) == _topic(other):
        return same_inputs or (likeness >= 0.5 and _gives_one(one) == _gives_one(other))
    if _reads(one) != _reads(other):
        return False
    # The descriptions may spell out just the word in which the names differ.
    difference = {word[:4] for word in said[one] ^ said[other]}
    if any(word[:4] in difference for word in _topic(one) ^ _topic(other)):
        return False
    return likeness >= (_ALIKE if same_inputs else _ALIKE_WITH_OTHER_INPUTS)


def _reads(tool: Tool) -> bool:
    return tool.name_stems.isdisjoint(english.WRITING_VERBS) or bool(
        tool.name_stems & english.READ_VERBS
    )


def _gives_one(tool: Tool) -> bool:
    return tool.name_stems.isdisjoint(_GIVES_MANY) and not tool.name.endswith("s")


def _inputs(tool: Tool) -> set[str]:
    return {each.name for each in tool.parameters}


def _names(tool: Tool, other: Tool) -> bool:
    if other.name not in tool.description:
        return False
    return bool(
        re.search(rf"(?<![\w-]){re.escape(other.name)}(?![\w-])", tool.description)
    )
