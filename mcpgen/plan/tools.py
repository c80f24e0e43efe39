"""The declaration of a tool."""

from mcpgen.backends.code import (
    Construct,
    Name,
    declared_shape,
)
from mcpgen.model.spec import Tool
from mcpgen.plan.contents import NOTICES, Contents, Handler, access_of
from mcpgen.plan.interface import (
    ToolOperation,
)
from mcpgen.plan.steps import plan_preview, plan_steps
from mcpgen.plan.types import Named


def declare_tool(contents: Contents, operation: ToolOperation) -> Construct:
    tool = operation.tool
    backend: object
    approval = tool.approval and Construct(
        "server.approval", "Approval", (tool.approval,), {"ledger": Name("ledger")}
    )
    if tool.backing and tool.backing.is_step:
        declared = [
            contents.backing(each, f"{operation.identifier}_{each.step_name or number}")
            for number, each in enumerate(tool.backings, 1)
        ]
        backend = plan_steps(
            contents.spec, tool, declared, contents.source_names, approval or None
        )
        approval = approval if tool.steps_before_approval is None else None
    elif tool.backing:
        backend = contents.backing(tool.backing, operation.identifier)
    else:
        backend = contents.handler_of(
            operation, tool, operation.returned or "ToolResult"
        )
        if tool.has_preview:
            backend = plan_preview(
                tool, _preview(contents, operation), approval or None, backend
            )
            approval = None
    claims = {
        name: Construct(
            "server.claimed",
            "Claim",
            (claim,),
            {"schema": tool.claim_schemas.get(name)},
        )
        for name, claim in tool.claims.items()
    }
    updates = Construct("server.notices", "Updates", (NOTICES, list(tool.updates)))
    hooks = {
        "claims": Construct("server.claimed", "Claims", (claims,)) if claims else None,
        "approval": approval,
        "field_scopes": _field_scopes(tool),
        "updates": updates if tool.updates else None,
    }
    # Queries and pages come in their envelope.
    is_wrapped = tool.shape.of_rows or tool.shape.paged
    options: dict[str, object] = {
        "toolsets": list(tool.toolsets) or None,
        **access_of(tool),
        **{key: hook for key, hook in hooks.items() if hook},
        "result_key": None if is_wrapped else tool.shape.key,
        "timeout_seconds": tool.timeout_seconds,
    }
    kind = (
        ("server.hooked_tool", "HookedTool")
        if any(hooks.values())
        else ("server.tools", "Tool")
    )
    return Construct(*kind, (tool.name, backend), options)


def _preview(contents: Contents, operation: ToolOperation) -> Name:
    place = f"tools/{operation.tool.name}/preview"
    identifier = contents.function_names.take(f"preview_{operation.identifier}", place)
    about = "What the approval shows. It runs before and after the yes, so only reads."
    input_ = Named(operation.input.name)
    return contents.function(Handler(identifier, place, about, input_, "Preview"))


def _field_scopes(tool: Tool) -> Construct | None:
    if not tool.field_scopes:
        return None
    shape = declared_shape(tool.shape)
    return Construct(
        "server.fields", "FieldScopes", (dict(tool.field_scopes),), {"shape": shape}
    )
