"""`mcpgen pack`"""

from pathlib import Path
from zipfile import is_zipfile

import click

from mcpgen.bundle import make_bundle
from mcpgen.cli.paths import FILE, OUTPUT_FILE, out_option
from mcpgen.cli.terminal import counted, echo, first_few, show_findings
from mcpgen.spec.reader import load_spec

_MOST_NAMED = 10


@click.command("pack")
@click.argument("path", metavar="SPEC", type=FILE)
@click.option(
    "-o",
    "--output",
    type=OUTPUT_FILE,
    help="The file to write.  [default: <name>.mcpb]",
)
@out_option()
def command(path: Path, output: Path | None, out: Path) -> None:
    """Write a bundle that a desktop app installs with one click.

    It holds the server, its data, handlers.py and the modules that it imports. The app
    installs the dependencies with uv, so one bundle serves every platform.

    \b
    Examples:
      mcpgen pack specs/brightline.yaml
      mcpgen pack shop.yaml -o dist/shop.mcpb
    """
    spec, warnings = load_spec(path)
    output = output or Path(f"{spec.name}.mcpb")
    if output.exists() and output.suffix != ".mcpb" and not is_zipfile(output):
        raise click.UsageError(f"{output} is not a bundle, so it was not replaced.")
    bundle = make_bundle(spec, out)
    show_findings(warnings)
    archive = bundle.archive()
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(archive)
    echo(
        f"{output}: {counted(len(bundle.files), 'file')}, {len(archive) / 1000:,.0f} kB."
    )
    if names := [str(each) for each in bundle.left_out]:
        echo(
            f"Left out: {first_few(names, _MOST_NAMED)}. "
            "If handlers.py needs one, name it in `package.files`.",
            err=True,
        )
