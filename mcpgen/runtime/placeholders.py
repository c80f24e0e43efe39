"""`{name}` in a spec's text. Filling happens once, so a value is never a template."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote

# `{{name}}` stands for the literal text `{name}`. Any other brace is plain text.
_NAME = r"""[^{}\s"':]+"""
PLACEHOLDER = re.compile(rf"\{{(\{{{_NAME}\}})\}}|\{{({_NAME})\}}")


def with_whole_numbers(values: Mapping[str, Any]) -> dict[str, Any]:
    """JSON Schema counts 3.0 as an integer, and SQL and REST APIs do not."""
    return {name: _whole(value) for name, value in values.items()}


def _whole(value: Any) -> Any:
    if isinstance(value, list):
        return [_whole(item) for item in value]
    exact = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(value) if exact else value


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def fill(
    text: str, values: Mapping[str, object], show: Callable[[object], str] = as_text
) -> str:
    """An absent value is shown as the empty string."""
    return PLACEHOLDER.sub(lambda m: m[1] or show(values.get(m[2], "")), text)


def fill_uri(template: str, values: Mapping[str, object]) -> str:
    return fill(template, values, lambda value: quote(as_text(value), safe=""))
