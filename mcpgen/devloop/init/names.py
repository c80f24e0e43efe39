"""Names for a data file's table and columns."""

import re
import unicodedata
from pathlib import Path

from mcpgen.hosts import SAFE_NAME_LENGTH
from mcpgen.importers.names import snake_case, unused

_LONGEST_NAME = 48
_SAYS_NOTHING = re.compile(
    r"_?[0-9].*|data|dataset|export|exported|file|sheet|table|book|copy|of|final|new"
    r"|untitled|sample|test|input|output|v[0-9]+|[a-z]"
)


def table_name(data: Path, server: str) -> str:
    words = _ascii_name(data.stem).split("_")
    name = "_".join([w for w in words if w and not _SAYS_NOTHING.fullmatch(w)][:3])
    return (
        name if name and len(f"list_{name}{server}") <= SAFE_NAME_LENGTH else "records"
    )


def column_names(headers: list[str]) -> list[tuple[str, str]]:
    """For each header, its name in a result and its name as an argument.

    A header that is a good name already keeps it, whatever comes before.
    """
    kept = {each for each in headers if each == _ascii_name(each)}
    taken, names = set(kept), []
    for number, header in enumerate(headers, 1):
        plain = _ascii_name(header)
        argument = header
        if header not in kept:
            argument = unused(plain or f"column_{number}", taken, _LONGEST_NAME)
        taken.add(argument)
        is_readable = header.isprintable() and any(map(str.isalpha, header))
        field = header if is_readable and not plain else argument
        names.append((field, argument))
    return names


def _ascii_name(text: str) -> str:
    """Empty where snake_case would lose letters."""
    text = text.replace("ß", "ss").replace("%", " percent ").replace("#", " number ")
    letters = (c for c in unicodedata.normalize("NFKD", text) if c.isalpha())
    if not all(map(str.isascii, letters)):
        return ""
    return re.sub(r"^(?=[0-9])", "_", snake_case(re.sub("['’]", "", text)))
