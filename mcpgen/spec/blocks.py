"""Finds the `sql` and `http` blocks of a tool or a resource."""

from typing import Any, NamedTuple

from mcpgen.backends import KINDS
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Backing


class WrittenBlock(NamedTuple):
    at: KeyPath
    kind: str
    options: JsonObject
    step_name: str | None = None

    def backing(self, **owner: Any) -> Backing:
        """`owner` is what a `Backing` knows of the tool or resource that it answers."""
        options = dict(self.options)
        source = options.pop("source")
        return Backing(
            self.at, self.kind, source, options, step_name=self.step_name, **owner
        )


def blocks_in(at: KeyPath, data: JsonObject) -> list[WrittenBlock]:
    """Its one block, or those of its steps. It has none if a handler answers it."""
    steps = [((*at, "steps", n), each) for n, each in enumerate(data.get("steps", ()))]
    return [
        WrittenBlock((*place, kind), kind, holder[kind], holder.get("as"))
        for place, holder in steps or [(at, data)]
        if (kind := next((name for name in KINDS if name in holder), None))
    ]
