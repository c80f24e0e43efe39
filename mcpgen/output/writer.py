"""Writes changes so that a build can be killed at any point and lose nothing."""

import os
import posixpath
import shutil
from contextlib import suppress
from pathlib import Path

from mcpgen.output.changes import Change
from mcpgen.output.fingerprint import digest
from mcpgen.output.manifest import MANIFEST, Manifest

_PARTIAL = ".mcpgen-partial-"


def write_changes(
    folder: Path, changes: list[Change], old: Manifest, new: Manifest
) -> None:
    """The caller holds the folder's lock, so any partial file is a killed build's."""
    folder.mkdir(parents=True, exist_ok=True)
    for subfolder in {".", *(posixpath.dirname(path) for path in old.files)}:
        for partial in (folder / subfolder).glob(f"{_PARTIAL}*"):
            partial.unlink()
    if not changes:
        return

    # Until the end the manifest owns both versions of each file.
    both = {
        path: list(dict.fromkeys([*old.files.get(path, ()), *new.files.get(path, ())]))
        for path in old.files | new.files
    }
    _replace(f"{folder}/{MANIFEST}", Manifest(both, old.handlers).text().encode())
    # Removals come first: where case is ignored, a stale name may be a new one.
    for change in changes:
        if change.new is None:
            _remove(folder, change.path)
    for parent in {posixpath.dirname(c.path) for c in changes if c.new is not None}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    for change in changes:
        if change.new is None or change.path == MANIFEST:
            continue
        if change.path in new.files:
            _replace(f"{folder}/{change.path}", change.new)
        else:
            # handlers.py stays a link if it is one.
            target = (folder / change.path).resolve().as_posix()
            # No build sweeps the target's folder, so the next must reuse this name.
            mark = digest(os.fsencode(target))
            _replace(target, change.new, mark, authored=change.old is not None)
    _replace(f"{folder}/{MANIFEST}", new.text().encode())


def _replace(
    path: str, content: bytes, mark: str = "", *, authored: bool = False
) -> None:
    """In one step. An `authored` file keeps its permissions and survives a power cut.

    The path is text, since making a `Path` of it takes as long as writing the file.
    """
    # Beside its target, since a rename cannot leave a file system.
    partial = f"{posixpath.dirname(path)}/{_PARTIAL}{mark or os.getpid()}"
    try:
        with open(partial, "wb") as stream:  # noqa: PTH123
            stream.write(content)
            if authored:
                stream.flush()
                os.fsync(stream.fileno())
        if authored:
            shutil.copymode(path, partial)
        os.replace(partial, path)  # noqa: PTH105
    except BaseException:
        Path(partial).unlink(missing_ok=True)
        raise


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
