"""A mention of a parameter that the tool does not have.

The model passes it, and the call is refused, or worse, the filter is ignored. In rule
set 2 it is info if the name is easily matched, or is only warned against.
"""

import re
from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.mentions import Mention, is_camel_case, is_data, mentions, schema_words
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.subject import TOPICS, Problem, Server, Tool
from mcpgen.lint.wording import listed
from mcpgen.lint.words import sentences, stem, stems, words
from mcpgen.model.wording import closest

SEVERITY = "warning"
BAD = """
tools:
  list_invoices:
    description: Lists unpaid invoices, oldest first. Pass `vendor_name` for one supplier's.
    annotations: {readOnlyHint: true}
    input:
      properties:
        vendor: {type: string, description: The supplier's registered name.}
"""
GOOD = BAD.replace("vendor_name", "vendor")

_PASSED = Phrases(r"""
    (?:pass|passing|set|setting|provide|supply|specify|give|send|omit|leave|takes
        |accepts|requires|needs|optional|parameters?|arguments?|enable|turn_on|raise
        |increase|lower|(?:filter|narrow|limit|restrict|control|paginate|sort|choose
        |pick|select|request|adjust|toggle)(?:l?e?d|s)?_(?:\w+_){0,4}(?:with|using|via
        |through|by))_(?:(?:the|an?)_)?(?:`?\w+`?_(?:and|or)_)?$
""")
_DEPENDS_ON = Phrases(r"""
    (?:(?:used?|combined?|together|conjunction|along|exclusive|conflicts?|paired)_with
        |requires|(?:required|ignored|only|used|applies|valid)_(?:if|when|unless|with)
        |precedence_over|overrides|alternative_to)_(?:(?:the|an?)_)?$
""")
_RULED_OUT = Phrases(r"cannot|can't|exclusive|conflicts?")
_ORDERED_BY = Phrases(r"(?<!be\ )(?:sorted|ordered|grouped)_by_$")
_USED = Phrases(r"(?:use|add|include|with|when|if|unless)_(?:(?:the|an?)_)?$|^$")
_AS_A_PARAMETER = Phrases(r"""
    (?:param(?:eter)?|arg(?:ument)?|flag|option|filter|input|switch)s?
""")
_WITH_A_VALUE = Phrases(r"""
    [=:]_?(?:true|false|\d+)
    |(?:is_(?:set|true|false|given|required|optional|omitted)|set|enabled|to_(?:filter
        |narrow|limit|restrict|include|exclude|choose|pick|control|sort|page|skip|cap
        |change|switch|specify|set|enable|get_only)|(?:control|limit|narrow|restrict
        |filter|cap|select|default|choose|pick|set|enable|toggle|switche|ask|override
        |skip|force|adjust)s)
""")
_OF_SOMETHING_ELSE = Phrases(r"""
    returned|response|result's|e\.g|example|such_as|header|variable|each|has|have
    |tools(?=')|(?<!this\ )(?<!the\ )tool's
""")
_PLAINLY_NAMED = Phrases(r"the_(?P<name>[a-z]+)_(?:parameter|argument)")
_ARGS_SECTION = re.compile(
    r"(?m)^[ \t]*(?:Args|Arguments|Parameters):[ \t]*\n((?:[ \t]*\S.*\n?)+)"
)
_ARGS_ENTRY = re.compile(
    r"(?m)^([ \t]*(?:[-*] )?)`?([a-z]\w*)`?(?: \([^()\n]*\))?:(?!//)"
)
_NEXT_SECTION = re.compile(r"(?m)^[ \t]*[A-Z][\w ]*:")
_ORDINALS = stems("first second third last optional following above extra url path")
# Frameworks pass these to the function, and docstrings list them.
_NOT_PARAMETERS = ("ctx", "context", "self", "default", "true", "false", "null")


def check(server: Server) -> Iterator[Problem]:
    for tool in server.offered:
        if not tool.schema("inputSchema"):
            continue
        named = [m.name for m in mentions(tool.sentences) if _is_parameter(m, tool)]
        named += _plainly_named(tool) + _documented(tool.description)
        known = {*schema_words(tool), *_NOT_PARAMETERS} if named else set()
        unknown = [
            name
            for name in dict.fromkeys(named)
            if name not in known
            and name not in server.tool_names
            and not _is_one_of_a_list(name, tool)
            and not any(_spells(name, f.description) for f in tool.inputs)
        ]
        if unknown:
            guess = closest(unknown[0], (each.name for each in tool.parameters))
            advice = (
                f"did you mean `{guess}`?" if guess else "correct the text or add it"
            )
            message = f"the description names {listed(unknown)}, which the input lacks; {advice}"
            is_minor = server.ruleset > 1 and all(
                _is_easily_found(name, tool) for name in unknown
            )
            yield Problem(
                message, tool, phrase=unknown[0], weight="minor" if is_minor else "full"
            )
    if server.ruleset > 1:
        yield from _named_by_arguments(server)


def _is_easily_found(name: str, tool: Tool) -> bool:
    """Whether it is an argument in another case, a result's `next_cursor` for `cursor`,
    or an argument of the tool that it points to."""
    spellings = words(name), words(name.removeprefix("next"))
    if any(words(each.name) in spellings for each in tool.parameters):
        return True
    is_a_source = "list" in tool.name_stems and not tool.name_stems.isdisjoint(
        stems(name) - {"list"}
    )
    return name in tool.server.parameter_names and (
        is_a_source or "deprecated" in tool.own_words
    )


def _named_by_arguments(server: Server) -> Iterator[Problem]:
    """As in "Cannot be combined with `since`", where there is no `since`."""
    for argument in server.english_arguments:
        for mention in mentions(sentences(argument.description)):
            if (
                mention.is_code
                and not mention.is_string
                and _DEPENDS_ON.search(mention.before)
                and mention.name not in server.tool_names
                and words(mention.name) not in map(words, schema_words(argument.tool))
                and not is_data(mention, argument.description)
            ):
                message = (
                    f"the description of {TOPICS} names `{mention.name}`, which the input"
                    " lacks; correct the text or add it"
                )
                # To be warned against an argument that is not there spoils no call.
                yield argument.problem(
                    message, is_minor=bool(_RULED_OUT.search(mention.before))
                )


def _is_parameter(mention: Mention, tool: Tool) -> bool:
    is_cued = (
        _PASSED.search(mention.before)
        or _AS_A_PARAMETER.match(mention.after)
        or (mention.before == "With " and mention.after.startswith(","))
        or (_USED.search(mention.before) and _WITH_A_VALUE.match(mention.after))
    )
    if not (mention.is_code and is_cued) or _OF_SOMETHING_ELSE.search(mention.before):
        return False
    # "When is_partial is true" speaks of the result.
    is_a_flag_read = mention.name.startswith(
        ("is_", "has_")
    ) and mention.before.endswith(("When ", "If "))
    if is_a_flag_read or _ORDERED_BY.search(mention.before):
        return False
    if not _AS_A_PARAMETER.match(mention.after) and _is_something_else(mention, tool):
        return False
    named = {each.name for each in mentions([mention.sentence])} - {tool.name}
    return named.isdisjoint(tool.server.tool_names)


def _is_something_else(mention: Mention, tool: Tool) -> bool:
    """Whether it is a result's field, a key inside an argument, a brand or a function."""
    has_camel_case = any(is_camel_case(each.name) for each in tool.inputs)
    is_quoted = f"`{mention.name}" in mention.sentence
    if is_camel_case(mention.name) and not (has_camel_case or is_quoted):
        return True
    return is_data(mention, tool.description) or any(
        "object" in each.item.types
        and not each.item.keyword("properties")
        and (each.name in mention.sentence or len(tool.parameters) == 1)
        for each in tool.arguments
    )


def _is_one_of_a_list(name: str, tool: Tool) -> bool:
    return any(each.name == f"{name}s" for each in tool.inputs)


def _plainly_named(tool: Tool) -> list[str]:
    """As in "the force argument", but not "the first argument"."""
    found = (m["name"] for s in tool.sentences for m in _PLAINLY_NAMED.all_in(s))
    parts = stems(" ".join(each.name for each in tool.inputs))
    return [
        name for name in found if stem(name) not in english.FILLER | parts | _ORDINALS
    ]


def _documented(description: str) -> list[str]:
    """The names under a docstring's `Args:` heading."""
    section = _ARGS_SECTION.search(description)
    entries = _ARGS_ENTRY.findall(_NEXT_SECTION.split(section[1])[0]) if section else []
    return [name for indent, name in entries if indent == entries[0][0]]


def _spells(name: str, description: str) -> bool:
    """Whether a parameter's own description has it, as a value or a key."""
    return (
        f"`{name}`" in description
        or f'"{name}"' in description
        or f"'{name}'" in description
        or (len(words(name)) > 1 and name in description)
    )
