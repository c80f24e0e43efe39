"""Arguments whose value can be written in several ways, of which a server takes one."""

import re

from mcpgen.lint.arguments import Argument
from mcpgen.lint.needs.evidence import (
    QUOTED,
    is_shown_by_a_namesake,
    may_tell_in_another_language,
    shows_a_value,
)
from mcpgen.lint.needs.shapes import has_known_keys
from mcpgen.lint.needs.times import DATES, is_form_told, is_time
from mcpgen.lint.needs.values import ADDRESS
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.words import stems

# These name a syntax whatever word comes before them.
_ALWAYS_A_SYNTAX = stems("cron rrule jql cql dsl")
_SYNTAX_NAMES = _ALWAYS_A_SYNTAX | stems(
    "filter expression expr recurrence where criteria rule"
)
_SYNTAX = Phrases(r"""
    syntax|query_language|dsl|(?:filter|query|search)_expression|filter_(?:query|string)
    |odata|[a-z]{1,4}ql
""")
_KNOWN_SYNTAX = Phrases(r"""
    \w*sql|graphql|regex\w*|regular_expression|glob|css|xpath|javascript|js|python|markdown
    |jsonpath|jmespath|jq|math\w*|arithmetic|substring|keywords?|contain\w*|wildcards?
    |text|names?|cypher|latex|mermaid|promql|sparql|excel|evaluate|breakpoint
    |address|search_results
""")
# A patient has a condition and a molecule a formula, so these need a second sign.
_ALSO_EVERYDAY = stems("formula condition")
_COMPUTES = stems("compute calculate calculated expression records sql")
_COORDINATES = stems("coordinate coord bbox latlng latlon bound")
_COLOURS = stems("color colour")
_COLOUR_FORMS = Phrases(r"hex\w*|rgba?|hsla?|css|names?|r,_?g,_?b|\w*\d\w*")
_INDEXES = ("index", "idx")
_COUNTING_BASE = Phrases(r"zero|one[-\ ]\w+|first|\w*\d\w*|negative")
_SCALES = stems("""
    priority severity quality confidence sensitivity rating opacity intensity level
    importance strength brightness
""")
_SCALE_ENDS = Phrases(r"\w*\d\w*|high\w*|low\w*|percent\w*|ids?|number_of|in_\w+/?s")
# For these a range is not enough, since 1 is the top in some systems.
_RANKS = stems("priority severity")
_RANK_ENDS = Phrases(
    r"high\w*|low\w*|urgent|critical|most|least|first|ids?|\d_?[=:(]_?[a-z]+"
)
_MEDIA = stems("image photo picture audio video attachment avatar thumbnail")
_MEDIA_FORMS = Phrases(r"""
    paths?|ur[il]s?|base64|names?|filenames?|ids?|links?|docker|container|slug|tag|data
""")
# Where these are about, an `image` is a container's.
_OF_CONTAINERS = stems("container deploy docker pod")
_CODED = stems("country language lang")
_OF_ADDRESSES_OR_PROGRAMS = (ADDRESS - _CODED) | stems("code pattern script snippet")
_CODE_OR_NAME = Phrases(
    r"codes?|names?|letters?|tag|\w+[-\_][A-Z]{2}|\(\w+|programming"
)
_JSON_TEXT = Phrases(
    r"""
    json[-\ ](?:string|encoded|formatted|object|array)|stringified|(?:as|in)_json|^json
    """,
    cues="json stringified",
)
_ENCODINGS = Phrases(r"hex\w*|base\d+|pem|0x\w*|wif|path|ssh|jwk")
_SAME_AS = Phrases(r"same_(?:as|forms?|formats?|syntax)", cues="same")
_SEPARATED = Phrases(
    r"\w*(?:separat|delimit)\w*|commas?|csv|json|newlines?|per_line|spaces?"
)
# A string under one of these names, in the plural, holds several values.
_LISTED = stems("""
    id tag label field column symbol ticker email recipient attendee name category type
    assignee property attribute domain path port url scope user metric code uuid event
    annotation header limit container uid
""")


def unstated_form(argument: Argument) -> str:
    """What must be stated of its form, such as "the form of the date"; or nothing."""
    if argument.is_fixed_by_schema:
        return ""
    form = _of_number(argument) if argument.is_number else _of_text(argument)
    if not form or may_tell_in_another_language(argument):
        return ""
    default = argument.field.keyword("default")
    is_shown = (isinstance(default, str) and default) or _SAME_AS.search(argument.told)
    return "" if is_shown or shows_a_value(argument.told, argument) else form


def has_usual_form(argument: Argument) -> bool:
    """Whether a model's first guess is nearly always taken, as with a phone number."""
    if argument.head in _INDEXES:
        return True
    if argument.field.is_required:
        return False
    if is_time(argument):
        # A day is sent as 2026-01-31, which nearly every server takes.
        return not argument.field.is_top_level or argument.head == "dat"
    return _is_coded(argument) or _is_phone(argument)


def is_shown_elsewhere(argument: Argument) -> bool:
    """Whether the server shows the form of a namesake, or of another date or colour."""
    shown, head = argument.tool.server.illustrated, argument.head
    if is_shown_by_a_namesake(argument) and head not in _SYNTAX_NAMES:
        return True
    if is_time(argument):
        return not (DATES.isdisjoint(argument.words) or DATES.isdisjoint(shown))
    return head in shown and head in _RANKS | _COLOURS


def _of_number(argument: Argument) -> str:
    field, head, told = argument.field, argument.head, argument.told
    if head in _INDEXES:
        has_base = field.keyword("minimum") is not None or field.keyword("default") == 0
        is_told = has_base or _COUNTING_BASE.search(told)
        return "" if is_told else "whether it counts from 0 or from 1"
    if head in _RANKS and not _RANK_ENDS.search(told):
        return "its range, and which end is which"
    if head in _SCALES and field.keyword("maximum") is None:
        is_told = _SCALE_ENDS.search(told) or field.keyword("default")
        return "" if is_told else "its range, and which end is which"
    return ""


def _of_text(argument: Argument) -> str:
    if not argument.is_text:
        return ""
    head, told = argument.head, argument.told
    if head in _COLOURS and not _COLOUR_FORMS.search(told):
        return "the form of a colour, such as #ff8800"
    if _is_media(argument) and not _MEDIA_FORMS.search(told):
        return "whether it is a path, a URL or base64"
    if _is_coded(argument) and not _CODE_OR_NAME.search(told):
        return "whether it is a code or a name, with an example"
    if _is_json(argument) and not has_known_keys(argument):
        return "an example of the JSON"
    if is_time(argument):
        form = "the form of the date or time, such as 2026-01-31"
        return "" if is_form_told(argument) else form
    if _is_a_bare_pattern(argument):
        return "whether it is a glob, a regular expression or a substring"
    if _is_a_signing_key(argument) and not _ENCODINGS.search(told):
        return "its encoding, such as hex, base58 or PEM"
    if head in ("cel", "rang") and not re.search(r"\d", told):
        return "its notation, with an example"
    if _is_phone(argument) and not re.search(r"\d|country|international|digits", told):
        return "the form of the number, such as +14155550123"
    if _is_a_point(argument) and not re.search(r"(?i)\blat|\blon|north|\d", told):
        return "the order and form of the coordinates"
    if _is_several(argument) and not _SEPARATED.search(told):
        return "how several values are separated"
    return "an example of the syntax" if _has_own_syntax(argument) else ""


def _is_media(argument: Argument) -> bool:
    field = argument.field
    if (
        field.keyword("contentEncoding")
        or argument.tool.server.name_stems & _OF_CONTAINERS
    ):
        return False
    is_a_file = argument.name == "file" and "filenam" in argument.neighbours
    return is_a_file or (argument.head in _MEDIA and field.is_top_level)


def _is_coded(argument: Argument) -> bool:
    """Whether it is a country or a language, outside an address or a program."""
    # `locale` has the same stem as `local`, so it goes by its spelling.
    is_coded = argument.head in _CODED or argument.name.lower().endswith("locale")
    is_brief = is_coded and len(argument.new_stems) <= 2
    return is_brief and argument.tool.parameter_stems.isdisjoint(
        _OF_ADDRESSES_OR_PROGRAMS
    )


def _is_json(argument: Argument) -> bool:
    # A file's content, or a tool for JSON itself, takes any.
    takes_any = argument.head == "content" or "json" in argument.tool.name_stems
    return not takes_any and bool(_JSON_TEXT.search(argument.description))


def _is_a_bare_pattern(argument: Argument) -> bool:
    is_bare = argument.head == "pattern" and not argument.description
    return is_bare and not _KNOWN_SYNTAX.search(argument.tool.description)


def _is_a_signing_key(argument: Argument) -> bool:
    is_needed = argument.field.is_required and argument.field.is_top_level
    return is_needed and argument.words[-2:] in (["public", "key"], ["privat", "key"])


def _is_a_point(argument: Argument) -> bool:
    head = argument.head
    is_said = "coordinates" in argument.description.lower() and head != "selector"
    return head in _COORDINATES or (is_said and len(head) > 1)


def _has_own_syntax(argument: Argument) -> bool:
    head, told, description = argument.head, argument.told, argument.description
    if head in _ALSO_EVERYDAY:
        is_named = bool(stems(description) & _COMPUTES)
    else:
        is_named = head in (_ALWAYS_A_SYNTAX if argument.words[1:] else _SYNTAX_NAMES)
    is_sql = argument.name == "where" and "tabl" in argument.tool.parameter_stems
    is_of_ids = "id" in stems(description) and "array" in argument.field.types
    if is_sql or is_of_ids or not (is_named or _SYNTAX.search(description)):
        return False
    return not (
        description.lower().startswith(("filter by", "only"))
        or _KNOWN_SYNTAX.search(told)
        or re.search(r"[=<>*:]", told)
        or QUOTED.search(argument.tool.description)
    )


def _is_several(argument: Argument) -> bool:
    if argument.field.types != {"string"} or stems(argument.description) & _COLOURS:
        return False
    is_plural = argument.name.endswith("s") and argument.head in _LISTED
    return is_plural or argument.description.lower().startswith(
        ("list of", "a list of")
    )


def _is_phone(argument: Argument) -> bool:
    return argument.head == "phon" or (
        argument.head in ("number", "to", "from", "recipient")
        and "phon" in stems(f"{argument.name} {argument.description}")
    )
