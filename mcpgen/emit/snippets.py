"""One call as a whole program, in each language that the build has a client for."""

import json

from mcpgen.emit import python, shell, typescript
from mcpgen.plan.host_configs import token_variable
from mcpgen.plan.interface import ToolOperation
from mcpgen.plan.project import Plan
from mcpgen.plan.samples import Sample
from mcpgen.plan.typescript import method_names, package_name
from mcpgen.spec.naming import package_stem

_WIDTH = 64
_json = json.JSONEncoder(ensure_ascii=False).encode


class Snippets:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._methods = method_names(plan.interface)
        self._token = token_variable(plan)
        if plan.spec.auth and not self._token:
            self._token = f"{package_stem(plan.spec.name).upper()}_TOKEN"
        writers = {
            "Python": ("python-client", self._python),
            "TypeScript": ("typescript-client", self._typescript),
        }
        self._writers = {
            language: write
            for language, (output, write) in writers.items()
            if output in plan.spec.outputs
        } | {"curl": self._curl}
        self.languages = list(self._writers)

    def of(self, sample: Sample) -> dict[str, str]:
        return {language: write(sample) for language, write in self._writers.items()}

    def _python(self, sample: Sample) -> str:
        plan, operation = self._plan, sample.operation
        client = f"Sync{plan.client_class}"
        imports = f"from {plan.client_package} import {client}"
        options = []
        if self._token:
            imports = f"import os\n{imports}"
            options.append(f'token=os.environ["{self._token}"]')
        if _needs_approval(sample):
            options.append('on_approval=lambda question: input(question) == "y"')
        names = {each.field.name: each.identifier for each in operation.parameters}
        given = sample.arguments.items()
        arguments = [f"{names[k]}={python.value(v)}" for k, v in given if k in names]
        if others := {k: v for k, v in given if k not in names}:
            arguments.append(f"**{python.value(others)}")
        lines = [
            f"{imports}\n",
            _python_call(f"with {client}", options, " as client:", ""),
            _python_call(f"result = client.{operation.method}", arguments, "", "    "),
            "    print(result)",
        ]
        return "\n".join(lines)

    def _typescript(self, sample: Sample) -> str:
        plan = self._plan
        lines = [f'import {{ {plan.client_class} }} from "{package_name(plan)}";\n']
        options = [f"token: process.env.{self._token}"] if self._token else []
        if _needs_approval(sample):
            lines[0] = (
                f'import {{ createInterface }} from "node:readline/promises";\n{lines[0]}'
            )
            lines.append(
                "const terminal = createInterface(process.stdin, process.stderr);"
            )
            options.append(
                'onApproval: async (q) => (await terminal.question(q)) === "y"'
            )
        settings = "".join(f"  {option},\n" for option in options)
        start = (
            f"const result = await client.{self._methods[sample.operation.identifier]}"
        )
        arguments = typescript.value(sample.arguments, 0, _WIDTH - len(start) - 3)
        lines += [
            f'const url = "{plan.url}";',
            f"const client = await {plan.client_class}.connect(url"
            + (f", {{\n{settings}}});" if options else ");"),
            f"{start}({arguments if sample.arguments else ''});",
            "console.log(result);",
            "await client.close();",
        ]
        if _needs_approval(sample):
            lines.append("terminal.close();")
        return "\n".join(lines)

    def _curl(self, sample: Sample) -> str:
        words = [f"curl {self._plan.url}"]
        if self._token:
            words.append(f'-H "Authorization: Bearer ${self._token}"')
        words += [f"-H {shell.word(f'{k}: {v}')}" for k, v in sample.headers.items()]
        request = sample.request
        params = request.pop("params")
        meta = ",\n".join(
            f"      {_json(k)}: {_json(v)}" for k, v in params.pop("_meta").items()
        )
        given = "".join(f"    {_json(k)}: {_json(v)},\n" for k, v in params.items())
        body = (
            f'{_json(request)[:-1]}, "params": {{\n{given}    "_meta": {{\n{meta}}}}}}}'
        )
        return " \\\n  ".join([*words, f"-d {shell.word(body)}"])


def _needs_approval(sample: Sample) -> bool:
    return isinstance(sample.operation, ToolOperation) and bool(
        sample.operation.tool.approval
    )


def _python_call(start: str, arguments: list[str], end: str, margin: str) -> str:
    line = f"{margin}{start}({', '.join(arguments)}){end}"
    if len(line) <= _WIDTH or not arguments:
        return line
    lines = "".join(f"{margin}    {argument},\n" for argument in arguments)
    return f"{margin}{start}(\n{lines}{margin}){end}"
