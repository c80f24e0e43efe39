"""Arguments that take one of a fixed set of values."""

import re

from mcpgen.lint.arguments import Argument
from mcpgen.lint.needs.evidence import (
    QUOTED,
    may_tell_in_another_language,
    shows_a_value,
)
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.words import stem, stems, word_set, words

CHOICES = stems("""
    type mode status state operation op action format fmt level kind direction style
    scheme method strategy priority severity unit granularity alignment align visibility
    orientation aggregation statistic algorithm preset theme quality sort ordering policy
    serialization behavior behaviour frequency freq tier verbosity precision resolution
    permission role layout effect transition emotion tone
""")
# These name a fixed set too, but less surely, so any word of explanation is enough.
_LIKELY_CHOICES = stems("""
    category period interval metric engine provider platform scope plan stage class
    model protocol position side difficulty gender privacy access network chain exchange
    dimension measure indicator timeframe phase flavor codec compression encryption
    sentiment outcome variant
""")
_SORT_NAMES = word_set("""
    order sortorder sortby orderby groupby sortdir sortfield sortkey orderfield rankby
    expand include additionalfields
""")
# Sets that every model knows by heart.
_STANDARD_SETS = stems("mime content media http request blood currency encoding health")
# A `code` under one of these names is the server's own, unlike a country's or an airport's.
_OWN_CODES = stems("option suboption service reason product category plan rate type")
ADDRESS = stems("city country zip postal postcode street address")
# Numbers under these names are codes, not amounts.
_NUMERIC_CODES = stems("type mode status state kind category role")
_OPEN_BESIDE = {
    stem("state"): ADDRESS,
    stem("method"): stems("url path headers endpoint contract class"),
    stem("kind"): stems("namespace"),
    stem("style"): stems("prompt"),
    stem("type"): stems("coordinates"),
}
_OF_A_MODEL = stems("ai llm voice language embedding image speech text prompt")
# Beside these, the fields are the user's own.
_OF_THE_USER = stems("table collection index database object resource dataset")
_MANNERS = word_set("method mode strategy type")
_CLASSIFIERS = stems("type kind category class variant")
_STORES = stems("create update")
_DEFAULT_CLAUSE = Phrases(
    r"\((?:optional|required)\)|^optional\W|[,;(]?_?\bdefaults?\b(?:_to|_is|:|_=)?_?[^\s,;|/]+\)?"
)
_ENUMERATION = re.compile(
    r"\w['\"`]?(?:,| or| ?\|| ?/) ?['\"`]?\w|: ?\S|\(\w+\)|\d| - |="
)
_BULLETS = re.compile(r"\n\s*[-*] ")
_LISTED_BELOW = re.compile(r"(?i)(?:available|valid|supported) \w+:\s+[-*] ")
_FREE_TEXT = Phrases(
    r"free[-\ ]?(?:form|text)|arbitrary|any|custom|in_\w+_words|(?:name|id)_of|\w+_name$"
)
_BARE_CODES = Phrases(r"(?-i:[A-Z](?:,_?[A-Z]\b){3,})", cues=",")


def has_unlisted_values(argument: Argument) -> bool:
    """Whether it plainly takes one of a fixed set of values, and none is shown."""
    if argument.is_fixed_by_schema or not _is_a_choice(argument):
        return False
    if may_tell_in_another_language(argument):
        return False
    tool, own = argument.tool, argument.description
    for clause in _DEFAULT_CLAUSE.all_in(own):
        own = own.replace(clause[0], " ")
    prose = argument.told.removeprefix(argument.description)
    if _BULLETS.search(own) or (
        not own.strip() and _LISTED_BELOW.search(tool.description)
    ):
        return False
    if not own.strip() and QUOTED.search(tool.description):
        prose = tool.description
    return not (
        _ENUMERATION.search(own)
        or shows_a_value(f"{own} {prose}", argument)
        or _FREE_TEXT.search(own)
        or ": " in prose
        or re.search(r"\([^()]*(?:[,/|]| or )|\w, \w+,? or \w", prose)
        or argument.head in tool.server.listed
    )


def may_be_free_text(argument: Argument) -> bool:
    """Whether it is an optional `type` that a record stores, which users often make up."""
    field, tool = argument.field, argument.tool
    if field.is_required or field.keyword("default"):
        return False
    if argument.head not in _CLASSIFIERS:
        return False
    is_of_the_record = not tool.name_stems.isdisjoint(argument.words[:-1])
    is_stored = is_of_the_record and not tool.name_stems.isdisjoint(_STORES)
    return is_stored or not field.is_top_level


def _is_a_choice(argument: Argument) -> bool:
    tool, head = argument.tool, argument.head
    if _is_a_switch(argument) or _names_a_servers_fields(argument):
        return True
    if not argument.is_text:
        is_http = "http" in stems(argument.description)
        return argument.is_number and head in _NUMERIC_CODES and not is_http
    if is_open(argument):
        return False
    if head == "cod" and _OWN_CODES.intersection(argument.words[-2:-1]):
        return True
    if _STANDARD_SETS.intersection(argument.words[:-1]):
        return False
    if head in _LIKELY_CHOICES:
        is_one = "array" not in argument.field.types
        if is_one and (argument.field.is_required or len(argument.new_stems) <= 1):
            return True
    opening = [each for each in words(argument.description)[:3] if each != "the"][:2]
    return bool(
        head in CHOICES
        or "".join(words(argument.name)) in _SORT_NAMES
        or argument.name in tool.server.enumerated
        or opening in (["type", "of"], ["kind", "of"])
        or (opening[:1] == [argument.name] and _MANNERS.intersection(opening[1:]))
        or "predefined" in words(argument.description)[:5]
    )


def _is_a_switch(argument: Argument) -> bool:
    """Whether it reads as a boolean, and so may want `true`, `1`, `yes` or `on`."""
    is_other = argument.field.types in ({"string"}, {"number"}, {"integer"})
    return is_other and argument.description.startswith(("Whether ", "Enable "))


def _names_a_servers_fields(argument: Argument) -> bool:
    """Whether it picks fields of a result that the server shapes, unlike a table's."""
    tool = argument.tool
    return (
        argument.is_text
        and argument.field.is_top_level
        and words(argument.name)[-1:] in (["fields"], ["attributes"], ["metrics"])
        and tool.parameter_stems.isdisjoint(_OF_THE_USER)
        and tool.server.name_stems.isdisjoint({argument.head, "schema"})
        and not (tool.outputs or argument.field.keyword("default"))
    )


def is_open(argument: Argument) -> bool:
    """Whether what stands beside it shows that it takes any value, or a well-known one."""
    head = argument.head
    if head == "model":
        return _OF_A_MODEL.isdisjoint(stems(argument.name) | argument.neighbours)
    if head == "category":  # The label of a point in a chart.
        return not argument.field.is_top_level and "valu" in argument.neighbours
    company = _OPEN_BESIDE.get(head, frozenset())
    return bool(company & argument.neighbours) or (
        head == "method" and "HTTP" in argument.description
    )


def has_unexplained_codes(argument: Argument) -> bool:
    """Whether its values are single letters or numbers that nothing gives a meaning."""
    if _BARE_CODES.search(argument.description):
        return True
    values = argument.item.keyword("enum") or ()
    is_brief = (isinstance(each, int) or len(str(each)) == 1 for each in values)
    if len(values) < 3 or not all(is_brief):
        return False
    if argument.field.keyword("default") is not None and argument.is_text:
        return False
    is_code = argument.is_text or not _NUMERIC_CODES.isdisjoint(argument.words[-2:])
    is_code |= argument.head in CHOICES and all(len(str(each)) == 1 for each in values)
    shown = set(words(argument.told))
    return is_code and not any(str(each).lower() in shown - {"a"} for each in values)
