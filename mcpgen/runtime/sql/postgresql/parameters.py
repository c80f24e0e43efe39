"""Finds the type that each bind's place needs, by having the database describe it.

A list is an array in one place and JSON in another, and only the database knows
which. It is asked once for each statement, and no statement runs to find out.
"""

import hashlib
import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple, Protocol

import psycopg
from psycopg.adapt import PyFormat, Transformer

from ..failures import QueryError
from ..statement import Bind, Statement
from .datatypes import (
    BOOL,
    BYTEA,
    FLOAT4,
    INT4,
    INT8,
    JSONB,
    NUMERIC,
    TEXT,
    UNKNOWN,
    Types,
)
from .pipeline import ServerError

_MOST_TRIES = 24
# These take any type, so PostgreSQL cannot tell a parameter's from them.
_TAKES_ANY_TYPE = re.compile(
    r"concat(_ws)?|format|to_jsonb?|jsonb?_build_\w+|unnest|cardinality"
    r"|array_(length|to_string|to_json|lower|upper)"
)
# An ambiguous, unknown or mismatched type, a literal that does not fit the type,
# and `group by` with another parameter than the `select` has.
_ABOUT_TYPES = (
    *("42P08", "42P18", "42725", "42883", "42804", "42846", "42809", "42704"),
    *("22P02", "22007", "42803", "42P10"),
)
_TEST_BEFORE = re.compile(r"'[^']*'\s*(=|<>|!=)\s*\Z")
_TEST_AFTER = re.compile(r"(?i)\s*((=|<>|!=)\s*'[^']*'|(not\s+)?in\s*\([^()]*\))")
_MEMBERSHIP = {"in": "= any({})", "not in": "<> all({})"}
_WIDTHS = (INT4, INT8, NUMERIC)


class Kind(NamedTuple):
    """The type that a value would have as a literal. Text and NULL have none."""

    oid: int
    is_list: bool = False


class Described(NamedTuple):
    parameters: list[int]
    columns: list[int]


class Describer(Protocol):
    async def describe(self, sql: bytes, oids: Sequence[int]) -> Described:
        """Raises ServerError, and leaves the transaction usable."""

    async def accepts(self, text: str, oid: int) -> bool:
        """Whether the text is a value of this type."""


def kind_of(value: Any) -> Kind:
    if value is None or isinstance(value, str):
        return _UNTYPED
    if isinstance(value, int):
        if isinstance(value, bool):
            return Kind(BOOL)
        if abs(value) < 2**31:
            return _SMALL
        return Kind(INT8 if abs(value) < 2**63 else NUMERIC)
    if isinstance(value, float | Decimal):
        return Kind(NUMERIC)
    if isinstance(value, dict):
        return Kind(JSONB)
    if isinstance(value, bytes | bytearray | memoryview):
        return Kind(BYTEA)
    if isinstance(value, list | tuple):
        # One item of each type tells enough, and of whole numbers the widest.
        samples = {type(item): item for item in value if item is not None}
        if int in samples:
            samples[int] = max(abs(item) for item in value if type(item) is int)
        oids = {kind_of(item).oid for item in samples.values()}
        if oids and oids.issubset(_WIDTHS):
            return Kind(max(oids, key=_WIDTHS.index), True)
        return Kind(JSONB if len(oids) > 1 else next(iter(oids), UNKNOWN), True)
    return Kind(Transformer().get_dumper(value, PyFormat.TEXT).oid)


_UNTYPED, _SMALL = Kind(UNKNOWN), Kind(INT4)


@dataclass(frozen=True)
class Plan:
    """A statement that is ready to run, for values of certain kinds."""

    sql: bytes
    oids: list[int]
    binds: list[Bind]
    encoders: list[Callable[[Any], str]]
    markers: list[list[str]]
    """For each parameter, texts such as `all` that are not of its type, and so NULL."""
    name: bytes
    """For a prepared statement. It follows from the rest, so two never clash."""

    def parameters(self, values: Mapping[str, Any]) -> list[bytes | None]:
        encoded: list[bytes | None] = []
        for bind, encode, markers in zip(
            self.binds, self.encoders, self.markers, strict=True
        ):
            value = values.get(bind.name)
            if value is None or value in markers:
                encoded.append(None)
                continue
            if bind.membership and not isinstance(value, list | tuple):
                value = [value]
            text = "true" if bind.null_test else encode(value)
            if "\0" in text:
                raise QueryError(f"{bind.name}: text cannot hold the character NUL.")
            try:
                encoded.append(text.encode())
            except UnicodeError:
                raise QueryError(f"{bind.name}: this is not valid Unicode.") from None
        return encoded


class Planner:
    """Plans one statement. `limit` is the most rows that the database should send."""

    def __init__(
        self,
        statement: Statement,
        values: Mapping[str, Any],
        limit: int | None,
        database: Describer,
        types: Types,
    ) -> None:
        self._statement, self._limit = statement, limit
        self._database, self._types = database, types
        self._kinds = {name: kind_of(values.get(name)) for name in statement.names}

    async def plan(self) -> Plan:
        """Raises the ServerError of the first try, if no try succeeds."""
        errors = []
        for sql, binds, declared in self._tries():
            try:
                found = (await self._database.describe(sql, declared)).parameters
            except ServerError as error:
                errors.append(error)
                if error.sqlstate not in _ABOUT_TYPES:
                    raise
                continue
            oids = await self._refined(sql, binds, found)
            digest = hashlib.sha256(sql + repr(oids).encode()).hexdigest()[:32]
            encoders = [self._types.encoder(oid) for oid in oids]
            markers = [
                await self._markers(*each) for each in zip(binds, oids, strict=True)
            ]
            return Plan(sql, oids, binds, encoders, markers, f"mcp_{digest}".encode())
        raise errors[0]

    def _tries(self) -> Iterator[tuple[bytes, list[Bind], list[int]]]:
        """The likeliest first. A repeated bind is one parameter, or else one a place."""
        shared, apart = self._numbered(by_place=False), self._numbered(by_place=True)
        forms = [shared] if shared[0] == apart[0] else [shared, apart]
        tries = (
            (sql, binds, declared)
            for changes in range(len(apart[1]) + 1)
            for sql, binds in forms
            for declared in _varied([self._choices(each) for each in binds], changes)
        )
        return itertools.islice(tries, _MOST_TRIES)

    def _numbered(self, *, by_place: bool) -> tuple[bytes, list[Bind]]:
        statement = self._statement
        numbers: dict[object, int] = {}
        binds: list[Bind] = []
        text = ""
        for piece in statement.pieces:
            if isinstance(piece, str):
                text += piece
                continue
            takes_any = bool(_TAKES_ANY_TYPE.fullmatch(piece.argument_of))
            use = (bool(piece.membership), piece.null_test, piece.cast, takes_any)
            place = _place(statement, piece) if by_place else None
            number = numbers.setdefault((piece.name, use, place), len(numbers) + 1)
            if number > len(binds):
                binds.append(piece)
            text += _MEMBERSHIP.get(piece.membership, "{}").format(f"${number}")
        if self._limit is not None:
            text = f"select * from ({text}\n) as q limit {min(self._limit, 2**62)}"
        return text.encode(), binds

    def _choices(self, bind: Bind) -> list[int]:
        """The types to declare, best first. UNKNOWN leaves it to the database."""
        if bind.null_test:
            return [BOOL]
        kind = self._kinds[bind.name]
        own = self._literal_type(bind)
        if bind.argument_of == "unnest" and kind.oid == UNKNOWN:
            # An empty list, or none, may stand for numbers.
            return [_array_of(TEXT), _array_of(INT8)]
        if _TAKES_ANY_TYPE.fullmatch(bind.argument_of):
            is_for_arrays = bind.argument_of.startswith(("array_", "cardinality"))
            if kind.is_list and kind.oid == JSONB and "json" in bind.argument_of:
                return [JSONB, own]
            return [_array_of(kind.oid or TEXT) if is_for_arrays else own, UNKNOWN]
        is_open = kind.oid in (UNKNOWN, JSONB) or (kind.is_list and not bind.membership)
        return [UNKNOWN, own] if is_open else [own, UNKNOWN]

    def _literal_type(self, bind: Bind) -> int:
        oid, is_list = self._kinds[bind.name]
        return _array_of(oid or TEXT) if is_list or bind.membership else oid or TEXT

    async def _refined(
        self, sql: bytes, binds: list[Bind], oids: list[int]
    ) -> list[int]:
        """Mends the choices that the database accepts, but that would give wrong rows."""
        for index, bind in enumerate(binds):
            kind = self._kinds[bind.name]
            if bind.null_test:
                continue
            if kind.is_list and oids[index] == TEXT and not self._statement.writes:
                # Nothing in `select :list` asks for text.
                declared, wanted = (
                    JSONB if kind.oid == JSONB else self._literal_type(bind),
                    None,
                )
            elif kind.oid in _WIDTHS and bind.is_compared:
                # A `real` 1.1 is not the `numeric` 1.1, and a long list is hashed
                # only if it has the column's own type.
                declared = UNKNOWN
                wanted = (FLOAT4, NUMERIC, INT8 if kind.oid == INT4 else None)
            else:
                continue
            trial = [*oids[:index], declared, *oids[index + 1 :]]
            try:
                found = (await self._database.describe(sql, trial)).parameters[index]
            except ServerError as error:
                if error.sqlstate not in _ABOUT_TYPES:
                    raise
                continue
            scalar = self._types.base_of(self._types.item_of(found) or found)
            if wanted is None or (scalar in wanted and self._stands_alone(bind)):
                oids[index] = found
        return oids

    async def _markers(self, bind: Bind, oid: int) -> list[str]:
        """In `:s = 'all' or mood = :s`, `all` must not fail as a `mood`."""
        if oid == TEXT or bind.null_test or self._kinds[bind.name] != _UNTYPED:
            return []
        pieces, texts = self._statement.pieces, []
        for index, piece in enumerate(pieces):
            if isinstance(piece, Bind) and piece.name == bind.name:
                tests = (
                    _TEST_BEFORE.search(str(pieces[index - 1])),
                    _TEST_AFTER.match(str(pieces[index + 1])),
                )
                texts += [
                    t
                    for test in tests
                    if test
                    for t in re.findall("'([^']*)'", test[0])
                ]
        return [each for each in texts if not await self._database.accepts(each, oid)]

    def _stands_alone(self, bind: Bind) -> bool:
        """Whether it is only ever compared, so that its type changes no result."""
        others = self._statement.binds
        uses = [p for p in others if p.name == bind.name and not p.null_test]
        return all(each.is_compared for each in uses)


def _place(statement: Statement, bind: Bind) -> tuple[str, ...]:
    """The words beside it. They are alike in `select` and `group by`, as they must be."""
    at, words = bind.position, statement.words
    before, after = words[max(at - 3, 0) : at], words[at + 1 : at + 3]
    if before[-1:] in (("=",), ("<",), (">",)):
        return before if before[-2:-1] in (("<",), (">",), ("!",)) else before[-2:]
    return (*before[-2:],) if bind.argument_of else after


def _varied(choices: list[list[int]], changes: int) -> Iterator[list[int]]:
    """Each way to take the second choice for this many parameters."""
    open_ones = [index for index, each in enumerate(choices) if len(each) > 1]
    for changed in itertools.combinations(open_ones, changes):
        yield [each[index in changed] for index, each in enumerate(choices)]


def _array_of(oid: int) -> int:
    known = psycopg.postgres.types.get(oid)
    return known.array_oid if known else UNKNOWN
