"""Every file of one build, in groups that can be made side by side."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from mcpgen.emit.apps import emit_page
from mcpgen.emit.publishing import emit_bundle, emit_dockerfile, emit_registry_entry
from mcpgen.emit.python_client import emit_python_client
from mcpgen.emit.schemas import emit_schemas
from mcpgen.emit.server import emit_runtime, emit_server
from mcpgen.emit.typescript_client import emit_typescript_client
from mcpgen.plan.project import Plan

Files = dict[str, bytes]
Emitter = Callable[[Plan], dict[str, str]]

_MANUALS = frozenset({"docs", "html"})
_OUTPUTS: dict[str, Emitter] = {
    "typescript-client": emit_typescript_client,
    "schemas": emit_schemas,
    "dockerfile": emit_dockerfile,
    "mcpb": emit_bundle,
    "server-json": emit_registry_entry,
}


def emit_project(plan: Plan, read: Callable[[Path], bytes]) -> Files:
    """Each generated file's content, by path. `read` gives a bundled file's content."""
    groups = (group() for group in file_groups(plan, read))
    return {path: content for files in groups for path, content in files.items()}


def file_groups(plan: Plan, read: Callable[[Path], bytes]) -> list[Callable[[], Files]]:
    """Functions that together give what `emit_project` does, the slow ones first."""
    outputs = set(plan.spec.outputs)
    emitters: list[Emitter] = [_emit_manuals] if outputs & _MANUALS else []
    emitters += [emit_python_client] if "python-client" in outputs else []
    emitters += [emit_server, emit_runtime]
    emitters += [emit for name, emit in _OUTPUTS.items() if name in outputs]
    if outputs - {*_MANUALS, "python-client", *_OUTPUTS}:
        # Slow to import, and no default output needs it.
        from mcpgen.emit.exports import emit_exports

        emitters.append(emit_exports)
    return [
        *(partial(_encoded, emit, plan) for emit in emitters),
        partial(_bundled, plan, read),
    ]


def _encoded(emit: Emitter, plan: Plan) -> Files:
    return {path: text.encode() for path, text in emit(plan).items()}


def _emit_manuals(plan: Plan) -> dict[str, str]:
    # Slow to import, so the other groups do not wait for them.
    from mcpgen.emit.docs import emit_docs
    from mcpgen.plan.manual import tool_docs

    docs = tool_docs(plan)
    files = emit_docs(plan, docs) if "docs" in plan.spec.outputs else {}
    if "html" in plan.spec.outputs:
        from mcpgen.emit.html_manual import emit_html_manual

        files |= emit_html_manual(plan, docs)
    return files


def _bundled(plan: Plan, read: Callable[[Path], bytes]) -> Files:
    data = f"{plan.package}/data"
    files = {f"{data}/{at}": read(path) for at, path in plan.server.files.items()}
    for at, app in plan.server.pages.items():
        html = read(plan.spec.folder / app.file).decode("utf-8-sig")
        files[f"{data}/{at}"] = emit_page(plan, app, html).encode()
    return files
