"""Runs the functions of handlers.py."""

import asyncio
import inspect
import traceback
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any

import anyio.to_thread
from mcp.types import SetLevelRequestParams

from ..call import Call, JsonObject, Request
from ..errors import StartupError, ToolError, first_of
from .context import Context
from .core import RequestError, Server
from .notices import Notices

_MOST_THREADS = 256


class Functions:
    """The user's handlers, with their `lifespan` hook."""

    def __init__(
        self,
        handlers: object,
        notices: Notices,
        sources: Mapping[str, object] | None = None,
        asking_context: type[Context] = Context,
    ) -> None:
        """`sources` are what handlers get in place of the server's own of those names."""
        self._asking_context = asking_context
        self._own_sources = sources or {}
        self._handlers = handlers
        self._notices = notices
        self._state: Any = None

    def __getitem__(self, name: str) -> "Function":
        return Function(self, name)

    def install(self, server: Server) -> None:
        self._server = server
        server.can_notify = True
        server.hooks.append(self._lifespan)
        server.add_request_handler(
            "logging/setLevel", SetLevelRequestParams, self._set_level
        )

    async def _set_level(
        self, request: Request, params: SetLevelRequestParams
    ) -> JsonObject:
        self._notices.peer(request).log_level = params.level
        return {}

    @asynccontextmanager
    async def _lifespan(self) -> AsyncIterator[None]:
        # Threads of their own, so that slow handlers cannot starve stdio or queries.
        self._threads = anyio.CapacityLimiter(_MOST_THREADS)
        async with AsyncExitStack() as stack:
            if hook := getattr(self._handlers, "lifespan", None):
                given = [self._notices] if inspect.signature(hook).parameters else []
                if inspect.isasyncgenfunction(hook):
                    hook = asynccontextmanager(hook)
                elif inspect.isgeneratorfunction(hook):
                    hook = contextmanager(hook)
                manager: Any = hook(*given)
                if hasattr(manager, "__aenter__"):
                    self._state = await stack.enter_async_context(manager)
                elif hasattr(manager, "__enter__"):
                    self._state = stack.enter_context(manager)
                else:
                    raise StartupError(
                        "`lifespan` in handlers.py must yield its state, not return it."
                    )
            yield

    async def call(self, name: str, arguments: JsonObject, call: Call) -> object:
        unwritten = f"{call.name} is not implemented yet: `{name}` in handlers.py"
        if (function := getattr(self._handlers, name, None)) is None:
            raise ToolError(f"{unwritten} is missing.")
        sources = {**self._server.sources, **self._own_sources}
        kind = self._asking_context if call.asks else Context
        context = kind(call, self._state, sources, self._notices)
        try:
            if inspect.iscoroutinefunction(function):
                return await function(arguments, context)
            result = await anyio.to_thread.run_sync(
                function,
                arguments,
                context,
                abandon_on_cancel=True,
                limiter=self._threads,
            )
            return await result if inspect.isawaitable(result) else result
        except NotImplementedError as error:
            if traceback.extract_tb(error.__traceback__)[-1].name != name:
                raise  # From a library that the function called.
            raise ToolError(f"{unwritten} is a stub.") from None
        except ExceptionGroup as group:
            # A task group of the handler's wraps even an error that is meant to be read.
            if known := group.subgroup((ToolError, RequestError)):
                raise first_of(known) from None
            raise
        except asyncio.CancelledError as error:
            if (task := asyncio.current_task()) and not task.cancelling():
                # The SDK would take this for the end of the whole connection.
                raise RuntimeError(f"{name} awaited something cancelled.") from error
            context.cancelled = True
            raise


@dataclass(frozen=True)
class Function:
    functions: Functions
    name: str

    async def run(self, arguments: JsonObject, call: Call) -> object:
        return await self.functions.call(self.name, arguments, call)
