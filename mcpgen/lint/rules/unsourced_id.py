"""An id that no tool gives out, with no word on where it comes from.

People do not know such ids by heart, so the model makes one up or passes a name. Say
which tool returns it, or where a person finds it, or show one. A record's number is
info, since people cite those and most results hold them.
"""

import re
from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.arguments import Argument
from mcpgen.lint.needs.evidence import names_a_source
from mcpgen.lint.subject import TOPICS, Problem, Server, Tool
from mcpgen.lint.words import stem, stems, words

SEVERITY = "warning"
BAD = """
tools:
  list_invoices:
    description: Lists unpaid bills with their due dates.
    annotations: {readOnlyHint: true}
    input:
      properties:
        ledger_id: {type: string, description: The ID of the ledger.}
      required: [ledger_id]
  list_vendors:
    description: Lists suppliers with their payment terms.
    annotations: {readOnlyHint: true}
  get_balance:
    description: Returns the cash at hand today, in cents.
    annotations: {readOnlyHint: true}
"""
GOOD = BAD.replace(
    "The ID of the ledger.", '"From the address of its page, such as L-7."'
)

_FEWEST_TOOLS = 3
_GIVING_VERBS = stems("""
    list search find lookup query browse create add new start open register upload submit
    resolve discover connect launch post send init initialize
""")
# People have these at hand, or they are public, or the first call gives them.
_KNOWN_TO_PEOPLE = stems("""
    order invoice ticket booking reservation case claim customer employee patient student
    tracking shipment parcel tax transaction payment product issue video policy loan arxiv
    chain bundle program parent session account source
""")
_NAMED_IN_REQUESTS = stems(
    "team status state type category division league region priority"
)
_ON_ONE_THING = stems("delete remove cancel")
_THINGS = stems("type user job task app agent record workflow service database")
_PLAIN = english.FILLER | stems("uuid guid uid optional must belong")
_MESSAGE = (
    f"no tool here seems to give out {TOPICS}, and nothing says where it comes from;"
    " name its source, or show one"
)


def check(server: Server) -> Iterator[Problem]:
    wanted = [each for each in server.english_arguments if _is_opaque(each)]
    if not wanted or len(server.offered) < _FEWEST_TOOLS:
        return
    if any(map(_finds_anything, server.offered)):
        return
    givers = {thing for tool in server.offered for thing in _gives(tool)}
    explained = {each.name for each in server.english_arguments if _is_sourced(each)}
    explained |= {each.name for each in wanted if _subject_of(each) in givers}
    for argument in wanted:
        if givers.isdisjoint(_things(argument)) and argument.name not in explained:
            is_cited = argument.is_number and not _is_a_numeric_filter(argument)
            yield argument.problem(_MESSAGE, is_minor=is_cited)


def _finds_anything(tool: Tool) -> bool:
    """A tool that is called just `search` may give out any id."""
    rest = tool.name_stems - tool.server.subject_stems - english.VERBS - english.FILLER
    return "search" in tool.name_stems and words(tool.name)[-1] == "search" and not rest


def _things(argument: Argument) -> set[str]:
    """What it identifies, by its name and as in "The id of the workflow"."""
    said = re.search(
        r"(?i)\b(?:id|identifier) of (?:the|an?) (\w+)", argument.description
    )
    things = {argument.identifies, stem(said[1].lower()) if said else ""}
    if "org" in things:
        things.add(stem("organization"))
    return set(map(english.meaning, things - {""}))


def _subject_of(argument: Argument) -> str:
    """What the only id of a tool stands for: `thread_id` is a post's, in `delete_post`."""
    tool = argument.tool
    last = (words(tool.name) or [""])[-1]
    is_only = len(tool.required) == 1
    is_of_one = tool.name_stems & _ON_ONE_THING and not last.endswith("s")
    is_a_thing = stem(last) not in english.FILLER
    return english.meaning(stem(last)) if is_only and is_of_one and is_a_thing else ""


def _is_opaque(argument: Argument) -> bool:
    return (
        (argument.field.is_required or _is_a_numeric_filter(argument))
        and argument.field.is_top_level
        and argument.identifies not in english.FILLER - _THINGS
        and (
            bool(argument.words[1:]) or argument.identifies in argument.tool.name_words
        )
        and bool(argument.identifies)
        and argument.head != "number"
        and not _is_made_here(argument)
        and "secret" not in argument.neighbours
        and argument.identifies not in _KNOWN_TO_PEOPLE
    )


def _is_a_numeric_filter(argument: Argument) -> bool:
    """A request names a team or a status, and nobody knows the number for it."""
    return argument.is_number and argument.identifies in _NAMED_IN_REQUESTS


def _is_made_here(argument: Argument) -> bool:
    """Whether the caller makes it up, for the thing that the tool creates."""
    name = words(argument.tool.name)
    if name[:1] == ["save"]:
        return True
    return "create" in name and stem(name[-1]).startswith(argument.identifies)


def _is_sourced(argument: Argument) -> bool:
    if not argument.identifies:
        return False
    said = stems(argument.description) - _PLAIN - argument.tool.name_stems
    return bool(
        argument.field.keyword("examples")
        or argument.field.keyword("enum")
        or argument.field.keyword("pattern")
        or names_a_source(argument.told, argument)
        or "refers to" in argument.description
        or re.search(r"\d|['\"`]\w+['\"`]", argument.description)
        or len(said - set(argument.words) - english.VERBS) > 2
        or set(argument.words) <= stems(argument.tool.server.instructions)
    )


def _gives(tool: Tool) -> set[str]:
    """The things whose ids its result is likely to hold."""
    things = {stem(word) for word in words(tool.name) if word.endswith("s")}
    if tool.name_stems & _GIVING_VERBS or things:
        things |= tool.name_stems | stems(" ".join(tool.sentences[:1]))
    if not tool.required:
        things |= tool.name_stems
    things |= stems(tool.description.partition("eturn")[2])
    things |= stems(" ".join(each.name for each in tool.outputs))
    needed = {each.identifies for each in tool.arguments if each.field.is_required}
    return set(map(english.meaning, things - needed))
