"""The declaration of a tool's `steps`."""

from collections.abc import Collection, Mapping

from mcpgen.backends import KINDS
from mcpgen.backends.code import Construct, Name
from mcpgen.model.spec import PREVIEW, Backing, Spec, Tool


def plan_steps(
    spec: Spec,
    tool: Tool,
    backends: list[Construct],
    sources: Mapping[str, Name],
    approval: Construct | None,
) -> Construct:
    """`backends` declares each of the tool's blocks."""
    options = [_options(spec, tool, each, sources) for each in tool.backings]
    if tool.read_only and not approval and not any(any(o.values()) for o in options):
        return Construct(
            "server.simple_steps", "SimpleSteps", tuple(backends), one_a_line=True
        )
    steps = [
        Construct("server.steps", "Step", (backend,), each)
        for backend, each in zip(backends, options, strict=True)
    ]
    before = tool.steps_before_approval
    if before is None:
        return _in_order(steps)
    return _informed(_in_order(steps[:before]), approval, _in_order(steps[before:]))


def plan_preview(
    tool: Tool, preview: Name, approval: Construct | None, handler: Name
) -> Construct:
    """A handler whose question shows what another function has looked up."""
    gives = _fields(PREVIEW, tool.preview_names)
    only = Construct("server.steps", "Step", (preview,), {"gives": gives})
    return _informed(_in_order([only]), approval, handler)


def _in_order(steps: list[Construct]) -> Construct:
    return Construct("server.steps", "Steps", tuple(steps), one_a_line=True)


def _options(
    spec: Spec, tool: Tool, backing: Backing, sources: Mapping[str, Name]
) -> dict[str, object]:
    # A query that reads alone is quicker in a transaction of its own.
    is_alone = (
        backing.read_only
        and sum(b.source == backing.source for b in tool.backings) == 1
    )
    is_database = spec.sources[backing.source].kind == "database"
    return {
        "gives": _fields(backing.step_name, backing.gives, backing.shape.of_rows),
        "shares": sources[backing.source] if is_database and not is_alone else None,
        "change": _change(backing),
    }


def _fields(
    step: str | None, names: Collection[str], lists_rows: bool = False
) -> Construct | None:
    if not names:
        return None
    options = {"step": step, "lists_rows": lists_rows or None}
    return Construct("server.step_fields", "StepFields", (list(names),), options)


def _informed(reads: Construct, approval: Construct | None, then: object) -> Construct:
    options = {"reads": reads, "approval": approval, "then": then}
    return Construct(
        "server.informed", "InformedApproval", (), options, one_a_line=True
    )


def _change(backing: Backing) -> str | None:
    if backing.read_only or not (
        write := KINDS[backing.kind].write_of(backing.options)
    ):
        return None
    name = f" ({backing.step_name})" if backing.step_name else ""
    return f"{write} of step {int(backing.at[3]) + 1}{name}"
