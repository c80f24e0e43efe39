"""`mcpgen init`"""

from pathlib import Path

import click

from mcpgen.importers.yaml_writer import spec_text


@click.command("init")
@click.argument("name")
def command(name: str) -> None:
    """Start a spec."""
    with Path(f"{name}.yaml").open("x", encoding="utf-8") as file:
        file.write(spec_text({"mcpgen": 1, "name": name}))
