"""Which runtime modules a package needs, and what they need in turn."""

import ast
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import mcpgen.runtime

# By imported name. `make test-lowest` runs on these floors, some of which are above the
# SDK's own. For pydantic, PyJWT and OpenTelemetry, the SDK's are enough.
_REQUIREMENTS = {
    "anyio": "anyio>=4.11",
    "duckdb": "duckdb>=2.0.1,<3",
    "httpx2": "httpx2>=2.11",
    "huggingface_hub": "huggingface-hub>=1.0",
    "jmespath": "jmespath>=1.0,<2",
    "jsonschema_rs": "jsonschema-rs>=0.66,<1",
    "limits": "limits>=5,<6",
    "mcp": "mcp>=2.4,<2.5",
    "numpy": "numpy>=2",
    "onnxruntime": "onnxruntime>=1.20,<2",
    "python_calamine": "python-calamine>=0.11,<1",
    "sqlalchemy": "sqlalchemy>=2.0.31,<3",
    "sse_starlette": "sse-starlette>=3.2",
    "starlette": "starlette>=0.49.1",
    "tokenizers": "tokenizers>=1.0,<2",
    "uvicorn": "uvicorn>=0.31.1",
}
_ROOT = Path(mcpgen.runtime.__file__).parent
# A search for a line feed is quicker than one for `^`.
_IMPORT = re.compile(
    r"\n *(from [\w.]+ import (?:\([^)]*\)|.+)|import [\w.]+(?: as \w+)?(?= *#|$))",
    re.MULTILINE,
)


def runtime_modules(wanted: Iterable[str], folder: str = "") -> dict[str, str]:
    """The source of these dotted modules and of all that they import, by file path."""
    sources: dict[str, str] = {}
    pending = [f"{name.replace('.', '/')}.py" for name in wanted]
    for path in pending:
        if path not in sources:
            source = sources[path] = _source(folder + path)
            files = _imported_files(source, path)
            pending += [each for each in files if folder + each in _files()]
    return dict(sorted(sources.items()))


def requirements_of(sources: Iterable[str]) -> set[str]:
    """The packages that these modules import."""
    imported = {
        name.partition(".")[0]
        for source in sources
        for level, name in _imports(source)
        if not level
    }
    return {_REQUIREMENTS[name] for name in imported & _REQUIREMENTS.keys()}


def _imported_files(source: str, path: str) -> list[str]:
    """Each file that importing this one may load. An imported name can be a module too."""
    steps = path.split("/")
    modules = [[*steps[:depth], "__init__"] for depth in range(len(steps))]
    modules += [
        [*steps[:-level], *name.split(".")] for level, name in _imports(source) if level
    ]
    return [f"{'/'.join(each)}.py" for each in modules]


@cache
def _files() -> set[str]:
    return {path.relative_to(_ROOT).as_posix() for path in _ROOT.rglob("*.py")}


@cache
def _source(path: str) -> str:
    return (_ROOT / path).read_text("utf-8")


@cache
def _imports(source: str) -> list[tuple[int, str]]:
    """Each imported name, with the number of dots before it."""
    found: list[tuple[int, str]] = []
    # Parsing whole modules would take a fifth of a small build's time.
    for node in ast.parse("\n".join(_IMPORT.findall(f"\n{source}"))).body:
        if isinstance(node, ast.Import):
            found += [(0, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            within = [node.module] if node.module else []
            names = [".".join([*within, alias.name]) for alias in node.names]
            found += [(node.level, name) for name in (*within, *names)]
    return found
