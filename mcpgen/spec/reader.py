"""Reads a spec and reports every mistake in it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from mcpgen.backends import KINDS
from mcpgen.backends.sql.query_files import read_query_files
from mcpgen.findings import Finding, InputError, has_errors, in_order
from mcpgen.model.document import Document, KeyPath
from mcpgen.model.spec import Backing, Spec
from mcpgen.spec.assemble import assemble
from mcpgen.spec.feature_checks import check_features, check_source_of
from mcpgen.spec.format import INCLUDED_SECTIONS
from mcpgen.spec.includes import read_includes
from mcpgen.spec.package_checks import check_package
from mcpgen.spec.queries import with_described_queries
from mcpgen.spec.schema_checks import check_schemas
from mcpgen.spec.structure import check_structure
from mcpgen.spec.tool_checks import check_tool

if TYPE_CHECKING:
    from mcpgen.backends.sql.snapshot import Snapshot


def load_spec(path: Path) -> tuple[Spec, list[Finding]]:
    """The spec and its warnings. Raises InputError if it has errors."""
    return read_spec(Document.read(path), path.parent)


def read_spec(
    document: Document,
    folder: Path,
    *,
    check_data: bool = True,
    snapshot: "Snapshot | None" = None,
) -> tuple[Spec, list[Finding]]:
    """The checked spec and its warnings. Without `check_data`, only `infer` opens data.

    `snapshot` stands in for the one beside the spec.
    """
    spec, findings, faulty = _read_as_written(document, folder)
    queries = _queries(_sound_backings(spec, _Faults(faulty))[0])
    spec, query_findings, incomplete = with_described_queries(spec, queries, snapshot)
    findings += query_findings
    faults = _Faults(faulty | incomplete)
    for tool in spec.tools:
        if not faults.within(tool.at, "input", "output", "sql", "steps", "claims"):
            findings += check_tool(spec, tool)
    findings += _check_links(spec, faults, check_data)
    findings += check_package(spec, is_faulty=faults.within(("package",)))
    if has_errors(findings):
        raise InputError(findings)
    return spec, in_order(findings)


def read_queries(document: Document, folder: Path) -> tuple[Spec, list[Backing]]:
    """The spec with nothing inferred yet, and its `sql` blocks. Raises InputError."""
    spec, findings, faulty = _read_as_written(document, folder)
    backings, unlinked = _sound_backings(spec, _Faults(faulty))
    if has_errors(findings := findings + unlinked):
        raise InputError(findings)
    return spec, _queries(backings)


def _read_as_written(
    document: Document, folder: Path
) -> tuple[Spec, list[Finding], set[KeyPath]]:
    """The spec less its faulty parts, their findings, and their paths."""
    if not isinstance(document.data, dict):
        message = "a spec is a mapping that starts with `mcpgen: 1` and `name:`"
        raise InputError([*document.problems, document.finding((), message)])
    if document.data and document.data.keys() <= set(INCLUDED_SECTIONS):
        message = "add `mcpgen: 1` and `name:`; or, if a spec includes this file, give that spec"
        raise InputError([*document.problems, document.finding((), message)])
    if "mcpgen" not in document.data and document.data.keys() & {"openapi", "swagger"}:
        message = "this is an OpenAPI document; make a spec of it with `mcpgen import`"
        raise InputError([document.finding((), message)])
    include_faults = read_includes(document)
    findings, faulty = check_structure(document)
    query_faults, without_query = read_query_files(document, faulty)
    schema_findings, unusable = check_schemas(document)
    faulty |= unusable | without_query
    findings += [*document.problems, *include_faults, *query_faults, *schema_findings]
    return assemble(document, folder), findings, faulty


def data_findings(spec: Spec) -> list[Finding]:
    """The checks that open bundled files, for a spec read with `check_data=False`."""
    return list(_check_links(spec, _Faults(()), check_data=True))


class _Faults:
    """The places whose mistakes were reported, so that what follows from them is not."""

    def __init__(self, paths: Iterable[KeyPath]) -> None:
        self._within = {path[:n] for path in paths for n in range(1, len(path) + 1)}

    def within(self, at: KeyPath, *keys: str) -> bool:
        paths = [(*at, key) for key in keys] or [at]
        return not self._within.isdisjoint(paths)


def _check_links(spec: Spec, faults: _Faults, check_data: bool) -> Iterator[Finding]:
    yield from check_features(
        spec, auth_is_faulty=faults.within(("auth",)), check_data=check_data
    )

    sources = [s for s in spec.sources.values() if not faults.within(s.at)]
    sound, unlinked = _sound_backings(spec, faults)
    yield from unlinked
    for name, kind in KINDS.items():
        yield from kind.check(
            spec,
            [source for source in sources if source.kind in kind.SOURCE_KEYS],
            [backing for backing in sound if backing.kind == name],
            check_data=check_data,
        )


def _sound_backings(spec: Spec, faults: _Faults) -> tuple[list[Backing], list[Finding]]:
    """The blocks that can be checked further, and those that name a wrong source."""
    unlinked: list[Finding] = []
    sound: list[Backing] = []
    for backing in spec.backings():
        if faults.within(("sources", backing.source)):
            continue
        if problems := list(check_source_of(spec, backing)):
            unlinked += problems
        elif not faults.within(backing.at) and not faults.within(
            backing.at[:2],
            "input",
            "output",
            "claims",
            "approval",
            "arguments",
            "steps",
        ):
            sound.append(backing)
    return sound, unlinked


def _queries(backings: list[Backing]) -> list[Backing]:
    return [each for each in backings if each.kind == "sql"]
