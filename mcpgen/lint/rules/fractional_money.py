"""Money as a fractional number.

JSON numbers become binary floats, which cannot hold 0.10, so sums drift and equal
amounts compare unequal. Use whole minor units, or a decimal in a string. In rule set 2
it is info, since it leads no model to a wrong call.
"""

from collections.abc import Iterator

from mcpgen.lint.quantities import MONEY, quantities
from mcpgen.lint.subject import TOPICS, Problem, Server

SEVERITY = "warning"
BAD = """
tools:
  refund_charge:
    description: Pays part of a charge back to the customer's card.
    annotations: {destructiveHint: true}
    input:
      properties:
        amount: {type: number, description: "How much to pay back, in US dollars."}
"""
GOOD = """
tools:
  refund_charge:
    description: Pays part of a charge back to the customer's card.
    annotations: {destructiveHint: true}
    input:
      properties:
        amount_cents: {type: integer, description: "How much to pay back, in US cents."}
"""

_MESSAGE = f"money is a fractional number in {TOPICS}; use `type: integer` in cents, or a decimal string"


def check(server: Server) -> Iterator[Problem]:
    for tool in server.tools:
        for field, kind in quantities(tool):
            is_whole = "number" not in field.types or field.keyword("multipleOf") == 1
            if kind is MONEY and not is_whole:
                yield tool.problem(_MESSAGE, field, is_minor=server.ruleset > 1)
