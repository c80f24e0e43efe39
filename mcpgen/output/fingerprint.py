"""A digest of what a file says, blind to line endings and to Python's formatting.

Manifests store these, so the digest of a given file must never change.
"""

import ast
import hashlib
import re
import warnings
from ast import ClassDef, Constant, Expr, Name
from contextlib import suppress
from functools import lru_cache
from typing import Any

_STRING_OR_COMMENT = re.compile(
    r"""\"\"\"(?:[^"\\]++|\\.|"(?!""))*+\"\"\"|'''(?:[^'\\]++|\\.|'(?!''))*+'''"""
    r"""|"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|#([^\n]*)""",
    re.DOTALL,
)
_LARGE_SOURCE = 50_000
_BEFORE_CLASS_OR_METHOD = re.compile(r"\n(?=class |\n    (?:async )?def )")
_SKIPPED_FIELDS = frozenset({"ctx", "kind", "type_comment", "type_ignores"})
_FIELDS = {
    kind: [field for field in kind._fields if field not in _SKIPPED_FIELDS]
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
}


def fingerprint(path: str, content: bytes) -> str:
    """What a manifest stores of a file, to tell later whether someone edited it."""
    # Git may check text out with CRLF.
    if b"\r" in content and b"\0" not in content:
        content = content.replace(b"\r\n", b"\n")
    if is_code(path):
        try:
            content = _meaning(content.decode("utf-8-sig"))
        except (SyntaxError, ValueError, RecursionError):
            content = b"unparsable " + content
    return digest(content)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def is_code(path: str) -> bool:
    """Python that mcpgen wrote, rather than a file that it bundled."""
    return path.endswith(".py") and not is_bundled(path)


def is_bundled(path: str) -> bool:
    return path.split("/")[1:2] == ["data"]


# A process that builds again, or builds several specs, meets the same runtime.
@lru_cache(maxsize=256)
def _meaning(source: str) -> bytes:
    """The syntax tree and comments. `ast.dump` would differ between Python versions."""
    with warnings.catch_warnings(action="ignore"):
        tree = _parsed(source)
    comments = [each.strip() for each in _STRING_OR_COMMENT.findall(source) if each]
    return "\0".join([*comments, _as_text(tree)]).encode(errors="surrogatepass")


def _parsed(source: str) -> ast.Module:
    if len(source) > _LARGE_SOURCE:
        # After a cut in a wrong place, such as inside a string, a piece does not parse.
        with suppress(SyntaxError):
            return _parsed_in_pieces(source)
    return ast.parse(source)


def _parsed_in_pieces(source: str) -> ast.Module:
    """The tree, in which each finished class and method is already its text.

    The whole tree of a large file is slower to make, and takes far more memory.
    """
    body: list[Any] = []
    for piece in _BEFORE_CLASS_OR_METHOD.split(source):
        if not piece.startswith("\n    "):
            body[-1:] = map(_as_text, body[-1:])
            body += ast.parse(piece).body
            continue
        match [*body[-1:], *ast.parse(f"class _:{piece}").body]:
            case [ClassDef() as owner, ClassDef() as more] if (
                owner.body[0].col_offset == 4
            ):
                body[-1].body += map(_as_text, more.body)
            case _:
                raise SyntaxError("these are not methods of the class before them")
    return ast.Module(body, [])


def _as_text(tree: ast.AST) -> str:
    pending: list[Any] = [tree]
    words: list[str] = []
    add, next_node = words.append, pending.pop
    while pending:
        node = next_node()
        kind = type(node)
        if kind is str:
            add(node)
        elif kind is Name:
            add(node.id)
        elif kind is Constant:
            add(ascii(node.value))
        elif kind is list:
            add(str(len(node)))
            pending += node
        elif kind is Expr and type(node.value) is Constant:
            # Formatters re-indent docstrings.
            add(" ".join(str(node.value.value).split()))
        elif (fields := _FIELDS.get(kind)) is not None:
            add(kind.__name__)
            for field in fields:
                if value := getattr(node, field, None):
                    pending += (value, field)
        else:
            add(repr(node))
    return "\0".join(words)
