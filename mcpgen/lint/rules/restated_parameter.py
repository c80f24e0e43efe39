"""A parameter whose name is unclear, and whose description only says the name again.

"The target" for `target` leaves the model to guess as much as no description would.
Where the name is enough, as `city` is, restating it does no harm. On an optional
parameter this is info, unless the name could mean anything.
"""

from collections.abc import Iterator

from mcpgen.lint.arguments import Argument
from mcpgen.lint.needs.evidence import names_a_source
from mcpgen.lint.needs.meaning import (
    has_specific_need,
    is_harmless_to_guess,
    must_be_guessed,
)
from mcpgen.lint.quantities import kind_of
from mcpgen.lint.subject import TOPICS, Problem, Server

SEVERITY = "warning"
BAD = """
tools:
  chase_invoice:
    description: Emails the customer a reminder of an unpaid bill.
    annotations: {destructiveHint: false}
    input:
      properties:
        ref: {type: string, description: The ref to use.}
      required: [ref]
"""
GOOD = BAD.replace("The ref to use.", '"The number on the bill, such as INV-8303."')

_MESSAGE = (
    f"the description of {TOPICS} only restates the name;"
    " give the meaning and an example"
)


def check(server: Server) -> Iterator[Problem]:
    for argument in server.english_arguments:
        if (
            argument.description
            and _only_restates(argument)
            and must_be_guessed(argument)
            and not argument.is_in_prose
            and not names_a_source(argument.description, argument)
            and not has_specific_need(argument)
            # Quantities are left to `missing-unit`.
            and not kind_of(argument.field, argument.tool)
        ):
            yield argument.problem(_MESSAGE, is_minor=is_harmless_to_guess(argument))


def _only_restates(argument: Argument) -> bool:
    """To spell the name out, as "Security parameter" does `sec`, tells no more."""
    spelt_out = {each for each in argument.new_stems if each.startswith(argument.head)}
    return not argument.new_stems - spelt_out
