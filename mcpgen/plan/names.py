"""Hands out identifiers and file names. Wire names are never changed."""

import hashlib
import keyword
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NewType

Identifier = NewType("Identifier", str)

_NOT_PLAIN = re.compile("[^A-Za-z0-9 ]")
_ASCII_WORD = re.compile("[A-Za-z0-9]+")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def is_identifier(text: str) -> bool:
    """Whether Python keeps this name as it is, neither normalised nor mangled."""
    return (
        text.isidentifier()
        and not keyword.iskeyword(text)
        and not text.startswith("__")
        and unicodedata.is_normalized("NFKC", text)
        and text.isprintable()
    )


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _words(text: str) -> list[str]:
    """The runs of letters and digits, in any script."""
    if text.isascii():
        return _ASCII_WORD.findall(text)

    def kept(match: re.Match[str]) -> str:
        is_letter = f"a{match[0]}".isidentifier() and match[0].isprintable()
        return match[0] if is_letter else " "

    return _NOT_PLAIN.sub(kept, _normal(text).replace("_", " ")).split()


def python_name(text: str) -> str:
    if is_identifier(text):
        return text
    name = "_".join(_words(text)) or "value"
    if not name.isidentifier():
        return _normal(f"n{name}")
    return f"{name}_" if keyword.iskeyword(name) else name


@lru_cache(maxsize=4096)
def pascal_case(text: str) -> str:
    return _normal("".join(word[0].upper() + word[1:] for word in _words(text)))


def type_name(text: str) -> str:
    name = pascal_case(text)
    return name if name.isidentifier() else _normal(f"Type{name}")


def path_name(at: Iterable[str | int]) -> str:
    """A place in the spec as the owner of a name, such as `tools/escalate_ticket`."""
    return "/".join(map(str, at))


def file_name(text: str) -> str:
    name = re.sub(r"[^A-Za-z0-9_.-]|^\.|\.$", "_", text)[-150:]
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


class Namespace:
    """Hands out each name once.

    On a clash, the suffix is a hash of the name's owner. A count would change, and so
    rename it, whenever a neighbour was added.
    """

    def __init__(
        self, reserved: Iterable[str] = (), *, ignore_case: bool = False
    ) -> None:
        self._fold: Callable[[str], str] = str.lower if ignore_case else str
        self._reserved = frozenset(reserved)
        self._taken: set[str] = set()

    def take(self, wanted: str, owner: str) -> Identifier:
        name = wanted = f"{wanted}_" if wanted in self._reserved else wanted
        while self._fold(name) in self._taken:
            owner = hashlib.sha256(owner.encode()).hexdigest()
            name = f"{wanted.rstrip('_')}_{owner[:4]}"
        self._taken.add(self._fold(name))
        return Identifier(name)

    def take_all(self, wanted: Mapping[str, str]) -> dict[str, Identifier]:
        """Gives each owner a name. Those that need no renaming choose first."""
        order = sorted(wanted, key=lambda owner: wanted[owner] != owner)
        taken = {owner: self.take(wanted[owner], owner) for owner in order}
        return {owner: taken[owner] for owner in wanted}
