"""A tool that does not declare whether it changes anything.

Hosts then assume the worst: they ask before every harmless lookup, and users learn
to approve without reading. Many such tools get one finding. In rule set 2 it is info:
that costs confirmations, but misleads no model.
"""

from collections.abc import Iterator

from mcpgen.lint.subject import Problem, Server, Weight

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
    weight: Weight = "minor" if server.ruleset > 1 else "full"
    is_many = len(silent) > _MOST_SEPARATE
    if is_many and len(silent) == len(server.offered):
        message = f"none of the {len(silent):,} tools declares whether it changes anything; {_ADVICE}"
        yield Problem(message, None, ("tools",), weight=weight)
        return
    for tool in silent:
        message = f"nothing declares whether it changes anything; {_ADVICE}"
        topic = "annotations" if is_many else ""
        yield Problem(message, tool, ("annotations",), topic=topic, weight=weight)
