"""`mcpgen test`"""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mcpgen.cli.paths import (
    OUTPUT_FILE,
    files_in,
    out_option,
    specs_argument,
)
from mcpgen.cli.terminal import echo, finding_text, printable, say, show_findings
from mcpgen.findings import InputError

if TYPE_CHECKING:
    from mcpgen.devloop.outcomes import Outcome, Suite


@click.command("test")
@specs_argument
@out_option()
@click.option(
    "--write", is_flag=True, help="Also run, and approve, tools that are not read-only."
)
@click.option(
    "--junit",
    metavar="FILE",
    type=OUTPUT_FILE,
    help="Write the results as JUnit XML.",
)
def command(
    specs: tuple[Path, ...], out: Path, write: bool, junit: Path | None
) -> None:
    """Run each spec's examples through its generated server.

    The server is built in a temporary folder, with a copy of your handlers.py.
    Tools with no example to run are named. A SPEC may be a folder of them.

    \b
    Examples:
      mcpgen test shop.yaml
      mcpgen test specs --write --junit examples.xml
    """
    from mcpgen.devloop.junit import junit_xml

    suites = [_run(path, out, write) for path in files_in(specs)]
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(junit_xml(suites))
    outcomes = [outcome for suite in suites for outcome in suite.outcomes]
    failed = sum(bool(each.findings) for each in outcomes)
    skipped = sum(each.skipped for each in outcomes)
    broken = sum(bool(suite.error) for suite in suites)
    counts = {"failed": failed, "skipped": skipped, "of the specs not run": broken}
    parts = [f"{len(outcomes) - failed - skipped:,} passed"]
    parts += [f"{number:,} {what}" for what, number in counts.items() if number]
    colour = "red" if failed or broken else "green"
    echo(click.style(f"{', '.join(parts)}.", fg=colour, bold=True))
    if failed or broken:
        raise SystemExit(1)


def _run(path: Path, out: Path, write: bool) -> "Suite":
    from mcpgen.devloop.examples import run_examples
    from mcpgen.devloop.local import CannotRunError
    from mcpgen.devloop.outcomes import Suite
    from mcpgen.spec.reader import load_spec

    echo(click.style(printable(str(path)), bold=True))
    try:
        spec, warnings = load_spec(path)
        show_findings(warnings)
        outcomes = run_examples(spec, out, write=write)
    except InputError as error:
        show_findings(error.findings)
        return Suite(str(path), error=str(error))
    except CannotRunError as error:
        say(f"{path}:1:1: the server cannot run:\n{error}")
        return Suite(str(path), error=str(error))
    for outcome in outcomes:
        _show(outcome)
    if not outcomes:
        echo("  No example has `arguments` to run.")
    tried = {outcome.tool.name for outcome in outcomes}
    if untried := [tool.name for tool in spec.tools if tool.name not in tried]:
        line = f"No example to run: {', '.join(untried)}"
        lines = textwrap.wrap(line, 86, break_long_words=False, break_on_hyphens=False)
        echo(click.style(textwrap.indent("\n".join(lines), "  "), fg="yellow"))
    return Suite(str(path), outcomes)


def _show(outcome: "Outcome") -> None:
    from mcpgen.devloop.outcomes import WHY_SKIPPED

    word, colour = ("FAIL", "red") if outcome.findings else ("ok  ", "green")
    note = " ".join((outcome.example.ask or "").split())
    if outcome.skipped:
        word, colour, note = "skip", "yellow", WHY_SKIPPED
    note = note and click.style(f"  {printable(note)}", dim=True)
    echo(f"  {click.style(word, fg=colour)} {outcome.name}{note}")
    for finding in outcome.findings:
        echo(finding_text(finding))
    if outcome.findings and outcome.log:
        echo(textwrap.indent(printable(outcome.log.rstrip()), " " * 8))
