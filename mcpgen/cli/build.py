"""`mcpgen build`"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mcpgen.cli.paths import files_in, out_option, specs_argument
from mcpgen.cli.terminal import counted, echo, printable, progress, show_findings
from mcpgen.collector import collector_paused
from mcpgen.findings import Finding, InputError, has_errors, in_order
from mcpgen.model.document import Document
from mcpgen.output.changes import Change
from mcpgen.output.formatting import Formatter
from mcpgen.output.lock import locked
from mcpgen.output.manifest import MANIFEST
from mcpgen.output.parallel import started

# The compiler is imported only once a large spec is being parsed on another core.
if TYPE_CHECKING:
    from mcpgen.build import Build
    from mcpgen.model.spec import Spec

_MOST_DIFF_LINES = 200
_MOST_LINT_WARNINGS = 10
_LARGE_SPEC_BYTES = 100_000


@click.command("build")
@specs_argument
@out_option(help="Write DIR/<name>/.")
@click.option("--check", is_flag=True, help="Write nothing; show any drift and exit 1.")
@click.option("--no-lint", is_flag=True, help="Do not lint the descriptions.")
@click.option("--force", is_flag=True, help="Replace generated files that were edited.")
@click.option(
    "--formatter",
    type=click.Choice(["ruff", "black"]),
    help="Format all generated Python with this. Otherwise ruff formats what changed.",
)
def command(
    specs: tuple[Path, ...],
    out: Path,
    check: bool,
    no_lint: bool,
    force: bool,
    formatter: Formatter | None,
) -> None:
    """Compile specs into servers, clients, schemas and docs.

    A SPEC may be a folder of them. Nothing is written unless all are sound.

    \b
    Examples:
      mcpgen build specs/brightline.yaml
      mcpgen build specs --check
    """
    reformat = bool(formatter) and not check
    paths = files_in(specs)
    # Taking the lock would create the folder, and a check writes nothing.
    needs_lock = not check or out.exists()
    with locked(out, partial(echo, err=True)) if needs_lock else nullcontext():
        with collector_paused(), _reader_of(paths) as read:
            from mcpgen.build import prepare

            make = partial(
                prepare,
                out=out,
                formatter=formatter or "ruff",
                reformat=reformat,
                force=force,
            )
            builds = _prepare_all(paths, read, make, lint=not no_lint)
        if not check:
            _write_all(builds)
            return
    for build in builds:
        _show_drift(build)
    if any(build.changes for build in builds):
        raise SystemExit(1)


@contextmanager
def _reader_of(paths: list[Path]) -> Iterator[Callable[[Path], Document]]:
    """`Document.read`, with a head start on the first file if that is large."""
    first = paths[0]
    if not first.is_file() or first.stat().st_size < _LARGE_SPEC_BYTES:
        yield Document.read
        return
    with started(partial(Document.read, first)) as document:
        yield lambda path: document() if path == first else Document.read(path)


def _write_all(builds: list[Build]) -> None:
    if conflicts := [conflict for build in builds for conflict in build.conflicts]:
        raise InputError(conflicts)
    for build in builds:
        build.write()
        _show_result(build)


def _prepare_all(
    paths: list[Path],
    read: Callable[[Path], Document],
    make: Callable[[Spec], Build],
    *,
    lint: bool,
) -> list[Build]:
    builds: dict[str, Build] = {}
    findings: list[Finding] = []
    for path in progress(paths, "Building"):
        try:
            build, found = _prepare(path, read, make)
            spec = build.plan.spec
            findings += [*found, *build.warnings]
            findings += _lint(spec) if lint else []
        except InputError as error:
            findings += error.findings
            continue
        if (first := builds.setdefault(build.plan.package, build)) is not build:
            message = (
                f"{first.plan.spec.document.file} has this name too; choose another"
            )
            findings.append(spec.document.finding(("name",), message))
    if has_errors(findings):
        raise InputError(findings)
    show_findings(in_order(findings))
    return list(builds.values())


def _prepare(
    path: Path, read: Callable[[Path], Document], make: Callable[[Spec], Build]
) -> tuple[Build, list[Finding]]:
    from mcpgen.spec.reader import data_findings, load_spec, read_spec

    try:
        spec, warnings = read_spec(read(path), path.parent, check_data=False)
        build = make(spec)
    except (InputError, OSError, ValueError):
        load_spec(path)  # Raises with every mistake, those in its data files too.
        raise
    # Queries and data that are already built were checked then, and checking is slow.
    return build, warnings + (data_findings(spec) if build.changes else [])


def _lint(spec: Spec) -> list[Finding]:
    from mcpgen.lint.run import lint_spec

    findings = lint_spec(spec, fold=True)
    warnings = [finding for finding in findings if finding.severity == "warning"]
    if len(warnings) > _MOST_LINT_WARNINGS:
        file = spec.document.file
        echo(
            f"{file}:1:1: {counted(len(warnings), 'lint warning')}; see `mcpgen lint {file}`",
            err=True,
        )
        warnings = []
    return warnings + [finding for finding in findings if finding.severity == "error"]


def _file_changes(build: Build) -> list[Change]:
    return [change for change in build.changes if change.path != MANIFEST]


def _show_drift(build: Build) -> None:
    if not build.changes:
        echo(f"{build.folder} is up to date.")
        return
    shown = _file_changes(build) or build.changes
    for change in shown:
        lines = list(change.diff(build.folder))
        for line in lines[:_MOST_DIFF_LINES]:
            colour = {"+": "green", "-": "red", "@": "cyan"}.get(line[:1])
            echo(click.style(printable(line), fg=colour))
        if rest := lines[_MOST_DIFF_LINES:]:
            echo(f"... and {counted(len(rest), 'more line')}")
    show_findings(build.conflicts)
    file = build.plan.spec.document.file
    echo(
        f"{file}:1:1: {build.folder} differs in {counted(len(shown), 'file')}; run `mcpgen build {file}`",
        err=True,
    )


def _show_result(build: Build) -> None:
    changes = _file_changes(build)
    removed = sum(change.new is None for change in changes)
    if not changes:
        echo(f"{build.folder} is up to date.")
        return
    summary = f"{counted(len(changes) - removed, 'file')} written"
    echo(f"{build.folder}: {summary}{f', {removed} removed' if removed else ''}.")
    if stubs := build.new_stubs:
        names = ", ".join(stubs) if len(stubs) <= 5 else counted(len(stubs), "stub")
        echo(f"Fill in {names} in {build.folder / build.plan.package / 'handlers.py'}.")
