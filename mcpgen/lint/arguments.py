"""Everything that a tool says about one of its arguments, wherever it says it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from mcpgen.lint import english
from mcpgen.lint.fields import Field
from mcpgen.lint.words import stem, stems, words

if TYPE_CHECKING:
    from mcpgen.lint.subject import Problem, Tool

_ENTRY = re.compile(
    r"[ \t]*(?:[-*•] |:param (?:\w+ )?|@param )?[`*]*(?P<name>\w+)[`*]* ?"
    r"(?P<kind>\([^()\n]*\))? ?(?::|[-–—] )(?P<text>.*)"
)
_HEADING = re.compile(r"[ \t]*(?:[A-Z][\w ]*:\s*$|#|:returns?:|Returns?:)")
_LIST_SEPARATOR = re.compile(r",? (?:and|or) |, ")
_SAMPLE = re.compile(
    r"(?i)yyyy|iso.?8601|rfc.?3339|\bhex|#[0-9a-f]{3}|rgb|(?:zero|one|[01])[- ](?:based|indexed)"
    r"|\d{4}-\d\d|\d ?[=:(] ?[a-z]"
)
SELECTORS = ("action", "operation", "op", "command")
"""Names for the argument that picks one of a tool's several jobs."""

_COMPARISONS = stems("gt gte lt lte eq")
_IDS = ("id", "uid", "uuid", "guid", "sid", "number")
# Words that an argument's description can hold and still tell nothing.
_EMPTY = english.FUNCTION_WORDS | stems("""
    use used set specify specified given desired optional required parameter param argument
    value string number integer field apply pass provide provided request operation new
    filter list array specific target default none get retrieve return include response
    result fetch search
""")
# What people say or type anyway, in one usual form. Any other name needs explaining.
_SELF_EVIDENT = stems("""
    id uid uuid guid name title text content body message description summary comment note
    subject query question prompt keyword search term word phrase path file filename
    filepath directory dir folder url uri link href email username user password token
    secret key host hostname domain ip address city street zip postcode zipcode location
    cursor slug label tag reason author owner nickname sql script command html markdown
    selector xpath pattern regex symbol ticker currency timezone branch repo repository
    table column database schema namespace bucket collection queue sha hash origin
    destination caption headline instruction answer feedback company organization org
    artist album isbn sku prefix suffix value goal task idea thought topic recipient cc bcc
    cwd endpoint package website arg param parameter revision reference sender agent doi
    csv emoji vendor container signature stdin
""")
_FIXING_KEYWORDS = {"enum", "const", "pattern", "examples", "example", "format"}


@dataclass(frozen=True, eq=False)
class Argument:
    tool: "Tool"
    field: Field

    @property
    def name(self) -> str:
        return self.field.name

    @cached_property
    def words(self) -> list[str]:
        """The stems of its name, in order, less a comparison such as `_gte`."""
        found = [stem(word) for word in words(self.name)] or [""]
        is_a_bound = (
            found[1:] and found[-1] in _COMPARISONS and self.tool.server.ruleset > 1
        )
        return found[:-1] if is_a_bound else found

    @property
    def head(self) -> str:
        """The last word of its name, which says what kind of thing it is."""
        return self.words[-1]

    @cached_property
    def description(self) -> str:
        """From the schema, or else from a docstring's list of arguments."""
        written = self.field.description[:4000]
        if written in ("", self.name):
            return self.tool.docstring.get(self.name, ("", ""))[1]
        return written

    @cached_property
    def told(self) -> str:
        """Its description, and the sentences of the tool's that speak of it."""
        name = frozenset(self.words)
        about = [each for each in self.tool.sentences if name <= stems(each)]
        if self.tool.server.ruleset > 1:
            about = [each for each in about if not self._is_only_listed_in(each)]
        entry = self.tool.docstring.get(self.name, ("", ""))[1]
        if entry:
            about = [entry] if entry != self.description else []
        return " ".join([self.description, *about]).strip()

    def _is_only_listed_in(self, sentence: str) -> bool:
        """As `status` is in "Changes the title, owner or status", which tells nothing of it."""
        if "," not in sentence:
            return False
        items = _LIST_SEPARATOR.split(sentence.rstrip(".").lower())
        others = self.tool.parameter_stems - set(self.words)
        return self.name.lower() in items[1:] and any(
            stem(item) in others for item in items
        )

    @cached_property
    def new_stems(self) -> frozenset[str]:
        """The stems of its description that its name and its tool's do not already give."""
        known = _EMPTY | self.tool.name_stems | self.tool.server.shared_stems
        return stems(self.description) - known - set(self.words)

    @property
    def is_self_evident(self) -> bool:
        """Whether its name is of a kind that needs no explaining, as `title` is."""
        thing = re.split(r"_(?:to|for|of|in)_", "_".join(self.words))[0]
        return thing.rpartition("_")[2] in _SELF_EVIDENT

    @cached_property
    def is_in_prose(self) -> bool:
        """Whether the tool's description explains it."""
        name, tool = self.name, self.tool
        marks = (f"`{name}`", f"{name}:", f"{name} (", f"{name}=")
        if any(mark in tool.description for mark in marks):
            return True
        if not name.isascii():
            return name in tool.description
        # "Gets an issue" does not explain `issue`, and "a" does not explain `a`.
        needed = 2 if stems(name) <= tool.name_stems else 1
        mentions = sum(stems(name) <= stems(each) for each in tool.sentences)
        return len(name) > 1 and mentions >= needed

    @cached_property
    def identifies(self) -> str:
        """The thing whose id it is: `page` for `pageId`, or for the `id` of `get_page`."""
        if self.head not in _IDS or "array" in self.field.types:
            return ""
        if self.head == "number" and self.words[0] in ("page", "line", "phon"):
            return ""
        if self.words[1:]:
            return self.words[-2]
        return (
            stem((words(self.tool.name) or [""])[-1]) if self.head != "number" else ""
        )

    def problem(self, message: str, *, is_minor: bool = False) -> "Problem":
        return self.tool.problem(message, self.field, is_minor=is_minor)

    @cached_property
    def item(self) -> Field:
        """Each item of a list, or the argument itself if it is not a list."""
        field = self.field
        for _ in range(2):
            is_list = field.types == {"array"} or self._also_takes_text(field, "array")
            if not is_list or not isinstance(field.keyword("items"), dict):
                break
            field = Field(
                field.name,
                field.path,
                field.keyword("items"),
                field.root,
                is_top_level=False,
                is_required=False,
            )
        return field

    def _also_takes_text(self, field: Field, kind: str) -> bool:
        """Servers add `string` to a type for the hosts that send everything as text."""
        return self.tool.server.ruleset > 1 and field.types == {kind, "string"}

    @property
    def is_object(self) -> bool:
        takes_text = self._also_takes_text(self.field, "object")
        return takes_text or self.item.types == {"object"}

    @cached_property
    def is_illustrated(self) -> bool:
        """Whether its schema or its own text shows how a value is written."""
        return self.is_fixed_by_schema or bool(_SAMPLE.search(self.description))

    @cached_property
    def neighbours(self) -> frozenset[str]:
        """The words in the names of the fields of the object that holds it."""
        return self.tool.stems_by_parent[self.field.path[:-1]]

    @property
    def is_text(self) -> bool:
        return self.item.types == {"string"}

    @property
    def is_number(self) -> bool:
        return bool(self.item.types) and self.item.types <= {"integer", "number"}

    @cached_property
    def is_fixed_by_schema(self) -> bool:
        """Whether the schema gives its values, its form or an example."""
        parts = (*self.field.parts, *self.item.parts)
        return any(part.keys() & _FIXING_KEYWORDS for part in parts)

    @cached_property
    def is_judged(self) -> bool:
        """Rules on wording know only English."""
        return not english.is_foreign(self.description or self.tool.description)


def docstring_entries(description: str, names: set[str]) -> dict[str, tuple[str, str]]:
    """For each of `names` that starts a line: its type in brackets, and its text."""
    entries: dict[str, tuple[str, str]] = {}
    for name, kind, line in _entry_lines(description, names):
        before = entries.get(name, (kind, ""))
        entries[name] = before[0], f"{before[1]} {line.strip()}".strip()
    return entries


def _entry_lines(description: str, names: set[str]) -> Iterator[tuple[str, str, str]]:
    current, indent = "", 0
    for line in description.splitlines():
        depth = len(line) - len(line.lstrip())
        if (entry := _ENTRY.match(line)) and entry["name"] in names:
            current, indent = entry["name"], depth
            yield current, entry["kind"] or "", entry["text"]
        elif not line.strip() or (depth <= indent and (entry or _HEADING.match(line))):
            current = ""
        elif current:
            yield current, "", line
