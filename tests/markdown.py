"""Follows a Markdown page as its reader would, and checks what it says will happen.

In a `console` block, a line that starts with `$ ` is run, and the lines below it are its
output, in which `...` stands for any text. Other blocks are left alone, unless a comment
on the line above says what they are:

    <!-- file: shop.yaml -->      the block is saved under this name
    <!-- append: shop.yaml -->    it is added to the end of the file
    <!-- excerpt: shop.yaml -->   the file holds these lines, and `...` again
    <!-- fails -->                the block's commands exit with status 1
    <!-- skip: reason -->         the block is not run
"""

import re
import shlex
from contextlib import chdir
from dataclasses import dataclass

from tests.support import bash, cli, write_files

_BLOCK = re.compile(
    r"(?:^<!-- (?P<mark>[a-z]+)(?:: (?P<value>[^\n]*?))? -->\n+)?"
    r"^(?P<fence>`{3,})(?P<language>\w*)[^\n]*\n(?P<text>.*?)^(?P=fence)$",
    re.MULTILINE | re.DOTALL,
)
_NEEDS_A_SHELL = re.compile(r"[|&;<>$`*#]")


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    text: str
    mark: str | None
    value: str | None


def blocks_of(page):
    text = page.read_text("utf-8")
    return [
        Block(
            f"{page.name}:{text.count(chr(10), 0, match.start('fence')) + 1}",
            *match.group("language", "text", "mark", "value"),
        )
        for match in _BLOCK.finditer(text)
    ]


def follow(page, folder):
    """Runs the page in `folder`, and returns the commands that it ran."""
    commands = []
    for block in blocks_of(page):
        if block.mark in ("file", "append"):
            before = _read(folder, block) if block.mark == "append" else ""
            write_files(folder, {block.value: before + block.text})
        elif block.mark == "excerpt":
            _assert_like(f"...\n{block.text}...", _read(folder, block), block.place)
        elif block.language == "console" and block.mark in (None, "fails"):
            commands += _run_block(block, folder)
        else:
            assert block.mark in (None, "skip"), f"{block.place}: what is {block.mark}?"
    assert commands, f"{page.name} has no command to run"
    return commands


def _read(folder, block):
    return (folder / block.value).read_text("utf-8")


def _run_block(block, folder):
    start, *steps = re.split(
        r"^\$ ", block.text.replace("\\\n", ""), flags=re.MULTILINE
    )
    assert not start.strip(), f"{block.place}: a console block starts with `$ `"
    for step in steps:
        command, _, expected = step.partition("\n")
        status, output = _run(command, folder)
        place = f"{block.place}: {command}"
        assert status == (block.mark == "fails"), f"{place}\n{output}"
        _assert_like(expected, output, place)
        yield command


def _run(command, folder):
    if command.startswith("mcpgen ") and not _NEEDS_A_SHELL.search(command):
        with chdir(folder):
            result = cli(*shlex.split(command)[1:])
        return result.exit_code, result.output
    done = bash(command, folder, "-o", "pipefail")
    return done.returncode, done.stdout


def _assert_like(expected, actual, place):
    pieces = re.split(r"\s*\.\.\.\s*", expected.strip())
    pattern = ".*".join(map(re.escape, pieces))
    assert re.fullmatch(pattern, actual.strip(), re.DOTALL), (
        f"{place}\n--- the page shows\n{expected}\n--- but it is\n{actual}"
    )
