"""Serves one host over standard input and output."""

import os
import sys
import traceback
from collections.abc import Callable

import anyio
from mcp.server.stdio import stdio_server

from .errors import StartupError
from .server import Server


async def serve_stdio(create_server: Callable[[], Server]) -> None:
    # The protocol moves to private descriptors before any handler code is imported.
    async with stdio_server() as (read, write):
        sys.stdout = sys.stderr
        try:
            server = create_server()
            await server.run(read, write, server.create_initialization_options())
        except (Exception, anyio.get_cancelled_exc_class()) as error:  # noqa: BLE001
            _die(error)


def _die(error: BaseException) -> None:
    """Leaves at once: the SDK would first wait for a line that may never come."""
    if isinstance(error, StartupError):
        print(f"error: {error}", file=sys.stderr)
    elif isinstance(error, Exception):
        traceback.print_exception(error)
    sys.stderr.flush()
    os._exit(1 if isinstance(error, Exception) else 130)
