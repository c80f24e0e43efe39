"""`mcpgen serve`"""

import runpy
import sys
from pathlib import Path

import click

from mcpgen.build import prepare
from mcpgen.cli.paths import FILE
from mcpgen.spec.reader import load_spec


@click.command("serve")
@click.argument("spec", type=FILE)
@click.option("--http", is_flag=True, help="Serve HTTP instead of stdio.")
def command(spec: Path, http: bool) -> None:
    """Build a spec and run its server."""
    build = prepare(load_spec(spec)[0], Path("generated"))
    build.write()
    sys.path.insert(0, str(build.folder))
    sys.argv[1:] = ["--http"] if http else []
    runpy.run_module(build.plan.package, run_name="__main__")
