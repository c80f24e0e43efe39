"""A description that is only the tool's name again.

The model has the name already. The description is the one place to tell it more.
"""

from collections.abc import Iterator

from mcpgen.lint.subject import Problem, Server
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

_FRAME = stems("the this tool function")


def check(server: Server) -> Iterator[Problem]:
    for tool in server.offered:
        if (said := _unframed(tool.description)) and said == _unframed(tool.name):
            message = "the description only repeats the name; say what it answers and when to use it"
            yield Problem(message, tool)


def _unframed(text: str) -> str:
    return "".join(each for each in map(stem, words(text)) if each not in _FRAME)
