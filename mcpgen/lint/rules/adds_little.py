"""A description that says next to nothing beyond the name.

Take away the words of the name, their synonyms, words that fit any tool and words
that every tool here shares, and nothing is left. Length does not help.
"""

from collections.abc import Iterator

from mcpgen.lint.rules import SAYS_NOTHING
from mcpgen.lint.subject import Problem, Server
from mcpgen.lint.words import words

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

# In a text this long, one new word is lost in the padding.
_PADDED = 12


def check(server: Server) -> Iterator[Problem]:
    for tool in server.described:
        allowed = 1 if len(words(tool.own_text)) >= _PADDED else 0
        if len(tool.specifics(tool.own_text)) <= allowed:
            message = (
                "the description adds next to nothing to the name;"
                " say what comes back or changes, and when to choose it"
            )
            yield Problem(message, tool)
