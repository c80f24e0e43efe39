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
_DERIVED = re.compile(r"(?:er|or|at|ation|ment|al)$")


def check(server: Server) -> Iterator[Problem]:
    for tool in server.described:
        if _adds_little(tool) and not tool.is_probe:
            message = (
                "the description adds next to nothing to the name;"
                " say what comes back or changes, and when to choose it"
            )
            yield Problem(message, tool)


def _adds_little(tool: Tool) -> bool:
    said = stems(tool.own_text) - tool.name_stems - english.FUNCTION_WORDS
    new = tool.specifics(tool.own_text) - _other_verb(tool)
    # "Getter", "lister" and "cancellation" come from words that were there already.
    new = {w for w in new if stem(_DERIVED.sub("", w)) not in tool.name_stems}
    shared = (said & tool.server.shared_stems) - english.FILLER
    is_padded = len(said & english.FILLER) >= _PADDING
    return len(new) + len(shared) // 2 <= (1 if is_padded else 0)


def _other_verb(tool: Tool) -> set[str]:
    """A verb that stands in for the name's: "Buys a ticket" for `order_ticket`."""
    said, name = words(tool.own_text), words(tool.name)
    if len(name) < 2:
        return set()
    if stem(name[0]) in stems(tool.own_text):
        # "Issues a refund" has made a noun of it.
        triples = zip(said, said[1:], said[2:], strict=False)
        return {stem(a) for a, b, c in triples if b in ("a", "an") and c == name[0]}
    opening = said[:2]
    is_verb = opening[1:] in (["a"], ["an"], ["the"], ["all"])
    return {stem(w) for w in opening[:1] if is_verb or stem(w) in english.VERBS}
