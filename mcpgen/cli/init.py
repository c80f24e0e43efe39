"""`mcpgen init`"""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mcpgen.cli.paths import FILE, OUTPUT_FILE
from mcpgen.cli.terminal import echo, printable, show_findings, show_lines

if TYPE_CHECKING:
    from mcpgen.model.spec import Spec


@click.command("init")
@click.argument("name")
@click.option(
    "--from",
    "origin",
    metavar="FILE|URL",
    help="Draft lookup and list tools for a CSV, TSV, Parquet, JSON or Excel file, "
    "or for a SQLite file or the database at a URL.",
)
@click.option(
    "--header-line",
    metavar="N",
    type=click.IntRange(min=1),
    help="The line of that CSV file, or the row of that sheet, with the column names, if it is not found.",
)
@click.option(
    "--sheet", metavar="NAME", help="The sheet of that workbook, if not the first."
)
@click.option(
    "-o",
    "--output",
    metavar="SPEC",
    type=OUTPUT_FILE,
    help="The file to write. The default is NAME.yaml.",
)
def command(
    name: str,
    origin: str | None,
    header_line: int | None,
    sheet: str | None,
    output: Path | None,
) -> None:
    """Start a spec that works as it is. No file is ever replaced.

    Beside it goes mcpgen.schema.json, which gives editors completion.

    \b
    Examples:
      mcpgen init shop
      mcpgen init shop --from products.csv -o specs/shop.yaml
      mcpgen init shop --from postgresql://localhost/shop
    """
    from mcpgen.backends.sql.sources import format_of
    from mcpgen.devloop.init.starter import (
        LONGEST_NAME,
        sample_starter,
        starter_from,
        starter_from_database,
        write_starter,
    )
    from mcpgen.importers.database import database_url
    from mcpgen.spec.format import format_schema

    url = database_url(origin) if origin else None
    data: Path | None = None
    if origin is not None and url is None:
        context = click.get_current_context()
        data = FILE.convert(origin, context.command.params[1], context)
    pattern = format_schema()["properties"]["name"]["pattern"]
    if not re.fullmatch(pattern, name) or len(name) > LONGEST_NAME:
        raise click.UsageError(
            f"NAME is a letter, then up to {LONGEST_NAME - 1} letters, digits, "
            "`_` or `-`. Name a data file with --from, and the spec with -o."
        )
    if header_line and not (data and format_of(data.name) in ("csv", "tsv", "xlsx")):
        raise click.UsageError(
            "--header-line needs --from with a CSV, TSV or Excel file."
        )
    if sheet and not (data and format_of(data.name) == "xlsx"):
        raise click.UsageError("--sheet needs --from with an .xlsx file.")
    path = output or Path(f"{name}.yaml")
    _require_absent(path)
    if url:
        starter = starter_from_database(name, path, url)
    elif data:
        starter = starter_from(name, path, data, header_line, sheet)
    else:
        starter = sample_starter(name, path)
    for each in starter.files:
        _require_absent(each)
    show_lines(f"Wrote {each}" for each in write_starter(starter, path.parent))
    show_findings(starter.notes)
    if starter.report:
        from mcpgen.cli.import_report import note_lines, variable_lines

        show_lines([*note_lines(starter.report), *variable_lines(starter.report)])
    _show_next(starter.spec, path)


def _require_absent(path: Path) -> None:
    if os.path.lexists(path):
        raise click.ClickException(
            printable(f"{path} exists already. Choose another NAME, or use -o.")
        )


def _show_next(spec: "Spec", path: Path) -> None:
    from mcpgen.devloop.requirements import shell_command

    tool = next(tool for tool in spec.tools if tool.examples)
    pairs = [f"{k}={v}" for k, v in (tool.examples[0].arguments or {}).items()]
    echo("\nNext:")
    for verb, *rest in (
        ("call", tool.name, *pairs),
        ("test",),
        ("serve", "--http", "--watch"),
        ("build",),
    ):
        echo(printable(f"  {shell_command(['mcpgen', verb, str(path), *rest])}"))
