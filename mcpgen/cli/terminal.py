"""Output for people: findings with their source lines, and progress."""

import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

from mcpgen.findings import Finding

Item = TypeVar("Item")

_COLOURS = {"error": "red", "warning": "yellow", "info": "cyan"}
_EXCERPT_WIDTH = 120


def echo(text: str, *, err: bool = False) -> None:
    """Click drops the colours unless the stream is a terminal."""
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def printable(text: str) -> str:
    """Text from a file or a server, unable to move the cursor or hide itself."""
    return "".join(
        char if char.isprintable() or char == "\n" else ascii(char)[1:-1]
        for char in text.replace("\t", " ")
    )


def say(text: str) -> None:
    """A remark on stderr, where it stays out of a command's result."""
    echo(printable(text), err=True)


def show_lines(lines: Iterable[str], *, err: bool = False) -> None:
    """Each on one line, whatever text from outside it quotes."""
    for line in lines:
        echo(printable(line).replace("\n", " "), err=err)


def finding_text(finding: Finding) -> str:
    place = f"{finding.file}:{finding.line}:{finding.column}:"
    # A database or a server that cannot be reached has no lines.
    if finding.rule == "import" and "://" in finding.file and not finding.source_line:
        place = f"{finding.file}:"
    place = click.style(place, bold=True)
    severity = click.style(f"{finding.severity}:", fg=_COLOURS[finding.severity])
    message = printable(finding.message).replace("\n", "\\n")
    text = f"{place} {severity} {message} {click.style(f'[{finding.rule}]', dim=True)}"
    if not finding.source_line.strip():
        return text
    start = max(0, finding.column - _EXCERPT_WIDTH * 2 // 3)
    excerpt = printable(finding.source_line[start : start + _EXCERPT_WIDTH])
    before = printable(finding.source_line[start : finding.column - 1])
    width = sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in before)
    caret = click.style("^", fg=_COLOURS[finding.severity])
    return f"{text}\n{finding.line:>5} | {excerpt}\n{'':>5} | {' ' * width}{caret}"


def show_findings(findings: Iterable[Finding], *, err: bool = True) -> None:
    for finding in findings:
        echo(finding_text(finding), err=err)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def first_few(names: Sequence[str], most: int) -> str:
    """Such as `a, b and 3 more`."""
    more = f" and {len(names) - most:,} more" if names[most:] else ""
    return ", ".join(names[:most]) + more


def progress(items: Sequence[Item], description: str) -> Iterator[Item]:
    """The items, with a bar on a terminal while they are worked through."""
    if len(items) < 2 or not sys.stderr.isatty():
        return iter(items)
    from rich.console import Console
    from rich.progress import track

    return iter(track(items, description, console=Console(stderr=True), transient=True))
