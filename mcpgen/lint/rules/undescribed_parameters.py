"""Parameters that nothing explains.

The model has to guess their meaning and form. A parameter counts as explained if the
tool's description speaks of it, if it lists its values, or if its name is enough, as
`url` and `page` are. There is one finding for each tool.
"""

from collections.abc import Iterator

from mcpgen.lint.fields import Field
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.wording import listed
from mcpgen.lint.words import stems, word_set, words

SEVERITY = "warning"
BAD = """
tools:
  list_invoices:
    description: Lists unpaid invoices, oldest first.
    annotations: {readOnlyHint: true}
    input:
      properties:
        since: {type: string}
"""
GOOD = """
tools:
  list_invoices:
    description: Lists unpaid invoices, oldest first.
    annotations: {readOnlyHint: true}
    input:
      properties:
        since: {type: string, description: "The earliest due date, such as 2026-01-31."}
"""

_SELF_EVIDENT = word_set("""
    page perpage pagesize maxresults limit offset cursor startcursor pagetoken path url email
""")


def check(server: Server) -> Iterator[Problem]:
    for tool in server.offered:
        explained = {each.name for each in tool.parameters if _is_explained(each, tool)}
        bare = {p.name: p for p in tool.parameters if p.name not in explained}
        if bare:
            message = (
                f"nothing explains {listed(list(bare))}; add a `description`"
                " with the meaning and an example of the form"
            )
            yield Problem(message, tool, next(iter(bare.values())).path)


def _is_explained(parameter: Field, tool: Tool) -> bool:
    if parameter.description not in ("", parameter.name):
        return True
    if "".join(words(parameter.name)) in _SELF_EVIDENT:
        return True
    if any(part.keys() & {"enum", "const"} for part in parameter.parts):
        return True
    inner = [part["items"] for part in parameter.parts if "items" in part]
    inner += [
        s for part in parameter.parts for s in part.get("properties", {}).values()
    ]
    if inner and all(_describes_itself(each, parameter) for each in inner):
        return True
    return _is_in_prose(parameter.name, tool)


def _describes_itself(schema: object, parent: Field) -> bool:
    part = Field("", (), schema, parent.root, is_top_level=False, is_required=False)
    members = part.keyword("properties") or {}
    return bool(part.description or part.keyword("enum")) or any(
        isinstance(each, dict) and "description" in each for each in members.values()
    )


def _is_in_prose(name: str, tool: Tool) -> bool:
    text = tool.description
    if any(mark in text for mark in (f"`{name}`", f"{name}:", f"{name} (", f"{name}=")):
        return True
    if not name.isascii():
        return name in text
    # "Gets an issue" does not explain `issue`, and "a" does not explain `a`.
    needed = 2 if stems(name) <= tool.name_stems else 1
    return (
        len(name) > 1 and sum(stems(name) <= stems(s) for s in tool.sentences) >= needed
    )
