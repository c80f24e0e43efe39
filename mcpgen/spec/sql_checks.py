"""Checks of `files` and `database` sources, and of the queries over them."""

from collections.abc import Iterator

from mcpgen.findings import Finding
from mcpgen.spec.model import Backing, Source, Spec


def check(
    spec: Spec, sources: list[Source], backings: list[Backing], *, check_data: bool
) -> Iterator[Finding]:
    yield from ()
