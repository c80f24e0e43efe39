"""Which runtime modules a server needs, and what they need in turn."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import mcpgen.runtime

SDK_REQUIREMENT = "mcp>=2.4,<2.5"
# By imported name. What the SDK itself depends on is not listed.
_REQUIREMENTS = {
    "duckdb": "duckdb>=2.0,<3",
    "jmespath": "jmespath>=1.0,<2",
    "jsonschema_rs": "jsonschema-rs>=0.66,<1",
    "limits": "limits>=5,<6",
    "mcp": SDK_REQUIREMENT,
    "sqlalchemy": "sqlalchemy>=2.0,<3",
}
_OWN_IMPORT = re.compile(
    r"^ *from \.(\w+) import|^ *from \. import ([\w, ]+)", re.MULTILINE
)
_OTHER_IMPORT = re.compile(r"^ *(?:from|import) (\w+)", re.MULTILINE)


@cache
def _source(module: str) -> str:
    return (Path(mcpgen.runtime.__file__).parent / f"{module}.py").read_text("utf-8")


def runtime_modules(wanted: Iterable[str], folder: str = "") -> dict[str, str]:
    """The source of these modules and of all that they import, by name."""
    sources: dict[str, str] = {}
    pending = ["__init__", *wanted]
    for module in pending:
        if module not in sources:
            sources[module] = _source(folder + module)
            for one, several in _OWN_IMPORT.findall(sources[module]):
                pending += (one or several).replace(",", " ").split()
    return dict(sorted(sources.items()))


def requirements_of(sources: Iterable[str]) -> set[str]:
    imported = {name for source in sources for name in _OTHER_IMPORT.findall(source)}
    return {_REQUIREMENTS[name] for name in imported & _REQUIREMENTS.keys()}
