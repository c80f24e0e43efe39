"""A checked spec. Each part knows `at`, its path in the document, for findings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mcpgen.model.document import Document, KeyPath
from mcpgen.model.schemas import JsonObject
from mcpgen.model.shared import SharedSchemas
from mcpgen.runtime.placeholder_names import CALLER, names_in
from mcpgen.runtime.shape import ResultShape

PREVIEW = "preview"


@dataclass(frozen=True)
class Source:
    at: KeyPath
    name: str
    kind: str
    """The key that marks it, such as `database`."""
    options: JsonObject
    """Its keys as written, valid under the format."""

    @property
    def claims(self) -> list[str]:
        """The claims that it needs of every caller, as `{caller.CLAIM}`."""
        keys = ("headers", "query", "cookies", "session")
        values = (each for key in keys for each in self.options.get(key, {}).values())
        return sorted({name for each in values for name in CALLER.findall(str(each))})


@dataclass(frozen=True)
class Backing:
    """An `sql` or `http` block, with what it needs to know of its owner."""

    at: KeyPath
    kind: str
    """Its key, which names a kind of back end."""
    source: str
    options: JsonObject
    """Its keys as written, less `source`."""
    role: Literal["tool", "resource", "completion"]
    arguments: Mapping[str, JsonObject | bool]
    """The names that it may bind, each with its schema."""
    required: frozenset[str]
    """The arguments that always have a value."""
    output: JsonObject | None
    """The standalone schema of its result; for `returns: many`, of one row."""
    shape: ResultShape
    read_only: bool
    timeout_seconds: float | None = None
    """Its tool's own limit."""
    step_name: str | None = None
    """What `as` calls its result."""
    gives: tuple[str, ...] = ()
    """The names that later steps read of that result, such as `track.price`."""

    @property
    def is_step(self) -> bool:
        return self.at[2:3] == ("steps",)


@dataclass(frozen=True)
class Example:
    at: KeyPath
    ask: str | None
    arguments: JsonObject | None
    result: JsonObject | None
    error: str | None
    claims: JsonObject
    answers: tuple[JsonObject | str, ...]
    upstream: tuple[JsonObject, ...]
    """A reply for each request of the tool. Empty where the API itself is called."""


@dataclass(frozen=True)
class Feature:
    """What tools, resources and prompts have in common."""

    at: KeyPath
    name: str
    title: str | None
    description: str | None
    scopes: tuple[str, ...]
    asks: tuple[str, ...]
    identifier: str | None
    icons: list[JsonObject] | None
    meta: JsonObject | None


@dataclass(frozen=True)
class Tool(Feature):
    annotations: JsonObject | None
    input: JsonObject
    """As written."""
    output: JsonObject | None
    """As written."""
    input_schema: JsonObject
    """As listed."""
    output_schema: JsonObject | None
    """As listed."""
    shape: ResultShape
    backings: tuple[Backing, ...]
    """In the order in which they run. A tool with none is a handler."""
    claims: Mapping[str, str]
    claim_schemas: JsonObject
    """The standalone schema of each argument in `claims` that `input` describes."""
    field_scopes: Mapping[str, list[str]]
    approval: str | None
    """The question, whether the tool or one of its steps asks it."""
    approval_at: KeyPath
    has_preview: bool
    """Whether a function looks up what the question shows as `{preview.field}`."""
    steps_before_approval: int | None
    """How many of `backings` come before an approval that is a step."""
    updates: tuple[str, ...]
    audience: str | None
    toolsets: tuple[str, ...]
    pinned: bool
    timeout_seconds: float | None
    examples: tuple[Example, ...]
    lint: JsonObject

    @property
    def read_only(self) -> bool:
        return bool(self.annotations and self.annotations.get("readOnlyHint"))

    @property
    def example_asks(self) -> list[str]:
        return [each.ask for each in self.examples if each.ask and each.ask.strip()]

    @property
    def preview_names(self) -> list[str]:
        names = names_in(self.approval or "") if self.has_preview else ()
        return sorted({name for name in names if name.partition(".")[0] == PREVIEW})

    @property
    def backing(self) -> Backing | None:
        """The one that gives the result."""
        return self.backings[-1] if self.backings else None


@dataclass(frozen=True)
class Argument:
    """A prompt's argument, or a variable of a URI template."""

    at: KeyPath
    name: str
    description: str | None
    required: bool
    default: str | None
    complete: tuple[str, ...] | Backing | Literal["handler"] | None


@dataclass(frozen=True)
class Resource(Feature):
    uri: str
    mime_type: str | None
    text: str | None
    file: str | None
    backing: Backing | None
    arguments: tuple[Argument, ...]
    annotations: JsonObject | None
    cache_seconds: int
    cache_scope: str

    @property
    def is_template(self) -> bool:
        return "{" in self.uri

    @property
    def needs_handler(self) -> bool:
        return self.text is None and self.file is None and self.backing is None


@dataclass(frozen=True)
class Prompt(Feature):
    arguments: tuple[Argument, ...]
    messages: tuple[JsonObject, ...]


@dataclass(frozen=True)
class App:
    at: KeyPath
    name: str
    uri: str
    file: str
    opened_by: str
    tools: tuple[str, ...]
    title: str | None
    description: str | None
    csp: JsonObject
    permissions: tuple[str, ...]
    prefers_border: bool | None


@dataclass(frozen=True)
class Spec:
    document: Document
    folder: Path
    """What the spec's file paths are relative to."""
    name: str
    version: str
    title: str | None
    description: str | None
    instructions: str | None
    port: int
    strict_arguments: bool
    outputs: tuple[str, ...]
    package: JsonObject
    dependencies: tuple[str, ...]
    variables: Mapping[str, JsonObject]
    """The environment variables that handlers.py reads."""
    cache_seconds: int
    discovery: Literal["list", "search"] | None
    """None where the spec does not write it, which means `list`."""
    search_model: str | None
    auth: JsonObject | None
    limits: JsonObject
    lint: JsonObject
    sources: Mapping[str, Source]
    shared: SharedSchemas
    tools: tuple[Tool, ...]
    resources: tuple[Resource, ...]
    prompts: tuple[Prompt, ...]
    apps: tuple[App, ...]

    @property
    def takes_tokens(self) -> bool:
        """Whether clients can sign in by OAuth."""
        return not {"jwt", "introspection"}.isdisjoint(self.auth or ())

    @property
    def features(self) -> tuple[Feature, ...]:
        return (*self.tools, *self.resources, *self.prompts)

    def backings(self) -> Iterator[Backing]:
        yield from (backing for tool in self.tools for backing in tool.backings)
        yield from (each.backing for each in self.resources if each.backing)
        owners: tuple[Resource | Prompt, ...] = (*self.resources, *self.prompts)
        for owner in owners:
            for argument in owner.arguments:
                if isinstance(argument.complete, Backing):
                    yield argument.complete
