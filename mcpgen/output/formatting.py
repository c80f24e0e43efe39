"""Formats generated Python. No setting is picked up from the folders around."""

import subprocess
import tempfile
from pathlib import Path
from typing import Literal

from mcpgen.output.fingerprint import is_code

Formatter = Literal["ruff", "black"]


def needs_formatting(path: str, formatter: Formatter) -> bool:
    """The runtime's modules are kept in ruff's style already."""
    return is_code(path) and (formatter != "ruff" or "/_runtime/" not in path)


def format_python(sources: dict[str, str], formatter: Formatter) -> dict[str, str]:
    """Each source formatted, under the same key. Raises OSError if ruff fails."""
    if not sources:
        return {}
    if formatter == "black":
        import black
        from black.mode import TargetVersion

        mode = black.Mode(target_versions={TargetVersion.PY311})
        return {key: black.format_str(text, mode=mode) for key, text in sources.items()}
    from ruff import find_ruff_bin  # type: ignore[import-untyped]

    # One process for all files, which ruff then formats in parallel.
    with tempfile.TemporaryDirectory() as folder:
        paths = {key: Path(folder, f"{index}.py") for index, key in enumerate(sources)}
        for key, path in paths.items():
            path.write_bytes(sources[key].encode())
        options = ["--isolated", "--no-cache", "--quiet", "--target-version", "py311"]
        command = [find_ruff_bin(), "format", *options, *paths.values()]
        if status := subprocess.run(command, check=False).returncode:
            how = f"signal {-status}" if status < 0 else f"exit status {status}"
            raise ChildProcessError(
                f"ruff ended with {how} while it formatted the generated Python"
            )
        return {key: path.read_bytes().decode() for key, path in paths.items()}
