"""Paths for the files that DuckDB opens by itself."""

import re
from pathlib import Path


def pattern(path: Path) -> str:
    """DuckDB reads every path as a glob."""
    return re.sub(r"[*?\[]", r"[\g<0>]", path.resolve().as_posix())
