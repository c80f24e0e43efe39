"""One spec's way to the disk: plan, emit, compare, write."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from mcpgen.emit.project import file_groups
from mcpgen.emit.server import emit_handlers_start, emit_stub
from mcpgen.findings import Finding, InputError
from mcpgen.model.spec import Spec
from mcpgen.output.changes import Change, Comparison, compare, joined, read_if_present
from mcpgen.output.formatting import Formatter, format_python
from mcpgen.output.handlers import (
    defined_names,
    outdated,
    parse,
    read_handlers,
    with_stubs,
)
from mcpgen.output.manifest import MANIFEST, Manifest
from mcpgen.output.parallel import in_parallel
from mcpgen.output.writer import write_changes
from mcpgen.plan.project import Plan, make_plan

# With fewer, starting another process costs about as much as it saves.
_FEWEST_TOOLS_IN_PARALLEL = 50


class Build(NamedTuple):
    """Nothing is written until `write`."""

    plan: Plan
    folder: Path
    changes: list[Change]
    conflicts: list[Finding]
    warnings: list[Finding]
    new_stubs: list[str]
    old_manifest: Manifest
    manifest: Manifest

    def write(self) -> None:
        if self.conflicts:
            raise InputError(self.conflicts)
        write_changes(self.folder, self.changes, self.old_manifest, self.manifest)


def prepare(
    spec: Spec,
    out: Path,
    *,
    formatter: Formatter = "ruff",
    reformat: bool = False,
    force: bool = False,
) -> Build:
    """The build of `spec` into `out/<name>`. With `force` nothing is a conflict.

    Unless `out` is private to this process, hold `locked(out)` until it is written.
    """
    plan, folder = make_plan(spec), out / spec.name
    old = Manifest.read(folder, force=force)

    def compared(emit: Callable[[], Mapping[str, bytes | None]]) -> Comparison:
        return compare(folder, emit(), old, formatter, reformat=reformat)

    tasks: list[Callable[[], Any]] = [
        *(partial(compared, group) for group in file_groups(plan, Path.read_bytes)),
        partial(_handlers, plan, folder, formatter),
    ]
    is_large = len(spec.tools) >= _FEWEST_TOOLS_IN_PARALLEL
    *parts, handlers = in_parallel(tasks) if is_large else [task() for task in tasks]
    stale = old.files.keys() - {path for part in parts for path in part.manifest.files}
    changes, conflicts, manifest = joined(
        [*parts, compared(lambda: dict.fromkeys(stale))]
    )

    owners: dict[str, str] = {h.identifier: h.owner for h in plan.server.handlers}
    conflicts += _reassigned(folder / _handlers_file(plan), old.handlers, owners)
    changes += handlers.changes
    manifest = replace(manifest, handlers=owners)
    if manifest != old:
        present = read_if_present(folder / MANIFEST)
        changes.append(Change(MANIFEST, present, manifest.text().encode()))
    return Build(
        plan=plan,
        folder=folder,
        changes=changes,
        conflicts=[] if force else conflicts,
        warnings=[*plan.interface.warnings, *handlers.warnings],
        new_stubs=handlers.new_stubs,
        old_manifest=old,
        manifest=manifest,
    )


class _Handlers(NamedTuple):
    changes: list[Change]
    warnings: list[Finding]
    new_stubs: list[str]


def _handlers_file(plan: Plan) -> str:
    return f"{plan.package}/handlers.py"


def _handlers(plan: Plan, folder: Path, formatter: Formatter) -> _Handlers:
    """What a build appends to handlers.py, and what it finds outdated there."""
    if not plan.server.handlers:
        return _Handlers([], [], [])
    name = _handlers_file(plan)
    present = read_handlers(folder / name)
    source = emit_handlers_start(plan).encode() if present is None else present
    module = parse(source, folder / name)
    defined = set(defined_names(module))
    types = {each.name for each in plan.interface.handler_types} | plan.server.aliases
    warnings = list(outdated(module, types, folder / name))
    lacking = [h for h in plan.server.handlers if h.identifier not in defined]
    # What a star import brings cannot be known here, and a stub would hide it.
    if not lacking or "*" in defined:
        return _Handlers([], warnings, [])
    stubs = format_python({name: "\n\n".join(map(emit_stub, lacking))}, formatter)[name]
    change = Change(name, present, with_stubs(source, defined, stubs))
    return _Handlers([change], warnings, [each.identifier for each in lacking])


def _reassigned(path: Path, old: dict[str, str], new: dict[str, str]) -> list[Finding]:
    """A function that was written for one tool must not start to answer another."""
    still_there = set(new.values())
    return [
        Finding(
            "output",
            "error",
            f"`{name}` was written for {owner}, and would now answer {new[name]}; "
            f"give the first `identifier: {name}` in the spec, or build with --force",
            str(path),
        )
        for name, owner in old.items()
        if new.get(name, owner) != owner and owner in still_there
    ]
