"""YAML and JSON text as one stream of events, with YAML 1.2 scalars."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any, Literal

import yaml

MAX_NESTING = 100

Position = tuple[int, int]
Kind = Literal["scalar", "mapping", "list", "end", "alias", "merge", "invalid"]
# kind, value, text as written, anchor, position
Event = tuple[Kind, Any, str, str | None, Position]


class TextError(Exception):
    """The text cannot be read past `position`."""

    def __init__(self, message: str, position: Position) -> None:
        super().__init__(message)
        self.position = position


_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
}
_NUMBER = re.compile(
    r"(?P<int>[-+]?[0-9]+)|(?P<based>0o[0-7]+|0x[0-9a-fA-F]+)"
    r"|[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"
    r"|(?P<special>[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))"
)
_MAX_DIGITS = 1000
_CORE = "tag:yaml.org,2002:"
_TEXT_TAGS = {"!", f"{_CORE}str", f"{_CORE}timestamp"}
_VALUE_TAGS = {f"{_CORE}{n}" for n in ("int", "float", "bool", "null", "map", "seq")}
_NO_BREAK_IN_SYNTAX = re.compile(r"[ -]*([\w$.-]+:)?\xa0")
_HINTS = {
    "mapping values are not allowed": "quote text that holds ': ', or check the indentation",
    "cannot start any token": "indent with spaces, not tabs, and quote text that starts with @, ` or %",
    "tab character": "indent with spaces, not tabs",
    "unknown escape character": "use single quotes around text with backslashes",
    "hexdecimal number": "use single quotes around text with backslashes",
    "invalid Unicode character escape": "write the character itself",
    "did not find expected key": "check the indentation, and quote text that starts with a quote, { or [",
    "did not find expected ','": "close the bracket, and quote text that holds ? : , [ ] { or }",
    "maximum nesting depth": f"nothing may be nested more than {MAX_NESTING} levels deep",
    "unexpected end of stream": "close the quote",
}


def plain_value(text: str) -> Any:
    """What an unquoted scalar means. Raises ValueError for a number JSON lacks."""
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "0123456789+-." or not (match := _NUMBER.fullmatch(text)):
        return text
    if match["special"] or len(text) > _MAX_DIGITS:
        raise ValueError(text)
    if match["int"] or match["based"]:
        return int(text, 10 if match["int"] else 0)
    if math.isinf(number := float(text)):
        raise ValueError(text)
    return number


def _plain_event(text: str, anchor: str | None, at: Position) -> Event:
    try:
        return "scalar", plain_value(text), text, anchor, at
    except ValueError:
        message = (
            f"{text[:20]} is not a number that JSON can hold; quote it if it is text"
        )
        return "invalid", message, text, anchor, at


def _pasting_fault(text: str, line: int) -> TextError | None:
    """What a paste from a web page or a chat left on this line or just above it."""
    lines = text.split("\n", line)
    for number in range(max(line - 1, 1), min(line, len(lines)) + 1):
        if found := _NO_BREAK_IN_SYNTAX.match(lines[number - 1]):
            message = "this is a no-break space; replace it with a plain one"
            return TextError(f"invalid YAML: {message}", (number, found.end()))
        if lines[number - 1].startswith("```"):
            message = "this line is Markdown's fence around code; remove it"
            return TextError(f"invalid YAML: {message}", (number, 1))
    return None


def yaml_events(text: str) -> Iterator[Event]:
    try:
        yield from _yaml_events(text)
    except yaml.MarkedYAMLError as error:
        problem = error.problem or "cannot be read"
        mark, opened = error.problem_mark, error.context_mark
        if opened and mark and opened.line != mark.line:
            problem += f" {error.context} that starts on line {opened.line + 1}"
        hint = next((f"; {h}" for key, h in _HINTS.items() if key in problem), "")
        at = (mark.line + 1, mark.column + 1) if mark else (1, 1)
        fault = TextError(f"invalid YAML: {problem}{hint}", at)
        raise _pasting_fault(text, at[0]) or fault from None
    except yaml.reader.ReaderError as error:
        before = text.encode()[: error.position].decode(errors="ignore")
        raise TextError(
            "invalid YAML: a control character stands here; remove it",
            position_after(before),
        ) from None
    except UnicodeDecodeError:
        raise TextError("invalid YAML: a %-escape is not UTF-8", (1, 1)) from None


def position_after(text: str) -> Position:
    return text.count("\n") + 1, len(text) - text.rfind("\n")


def yaml_parser(text: str) -> Any:
    """libyaml's parser, or PyYAML's own where that is not installed."""
    return getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)


def _yaml_events(text: str) -> Iterator[Event]:
    for event in iter(yaml_parser(text).get_event, None):
        kind = type(event)
        if kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            yield "end", None, "", None, (0, 0)
            continue
        mark = event.start_mark
        at = (mark.line + 1, mark.column + 1)
        tag = getattr(event, "tag", None)
        if tag and tag not in _TEXT_TAGS and tag not in _VALUE_TAGS:
            raise TextError(f"the tag {tag} is not supported; quote or remove it", at)
        if kind is yaml.ScalarEvent:
            value = event.value
            if tag in _TEXT_TAGS or (event.style and not tag):
                yield "scalar", value, value, event.anchor, at
            elif value == "<<":
                yield "merge", value, value, event.anchor, at
            else:
                yield _plain_event(value, event.anchor, at)
        elif kind is yaml.MappingStartEvent:
            yield "mapping", None, "", event.anchor, at
        elif kind is yaml.SequenceStartEvent:
            yield "list", None, "", event.anchor, at
        elif kind is yaml.AliasEvent:
            yield "alias", event.anchor, "", None, at


_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]\n]|[^\s{}\[\],:"]+')
SURROGATE = re.compile("[\ud800-\udfff]")


def json_error(text: str) -> TextError | None:
    try:
        json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        return TextError(f"invalid JSON: {error.msg}", (error.lineno, error.colno))
    except RecursionError:
        return None  # Reported later by the nesting limit, with its line.
    return None


def json_events(text: str) -> Iterator[Event]:
    """Events of valid JSON. YAML parsers refuse some of it, such as paired escapes."""
    line, line_start = 1, -1
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        at = (line, match.start() - line_start)
        if token == "\n":
            line, line_start = line + 1, match.start()
        elif token[0] == '"':
            value = json.loads(token) if "\\" in token else token[1:-1]
            if not value.isascii() and SURROGATE.search(value):
                message = (
                    "this text holds half of a surrogate pair; complete or remove it"
                )
                yield "invalid", message, token, None, at
            else:
                yield "scalar", value, value, None, at
        elif token in "{[":
            yield "mapping" if token == "{" else "list", None, "", None, at
        elif token in "}]":
            yield "end", None, "", None, at
        elif token.endswith(("NaN", "Infinity")):
            yield "invalid", f"{token} is not a JSON number", token, None, at
        else:
            yield _plain_event(token, None, at)
