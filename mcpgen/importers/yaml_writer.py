"""Data as YAML that a person can edit, and that YAML 1.1 and 1.2 read alike."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

_WIDTH = 88
# YAML wants `? key` from 1,024 characters on, and libyaml counts bytes.
_LONGEST_KEY = 240
_LONGEST_COLUMN = 12
_SPACED_SECTIONS = ("sources", "schemas", "tools", "resources", "prompts")
_RETYPED = re.compile(
    r"y|n|yes|no|on|off|true|false|null|~|=|<<|[-+]?\.(inf|nan)"
    r"|[-+]?[0-9._][0-9_.:]*(e[-+]?[0-9]+)?|[-+]?0[xob][0-9a-f_]+"
    r"|[0-9]{4}-[0-9]+-[0-9]+([t ]+[0-9]+:.*)?",
    re.IGNORECASE,
)
_NOT_PLAIN = re.compile(r"""^[-?:,\[\]{}#&*!|>'"%@`\s]|^\.\.\.|[\s:]$|: | #""")
_NOT_PLAIN_IN_FLOW = re.compile(r"[,\[\]{}?:]")
# Beyond these, text needs the escapes that only double quotes have.
_NEEDS_ESCAPE = re.compile(
    "[^\n\x20-\x7e\xa0-\u2027\u202f-\u2065\u206a-\ud7ff\ue000-\ufefe\uff00-\ufffd"
    "\U00010000-\U000dffff]"
)
_FOLD = re.compile(r"(?<=\S) (?=\S)")


def spec_text(data: Mapping[str, Any]) -> str:
    """Keys keep their order, and reading the text back gives `data` exactly."""
    lines: list[str] = []
    for key, value in data.items():
        if key in _SPACED_SECTIONS and value and isinstance(value, dict):
            lines += ["", f"{key}:"] if lines and lines[-1] else [f"{key}:"]
            for index, entry in enumerate(value.items()):
                lines += [*([""] if index else []), *_entry(*entry, "  ")]
            lines.append("")
        else:
            lines += _entry(key, value, "")
    return "\n".join(lines or ["{}"]).rstrip("\n") + "\n"


def _entry(key: str, value: Any, indent: str) -> Iterator[str]:
    written = _scalar(key)
    if len(written) > _LONGEST_KEY:
        yield f"{indent}? {written}"
        written = ""
    yield from _value(f"{indent}{written}:", value, indent + "  ")


def _value(start: str, value: Any, indent: str) -> Iterator[str]:
    """The lines of a value that follows `start`, which is `key:` or `-`."""
    room = _WIDTH - len(start) - 1
    if isinstance(value, str) and (block := _block(value, room, indent)):
        yield f"{start} {block[0]}"
        yield from block[1:]
    elif not isinstance(value, dict | list):
        yield f"{start} {_scalar(value)}"
    elif (flow := _flow(value)) and (len(flow) <= room or not value):
        yield f"{start} {flow}"
    elif flow and isinstance(value, list) and len(value) > _LONGEST_COLUMN:
        yield f"{start} ["
        yield from _filled((f"{_in_flow(item)}," for item in value), indent)
        yield f"{indent}]"
    else:
        lines = _members(value, indent)
        if start == indent[:-2] + "-":
            start = f"{start} {next(lines).removeprefix(indent)}"
        yield start
        yield from lines


def _members(value: dict[str, Any] | list[Any], indent: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _entry(key, item, indent)
    else:
        for item in value:
            yield from _value(f"{indent}-", item, indent + "  ")


def _flow(value: Any) -> str | None:
    """One line, for scalars and lists of scalars."""

    def is_flat(item: Any) -> bool:
        if isinstance(item, list):
            return not any(isinstance(each, dict | list) for each in item)
        return not isinstance(item, dict) and not (type(item) is str and "\n" in item)

    if isinstance(value, list):
        return f"[{', '.join(map(_in_flow, value))}]" if is_flat(value) else None
    if not all(map(is_flat, value.values())):
        return None
    pairs = (f"{_in_flow(key)}: {_in_flow(item)}" for key, item in value.items())
    return f"{{{', '.join(pairs)}}}"


def _in_flow(value: Any) -> str:
    if isinstance(value, list):
        return str(_flow(value))
    if isinstance(value, str) and _NOT_PLAIN_IN_FLOW.search(value):
        return _quoted(value)
    return _scalar(value)


def _block(text: str, room: int, indent: str) -> list[str] | None:
    """The header and the lines of a literal or folded block, where one suits."""
    if "\n" not in text:
        if len(text) <= room or text != text.strip() or _NEEDS_ESCAPE.search(text):
            return None
        return [">-", *_filled(_FOLD.split(text), indent)] if " " in text else None
    # A block that kept blank lines at its end would swallow those between entries.
    if not text.strip() or text.endswith("\n\n") or _NEEDS_ESCAPE.search(text):
        return None
    header = "|2" if text.lstrip("\n").startswith(" ") else "|"
    lines = [line and indent + line for line in text.removesuffix("\n").split("\n")]
    return [header if text.endswith("\n") else f"{header}-", *lines]


def _filled(words: Iterable[str], indent: str) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < _WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(indent + word)
    return lines


def _scalar(value: Any) -> str:
    if isinstance(value, float):
        # YAML 1.1 takes 1e+16 for text.
        return re.sub(r"^(-?[0-9]+)e", r"\1.0e", repr(value))
    if not isinstance(value, str):
        return json.dumps(value)
    if (
        not value
        or "\n" in value
        or _RETYPED.fullmatch(value)
        or _NOT_PLAIN.search(value)
        or _NEEDS_ESCAPE.search(value)
    ):
        return _quoted(value)
    return value


def _quoted(text: str) -> str:
    needs_escapes = "\n" in text or _NEEDS_ESCAPE.search(text)
    if ("\\" in text or '"' in text) and not needs_escapes:
        return "'" + text.replace("'", "''") + "'"
    return _NEEDS_ESCAPE.sub(_escape, json.dumps(text, ensure_ascii=False))


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
