"""One SQL statement as text and `:name` binds, to be written out for a driver."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..errors import ToolError

MOST_MEMBERS = 10_000
"""Of an `in (:list)` that takes a parameter for each member."""


@dataclass(frozen=True)
class Bind:
    name: str
    span: tuple[int, int]
    """Where it starts and ends in the SQL."""
    membership: str = ""
    """`in` or `not in`, where the bind stands for those words and the list after them."""
    null_test: bool = False
    """Whether it is the `:name` of `:name is null`."""
    is_compared: bool = False
    """Whether it stands beside a comparison, or is the list of an `in`."""
    cast: str = ""
    """The type in `:name::type`."""
    argument_of: str = ""
    """The function in `function(..., :name, ...)`."""
    position: int = 0
    """Its index in the statement's `words`."""

    def encoded(self, value: Any, *, has_lists: bool) -> Any:
        """An object is bound as JSON text, and so is a list that cannot be an array."""
        if isinstance(value, list):
            flat = not any(isinstance(item, dict) for item in value)
            if has_lists and flat and not self.cast.startswith("json"):
                return value
        elif not isinstance(value, dict):
            return value
        return json.dumps(value, ensure_ascii=False, default=str)


@dataclass(frozen=True, eq=False)
class Statement:
    pieces: tuple[str | Bind, ...]
    words: tuple[str, ...] = ()
    """Its tokens in lower case, without comments, if it has been parsed here."""
    verb: str = "select"
    is_query: bool = True
    writes: bool = False
    """Whether it visibly changes rows. A function that it calls still may."""

    @cached_property
    def binds(self) -> list[Bind]:
        return [piece for piece in self.pieces if isinstance(piece, Bind)]

    @cached_property
    def names(self) -> list[str]:
        return [bind.name for bind in self.binds]

    def render(
        self,
        values: Mapping[str, Any],
        mark: Callable[[Bind, Any], str],
        *,
        no_members: Mapping[str, str],
        double_percent: bool = False,
    ) -> str:
        """The text for a driver. `mark` keeps a value, and gives what stands for it.

        `no_members` says how this database writes `in` and `not in` an empty list.
        """

        def show(piece: str | Bind) -> str:
            if isinstance(piece, str):
                return piece.replace("%", "%%") if double_percent else piece
            value = values.get(piece.name)
            if not piece.membership:
                return mark(piece, value)
            members = value if isinstance(value, list | tuple) else [value]
            if len(members) > MOST_MEMBERS:
                limit = f"at most {MOST_MEMBERS:,} items. Send them in parts"
                raise ToolError(f"{piece.name}: a list may have {limit}.")
            if not members:
                return no_members[piece.membership]
            return f"{piece.membership} ({', '.join(mark(piece, m) for m in members)})"

        return "".join(map(show, self.pieces))
