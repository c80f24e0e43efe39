"""`mcpgen call`"""

import asyncio
import json
import sys

import click

from mcpgen.cli.terminal import echo, printable


@click.command("call")
@click.argument("spec")
@click.argument("tool")
@click.argument("pairs", nargs=-1)
def command(spec: str, tool: str, pairs: tuple[str, ...]) -> None:
    """Call one tool and print its result."""
    from mcpgen.runtime.client.connection import Connection

    async def call() -> object:
        async with Connection(
            [sys.executable, "-m", "mcpgen", "serve", spec]
        ) as server:
            arguments = dict(pair.partition("=")[::2] for pair in pairs)
            return (await server.call_tool(tool, arguments)).data

    echo(printable(json.dumps(asyncio.run(call()), indent=2)))
