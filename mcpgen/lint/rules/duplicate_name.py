"""Two tools with one name.

A call names its tool, so only one of them can ever be reached.
"""

from collections.abc import Iterator

from mcpgen.lint.subject import Problem, Server

SEVERITY = "error"
BAD = """
[{"name": "search", "description": "Finds help articles by keyword.",
  "annotations": {"readOnlyHint": true}, "inputSchema": {"type": "object"}},
 {"name": "search", "description": "Finds tickets by reporter or status.",
  "annotations": {"readOnlyHint": true}, "inputSchema": {"type": "object"}}]
"""
GOOD = BAD.replace('"search"', '"search_help"', 1).replace(
    '"search"', '"search_tickets"'
)


def check(server: Server) -> Iterator[Problem]:
    seen = set()
    for tool in server.tools:
        if tool.name in seen:
            yield Problem("an earlier tool has this name; rename one", tool, ("name",))
        seen.add(tool.name)
