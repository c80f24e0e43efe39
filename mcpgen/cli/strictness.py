"""Which findings fail `lint` and `diff`."""

from collections.abc import Iterable

import click

from mcpgen.findings import Finding

strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")


def exit_if_failing(findings: Iterable[Finding], *, strict: bool) -> None:
    failing = ("error", "warning") if strict else ("error",)
    if any(finding.severity in failing for finding in findings):
        raise click.exceptions.Exit(1)
