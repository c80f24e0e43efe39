"""A description that disagrees with the input schema.

It calls a required parameter optional or the reverse, or gives another default,
limit or set of values. The model follows the text, and the server follows the schema.
"""

import re
from collections.abc import Iterator

from mcpgen.lint.fields import Field
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.words import pattern, sentences, words
from mcpgen.spec.wording import shown

SEVERITY = "warning"
BAD = """
tools:
  list_invoices:
    description: Lists unpaid invoices, oldest first.
    annotations: {readOnlyHint: true}
    input:
      properties:
        limit: {type: integer, default: 20, description: How many to list. Defaults to 50.}
"""
GOOD = BAD.replace("Defaults to 50", "Defaults to 20")

_NUMBER = r"-?\d{1,15}(?:,\d{3})*(?:\.\d+)?(?![\w%]|[.,:/-]\d)"
_OPTIONAL = pattern(r"""
    ^\W*optional(?=\W*$|[.:,)\]]|_(?!if|when|for|unless))|\(optional\)|is_optional|(?:may|can)_be_(?:omitted|left_out)
    |^if_(?:omitted|not_(?:given|provided|specified|set))|^omit_(?:it_|this_)?(?:to|for)
""")
_REQUIRED = pattern(
    r"^\W*(?:required|mandatory)(?=\W*$|[.:)\]])|\(required\)|is_(?:required|mandatory)\W*$"
)
_CONDITIONAL = pattern(r"if|when|unless|either|or|for|only|one_of|otherwise|with")
_DEFAULT = pattern(rf"""
    (?:defaults?_to|default(?:_value)?(?:_is|:|_?=)?)_?[`'"]?(?P<after>{_NUMBER}|[\w-]+)
    |(?P<before>{_NUMBER})_by_default
""")
_MAXIMUM = pattern(
    rf"(?:max(?:imum)?(?:_is|_of|:)?|at_most|up_to|no_more_than|capped_at)_(?P<most>{_NUMBER})"
)
_RANGE = pattern(
    r"(?:between_|from_|\()(?P<least>\d{1,15})(?:_and_|_to_|_?[-–]_?)(?P<most>\d{1,15})(?![.,]\d)"
)
_CHOICES = pattern(
    r"(?:one_of|either|(?:allowed|valid|possible)_values(?:_are)?):?_(?P<choices>[^.;()]+)"
)
_NO_ARGUMENTS = pattern(
    r"(?:takes|needs|requires|accepts|has)_no_(?:arguments|parameters|inputs?)|^no_(?:arguments|parameters|inputs?)_(?:are_|is_)?(?:needed|required)|all_(?:parameters|arguments|inputs|filters)_are_optional"
)
_PAGE_SIZES = ("limit", "maxresults", "pagesize", "perpage", "maxitems")


def check(server: Server) -> Iterator[Problem]:
    for tool in server.offered:
        required = [each.name for each in tool.parameters if each.is_required]
        if required and any(map(_NO_ARGUMENTS.search, tool.sentences)):
            message = f"the description says that no argument is needed, but `{required[0]}` is required; correct one"
            yield Problem(message, tool)
        for parameter in tool.parameters:
            if conflict := next(_conflicts(tool, parameter), None):
                message = (
                    f"`{parameter.name}` {conflict}; correct the text or the schema"
                )
                yield Problem(message, tool, parameter.path)


def _conflicts(tool: Tool, parameter: Field) -> Iterator[str]:
    own = sentences(parameter.description[:2000])
    about = _sentences_about(tool, parameter)
    name = rf"\b{re.escape(parameter.name).replace('_', '[_ ]')}\b`?(?: parameter| argument| filter)?"
    told = " ".join(about)
    if parameter.is_required and parameter.path[1] == "properties":
        in_prose = told and re.search(
            rf"(?i){name} (?:is optional|\(optional|(?:may|can) be (?:omitted|left out))|(?:optional|omit|leave out|optionally \w+(?: by)?)(?: the| an?)? `?{name}",
            told,
        )
        if in_prose or any(map(_OPTIONAL.search, own)):
            yield "is described as optional, but is in `required`"
    elif not parameter.is_required and not tool.schema("inputSchema").keys() & {
        "anyOf",
        "oneOf",
        "allOf",
        "if",
    }:
        plain = [each for each in about if not _CONDITIONAL.search(each)]
        in_prose = plain and re.search(
            rf"(?i){name} (?:is (?:required|mandatory)|\(required)|must (?:provide|pass|supply|give)(?: the| an?)? `?{name}",
            " ".join(plain),
        )
        if in_prose or any(
            _REQUIRED.search(s) and not _CONDITIONAL.search(s) for s in own
        ):
            yield "is described as required, but is not in `required`"
    for sentence in (*own, *about):
        yield from _wrong_default(sentence, parameter)
        yield from _wrong_bounds(sentence, parameter)
        yield from _wrong_choices(sentence, parameter)


def _sentences_about(tool: Tool, parameter: Field) -> list[str]:
    """Those of the tool's description that speak of this parameter and no other."""
    is_page_size = "".join(words(parameter.name)) in _PAGE_SIZES
    found = []
    for sentence in tool.sentences:
        text = f" {' '.join(words(sentence))} "
        named = [p for p in tool.parameters if f" {' '.join(words(p.name))} " in text]
        counts_results = is_page_size and re.search(
            r"(?i)\b(?:returns?|lists?) (?:up to|at most) \d|\d+ (?:results|rows|items)",
            sentence,
        )
        if named == [parameter] or (
            counts_results and parameter not in named and "default" not in text
        ):
            found.append(sentence)
    return found


def _number(text: str) -> float | None:
    return float(text.replace(",", "")) if re.fullmatch(_NUMBER, text) else None


def _wrong_default(sentence: str, parameter: Field) -> Iterator[str]:
    default = parameter.keyword("default")
    matches = list(_DEFAULT.finditer(sentence))
    if default is None or len(matches) != 1:
        return
    said = matches[0]["after"] or matches[0]["before"]
    if isinstance(default, bool):
        is_wrong = said.lower() == str(not default).lower()
    elif isinstance(default, int | float):
        # "Defaults to 5 minutes" may be right about 300.
        has_unit = re.match(r" ?[A-Za-z]", sentence[matches[0].end() :])
        is_wrong = _number(said) not in (None, default) and not has_unit
    else:
        is_wrong = said != default and said in (parameter.keyword("enum") or ())
    if is_wrong:
        yield f"is said to default to {said}, but its `default` is {shown(default)}"


def _wrong_bounds(sentence: str, parameter: Field) -> Iterator[str]:
    keyword = "maxItems" if "array" in parameter.types else "maximum"
    most = parameter.keyword(keyword)
    match = _MAXIMUM.search(sentence) or _RANGE.search(sentence)
    if match and isinstance(most, int | float) and (_number(match["most"]) or 0) > most:
        yield f"is said to go up to {match['most']}, but its `{keyword}` is {most}"


def _wrong_choices(sentence: str, parameter: Field) -> Iterator[str]:
    allowed = [
        str(v).lower() for part in parameter.parts for v in part.get("enum") or ()
    ]
    if not allowed:
        return
    match = _CHOICES.search(sentence)
    tail = match["choices"] if match else sentence.rpartition(":")[2]
    choices = [
        each.strip(" .`'\"").lower() for each in re.split(r",? or |,? and |[,|]", tail)
    ]
    is_list = sum(each in allowed for each in choices) >= (1 if match else 2)
    if is_list and all(re.fullmatch(r"[\w-]+", each) for each in choices):
        for choice in choices:
            if choice not in (*allowed, "etc", "null"):
                yield f"is said to take `{choice}`, which is not in its `enum`"
