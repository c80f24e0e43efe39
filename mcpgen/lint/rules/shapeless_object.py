"""An object whose keys, or a list whose items, nothing gives.

The model invents keys, and the server refuses or ignores them. An object that takes any
keys, such as `headers` or an optional `metadata`, is fine. It is info on optional
overrides and extras, and where another tool gives the keys under the same name.
"""

from collections.abc import Iterator

from mcpgen.lint.needs.shapes import (
    can_be_left_alone,
    has_no_shape,
    is_shaped_by_a_namesake,
)
from mcpgen.lint.subject import TOPICS, Problem, Server

SEVERITY = "warning"
BAD = """
tools:
  print_invoice:
    description: Lays one invoice out as a PDF, and returns its address.
    annotations: {readOnlyHint: true}
    input:
      properties:
        options: {type: object, description: Print options.}
"""
GOOD = BAD.replace("type: object", "properties: {paper: {enum: [a4, letter]}}")

_MESSAGE = f"nothing gives the shape of {TOPICS}; add `properties` or `items`, or show an example"


def check(server: Server) -> Iterator[Problem]:
    for argument in server.arguments:
        if has_no_shape(argument):
            is_minor = can_be_left_alone(argument) or is_shaped_by_a_namesake(argument)
            yield argument.problem(_MESSAGE, is_minor=is_minor)
