"""Python source for values, types and text. Every escape for Python is made here."""

import re
import textwrap
from collections.abc import Collection, Iterable
from functools import lru_cache

from mcpgen.backends.code import Block, Construct, Name
from mcpgen.emit import wrapping
from mcpgen.plan.types import Constant, ListOf, MapOf, Named, OneOf, Scalar, Type

_SCALARS = {
    "string": "str",
    "integer": "int",
    "number": "float",
    "boolean": "bool",
    "null": "None",
    "any": "Any",
}
_WIDTH = 88
# Text that a linter or type checker would read as a directive.
_DIRECTIVE = re.compile(
    r"#|\b(noqa|type|fmt|ruff|mypy|isort|yapf|pyright)(?=\s*:|(?<=noqa))", re.IGNORECASE
)


def _escaped(text: str, keep: str = "") -> str:
    text = text.replace("\\", "\\\\")
    if (text.replace(keep, "") if keep else text).isprintable():
        return text
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def string(text: str) -> str:
    return '"' + _escaped(text).replace('"', '\\"') + '"'


def _triple_quoted(text: str) -> str:
    text = _escaped(text, keep="\n")
    return re.sub(r'"(?=""|\Z)', r'\\"', text) if '"' in text else text


def block(text: str) -> str:
    """A literal of several lines, with exactly this value."""
    return f'"""\\\n{_triple_quoted(text)}"""'


def _wrapped(line: str, width: int) -> list[str]:
    if len(line) <= width:
        return [line]
    if line.isprintable() and line == line.strip():
        return wrapping.wrapped(line, width)
    indent = line[: len(line) - len(line.lstrip())]
    return textwrap.wrap(
        line,
        width,
        subsequent_indent=indent[:20],
        break_long_words=False,
        break_on_hyphens=False,
    )


def hanging(label: str, text: str, indent: int) -> str:
    """A docstring entry, such as an argument with its description."""
    first, *rest = _wrapped(f"{label}: {' '.join(text.split())}", _WIDTH - indent - 8)
    return "\n".join([f"    {first}", *(f"        {line}" for line in rest)])


@lru_cache(maxsize=4096)
def docstring(text: str, indent: int) -> str:
    """To be placed after `indent` spaces."""
    lines = [line.rstrip() for line in text.strip().expandtabs(4).split("\n")]
    # The opening quotes share the first line.
    wrapped = _wrapped('"""' + lines[0], _WIDTH - indent - 3)
    wrapped[0] = wrapped[0][3:]
    wrapped += [part for line in lines[1:] for part in _wrapped(line, _WIDTH - indent)]
    first, *rest = _triple_quoted("\n".join(wrapped)).split("\n")
    if not rest:
        return f'"""{first}"""'
    margin = " " * indent
    return "\n".join(
        [f'"""{first}', *(line and margin + line for line in rest), f'{margin}"""']
    )


def comment(text: str, indent: int) -> str:
    """To be placed after `indent` spaces."""
    plain = _DIRECTIVE.sub(
        lambda m: "No." if m[0] == "#" else f"{m[0][0]}·{m[0][1:]}",
        " ".join(text.split()),
    )
    lines = _wrapped(_escaped(plain), _WIDTH - indent - 2)
    return ("\n" + " " * indent).join(f"# {line}" for line in lines)


def value(data: object) -> str:
    if isinstance(data, str | Block):
        return string(data if isinstance(data, str) else data.text)
    if isinstance(data, Name):
        return data.code
    if isinstance(data, Construct):
        if not data.is_called:
            return data.name
        arguments = [value(each) for each in data.args]
        arguments += [
            f"{k}={value(v)}" for k, v in data.kwargs.items() if v is not None
        ]
        comma = "," if data.one_a_line and arguments else ""
        return f"{data.name}({', '.join(arguments)}{comma})"
    if isinstance(data, dict):
        return "{" + ", ".join(f"{value(k)}: {value(v)}" for k, v in data.items()) + "}"
    if isinstance(data, list | tuple):
        return f"[{', '.join(map(value, data))}]"
    return repr(data)


def annotation(type_: Type, prefix: str = "") -> str:
    """`prefix` is put before each named type."""
    match type_:
        case Scalar(kind):
            return _SCALARS[kind]
        case Named(name):
            return prefix + name
        case Constant(constant):
            return f"Literal[{value(constant)}]"
        case ListOf(item):
            return f"list[{annotation(item, prefix)}]"
        case MapOf(item):
            return f"dict[str, {annotation(item, prefix)}]"
        case OneOf(members):
            constants = [value(m.value) for m in members if isinstance(m, Constant)]
            parts = [f"Literal[{', '.join(constants)}]"] if constants else []
            parts += [
                annotation(m, prefix) for m in members if not isinstance(m, Constant)
            ]
            return " | ".join(parts)


def import_lines(modules: dict[str, Collection[str]]) -> list[str]:
    """In the order that isort wants, for the names that generated code imports."""
    return [
        f"from {module} import {', '.join(sorted_names(names))}"
        for module, names in sorted(modules.items())
        if names
    ]


def sorted_names(names: Iterable[str]) -> list[str]:
    return sorted(
        set(names),
        key=lambda name: (not name.isupper(), not name[0].isupper(), name.lower()),
    )
