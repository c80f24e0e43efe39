"""An input or output schema that is invalid, or is not for an object.

MCP asks for valid JSON Schema with `"type": "object"` at the root. Hosts drop a
tool that breaks this, and some refuse the whole server.
"""

from collections.abc import Iterator

from mcpgen.lint.subject import Problem, Server

SEVERITY = "error"
BAD = """
[{"name": "get_time", "description": "Returns the clock time in UTC, as ISO 8601.",
  "annotations": {"readOnlyHint": true},
  "inputSchema": {"type": "string"}}]
"""
GOOD = """
[{"name": "get_time", "description": "Returns the clock time in UTC, as ISO 8601.",
  "annotations": {"readOnlyHint": true},
  "inputSchema": {"type": "object"}}]
"""


def check(server: Server) -> Iterator[Problem]:
    for tool in server.tools:
        if tool.data.get("inputSchema") is None:
            message = (
                'there is no `inputSchema`; for no arguments write {"type": "object"}'
            )
            yield Problem(message, tool, ("inputSchema",))
        for key, (path, fault) in tool.schema_faults.items():
            yield tool.shared_problem(f"`{key}` {fault}", (key, *path))
