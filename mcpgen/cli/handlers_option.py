"""The option that says where a build, and so handlers.py, is."""

from pathlib import Path

import click

OUT = click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    default="generated",
    show_default=True,
    help="As for `build`: handlers.py is below DIR/<name>/.",
)
