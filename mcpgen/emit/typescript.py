"""TypeScript source for values, types and text. Every escape for it is made here."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from json.encoder import encode_basestring

from mcpgen.emit.wrapping import wrapped
from mcpgen.plan.types import (
    Alias,
    Constant,
    Definition,
    Field,
    ListOf,
    MapOf,
    Named,
    OneOf,
    Scalar,
    Type,
)

WIDTH = 80

_SCALARS = {"integer": "number", "any": "unknown"}
_PLAIN_KEY = re.compile(r"[A-Za-z_$][A-Za-z0-9_$]*")
# What would end a comment, or be read by the compiler as a tag or a directive.
_COMMENT_SYNTAX = re.compile(r"(?<=\*)/|(?<![^\s*/{])@")
# TypeScript finds these on every object, so they cannot be plain optional fields.
_INHERITED = frozenset(
    {"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable"}
    | {"toLocaleString", "toString", "valueOf"}
)


def _visible(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)


def string(text: str) -> str:
    return _visible(encode_basestring(text))


def key(name: str) -> str:
    return name if _PLAIN_KEY.fullmatch(name) else string(name)


def value(data: object, indent: int = 0, room: int = WIDTH) -> str:
    """On one line if it fits in `room`. Further lines start after `indent` spaces."""
    inner = indent + 2
    if isinstance(data, dict) and data:
        # Written plainly or quoted, `__proto__` would set the prototype.
        labels = ['["__proto__"]' if k == "__proto__" else key(k) for k in data]
        entries = [
            f"{label}: {value(item, inner, WIDTH - inner - len(label) - 3)}"
            for label, item in zip(labels, data.values(), strict=True)
        ]
        return _enclosed("{ ", entries, " }", indent, room)
    if isinstance(data, list) and data:
        entries = [value(item, inner, WIDTH - inner - 1) for item in data]
        return _enclosed("[", entries, "]", indent, room)
    return string(data) if isinstance(data, str) else json.dumps(data)


def call(start: str, entries: Sequence[str], end: str, indent: int) -> str:
    """`start(entries)end`, to be placed after `indent` spaces."""
    return _enclosed(f"{start}(", entries, f"){end}", indent, WIDTH - indent)


def _enclosed(
    start: str, entries: Sequence[str], end: str, indent: int, room: int
) -> str:
    line = start + ", ".join(entries) + end
    if not entries or (len(line) <= room and "\n" not in line):
        return line
    margin = " " * indent
    lines = "".join(f"{margin}  {entry},\n" for entry in entries)
    return f"{start.rstrip()}\n{lines}{margin}{end.lstrip()}"


@lru_cache(maxsize=4096)
def jsdoc(text: str | None, indent: int) -> str:
    """Whole lines that start with `indent` spaces; none if there is no text."""
    if not (text := (text or "").strip()):
        return ""
    if "@" in text or "*/" in text:
        text = _COMMENT_SYNTAX.sub(r"\\\g<0>", text)
    margin = " " * indent
    lines = [_visible(line.rstrip()) for line in text.expandtabs(4).split("\n")]
    if len(lines) == 1 and len(lines[0]) <= WIDTH - indent - len("/**  */"):
        return f"{margin}/** {lines[0]} */\n"
    body = "".join(
        f"{margin} * {part}\n" if part else f"{margin} *\n"
        for line in lines
        for part in wrapped(line, WIDTH - indent - 3)
    )
    return f"{margin}/**\n{body}{margin} */\n"


def annotation(type_: Type) -> str:
    match type_:
        case Scalar(kind):
            return _SCALARS.get(kind, kind)
        case Named(name):
            return name
        case Constant(constant):
            return value(constant)
        case ListOf(item):
            inner = annotation(item)
            return f"({inner})[]" if isinstance(item, OneOf) else f"{inner}[]"
        case MapOf(item):
            # An alias may refer to itself here, but not inside `Record<>`.
            return f"{{ [key: string]: {annotation(item)} }}"
        case OneOf(members):
            return " | ".join(map(annotation, members))


def _declaration(start: str, type_: Type, indent: int, *others: str) -> str:
    """A union that is too long for its line gets a line for each member."""
    members = type_.members if isinstance(type_, OneOf) else (type_,)
    texts = [*map(annotation, members), *others]
    margin, union = " " * indent, " | ".join(texts)
    if indent + len(start) + len(union) + 2 <= WIDTH:
        return f"{margin}{start} {union};"
    if len(texts) > 1:
        if indent + len(union) + 3 <= WIDTH:
            return f"{margin}{start}\n{margin}  {union};"
        return margin + start + "".join(f"\n{margin}  | {t}" for t in texts) + ";"
    if isinstance(type_, ListOf) and isinstance(type_.item, OneOf):
        lines = _declaration(f"{start} (", type_.item, indent).removesuffix(";")
        if "\n" in lines:
            return f"{lines}\n{margin})[];"
    return f"{margin}{start} {union};"


def _member(field: Field) -> str:
    start = key(field.name) + (":" if field.required else "?:")
    inherited = not field.required and field.name in _INHERITED
    others = [f'globalThis.Object["{field.name}"]'] if inherited else []
    return jsdoc(field.description, 2) + _declaration(start, field.type, 2, *others)


def definition(defined: Definition) -> str:
    doc = jsdoc(defined.description, 0)
    if isinstance(defined, Alias):
        return doc + _declaration(f"export type {defined.name} =", defined.type, 0)
    members = [_member(field) for field in defined.fields]
    if defined.open:
        members.append("  [key: string]: unknown;")
    if not members:
        return f"{doc}export type {defined.name} = {{ [key: string]: never }};"
    return "\n".join([f"{doc}export interface {defined.name} {{", *members, "}"])
