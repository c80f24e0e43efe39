"""A description that could belong to almost any tool.

It is judged by how many specific words it has beside its vague ones. A model cannot
tell from "handles various operations" whether a request is one of them. In rule set 2
it is info where an `action` lists what the tool does, where a mild hedge follows an
exact verb and subject, and on a resource or a prompt.
"""

import re
from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.arguments import SELECTORS
from mcpgen.lint.rules import SAYS_NOTHING, SAYS_OTHER_THINGS
from mcpgen.lint.signs import Signs, convincing_sign
from mcpgen.lint.subject import Problem, Server, Tool, Weight
from mcpgen.lint.topics import name_nouns
from mcpgen.lint.wording import quoted
from mcpgen.lint.words import stem, stems, word_set, words

SEVERITY = "warning"
YIELDS_TO = (*SAYS_NOTHING, *SAYS_OTHER_THINGS, "describes-code")
BAD = """
tools:
  get_invoice:
    description: Handles various billing-related things.
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  get_invoice:
    description: Returns one invoice's vendor, due date and payment status.
    annotations: {readOnlyHint: true}
"""

_LEAD_IN = english.FUNCTION_WORDS | stems(
    "tool function use used take allow responsible way"
)
_SHRUG = Signs(
    "vague",
    strong="""
    as needed/required/appropriate/necessary, when/if needed/appropriate/necessary, and so on/forth, and more/such,
    the usual/rest/needful/job/trick/magic, its thing/job/magic, the right thing, heavy lifting, all purpose, general purpose/use,
    catch all, this and that, odds and ends, you name it, takes/take care of, business logic, main/core logic/function/functionality,
    entry point, a lot/number/range/few of things/features/options, swiss army, depending on the input/context/situation,
    depending on what, what it needs/should/has, what needs, what you need/want, multi purpose
    """,
)
_QUESTIONS = stems("who what where when how which whether")
_MILD = word_set(
    "various related sometimes functionality operations etc several kind capabilities suitable actions"
)
_TAG = re.compile(r"^\[[^\]]*\] ")
_TERSE = 5
_ABSTRACT = stems("""
    data information info request input output result action operation function tool item
    process logic value object resource record detail entity job work step stuff outcome does you procedure
""")
_MOST_SPECIFICS = 5
_ADVICE = "say what it acts on and what comes back"


def check(server: Server) -> Iterator[Problem]:
    for tool in server.described:
        verbs, hedges = _vague_verbs(tool), _hedges(tool)
        specifics = len(tool.specifics(tool.own_text))
        # A lone "relevant" or "various" is ordinary prose.
        tolerated = 2 * len(verbs) + len(hedges) + (len(hedges) > 1)
        if tolerated and specifics <= min(tolerated, _MOST_SPECIFICS):
            shown = ", ".join(map(quoted, [*verbs, *hedges][:3]))
            message = f"the description is vague ({shown}); {_ADVICE}"
            is_name = not verbs and all(
                _is_a_name(w, tool) or _is_callers_choice(w, tool) for w in hedges
            )
            yield Problem(message, tool, weight="excused" if is_name else _weight(tool))
        elif specifics <= 2 and not tool.is_probe and _misses_its_subject(tool):
            message = f"the description names nothing specific; {_ADVICE}"
            is_plain = (
                _is_plain(tool)
                or _has_a_definite_object(tool)
                or _echoes_its_name(tool)
            )
            yield Problem(
                message, tool, weight="excused" if is_plain else _weight(tool)
            )
        elif (
            server.ruleset > 1
            and specifics <= 3
            and (sign := convincing_sign(tool, [_SHRUG]))
        ):
            message = f"the description is vague ({quoted(sign.phrase)}); {_ADVICE}"
            yield Problem(message, tool, weight=_weight(tool))


def _weight(tool: Tool) -> Weight:
    """In rule set 2, loose words are info where something else settles the choice."""
    if tool.server.parent:
        return "minor"
    if tool.server.ruleset == 1:
        return "full"
    has_actions = any(
        each.name == "actions" or (each.name in SELECTORS and each.keyword("enum"))
        for each in tool.parameters
    )
    return "minor" if has_actions or _says_its_name(tool) else "full"


def _says_its_name(tool: Tool) -> bool:
    """Whether it opens with an exact verb and its subject, and hedges only mildly."""
    opening = _TAG.sub("", tool.sentences[0])
    subject = name_nouns(tool) - english.FILLER
    hedges = _hedges(tool)
    return (
        stem((words(opening) or [""])[0]) in english.VERBS
        and bool(subject & stems(opening))
        and bool(hedges or len(tool.sentences) > 1)
        and _MILD.issuperset(hedges)
    )


def _is_plain(tool: Tool) -> bool:
    """Common words can be exact, as in "Who is on call" and "End the current session"."""
    said = words(tool.own_text)
    is_direct = len(said) <= _TERSE or stems(" ".join(said[:2])) & _QUESTIONS
    return bool(is_direct) and stems(tool.own_text).isdisjoint(_ABSTRACT)


def _has_a_definite_object(tool: Tool) -> bool:
    """Whether it reads something, and has a word that few tools could use."""
    opening = stem(words(tool.own_text)[0])
    return opening in english.READ_VERBS and bool(tool.specifics(tool.own_text))


def _echoes_its_name(tool: Tool) -> bool:
    """As "where a function is called" does `find_callers`."""
    openings = tuple(each[:4] for each in name_nouns(tool) if len(each) > 4)
    return "where" in tool.own_words and any(
        w.startswith(openings) for w in tool.own_words
    )


def _is_callers_choice(word: str, tool: Tool) -> bool:
    """As in "Remind me of something", where the verb is exact and the object is given."""
    verb = stem(words(tool.own_text)[0])
    return word == "something" and verb in tool.name_stems - english.FILLER


def _is_a_name(word: str, tool: Tool) -> bool:
    """As in "Get all projects from Things", or "miscellaneous" for `misc_expenses`."""
    if any(word.startswith(each) for each in tool.name_stems if len(each) > 3):
        return True
    return (
        f" {word.title()}" in tool.own_text
        and word not in tool.own_text
        and not tool.own_text.istitle()
    )


def _vague_verbs(tool: Tool) -> list[str]:
    """The main verb, if it is one such as "handles"."""
    if words(tool.own_text)[:-1] == ["does"] and not _hedges(tool):
        return ["does"]
    content = (w for w in words(tool.own_text) if stem(w) not in _LEAD_IN)
    verb = next(content, "")
    is_vague = stem(verb) in english.VAGUE_VERBS - tool.name_stems
    return [verb] if is_vague else []


def _hedges(tool: Tool) -> list[str]:
    found = dict.fromkeys(words(tool.own_text))
    # "Tasks" is no hedge where tools or parameters are named for tasks.
    hedges = (word for word in found if word in english.HEDGES)
    named = (tool.server.name_stems, tool.parameter_stems)
    return [word for word in hedges if not any(stem(word) in each for each in named)]


def _misses_its_subject(tool: Tool) -> bool:
    """It is mostly filler, and shares no word with the name or the parameters."""
    said = stems(tool.own_text) | stems(tool.own_text.replace("-", ""))
    subject = (
        (tool.name_stems | tool.parameter_stems) - english.FUNCTION_WORDS - {"get"}
    )
    return (
        english.is_english(tool.own_text)
        and len(said - english.FILLER) * 4 <= len(said)
        and not any(a.startswith(b[:4]) for a in said for b in subject)
    )
