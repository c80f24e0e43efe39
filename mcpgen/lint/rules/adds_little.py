"""A description that says next to nothing beyond the name.

Take away the words of the name, their synonyms, words that fit any tool and what
every tool here says, and nothing is left. Length does not help. This is info for a
short, plain sentence, and in rule set 2 on one of several tools for the same thing, on
a lookup "by its id", and on a tool that requires nothing.
"""

import re
from collections import Counter
from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.rules import SAYS_NOTHING, SAYS_OTHER_THINGS
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.topics import name_nouns
from mcpgen.lint.words import stem, stems, words

SEVERITY = "warning"
YIELDS_TO = (*SAYS_NOTHING, *SAYS_OTHER_THINGS, "vague", "describes-code")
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
_NOTHING = english.VERBS | stems("""
    detail detailed information info data specific specified given new existing tool function
    use used user allow provided available requested selected record system perform
    operation method endpoint call do input output result
""")
_PLAIN = english.VERBS | stems("new existing given")
_TERSE = 8
_INDEFINITE = english.VAGUE_VERBS | stems("""
    data info information detail item object thing resource action entity result do run
    execute perform
""")
# These are filler in "this function", and the subject of a tool that reads code.
_CODE_NOUNS = stems("function method module call interface")
_MESSAGE = (
    "the description adds next to nothing to the name;"
    " say what comes back or changes, and when to choose it"
)
_BY_AN_ARGUMENT = re.compile(r"(?i)\b(?:by|using|given) (?:its|their) \w+")
_DERIVED = re.compile(r"(?:er|or|at|ation|ment|al)$")


def check(server: Server) -> Iterator[Problem]:
    thin = [t for t in server.described if _adds_little(t) and not t.is_probe]
    uses = Counter(noun for tool in server.offered for noun in name_nouns(tool))
    for tool in thin:
        has_relatives = any(uses[noun] > 1 for noun in name_nouns(tool))
        said = stems(tool.own_text) - tool.name_stems - english.FUNCTION_WORDS
        is_padded = _is_padded(tool) and not tool.sentences[1:]
        # With nothing to pass and no rival, the name is enough.
        is_simple = server.tools[1:] and not tool.required
        is_empty = said <= _NOTHING and not (has_relatives or is_simple)
        is_weak = (is_padded or is_empty) and not _is_a_plain_lookup(tool)
        is_full = (server.ruleset == 1 or is_weak) and not _is_terse(tool)
        yield tool.shared_problem(_MESSAGE, is_minor=not is_full)


def _is_a_plain_lookup(tool: Tool) -> bool:
    """Whether it says which argument picks the thing: "by its id", "given their IDs"."""
    return (
        bool(_BY_AN_ARGUMENT.search(tool.own_text))
        or "," in tool.own_text.partition(" by ")[2]
    )


def _is_terse(tool: Tool) -> bool:
    """Whether it is a short, plain sentence about a definite thing: "Lock a door"."""
    said = stems(tool.own_text) - tool.name_stems - tool.parameter_stems
    is_definite = len(tool.name_stems) > 1 and tool.name_stems.isdisjoint(_INDEFINITE)
    is_short = len(words(tool.own_text)) <= _TERSE
    is_short |= tool.own_text.startswith("Given a")
    return is_short and bool(is_definite) and said.isdisjoint(_NOTHING - _PLAIN)


def _adds_little(tool: Tool) -> bool:
    said = stems(tool.own_text) - tool.name_stems - english.FUNCTION_WORDS
    new = tool.specifics(tool.own_text) - _other_verb(tool)
    # "Getter", "lister" and "cancellation" come from words that were there already.
    new = {w for w in new if stem(_DERIVED.sub("", w)) not in tool.name_stems}
    shared = (said & tool.server.shared_stems) - english.FILLER
    return len(new) + len(shared) // 2 <= (1 if _is_padded(tool) else 0)


def _is_padded(tool: Tool) -> bool:
    said = stems(tool.own_text) - tool.name_stems - english.FUNCTION_WORDS
    if len(said & _CODE_NOUNS) > 1 and "this" not in tool.own_words:
        said -= _CODE_NOUNS
    return len(said & english.FILLER) >= _PADDING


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
