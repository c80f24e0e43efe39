"""What must change on disk for it to hold a build. `build` and `--check` share this."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mcpgen.findings import Finding, in_order
from mcpgen.output.fingerprint import digest, fingerprint, is_bundled, is_code
from mcpgen.output.formatting import Formatter, format_python, needs_formatting
from mcpgen.output.manifest import MANIFEST, Manifest


class Change(NamedTuple):
    path: str
    old: bytes | None
    new: bytes | None

    def diff(self, folder: Path) -> Iterator[str]:
        name = (folder / self.path).as_posix()
        sides = [self.old or b"", self.new or b""]
        if any(b"\0" in side for side in sides):
            yield f"Binary file {name} differs"
            return
        old, new = (side.decode(errors="replace").splitlines() for side in sides)
        before = "/dev/null" if self.old is None else name
        after = "/dev/null" if self.new is None else name
        lines = difflib.unified_diff(old, new, before, after, lineterm="")
        yield from list(lines) or [f"--- {before}", f"+++ {after}"]


class Comparison(NamedTuple):
    changes: list[Change]
    conflicts: list[Finding]
    """Changes that would destroy someone's work."""
    manifest: Manifest


def read_if_present(path: Path) -> bytes | None:
    """A file's content, or None if there is no such file."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def compare(
    folder: Path,
    files: Mapping[str, bytes | None],
    manifest: Manifest,
    formatter: Formatter,
    *,
    reformat: bool = False,
) -> Comparison:
    """Compares some files with the disk. One whose content is None is to be removed.

    A file that is only formatted differently is left as it is, unless `reformat`.
    """
    changes: dict[str, Change] = {}
    conflicts: list[Finding] = []
    prints: dict[str, list[str]] = {}
    sources: dict[str, str] = {}
    is_empty = not folder.exists()
    for path, new in files.items():
        old = None if is_empty else read_if_present(folder / path)
        if new is not None:
            if is_code(path):
                sources[path] = digest(new)
            known = path in sources and sources[path] == manifest.sources.get(path)
            prints[path] = (known and manifest.files.get(path)) or [
                fingerprint(path, new)
            ]
        if old == new:
            continue
        if old is not None:
            found = fingerprint(path, old)
            if prints.get(path) == [found]:
                if not (reformat and is_code(path)):
                    continue
            elif found not in manifest.files.get(path, ()):
                conflicts.append(_conflict(folder, path, manifest))
        changes[path] = Change(path, old, new)

    unformatted = {
        path: change.new.decode()
        for path, change in changes.items()
        if change.new and needs_formatting(path, formatter)
    }
    for path, text in format_python(unformatted, formatter).items():
        changes[path] = Change(path, changes[path].old, text.encode())
    return Comparison(
        [c for c in changes.values() if c.old != c.new],
        conflicts,
        Manifest(prints, sources=sources),
    )


def joined(parts: Sequence[Comparison]) -> Comparison:
    """The comparisons of separate files as one, in the order of their paths."""
    return Comparison(
        sorted((c for each in parts for c in each.changes), key=lambda c: c.path),
        in_order(conflict for each in parts for conflict in each.conflicts),
        Manifest(
            {k: v for each in parts for k, v in each.manifest.files.items()},
            sources={k: v for each in parts for k, v in each.manifest.sources.items()},
        ),
    )


def _conflict(folder: Path, path: str, manifest: Manifest) -> Finding:
    if path in manifest.files and is_bundled(path):
        message = "this bundled copy was changed, by hand or by the server, and a build would undo that; copy it over its original beside the spec"
    elif path in manifest.files:
        message = "this generated file was edited by hand; move the edit into the spec or handlers.py"
    else:
        message = f"a build would replace this file, which {MANIFEST} does not list; move it away"
    return Finding(
        "output", "error", f"{message}, or build with --force", str(folder / path)
    )
