"""Names in prose that look like code: `quoted`, snake_case, camelCase or kebab-case."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mcpgen.lint.subject import Tool

_NAME = re.compile(
    r"(?<![\w./@:$#{<=`'\"-])(?P<quote>[`'\"]{0,2})"
    r"(?P<name>[A-Za-z][A-Za-z0-9]*+(?:[_-]++[A-Za-z0-9]++)*+)"
    r"(?:\(\))?[`'\"]*+(?![\w/@*(]|\.\w)"
)
_CODE = re.compile(r"_|^[a-z]{2,}[A-Z][a-z]")
_MAY_HOLD_ONE = re.compile(r"[_`=-]|[a-z][A-Z]")


@dataclass(frozen=True)
class Mention:
    name: str
    is_code: bool
    """Otherwise it is hyphenated, and may be plain English."""
    is_string: bool
    """It stands in quotation marks, as values do."""
    before: str
    after: str
    sentence: str


def mentions(sentences: list[str]) -> Iterator[Mention]:
    for sentence in filter(_MAY_HOLD_ONE.search, sentences):
        for match in _NAME.finditer(sentence):
            name, (start, end) = match["name"], match.span()
            is_code = match["quote"].startswith("`") or bool(_CODE.search(name))
            is_code |= sentence.startswith(("=true", "=false"), end)
            if (is_code or "-" in name) and not name.isupper():
                is_string = match["quote"].startswith(("'", '"'))
                before = sentence[max(0, start - 80) : start]
                after = sentence[end : end + 40].lstrip()
                yield Mention(name, is_code, is_string, before, after, sentence)


def schema_words(tool: Tool) -> set[str]:
    """Its fields, and the values that its schemas hold."""
    values = (text.text for text in tool.texts if text.path[-1] != "description")
    return {*(each.name for each in (*tool.inputs, *tool.outputs)), *values}
