"""A mention of a tool or a parameter that does not exist.

This is what a rename leaves behind. The model follows the text, and its call fails.
"""

import re
from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.subject import Problem, Server, Text, Tool
from mcpgen.lint.words import pattern, stem, words
from mcpgen.spec.wording import closest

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

_NAME = re.compile(
    r"(?<![\w./@:$#{<=-])(?P<quote>[`'\"]*)(?P<name>[A-Za-z][A-Za-z0-9]*(?:[_-]+[A-Za-z0-9]+)*)"
    r"(?:\(\))?[`'\"]*(?![\w/@*(]|\.\w|-\w)"
)
_CODE_LIKE = re.compile(r"_|^[a-z]{2,}[A-Z][a-z]")
_TOOL_BEFORE = pattern(r"""
    (?:use|using|call|calling|see|try|run|invoke|via|from|with|by|prefer|unlike|than|of|after|before|to|then|or|and|is|in|for)
    _(?:the_)?(?:tool_)?$
""")
_CALL_BEFORE = pattern(r"(?:call|calling|invoke|see|try|use)_(?:the_)?$")
_TOOL_AFTER = re.compile(r" (?:tool\b|instead\b|first\b)")
_PARAMETER_BEFORE = pattern(r"""
    (?:pass|passing|set|setting|provide|supply|specify|give|send|omit|takes|accepts|requires|optional|parameter|argument
    |(?:filter|narrow|limit|restrict|control|page|sort)\w*_(?:\w+_){0,3}(?:with|using|via))_(?:(?:the|an?)_)?$
""")
_USE_BEFORE = pattern(r"(?:use|add|include|with|when|if|unless)_(?:(?:the|an?)_)?$")
_PARAMETER_AFTER = re.compile(
    r" (?:param(?:eter)?|arg(?:ument)?|flag|option|filter|input)\b"
)
_VALUE_AFTER = re.compile(
    r" ?[=:] ?(?:true|false)\b| (?:is (?:set|true|false|given|required|optional)|to (?!get|be)\w+)\b"
)
_ABOUT_RESULTS = pattern(
    r"returned|response|results?_(?:has|have|includes?)|e\.g|example|such_as|header|variable"
)
_VERBS = english.READ_VERBS | english.WRITING_VERBS


def check(server: Server) -> Iterator[Problem]:
    known = _known_names(server)
    openings = {stem(word) for name in server.tool_names for word in words(name)[:1]}
    for text in server.prose:
        if text.path[0] == "outputSchema":
            continue
        reported = set()
        for sentence in text.sentences:
            for match in _NAME.finditer(sentence):
                name = match["name"]
                if name in reported or not (
                    match["quote"].startswith("`")
                    or _CODE_LIKE.search(name)
                    or "-" in name
                ):
                    continue
                if name not in known and _is_tool(match, openings, server):
                    kind, names = "a tool of this server", server.tool_names
                elif text.tool and _is_missing_parameter(match, text, text.tool):
                    kind, names = (
                        "one of its parameters",
                        frozenset(each.name for each in text.tool.parameters),
                    )
                else:
                    continue
                reported.add(name)
                guess = closest(name, names - {text.tool.name} if text.tool else names)
                advice = f"did you mean `{guess}`?" if guess else "correct or remove it"
                yield text.problem(
                    f"{text.label} names `{name}`, which is not {kind}; {advice}", name
                )


def _own_names(tool: Tool) -> set[str]:
    """Its fields, and the values that its schemas mention."""
    values = (t.text for t in tool.texts if t.path[-1] != "description")
    return {*(each.name for each in (*tool.inputs, *tool.outputs)), *values}


def _known_names(server: Server) -> set[str]:
    known = {*server.tool_names, *server.other_names}
    for tool in server.tools:
        known |= _own_names(tool)
        # A server that is mounted under a prefix speaks of its tools without it.
        rest = tool.name.partition("_")[2]
        if stem(tool.name.partition("_")[0]) not in _VERBS:
            known.add(rest)
    return known


def _around(match: re.Match[str]) -> tuple[str, str]:
    sentence = match.string
    return sentence[max(0, match.start() - 60) : match.start()], sentence[
        match.end() : match.end() + 30
    ]


def _is_tool(match: re.Match[str], openings: set[str], server: Server) -> bool:
    name, (before, after) = match["name"], _around(match)
    parts = words(name)
    if name.isupper() or _PARAMETER_AFTER.match(after) or after.startswith(("=", ":")):
        return False
    is_code = bool(_CODE_LIKE.search(name) or match["quote"])
    if not is_code:
        in_style = any("-" in each for each in server.tool_names)
        return (
            in_style
            and stem(parts[0]) in openings
            and bool(_CALL_BEFORE.search(before))
        )
    if after.startswith(" tool"):
        return True
    # `created_at` and `updates_url` are fields; a tool's verb is a bare one.
    is_bare = not parts[0].endswith(("ed", "s", "ing"))
    if (
        len(parts) < 2
        or not is_bare
        or (
            parts[-1] in ("id", "ids", "at", "url", "key", "type") and "by" not in parts
        )
    ):
        return False
    if stem(parts[0]) in openings | english.READ_VERBS:
        return bool(
            _TOOL_BEFORE.search(before) or _TOOL_AFTER.match(after) or not before
        )
    has_verb = any(stem(part) in _VERBS for part in (parts[0], parts[-1]))
    is_called = _CALL_BEFORE.search(before)
    return bool(
        (has_verb and (is_called or _TOOL_AFTER.match(after)))
        or (
            is_called
            and (_TOOL_AFTER.match(after) or "use" not in is_called[0].lower())
        )
    )


def _is_missing_parameter(match: re.Match[str], text: Text, tool: Tool) -> bool:
    name, (before, after) = match["name"], _around(match)
    if len(text.path) > 1 or not tool.schema("inputSchema") or name.isupper():
        return False
    if not (match["quote"].startswith("`") or _CODE_LIKE.search(name)) or name in (
        "true",
        "false",
        "null",
    ):
        return False
    is_cued = (
        _PARAMETER_BEFORE.search(before)
        or _PARAMETER_AFTER.match(after)
        or (_USE_BEFORE.search(before) and _VALUE_AFTER.match(after))
    )
    if not is_cued or _ABOUT_RESULTS.search(match.string[: match.start()]):
        return False
    mentioned = {each["name"] for each in _NAME.finditer(match.string)}
    return not (
        mentioned & tool.server.tool_names - {tool.name}
        or name in _own_names(tool)
        or any(name in each.description for each in tool.inputs)
    )
