"""`mcpgen lint`"""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import get_args

import click

from mcpgen import report
from mcpgen.cli.headers import headers_option
from mcpgen.cli.lint_sources import SourcesCommand, lint_sources
from mcpgen.cli.paths import FILE, OUTPUT_FILE
from mcpgen.cli.strictness import exit_if_failing, strict_option
from mcpgen.cli.terminal import counted, echo, show_findings
from mcpgen.collector import collector_paused
from mcpgen.findings import Finding
from mcpgen.hosts import HOSTS
from mcpgen.lint import reference
from mcpgen.lint.baseline import accept
from mcpgen.lint.rules import NEWEST_RULESET, all_rules, rule_ids
from mcpgen.lint.run import Outcome
from mcpgen.lint.settings import Level, Settings, read_config, unknown_rule

_LEVELS: dict[str, Level] = {level: level for level in get_args(Level)}


def _levels(
    ctx: click.Context, param: click.Parameter, given: tuple[str, ...]
) -> dict[str, Level]:
    levels = {}
    for each in given:
        rule, _, level = each.partition("=")
        if rule not in rule_ids():
            raise click.BadParameter(unknown_rule(rule))
        if level not in _LEVELS:
            raise click.BadParameter(f"write {rule}={'|'.join(_LEVELS)}")
        levels[rule] = _LEVELS[level]
    return levels


def _explain(ctx: click.Context, param: click.Parameter, rule: str | None) -> None:
    if rule is None or ctx.resilient_parsing:
        return
    if rule == "all":
        for each in reference.by_severity():
            echo(f"{each.id:<24} {each.severity:<8} {reference.summary(each)}")
    elif rule in all_rules():
        echo(reference.explanation(all_rules()[rule]))
    else:
        raise click.BadParameter(unknown_rule(rule))
    ctx.exit()


@click.command(
    "lint",
    cls=SourcesCommand,
    short_help="Check the descriptions that models choose tools by.",
)
@click.argument(
    "sources",
    metavar="SOURCE...",
    nargs=-1,
    required=True,
    type=click.Path(readable=False),
)
@click.option(
    "--format",
    type=click.Choice(["text", *report.FORMATS]),
    default="text",
    show_default=True,
    help="How to print the findings.",
)
@strict_option
@click.option("-v", "--verbose", is_flag=True, help="Print every info finding as text.")
@click.option(
    "--ruleset",
    type=click.IntRange(1, NEWEST_RULESET),
    help="Which rules run. The default is the spec's, or else 1; 2 is stricter.",
)
@click.option(
    "--rule",
    "levels",
    metavar="RULE=LEVEL",
    multiple=True,
    callback=_levels,
    help="Set a rule to off, info, warning or error. Repeatable.",
)
@click.option(
    "--host",
    "hosts",
    type=click.Choice(list(HOSTS)),
    multiple=True,
    help="Check the limits of this host, not of all. Repeatable.",
)
@click.option(
    "--config", type=FILE, help="A YAML file of lint settings for every SOURCE."
)
@click.option(
    "--baseline",
    type=OUTPUT_FILE,
    help="Leave out the findings that this file accepts.",
)
@click.option(
    "--update-baseline", is_flag=True, help="Accept today's findings into the baseline."
)
@headers_option
@click.option(
    "--explain",
    metavar="RULE",
    is_eager=True,
    expose_value=False,
    callback=_explain,
    help="Print a rule's reason and examples; `all` lists the rules.",
)
def command(
    sources: tuple[str, ...],
    format: str,
    strict: bool,
    verbose: bool,
    ruleset: int | None,
    levels: dict[str, Level],
    hosts: tuple[str, ...],
    config: Path | None,
    baseline: Path | None,
    update_baseline: bool,
    headers: dict[str, str],
) -> None:
    """Check the names, descriptions and schemas that models choose tools by.

    SOURCE is a spec, any server's tools/list JSON, or a folder of them; an MCP
    server's URL; or the command that starts one. No tool is called.
    Errors exit 1; with --strict, so do warnings.

    \b
    Examples:
      mcpgen lint specs --strict
      mcpgen lint --ruleset 2 -- python -m clock_server
      mcpgen lint tools.json --format sarif > lint.sarif
      mcpgen lint tools.json --baseline accepted.json --update-baseline
      mcpgen lint --explain look-alike
    """
    settings = read_config(config) if config else Settings()
    flags = Settings(levels, hosts=hosts or None, baseline=baseline, ruleset=ruleset)
    with collector_paused():
        outcomes = lint_sources(sources, headers, settings.overridden_by(flags), config)
    if update_baseline:
        _update_baselines(outcomes)
    findings = [each for outcome in outcomes.values() for each in outcome.reported()]
    findings = list(dict.fromkeys(findings))
    if format == "text":
        _show(findings, len(outcomes), verbose)
    else:
        reasons = {rule.id: rule.reason for rule in all_rules().values()}
        click.echo(report.render(findings, format, reasons), nl=False)
    exit_if_failing(findings, strict=strict)


def _update_baselines(outcomes: dict[Path, Outcome]) -> None:
    for path, outcome in outcomes.items():
        if outcome.findings and outcome.baseline is None:
            advice = "pass --baseline FILE, or set `lint.baseline` in the spec"
            raise click.UsageError(f"{path} has no baseline to update; {advice}.")
    for path, outcome in outcomes.items():
        if outcome.baseline:
            count = accept(outcome.findings, path, outcome.baseline)
            accepted = counted(count, "finding")
            echo(f"{outcome.baseline} accepts {accepted} in {path}.", err=True)


def _show(findings: list[Finding], files: int, verbose: bool) -> None:
    """Info comes first and folded, so that what matters is last on the screen."""
    notes = [finding for finding in findings if finding.severity == "info"]
    show_findings(notes if verbose else _folded(notes), err=False)
    show_findings((f for f in findings if f.severity != "info"), err=False)
    counts = Counter(finding.severity for finding in findings)
    echo(
        f"{counted(counts['error'], 'error')}, {counted(counts['warning'], 'warning')}"
        f" and {counts['info']:,} info in {counted(files, 'file')}."
    )
    if any(f.severity != "info" and f.rule in rule_ids() for f in findings):
        echo("`mcpgen lint --explain RULE` gives a rule's reason and examples.")


def _folded(notes: list[Finding]) -> list[Finding]:
    groups: dict[tuple[str, str], list[Finding]] = {}
    for note in notes:
        groups.setdefault((note.file, note.rule), []).append(note)
    folded = []
    for first, *rest in groups.values():
        more = f" (and {len(rest):,} more; see --verbose)" if rest else ""
        folded.append(replace(first, message=first.message + more, source_line=""))
    return folded
