"""What the list of tools costs in every conversation.

Names, descriptions and input schemas are sent to the model before the user says a
word. The estimate is one token for four bytes of their compact JSON.
"""

import json
from collections.abc import Iterator

from mcpgen.lint.subject import Problem, Server, Tool

SEVERITY = "info"
BAD = f"""
tools:
  get_rate:
    description: Returns the sales tax for a postal code, in basis points.
    annotations: {{readOnlyHint: true}}
    input:
      properties:
        postal_code: {{enum: {[str(code) for code in range(10001, 10600)]}}}
      required: [postal_code]
"""
GOOD = """
tools:
  get_rate:
    description: Returns the sales tax for a postal code, in basis points.
    annotations: {readOnlyHint: true}
    input:
      properties:
        postal_code: {type: string, pattern: "^[0-9]{5}$"}
      required: [postal_code]
"""

_WORTH_TELLING = 500


def check(server: Server) -> Iterator[Problem]:
    costs = {tool: _tokens(tool) for tool in server.always_offered}
    if (total := sum(costs.values())) >= _WORTH_TELLING:
        dearest = max(costs, key=costs.__getitem__)
        message = (
            f"the tools cost about {round(total, -1):,} tokens in every conversation;"
            f" `{dearest.name}` costs most, about {round(costs[dearest], -1):,}"
        )
        yield Problem(message, None, ("tools",))


def _tokens(tool: Tool) -> int:
    sent = {key: tool.data.get(key) for key in ("name", "description", "inputSchema")}
    text = json.dumps(sent, ensure_ascii=False, separators=(",", ":"))
    return len(text.encode("utf-8", "replace")) // 4
