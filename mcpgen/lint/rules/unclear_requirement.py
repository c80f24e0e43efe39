"""An argument that the schema lets a caller leave out, though the call needs it.

Either it is the very thing that the tool acts on, or its id, or it is "required if"
another argument has some value, and that one has no default. Or the tool does several
jobs, and nothing says which needs what. The model leaves it out. On a server that
requires next to nothing, this is one finding. An optional object to store is info.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from mcpgen.lint.arguments import SELECTORS, Argument
from mcpgen.lint.needs.presence import (
    is_needed,
    is_needed_to_create,
    is_the_payload,
)
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.subject import TOPICS, Problem, Server, Tool
from mcpgen.lint.wording import listed
from mcpgen.lint.words import stems

SEVERITY = "warning"
BAD = """
tools:
  get_invoice:
    description: Returns one invoice's vendor, due date and payment status.
    annotations: {readOnlyHint: true}
    input:
      properties:
        invoice_id: {type: string, description: Such as INV-8303.}
"""
GOOD = BAD + "      required: [invoice_id]\n"

_ONLY_IF = Phrases(
    r"""
    (?:required|mandatory|needed|must_be_(?:set|provided|given|specified))_(?:only_)?
    (?:if|when)_(?:the_)?[`'"]?(?P<other>[\w]+)[`'"]?_?(?:is_|==?|equals_)
    (?!(?:not_)?(?:provided|given|set(?!_to)|specified|present|used|empty|omitted|absent
        |missing|true|false|enabled|null)\b)
    """,
    cues="required mandatory needed must_be",
)
_COMPOSED = {"anyOf", "oneOf", "allOf", "if", "dependentRequired", "minProperties"}
_AMBIENT = 3
_TARGET = (
    f"the tool acts on {TOPICS}, but it is optional;"
    " add it to `required`, or say what happens without it"
)
_SEVERAL = 3
_NEARLY_ALL = 0.8
_ACTIONS = (
    f"nothing says which arguments each value of {TOPICS} needs;"
    " say so, or make a tool of each"
)


def check(server: Server) -> Iterator[Problem]:
    top = [each for each in server.english_arguments if each.field.is_top_level]
    if _never_requires(server):
        yield from _all_optional(top)
        return
    defaulted = Counter(each.name for each in top if _has_default_key(each))
    for argument in top:
        if _selects_unexplained_actions(argument):
            yield argument.problem(_ACTIONS)
        if argument.field.is_required or _is_composed(argument.tool):
            continue
        # An id that defaults to null on many tools stands for "the one that is open".
        is_ambient = defaulted[argument.name] >= _AMBIENT
        if not is_ambient and is_needed(argument):
            yield argument.problem(_TARGET)
        elif not is_ambient and is_the_payload(argument):
            # A model that has something to store sends it anyway.
            yield argument.problem(_TARGET, is_minor=True)
        elif other := _undecided_condition(argument):
            yield argument.problem(
                f"whether {TOPICS} must be given depends on `{other}`, which is optional"
                f" and has no default; require `{other}`, or state its default"
            )


def _is_composed(tool: Tool) -> bool:
    return not _COMPOSED.isdisjoint(tool.schema("inputSchema"))


def _never_requires(server: Server) -> bool:
    """Whether so few of its tools require anything that `required` was likely forgotten."""
    taking = [each for each in server.offered if each.parameters]
    lax = sum(not each.required for each in taking)
    return lax > _SEVERAL and lax >= len(taking) * _NEARLY_ALL


def _all_optional(arguments: list[Argument]) -> Iterator[Problem]:
    """One finding for the server, since the fault is one."""
    needed: dict[Tool, list[Argument]] = defaultdict(list)
    for each in arguments:
        is_open = not (each.field.is_required or _is_composed(each.tool))
        if is_open and (is_needed(each) or is_needed_to_create(each)):
            needed[each.tool].append(each)
    for tool, found in needed.items():
        message = _TARGET.replace(TOPICS, listed([each.name for each in found]))
        yield Problem(message, tool, found[0].field.path, topic="required")


def _selects_unexplained_actions(argument: Argument) -> bool:
    """Whether it picks one of several jobs, and no text ties an argument to any."""
    tool, actions = argument.tool, argument.field.keyword("enum") or ()
    if argument.name not in SELECTORS or len(actions) < _SEVERAL:
        return False
    optional = [each for each in tool.parameters if not each.is_required]
    jobs = stems(" ".join(map(str, actions))) - tool.name_stems
    prose = f"{tool.description} {argument.description}"
    tied = sum(
        each.name in prose or not jobs.isdisjoint(stems(each.description))
        for each in optional
    )
    is_silent = not any(jobs & stems(each.description) for each in optional)
    return (
        argument.field.is_required
        and len(optional) >= _SEVERAL
        and tied * 2 < len(optional)
        and (is_silent or sum(not each.description for each in optional) > _SEVERAL)
    )


def _has_default_key(argument: Argument) -> bool:
    return any("default" in part for part in argument.field.parts)


def _undecided_condition(argument: Argument) -> str:
    match = _ONLY_IF.search(argument.description)
    for other in argument.tool.arguments if match else ():
        if (
            match
            and other.name == match["other"]
            and not other.field.is_required
            and other.field.keyword("default") is None
            and not re.search(r"(?i)default|omit|if not|infer|detect", other.told)
        ):
            return other.name
    return ""
