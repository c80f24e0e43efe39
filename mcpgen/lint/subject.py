"""What rules look at, whether it came from a spec or from a `tools/list` answer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from mcpgen.hosts import HOSTS, Host
from mcpgen.lint import english
from mcpgen.lint.arguments import Argument, docstring_entries
from mcpgen.lint.fields import Field, fields_in
from mcpgen.lint.validity import schema_fault
from mcpgen.lint.verdicts import Review
from mcpgen.lint.words import Unquoted, sentences, stem, stems, unquoted, words
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject
from mcpgen.toollist import value_at

if TYPE_CHECKING:
    from mcpgen.model.spec import Backing

Weight = Literal["full", "minor", "excused"]

DESCRIPTION: KeyPath = ("description",)
SCHEMA_KEYS = ("inputSchema", "outputSchema")
TOPICS = "\0"
"""Stands in a message for the topics of all of a tool's problems with that message."""

# The rules on wording read this many characters. No host shows a model more.
_MOST_JUDGED = 20_000
# Comparing an argument with every other of its name would grow as the square.
_MOST_NAMESAKES = 20
_NAME = re.compile(r"[\w-]+(?:[./][\w-]+)*")
_CLAUSE_END = re.compile(r"(?<=[.!?|])\s+|\n")


@dataclass(frozen=True)
class Problem:
    message: str
    tool: "Tool | None"
    path: KeyPath = DESCRIPTION
    """Inside the tool as it is listed; without a tool, inside the spec."""
    phrase: str = ""
    """What to point at in a long text."""
    topic: str = ""
    """Usually an argument's name. A rule reports each topic once for a whole server."""
    weight: Weight = "full"
    """Minor is info. Excused is not reported; in rule set 1 it still silences the rules
    that yield to it, so that making one rule quieter never makes another louder."""


@dataclass(frozen=True)
class Text:
    tool: "Tool | None"
    path: KeyPath
    text: str

    @property
    def label(self) -> str:
        """What a message calls it."""
        *parents, key = self.path
        if self.tool is None:
            return "the server's instructions"
        if parents[-2:-1] == ["properties"]:
            return f"the {key} of `{parents[-1]}`"
        return "the schema" if parents and parents[0] in SCHEMA_KEYS else f"the {key}"

    @cached_property
    def sentences(self) -> list[str]:
        return sentences(self.text)

    def problem(self, message: str, phrase: str = "") -> Problem:
        return Problem(message, self.tool, self.path, phrase)


@dataclass(eq=False)
class Tool:
    """A tool, or a resource or prompt in the shape of one."""

    server: "Server"
    name: str
    data: JsonObject
    """As listed. It may hold anything."""
    kind: str = "tool"
    backings: tuple["Backing", ...] = ()
    """The queries and requests behind it, which only a spec tells."""

    @cached_property
    def description(self) -> str:
        text = self.data.get("description")
        return text[:_MOST_JUDGED].strip() if isinstance(text, str) else ""

    @cached_property
    def sentences(self) -> list[str]:
        return sentences(self.description)

    @cached_property
    def unquoted(self) -> list[Unquoted]:
        return [unquoted(each) for each in self.sentences]

    @cached_property
    def clauses(self) -> list[str]:
        pieces = (piece.strip() for piece in _CLAUSE_END.split(self.description))
        return [piece for piece in pieces if piece]

    @cached_property
    def own_text(self) -> str:
        """The description, less the sentences that many tools share."""
        own = [each for each in self.clauses if each not in self.server.boilerplate]
        return "\n".join(own) or self.description

    @cached_property
    def own_words(self) -> frozenset[str]:
        return frozenset(words(self.own_text))

    @cached_property
    def name_stems(self) -> frozenset[str]:
        return stems(self.name)

    @cached_property
    def name_words(self) -> frozenset[str]:
        return frozenset(words(self.name))

    @cached_property
    def parameter_stems(self) -> frozenset[str]:
        return stems(" ".join(each.name for each in self.parameters))

    @cached_property
    def stems_by_parent(self) -> dict[KeyPath, frozenset[str]]:
        """For each object in its schemas, the words in the names of its fields."""
        names: dict[KeyPath, list[str]] = defaultdict(list)
        for each in (*self.inputs, *self.outputs):
            names[each.path[:-1]].append(each.name)
        return {path: stems(" ".join(each)) for path, each in names.items()}

    @cached_property
    def is_probe(self) -> bool:
        """Whether it is a ping or a health check, which needs only a few words."""
        return (
            bool(self.name_stems & stems("ping health")) and " is " in self.description
        )

    def specifics(self, text: str) -> set[str]:
        """The words of `text` that tell a reader more than the tool's name did."""
        told = {english.meaning(each) for each in self.name_stems}
        return {
            each
            for each in stems(text) - english.FILLER - self.server.shared_stems
            if english.meaning(each) not in told
        }

    def siblings_in(self, text: str) -> set[str]:
        """The other tools that `text` names."""
        return (set(_NAME.findall(text)) - {self.name}) & self.server.tool_names

    def hint(self, name: str) -> bool | None:
        value = value_at(self.data, "annotations", name)
        return value if isinstance(value, bool) else None

    @cached_property
    def schema_faults(self) -> dict[str, tuple[KeyPath, str]]:
        given = (key for key in SCHEMA_KEYS if self.data.get(key) is not None)
        return {key: fault for key in given if (fault := schema_fault(self.data[key]))}

    def schema(self, key: str) -> JsonObject:
        """Empty if it is absent or invalid."""
        return {} if key in self.schema_faults else self.data.get(key) or {}

    @cached_property
    def inputs(self) -> list[Field]:
        """At every depth."""
        return list(fields_in(self.schema("inputSchema"), "inputSchema"))

    @cached_property
    def outputs(self) -> list[Field]:
        return list(fields_in(self.schema("outputSchema"), "outputSchema"))

    @cached_property
    def parameters(self) -> list[Field]:
        return [each for each in self.inputs if each.is_top_level]

    @cached_property
    def required(self) -> list[str]:
        """The names of the parameters that a call must have."""
        return [each.name for each in self.parameters if each.is_required]

    @cached_property
    def arguments(self) -> list[Argument]:
        """Its inputs at every depth, each with what the tool says of it."""
        return [Argument(self, each) for each in self.inputs]

    @cached_property
    def docstring(self) -> dict[str, tuple[str, str]]:
        """The type and the text of each input that the description lists."""
        return docstring_entries(self.description, {each.name for each in self.inputs})

    def problem(self, message: str, about: Field, *, is_minor: bool = False) -> Problem:
        """One that is reported once for all the tools that have a field of this name."""
        weight: Weight = "minor" if is_minor else "full"
        return Problem(message, self, about.path, topic=about.name, weight=weight)

    def shared_problem(
        self, message: str, path: KeyPath = DESCRIPTION, *, is_minor: bool = False
    ) -> Problem:
        """From rule set 2 on, one that is reported once for the tools that share it."""
        topic = message if self.server.ruleset > 1 else ""
        weight: Weight = "minor" if is_minor else "full"
        return Problem(message, self, path, topic=topic, weight=weight)

    @cached_property
    def texts(self) -> list[Text]:
        """Every string in the listing that may reach a model, keys included."""
        shown = {k: v for k, v in self.data.items() if k not in ("icons", "_meta")}
        return [Text(self, path, text) for path, text in _strings(shown)]


@dataclass(eq=False)
class Server:
    name: str = ""
    instructions: str = ""
    other_names: frozenset[str] = frozenset()
    """Of its resources and prompts."""
    chosen_hosts: tuple[str, ...] | None = None
    tools: list[Tool] = field(default_factory=list)
    ruleset: int = 1
    reviews: dict[str, Review] = field(default_factory=dict)
    unlisted: frozenset[str] = frozenset()
    """The tools that a model sees only when it searches for them."""
    parent: "Server | None" = None
    """Set on the stand-in server that `features` returns."""

    @cached_property
    def features(self) -> "Server":
        """Its resources and prompts, as the tools of a server of their own."""
        return Server(self.name, parent=self)

    @cached_property
    def hosts(self) -> list[Host]:
        """Those whose limits apply: all, unless the project chose some."""
        names = HOSTS if self.chosen_hosts is None else self.chosen_hosts
        return [HOSTS[name] for name in names]

    @cached_property
    def offered(self) -> list[Tool]:
        """The tools that a model sees, which leaves out those for an app alone."""
        return [
            tool
            for tool in self.tools
            if value_at(tool.data, "_meta", "ui", "visibility") != ["app"]
        ]

    @cached_property
    def always_offered(self) -> list[Tool]:
        """The offered tools that are in every conversation."""
        return [tool for tool in self.offered if tool.name not in self.unlisted]

    @cached_property
    def described(self) -> list[Tool]:
        """The offered tools whose wording rules that know only English may judge."""
        return [
            tool
            for tool in self.offered
            if tool.description and not english.is_foreign(tool.description)
        ]

    @cached_property
    def texts(self) -> list[Text]:
        found = [text for tool in self.offered for text in tool.texts]
        return [Text(None, ("instructions",), self.instructions), *found]

    @cached_property
    def prose(self) -> list[Text]:
        """The instructions, and every description of a tool or of a part of one."""
        return [t for t in self.texts if t.path[-1] in ("description", "instructions")]

    @cached_property
    def arguments(self) -> list[Argument]:
        """Those of the offered tools."""
        return [each for tool in self.offered for each in tool.arguments]

    @cached_property
    def english_arguments(self) -> list[Argument]:
        """Those whose wording can be judged."""
        return [each for each in self.arguments if each.is_judged]

    @cached_property
    def enumerated(self) -> frozenset[str]:
        """The compound names of the arguments that have an `enum` in some tool."""
        listing = (each for each in self.arguments if each.item.keyword("enum"))
        return frozenset(each.name for each in listing if each.words[1:])

    @cached_property
    def namesakes(self) -> dict[tuple[str, ...], list[Argument]]:
        """The arguments by the words of their names, less those that nothing explains."""
        found: dict[tuple[str, ...], list[Argument]] = defaultdict(list)
        for each in self.arguments:
            alike = found[tuple(each.words)]
            is_explained = each.description or each.is_fixed_by_schema
            has_room = len(alike) < _MOST_NAMESAKES
            if has_room and (is_explained or each.item.keyword("properties")):
                alike.append(each)
        return found

    @cached_property
    def parameter_names(self) -> frozenset[str]:
        return frozenset(each.name for tool in self.tools for each in tool.parameters)

    @cached_property
    def illustrated(self) -> frozenset[str]:
        """The last words of the names of the arguments whose form some tool shows."""
        return frozenset(each.head for each in self.arguments if each.is_illustrated)

    @cached_property
    def listed(self) -> frozenset[str]:
        """What its tools list, going by their names: `theme` for `list_themes`."""
        last = (word for name in self.tool_names for word in words(name)[-1:])
        return frozenset(stem(word) for word in last if re.search("[^us]s$|ses$", word))

    @cached_property
    def tool_names(self) -> frozenset[str]:
        return frozenset(tool.name for tool in (self.parent or self).tools)

    @cached_property
    def name_stems(self) -> frozenset[str]:
        """Of all its tools."""
        return stems(" ".join(self.tool_names))

    @cached_property
    def description_stems(self) -> frozenset[str]:
        """Of the first sentences of all its tools."""
        openings = (each for tool in self.offered for each in tool.sentences[:1])
        return frozenset(word for each in openings for word in stems(each))

    @cached_property
    def subject_stems(self) -> frozenset[str]:
        """Words in the names of several tools, which show what the server is about."""
        counts = Counter(each for tool in self.tools for each in tool.name_stems)
        least = max(2, len(self.tools) * 0.1)
        return stems(self.name) | {each for each, n in counts.items() if n >= least}

    @cached_property
    def boilerplate(self) -> frozenset[str]:
        """Sentences that many of its descriptions repeat."""
        counts = Counter(each for tool in self.offered for each in set(tool.clauses))
        least = max(3, len(self.offered) * 0.3)
        return frozenset(each for each, count in counts.items() if count >= least)

    @cached_property
    def shared_stems(self) -> frozenset[str]:
        """Words that nearly every description has, such as the product's name."""
        counts = Counter(s for tool in self.offered for s in stems(tool.own_text))
        least = max(6, len(self.offered) * 0.6)
        shared = {each for each, count in counts.items() if count >= least}
        return frozenset(shared | set(map(stem, words(self.name))))


def _strings(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict):
        for key, child in value.items():
            if not (key.isascii() and key.replace("$", "").isidentifier()):
                yield (*path, key), key
            yield from _strings(child, (*path, key))
    elif isinstance(value, list):
        for index, child in enumerate(value):
            yield from _strings(child, (*path, index))
