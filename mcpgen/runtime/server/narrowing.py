"""Leaves tools out, by toolset or because they write: for a server, or for one client."""

from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import parse_qs

from ..errors import StartupError
from ..settings import FLAGS, Settings
from .refusal import Refusal


@dataclass(frozen=True)
class Narrowing:
    toolsets: frozenset[str] = frozenset()
    """If it is empty, every tool is kept."""
    read_only: bool = False

    def keeps(self, toolsets: Collection[str], read_only: bool) -> bool:
        in_set = not self.toolsets or not self.toolsets.isdisjoint(toolsets)
        return in_set and (read_only or not self.read_only)

    @classmethod
    def of_server(cls, settings: Settings, known: Collection[str]) -> "Narrowing":
        toolsets = frozenset(settings.items("TOOLSETS"))
        if unknown := toolsets.difference(known):
            raise StartupError(
                f"{settings.variable('TOOLSETS')}: there is no toolset {min(unknown)}. "
                f"The spec has {', '.join(sorted(known)) or 'none'}."
            )
        return cls(toolsets, bool(settings.flag("READ_ONLY")))

    @classmethod
    def of_client(cls, query: bytes, known: Collection[str]) -> "Narrowing":
        """Raises Refusal, so that a slip in the URL never gives more than was meant."""
        given = parse_qs(query.decode(errors="replace"), keep_blank_values=True)
        names = " ".join(given.get("toolsets", ())).replace(",", " ").split()
        flags = [FLAGS.get(each.lower()) for each in given.get("read_only", ())]
        if None in flags:
            problem = "read_only must be true or false"
        elif unknown := set(names).difference(known):
            problem = f"there is no toolset {min(unknown)[:200]}"
        else:
            return cls(frozenset(names), any(flags))
        raise Refusal(400, "bad_url", f"In the URL, {problem}.")
