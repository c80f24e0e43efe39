"""Works out an update of a spec. It writes nothing."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from mcpgen.findings import Finding, InputError
from mcpgen.importers.update.merge import (
    ABSENT,
    Merged,
    differences,
    is_same,
    merge,
    renamed_tools,
)
from mcpgen.importers.update.spec_files import SpecFiles
from mcpgen.importers.yaml_writer import SECTIONS
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Spec


@dataclass(frozen=True)
class Update:
    spec: Spec
    contents: dict[str, bytes]
    """The files to write, by their names relative to the spec."""
    base: JsonObject
    """What the next update compares with."""
    came: list[KeyPath]
    went: list[KeyPath]
    changed: dict[KeyPath, list[KeyPath]]
    """Each entry that changed, with the places inside it."""
    conflicts: list[Finding]


def plan_update(path: Path, base: JsonObject, upstream: JsonObject) -> Update:
    """`base` is what the last import gave, and `upstream` what it gives now.

    Raises InputError if the spec has mistakes, or would have.
    """
    files = SpecFiles(path)
    # A newer rule set could fail a project that passes, so only its author picks one.
    if "ruleset" in base.get("lint", {}):
        upstream = upstream | {
            "lint": upstream["lint"] | {"ruleset": base["lint"]["ruleset"]}
        }
    old_names = {new: old for old, new in renamed_tools(base, files.data).items()}
    held_back: dict[KeyPath, str] = {}
    while True:
        merged = merge(base, files.data, upstream)
        contents = files.holding(merged.data)
        spec, faults = _judged(files, contents)
        # Changes that are each sound can clash, as when upstream removes an argument
        # that the author's example gives. Such a tool stays as it is, until that is mended.
        clashes = {
            str(fault.tool): fault
            for fault in reversed(faults)
            if fault.tool and ("tools", fault.tool) not in held_back
        }
        reverted = _with_old_tools(
            upstream, base, [old_names.get(n, n) for n in clashes]
        )
        if is_same(reverted, upstream):
            break
        for name, fault in clashes.items():
            if any(differences(_tool(files.data, name), _tool(merged.data, name))):
                held_back["tools", name] = (
                    f"upstream's changes wait, since with them {fault.message}"
                )
        upstream = reverted
    if spec is None:
        message = (
            "the update would give the spec these mistakes, so nothing was changed"
        )
        raise InputError(
            [Finding("import", "error", message, str(path), 1, 0), *faults]
        )
    merged.conflicts |= held_back
    return _described(files.data, merged, spec, contents, upstream)


def _judged(
    files: SpecFiles, contents: dict[str, bytes]
) -> tuple[Spec | None, list[Finding]]:
    """The changed spec if it loads, and the errors and warnings that are new."""
    try:
        spec, findings = files.read_with(contents)
    except InputError as error:
        spec, findings = None, error.findings
    known = Counter((each.tool, each.message) for each in files.warnings)
    return spec, [each for each in findings if not known[each.tool, each.message]]


def _tool(data: JsonObject, name: str) -> JsonObject:
    return {name: (data.get("tools") or {}).get(name, ABSENT)}


def _with_old_tools(
    upstream: JsonObject, base: JsonObject, names: list[str]
) -> JsonObject:
    if not names:
        return upstream
    tools, old = upstream.get("tools", {}), base.get("tools", {})
    tools = tools | {name: old[name] for name in names if name in old}
    return upstream | {
        "tools": {n: t for n, t in tools.items() if n in old or n not in names}
    }


def _described(
    before: JsonObject,
    merged: Merged,
    spec: Spec,
    contents: dict[str, bytes],
    base: JsonObject,
) -> Update:
    old, new = (
        each | {section: each.get(section) or {} for section in SECTIONS}
        for each in (before, merged.data)
    )
    came, went = [], []
    changed: dict[KeyPath, list[KeyPath]] = {}
    for at in differences(old, new):
        entry = at[:2] if at[0] in SECTIONS else at[:1]
        if at[0] in SECTIONS and at[1] not in old[str(at[0])]:
            came.append(at)
        elif at[0] in SECTIONS and at[1] not in new[str(at[0])]:
            went.append(at)
        else:
            changed.setdefault(entry, []).append(at[len(entry) :])
    conflicts = [
        spec.document.finding(
            at,
            f"`{'.'.join(map(str, at))}` stays as you have it; {what}",
            rule="conflict",
            on_key=True,
        )
        for at, what in merged.conflicts.items()
    ]
    return Update(spec, contents, base, came, went, changed, conflicts)
