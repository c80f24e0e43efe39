"""The SDK's low-level server, with what tools, resources and prompts all need."""

import json
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, Protocol

import anyio
import mcp.server
from mcp import MCPError
from mcp.types import INTERNAL_ERROR

from ..call import Call, JsonObject, Principal, Request, Source
from ..errors import FaultError, ToolError
from ..settings import Settings
from .audit import Audit
from .limits import Limits
from .telemetry import exporting_spans

logger = logging.getLogger(__name__)

PRINCIPAL = "mcp.principal"
"""The key in an ASGI scope under which the HTTP layer puts the caller."""
FORBIDDEN = 403
"""The JSON-RPC error code for a caller who lacks a scope."""

Work = Callable[[], Awaitable[JsonObject]]


class RequestError(MCPError):
    """Sent as a JSON-RPC error. Any other MCPError in a call is some other server's."""


class Service(Protocol):
    """Tools, resources, prompts and the like: each adds its own request handlers."""

    def install(self, server: "Server") -> None: ...


class Authenticator(Protocol):
    """The spec's `auth`, as `Auth` implements it."""

    def configure(self, server: "Server", public_url: str | None) -> None: ...

    def local_principal(self, settings: Settings) -> Principal: ...

    async def identify(self, request: Any) -> Principal: ...

    async def require(self, request: Any, needed: Collection[str]) -> None: ...

    def answer(self, request: Any) -> Any: ...


def insufficient_scope(scopes: Collection[str]) -> str:
    return f"insufficient_scope: the caller lacks {' '.join(scopes)}."


def settings_of(server_name: str) -> Settings:
    return Settings(server_name.upper().replace("-", "_"))


class Server(mcp.server.Server[None]):
    def __init__(
        self,
        name: str,
        *,
        version: str,
        listing: Path,
        services: Sequence[Service],
        title: str | None = None,
        description: str | None = None,
        instructions: str | None = None,
        sources: Sequence[Source] = (),
        auth: Authenticator | None = None,
        limits: Limits | None = None,
        cache_seconds: int = 0,
    ) -> None:
        super().__init__(
            name,
            version=version,
            title=title,
            description=description,
            instructions=instructions,
            lifespan=lambda _: self._running(),
        )
        self.settings = settings_of(name)
        self.listing: dict[str, list[JsonObject]] = json.loads(listing.read_bytes())
        self.sources = {source.name: source for source in sources}
        self.auth = auth
        self.limits = (limits or Limits()).overridden_by(self.settings)
        self.audit = Audit(name, self.settings)
        self.local_principal = auth.local_principal(self.settings) if auth else None
        """The caller over stdio or in memory, where there is no token."""
        self.hooks: list[Callable[[], AbstractAsyncContextManager[None]]] = []
        """Entered at start-up, after the sources, and left at shut-down."""
        self.http_hooks: list[Callable[[], AbstractAsyncContextManager[None]]] = []
        """The same, but only where HTTP is served, and before the sources."""
        self.scope_rules: dict[str, Callable[[JsonObject], Collection[str]]] = {}
        """By method: the scopes that a request with these parameters needs."""
        self.inner_call: Callable[[JsonObject], JsonObject] = lambda params: params
        """Given a call of `call_read_tool` or the like, the call that it wraps."""
        self.calls_absent_tool: Callable[..., bool] = lambda *_: False
        """Whether a method, parameters and a URL's query call a tool that is not there."""
        self.stream_closers: list[Callable[[], None]] = []
        """Each ends streams that would otherwise hold up a shut-down."""
        self.can_ask = False
        """Whether any call may put a question to the client."""
        self.do_work: Callable[[Call, Work], Awaitable[JsonObject]] = lambda _, w: w()
        """Where calls may ask, it makes an open question their result."""
        self.can_notify = False
        """Whether any call may send progress or logs."""
        self.services = services
        self._cache_seconds = cache_seconds
        self._transports = 0
        self._calls: dict[anyio.CancelScope | None, Request] = {}
        self._is_giving_up = False
        self._starting = anyio.Lock()
        self._opened = AsyncExitStack()
        for service in services:
            service.install(self)

    @asynccontextmanager
    async def _running(self) -> AsyncIterator[None]:
        """Several transports may serve at once; the first opens and the last closes."""
        async with self._starting:
            if not self._transports:
                async with AsyncExitStack() as stack:
                    for source in self.sources.values():
                        await stack.enter_async_context(source.open(self.settings))
                    for hook in self.hooks:
                        await stack.enter_async_context(hook())
                    stack.enter_context(exporting_spans(self.name, self.version))
                    self._opened = stack.pop_all()
            self._transports += 1
        try:
            yield
        finally:
            self._transports -= 1
            if not self._transports:
                await self._opened.aclose()

    def principal(self, request: Request) -> Principal | None:
        if self.auth is None:
            return None
        if request.request is None:
            return self.local_principal
        principal: Principal | None = request.request.scope.get(PRINCIPAL)
        if principal is None:
            raise RequestError(
                FORBIDDEN, "This server answers HTTP only through its own app."
            )
        return principal

    def missing_scopes(self, request: Request, scopes: Collection[str]) -> list[str]:
        principal = self.principal(request)
        if principal is None or (
            principal is self.local_principal and not principal.scopes
        ):
            return []
        return [scope for scope in scopes if scope not in principal.scopes]

    def authorize(self, request: Request, scopes: Collection[str]) -> None:
        if missing := self.missing_scopes(request, scopes):
            raise RequestError(FORBIDDEN, insufficient_scope(missing))

    def permitted(
        self, key: str, request: Request, scopes_of: Callable[[str], Collection[str]]
    ) -> list[JsonObject]:
        """The entries of one of the listing's lists that this caller may use or ask for."""
        if (principal := self.principal(request)) is None or principal.can_step_up:
            return self.listing[key]
        return [
            entry
            for entry in self.listing[key]
            if not self.missing_scopes(request, scopes_of(entry["name"]))
        ]

    def listed(
        self, key: str, request: Request, scopes_of: Callable[[str], Collection[str]]
    ) -> JsonObject:
        return self.list_result(key, self.permitted(key, request, scopes_of))

    def list_result(self, key: str, entries: list[JsonObject]) -> JsonObject:
        return {
            key: entries,
            "resultType": "complete",
            "ttlMs": self._cache_seconds * 1000,
            "cacheScope": "private" if self.auth else "public",
        }

    def call(self, name: str, request: Request, **details: Any) -> Call:
        limit = self.limits.max_result_bytes
        return Call(
            name, request, self.principal(request), max_result_bytes=limit, **details
        )

    def record_unserved(
        self, request: Request, details: JsonObject, outcome: str
    ) -> None:
        """The audit line of a call that ended before any work began."""
        self.audit.write(self.principal(request), details, outcome, time.perf_counter())

    def give_up_calls(self) -> None:
        """Ends the calls in flight with an error, as the process is about to exit."""
        self._is_giving_up = True
        for clock in filter(None, self._calls):
            clock.cancel()

    def cancel_calls_of(self, http_scope: object) -> None:
        """Ends what one HTTP request is doing, as its client has hung up."""
        for clock, request in self._calls.items():
            if clock and request.request and request.request.scope is http_scope:
                clock.cancel()

    async def answer(
        self,
        kind: str,
        call: Call,
        work: Work,
        *,
        scopes: Collection[str],
        timeout_seconds: float | None = None,
    ) -> JsonObject:
        """Does the work of one call, if it is allowed, within its time, on the record.

        Raises ToolError, whose text is safe to send, or RequestError.
        """
        started, outcome = time.perf_counter(), "cancelled"
        seconds = timeout_seconds or self.limits.timeout_seconds
        try:
            self.authorize(call.request, scopes)
            with anyio.move_on_after(seconds) as call.clock:
                self._calls[call.clock] = call.request
                result = await self.do_work(call, work)
                outcome = "ok" if result["resultType"] == "complete" else "asked"
                return result
            is_late = anyio.current_time() >= call.clock.deadline
            outcome = "timeout" if is_late else "cancelled"
        except RequestError as error:
            outcome = "forbidden" if error.code == FORBIDDEN else "error"
            raise
        except ToolError:
            outcome = "error"
            raise
        except (Exception, SystemExit):
            outcome = "crashed"
            logger.exception("%s failed", call.name)
            raise FaultError(
                f"{call.name} failed because of a fault in the server, which logged it."
            ) from None
        finally:
            self._calls.pop(call.clock, None)
            self.audit.record(kind, call, outcome, started)
        late = f"{call.name} took longer than {seconds:g} seconds and was given up."
        advice = " Check whether it took effect before you retry."
        if self._is_giving_up:
            stopped = f"The server shut down before {call.name} had finished."
            raise RequestError(
                INTERNAL_ERROR, stopped + ("" if call.read_only else advice)
            )
        raise FaultError(late if call.read_only else late + advice)
