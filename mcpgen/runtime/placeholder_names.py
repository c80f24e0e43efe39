"""Finds the names that a text's placeholders use."""

import re

from .placeholders import PLACEHOLDER

# In a source. A claim's name may be an address, such as https://acme.test/org.
CALLER = re.compile(r"\{caller\.([^{}\s]+)\}")


def names_in(text: str) -> list[str]:
    return [match[2] for match in PLACEHOLDER.finditer(text) if match[2]]


def lone_name(text: str) -> str | None:
    """The name, if the text is one placeholder and nothing else."""
    match = PLACEHOLDER.fullmatch(text)
    return match[2] if match else None
