"""`mcpgen import`"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from mcpgen.cli.headers import headers_option
from mcpgen.cli.paths import FILE
from mcpgen.cli.terminal import echo, show_findings, show_lines
from mcpgen.importers.database import database_url
from mcpgen.importers.options import Options
from mcpgen.spec.format import format_schema


@click.command("import")
@click.argument("source", metavar="SOURCE", nargs=-1)
@click.option("--name", help="The server's name. The default is that of SPEC.")
@click.option(
    "-o",
    "--output",
    metavar="SPEC",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="The spec to write, or - for standard output. The default is NAME.yaml.",
)
@click.option("--force", is_flag=True, help="Replace SPEC if it exists.")
@click.option(
    "--update",
    metavar="SPEC",
    type=FILE,
    help="Merge what has changed in the source into SPEC, and keep its edits.",
)
@click.option("--tag", "tags", multiple=True, help="Only operations with this tag.")
@click.option("--path", "paths", multiple=True, help="Only this path and those below.")
@click.option(
    "--operation", "operations", multiple=True, help="Only this operationId or tool."
)
@click.option("--table", "tables", multiple=True, help="Only this table or view.")
@click.option(
    "--auth",
    metavar="SCHEME",
    multiple=True,
    help="Sign in with this security scheme of the document, or `bearer` or `basic`.",
)
@click.option(
    "--drop",
    metavar="ARGUMENT",
    multiple=True,
    help="Leave this optional argument out.",
)
@click.option("--no-output-schemas", is_flag=True, help="Leave them out, to save room.")
@click.option("--no-paging", is_flag=True, help="Keep the API's own paging arguments.")
@click.option(
    "--discovery",
    type=click.Choice(["list", "search"]),
    help="With `search`, a model looks tools up and is not sent them all.",
)
@click.option("--split", is_flag=True, help="Write a file for each toolset.")
@headers_option
def command(
    source: tuple[str, ...],
    name: str | None,
    output: Path | None,
    force: bool,
    update: Path | None,
    tables: tuple[str, ...],
    no_output_schemas: bool,
    no_paging: bool,
    headers: dict[str, str],
    **given: Any,
) -> None:
    """Write a spec from an OpenAPI document, a database or an existing MCP server.

    SOURCE is a file or a URL that holds OpenAPI 3, Swagger 2 or an answer to
    tools/list; a PostgreSQL or MySQL URL, or a SQLite file; an MCP server's URL; or the
    command that starts one. No tool is called, and no row is read. Filters and --drop can be
    repeated, and take * and ? as wildcards.

    With --update, SOURCE and the options default to those of the last import. Where
    both you and the source changed one thing, yours stays and the exit status is 1.

    \b
    Examples:
      mcpgen import openapi.yaml --name shop -o specs/shop.yaml --tag orders
      mcpgen import github.json -o specs/github.yaml --split --discovery search
      mcpgen import --update specs/shop.yaml
      mcpgen import postgresql://localhost/shop --name shop --table 'order*'
      mcpgen import http://127.0.0.1:8000/mcp --name desk
      mcpgen import --name clock -- python -m clock_server
    """
    chosen = {option: value for option, value in given.items() if value}
    chosen |= {"output_schemas": False} if no_output_schemas else {}
    chosen |= {"paging": False} if no_paging else {}
    url = database_url(source[0]) if source else None
    if url and (source[1:] or chosen.keys() - {"discovery"} or headers or update):
        raise click.UsageError(
            "A database's URL takes only --name, -o, --force, --table and --discovery."
        )
    if tables and not url:
        raise click.UsageError(
            "--table needs a database's URL, such as sqlite:///shop.db."
        )
    if update:
        if name or output or force or given["split"]:
            raise click.UsageError(
                "--update takes no --name, --output, --force or --split."
            )
        _update(update, source, headers, chosen)
        return
    if not source:
        raise click.UsageError("Missing argument 'SOURCE'.")
    name = _server_name(name, output)
    output = output or Path(f"{name}.yaml")
    to_file = str(output) != "-"
    if to_file:
        _refuse_to_replace(output, source[0], force=force, can_update=not url)
    if url:
        target = output if to_file else None
        _import_database(url, name, target, tables, given["discovery"])
    elif to_file:
        _write(source, name, headers, Options(**chosen), output, force=force)
    else:
        _print(source, name, headers, Options(**chosen))


def _refuse_to_replace(
    output: Path, source: str, *, force: bool, can_update: bool
) -> None:
    with suppress(OSError, ValueError):
        if output.is_file() and output.samefile(source):
            raise click.ClickException(
                f"{output} is the document to import. Name another file with -o."
            )
    if output.exists() and not force:
        advice = ", or --update to keep its edits" if can_update else ""
        raise click.ClickException(
            f"{output} exists. Pass --force to replace it{advice}."
        )


def _import_database(
    url: str,
    name: str,
    output: Path | None,
    tables: tuple[str, ...],
    discovery: str | None,
) -> None:
    from mcpgen.cli.import_report import import_summary
    from mcpgen.importers.database.run import import_database
    from mcpgen.output.authored import write_all

    imported = import_database(
        url, name, output or Path(f"{name}.yaml"), tables, discovery
    )
    if output:
        texts = imported.files | {output: imported.text}
        write_all({path: text.encode() for path, text in texts.items()})
        show_lines(f"Wrote {path}" for path in texts)
    else:
        click.echo(imported.text, nl=False)
        echo("note: save the spec, then run `mcpgen pull` on it", err=True)
    summary = import_summary(imported, output, filters="--table")
    show_lines(summary, err=not output)


def _print(
    source: tuple[str, ...], name: str, headers: dict[str, str], options: Options
) -> None:
    from mcpgen.cli.import_report import import_summary
    from mcpgen.importers.origins import read_origin
    from mcpgen.importers.run import import_document

    if options.split:
        raise click.UsageError("--split writes several files, so give -o a path.")
    imported = import_document(read_origin(source, headers), name, options)
    click.echo(imported.text, nl=False)
    show_lines(import_summary(imported, None), err=True)


def _write(
    source: tuple[str, ...],
    name: str,
    headers: dict[str, str],
    options: Options,
    output: Path,
    *,
    force: bool,
) -> None:
    from mcpgen.cli.import_report import import_summary
    from mcpgen.importers.saving import save_import

    imported = save_import(source, headers, name, options, output, force=force)
    show_lines(import_summary(imported, output))


def _update(
    path: Path, source: tuple[str, ...], headers: dict[str, str], chosen: dict[str, Any]
) -> None:
    from mcpgen.cli.import_report import update_result, update_summary
    from mcpgen.importers.saving import save_update

    update, report = save_update(path, source, headers, chosen)
    show_lines(update_summary(update, report))
    show_findings(update.conflicts, err=False)
    show_lines(update_result(update, path))
    if update.conflicts:
        raise SystemExit(1)


def _server_name(name: str | None, output: Path | None) -> str:
    rule = format_schema()["properties"]["name"]
    if name is None and output and str(output) != "-":
        name = output.stem
    if name is None:
        raise click.UsageError("Give the server a name, as in --name shop.")
    if not re.fullmatch(rule["pattern"], name):
        raise click.UsageError(f"Give --name as {rule['x-expected']}.")
    return name
