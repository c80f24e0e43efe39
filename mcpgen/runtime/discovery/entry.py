"""What a search knows of one tool."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..schema.reader import COMPOSITION, JsonObject, Schema
from ..schema.subschemas import applying

_ADDRESS = re.compile(r"(?<=\])\([^)\s]*\)|https?://\S+")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s+|(?<=。)|\n\s*\n")
_LONGEST_TEXT = 2000
_LONGEST_ARGUMENT_TEXT = 200


@dataclass(frozen=True)
class Entry:
    name: str
    summary: str
    """The title, and the first sentence of the description."""
    details: str
    """The rest of the description."""
    read_only: bool
    arguments: tuple[tuple[str, str], ...]
    """The name and description of each argument, and of the fields directly in it."""
    toolsets: tuple[str, ...]
    asks: tuple[str, ...]
    """What people would say, from the tool's examples."""

    @classmethod
    def of(
        cls, listed: JsonObject, toolsets: Sequence[str], asks: Sequence[str]
    ) -> "Entry":
        """From a tool as `tools/list` would give it."""
        text = _ADDRESS.sub("", listed.get("description", "")[:_LONGEST_TEXT]).strip()
        first, *rest = _SENTENCE_END.split(text, maxsplit=1)
        hints, schema = listed.get("annotations", {}), listed["inputSchema"]
        title = listed.get("title") or hints.get("title")
        return cls(
            name=listed["name"],
            summary=f"{title}. {first}" if title and title not in first else first,
            details="".join(rest),
            read_only=bool(hints.get("readOnlyHint")),
            arguments=tuple(_arguments(schema, schema, levels=2)),
            toolsets=tuple(toolsets),
            asks=tuple(asks),
        )


def _arguments(schema: Schema, root: Schema, levels: int) -> Iterator[tuple[str, str]]:
    for part in applying([schema], root, COMPOSITION):
        for name, field in part.get("properties", {}).items():
            text = field.get("description", "") if isinstance(field, dict) else ""
            yield name, text[:_LONGEST_ARGUMENT_TEXT]
            if levels > 1:
                yield from _arguments(field, root, levels - 1)
