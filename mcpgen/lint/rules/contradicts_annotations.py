"""A description and annotations that disagree about the tool's effect.

Hosts skip their confirmation for a tool marked read-only or not destructive, while
the model believes the text. One of the two is misled. Rule set 2 also counts text
that replaces, overwrites or removes what was there. A tool that is named for
updating and marked as only adding is info.
"""

from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.wording import quoted
from mcpgen.lint.words import sentences, stem, stems, words

SEVERITY = "warning"
BAD = """
tools:
  clean_up_drafts:
    description: Deletes the drafts that nobody has edited for 30 days.
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  clean_up_drafts:
    description: Deletes the drafts that nobody has edited for 30 days.
    annotations: {readOnlyHint: false, destructiveHint: true}
"""

_CLAUSE = Phrases(r"""
    (?P<lead>^\W*(?:(?:this_tool|this_call|calling_(?:this|it)|this|it|(?:each|every)_\w+
        |\w+ing_(?:it|this|(?:an?|the)_\w+))_)?(?:will_)?|(?:and|then|but|also|it)_
        |[;,]_)(?P<adverbs>(?:(?:also|then
        |\w+ly)_)*)(?P<verb>[a-z]+)(?=_(?P<next>[\w']+))
""")
_OBJECT = stems("a an the it them all any every each its their that this those new one")
# Changing these changes nothing but the answer.
_HARMLESS = Phrases(r"""
    no|\w_and_\w|.*returns_(?:the|their)_sum
    |every_(?:\d+_)?(?:second|minute|hour|day|night|week|month)s?
    |(?:\w+_){0,2}(?:summary|report|preview|list|chart|diff|estimate|quote|plan|link|url
        |query|request|results?|output|response|filters?|duplicates|whitespace
        |formatting|overview|string|numbers|integers|floats|text|markdown|nothing)
""")
_NEGATION = Phrases(r"""
    not|never|no|nothing|without|\w+n't|would|whether|who|which|that|when|if|how|to|use
    |before|after
""")
_CLAIMS_READ_ONLY = Phrases(r"""
    (?:^\W*|(?:this|it)_(?:tool_|operation_|call_)?is_(?:an?_)?(?:\w+ly_)?
        |[(;]_?)read[-\ ]only(?=\W*$|[,;:)]|_(?:and|tool|operation|lookup|call))
    |(?:has|with|causes)_no_side[-\ ]effects
    |^no_side[-\ ]effects
    |(?:changes|modifies|writes|alters)_nothing(?=\W*$|[,;])
    |makes_no_changes(?=\W*$|[,;])|only_reads
    |(?:does_not|doesn't|never|won't|will_not)_(?:change|modify|modifie|alter|write)s?_
        (?:or_\w+_)?(?:anything|any_(?:data|state))(?!_else)
    |nothing_is_(?:changed|modified|written)(?=\W*$|[,;])
""")
_CONDITIONAL = Phrases(r"""
    if|when|unless|until|dry[-\_\ ]?run|default|preview|otherwise|again|already|twice
    |second|repeat\w*|with_\w+\_\w+
""")
_DONE_TO_THEM = Phrases(
    r"""
    (?:is|are|will_be|gets?)_(?:\w+ly_|then_|also_)?(?:deleted|erased|purged|wiped
        |overwritten|marked_(?:as_)?\w+|charged|debited)(?!.*\b(?:after_\d|every|nightly
        |daily|by_)\w*)
""",
    cues="deleted erased purged wiped overwritten marked charged debited",
)
_SIDE_EFFECT = Phrases(r"as_a_side[-\ ]effect|has_side[-\ ]effects", cues="effect")
_IRREVERSIBLE = Phrases(r"""
    (?:permanently|irreversibly|irrevocably)_(?:delet|remov|eras|destroy|wip|purg
        |overwrit)\w+
    |(?:delet|remov|eras|destroy|wip|purg)\w+_(?:\w+_){0,3}(?:permanently|for_good|forever)
""")
_CLAIMS_HARMLESS = Phrases(
    r"(?:^|(?:this|it)_(?:\w+_)?is_(?:an?_)?)(?:non-?|not_)destructive"
)
_FOR_GOOD = Phrases(r"""
    (?:cannot|can't|can_not)_be_(?:undone|reversed|recovered)
    |irreversible
""")
_REPEATS = Phrases(r"""
    (?:not_|non-)idempotent
    |(?:each|every)_(?:call|invocation|time_it_is_called)_(?:\w+_)?(?:creates|adds|sends
        |appends|charges|makes)
    |(?:twice|again|repeat\w*)_(?:\w+_){0,3}(?:creates|adds|sends|appends|charges
        |makes|\w+s(?=_another))_(?:\w+_)?(?:another|duplicates?|second|two|twice)
""")
# In a name these are as often nouns: `issue_details`, `post_comments`.
_ALSO_NOUNS = stems("""
    issue post record credit charge book email schedule commit store change block
    transfer refund place deploy lock archive merge push set mark pay debit close
    flag reply bill purchase sign ship forward clear
""")
_OVERWRITES = english.DESTROYING_VERBS | stems("update edit modify replace")
_TAKES_AWAY = english.DESTROYING_VERBS | stems("replace clear reset")
_LOSES_DATA = Phrases(
    r"""
    (?:overwrit(?:es?|ing)|replac(?:es?|ing)|delet(?:es|ing)|eras(?:es|ing)|clears|discards
        |removes)_(?:\w+ly_)?(?:the_|any_|all_|its_|an_)*(?:existing|previous|current|old
        |entire|whole|stored|saved)
    |(?:existing|previous|current|old)_(?:\w+_){1,3}(?:is|are|will_be|gets?)_(?:\w+ly_)?
        (?:overwritten|replaced|deleted|lost|erased|discarded|removed|cleared)
    |(?:will_be|is|are)_overwritten|(?:adds?|creates?)_or_replaces?|overwrit(?:es?|ing)_(?:it|them|if)
    """,
    cues="overwrit replac delet eras clear discard remov lost",
)
_DENIAL = Phrases(
    r"not|never|no|nothing|without|\w+n't|would|instead_of|rather_than|avoid"
)


def check(server: Server) -> Iterator[Problem]:
    for tool in server.offered:
        if tool.hint("readOnlyHint") and tool.hint("destructiveHint"):
            message = "`readOnlyHint` and `destructiveHint` are both true; keep the one that is so"
            yield Problem(message, tool, ("annotations", "destructiveHint"))
    for tool in server.described:
        found = next(_contradictions(tool), None)
        if not found and server.ruleset > 1:
            found = _destroys_despite_hints(tool)
        if found:
            hint, phrase = found
            value = str(tool.hint(hint)).lower()
            message = f"`{hint}` is {value}, but the tool says {quoted(phrase)}; correct whichever is wrong"
            yield Problem(message, tool, phrase=phrase)
        elif server.ruleset > 1 and _overwrites_by_name(tool):
            message = (
                "`destructiveHint` is false, which promises that a call only adds, but the"
                " tool changes what is stored; make it true"
            )
            verbs = tool.name_stems & _TAKES_AWAY
            yield Problem(
                message, tool, topic="changes", weight="full" if verbs else "minor"
            )


def _overwrites_by_name(tool: Tool) -> bool:
    is_additive = tool.hint("destructiveHint") is False and not tool.hint(
        "readOnlyHint"
    )
    bare = (word for word in words(tool.name) if not word.endswith(("s", "ed")))
    verbs = [each for each in map(stem, bare) if each in english.VERBS]
    return is_additive and not _OVERWRITES.isdisjoint(verbs[:1])


def _destroys_despite_hints(tool: Tool) -> tuple[str, str] | None:
    """MCP keeps `destructiveHint: false` for tools that only add."""
    if not tool.hint("readOnlyHint") and tool.hint("destructiveHint") is not False:
        return None
    hint = "readOnlyHint" if tool.hint("readOnlyHint") else "destructiveHint"
    if hint == "destructiveHint" and (
        phrase := next(_actions(tool, _TAKES_AWAY), None)
    ):
        return hint, phrase
    inputs = [s for each in tool.parameters for s in sentences(each.description[:2000])]
    for sentence in (*tool.sentences, *inputs):
        match = _LOSES_DATA.search(sentence)
        is_denied = match and _DENIAL.search(sentence[: match.start()])
        if match and not is_denied and not tool.siblings_in(sentence):
            return hint, sentence[match.start() :]
    return None


def _contradictions(tool: Tool) -> Iterator[tuple[str, str]]:
    text = " ".join(tool.sentences)
    if tool.hint("readOnlyHint"):
        for phrase in _actions(tool, english.WRITING_VERBS):
            yield "readOnlyHint", phrase
        for sentence in tool.sentences:
            match = (
                _FOR_GOOD.search(sentence)
                or _DONE_TO_THEM.search(sentence)
                or _SIDE_EFFECT.search(sentence)
            )
            if match and not _NEGATION.search(sentence[: match.start()]):
                yield "readOnlyHint", match[0]
        return
    if tool.hint("destructiveHint") is False:
        destroys = next(_actions(tool, english.DESTROYING_VERBS), None)
        if match := _IRREVERSIBLE.search(text):
            yield "destructiveHint", match[0]
        elif destroys and (
            _FOR_GOOD.search(text) or stem(words(destroys)[0]) != "remov"
        ):
            yield "destructiveHint", destroys
    if tool.hint("idempotentHint") and (match := _REPEATS.search(text)):
        yield "idempotentHint", match[0]
    if tool.hint("readOnlyHint") is False or tool.hint("destructiveHint"):
        hint = "destructiveHint" if tool.hint("destructiveHint") else "readOnlyHint"
        for sentence in tool.sentences:
            match = _CLAIMS_READ_ONLY.search(sentence)
            if not match and hint == "destructiveHint":
                match = _CLAIMS_HARMLESS.search(sentence)
            if match and not _CONDITIONAL.search(sentence):
                yield hint, match[0]


def _actions(tool: Tool, verbs: frozenset[str]) -> Iterator[str]:
    """The places where the tool is said to do one of `verbs`."""
    for index, sentence in enumerate(tool.sentences):
        for match in _CLAUSE.all_in(sentence):
            verb, rest = match["verb"].lower(), sentence[match.end() + 1 :]
            if stem(verb) not in verbs or verb.endswith(("ed", "ing", "ion", "ions")):
                continue
            opens = index == 0 and match.start() == 0
            has_object = stem(match["next"].lower()) in _OBJECT
            # Later on, a bare verb is advice to the caller: "Set the limit to 5".
            is_statement = verb.endswith("s") or index == 0 or "will" in match["lead"]
            takes_noun = stem(match["next"].lower()) not in english.FUNCTION_WORDS
            is_plain_verb = stem(verb) not in _ALSO_NOUNS and (
                opens
                or (
                    takes_noun
                    and verb.endswith("s")
                    and match["lead"][:1] not in (",", ";")
                )
            )
            is_verb = has_object or match["adverbs"] or is_plain_verb
            if not (is_statement and is_verb) or _NEGATION.search(
                sentence[: match.start()]
            ):
                continue
            refuses_input = index > 0 and verb == "rejects"
            if not (refuses_input or _HARMLESS.match(rest)):
                yield sentence[match.start("verb") :]
    yield from _named_action(tool, verbs)


def _named_action(tool: Tool, verbs: frozenset[str]) -> Iterator[str]:
    verb, *rest = words(tool.name) or [""]
    if (
        rest
        and stem(verb) in verbs - _ALSO_NOUNS
        and not verb.endswith(("s", "ed", "ing"))
    ):
        opening = stems(" ".join(words(tool.description)[:1]))
        if not opening & english.READ_VERBS and not _HARMLESS.match(" ".join(rest)):
            yield tool.name
