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
    for left in (*folder.glob(f"{_PARTIAL}*"), *folder.glob(f"*/{_PARTIAL}*")):
        left.unlink(missing_ok=True)
    if not changes:
        return

    # Until the end the manifest owns both versions of each file.
    both = {
        path: list(dict.fromkeys([*old.files.get(path, ()), *new.files.get(path, ())]))
        for path in old.files | new.files
    }
    _replace(folder / MANIFEST, Manifest(both, old.handlers).text().encode(), folder)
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
            _replace(path, change.new, folder)
        else:
            # handlers.py stays a link if it is one.
            target = path.resolve()
            _replace(target, change.new, target.parent, authored=True)
    _replace(folder / MANIFEST, new.text().encode(), folder)


def _replace(path: Path, content: bytes, via: Path, *, authored: bool = False) -> None:
    """In one step. An `authored` file keeps its permissions and survives a power cut."""
    partial = via / f"{_PARTIAL}{os.getpid()}"
    try:
        while True:
            with partial.open("wb") as stream:
                stream.write(content)
                if authored:
                    stream.flush()
                    os.fsync(stream.fileno())
            try:
                if authored:
                    shutil.copymode(path, partial)
                partial.replace(path)
                return
            except FileNotFoundError:
                # If it is gone, a build that started meanwhile took it for a leftover.
                if partial.exists():
                    raise
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
