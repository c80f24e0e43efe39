"""JSON and TOML text."""

import json
from collections.abc import Callable
from json.encoder import encode_basestring


def json_text(value: object) -> str:
    """The content of a JSON file."""
    parts: list[str] = []
    _write_indented(value, "\n", parts.append)
    return "".join([*parts, "\n"])


def _write_indented(value: object, margin: str, write: Callable[[str], None]) -> None:
    """As `json.dumps` with `indent=2`, which takes several times as long."""
    inner = f"{margin}  "
    if isinstance(value, dict) and value:
        before = "{"
        for key, member in value.items():
            start = f"{before}{inner}{encode_basestring(key)}: "
            # Most members are text, and the call is a large part of their cost.
            if type(member) is str:
                write(start + encode_basestring(member))
            else:
                write(start)
                _write_indented(member, inner, write)
            before = ","
        write(f"{margin}}}")
    elif isinstance(value, list | tuple) and value:
        before = "["
        for member in value:
            write(before + inner)
            _write_indented(member, inner, write)
            before = ","
        write(f"{margin}]")
    elif isinstance(value, str):
        write(encode_basestring(value))
    elif isinstance(value, bool):
        write("true" if value else "false")
    else:
        write(str(value) if type(value) is int else json.dumps(value))


def toml_string(text: str) -> str:
    """A TOML string. It is a JSON one, except that DEL must be escaped too."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
