"""Runs an import or an update, and writes the spec with the record of it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from mcpgen.findings import Finding, InputError
from mcpgen.importers.layout import split_pattern, split_texts
from mcpgen.importers.options import Options
from mcpgen.importers.origins import read_origin
from mcpgen.importers.record import Record, record_path, source_to_record
from mcpgen.importers.report import Report
from mcpgen.importers.run import Imported, checked_draft, import_document
from mcpgen.importers.update.run import Update, plan_update
from mcpgen.model.folders import DiskFolder
from mcpgen.output.authored import write_all


def save_import(
    source: tuple[str, ...],
    headers: Mapping[str, str],
    name: str,
    options: Options,
    spec: Path,
    *,
    force: bool,
) -> Imported:
    """With `force`, it may replace the files of a split import. Raises InputError."""
    origin = read_origin(source, headers)
    imported = import_document(origin, name, options)
    if spec.exists() and not spec.is_file():
        # A device or a pipe, such as /dev/stdout, has no folder for anything else.
        spec.write_bytes(imported.text.encode())
        return imported
    texts = {spec.name: imported.text}
    files: dict[Path, bytes | None] = {}
    if options.split:
        texts = split_texts(spec, imported.data)
        files = dict.fromkeys(_replaced_parts(spec, texts, force=force))
    parts = sorted(texts.keys() - {spec.name})
    record = Record(
        source_to_record(source, origin, spec), imported.options, parts, imported.data
    )
    texts[record_path(spec).name] = record.text()
    write_all(files | {spec.parent / n: text.encode() for n, text in texts.items()})
    return imported


def _replaced_parts(spec: Path, written: Iterable[str], *, force: bool) -> list[Path]:
    """The files in the way of a split import. Only what an import wrote may go."""
    present = DiskFolder(spec.parent).matching(split_pattern(spec))
    ours = set(written)
    with suppress(InputError):
        ours.update(Record.read(spec).files)
    for name in present:
        if name not in ours:
            problem = "the spec would include this file, which no import wrote; move it"
        elif not force:
            problem = "this file exists; pass --force to replace it"
        else:
            continue
        raise InputError([Finding("import", "error", problem, str(spec.parent / name))])
    return [spec.parent / name for name in present]


def save_update(
    spec: Path,
    source: tuple[str, ...],
    headers: Mapping[str, str],
    chosen: Mapping[str, Any],
) -> tuple[Update, Report]:
    """`source` and the `chosen` options replace the recorded ones. Raises InputError."""
    record = Record.read(spec)
    if source:
        origin = read_origin(source, headers)
        record = replace(record, source=source_to_record(source, origin, spec))
    else:
        origin = record.origin(spec, headers)
    options = replace(record.options, **chosen)
    # A recorded filter may name an operation that is gone. One typed now is a mistake.
    may_miss = options == record.options
    draft = checked_draft(
        origin, record.result["name"], options, earlier=record.result, may_miss=may_miss
    )
    update = plan_update(spec, record.result, draft.data)
    new_files = [name for name in update.contents if not (spec.parent / name).exists()]
    record = Record(
        record.source, options, sorted({*record.files, *new_files}), update.base
    )
    files = {spec.parent / name: content for name, content in update.contents.items()}
    write_all(files | {record_path(spec): record.text().encode()})
    return update, draft.report
