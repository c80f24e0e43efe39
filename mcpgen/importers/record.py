"""`<stem>.import.json`: what a spec was imported from, and what the import gave.

An update compares with that result, to tell the author's edits from upstream's.
"""

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from jsonschema_rs import Draft202012Validator

from mcpgen.findings import Finding, InputError
from mcpgen.importers.options import Options
from mcpgen.importers.origins import Origin, is_url, read_origin
from mcpgen.model.schemas import JsonObject

FORMAT = 1
_TEXTS = {"type": "array", "items": {"type": "string"}}
_ENTRIES = {"type": "object", "additionalProperties": {"type": "object"}}
_OPTION_TYPES = {tuple: _TEXTS, bool: {"type": "boolean"}}
_SCHEMA = {
    "required": ["format", "source", "options", "files", "result"],
    "properties": {
        "format": {"const": FORMAT},
        "source": {"type": ["string", "null"]},
        "options": {
            "type": "object",
            "properties": {
                each.name: _OPTION_TYPES.get(type(each.default), {})
                for each in fields(Options)
            },
            "additionalProperties": False,
        },
        "files": _TEXTS,
        "result": {
            "type": "object",
            "required": ["name"],
            "properties": {
                "name": {"type": "string"},
                "lint": {"type": "object"},
                **dict.fromkeys(["sources", "schemas", "tools"], _ENTRIES),
            },
        },
    },
    "type": "object",
}


@dataclass(frozen=True)
class Record:
    source: str | None
    """A URL, or a path relative to the spec. None if it must be given each time."""
    options: Options
    files: list[str]
    """Those that `--split` wrote, relative to the spec."""
    result: JsonObject

    @classmethod
    def read(cls, spec: Path) -> "Record":
        """Raises InputError."""
        path = record_path(spec)
        try:
            data = json.loads(path.read_bytes())
        except FileNotFoundError:
            message = (
                "an update needs this record of the last import; to make it, import the "
                "earlier document into another folder, and move its .import.json here"
            )
        except (OSError, ValueError, RecursionError) as error:
            message = f"cannot be read: {error}; restore it from version control"
        else:
            if Draft202012Validator(_SCHEMA).is_valid(data):
                options: dict[str, Any] = {
                    name: tuple(value) if isinstance(value, list) else value
                    for name, value in data["options"].items()
                }
                return cls(
                    data["source"], Options(**options), data["files"], data["result"]
                )
            message = "this is no record of an import; restore it from version control"
            found = data.get("format") if isinstance(data, dict) else None
            if type(found) is int and found > FORMAT:
                message = (
                    f"format {found} needs a newer mcpgen; this one reads {FORMAT}"
                )
        raise InputError([Finding("import", "error", message, str(path))])

    def text(self) -> str:
        """A line for each tool and schema, so that a diff shows which have changed."""
        data: JsonObject = {
            "format": FORMAT,
            "source": self.source,
            "options": asdict(self.options),
        }
        data |= {"files": self.files, "result": self.result}
        return "".join(_json_lines(data, 0)) + "\n"

    def origin(self, spec: Path, headers: Mapping[str, str]) -> Origin:
        """Reads the source again. It is never run, whatever it names."""
        if self.source is None:
            message = "give SOURCE: a command, standard input and a URL that may hold a secret are not recorded"
            raise InputError(
                [Finding("import", "error", message, str(record_path(spec)))]
            )
        if is_url(self.source):
            return read_origin([self.source], headers)
        return Origin.of_file(spec.resolve().parent / self.source)


def record_path(spec: Path) -> Path:
    return spec.with_name(f"{spec.stem}.import.json")


def source_to_record(words: tuple[str, ...], origin: Origin, spec: Path) -> str | None:
    """None for a source that could hold a secret, since the record is committed."""
    if origin.path:
        try:
            return Path(
                os.path.relpath(origin.path.resolve(), spec.resolve().parent)
            ).as_posix()
        except ValueError:
            return None  # It is on another of Windows' drives.
    if len(words) == 1 and is_url(words[0]):
        parts = urlsplit(words[0])
        return None if parts.query or "@" in parts.netloc else words[0]
    return None


def _json_lines(value: Any, depth: int) -> Iterator[str]:
    if not (isinstance(value, dict) and value and depth < 3):
        yield json.dumps(value, ensure_ascii=False)
        return
    for index, (key, item) in enumerate(value.items()):
        yield f"{',' if index else '{'}\n{'  ' * (depth + 1)}{json.dumps(key)}: "
        yield from _json_lines(item, depth + 1)
    yield f"\n{'  ' * depth}}}"
