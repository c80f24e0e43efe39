"""Describes a query: the database's own answer, filled in from reading the SQL."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from mcpgen.backends.sql.analysis import analyse
from mcpgen.backends.sql.descriptions import (
    ROW_COUNT,
    Description,
    Engine,
    Field,
    QueryError,
    can_be_prepared,
)
from mcpgen.backends.sql.json_types import kind_of, sample_of, schema_of
from mcpgen.runtime.schema.outline import Outline
from mcpgen.runtime.sql.statement import Statement

# MySQL's answer does not tell these from other numbers and texts.
_DECLARED_ONLY = re.compile(r"enum|set|tinyint\(1\)|boolean|uuid")


def describe(
    engine: Engine, statements: Sequence[Statement], arguments: Mapping[str, Any]
) -> Description:
    """Raises QueryError. `arguments` are the schemas that the author wrote."""
    samples = {name: sample_of(Outline.of(each)) for name, each in arguments.items()}
    samples = {name: each for name, each in samples.items() if each is not None}
    uses: list[Field] = []
    columns: tuple[Field, ...] | None = None
    lines_before, is_certain = 0, True
    for statement in statements:
        columns = None
        if not can_be_prepared(statement, engine.dialect):
            # It is not run, and may make a table that the next statement needs.
            is_harmless = (
                statement.verb == "set" and "search_path" not in statement.words
            )
            is_certain = is_certain and is_harmless
        else:
            try:
                described = _statement(engine, statement, samples)
            except QueryError as error:
                if error.line is not None:
                    error.line += lines_before
                if is_certain:
                    raise
            else:
                uses += described.binds
                columns = described.columns
        lines_before += sum(
            p.count("\n") for p in statement.pieces if isinstance(p, str)
        )
    names = dict.fromkeys(name for each in statements for name in each.names)
    binds = (
        _agreed(n, [u for u in uses if u.name == n], engine.dialect) for n in names
    )
    return Description(tuple(binds), columns)


def _statement(
    engine: Engine, statement: Statement, samples: Mapping[str, Any]
) -> Description:
    dialect = engine.dialect
    read = analyse(statement, engine, samples)
    if dialect == "duckdb":
        # A result's type depends on the values that are bound.
        schemas = {b.name: schema_of(b, dialect, argument=True) for b in read.binds}
        guessed = {name: sample_of(Outline.of(each)) for name, each in schemas.items()}
        samples = guessed | dict(samples)
    told = engine.prepare(statement, samples)
    binds = [_bind(each, read.binds, dialect) for each in told.binds] or read.binds
    if told.columns is None:
        has_names = read.columns and all(each.name for each in read.columns)
        return Description(tuple(binds), read.columns if has_names else None)
    if read.columns is None or not _agree(told.columns, read.columns):
        return Description(tuple(binds), told.columns)
    pairs = zip(told.columns, read.columns, strict=True)
    return Description(tuple(binds), tuple(_column(*each, dialect) for each in pairs))


def _agree(told: Sequence[Field], read: Sequence[Field]) -> bool:
    """Whether the SQL was read as the database reads it, going by the columns' names."""
    return len(told) == len(read) and all(
        b.name.lower() in ("", a.name.lower()) for a, b in zip(told, read, strict=True)
    )


def _column(told: Field, read: Field, dialect: str) -> Field:
    has_better_type = told.type is None or (
        dialect == "mysql" and _DECLARED_ONLY.fullmatch(read.type or "")
    )
    # PostgreSQL describes a list of lists as a list.
    is_nested = (read.type or "").startswith(f"{told.type}[]") and "[]" in str(
        told.type
    )
    if has_better_type or is_nested:
        return replace(
            read,
            name=told.name,
            type=read.type if kind_of(read.type, dialect) else None,
        )
    return replace(told, nullable=read.nullable, comment=read.comment)


def _bind(told: Field, read: Sequence[Field], dialect: str) -> Field:
    same = [each for each in read if each.name == told.name]
    if any(each.type == ROW_COUNT for each in same):
        return replace(told, type=ROW_COUNT)
    return replace(told, comment=next((e.comment for e in same if e.comment), None))


def _agreed(name: str, uses: list[Field], dialect: str) -> Field:
    """One type for all the places of a bind. Text takes what each of them may need."""
    if not uses:
        return Field(name)
    texts = [each for each in uses if kind_of(each.type, dialect) == "text"]
    lists = [each for each in uses if kind_of(each.type, dialect) == "list"]
    chosen = (lists or texts or uses)[0]
    comments = {each.comment for each in uses if each.comment}
    has_one_enum = all(each.values == chosen.values for each in uses)
    return Field(
        name,
        chosen.type,
        values=chosen.values if has_one_enum else (),
        comment=comments.pop() if len(comments) == 1 else None,
    )
