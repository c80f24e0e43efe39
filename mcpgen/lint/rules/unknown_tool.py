"""A mention of a tool that does not exist.

This is what a rename leaves behind. The model follows the advice, and its call fails.
In rule set 2 it is info if the name differs from a tool's only in style, if the text
does not advise calling it, or if one of the server's tools runs unlisted ones.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from mcpgen.lint import english
from mcpgen.lint.mentions import (
    Mention,
    SimilarNames,
    is_camel_case,
    is_data,
    mentions,
    schema_words,
)
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.subject import Problem, Server, Text
from mcpgen.lint.words import stem, word_set, words

SEVERITY = "warning"
BAD = """
tools:
  get_invoice:
    description: Returns an invoice's vendor and due date. For its number, use find_invoices.
    annotations: {readOnlyHint: true}
  list_invoices:
    description: Lists unpaid invoices with their numbers, oldest first.
    annotations: {readOnlyHint: true}
"""
GOOD = BAD.replace("find_invoices", "list_invoices")

_CALLED = Phrases(
    r"(?:call|calling|invoke|see|try|check|see_also:?|related:)_(?:the_)?$"
)
_PLAINLY_CALLED = Phrases(r"(?:call|calling|invoke|tool)_(?:the_)?$")
_DENIED = Phrases(r"(?:is|are|has)_no_$")
_USED = Phrases(r"""
    (?:use|using|run|via|prefer|with|through|by|from|before|after|unlike|over
        |instead_of)_(?:the_)?$
""")
_ADVICE = Phrases(r"""
    (?:use|using|call|calling|run|try|see|via|with|from|by|prefer|before|after|tool|to)
    _(?:the_)?(?:\S+_(?:or|and)_|\S+,_)*$
""")
_RUNS_OTHER_TOOLS = re.compile(r"(?i)(?:call|execute|run|invoke)[-_]?(?:\w+_)?tool$")
_IS_A_TOOL = Phrases(r"(?:is_(?:the|a)_(?:\w+_)?)?tool")
_RUN = Phrases(r"""
    (?:run|prefer|pass(?:ed)?_(?:\w+_)?to|afterwards,|follow_(?:up_|it_|this_)?with|(?:pair|combine)_(?:it_)?with)_$
""")
_AS_A_TOOL = Phrases(r"""
    tool|instead|first|beforehand|afterwards?|does|returns|lists|gives
""")
_AS_A_FIELD = Phrases(r"""
    [=:].*|returned_(?:in|by)|contains
    |(?:param(?:eter)?|arg(?:ument)?|flag|option|field|property|scope|permission|event
        |prompt|resource|operation|action|mode|error
        |to_true|is_(?:true|false|set))s?
""")
_FIELD_ENDINGS = word_set(
    "id ids at url key type only time date count score name size limit mode before after"
)
_AMONG_FIELDS = Phrases(r"""
    has|have|holds?|includes?|including|fields?|returns?|each|e\.g|such_as|one_of
    |values?|types?|events?|set|pass|like|operations?|actions?|modes?|example
""")


def check(server: Server) -> Iterator[Problem]:
    known = _known_names(server)
    openings = {stem(word) for name in server.tool_names for word in words(name)[:1]}
    has_hyphens = any("-" in name for name in server.tool_names)
    has_camel_case = any(map(is_camel_case, server.tool_names))
    has_catalog = any(map(_RUNS_OTHER_TOOLS.search, server.tool_names))
    similar = SimilarNames(server.tool_names)
    for text in server.prose:
        if text.path[0] == "outputSchema":
            continue
        unknown = [
            each
            for each in mentions(text.sentences)
            if each.name.lower() not in known
            and (each.is_code or has_hyphens)
            and (
                _is_tool(each, openings, in_parameter=len(text.path) > 1)
                or (server.ruleset > 1 and _is_called_a_tool(each, openings))
            )
            and not _is_something_else(each, text, has_camel_case=has_camel_case)
        ]
        for name in dict.fromkeys(each.name for each in unknown):
            guess = similar.closest(name, but=text.tool.name if text.tool else "")
            advice = f"did you mean `{guess}`?" if guess else "correct or remove it"
            message = f"{text.label} names `{name}`, which is not a tool here; {advice}"
            problem = text.problem(message, name)
            if server.ruleset > 1:
                # A model finds the tool whose name differs only in style.
                is_styled = is_camel_case(name) and not has_camel_case
                is_near = is_styled or (guess and words(guess) == words(name))
                is_advised = any(_is_advised(m) for m in unknown if m.name == name)
                is_minor = is_near or has_catalog or not is_advised
                problem = replace(
                    problem, topic=name, weight="minor" if is_minor else "full"
                )
            yield problem


def _is_advised(mention: Mention) -> bool:
    """Whether the model is told to call it, and not merely that it exists."""
    return bool(_ADVICE.search(mention.before) or _AS_A_TOOL.match(mention.after))


def _known_names(server: Server) -> set[str]:
    known = {*server.tool_names, *server.other_names, *(t.name for t in server.tools)}
    for tool in (*(server.parent.tools if server.parent else ()), *server.tools):
        known |= schema_words(tool)
        # Prose may write `hold_url` for the argument `HoldUrl`.
        known |= {"_".join(words(each.name)) for each in tool.parameters}
        # A server that is mounted under a prefix speaks of its tools without it.
        prefix, _, rest = tool.name.partition("_")
        if stem(prefix) not in english.VERBS:
            known.add(rest)
    return {name.lower() for name in known}


def _is_something_else(mention: Mention, text: Text, *, has_camel_case: bool) -> bool:
    """Whether it is a field, a key, a brand or a function, unless it is plainly called."""
    if _DENIED.search(mention.before):
        return True
    if _IS_A_TOOL.match(mention.after) or _PLAINLY_CALLED.search(mention.before):
        return False
    is_advised = _CALLED.search(mention.before) or _RUN.search(mention.before)
    reads = stem(words(mention.name)[0]) in english.READ_VERBS
    if is_camel_case(mention.name) and not (has_camel_case or is_advised or reads):
        return True
    others = {each.name for each in mentions([mention.sentence]) if each.is_code}
    server = text.tool.server if text.tool else None
    is_among_values = (
        server and len(others) > 2 and others.isdisjoint(server.tool_names)
    )
    return bool(is_among_values) or is_data(mention, text.text)


def _is_called_a_tool(mention: Mention, openings: set[str]) -> bool:
    """As in "the get-orders tool" and "use the order_list_tool"."""
    first, *rest = words(mention.name)
    if mention.after.startswith("tool"):
        return bool(rest) and stem(first) in openings & english.VERBS
    return rest[-1:] == ["tool"] and bool(_USED.search(mention.before))


def _is_tool(mention: Mention, openings: set[str], *, in_parameter: bool) -> bool:
    parts = words(mention.name)
    if _AS_A_FIELD.match(mention.after):
        return False
    if mention.is_code and _IS_A_TOOL.match(mention.after):
        return True
    if len(parts) < 2:
        is_advice = _USED.search(mention.before) and mention.after.startswith("instead")
        return bool(is_advice) and not in_parameter and stem(parts[0]) in english.VERBS
    is_called = bool(_CALLED.search(mention.before))
    is_used = is_called or bool(_USED.search(mention.before))
    acts = bool(_AS_A_TOOL.match(mention.after))
    first = stem(parts[0])
    if not mention.is_code:
        return (
            first in openings
            and is_used
            and parts[1] not in ("only", "level", "based", "in", "up")
        )
    if is_called or (is_used and acts):
        verbs = {first, stem(parts[-1])} & (openings | english.VERBS)
        lead = mention.before[-12:].lower()
        return acts or bool(verbs) or "call" in lead or ":" in lead
    # `created_at` and `search_mode` are fields: a tool has a bare verb and an object.
    is_outcome = parts[-1].endswith("ed") and first not in openings & english.READ_VERBS
    if is_outcome or parts[0].endswith(("ed", "ing", "ion")):
        return False
    if parts[-1] in _FIELD_ENDINGS and "by" not in parts:
        return False
    is_action = (
        first in openings | english.VERBS or stem(parts[-1]) in english.READ_VERBS
    )
    if in_parameter:
        return first in openings & english.VERBS and (is_used or acts)
    if _RUN.search(mention.before) or (is_action and (is_used or acts)):
        return True
    if mention.is_string:
        return False
    if first in english.READ_VERBS:
        return True
    return first in english.VERBS and not _AMONG_FIELDS.search(mention.before)
