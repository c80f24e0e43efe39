"""Parameters that nothing explains.

The model has to guess their meaning and form. A parameter counts as explained if the
tool's description speaks of it, if it lists its values, or if its name is enough, as
`url` and `title` are. One that several tools share is reported once. Rule set 1
reports only names that are plainly unclear; rule set 2 adds, as info, all that are not
plainly clear. On a prompt or an optional number, only a cryptic name is a warning.
"""

from collections.abc import Iterator

from mcpgen.lint.arguments import Argument
from mcpgen.lint.fields import Field
from mcpgen.lint.quantities import kind_of
from mcpgen.lint.subject import TOPICS, Problem, Server
from mcpgen.lint.words import word_set, words

SEVERITY = "warning"
BAD = """
tools:
  list_invoices:
    description: Lists unpaid invoices, oldest first.
    annotations: {readOnlyHint: true}
    input:
      properties:
        ref: {type: string}
"""
GOOD = """
tools:
  list_invoices:
    description: Lists unpaid invoices, oldest first.
    annotations: {readOnlyHint: true}
    input:
      properties:
        ref: {type: string, description: "A purchase order's number, such as PO-1042."}
"""

_SELF_EVIDENT = word_set("""
    page perpage pagesize maxresults limit offset cursor startcursor pagetoken path url email
""")
_MESSAGE = (
    f"nothing explains {TOPICS}; add a `description`"
    " with the meaning and an example of the form"
)


def check(server: Server) -> Iterator[Problem]:
    for tool in server.offered:
        top = [each for each in tool.arguments if each.field.is_top_level]
        explained = {each.name for each in top if _is_explained(each)}
        for argument in top:
            if argument.name not in explained and _needs_explaining(argument):
                yield argument.problem(_MESSAGE, is_minor=_is_minor(argument))


def _is_minor(argument: Argument) -> bool:
    from mcpgen.lint.needs import meaning

    return meaning.is_harmless_to_guess(argument)


def _needs_explaining(argument: Argument) -> bool:
    # Most servers describe every argument, and need not wait for this to load.
    from mcpgen.lint.needs import meaning

    tool = argument.tool
    if tool.server.ruleset == 1 or tool.server.parent:
        return meaning.is_plainly_unclear(argument)
    has_own_rule = meaning.has_specific_need(argument) or kind_of(argument.field, tool)
    return not has_own_rule and meaning.must_be_guessed(argument)


def _is_explained(argument: Argument) -> bool:
    parameter = argument.field
    if argument.description or "".join(words(parameter.name)) in _SELF_EVIDENT:
        return True
    if any(part.keys() & {"enum", "const"} for part in parameter.parts):
        return True
    inner = [part["items"] for part in parameter.parts if "items" in part]
    inner += [
        s for part in parameter.parts for s in part.get("properties", {}).values()
    ]
    if inner and all(_describes_itself(each, parameter) for each in inner):
        return True
    return bool(argument.item.keyword("properties")) or argument.is_in_prose


def _describes_itself(schema: object, parent: Field) -> bool:
    part = Field("", (), schema, parent.root, is_top_level=False, is_required=False)
    members = part.keyword("properties") or {}
    return bool(part.description or part.keyword("enum")) or any(
        isinstance(each, dict) and "description" in each for each in members.values()
    )
