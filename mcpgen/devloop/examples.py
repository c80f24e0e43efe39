"""Runs a spec's examples through its generated server."""

import io
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx2

from mcpgen.devloop.detached import run_detached
from mcpgen.devloop.local import CannotRunError, LocalServer, local_server
from mcpgen.devloop.outcomes import Outcome, is_runnable
from mcpgen.devloop.scratch import scratch_build
from mcpgen.devloop.subset import brief, differences
from mcpgen.findings import Finding
from mcpgen.model.document import KeyPath
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Example, Spec, Tool
from mcpgen.runtime.client.connection import Connection, Reply
from mcpgen.runtime.client.errors import ClientError, ToolError
from mcpgen.runtime.schema.simple import path_text

_MOST_DIFFERENCES = 10
_Problem = tuple[KeyPath, str]
"""A place inside the example, and what is wrong there."""


def run_examples(spec: Spec, out: Path, *, write: bool) -> list[Outcome]:
    """Runs the examples in the spec's order. Raises InputError or CannotRunError."""
    outcomes = [
        Outcome(tool, number, example, skipped=not (write or tool.read_only))
        for tool in spec.tools
        for number, example in enumerate(tool.examples, 1)
        if is_runnable(example)
    ]
    if to_run := [each for each in outcomes if not each.skipped]:
        captured = io.BytesIO()
        log = io.TextIOWrapper(
            captured, "utf-8", "backslashreplace", write_through=True
        )
        with scratch_build(spec, out) as scratch, local_server(scratch, log) as local:
            run_detached(_run_all(spec, local, to_run, captured))
    return outcomes


async def _run_all(
    spec: Spec, local: LocalServer, outcomes: list[Outcome], captured: io.BytesIO
) -> None:
    async with local.running():
        for outcome in outcomes:
            captured.seek(0)
            captured.truncate()
            started = time.perf_counter()
            problems = await _run(local, outcome.tool, outcome.example)
            outcome.seconds = time.perf_counter() - started
            outcome.log = captured.getvalue().decode(errors="replace")
            outcome.findings = [_finding(spec, outcome, each) for each in problems]


def _finding(spec: Spec, outcome: Outcome, problem: _Problem) -> Finding:
    path, message = problem
    return spec.document.finding((*outcome.example.at, *path), message, rule="example")


async def _run(local: LocalServer, tool: Tool, example: Example) -> list[_Problem]:
    apis = [each.source for each in tool.backings if each.kind == "http"]
    apis = apis if tool.backings else local.api_names
    if example.upstream and not apis:
        message = "`upstream` replays a reply only for an `http` tool, or `ctx.request`"
        return [(("upstream",), message)]
    transport = _replay(_in_order_of_requests(tool, example))
    for name in apis:
        api: Any = local.sources[name]
        api.transport = transport if example.upstream else None
    script = _Script(list(example.answers), needs_approval=tool.approval is not None)
    try:
        with local.with_claims(example.claims):
            async with local.ready_for(tool), script.connect(local) as connection:
                answer: Reply | ToolError = await connection.call_tool(
                    tool.name, example.arguments
                )
    except ToolError as error:
        answer = error
    except (CannotRunError, ClientError) as error:
        return [((), f"the tool could not be called: {error}")]
    return script.problems or [*_compare(example, answer), *script.left_over()]


def _in_order_of_requests(tool: Tool, example: Example) -> list[JsonObject]:
    """The steps before an approval run twice."""
    before = tool.backings[: tool.steps_before_approval or 0]
    repeated = sum(each.kind == "http" for each in before)
    return [*example.upstream[:repeated], *example.upstream]


def _replay(replies: list[JsonObject]) -> httpx2.MockTransport:
    def answer(_: httpx2.Request) -> httpx2.Response:
        return _response(replies[0] if len(replies) == 1 else replies.pop(0))

    return httpx2.MockTransport(answer)


def _response(upstream: JsonObject) -> httpx2.Response:
    headers = httpx2.Headers(upstream.get("headers"), encoding="utf-8")
    body = upstream.get("text", "")
    if "json" in upstream:
        body = json.dumps(upstream["json"])
        headers.setdefault("Content-Type", "application/json")
    elif body:
        headers.setdefault("Content-Type", "text/plain; charset=utf-8")
    status = int(upstream.get("status", 200))
    return httpx2.Response(status, headers=headers, content=body.encode())


def _compare(example: Example, answer: Reply | ToolError) -> Iterator[_Problem]:
    if isinstance(answer, ToolError):
        if example.error is None:
            yield (), f"the tool failed: {answer}"
        elif example.error not in str(answer):
            wanted = brief(example.error)
            yield ("error",), f"expected an error with {wanted}, got: {answer}"
    elif example.error is not None:
        got = answer.text if answer.data is None else answer.data
        yield ("error",), f"expected an error, got {brief(got)}"
    elif example.result is not None and answer.data is None:
        yield ("result",), f"the reply has no structured result: {brief(answer.text)}"
    elif example.result is not None:
        # Nothing was serialised in this process, so a tuple has not yet become a list.
        found = differences(example.result, json.loads(json.dumps(answer.data)))
        for each in list(found)[:_MOST_DIFFERENCES]:
            yield ("result", *each.path), f"{path_text(each.path)}: {each.problem}"


@dataclass
class _Script:
    """Answers a handler's questions from the example, and approves its call."""

    answers: list[JsonObject | str]
    needs_approval: bool
    problems: list[_Problem] = field(default_factory=list)
    used: int = 0

    def connect(self, local: LocalServer) -> Connection:
        return Connection(
            local.server,
            on_approval=self._approve,
            on_question=lambda message, _: self._next(dict, message),
            on_sample=lambda _: self._next(str, "a reply from the model") or "",
            on_url=lambda *_: True,
            roots=[],
        )

    def left_over(self) -> Iterator[_Problem]:
        if self.used < len(self.answers):
            yield ("answers", self.used), "the tool never asked for this answer"

    def _approve(self, message: str) -> bool:
        if self.needs_approval:
            self.needs_approval = False
            return True
        # Not the tool's approval, but a handler's own question with the same form.
        return (self._next(dict, message) or {}).get("approve") is True

    def _next(self, kind: type, question: str) -> Any:
        index, self.used = self.used, self.used + 1
        if index < len(self.answers) and isinstance(self.answers[index], kind):
            return self.answers[index]
        form = "text" if kind is str else "a mapping"
        message = f"answer {index + 1} must be {form}, for {brief(question)}"
        self.problems.append((("answers", index), f"under `answers`, {message}"))
        return None
