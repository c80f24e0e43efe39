"""An amount, duration or size with no unit.

A model that takes cents for dollars, or seconds for milliseconds, makes a valid call
that is wrong a hundredfold. The unit may stand in the field's name or description, in
a `unit` field beside it, in the tool's description or in the server's instructions.
In rule set 2 it is info on an optional part of another argument, on an optional one
with a default, on sizes in a drawing, on a sum with decimals that is optional, nested
or only searched by, and on a result other than a whole sum of money.
"""

import re
from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.fields import Field
from mcpgen.lint.quantities import MONEY, Kind, quantities
from mcpgen.lint.subject import TOPICS, Problem, Server, Tool
from mcpgen.lint.words import stem, stems, words

SEVERITY = "warning"
BAD = """
tools:
  snooze_alert:
    description: Silences an alert's notifications for a while.
    annotations: {readOnlyHint: false}
    input:
      properties:
        duration: {type: integer, description: How long to stay silent.}
"""
GOOD = BAD.replace("duration:", "duration_minutes:")

# "in metres", but not "in the future".
_IN_SOME_UNIT = re.compile(
    r"\bin (?:whole )?[a-z]+s\b|\bin (?:nm|bp|[kMG]?Hz)\b|\b(?:in|of) [A-Z]{3}\b|\bunits?\b|[%$€£¥°]"
)
_NEEDS_NO_UNIT = re.compile(r"(?i)\bvalues (?:can be|are) \d|\b(?:number|count) of\b")
_MESSAGE = f"no unit is given for {TOPICS}; state one in the name or the description"
_READS = english.READ_VERBS | stems("filter screen")
_DRAWS = stems("fill stroke draw drawing rectangle canvas")
_USUALLY_PLAIN = stems("length speed ttl")
_IN_PIXELS = stems(
    "window screen viewport image screenshot canvas chart graph diagram map"
)


def check(server: Server) -> Iterator[Problem]:
    for tool in server.offered:
        if english.is_foreign(tool.description):
            continue
        for field, kind in quantities(tool):
            if not _has_unit(field, kind, tool):
                is_minor = server.ruleset > 1 and _is_harmless(field, kind, tool)
                yield tool.problem(_MESSAGE, field, is_minor=is_minor)


def _is_harmless(field: Field, kind: Kind, tool: Tool) -> bool:
    """Whether a wrong guess at the unit is unlikely, or changes no call."""
    if field.path[0] == "outputSchema":
        return kind is not MONEY or field.types != {"integer"}
    if kind is MONEY:
        # A sum with decimals is not in cents, and a search by it moves no money.
        only_reads = not tool.name_stems.isdisjoint(_READS)
        is_central = field.is_required and field.is_top_level
        return "number" in field.types and (only_reads or not is_central)
    beside = tool.stems_by_parent[field.path[:-1]]
    if _is_on_a_page(beside):
        return False
    if "pixel" in kind.units and (
        {"x", "y"} <= beside or tool.server.name_stems & _DRAWS
    ):
        return True
    if field.is_required:
        return False
    has_scale = field.keyword("default") or "default" in stems(field.description)
    return (
        bool(has_scale or stems(field.name) & _USUALLY_PLAIN) or not field.is_top_level
    )


def _is_on_a_page(beside: frozenset[str]) -> bool:
    """What is placed by `left` and `top` may be in inches or points as well as pixels."""
    return {"left", "top"} <= beside


def _has_unit(field: Field, kind: Kind, tool: Tool) -> bool:
    beside = tool.stems_by_parent[field.path[:-1]]
    name = words(field.name)
    if name[:1] == ["min"]:
        del name[0]
    own = f"{field.description} {field.keyword('title') or ''} {field.keyword('format') or ''} "
    own += tool.docstring.get(field.name, ("", ""))[1]
    said = stems(re.sub(r"'s\b|\bmin\b(?=[:=.]| \d)|(?<=\d)(?=[a-zA-Z])", " ", own))
    if kind.units & (said | set(map(stem, name))) or _IN_SOME_UNIT.search(own):
        return True
    place = f"{tool.name} {own} {field.path[-3]}"
    is_on_a_page = tool.server.ruleset > 1 and _is_on_a_page(beside)
    is_on_screen = (
        "pixel" in kind.units and stems(place) & _IN_PIXELS and not is_on_a_page
    )
    if english.is_foreign(field.description) or (is_on_screen and "size" not in name):
        return True
    if field.keyword("enum") or _NEEDS_NO_UNIT.search(own) or "vector" in beside:
        return True
    if "unit" in beside or (
        kind is MONEY and "number" in field.types and "currency" in beside
    ):
        return True
    spelt_out = {unit for unit in kind.units if len(unit) > 1} - {"min"}
    return any(
        spelt_out & stems(sentence)
        and (
            stems(sentence) & (kind.names | stems(field.name))
            or _IN_SOME_UNIT.search(sentence)
        )
        for sentence in (*tool.sentences, tool.server.instructions)
    )
