"""A description that is only the tool's name again.

The model has the name already. The description is the one place to tell it more.
In rule set 2 it is info where the name has four words or more.
"""

from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.words import stem, stems, words

SEVERITY = "error"
YIELDS_TO = ("placeholder",)
BAD = """
tools:
  list_open_invoices:
    description: Lists open invoices.
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  list_open_invoices:
    description: Lists the invoices that are not yet paid, oldest due date first.
    annotations: {readOnlyHint: true}
"""

_GENERAL_VERBS = stems("create update sync")
# A name of this many words is a sentence in itself.
_TELLING = 4
_FRAME = stems("the this tool function")


def check(server: Server) -> Iterator[Problem]:
    for tool in server.offered:
        if (said := _unframed(tool.description)) and said == _unframed(tool.name):
            message = "the description only repeats the name; say what it answers and when to use it"
            is_telling = server.ruleset > 1 and len(words(tool.name)) >= _TELLING
            is_minor = is_telling or _is_an_act(tool)
            yield tool.shared_problem(message, is_minor=is_minor)


def _is_an_act(tool: Tool) -> bool:
    """Whether it is a whole sentence that leaves nothing to add: "Lock the door"."""
    verb, *rest = words(tool.description)
    is_concrete = tool.name_stems.isdisjoint(english.FILLER | _GENERAL_VERBS)
    return rest[:1] == ["the"] and is_concrete and not verb.endswith("s")


def _unframed(text: str) -> str:
    return "".join(each for each in map(stem, words(text)) if each not in _FRAME)
