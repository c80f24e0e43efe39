"""A description or instructions of more than 2,048 characters.

Claude Code cuts such text off without a word, so its end, which often holds the
cautions, never reaches the model. Move reference material into a resource.
"""

from collections.abc import Iterator

from mcpgen.hosts import TEXT_LENGTH
from mcpgen.lint.subject import Problem, Server
from mcpgen.lint.wording import quoted

SEVERITY = "error"
BAD = f"""
tools:
  search_orders:
    description: Finds orders with a filter. {"A filter may compare two fields. " * 70}
    annotations: {{readOnlyHint: true}}
"""
GOOD = """
tools:
  search_orders:
    description: Finds orders with a filter, newest first. The syntax is at docs://filters.
    annotations: {readOnlyHint: true}
"""


def check(server: Server) -> Iterator[Problem]:
    for text in server.prose:
        if len(text.text.rstrip()) > TEXT_LENGTH and text.path[0] != "outputSchema":
            cut = f"Claude Code cuts {text.label} off at"
            if text.path[1:]:
                cut = f"some hosts cut {text.label} off at or before"
            yield text.problem(
                f"{cut} {TEXT_LENGTH:,} of"
                f" {len(text.text):,} characters, losing all from"
                f" {quoted(text.text[TEXT_LENGTH : TEXT_LENGTH + 40])}; shorten it"
            )
