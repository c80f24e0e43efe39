"""Data as YAML that a person can edit, and that YAML 1.1 and 1.2 read alike."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

SECTIONS = ("sources", "schemas", "tools", "resources", "prompts")
"""The keys that hold named entries. A blank line goes before each entry."""

# PyYAML breaks a line at the first space past this column.
_WIDTH = 78
_LONGEST_FLOW = 60
_LONGEST_COLUMN = 12
# Plain text that some version of YAML reads as another type.
_RETYPED = re.compile(
    r"y|n|yes|no|on|off|true|false|null|~|=|<<|[-+]?\.(inf|nan)"
    r"|[-+]?[0-9._][0-9_.:]*(e[-+]?[0-9]+)?|[-+]?0[xob][0-9a-f_]+",
    re.IGNORECASE,
)
# Characters that a reviewer could not see, so they are written as escapes.
_INVISIBLE = re.compile("[\x85\u2028-\u202e\u2066-\u2069]")
_Base: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


class _Dumper(_Base):  # type: ignore[misc]
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def text(self, text: str) -> Any:
        style = None
        # A block that ends in blank lines would swallow those between entries.
        ends_blank = text.endswith("\n\n") or not text.strip()
        if ends_blank or _RETYPED.fullmatch(text) or _INVISIBLE.search(text):
            style = '"'
        elif "\n" in text:
            style = "|"
        elif len(text) > _LONGEST_FLOW and " " in text:
            style = ">"
        elif text.startswith(("{", "#")):
            style = '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def mapping(self, data: dict[str, Any]) -> Any:
        is_flow = all(map(_is_flat, data.values())) and len(str(data)) <= _LONGEST_FLOW
        return self.represent_mapping("tag:yaml.org,2002:map", data, is_flow)

    def sequence(self, data: list[Any]) -> Any:
        suits = len(data) > _LONGEST_COLUMN or len(str(data)) <= _LONGEST_FLOW
        is_flow = suits and _is_flat(data)
        return self.represent_sequence("tag:yaml.org,2002:seq", data, is_flow)


_Dumper.add_representer(str, _Dumper.text)
_Dumper.add_representer(dict, _Dumper.mapping)
_Dumper.add_representer(list, _Dumper.sequence)
_Dumper.add_representer(
    tuple,
    lambda self, entry: self.represent_mapping("tag:yaml.org,2002:map", [entry], False),
)


def spec_text(data: Mapping[str, Any]) -> str:
    """Keys keep their order, and reading the text back gives `data` exactly."""
    parts, follows_section = [], False
    for key, value in data.items():
        if key in SECTIONS and value and isinstance(value, dict):
            entries = (entry_text(*entry, indent=2) for entry in value.items())
            parts.append(f"\n{key}:\n" + "\n".join(entries))
            follows_section = True
        else:
            parts.append("\n" * follows_section + entry_text(key, value))
            follows_section = False
    return "".join(parts).lstrip("\n") or "{}\n"


def entry_text(key: str, value: Any, indent: int = 0) -> str:
    """The lines of one entry of a block mapping."""
    width = max(_WIDTH - indent, _WIDTH // 2)
    text: str = yaml.dump(
        (key, value), Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=width
    )
    text = _INVISIBLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
    return re.sub(r"(?m)^(?=.)", " " * indent, text)


def _is_flat(value: Any) -> bool:
    """Whether it is a one-line scalar, or a list of those."""
    return not any(
        isinstance(each, dict | list) or (isinstance(each, str) and "\n" in each)
        for each in (value if isinstance(value, list) else [value])
    )
