"""`mcpgen pull`"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from mcpgen.cli.paths import files_in, specs_argument
from mcpgen.cli.terminal import echo, printable, show_findings
from mcpgen.findings import Finding, InputError, in_order


@click.command("pull")
@specs_argument
@click.option(
    "--check",
    is_flag=True,
    help="Write nothing, and fail for each tool that the database no longer fits.",
)
def command(specs: tuple[Path, ...], check: bool) -> None:
    """Have each database describe each query, and record what it says.

    No query is run. The answers go to <stem>.db.json beside the spec; commit it,
    and builds check the queries and infer their types offline. Files and a bundled
    SQLite database need no pull. A SPEC may be a folder of them.

    \b
    Examples:
      SHOP_URL=postgresql://localhost/shop mcpgen pull shop.yaml
      mcpgen pull specs --check
    """
    failed = False
    for path in files_in(specs):
        try:
            _pull(path, check=check)
        except InputError as error:
            show_findings(error.findings)
            failed = True
    if failed:
        raise SystemExit(1)


def _pull(path: Path, *, check: bool) -> None:
    from mcpgen.backends.sql.pull import changes, pull
    from mcpgen.backends.sql.snapshot import read_snapshot, snapshot_name
    from mcpgen.model.document import Document
    from mcpgen.output.authored import write_all
    from mcpgen.spec.reader import read_queries, read_spec

    spec, backings = read_queries(Document.read(path), path.parent)
    old = None
    # A pull is the way to mend a damaged snapshot.
    with suppress(*([] if check else [InputError])):
        old = read_snapshot(spec.document)
    pulled = pull(spec, backings, old)
    for note in pulled.notes:
        echo(printable(f"{path}: {note}"))
    changed = list(changes(spec, backings, old, pulled.snapshot))
    if faults := [*map(_naming_its_tool, pulled.findings), *(changed if check else ())]:
        raise InputError(faults)
    file = path.with_name(snapshot_name(path.name))
    sources = pulled.snapshot.sources.values()
    count = sum(len(each.entries or ()) for each in sources)
    queries = f"{count:,} {'query' if count == 1 else 'queries'}"
    if not sources and not file.exists():
        echo(printable(f"{path}: there is nothing to pull."))
    elif check or (old and old.text() == pulled.snapshot.text()):
        echo(printable(f"{file} is up to date: {queries}."))
    else:
        write_all({file: pulled.snapshot.text().encode()})
        for each in in_order(changed) if old else ():
            echo(printable(f"  {each.message}"))
        echo(printable(f"Wrote {file}: {queries}."))
    show_findings(read_spec(Document.read(path), path.parent)[1])


def _naming_its_tool(finding: Finding) -> Finding:
    if finding.tool is None:
        return finding
    return replace(finding, message=f"`{finding.tool}`: {finding.message}")
