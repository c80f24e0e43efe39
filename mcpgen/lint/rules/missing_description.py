"""A tool with no description.

A model picks a tool by its description. Without one it guesses from the name. On a
resource or a prompt, which people pick, this is info.
"""

from collections.abc import Iterator

from mcpgen.lint.subject import Problem, Server

SEVERITY = "error"
BAD = """
tools:
  get_invoice:
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  get_invoice:
    description: Returns one invoice's vendor, due date and payment status.
    annotations: {readOnlyHint: true}
"""


def check(server: Server) -> Iterator[Problem]:
    for tool in server.offered:
        if not tool.description:
            message = "there is no description; say what it answers and when to use it"
            yield tool.shared_problem(message, is_minor=tool.kind != "tool")
