"""Builds a mock: the spec's own contract, with handlers that read the examples."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from mcpgen.build import prepare
from mcpgen.devloop.outcomes import is_runnable
from mcpgen.emit.templates import render
from mcpgen.findings import Finding
from mcpgen.model.document import Document
from mcpgen.model.samples import completed
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Backing, Example, Prompt, Resource, Spec, Tool
from mcpgen.plan.project import Plan
from mcpgen.runtime.schema.budget import CheckError
from mcpgen.runtime.schema.validation import Checker
from mcpgen.spec.reader import read_spec

Owner = TypeVar("Owner", Resource, Prompt)


def build_mock(path: Path, out: Path) -> tuple[Plan, list[Finding]]:
    """Writes `out/<name>`, and warns of examples that it cannot answer with."""
    # The sources' files need not exist yet.
    spec, warnings = read_spec(Document.read(path), path.parent, check_data=False)
    build = prepare(_without_back_end(spec), out)
    build.write()
    tools = {
        f"tools/{tool.name}": _answers(spec, tool, warnings) for tool in spec.tools
    }
    if handlers := build.plan.server.handlers:
        package = build.folder / build.plan.package
        by_function = {
            each.identifier: tools[each.owner]
            for each in handlers
            if each.owner in tools
        }
        (package / "mock.json").write_text(json.dumps(by_function), "utf-8")
        (package / "handlers.py").write_text(render("mock/handlers.py"), "utf-8")
    return build.plan, warnings


def _without_back_end(spec: Spec) -> Spec:
    """The spec less its sources, credentials and packages, so that handlers answer all."""
    tools = (
        replace(
            tool,
            backings=(),
            scopes=(),
            field_scopes={},
            has_preview=False,
            approval=_question(tool),
            claims={},
            claim_schemas={},
        )
        for tool in spec.tools
    )
    return replace(
        spec,
        title=f"{spec.title or spec.name} (mock)",
        outputs=(),
        dependencies=(),
        variables={},
        auth=None,
        sources={},
        tools=tuple(tools),
        resources=tuple(replace(_open(each), backing=None) for each in spec.resources),
        prompts=tuple(map(_open, spec.prompts)),
    )


def _question(tool: Tool) -> str | None:
    """What a step would have read is shown by its name."""
    text = tool.approval
    for name in (
        *tool.preview_names,
        *(n for each in tool.backings for n in each.gives),
    ):
        text = text and text.replace(f"{{{name}}}", f"<{name}>")
    return text


def _open(owner: Owner) -> Owner:
    arguments = (
        replace(each, complete=())
        if each.complete == "handler" or isinstance(each.complete, Backing)
        else each
        for each in owner.arguments
    )
    return replace(owner, scopes=(), arguments=tuple(arguments))


def _answers(spec: Spec, tool: Tool, warnings: list[Finding]) -> JsonObject:
    defaults = {
        name: schema["default"]
        for name, schema in tool.input_schema.get("properties", {}).items()
        if isinstance(schema, dict) and "default" in schema
    }
    examples = []
    for example in filter(is_runnable, tool.examples):
        answer: JsonObject = {
            "arguments": example.arguments or {},
            "error": example.error,
        }
        if example.error is None:
            answer["result"], problem = _result(tool, example)
            if problem:
                message = (
                    f"a mock cannot complete this result ({problem}); give more of it"
                )
                at = (*example.at, "result")
                warnings.append(
                    spec.document.finding(at, message, rule="mock", severity="warning")
                )
                answer["error"] = f"In the spec, {message}."
        examples.append(answer)
    return {"name": tool.name, "defaults": defaults, "examples": examples}


def _result(tool: Tool, example: Example) -> tuple[object, str | None]:
    """What a handler would return, and why that would be refused."""
    if tool.output_schema is None:
        return example.result or {}, None
    known = example.claims | (example.arguments or {})
    result = completed(example.result or {}, tool.output_schema, known)
    try:
        if problems := Checker(tool.output_schema).problems(result):
            return None, problems[0]
    except CheckError as error:
        return None, str(error)
    return (result if tool.shape.of_rows else tool.shape.unwrap(result)), None
