"""Has each database describe each query, and compares that with a snapshot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mcpgen.backends.sql.descriptions import Engine, Field, UnreachableError
from mcpgen.backends.sql.engines import DRIVERS, connect, dialect_of
from mcpgen.backends.sql.offline import describe_block
from mcpgen.backends.sql.snapshot import (
    Entry,
    PulledSource,
    Snapshot,
    place_of,
    snapshot_name,
)
from mcpgen.backends.sql.sources import bundled_database
from mcpgen.findings import Finding
from mcpgen.model.spec import Backing, Source, Spec
from mcpgen.runtime.errors import StartupError
from mcpgen.runtime.placeholder_names import CALLER
from mcpgen.runtime.settings import expand
from mcpgen.runtime.sql.locations import sqlite_path


@dataclass
class Pull:
    snapshot: Snapshot = field(default_factory=Snapshot)
    findings: list[Finding] = field(default_factory=list)
    """The queries that were refused, and the databases that could not be asked."""
    notes: list[str] = field(default_factory=list)


def pull(spec: Spec, backings: Sequence[Backing], old: Snapshot | None) -> Pull:
    """Runs no query, and writes nothing."""
    result = Pull()
    for source in spec.sources.values():
        own = [each for each in backings if each.source == source.name]
        if own and source.kind == "database":
            try:
                _pull_source(spec, source, own, old, result)
            except (UnreachableError, StartupError) as error:
                message = f"the database cannot be asked: {str(error).rstrip('.')}"
                at = (*source.at, "database")
                result.findings.append(spec.document.finding(at, message, rule="pull"))
    return result


def pull_queries(
    spec: Spec, backings: Sequence[Backing], engine: Engine
) -> tuple[PulledSource, list[Finding]]:
    """The descriptions of one source's queries, and the queries that it refuses."""
    entries, refused = {}, []
    for backing in backings:
        answer = describe_block(spec, backing, engine)
        if isinstance(answer, Finding):
            refused.append(answer)
        else:
            entries[place_of(backing)] = Entry(backing.options["query"], answer)
    return PulledSource(engine.dialect, entries), refused


def _pull_source(
    spec: Spec,
    source: Source,
    backings: list[Backing],
    old: Snapshot | None,
    result: Pull,
) -> None:
    url = expand(source.options["database"]).strip()
    bundled, dialect = bundled_database(source), dialect_of(url)
    if bundled and sqlite_path(url) == bundled:
        if old and source.name in old.sources:
            raise UnreachableError(
                f"{snapshot_name(spec.document.name)} was pulled from another database "
                "than the bundled file; set the variable to that one's URL, or delete the snapshot"
            )
        result.notes.append(f"{source.name} is a bundled file, which needs no pull.")
    elif dialect and dialect not in DRIVERS:
        result.snapshot.sources[source.name] = PulledSource(dialect, None)
        result.notes.append(f"{source.name} is not checked: {dialect} cannot be asked.")
    else:
        with connect(url, spec.folder) as engine:
            _enter_session(source, engine)
            result.snapshot.sources[source.name], refused = pull_queries(
                spec, backings, engine
            )
        result.findings += refused


def _enter_session(source: Source, engine: Engine) -> None:
    """These two settings decide which table a name means."""
    for name, value in source.options.get("session", {}).items():
        is_fixed = name in ("role", "search_path") and not CALLER.search(str(value))
        if is_fixed and engine.dialect == "postgresql":
            engine.rows("select set_config(%s, %s, true)", name, expand(str(value)))


def changes(
    spec: Spec, backings: Sequence[Backing], old: Snapshot | None, new: Snapshot
) -> Iterator[Finding]:
    """A finding for each query of which the database now says something else."""
    for backing in backings:
        source = new.sources.get(backing.source)
        if source is None or (now := source.find(backing)) is None:
            continue
        before = old.sources.get(backing.source) if old else None
        if before is None or (then := before.find(backing)) is None:
            problem = "has a query that is new to the snapshot"
        elif before.dialect != source.dialect:
            problem = f"was pulled from {before.dialect}, and this is {source.dialect}"
        elif then != now:
            differences = [
                *_differences(then.binds, now.binds, ":"),
                *_differences(then.columns or (), now.columns or (), ""),
            ]
            problem = f"has changed in the database: {'; '.join(differences) or 'its columns have moved'}"
        else:
            continue
        message = f"`{backing.at[1]}` {problem}"
        yield spec.document.finding((*backing.at, "query"), message, rule="pull")


def _differences(
    old: Sequence[Field], new: Sequence[Field], sign: str
) -> Iterator[str]:
    before, after = ({each.name: each for each in side} for side in (old, new))
    for name in before | after:
        then, now, subject = before.get(name), after.get(name), f"`{sign}{name}`"
        if then is None or now is None:
            yield f"{subject} is {'new' if now else 'gone'}"
        elif then.type != now.type:
            yield f"{subject} was {then.type or 'untyped'} and is {now.type or 'untyped'}"
        elif then.nullable != now.nullable:
            yield f"{subject} can {'now' if now.nullable else 'no longer'} be NULL"
        elif then.values != now.values:
            yield f"{subject} now has the values {', '.join(now.values)}"
        elif then != now:
            yield f"{subject} has another comment"
