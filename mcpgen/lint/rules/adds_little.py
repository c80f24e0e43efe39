"""A description that says next to nothing beyond the name.

Take away the words of the name, their synonyms, words that fit any tool and what
every tool here says, and nothing is left. Length does not help.
"""

import re
from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.rules import SAYS_NOTHING
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.words import stem, stems, words

SEVERITY = "warning"
YIELDS_TO = (*SAYS_NOTHING, "vague", "describes-code")
BAD = """
tools:
  get_invoice:
    description: Use this tool to retrieve the details of a specific invoice.
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  get_invoice:
    description: Returns one invoice's vendor, due date and payment status.
    annotations: {readOnlyHint: true}
"""

# Among this many words that fit any tool, a single new one is lost.
_PADDING = 5
_FACT = re.compile(
    r"(?<=[\w,] )[A-Z]\w*|\d+|\b(?:two|three|ten|not|only)\b|\([^()]*\)"
    r"|\b(?:(?:in|on|of|from|to|with|across|as) (?:an?|the|all|your|its)|for|by|to|as|using) [\w ]+"
)


def check(server: Server) -> Iterator[Problem]:
    for tool in server.described:
        if _adds_little(tool):
            message = (
                "the description adds next to nothing to the name;"
                " say what comes back or changes, and when to choose it"
            )
            yield Problem(message, tool)


def _adds_little(tool: Tool) -> bool:
    said = stems(tool.own_text) - tool.name_stems - english.FUNCTION_WORDS
    new = tool.specifics(tool.own_text) - _other_verb(tool)
    count = len(new) + len((said & tool.server.shared_stems) - english.FILLER) // 2
    if count != 1 or not new:
        return count == 0
    # One new word is enough if it is a parameter, a proper name, a number or a scope.
    facts = [
        *_FACT.findall(tool.own_text),
        *(p.name for p in tool.parameters),
    ]
    is_padded = len(said & english.FILLER) >= _PADDING
    is_fact = new <= stems(" ".join(facts))
    return (is_padded or not is_fact) and not stems(tool.own_text).isdisjoint(
        tool.name_stems
    )


def _other_verb(tool: Tool) -> set[str]:
    """An opening verb that stands in for the name's: "Buys a ticket" for `order_ticket`."""
    opening, name = words(tool.own_text)[:2], words(tool.name)
    if len(name) < 2 or stem(name[0]) in stems(tool.own_text):
        return set()
    has_object = opening[1:] in (["a"], ["an"], ["the"], ["all"])
    return {stem(opening[0])} if has_object else set()
