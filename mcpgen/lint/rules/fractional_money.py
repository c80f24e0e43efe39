"""Money as a fractional number.

JSON numbers become binary floats, which cannot hold 0.10, so sums drift and equal
amounts compare unequal. Use whole minor units, or a decimal in a string.
"""

from collections.abc import Iterator

from mcpgen.lint.quantities import MONEY, quantities
from mcpgen.lint.subject import Problem, Server
from mcpgen.lint.wording import listed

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


def check(server: Server) -> Iterator[Problem]:
    for tool in server.tools:
        fractional = [
            field
            for field, kind in quantities(tool)
            if kind is MONEY
            and "number" in field.types
            and field.keyword("multipleOf") != 1
        ]
        if fractional:
            names = listed(list(dict.fromkeys(field.name for field in fractional)))
            message = (
                f"money is a fractional number in {names};"
                " use `type: integer` in cents, or a decimal string"
            )
            yield Problem(message, tool, fractional[0].path)
