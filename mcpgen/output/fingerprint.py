"""A digest of what a file says, blind to line endings and to Python's formatting.

Manifests store these, so the digest of a given file must never change.
"""

import ast
import hashlib
import re
import warnings
from ast import Constant, Expr, Name
from functools import lru_cache
from typing import Any

_STRING_OR_COMMENT = re.compile(
    r"""\"\"\"(?:[^"\\]++|\\.|"(?!""))*+\"\"\"|'''(?:[^'\\]++|\\.|'(?!''))*+'''"""
    r"""|"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|#([^\n]*)""",
    re.DOTALL,
)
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
        pending: list[Any] = [ast.parse(source)]
    words = [
        comment.strip() for comment in _STRING_OR_COMMENT.findall(source) if comment
    ]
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
    return "\0".join(words).encode(errors="surrogatepass")
