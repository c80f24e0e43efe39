"""A date, phone number, index, scale or expression whose form is not shown.

There are many ways to write each, and the server takes one. A `format`, a `pattern`, an
example or the name of a standard shows which. An index, or an optional day, phone number,
language or country, is info, since the usual form mostly works. So is a form that the
server shows on another argument of the same name or kind.
"""

from collections.abc import Iterator

from mcpgen.lint.needs.forms import has_usual_form, is_shown_elsewhere, unstated_form
from mcpgen.lint.subject import TOPICS, Problem, Server

SEVERITY = "warning"
BAD = """
tools:
  list_invoices:
    description: Lists unpaid invoices with their vendors and due dates.
    annotations: {readOnlyHint: true}
    input:
      properties:
        filter: {type: string, description: A filter expression.}
"""
GOOD = BAD.replace(
    "A filter expression.", "Such as `vendor = acme and days_late > 30`."
)


def check(server: Server) -> Iterator[Problem]:
    for argument in server.arguments:
        if form := unstated_form(argument):
            yield argument.problem(
                f"nothing shows how to write {TOPICS}; state {form}",
                is_minor=has_usual_form(argument) or is_shown_elsewhere(argument),
            )
