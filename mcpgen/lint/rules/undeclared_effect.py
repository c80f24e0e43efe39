"""A tool that does not declare whether it changes anything.

Hosts then assume the worst: they ask before every harmless lookup, and users learn
to approve without reading. A server with no hints at all gets one finding.
"""

from collections.abc import Iterator

from mcpgen.lint.subject import Problem, Server

SEVERITY = "warning"
BAD = """
tools:
  get_invoice:
    description: Returns one invoice's vendor, due date and payment status.
"""
GOOD = """
tools:
  get_invoice:
    description: Returns one invoice's vendor, due date and payment status.
    annotations: {readOnlyHint: true}
"""

_MOST_SEPARATE = 3
_ADVICE = "set `readOnlyHint` in `annotations`, and `destructiveHint` where it is false"


def check(server: Server) -> Iterator[Problem]:
    silent = [
        tool
        for tool in server.offered
        if tool.hint("readOnlyHint") is None and tool.hint("destructiveHint") is None
    ]
    if len(silent) == len(server.offered) > _MOST_SEPARATE:
        message = f"none of the {len(silent):,} tools declares whether it changes anything; {_ADVICE}"
        yield Problem(message, None, ("tools",))
        return
    for tool in silent:
        message = f"nothing declares whether it changes anything; {_ADVICE}"
        yield Problem(message, tool, ("annotations",))
