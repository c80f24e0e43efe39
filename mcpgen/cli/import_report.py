"""What `mcpgen import` prints."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from mcpgen.cli.terminal import counted, first_few
from mcpgen.hosts import SAFE_TOOL_COUNT
from mcpgen.importers.arguments import costs
from mcpgen.importers.report import Report
from mcpgen.importers.run import Imported
from mcpgen.importers.update.run import Update
from mcpgen.model.document import KeyPath

_MOST_NOTES = 20
_MOST_NAMED = 3
_MOST_COSTS = 5
_MOST_PLACES = 5
# An argument is worth naming from this many bytes, and from this share of the list.
_COSTLY_BYTES = 2000
_COSTLY_SHARE = 0.01


def import_summary(
    imported: Imported,
    output: Path | None,
    *,
    filters: str = "--tag, --path or --operation",
) -> Iterator[str]:
    spec, report, size = imported.spec, imported.report, imported.list_bytes
    yield from note_lines(report)
    counts = [counted(len(spec.tools), "tool")]
    counts += [counted(len(spec.resources), "resource")] if spec.resources else []
    counts += [counted(len(spec.prompts), "prompt")] if spec.prompts else []
    counts += [f"{len(report.skipped):,} skipped"] if report.skipped else []
    listed = "In full, tools/list" if spec.discovery == "search" else "tools/list"
    yield f"{output or spec.name}: {', '.join(counts)}. {listed} is {_kilobytes(size)}."
    yield from variable_lines(report)
    if paged := sum(tool.shape.paged for tool in spec.tools):
        yield f"Paging is set for {counted(paged, 'tool')}."
    least = max(_COSTLY_BYTES, size * _COSTLY_SHARE)
    costly = [each for each in costs(spec.tools)[:_MOST_COSTS] if each.size >= least]
    if costly and not any(each.kind == "database" for each in spec.sources.values()):
        yield "These optional arguments cost most. Leave one out with --drop:"
        for each in costly:
            yield f"  {each.argument}: {_kilobytes(each.size)} in {counted(each.tools, 'tool')}"
    if len(spec.tools) > SAFE_TOOL_COUNT and spec.discovery != "search":
        narrow = f", or narrow the import with {filters}"
        yield (
            f"Some hosts take only {SAFE_TOOL_COUNT} tools. "
            f"Pass --discovery search{narrow if spec.sources else ''}."
        )
    if output:
        yield f"Next: mcpgen build {shlex.quote(str(output))}"


def update_summary(update: Update, report: Report) -> Iterator[str]:
    """`report` is that of the whole new import. Paging is told of for new tools alone."""
    touched = {at[-1] for at in update.came}
    touched |= {
        at[-1] for at, places in update.changed.items() if ("http", "paging") in places
    }
    guesses = {
        g: [n for n in names if n in touched] for g, names in report.guesses.items()
    }
    report.guesses = {guess: names for guess, names in guesses.items() if names}
    yield from note_lines(report)
    yield from (f"came {_entry(at)}" for at in update.came)
    yield from (f"went {_entry(at)}" for at in update.went)
    for at, places in update.changed.items():
        inside = [".".join(map(str, place)) for place in places if place]
        yield f"changed {_entry(at)}{': ' if inside else ''}{first_few(inside, _MOST_PLACES)}"
    if any(at[0] == "sources" for at in (*update.came, *update.changed)):
        yield from variable_lines(report)


def update_result(update: Update, path: Path) -> Iterator[str]:
    if not (update.contents or update.conflicts):
        yield f"{path} is up to date."
        return
    yield (
        f"{path}: {len(update.came):,} came, {len(update.went):,} went, "
        f"{len(update.changed):,} changed, {counted(len(update.conflicts), 'conflict')}."
    )
    if update.contents:
        old = shlex.quote(f"HEAD:./{Path(os.path.relpath(path)).as_posix()}")
        yield f"Next: mcpgen diff {old} {shlex.quote(str(path))}"


def variable_lines(report: Report) -> Iterator[str]:
    return (f"  {name}: {use}" for name, use in report.variables.items())


def note_lines(report: Report) -> Iterator[str]:
    yield from (f"skipped {line}" for line in report.skipped)
    yield from (f"note: {line}" for line in report.notes[:_MOST_NOTES])
    if rest := report.notes[_MOST_NOTES:]:
        yield f"... and {counted(len(rest), 'more note')}"
    for guess, names in report.guesses.items():
        yield f"guessed the paging of {first_few(names, _MOST_NAMED)}: {guess}"


def _entry(at: KeyPath) -> str:
    return f"{str(at[0]).removesuffix('s')} {at[1]}" if at[1:] else str(at[0])


def _kilobytes(size: int) -> str:
    return f"{size / 1000:,.1f} KB"
