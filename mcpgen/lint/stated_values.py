"""Compares the type, default, bounds and values that a text states with a field's own."""

import re
from collections.abc import Iterator

from mcpgen.lint.fields import Field
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.words import words
from mcpgen.model.wording import shown

_NUMBER = r"-?\d{1,15}(?:,\d{3})*(?:\.\d+)?(?![\w%]|[.,:/-]\d)"
_DEFAULT = Phrases(rf"""
    (?:defaults?_to|by_default,?_(?:the_)?`?PARAMETER`?_is|default_`?PARAMETER`?_is|default(?:_value)?(?:_is|:|_?=)?)_?[`'"]?(?P<after>{_NUMBER}|[\w-]+)
    |(?P<before>{_NUMBER})_by_default
""")
_MAXIMUM = Phrases(rf"""
    (?:max(?:imum)?(?:_is|_of|:)?|at_most|up_to|as_many_as|no_more_than|capped_at)_
        (?P<most>{_NUMBER})
""")
_RANGE = Phrases(r"""
    (?:between_|from_|\()(?P<least>\d{1,15})(?:_and_|_to_
        |_?[-–]_?)(?P<most>\d{1,15})(?![.,]\d)
""")
_CHOICES = Phrases(r"""
    (?:one_of|either|(?:can|may|must)_be|(?:allowed|valid|possible)_values(?:_are)?):?_(?P<choices>[^.;()]+)
""")
_TYPE = Phrases(r"""
    (?:an?_)?(?:comma[-\ ]separated_(?=string))?(?P<type>string|integer|boolean|array)
        (?=[:,.]|_(?:of|such|like|flag|between|from)\b)
""")
_ENCODED = Phrases(r"json|encoded|separated|delimited|or|as_a_string")
_EXAMPLE = Phrases(r"e\.g|example|such_as|means")
_NOT_VALUES = ("etc", "null", "none", "omitted", "empty")


def wrong_values(sentence: str, parameter: Field) -> Iterator[str]:
    """How a sentence about the parameter disagrees with its schema."""
    yield from _wrong_default(sentence, parameter)
    yield from _wrong_bounds(sentence, parameter)
    yield from _wrong_choices(sentence, parameter)


def wrong_type(parameter: Field) -> Iterator[str]:
    """How the opening words of its description disagree with its `type`."""
    match = _TYPE.match(parameter.description)
    if (
        match
        and parameter.types
        and not _ENCODED.search(parameter.description[match.end() :])
    ):
        said = match["type"].lower()
        fitting = {said, "number"} if said == "integer" else {said}
        if fitting.isdisjoint(parameter.types):
            yield f"is described as `{said}`, but its `type` is `{min(parameter.types)}`"


def _number(text: str) -> float | None:
    return float(text.replace(",", "")) if re.fullmatch(_NUMBER, text) else None


def _wrong_default(sentence: str, parameter: Field) -> Iterator[str]:
    default = parameter.keyword("default")
    matches = [] if default is None else _DEFAULT.all_in(sentence)
    if len(matches) != 1:
        return
    said = matches[0]["after"] or matches[0]["before"]
    if isinstance(default, bool):
        is_wrong = said.lower() == str(not default).lower()
    elif isinstance(default, int | float):
        # "Defaults to 5 minutes" may be right about 300.
        has_unit = re.match(r" ?[A-Za-z]", sentence[matches[0].end() :])
        is_wrong = _number(said) not in (None, default) and not has_unit
    else:
        is_quoted = re.match("[`'\"](?!\\w)", sentence[matches[0].end() :])
        is_value = is_quoted or said in (parameter.keyword("enum") or ())
        is_wrong = bool(is_value) and said.lower() != str(default).lower()
    if is_wrong:
        yield f"is said to default to {said}, but its `default` is {shown(default)}"


def _wrong_bounds(sentence: str, parameter: Field) -> Iterator[str]:
    keyword = "maxItems" if "array" in parameter.types else "maximum"
    least, most = parameter.keyword("minimum"), parameter.keyword(keyword)
    if (least is None and most is None) or _EXAMPLE.search(sentence):
        return
    span = _RANGE.search(sentence)
    match = _MAXIMUM.search(sentence) or span
    if match and most is not None and (_number(match["most"]) or 0) > most:
        yield f"is said to go up to {match['most']}, but its `{keyword}` is {most}"
    if span and least is not None and int(span["least"]) < least:
        yield f"is said to start at {span['least']}, but its `minimum` is {least}"


def _wrong_choices(sentence: str, parameter: Field) -> Iterator[str]:
    allowed = [
        _bare(str(v)) for part in parameter.parts for v in part.get("enum") or ()
    ]
    if not allowed:
        return
    match = _CHOICES.search(sentence)
    tail = match["choices"] if match else sentence.rpartition(":")[2]
    choices = [each.strip(" .`'\"") for each in re.split(r",? or |,? and |[,|]", tail)]
    is_list = sum(_bare(each) in allowed for each in choices) >= (1 if match else 2)
    if is_list and all(re.fullmatch(r"[\w-]+", each, re.ASCII) for each in choices):
        for choice in choices:
            if _bare(choice) not in (*allowed, *_NOT_VALUES):
                yield f"is said to take `{choice}`, which is not in its `enum`"


def _bare(value: str) -> str:
    """Prose may write `PointCloud` for `POINT_CLOUD`."""
    return "".join(words(value))
