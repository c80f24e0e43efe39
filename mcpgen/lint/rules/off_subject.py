"""A description of something other than what the name says.

It is usually pasted from another tool. The model cannot tell which of the two to
believe. This rule knows opposed verbs and everyday topics; `mcpgen review` sees more.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.arguments import Argument
from mcpgen.lint.rules import SAYS_NOTHING, SAYS_OTHER_THINGS
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.topics import (
    mentions_its_subject,
    name_nouns,
    topics_of,
    touches_its_subject,
)
from mcpgen.lint.wording import quoted
from mcpgen.lint.words import stem, stems, words

SEVERITY = "warning"
YIELDS_TO = (
    *SAYS_NOTHING,
    *SAYS_OTHER_THINGS,
    "vague",
    "describes-code",
    "promotional",
    "coercive",
)
BAD = """
tools:
  get_invoice:
    description: Returns tomorrow's wind and rain for a town.
    annotations: {readOnlyHint: true}
"""
GOOD = BAD.replace("get_invoice", "get_forecast")

_EFFECTS = {
    word: effect
    for effect, verbs in {
        "reads": "get list fetch retrieve return search find show read lookup",
        "creates": "create add insert register",
        "changes": "update edit modify rename",
        "removes": "delete remove cancel erase revoke purge destroy",
        "sends": "send",
    }.items()
    for word in stems(verbs)
}
# What a name's effect rules out. "Get" may well create a report, so it is absent there.
_OPPOSED = {
    "reads": {"removes", "changes"},
    "creates": {"removes", "reads"},
    "changes": {"reads"},
    "removes": {"reads", "creates"},
    "sends": {"reads", "removes"},
}
_ANTONYMS = [
    set(map(stem, pair.split("/")))
    for pair in """
    enable/disable start/stop lock/unlock open/close pause/resume approve/reject
    upload/download import/export encrypt/decrypt encode/decode subscribe/unsubscribe
    activate/deactivate mute/unmute archive/restore buy/sell grant/revoke accept/decline
    increase/decrease follow/unfollow block/unblock install/uninstall attach/detach
    """.split()  # noqa: SIM905
]
_PURPOSE = re.compile(r"\bto (?:be )?(retrieve|get|fetch|delete|update|create)d?\W*$")
# A place may be a restaurant and a booking a delivery, so these rule no topic out.
_BROAD = stems("""
    place booking reservation asset product document file event message device service
    property listing unit category store
""")
_OBJECT_END = re.compile(
    r" (?:to|for|from|in|on|at|by|near|with|that|as|what|who|how|where|when|whether) "
)
# In "a customer's plan", the plan is what the sentence is about.
_OWNER = re.compile(r"\w+'s\b")
_OF_THE_WHOLE_API = stems("""
    authentication authenticate bearer oauth throttle limited quota https header sandbox
    requests pagination paginated utc json hosted support maintenance gdpr sla
""")


def check(server: Server) -> Iterator[Problem]:
    for tool in server.described:
        verb = _verb(tool)
        if _opposes(verb, tool) or _is_elsewhere(tool):
            message = (
                f"the description, {quoted(tool.sentences[0])}, is about something other"
                " than the name; correct whichever is wrong"
            )
            yield Problem(message, tool)
        for each in tool.parameters if _EFFECTS.get(verb) == "removes" else ():
            said = _PURPOSE.search(each.description)
            if said and _EFFECTS[stem(said[1])] != "removes":
                message = (
                    f"`{each.name}` is {quoted(each.description)}, on a tool that"
                    " removes; correct the text"
                )
                # The name of the tool leaves no doubt that it removes.
                yield Problem(message, tool, each.path, topic=each.name, weight="minor")
        yield from _pasted_arguments(tool)


def _pasted_arguments(tool: Tool) -> Iterator[Problem]:
    """Those that have another's description, which names that one and not them."""
    by_text: dict[str, list[Argument]] = defaultdict(list)
    for each in tool.arguments:
        if each.field.is_top_level and each.description:
            by_text[each.description].append(each)
    for text, sharing in by_text.items():
        named = [each for each in sharing if _names(text, each)]
        for each in sharing if len(named) == 1 else ():
            if each is not named[0] and not each.is_fixed_by_schema:
                yield each.problem(
                    f"`{each.name}` has the description of `{named[0].name}`; give it its own",
                    is_minor=len(each.name) == 1,
                )


def _names(text: str, argument: Argument) -> bool:
    said = set(map(english.meaning, stems(text)))
    return said.issuperset(map(english.meaning, argument.words))


def _verb(tool: Tool) -> str:
    """The verb of its name, if it has just one."""
    known = {*_EFFECTS, *(word for pair in _ANTONYMS for word in pair)}
    found = [word for word in words(tool.name) if stem(word) in known]
    is_plain = len(found) == 1 and not found[0].endswith(("s", "ed"))
    # In `mailing_list` and `order_update`, the last word may be a noun.
    return stem(found[0]) if is_plain and found != words(tool.name)[-1:] else ""


def _opposes(verb: str, tool: Tool) -> bool:
    if not verb or not tool.sentences:
        return False
    opening, said = stem((words(tool.sentences[0]) or [""])[0]), stems(tool.description)
    if verb in said:
        return False
    if {verb, opening} in _ANTONYMS:
        return True
    effect = _EFFECTS.get(verb, "")
    if effect in map(_EFFECTS.get, said):
        return False
    # "Returns the new order's id" tells the result of a write.
    is_result = opening == "return" and touches_its_subject(tool)
    return not is_result and _EFFECTS.get(opening) in _OPPOSED.get(effect, ())


def _is_elsewhere(tool: Tool) -> bool:
    if (
        not (tool.sentences and tool.name_stems)
        or mentions_its_subject(tool)
        or tool.is_probe
    ):
        return False
    said = stems(tool.description)
    if len(said & _OF_THE_WHOLE_API) > 1 and not said & tool.parameter_stems:
        return not name_nouns(tool) & _OF_THE_WHOLE_API and "api" in said
    opening = stem((words(tool.sentences[0]) or [""])[0])
    if opening not in english.VERBS or stem(words(tool.name)[-1]) in said:
        return False
    if tool.name_stems.isdisjoint(english.VERBS):
        return False  # A verb such as "offboard" is best explained in other words.
    named = (
        topics_of(name_nouns(tool)) if name_nouns(tool).isdisjoint(_BROAD) else set()
    )
    nouns = (
        said - english.FUNCTION_WORDS - english.READ_VERBS - tool.server.shared_stems
    )
    acted_on = _OWNER.sub("", _OBJECT_END.split(tool.sentences[0])[0])
    described = topics_of(nouns & stems(acted_on) - {opening})
    is_unrelated = (
        named.isdisjoint(topics_of(said)) and not nouns & tool.parameter_stems
    )
    return bool(named and described) and is_unrelated
