"""Arguments that hold a date, a time or a span of time as text."""

from mcpgen.lint.arguments import Argument
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.words import stems, words

TIMES = stems("""
    date datetime time timestamp since until deadline due birthday birthdate dob expiry
""")
DATES = stems("date datetime deadline")
_LIMITS = stems("after before when from to start end at on begin min max")
_RANGES = stems("range window frame")
_SPANS = stems("""
    duration timeout ttl lookback timespan delay expiration schedule month week
""")
_NOT_A_MOMENT = stems("name condition")
_EVENTS = ("creat", "updat", "modify", "expir", "publish", "start", "end", "schedul")
_PLAIN_DATES = Phrases(
    r"yyyy\S*|hh:mm\S*|unix|epoch|natural_language|seconds|day_or_week|\w*\d\w*"
)
_STANDARDS = ("YYYY", "ISO", "RFC")
# One that picks out an existing thing is copied from an earlier result.
_OF_AN_EXISTING_THING = Phrases(
    r"timestamp_of_the_(?:\w+_){0,2}(?:message|post|thread|comment|entry)|signature"
)


def is_time(argument: Argument) -> bool:
    name, head = argument.words, argument.head
    if "format" in name or head in ("zon", "id", "field"):
        return False
    if stems(argument.description.partition("(")[0]) & _NOT_A_MOMENT:
        return False
    if head in TIMES | _SPANS:
        return not _OF_AN_EXISTING_THING.search(argument.description)
    if name[0] in TIMES:
        return head in _LIMITS | _RANGES
    if head not in _LIMITS:
        opening = stems(" ".join(words(argument.description)[:4]))
        return "dat" in opening and len(argument.new_stems) <= 2
    if argument.description:
        return bool(stems(argument.description) & TIMES)
    is_an_offset = argument.name == "start" and "limit" in argument.neighbours
    if is_an_offset or "array" in argument.field.types:
        return False
    return name[0].startswith(_EVENTS) or head in ("after", "befor")


def is_form_told(argument: Argument) -> bool:
    """Whether its own text, its tool's or the server's says how times are written."""
    everywhere = f"{argument.told} {argument.tool.server.instructions}"
    return bool(_PLAIN_DATES.search(everywhere)) or any(
        each in argument.tool.description + everywhere for each in _STANDARDS
    )
