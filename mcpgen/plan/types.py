"""Types as any target language can print them. The schemas still do the validating."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from mcpgen.plan.names import Identifier


@dataclass(frozen=True)
class Scalar:
    kind: Literal["string", "integer", "number", "boolean", "null", "any"]


@dataclass(frozen=True)
class Constant:
    value: str | int | bool
    kind: str
    """The name of the value's Python type, without which `true` and `1` would be equal."""


@dataclass(frozen=True)
class ListOf:
    item: "Type"


@dataclass(frozen=True)
class MapOf:
    value: "Type"


@dataclass(frozen=True)
class OneOf:
    members: tuple["Type", ...]


@dataclass(frozen=True)
class Named:
    name: Identifier


Type: TypeAlias = Scalar | Constant | ListOf | MapOf | OneOf | Named

ANY, NULL, STRING = Scalar("any"), Scalar("null"), Scalar("string")


class Field(NamedTuple):
    name: str
    """As on the wire."""
    type: Type
    required: bool
    description: str | None = None


@dataclass(frozen=True)
class Record:
    name: Identifier
    description: str | None
    fields: tuple[Field, ...]
    open: bool = False
    """Whether its schema invites properties beyond `fields`."""


@dataclass(frozen=True)
class Alias:
    name: Identifier
    description: str | None
    type: Type


Definition: TypeAlias = Record | Alias


def one_of(types: Iterable[Type]) -> Type:
    """A flat union without repeats, and with null last."""
    given = list(types)
    if len(given) == 1:
        return given[0]
    members = dict.fromkeys(
        member
        for each in given
        for member in (each.members if isinstance(each, OneOf) else (each,))
    )
    if not members or ANY in members:
        return ANY
    if Scalar("number") in members:
        members.pop(Scalar("integer"), None)
    ordered = sorted(members, key=lambda member: member == NULL)
    return ordered[0] if len(ordered) == 1 else OneOf(tuple(ordered))


def within(type_: Type) -> list[Type]:
    """The type and those that it is made of, without following names."""
    if isinstance(type_, OneOf):
        return [type_, *(each for member in type_.members for each in within(member))]
    if isinstance(type_, ListOf):
        return [type_, *within(type_.item)]
    return [type_, *within(type_.value)] if isinstance(type_, MapOf) else [type_]


def names_used(definition: Definition) -> list[str]:
    types = (
        [definition.type]
        if isinstance(definition, Alias)
        else [f.type for f in definition.fields]
    )
    return [
        each.name
        for type_ in types
        for each in within(type_)
        if isinstance(each, Named)
    ]
