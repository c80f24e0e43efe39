"""One request as the code that answers it sees it, and what such code looks like."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol

import anyio
from mcp.server.context import ServerRequestContext
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

from .placeholders import with_whole_numbers
from .schema.simple import SimpleChecker
from .settings import Settings

JsonObject = dict[str, Any]
Request = ServerRequestContext[Any, Any]


@dataclass(frozen=True)
class Principal:
    """Who is calling, as their key or token says."""

    subject: str
    scopes: frozenset[str] = frozenset()
    claims: Mapping[str, Any] = field(default_factory=dict)
    token: str | None = field(default=None, repr=False)
    """The access token, for a source's `exchange`. A key is never kept here."""
    can_step_up: bool = False
    """Whether the client can sign in again for more scopes."""


@dataclass(slots=True)
class Call:
    name: str
    request: Request
    principal: Principal | None
    asks: Collection[str] = ()
    read_only: bool = True
    output: SimpleChecker | None = None
    """Of the output schema as listed, so with its `items` or `result` wrapper."""
    check: Callable[[object, "Call"], Awaitable[object]] | None = None
    """Raises ToolError for a result that could not be sent. Call it before a commit."""
    arguments: JsonObject | None = None
    """Those of a tool as they were accepted, without what its steps add."""
    plain: object = object()
    """A result that its back end knows to be plain JSON, which needs no converting."""
    validated: object = object()
    """A result of plain JSON that has been found to fit `output`."""
    max_result_bytes: int = 4 * 2**20
    hidden: Collection[str] = ()
    """The fields of the result that this caller may not see, as dotted paths."""
    approval_id: str | None = None
    changed_data: bool = False
    """Whether it has committed a change, which a later error must not deny."""
    clock: anyio.CancelScope | None = None
    """Ends the call when its time is up."""
    conversation: Any = None
    """The questions put to the client so far. Made when the first is asked."""

    @property
    def is_modern(self) -> bool:
        """Whether it came on revision 2026-07-28, which has no handshake."""
        return self.request.protocol_version in MODERN_PROTOCOL_VERSIONS

    def bindings(self, arguments: JsonObject) -> JsonObject:
        """The values of `:name` and `{name}`."""
        values = with_whole_numbers(arguments)
        if self.approval_id is not None:
            values["approval_id"] = self.approval_id
        return values


class Backend(Protocol):
    """What answers a tool, a resource, a prompt or a completion."""

    async def run(self, arguments: JsonObject, call: Call) -> object: ...


class Source(Protocol):
    """Files, a database or an API. Making one reads nothing; opening it does."""

    name: str

    def open(self, settings: Settings) -> AbstractAsyncContextManager[None]:
        """Entered at start-up and left at shut-down. Raises StartupError."""

    async def ready(self) -> bool:
        """Whether it could answer now."""
