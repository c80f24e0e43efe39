"""Checks of a tool's `steps` as a whole. Each back end checks its own blocks."""

from collections.abc import Iterator

from mcpgen.backends import KINDS
from mcpgen.backends.checks import check_placeholders
from mcpgen.findings import Finding
from mcpgen.model import schemas
from mcpgen.model.contract import CURSOR_ARGUMENT, SORT_ARGUMENT
from mcpgen.model.spec import Backing, Spec, Tool
from mcpgen.model.wording import either
from mcpgen.runtime.placeholder_names import names_in

_STEP_KEYS = (*KINDS, "approval")


def check_steps(spec: Spec, tool: Tool) -> Iterator[Finding]:
    """The order, the names, and that every argument is read by some step."""
    finding, written = spec.document.finding, spec.document.data["tools"][tool.name]
    steps = written["steps"]
    arguments = [*schemas.properties_of(tool.input_schema), *tool.claims]
    taken = dict.fromkeys(arguments, "an argument") | {"caller": "the caller"}
    has_asked = "approval" in written
    for index, step in enumerate(steps):
        at = (*tool.at, "steps", index)
        if sum(key in step for key in _STEP_KEYS) != 1:
            yield finding(at, f"a step holds exactly one of {either(_STEP_KEYS)}")
            return
        if "approval" in step:
            if has_asked:
                message = "a tool asks for approval once; join the two questions"
                yield finding((*at, "approval"), message, on_key=True)
            if index == len(steps) - 1:
                message = (
                    "nothing follows this approval; put it before the step that writes"
                )
                yield finding((*at, "approval"), message, on_key=True)
            if "as" in step:
                yield finding((*at, "as"), "an approval gives no value; remove `as`")
            has_asked = True
        elif name := step.get("as"):
            if name in taken:
                message = f"`{name}` already means {taken[name]}; choose another name"
                yield finding((*at, "as"), message)
            taken[name] = "an earlier step"
    for index, backing in enumerate(tool.backings):
        yield from _block(spec, tool, backing, index)
    yield from _question(spec, tool, arguments)
    used = set(names_in(tool.approval or "")).union(
        *(KINDS[each.kind].names_used(each.options) for each in tool.backings),
        *(names_in(uri) for uri in tool.updates),
    )
    for name in written.get("input", {}).get("properties", ()):
        if name not in used and name not in (CURSOR_ARGUMENT, SORT_ARGUMENT):
            at = (*tool.at, "input", "properties", name)
            message = f"no step reads `{name}`, so that argument is ignored"
            yield finding(at, message, severity="warning", on_key=True)


def _block(spec: Spec, tool: Tool, backing: Backing, index: int) -> Iterator[Finding]:
    finding = spec.document.finding
    write = KINDS[backing.kind].write_of(backing.options)
    if write and index < (tool.steps_before_approval or 0):
        message = f"steps before `approval` can only read; move {write} after it"
        yield finding(backing.at, message, on_key=True)
    for key in KINDS[backing.kind].RESULT_KEYS:
        if key in backing.options and backing is not tool.backing:
            message = f"only the last step gives the result, so only it takes `{key}`"
            yield finding((*backing.at, key), message, on_key=True)


def _question(spec: Spec, tool: Tool, arguments: list[str]) -> Iterator[Finding]:
    if tool.steps_before_approval is None or tool.approval is None:
        return
    before = tool.backings[: tool.steps_before_approval]
    known = [*arguments, *(name for each in before for name in each.gives)]
    yield from check_placeholders(spec, tool.approval_at, tool.approval, known)
