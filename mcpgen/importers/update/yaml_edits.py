"""Changes a YAML text so that it holds other data, and leaves the rest as it was written.

Only the entries that differ are written again. No comment is lost: one inside such an
entry moves above it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from mcpgen.importers.update.merge import ABSENT, is_same
from mcpgen.importers.yaml_writer import SECTIONS, entry_text, spec_text
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject

_COMMENT = re.compile(r"(?m)(?:^|(?<=\s))#.*")


@dataclass
class _Node:
    start: int
    end: int
    """After its last character."""
    text: str | None = None
    """A scalar's."""
    is_block_mapping: bool = False
    anchor: str | None = None
    alias: str | None = None
    children: list["_Node"] = field(default_factory=list)
    """In a mapping, keys and values take turns."""

    def walk(self) -> Iterator["_Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def edited(text: str, old: JsonObject, new: JsonObject) -> str:
    """`text` holds `old`, with "\\n" for line breaks. The result holds `new`."""
    text = text if text.endswith("\n") else f"{text}\n"
    root = _parse(text)
    if root is None or not (root.is_block_mapping and new):
        comments = _comments(text, [root] if root else [], 0, len(text))
        return "".join(f"{each}\n" for each in comments) + spec_text(new)
    editor = _Editor(text, has_aliases=any(node.alias for node in root.walk()))
    # An alias of a value that changes is written out, which can change another's.
    known = -1
    while known < len(editor.changed_anchors):
        known, editor.edits = len(editor.changed_anchors), []
        editor.mapping(root, old, new, ())
    pieces, position = [], 0
    for start, end, replacement in sorted(editor.edits, key=lambda edit: edit[:2]):
        pieces += [text[position:start], replacement]
        position = max(position, end)
    return "".join(pieces) + text[position:]


class _Editor:
    def __init__(self, text: str, *, has_aliases: bool) -> None:
        self._text, self._has_aliases = text, has_aliases
        self.edits: list[tuple[int, int, str]] = []
        self.changed_anchors: set[str] = set()

    def mapping(
        self, node: _Node, old: JsonObject, new: JsonObject, at: KeyPath
    ) -> None:
        pairs = list(zip(node.children[::2], node.children[1::2], strict=True))
        written = {key.text: (key, value) for key, value in pairs}
        indent = self._indent_of(pairs[0][0])
        inherits = True
        if "<<" in written and "<<" not in old:
            removes = any(name not in new for name in old)
            if removes or self._is_stale(written["<<"][1]):
                inherits = False
                self._replace(*written["<<"], "")
        for name, (key, value) in written.items():
            if name in old:
                self._entry(key, value, old[name], new.get(name, ABSENT), (*at, name))
        last = pairs[-1][1]
        is_spaced = len(at) == 1 and at[0] in SECTIONS
        for name, item in new.items():
            if name in written:
                last = written[name][1]
            elif not (inherits and is_same(old.get(name, ABSENT), item)):
                lines = (
                    entry_text(name, item, indent)
                    if at or indent
                    else spec_text({name: item})
                )
                has_gap = is_spaced or (not at and name in SECTIONS)
                end = self._line_end(last.end)
                self.edits.append((end, end, "\n" * has_gap + lines))

    def _entry(self, key: _Node, value: _Node, old: Any, new: Any, at: KeyPath) -> None:
        if is_same(old, new) and not self._is_stale(value):
            return
        if value.is_block_mapping and isinstance(new, dict) and new:
            if value.anchor and not is_same(old, new):
                self.changed_anchors.add(value.anchor)
            self.mapping(value, old, new, at)
        elif new is ABSENT:
            self._replace(key, value, "")
        else:
            self._replace(
                key, value, entry_text(str(at[-1]), new, self._indent_of(key))
            )

    def _replace(self, key: _Node, value: _Node, lines: str) -> None:
        text = self._text
        start, end = text.rfind("\n", 0, key.start) + 1, self._line_end(value.end)
        self.changed_anchors |= {n.anchor for n in (key, *value.walk()) if n.anchor}
        comments = _comments(text, [key, value], start, end)
        if (
            len(comments) == 1
            and lines.count("\n") == 1
            and "#" in text[value.end : end]
        ):
            lines = lines[:-1] + text[value.end : end]
        else:
            lines = (
                "".join(f"{' ' * self._indent_of(key)}{e}\n" for e in comments) + lines
            )
        if not lines and text.endswith("\n\n", 0, start):
            start -= 1
        self.edits.append((start, end, lines))

    def _is_stale(self, node: _Node) -> bool:
        """Whether it holds an alias of a value that changes."""
        if not (self._has_aliases and self.changed_anchors):
            return False
        return any(each.alias in self.changed_anchors for each in node.walk())

    def _indent_of(self, key: _Node) -> int:
        line = self._text[self._text.rfind("\n", 0, key.start) + 1 : key.start]
        return len(line) - len(line.lstrip(" "))

    def _line_end(self, position: int) -> int:
        return self._text.index("\n", position) + 1


def _comments(text: str, nodes: list[_Node], start: int, end: int) -> list[str]:
    """Those between `start` and `end`. A `#` inside a scalar of `nodes` starts none."""
    gaps = []
    for node in (each for top in nodes for each in top.walk() if each.text is not None):
        gaps.append(text[start : node.start])
        written = text[node.start : node.end]
        if header := re.match(r"(?:[&!]\S*\s+)*[|>].*", written):
            gaps.append(header[0])
        start = node.end
    return [each for gap in (*gaps, text[start:end]) for each in _COMMENT.findall(gap)]


def _parse(text: str) -> _Node | None:
    stack = [_Node(0, 0)]
    event: Any
    for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, yaml.CollectionEndEvent):
            done = stack.pop()
            # A block's own end lies past the comments that belong to the next entry.
            done.end = end if start < end else done.children[-1].end
        elif isinstance(event, yaml.AliasEvent):
            stack[-1].children.append(_Node(start, end, alias=event.anchor))
        elif isinstance(event, yaml.ScalarEvent):
            end = start + len(text[start:end].rstrip(" \n"))
            stack[-1].children.append(
                _Node(start, end, event.value, anchor=event.anchor)
            )
        elif isinstance(event, yaml.CollectionStartEvent):
            is_block = (
                isinstance(event, yaml.MappingStartEvent) and not event.flow_style
            )
            node = _Node(start, end, is_block_mapping=is_block, anchor=event.anchor)
            stack[-1].children.append(node)
            stack.append(node)
    return next(iter(stack[0].children), None)
