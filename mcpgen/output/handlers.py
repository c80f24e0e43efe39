"""handlers.py belongs to its author. A build only ever adds to its end."""

import ast
import warnings
from collections.abc import Collection, Iterator
from pathlib import Path

from mcpgen.findings import Finding, InputError
from mcpgen.output.changes import read_if_present

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_NEEDED_BY_STUBS = ("Context", "types")


def read_handlers(path: Path) -> bytes | None:
    """None if the build is to create the file, which it does at the end of any link."""
    source = read_if_present(path)
    if source is None and path.is_symlink() and not path.resolve().parent.is_dir():
        message = f"this links to {path.readlink()}, whose folder does not exist; restore the folder, or remove the link"
        raise InputError([Finding("output", "error", message, str(path))])
    return source


def parse(source: bytes, path: Path) -> ast.Module:
    """Raises InputError, which points at the mistake in the file at `path`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError) as error:
        line, column = (
            getattr(error, "lineno", 1) or 1,
            getattr(error, "offset", 1) or 1,
        )
        message = f"{getattr(error, 'msg', error)}; correct it, so that the build can tell which functions are here"
        raise InputError(
            [Finding("output", "error", message, str(path), line, column)]
        ) from None


def defined_names(node: ast.AST) -> Iterator[str]:
    """The names that a module binds outside its functions and classes."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, _SCOPES):
            yield child.name
        elif isinstance(child, ast.alias):
            yield child.asname or child.name
        elif isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id
        else:
            yield from defined_names(child)


def outdated(
    module: ast.Module, types: Collection[str], path: Path
) -> Iterator[Finding]:
    """Functions whose signature has a type that the spec no longer gives."""
    for function in module.body:
        if not isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
            continue
        for hint in (*(arg.annotation for arg in function.args.args), function.returns):
            match hint:
                case ast.Attribute(ast.Name("types"), name) if name not in types:
                    message = f"the spec no longer gives `types.{name}`; update or remove `{function.name}`"
                    at = hint.lineno, hint.col_offset + 1
                    yield Finding("output", "warning", message, str(path), *at)
                    break


def with_stubs(source: bytes, defined: set[str], stubs: str) -> bytes:
    """`source`, byte for byte, and then the stubs."""
    additions = [stubs]
    if missing := [name for name in _NEEDED_BY_STUBS if name not in defined]:
        additions.insert(0, f"from . import {', '.join(missing)}\n")
    text = "".join(f"\n\n{addition}" for addition in additions)
    if not source.endswith(b"\n"):
        text = f"\n{text}"
    return source + text.replace("\n", "\r\n" if b"\r\n" in source else "\n").encode()
