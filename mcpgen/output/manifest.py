"""The record of which files a build owns."""

import json
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from mcpgen.findings import Finding, InputError

MANIFEST = ".mcpgen-manifest.json"
_FORMAT = 1


@dataclass(frozen=True)
class Manifest:
    files: dict[str, list[str]] = field(default_factory=dict)
    """By path, its fingerprint. While a build is writing, the old and the new one."""
    handlers: dict[str, str] = field(default_factory=dict)
    """By function in handlers.py, what it answers."""
    sources: dict[str, str] = field(default_factory=dict, compare=False)
    """By Python file, the digest of the text that its fingerprint was taken from.

    It only saves parsing that text again, so a difference here is not drift.
    """

    def text(self) -> str:
        files = {path: " ".join(prints) for path, prints in sorted(self.files.items())}
        data = {
            "format": _FORMAT,
            "files": files,
            "sources": dict(sorted(self.sources.items())),
            "handlers": self.handlers,
        }
        return json.dumps(data, indent=2) + "\n"

    @classmethod
    def read(cls, folder: Path, *, force: bool) -> "Manifest":
        path = folder / MANIFEST
        try:
            data = json.loads(path.read_bytes())
            if data["format"] != _FORMAT:
                raise ValueError("it is from a newer mcpgen")
            files = {name: prints.split() for name, prints in data["files"].items()}
            if stray := next((name for name in files if not _may_own(name)), None):
                raise ValueError(f"a build cannot own {stray}")
            return cls(files, dict(data["handlers"]), dict(data["sources"]))
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            RecursionError,
        ) as error:
            if force:
                return cls()
            message = f"this manifest cannot be used ({error}); restore it, or build with --force"
            raise InputError([Finding("output", "error", message, str(path))]) from None


def _may_own(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return (
        bool(parts)
        and not any(part in ("/", "//", "..", ".git") for part in parts)
        and not any(char in name for char in "\\:\0")
        and parts[1:] != ("handlers.py",)
    )
