"""The TypeScript client package."""

from typing import NamedTuple

from mcpgen.emit import typescript
from mcpgen.emit.data import json_text
from mcpgen.emit.templates import NOTICE, render, verbatim
from mcpgen.model.schemas import JsonObject
from mcpgen.plan.interface import Operation, ResourceOperation, ToolOperation
from mcpgen.plan.names import Identifier
from mcpgen.plan.project import Plan
from mcpgen.plan.typescript import method_names, package_name, package_version

_ROOT = "clients/typescript"
_RUNTIME = ("connection", "errors", "options", "transport", "uri")
_BODIES = {
    "text": ("_text", "string"),
    "bytes": ("_bytes", "Uint8Array"),
    "either": ("_resource", "string | Uint8Array"),
}
_TSCONFIG = {
    "//": NOTICE,
    "compilerOptions": {
        "target": "es2022",
        "module": "nodenext",
        "strict": True,
        "skipLibCheck": True,
        "declaration": True,
        "rootDir": "src",
        "outDir": "dist",
    },
    "include": ["src"],
}


class Method(NamedTuple):
    doc: str
    signature: str
    body: str


def emit_typescript_client(plan: Plan) -> dict[str, str]:
    interface = plan.interface
    methods = _methods(plan)
    definitions = [typescript.definition(each) for each in interface.client_types]
    return {
        f"{_ROOT}/.gitignore": f"# {NOTICE}\ndist/\nnode_modules/\n",
        f"{_ROOT}/package.json": json_text(_package(plan)),
        f"{_ROOT}/tsconfig.json": json_text(_TSCONFIG),
        f"{_ROOT}/src/index.ts": render("typescript/index.ts", plan=plan),
        f"{_ROOT}/src/client.ts": render(
            "typescript/client.ts",
            plan=plan,
            package=package_name(plan),
            version=package_version(plan),
            doc=typescript.jsdoc(plan.spec.description, 0),
            methods=methods,
            uses_reply=any(not tool.output for tool in interface.tools),
            uses_types=any("types." in method.signature for method in methods),
        ),
        f"{_ROOT}/src/types.ts": render("typescript/types.ts", definitions=definitions),
        **{
            f"{_ROOT}/src/runtime/{name}.ts": f"// {NOTICE}\n"
            + verbatim(f"typescript/runtime/{name}.ts")
            for name in _RUNTIME
        },
    }


def _package(plan: Plan) -> JsonObject:
    return {
        "//": NOTICE,
        "name": package_name(plan),
        "version": package_version(plan),
        "description": f"A typed client for the {plan.spec.name} MCP server.",
        "type": "module",
        "exports": {".": {"types": "./dist/index.d.ts", "default": "./dist/index.js"}},
        "files": ["dist"],
        "scripts": {"build": "tsc", "prepare": "tsc"},
        "engines": {"node": ">=20.4"},
        "dependencies": {
            "@modelcontextprotocol/client": "^2.6.0",
            # The SDK's declarations need it, and do not say so.
            "@types/node": "^22.0.0",
        },
        "devDependencies": {"typescript": "^7.1.0"},
    }


def _item_type(tool: ToolOperation) -> str:
    assert tool.returned
    return f"types.{tool.returned.name}" + (
        "" if tool.tool.shape.of_rows else "[number]"
    )


def _methods(plan: Plan) -> list[Method]:
    interface = plan.interface
    names = method_names(interface)

    def method(
        operation: Operation,
        doc: str | None,
        target: str,
        helper: str,
        returns: str,
        iterator: Identifier | None = None,
    ) -> Method:
        record = operation.input
        parameters, passed = ["options?: CallOptions"], "{}"
        # A tool or prompt may gain its first argument, which must not move `options`.
        if record.fields or not isinstance(operation, ResourceOperation):
            mark = "" if any(field.required for field in record.fields) else "?"
            parameters.insert(0, f"args{mark}: types.{record.name}")
            passed = "args"
        name = names[iterator or operation.identifier]
        result = f": {'AsyncGenerator' if iterator else 'Promise'}<{returns}> {{"
        sent = [typescript.string(target), passed, "options"]
        return Method(
            typescript.jsdoc(doc, 2),
            typescript.call(name, parameters, result, 2),
            typescript.call(f"return this.{helper}", sent, ";", 4),
        )

    return [
        *(
            method(
                t, t.tool.description, t.tool.name, "_data", f"types.{t.output.name}"
            )
            if t.output
            else method(t, t.tool.description, t.tool.name, "callTool", "Reply")
            for t in interface.tools
        ),
        *(
            method(
                t,
                f"Each item of `{names[t.identifier]}`, from every page.",
                t.tool.name,
                "_items",
                _item_type(t),
                t.iterator.method,
            )
            for t in interface.tools
            if t.iterator
        ),
        *(
            method(r, r.resource.description, r.resource.uri, *_BODIES[r.body])
            for r in interface.resources
        ),
        *(
            method(
                p, p.prompt.description, p.prompt.name, "getPrompt", "PromptMessage[]"
            )
            for p in interface.prompts
        ),
    ]
