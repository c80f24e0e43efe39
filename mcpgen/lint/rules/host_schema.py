"""An input schema that a host refuses.

The Anthropic API fails the whole request over `anyOf`, `oneOf` or `allOf` at the root,
and VS Code over an array without `items`. The keywords that Gemini's `parameters`
lacks are findings only where `lint.hosts` or `--host` names `gemini`, since its
`parametersJsonSchema` takes them.
"""

from collections.abc import Iterator

from mcpgen.hosts import Host
from mcpgen.lint.fields import used_nodes
from mcpgen.lint.subject import Problem, Server
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject, types_of
from mcpgen.model.wording import joined

SEVERITY = "warning"
BAD = """
tools:
  find_articles:
    description: Finds help articles that carry all of some tags, newest first.
    annotations: {readOnlyHint: true}
    input:
      properties:
        tags: {type: array, description: Such as billing.}
"""
GOOD = BAD.replace("type: array,", "type: array, items: {type: string},")


def check(server: Server) -> Iterator[Problem]:
    is_chosen = server.chosen_hosts is not None
    for tool in server.offered:
        nodes = list(used_nodes(tool.schema("inputSchema")))
        refusals: dict[tuple[str, str], dict[str, KeyPath]] = {}
        for host in server.hosts:
            for path, what, advice in _refused(nodes, host, is_chosen):
                refusals.setdefault((what, advice), {}).setdefault(host.title, path)
        for (what, advice), places in refusals.items():
            message = f"{joined(list(places))} cannot take {what}; {advice}"
            path = ("inputSchema", *next(iter(places.values())))
            yield tool.shared_problem(message, path)


def _refused(
    nodes: list[tuple[KeyPath, JsonObject]], host: Host, is_chosen: bool
) -> Iterator[tuple[KeyPath, str, str]]:
    for path, node in nodes:
        for keyword in sorted(node.keys() & host.refused_at_root) if not path else ():
            advice = "list plain properties, and state the condition in the description"
            yield (keyword,), f"`{keyword}` at the root of an input", advice
        if host.needs_items and "array" in types_of(node) and "items" not in node:
            yield path, "an array without `items`", "say what it holds"
        for keyword in sorted(node.keys() & host.unsupported) if is_chosen else ():
            yield (*path, keyword), f"`{keyword}`", "write the schema without it"
