"""JSON and TOML text."""

import json
from json.encoder import encode_basestring


def json_text(value: object) -> str:
    """The content of a JSON file."""
    return _indented(value, "\n") + "\n"


def _indented(value: object, margin: str) -> str:
    """As `json.dumps` with `indent=2`, which takes three times as long."""
    if isinstance(value, str):
        return encode_basestring(value)
    inner, entries = f"{margin}  ", []
    if isinstance(value, dict) and value:
        for key, member in value.items():
            # Most members are text, and the call is a large part of their cost.
            is_text = type(member) is str
            text = encode_basestring(member) if is_text else _indented(member, inner)
            entries.append(f"{inner}{encode_basestring(key)}: {text}")
        return f"{{{','.join(entries)}{margin}}}"
    if isinstance(value, list | tuple) and value:
        entries = [inner + _indented(member, inner) for member in value]
        return f"[{','.join(entries)}{margin}]"
    if isinstance(value, bool):
        return "true" if value else "false"
    return json.dumps(value)


def toml_string(text: str) -> str:
    """A TOML string. It is a JSON one, except that DEL must be escaped too."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
