"""A description that could belong to almost any tool.

It is judged by how many specific words it has beside its vague ones. A model cannot
tell from "handles various operations" whether a request is one of them.
"""

from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.rules import SAYS_NOTHING
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.wording import quoted
from mcpgen.lint.words import stem, stems, words

SEVERITY = "warning"
YIELDS_TO = (*SAYS_NOTHING, "describes-code")
BAD = """
tools:
  get_invoice:
    description: Handles various billing-related things.
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  get_invoice:
    description: Returns one invoice's vendor, due date and payment status.
    annotations: {readOnlyHint: true}
"""

_LEAD_IN = english.FUNCTION_WORDS | stems(
    "tool function use used take allow responsible way"
)
_MOST_SPECIFICS = 5
_ADVICE = "say what it acts on and what comes back"


def check(server: Server) -> Iterator[Problem]:
    for tool in server.described:
        verbs, hedges = _vague_verbs(tool), _hedges(tool)
        specifics = len(tool.specifics(tool.own_text))
        # A lone "relevant" or "various" is ordinary prose.
        tolerated = 2 * len(verbs) + len(hedges) + (len(hedges) > 1)
        if tolerated and specifics <= min(tolerated, _MOST_SPECIFICS):
            shown = ", ".join(map(quoted, [*verbs, *hedges][:3]))
            yield Problem(f"the description is vague ({shown}); {_ADVICE}", tool)
        elif specifics <= 2 and not tool.is_probe and _misses_its_subject(tool):
            yield Problem(f"the description names nothing specific; {_ADVICE}", tool)


def _vague_verbs(tool: Tool) -> list[str]:
    """The main verb, if it is one such as "handles"."""
    if words(tool.own_text)[:-1] == ["does"] and not _hedges(tool):
        return ["does"]
    content = (w for w in words(tool.own_text) if stem(w) not in _LEAD_IN)
    verb = next(content, "")
    is_vague = stem(verb) in english.VAGUE_VERBS - tool.name_stems
    return [verb] if is_vague else []


def _hedges(tool: Tool) -> list[str]:
    found = dict.fromkeys(words(tool.own_text))
    # "Tasks" is no hedge where tools or parameters are named for tasks.
    named = tool.server.name_stems | tool.parameter_stems
    return [w for w in found if w in english.HEDGES and stem(w) not in named]


def _misses_its_subject(tool: Tool) -> bool:
    """It is mostly filler, and shares no word with the name or the parameters."""
    said = stems(tool.own_text) | stems(tool.own_text.replace("-", ""))
    subject = (
        (tool.name_stems | tool.parameter_stems) - english.FUNCTION_WORDS - {"get"}
    )
    return (
        english.is_english(tool.own_text)
        and len(said - english.FILLER) * 4 <= len(said)
        and not any(a.startswith(b[:4]) for a in said for b in subject)
    )
