"""The Python client package."""

from collections.abc import Collection
from typing import NamedTuple

from mcpgen.emit import python
from mcpgen.emit.python_types import printed_types, typing_names
from mcpgen.emit.templates import copied, render
from mcpgen.plan.interface import Operation
from mcpgen.plan.names import Namespace
from mcpgen.plan.project import Plan
from mcpgen.plan.runtime import requirements_of, runtime_modules
from mcpgen.plan.types import ANY, Named, within

_BODIES = {
    "text": ("_text", "str"),
    "bytes": ("_bytes", "bytes"),
    "either": ("_resource", "str | bytes"),
}
_DOC_INDENT = 8


class Method(NamedTuple):
    name: str
    parameters: str
    returns: str
    doc: str
    call: str


def emit_python_client(plan: Plan) -> dict[str, str]:
    interface = plan.interface
    operations = interface.operations
    methods = [
        _method(
            t,
            t.tool.description,
            t.tool.name,
            *(
                ("_data", f"types.{t.output.name}")
                if t.output
                else ("call_tool", "Reply")
            ),
        )
        for t in interface.tools
    ]
    iterators = [
        _method(
            t,
            f"Each item of `{t.method}`, from every page.",
            t.tool.name,
            "_items",
            python.annotation(t.iterator.item, "types."),
        )._replace(name=t.iterator.method)
        for t in interface.tools
        if t.iterator
    ]
    methods += [
        _method(r, r.resource.description, r.resource.uri, *_BODIES[r.body])
        for r in interface.resources
    ]
    methods += [
        _method(
            p, p.prompt.description, p.prompt.name, "get_prompt", "list[PromptMessage]"
        )
        for p in interface.prompts
    ]

    fields = [field for each in operations for field in each.input.fields]
    extras = [ANY for each in operations if each.input.open]
    items = [t.iterator.item for t in interface.tools if t.iterator]
    uses_types = any(t.output for t in interface.tools) or any(
        isinstance(each, Named) for field in fields for each in within(field.type)
    )
    optional = any(not field.required and field.type != ANY for field in fields)
    connection = ["Connection"] + ["Reply"] * any(not t.output for t in interface.tools)
    connection += ["OMIT"] * any(not field.required for field in fields) + [
        "Omit"
    ] * optional
    own: dict[str, Collection[str]] = {
        ".": ["types"] * uses_types,
        "._runtime.blocking": ["BlockingConnection"],
        "._runtime.connection": connection,
    }
    import_groups = [
        python.import_lines(
            {
                "collections.abc": ["AsyncIterator", "Iterator"] if iterators else [],
                "typing": typing_names([*(f.type for f in fields), *extras, *items]),
            }
        ),
        ["from mcp.types import PromptMessage"] * bool(interface.prompts),
        python.import_lines(own),
    ]
    definitions, typing = printed_types(interface.client_types)
    runtime = runtime_modules(["blocking"], "client/")
    root = "clients/python"
    package = f"{root}/{plan.client_package}"
    exported = [plan.client_class, f"Sync{plan.client_class}"]
    return {
        f"{root}/pyproject.toml": render(
            "python/pyproject.toml",
            plan=plan,
            requirements=sorted(requirements_of(runtime.values())),
        ),
        f"{package}/__init__.py": render(
            "python/__init__.py", plan=plan, classes=python.sorted_names(exported)
        ),
        f"{package}/client.py": render(
            "python/client.py",
            plan=plan,
            import_groups=list(filter(None, import_groups)),
            methods=methods,
            iterators=iterators,
        ),
        f"{package}/types.py": render(
            "python/types.py",
            imports=python.import_lines({"typing": typing}),
            definitions=definitions,
        ),
        f"{package}/py.typed": "",
        **{
            f"{package}/_runtime/{path}": copied(text) for path, text in runtime.items()
        },
    }


def _method(
    operation: Operation,
    description: str | None,
    target: str,
    helper: str,
    returns: str,
) -> Method:
    parameters, entries, documented = [], [], []
    for parameter in operation.parameters:
        name, field = parameter.identifier, parameter.field
        annotation = python.annotation(field.type, "types.")
        if not field.required:
            annotation = _or_omitted(annotation)
        parameters.append(f"{name}: {annotation}")
        entries.append(f"{python.string(field.name)}: {name}")
        if (field.description or "").strip():
            documented.append(
                python.hanging(name, field.description or "", _DOC_INDENT)
            )
    if parameters:
        parameters.insert(0, "*")
    if operation.input.open:
        extra = Namespace(p.identifier for p in operation.parameters).take("extra", "")
        parameters.append(f"**{extra}: Any")
        entries.insert(0, f"**{extra}")
    sections = [
        (description or "").strip(),
        "\n".join(["Args:", *documented]) if documented else "",
    ]
    return Method(
        name=operation.method,
        parameters=", ".join(["self", *parameters]),
        returns=returns,
        doc="\n\n".join(filter(None, sections)),
        call=f"self.{helper}({python.string(target)}, {{{', '.join(entries)}}})",
    )


def _or_omitted(annotation: str) -> str:
    if annotation == "Any":
        return "Any = OMIT"
    if annotation == "None":
        return "Omit | None = OMIT"
    rest = annotation.removesuffix(" | None")
    return f"{rest} | Omit{annotation[len(rest) :]} = OMIT"
