"""Tells the files that `mcpgen lint` is given from a running server, and reads either."""

import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from mcpgen.cli.paths import FILE_OR_FOLDER, SPEC_SUFFIXES, files_in
from mcpgen.findings import InputError
from mcpgen.lint.run import Outcome, lint_document
from mcpgen.lint.settings import Settings
from mcpgen.model.document import Document

_SUFFIXES = (*SPEC_SUFFIXES, ".json")
# mcpgen writes these beside a spec.
_COMPANIONS = (".review.json", ".db.json", ".import.json")
_AFTER_DASHES = "lint.after_dashes"


class SourcesCommand(click.Command):
    """Remembers whether `--` was given, which click would drop."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_AFTER_DASHES] = "--" in args
        return super().parse_args(ctx, args)


def lint_sources(
    words: Sequence[str],
    headers: Mapping[str, str],
    settings: Settings,
    config: Path | None,
) -> dict[Path, Outcome]:
    """By file, or by the address or the program of a server."""
    if _is_command(words):
        return _lint_server(words, headers, settings)
    remote = [word for word in words if _is_remote(word)]
    given = [_existing(word) for word in words if word not in remote]
    outcomes = {}
    for path in files_in(given, _SUFFIXES):
        if config and path.samefile(config):
            continue
        try:
            if path not in given and path.name.endswith(_COMPANIONS):
                continue
            document = Document.read(path)
            if path in given or not _is_bystander(document):
                outcomes[path] = lint_document(document, path.parent, settings)
        except InputError as error:
            outcomes[path] = Outcome(error.findings, [])
    for word in remote:
        outcomes |= _lint_server([word], headers, settings)
    if not outcomes:
        raise click.UsageError("Found no spec and no tools/list JSON to check.")
    return outcomes


def _is_remote(word: str) -> bool:
    return word == "-" or word.lower().startswith(("http://", "https://"))


def _is_command(words: Sequence[str]) -> bool:
    """A file that exists is run only after `--`, so that `lint *` never starts one."""
    first = words[0]
    if os.path.exists(first):  # noqa: PTH110 - Path's raises for too long a name.
        is_meant = click.get_current_context().meta[_AFTER_DASHES]
        is_document = first.lower().endswith(_SUFFIXES)
        return bool(is_meant and not is_document and shutil.which(first))
    program = first if words[1:] else first.strip().partition(" ")[0]
    return bool(shutil.which(program))


def _existing(word: str) -> Path:
    try:
        FILE_OR_FOLDER.convert(word, None, None)
    except click.BadParameter as error:
        raise click.BadParameter(error.message, param_hint="'SOURCE...'") from None
    return Path(word)


def _lint_server(
    words: Sequence[str], headers: Mapping[str, str], settings: Settings
) -> dict[Path, Outcome]:
    from mcpgen.importers.origins import read_origin

    try:
        document = read_origin(words, headers).document
        return {Path(document.file): lint_document(document, None, settings)}
    except InputError as error:
        return {Path(error.findings[0].file): Outcome(error.findings, [])}


def _is_bystander(document: Document) -> bool:
    """JSON that only lies in the same folder, such as a spec's data or a baseline."""
    data = document.data
    if not document.file.lower().endswith(".json"):
        return False
    if isinstance(data, list):
        return not any(
            isinstance(each, dict) and "inputSchema" in each for each in data
        )
    return not (isinstance(data, dict) and data.keys() & {"mcpgen", "tools", "jsonrpc"})
