"""Writes changes so that a build can be killed at any point and lose nothing."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from mcpgen.output.changes import Change
from mcpgen.output.manifest import MANIFEST, Manifest

_PARTIAL = ".mcpgen-partial-"


def write_changes(
    folder: Path, changes: list[Change], old: Manifest, new: Manifest
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for left in folder.glob(f"{_PARTIAL}*"):
        left.unlink(missing_ok=True)
    if not changes:
        return
    partial = folder / f"{_PARTIAL}{os.getpid()}"

    def replace(path: Path, content: bytes) -> None:
        partial.write_bytes(content)
        partial.replace(path)

    # Until the end the manifest owns both versions of each file.
    both = {
        path: list(dict.fromkeys([*old.files.get(path, ()), *new.files.get(path, ())]))
        for path in old.files | new.files
    }
    try:
        replace(folder / MANIFEST, Manifest(both, old.handlers).text().encode())
        # Removals come first: where case is ignored, a stale name may be a new one.
        for change in changes:
            if change.new is None:
                _remove(folder, change.path)
        for parent in {(folder / c.path).parent for c in changes if c.new is not None}:
            parent.mkdir(parents=True, exist_ok=True)
        for change in changes:
            path = folder / change.path
            if change.new is None or change.path == MANIFEST:
                continue
            if change.path in new.files or change.old is None:
                replace(path, change.new)
            else:
                _replace_own(path.resolve(), change.new)
        replace(folder / MANIFEST, new.text().encode())
    finally:
        partial.unlink(missing_ok=True)


def _replace_own(path: Path, content: bytes) -> None:
    """handlers.py keeps its permissions, and stays a link if it is one."""
    partial = path.with_name(f"{_PARTIAL}{path.name}")
    with partial.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    shutil.copymode(path, partial)
    partial.replace(path)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
