"""Checks of `field_scopes`. A misspelt path would hide nothing, so it is an error."""

from collections.abc import Iterator

from mcpgen.backends import KINDS
from mcpgen.findings import Finding
from mcpgen.model.field_scopes import fields_under
from mcpgen.model.schemas import Schema
from mcpgen.model.spec import Spec, Tool
from mcpgen.model.wording import suggest


def check_field_scopes(spec: Spec, tool: Tool) -> Iterator[Finding]:
    """That each path is a field of `output`, and that no cursor would carry it."""
    output = spec.shared.standalone(tool.output or {})
    last = tool.backing
    for path in tool.field_scopes:
        at = (*tool.at, "field_scopes", path)
        if (known := _nearest_fields(output, output, path)) is not None:
            message = f"`output` has no field `{path}`{suggest(path, known)}"
            if not known:
                message = f"`output` does not list `{path}`, so its spelling cannot be checked; list it"
            yield spec.document.finding(
                at, message, on_key=True, severity="error" if known else "warning"
            )
        if last and KINDS[last.kind].shows_in_cursor(last.options, path):
            message = (
                f"anyone could read `{path}` out of a cursor; page by another field"
            )
            yield spec.document.finding(at, message, on_key=True)


def _nearest_fields(schema: Schema, root: Schema, path: str) -> list[str] | None:
    """None if the path is described. Otherwise the fields at the place where it fails."""
    fields = list(fields_under(schema, root))
    if path in dict(fields):
        return None
    inner = [
        (name, _nearest_fields(child, root, path[len(name) + 1 :]))
        for name, child in fields
        if path.startswith(f"{name}.")
    ]
    if any(known is None for _, known in inner):
        return None
    if inner:
        return [f"{name}.{each}" for name, known in inner for each in known or ()]
    return [name for name, _ in fields]
