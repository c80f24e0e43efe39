"""Checks of `url` sources, and of the requests to them."""

from collections.abc import Iterator

from mcpgen.findings import Finding
from mcpgen.spec.model import Backing, Source, Spec


def check(
    spec: Spec, sources: list[Source], backings: list[Backing]
) -> Iterator[Finding]:
    yield from ()
