"""An argument that takes one of a fixed set of words, and lists none.

The model guesses `add` where the server wants `create`. An `enum` settles it, and so
do examples or the name of the tool that lists the values. Codes such as `B` or `3`
need their meanings too. An optional `type` that a record stores may be free text, and
is info. So is an argument whose values another tool shows under the same name.
"""

from collections.abc import Iterator

from mcpgen.lint.needs.evidence import is_shown_by_a_namesake
from mcpgen.lint.needs.values import (
    has_unexplained_codes,
    has_unlisted_values,
    may_be_free_text,
)
from mcpgen.lint.subject import TOPICS, Problem, Server

SEVERITY = "warning"
BAD = """
tools:
  export_invoices:
    description: Returns this month's unpaid invoices as a spreadsheet.
    annotations: {readOnlyHint: true}
    input:
      properties:
        layout: {type: string, description: The layout of the file.}
      required: [layout]
"""
GOOD = BAD.replace("type: string", "enum: [summary, itemised]")

_MESSAGE = f"no values are listed for {TOPICS}; add an `enum`, or name them in the text"
_CODES = f"the values of {TOPICS} are bare codes; say what each one means"


def check(server: Server) -> Iterator[Problem]:
    for argument in server.arguments:
        if has_unlisted_values(argument):
            # A plain `type` or `status` has other values on each tool.
            is_shown = bool(argument.words[1:]) and is_shown_by_a_namesake(argument)
            is_minor = is_shown or may_be_free_text(argument)
            yield argument.problem(_MESSAGE, is_minor=is_minor)
        elif has_unexplained_codes(argument):
            yield argument.problem(_CODES)
