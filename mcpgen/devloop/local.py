"""Runs a scratch build's server in this process.

Its classes come from the build's own copy of the runtime, so `isinstance` does not
know them.
"""

import importlib
import io
import logging
import os
import sys
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import (
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
    redirect_stderr,
    redirect_stdout,
)
from dataclasses import dataclass, replace
from typing import Any, NoReturn, TextIO

from mcpgen.devloop.scratch import Scratch
from mcpgen.devloop.start_failure import start_failure
from mcpgen.model.naming import settings_prefix
from mcpgen.model.spec import Tool
from mcpgen.runtime.call import Source
from mcpgen.runtime.server.core import Server


class CannotRunError(Exception):
    """The message says why, with a traceback where the user's code is at fault."""


@dataclass(frozen=True)
class _ClosedApi:
    reason: str
    scratch: Scratch

    async def request(self, *_: object, **__: object) -> NoReturn:
        errors = importlib.import_module(f"{self.scratch.plan.package}._runtime.errors")
        raise errors.ToolError(self.reason)


class LocalServer:
    """A source that cannot be opened fails only the tools that use it."""

    def __init__(self, scratch: Scratch, server: Server) -> None:
        self.server = server
        self.sources: dict[str, Source] = server.sources
        self._scratch = scratch
        self._failures: dict[str, str] = {}
        declared = scratch.plan.spec.sources
        self.api_names = [name for name in self.sources if declared[name].kind == "url"]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            for name in (name for name in self.sources if name not in self.api_names):
                try:
                    await self._open(name, stack)
                except CannotRunError as error:
                    self._failures[name] = str(error)
            self.server.sources = {}
            with _explaining(self._scratch):
                await stack.enter_async_context(self.server.lifespan(self.server))
            self.server.sources = self.sources
            try:
                yield
            finally:
                # Closed here, so that a failed call's error is not thrown into the lifespan.
                with _explaining(self._scratch):
                    await stack.aclose()

    @contextmanager
    def with_claims(self, claims: Mapping[str, Any]) -> Iterator[None]:
        """Gives the caller these claims too, for a while."""
        if caller := self.server.local_principal:
            claims = {**caller.claims, **claims}
            subject = str(claims.get("sub", caller.subject))
            self.server.local_principal = replace(
                caller, subject=subject, claims=claims
            )
        try:
            yield
        finally:
            self.server.local_principal = caller

    @asynccontextmanager
    async def ready_for(self, tool: Tool) -> AsyncIterator[None]:
        """Opens the tool's APIs for one call, as each example may fake their replies."""
        async with AsyncExitStack() as stack:
            # A function may query any source.
            for name in [each.source for each in tool.backings] or self._failures:
                if name in self._failures:
                    raise CannotRunError(self._failures[name])
            for name in {each.source for each in tool.backings if each.kind == "http"}:
                await self._open(name, stack)
            if not tool.backings:
                await self._open_for_a_function(stack)
            yield

    async def _open_for_a_function(self, stack: AsyncExitStack) -> None:
        """Opens every API for a handler. One that cannot be opened fails only if used."""
        self.server.sources = sources = dict[str, Any](self.sources)
        stack.callback(setattr, self.server, "sources", self.sources)
        for name in self.api_names:
            try:
                await self._open(name, stack)
            except CannotRunError as error:
                sources[name] = _ClosedApi(str(error), self._scratch)

    async def _open(self, name: str, stack: AsyncExitStack) -> None:
        with _explaining(self._scratch):
            source = self.sources[name]
            await stack.enter_async_context(source.open(self.server.settings))


@contextmanager
def local_server(
    scratch: Scratch, log: TextIO, discovery: str = "list"
) -> Iterator[LocalServer]:
    """Starts the server in this process, printing to `log`. Raises CannotRunError."""
    with (
        _importable(scratch),
        _output_to(log, scratch),
        _unless_set(scratch, "AUDIT", "off"),
        # A call by name has no use for the search index, or for its model.
        _unless_set(scratch, "DISCOVERY", discovery),
    ):
        with _explaining(scratch):
            module = importlib.import_module(f"{scratch.plan.package}.server")
            local = LocalServer(scratch, module.create_server())
        yield local


@contextmanager
def _explaining(scratch: Scratch) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:  # noqa: BLE001
        text = scratch.with_real_paths(start_failure(error))
        raise CannotRunError(text) from None


@contextmanager
def _importable(scratch: Scratch) -> Iterator[None]:
    package = scratch.plan.package

    def forget() -> None:
        for name in [n for n in sys.modules if n.partition(".")[0] == package]:
            del sys.modules[name]

    forget()
    sys.path.insert(0, str(scratch.folder))
    try:
        yield
    finally:
        sys.path.remove(str(scratch.folder))
        forget()


class _Formatter(logging.Formatter):
    def __init__(self, scratch: Scratch) -> None:
        super().__init__("%(levelname)s: %(message)s")
        self._scratch = scratch

    def format(self, record: logging.LogRecord) -> str:
        return self._scratch.with_real_paths(super().format(record))


@contextmanager
def _output_to(log: TextIO, scratch: Scratch) -> Iterator[None]:
    handler = logging.StreamHandler(log)
    handler.setFormatter(_Formatter(scratch))
    logging.root.addHandler(handler)
    # A handler's child processes write to the descriptor, not to `sys.stdout`.
    sys.stdout.flush()
    real_stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(log), redirect_stderr(log):
            yield
    finally:
        if isinstance(sys.__stdout__, io.TextIOWrapper):
            sys.__stdout__.flush()
        os.dup2(real_stdout, 1)
        os.close(real_stdout)
        logging.root.removeHandler(handler)


@contextmanager
def _unless_set(scratch: Scratch, setting: str, value: str) -> Iterator[None]:
    variable = f"{settings_prefix(scratch.plan.spec.name)}_{setting}"
    if variable in os.environ:
        yield
        return
    os.environ[variable] = value
    try:
        yield
    finally:
        del os.environ[variable]
