"""`mcpgen test`"""

from pathlib import Path

import click

from mcpgen.cli.paths import FILE
from mcpgen.cli.terminal import counted, echo
from mcpgen.spec.reader import load_spec


@click.command("test")
@click.argument("spec", type=FILE)
def command(spec: Path) -> None:
    """Check a spec's examples against its schemas."""
    tools = load_spec(spec)[0].tools
    echo(
        f"{counted(sum(len(tool.examples) for tool in tools), 'example')} read, none run."
    )
