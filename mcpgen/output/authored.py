"""Writes the files that people edit or commit, such as specs: all of them, or none."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


def write_all(files: Mapping[Path, bytes | None]) -> None:
    """None removes a file. After an error, every file is as it was."""
    # A link stays a link, and its target changes.
    targets = {(p if c is None else p.resolve()): c for p, c in files.items()}
    before = {path: path.read_bytes() if path.exists() else None for path in targets}
    done: list[Path] = []
    try:
        for path, content in targets.items():
            if content != before[path]:
                _put(path, content)
                done.append(path)
    except BaseException:
        for path in done:
            with suppress(OSError):
                _put(path, before[path])
        raise


def _put(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink()
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".mcpgen-partial-{os.getpid()}")
    try:
        with partial.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
