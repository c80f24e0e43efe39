"""A YAML or JSON file as plain data that can say where each value was written."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mcpgen.findings import Finding, InputError, Severity
from mcpgen.model import events
from mcpgen.model.events import Position, TextError
from mcpgen.model.folders import MAX_FILE_BYTES, DiskFolder, Folder
from mcpgen.model.quick_reading import NeedsTreeError, json_data, yaml_data
from mcpgen.model.tree import Place, Tree

KeyPath = tuple[str | int, ...]


class Document:
    """`data` holds what was read, and `problems` the faults that reading could skip.

    Read the files beside it through `folder` or `neighbour`: they then come from the
    same revision of git as it does, and `--watch` follows them.
    """

    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self.folder: Folder = DiskFolder(Path(file).parent)
        self.name = Path(file).name
        # The files that `include` brought in, by their names in `folder`, and the
        # file of each entry that they added, such as ("tools", "get_order").
        self.included: dict[str, Document] = {}
        self.written_in: dict[KeyPath, Document] = {}
        # The file and the content of each text that `read_text` brought in.
        self._texts: dict[KeyPath, tuple[str, str]] = {}
        self._text = _with_line_feeds(text)
        self.problems: list[Finding] = []
        try:
            self._is_json = self._holds_json()
            self.data: Any = self._data()
        except TextError as error:
            raise InputError([self._syntax(str(error), error.position)]) from None

    @classmethod
    def read(cls, path: Path) -> "Document":
        """Reads a YAML or JSON file. Raises InputError if it is missing or is neither."""
        return cls.read_from(DiskFolder(path.parent), path.name)

    @classmethod
    def read_from(cls, folder: Folder, name: str) -> "Document":
        """As `read`, for any kind of folder. The new document keeps that folder."""
        try:
            content = folder.read(name)
        except OSError as error:
            message = f"cannot be read: {error.strerror}"
            finding = Finding("syntax", "error", message, folder.label(name))
            raise InputError([finding]) from None
        document = cls.from_bytes(content, folder.label(name))
        document.folder, document.name = folder, name
        return document

    def neighbour(self, name: str) -> "Document":
        """Another YAML or JSON file, named relative to this one. Raises InputError."""
        return self.read_from(self.folder, name)

    @classmethod
    def from_bytes(cls, content: bytes, file: str) -> "Document":
        return cls(_decoded(content, file), file)

    def read_text(self, path: KeyPath, name: str) -> str:
        """A file that stands for the value at `path`, so findings there point into it.

        Raises OSError if it cannot be read, and InputError if it is no text.
        """
        file = self.folder.label(name)
        text = _with_line_feeds(_decoded(self.folder.read(name), file))
        self._texts[path] = file, text
        return text

    def finding(
        self,
        path: KeyPath,
        message: str,
        *,
        rule: str = "spec",
        severity: Severity = "error",
        tool: str | None = None,
        on_key: bool = False,
        word: str | None = None,
        skip: int = 0,
    ) -> Finding:
        """A finding at the value at `path`, or at the nearest parent that is written.

        `on_key` points at the key instead, and `word` at a word inside a long text,
        after `skip` earlier occurrences of it.
        """
        if tool is None and len(path) > 1 and path[0] == "tools":
            tool = path[1] if isinstance(path[1], str) else None
        if path in self._texts:
            file, text = self._texts[path]
            lines = text.split("\n")
            at = _find(lines, word, (1, 1), skip) if word else (1, 1)
            found = Finding(rule, severity, message, file, *at, tool, lines[at[0] - 1])
            return replace(found, included_by=self.file)
        if part := self.written_in.get(path[:2]):
            found = part.finding(
                path,
                message,
                rule=rule,
                severity=severity,
                tool=tool,
                on_key=on_key,
                word=word,
                skip=skip,
            )
            return replace(found, included_by=self.file)
        place, is_scalar = self._place(path)
        at = place.value if is_scalar and place.text and not on_key else place.key
        if word and word in place.text:
            at = _find(self._lines, word, at, skip)
        return Finding(rule, severity, message, self.file, *at, tool, self._line(at))

    def written(self, path: KeyPath) -> str:
        """A scalar as its author wrote it: `1.10` rather than 1.1."""
        return self.written_in.get(path[:2], self)._place(path)[0].text

    def _holds_json(self) -> bool:
        if not self._text.lstrip().startswith(("{", "[")):
            return False
        error = events.json_error(self._text)
        if error and self.file.lower().endswith(".json"):
            raise error
        return error is None

    def _data(self) -> Any:
        with suppress(NeedsTreeError):
            return (json_data if self._is_json else yaml_data)(self._text)
        tree = self._tree(keep_places=False)
        self.problems += [self._syntax(*problem) for problem in tree.problems]
        # YAML aliases share one value, so it is copied to make each safe to change.
        return json.loads(json.dumps(tree.data)) if tree.has_aliases else tree.data

    def _tree(self, *, keep_places: bool) -> Tree:
        source = events.json_events if self._is_json else events.yaml_events
        return Tree(source(self._text), keep_places=keep_places)

    @cached_property
    def _placed(self) -> Tree:
        return self._tree(keep_places=True)

    @cached_property
    def _lines(self) -> list[str]:
        return self._text.split("\n")

    def _place(self, path: KeyPath) -> tuple[Place, bool]:
        value, place = self._placed.data, Place((1, 1), (1, 1), "")
        for given in path:
            # The validator gives a key such as "200" as a number, like an index.
            step = str(given) if isinstance(value, dict) else given
            places = self._placed.places.get(id(value), {})
            if step not in places:
                return place, False
            value, place = value[step], places[step]
        return place, not isinstance(value, dict | list)

    def _line(self, at: Position) -> str:
        return self._lines[at[0] - 1] if at[0] <= len(self._lines) else ""

    def _syntax(self, message: str, at: Position) -> Finding:
        return Finding("syntax", "error", message, self.file, *at, None, self._line(at))


def _decoded(content: bytes, file: str) -> str:
    if len(content) > MAX_FILE_BYTES:
        message = f"larger than {MAX_FILE_BYTES // 2**20} MiB, which is the limit"
        raise InputError([Finding("syntax", "error", message, file)])
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        at = events.position_after(error.object[: error.start].decode())
        message = "this is not UTF-8 text; save the file as UTF-8"
        raise InputError([Finding("syntax", "error", message, file, *at)]) from None


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _find(lines: list[str], word: str, start: Position, skip: int) -> Position:
    column = start[1] - 1
    for number in range(start[0], len(lines) + 1):
        while (found := lines[number - 1].find(word, column)) >= 0:
            if not skip:
                return number, found + 1
            skip, column = skip - 1, found + len(word)
        column = 0
    return start
