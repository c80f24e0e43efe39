"""Where a build gets a query's description: the snapshot, or a bundled file."""

import re
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from mcpgen.backends.checks import why_unreadable
from mcpgen.backends.sql.descriptions import (
    Description,
    Engine,
    QueryError,
    UnreachableError,
)
from mcpgen.backends.sql.snapshot import Snapshot, snapshot_name
from mcpgen.backends.sql.sources import (
    bundled_database,
    read_sql,
    slices_of,
    tables_of,
)
from mcpgen.findings import Finding, InputError, Severity
from mcpgen.model.document import KeyPath
from mcpgen.model.folders import DiskFolder
from mcpgen.model.spec import Backing, Source, Spec
from mcpgen.runtime.sql.text import SqlTextError


@dataclass
class Described:
    """The descriptions of a spec's queries, by the paths of their blocks."""

    found: dict[KeyPath, Description] = field(default_factory=dict)
    dialects: dict[str, str] = field(default_factory=dict)
    """By source."""
    findings: list[Finding] = field(default_factory=list)


def describe_offline(
    spec: Spec, backings: Sequence[Backing], snapshot: Snapshot | None
) -> Described:
    """Bundled files are opened only for queries with `infer`."""
    described = Described()
    for source in spec.sources.values():
        own = [each for each in backings if each.source == source.name]
        inferred = [each for each in own if each.options.get("infer")]
        pulled = snapshot.sources.get(source.name) if snapshot else None
        is_bundled = own and (source.kind == "files" or bundled_database(source))
        if is_bundled and (source.kind == "files" or pulled is None):
            if inferred:
                _from_bundled(spec, source, inferred, described)
        elif pulled and pulled.entries is None:
            message = f"`infer` is for PostgreSQL, MySQL, SQLite and files, and this is {pulled.dialect}; write `input` and `output`"
            described.findings += [
                spec.document.finding((*b.at, "infer"), message) for b in inferred
            ]
        else:
            described.dialects[source.name] = pulled.dialect if pulled else ""
            for backing in own if snapshot else inferred:
                if description := pulled and pulled.find(backing):
                    described.found[backing.at] = description
                else:
                    described.findings.append(_not_pulled(spec, backing, snapshot))
    return described


def describe_block(
    spec: Spec, backing: Backing, engine: Engine
) -> Description | Finding:
    """What the database says of a block's query, or why it refuses it."""
    from mcpgen.backends.sql.describing import describe

    # Under `infer`, the `n` of `list[:n]` is about to become an argument.
    slices = () if backing.options.get("infer") else slices_of(backing)
    try:
        statements = read_sql(backing.options["query"], [engine.dialect], slices)
        return describe(engine, statements, backing.arguments)
    except SqlTextError as error:
        return refusal(spec, backing, QueryError(f"in this query, {error}"))
    except QueryError as error:
        return refusal(spec, backing, error)


def refusal(
    spec: Spec, backing: Backing, error: QueryError, severity: Severity = "error"
) -> Finding:
    """A finding at the word of the query that the database blames."""
    query, word, skip = backing.options["query"], error.word, 0
    if word:
        start = sum(map(len, query.splitlines(keepends=True)[: error.line or 0]))
        whole = re.compile(rf"(?<![\w:]){re.escape(word)}(?!\w)", re.IGNORECASE)
        if match := whole.search(query, start) or whole.search(query):
            word, skip = match[0], query.count(match[0], 0, match.start())
    at = (*backing.at, "query")
    return spec.document.finding(
        at, str(error), word=word, skip=skip, severity=severity
    )


def _not_pulled(spec: Spec, backing: Backing, snapshot: Snapshot | None) -> Finding:
    name = snapshot_name(spec.document.name)
    problem = f"this query is not in {name}" if snapshot else f"`infer` needs {name}"
    at = (*backing.at, "query" if snapshot else "infer")
    return spec.document.finding(
        at, f"{problem}; run `mcpgen pull {spec.document.file}`", rule="pull"
    )


def _from_bundled(
    spec: Spec, source: Source, backings: Sequence[Backing], described: Described
) -> None:
    try:
        with ExitStack() as stack:
            engine = _open_bundled(spec, source, stack)
            described.dialects[source.name] = engine.dialect
            for backing in backings:
                answer = describe_block(spec, backing, engine)
                if isinstance(answer, Finding):
                    described.findings.append(answer)
                else:
                    described.found[backing.at] = answer
    except UnreachableError as error:
        message = f"`{bundled_database(source)}` cannot be opened: {error}"
        described.findings.append(
            spec.document.finding((*source.at, "database"), message)
        )
    except InputError as error:
        described.findings += error.findings


def _open_bundled(spec: Spec, source: Source, stack: ExitStack) -> Engine:
    def on_disk(at: KeyPath, name: str) -> Path:
        """A file of another git revision is copied out first."""
        folder = spec.document.folder
        try:
            if isinstance(folder, DiskFolder):
                (path := folder.path / name).open("rb").close()
            else:
                path = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                (path := path / PurePosixPath(name).name).write_bytes(folder.read(name))
        except (OSError, ValueError) as error:
            finding = spec.document.finding(at, why_unreadable(name, error))
            raise InputError([finding]) from None
        return path

    if source.kind != "files":
        from mcpgen.backends.sql.engines.sqlite import open_sqlite

        path = on_disk((*source.at, "database"), str(bundled_database(source)))
        return stack.enter_context(open_sqlite(path, immutable=True))

    from mcpgen.backends.sql.engines.files import open_files

    tables = [t for t in tables_of(source) if t.path and t.options["format"]]
    paths = [(each, on_disk((*each.at, "path"), str(each.path))) for each in tables]
    files = stack.enter_context(open_files(paths))
    if files.unreadable:
        finding = spec.document.finding
        raise InputError(finding((*t.at, "path"), why) for t, why in files.unreadable)
    return files
