"""What a kind of back end, such as `sql`, must bring."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Protocol

from mcpgen.backends.code import Construct, Name, Part
from mcpgen.findings import Finding
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Backing, Source, Spec
from mcpgen.runtime.shape import ResultShape


class BackendKind(Protocol):
    """A package under `backends/` is one: its `__init__` has these names."""

    FORMAT: Path
    """Its part of the spec format: `sources`, `blocks`, and the `$defs` they use."""
    SOURCE_KEYS: tuple[str, ...]
    """The keys that mark a source as one of its own."""
    RESULT_KEYS: tuple[str, ...]
    """The keys of a block that shape a tool's result, so only its last step takes them."""

    def result_shape(
        self, options: JsonObject, output: JsonObject | None
    ) -> ResultShape | None:
        """The envelope that a block with these keys makes itself, if it makes one.

        A shape that is `paged` gives the tool the argument `cursor`.
        """

    def added_arguments(self, options: JsonObject) -> dict[str, JsonObject]:
        """The optional arguments that these keys add to the tool, such as `sort`."""

    def shows_in_cursor(self, options: JsonObject, field: str) -> bool:
        """Whether a cursor would hold this field of the result, given as a dotted path."""

    def names_used(self, options: JsonObject) -> set[str]:
        """The arguments, and values of earlier steps, that the block reads."""

    def names_written(self, options: JsonObject) -> set[str]:
        """Those of them that make up what a write sends, such as a request's body."""

    def write_of(self, options: JsonObject) -> str | None:
        """A few words for what the block changes. None if it looks like a read."""

    def implied_output(self, options: JsonObject) -> JsonObject | None:
        """The `output` of a tool that has this block and writes none."""

    def check(
        self,
        spec: Spec,
        sources: list[Source],
        backings: list[Backing],
        *,
        check_data: bool,
    ) -> Iterator[Finding]:
        """The mistakes in its sources and blocks, which already fit the format."""

    def plan_source(self, spec: Spec, source: Source) -> Part:
        """What a source adds to the server package."""

    def plan_backing(
        self, spec: Spec, backing: Backing, sources: Mapping[str, Name]
    ) -> Construct:
        """The declaration of a block. `sources` has each source's variable."""
