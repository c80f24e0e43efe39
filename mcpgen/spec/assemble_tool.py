"""Turns a tool's data into a `Tool`, with its blocks or its steps."""

from dataclasses import replace
from typing import Any

from mcpgen.backends import KINDS
from mcpgen.model import contract, schemas
from mcpgen.model.document import KeyPath
from mcpgen.model.field_scopes import with_optional_field
from mcpgen.model.schemas import JsonObject
from mcpgen.model.shared import SharedSchemas
from mcpgen.model.spec import Backing, Example, Tool
from mcpgen.runtime.placeholder_names import names_in
from mcpgen.runtime.shape import OBJECT, ResultShape
from mcpgen.spec.blocks import WrittenBlock, blocks_in


def assemble_tool(
    data: JsonObject, shared: SharedSchemas, at: KeyPath, **feature: Any
) -> Tool:
    """`feature` is what a tool has in common with resources and prompts."""
    blocks = blocks_in(at, data)
    last = blocks[-1] if blocks else None
    written_output = _written_output(data, last, shared)
    output = None if written_output is None else shared.standalone(written_output)
    shape = _shape(last, output)
    written_input = _written_input(data, last, shape, shared)
    full_input = shared.standalone(written_input)
    claims = data.get("claims", {})
    properties = schemas.properties_of(full_input)
    always_given = [*schemas.required_of(full_input), *contract.defaults_of(full_input)]
    definitions = {
        key: full_input[key] for key in schemas.DEFINITIONS if key in full_input
    }
    approval, approval_at, before_approval = _approval(at, data, blocks)
    backings = []
    for index, block in enumerate(blocks):
        is_approved = approval is not None and index >= (before_approval or 0)
        supplied = [*claims, "approval_id"] if is_approved else list(claims)
        backing = block.backing(
            role="tool",
            arguments=dict.fromkeys(supplied, True) | properties,
            required=frozenset([*always_given, *supplied]),
            output=output if block is last else None,
            shape=shape if block is last else _shape(block, None),
            timeout_seconds=data.get("timeout_seconds"),
            read_only=data.get("annotations", {}).get("readOnlyHint", False),
        )
        backings.append(backing)
    if "steps" in data:
        backings = _linked(backings, approval or "", before_approval or 0)
    return Tool(
        at=at,
        **feature,
        annotations=data.get("annotations"),
        input=written_input,
        output=written_output,
        input_schema=contract.listed_input(full_input, claims),
        output_schema=None if output is None else contract.listed_output(output, shape),
        shape=shape,
        backings=tuple(backings),
        claims=claims,
        claim_schemas={
            name: properties[name] | definitions
            for name in claims
            if isinstance(properties.get(name), dict)
        },
        field_scopes=data.get("field_scopes", {}),
        approval=approval,
        approval_at=approval_at,
        has_preview="preview" in data,
        steps_before_approval=before_approval,
        updates=tuple(data.get("updates", ())),
        audience=data.get("audience"),
        toolsets=tuple(data.get("toolsets", ())),
        pinned=data.get("pinned", False),
        timeout_seconds=data.get("timeout_seconds"),
        examples=tuple(
            _example((*at, "examples", index), example)
            for index, example in enumerate(data.get("examples", ()))
        ),
        lint=data.get("lint", {}),
    )


def _approval(
    at: KeyPath, data: JsonObject, blocks: list[WrittenBlock]
) -> tuple[str | None, KeyPath, int | None]:
    """The question, its place and, if it is a step, how many blocks come before it."""
    for index, step in enumerate(data.get("steps", ())):
        if "approval" in step:
            place = (*at, "steps", index, "approval")
            return step["approval"], place, sum(each.at < place for each in blocks)
    return data.get("approval"), (*at, "approval"), None


def _written_output(
    data: JsonObject, last: WrittenBlock | None, shared: SharedSchemas
) -> JsonObject | None:
    implied = KINDS[last.kind].implied_output(last.options) if last else None
    output: JsonObject | None = data.get("output", implied)
    for path, scopes in data.get("field_scopes", {}).items():
        output = output and with_optional_field(output, path, scopes, shared)
    return output


def _shape(block: WrittenBlock | None, output: JsonObject | None) -> ResultShape:
    own = KINDS[block.kind].result_shape(block.options, output) if block else None
    return own or (OBJECT if output is None else contract.shape_of(output))


def _written_input(
    data: JsonObject,
    last: WrittenBlock | None,
    shape: ResultShape,
    shared: SharedSchemas,
) -> JsonObject:
    written: JsonObject = data.get("input", {})
    added = KINDS[last.kind].added_arguments(last.options) if last else {}
    if shape.paged:
        added[contract.CURSOR_ARGUMENT] = contract.CURSOR
    if not added:
        return written
    # Beside a `$ref` to a closed schema, more properties would be refused.
    if "$ref" in written:
        written = shared.standalone(written)
    return contract.with_arguments(written, added)


def _linked(steps: list[Backing], question: str, before_approval: int) -> list[Backing]:
    """Tells each step what later ones read of it, and what it may read of earlier ones."""
    reads = [KINDS[each.kind].names_used(each.options) for each in steps]
    linked: list[Backing] = []
    for index, step in enumerate(steps):
        later = set().union(*reads[index + 1 :])
        if index < before_approval:
            later.update(names_in(question))
        gives = sorted(n for n in later if n.partition(".")[0] == step.step_name)
        given = [name for earlier in linked for name in earlier.gives]
        arguments = {**step.arguments, **dict.fromkeys(given, True)}
        required = step.required.union(given)
        linked.append(
            replace(step, gives=tuple(gives), arguments=arguments, required=required)
        )
    return linked


def _example(at: KeyPath, data: JsonObject) -> Example:
    upstream = data.get("upstream", [])
    return Example(
        at=at,
        ask=data.get("ask"),
        arguments=data.get("arguments"),
        result=data.get("result"),
        error=data.get("error"),
        claims=data.get("claims", {}),
        answers=tuple(data.get("answers", ())),
        upstream=tuple(upstream if isinstance(upstream, list) else [upstream]),
    )
