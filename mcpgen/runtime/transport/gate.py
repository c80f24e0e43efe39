"""Decides whether a request may reach the server: token, size, scopes and rate."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from ..server.core import PRINCIPAL, Server
from .request import HttpRequest


class Gate:
    def __init__(self, server: Server, public_url: str | None) -> None:
        self._server = server
        self._count: Callable[[str], Awaitable[None]] | None = None
        if server.auth:
            server.auth.configure(server, public_url)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        server = self._server
        async with AsyncExitStack() as stack:
            if server.limits.calls_per_minute:
                # Slow to import, and most servers have no rate limit.
                from .rate_limit import RateLimit

                limit = RateLimit(server.name, server.limits.calls_per_minute)
                await stack.enter_async_context(limit.open(server.settings))
                self._count = limit.count
            for hook in server.http_hooks:
                await stack.enter_async_context(hook())
            yield

    async def admit(self, request: HttpRequest) -> None:
        """Raises Refusal. Scopes go by the body, since headers may claim anything."""
        server, auth = self._server, self._server.auth
        if auth:
            request.scope[PRINCIPAL] = await auth.identify(request)
        await request.read(server.limits)
        query = request.scope["query_string"]
        is_unknown = server.calls_absent_tool(request.method, request.params, query)
        if (rule := server.scope_rules.get(request.method)) is None:
            return
        if auth and not is_unknown:
            await auth.require(request, rule(request.params))
        if self._count:
            await self._count(request.caller)
