"""`mcpgen diff`"""

from pathlib import Path

import click

from mcpgen import report
from mcpgen.cli.paths import FILE
from mcpgen.cli.strictness import exit_if_failing, strict_option
from mcpgen.cli.terminal import echo, show_findings
from mcpgen.collector import collector_paused


@click.command("diff")
@click.argument("old")
@click.argument("new", type=FILE)
@click.option(
    "--format",
    type=click.Choice(["text", *report.FORMATS, "markdown"]),
    default="text",
    show_default=True,
    help="`markdown` suits a comment on a pull request.",
)
@click.option(
    "--allow",
    metavar="RULE",
    multiple=True,
    help="Report this kind of breaking change as a warning, such as `input-declared`.",
)
@strict_option
@click.pass_context
def command(
    ctx: click.Context,
    old: str,
    new: Path,
    format: str,
    allow: tuple[str, ...],
    strict: bool,
) -> None:
    """Fail on a change that breaks callers.

    OLD and NEW are specs, or any server's answers to tools/list as JSON. OLD may be
    REV:path, a file in git. A change that cannot be proved compatible fails too.

    \b
    Examples:
      mcpgen diff origin/main:specs/shop.yaml specs/shop.yaml
      mcpgen diff before.json after.json --format markdown
    """
    from mcpgen.diff.compare import compare
    from mcpgen.diff.contract import contract_in, document_in_git
    from mcpgen.diff.markdown import markdown, summary
    from mcpgen.diff.rules import RULES
    from mcpgen.model.document import Document
    from mcpgen.model.wording import suggest

    for rule in allow:
        if rule not in RULES:
            message = f"`{rule}` is not a rule{suggest(rule, RULES)}"
            raise click.BadParameter(message, param_hint="--allow")
    if ":" in old and not Path(old).drive and not Path(old).exists():
        earlier = document_in_git(old)
    else:
        earlier = Document.read(FILE.convert(old, ctx.command.params[0], ctx))
    with collector_paused():
        findings = compare(contract_in(earlier), contract_in(Document.read(new)), allow)
    if format == "text":
        show_findings(findings, err=False)
        echo(summary(findings))
    elif format == "markdown":
        click.echo(markdown(findings, new.as_posix()), nl=False)
    else:
        reasons = {rule: reason for rule, (_, reason) in RULES.items()}
        click.echo(report.render(findings, format, reasons), nl=False)
    exit_if_failing(findings, strict=strict)
