"""A tool that never says what comes back.

A model plans its next step from what it expects to get. An output schema tells it, and
so does a sentence.
"""

from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.rules import SAYS_LITTLE
from mcpgen.lint.subject import Problem, Server
from mcpgen.lint.words import stems

SEVERITY = "info"
YIELDS_TO = SAYS_LITTLE
BAD = """
tools:
  create_ticket:
    description: Opens a support ticket in the billing queue.
    annotations: {destructiveHint: false}
"""
GOOD = """
tools:
  create_ticket:
    description: Opens a support ticket in the billing queue. Returns its number.
    annotations: {destructiveHint: false}
"""

_TELLS = stems("""
    return result response respond reply answer output give yield report show list
    include including contain produce tell
""")
# "Gets the vendor, due date and status" names its result without saying so.
_NAMES_ITS_FIELDS = 4


def check(server: Server) -> Iterator[Problem]:
    for tool in server.described:
        said = stems(tool.own_text)
        if tool.data.get("outputSchema") or said & _TELLS:
            continue
        is_full = len(tool.specifics(tool.own_text)) >= _NAMES_ITS_FIELDS
        if english.is_english(tool.description) and not (
            is_full and said & english.READ_VERBS
        ):
            message = (
                'nothing says what comes back; add "Returns ..." or an output schema'
            )
            yield Problem(message, tool)
