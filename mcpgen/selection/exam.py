"""The tools on offer and the requests to choose for, kept apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from mcpgen.findings import Finding, InputError, Severity
from mcpgen.model.document import Document, KeyPath
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Spec


@dataclass(frozen=True)
class Candidate:
    """A tool as a host shows it to a model. It holds nothing of the examples."""

    name: str
    description: str
    input_schema: JsonObject


@dataclass(frozen=True)
class Request:
    ask: str
    tool: str
    document: Document
    at: KeyPath

    def finding(self, message: str, rule: str, severity: Severity) -> Finding:
        return self.document.finding(self.at, message, rule=rule, severity=severity)


@dataclass(frozen=True)
class Exam:
    candidates: tuple[Candidate, ...]
    requests: tuple[Request, ...]
    instructions: str


class Picker(Protocol):
    def pick(self, ask: str, candidates: Sequence[Candidate]) -> str | None:
        """The name of the tool that answers `ask`, or None if it would call none."""


def exam_of(specs: Sequence[Spec]) -> Exam:
    """All the specs' tools compete. Those that share a name become `server.tool`."""
    offered = [(s, tool) for s in specs for tool in s.tools if tool.audience != "app"]
    uses = Counter(tool.name for _, tool in offered)
    candidates: dict[str, Candidate] = {}
    requests: list[Request] = []
    for spec, tool in offered:
        name = tool.name if uses[tool.name] == 1 else f"{spec.name}.{tool.name}"
        if name in candidates:
            message = f"another spec has `{name}` too; score the two separately"
            raise InputError([spec.document.finding(tool.at, message, rule="eval")])
        candidates[name] = Candidate(name, tool.description or "", tool.input_schema)
        requests += [
            Request(example.ask, name, spec.document, (*example.at, "ask"))
            for example in tool.examples
            if example.ask and example.ask.strip()
        ]
    if not requests:
        message = (
            "nothing to score; give tools `examples: [{ask: What a person would say}]`"
        )
        raise InputError(
            s.document.finding(("tools",), message, rule="eval") for s in specs
        )
    instructions = "\n\n".join(spec.instructions for spec in specs if spec.instructions)
    return Exam(tuple(candidates.values()), tuple(requests), instructions)


def quoted_requests(exam: Exam) -> list[Request]:
    """The requests that their own tool's description quotes."""
    described = {each.name: plain(each.description) for each in exam.candidates}
    return [
        request
        for request in exam.requests
        if f" {plain(request.ask)} " in f" {described[request.tool]} "
    ]


def quoted_warnings(requests: Sequence[Request], effect: str) -> list[Finding]:
    """`effect` says what the quoting does to the score."""
    message = (
        f"the tool's description quotes this request, {effect}; ask in other words"
    )
    return [request.finding(message, "quoted-ask", "warning") for request in requests]


def plain(text: str) -> str:
    """Without case and punctuation."""
    return " ".join("".join(c if c.isalnum() else " " for c in text.casefold()).split())
