"""One call as a whole program, in each language that the build has a client for."""

from mcpgen.emit import python, shell, typescript
from mcpgen.model.wording import json_line
from mcpgen.plan.project import Plan
from mcpgen.plan.samples import Sample
from mcpgen.plan.typescript import method_names, package_name

_WIDTH = 64

# The option that answers each kind of question: with placeholders, and from `answers`.
_PYTHON_CALLBACKS = {
    "elicitation": ("on_question=lambda message, form: ", "None", "answers.pop(0)"),
    "sampling": ("on_sample=lambda request: ", '"MODEL_TEXT"', "answers.pop(0)"),
    "roots": ("roots=", "[]", "[]"),
}
_TYPESCRIPT_CALLBACKS = {
    "elicitation": ("onQuestion: () => ", "null", "answers.shift()"),
    "sampling": ("onSample: () => ", '"MODEL_TEXT"', "answers.shift()"),
    "roots": ("roots: ", "[]", "[]"),
}
_ASK_AT_THE_TERMINAL = """\
async function ask(question: string) {
  const { stdin, stdout } = process;
  const terminal = readline.createInterface(stdin, stdout);
  const answer = await terminal.question(question);
  terminal.close();
  return answer === "y";
}
"""


class Snippets:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._methods = method_names(plan.interface)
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
        lines, options = [f"from {plan.client_package} import {client}\n"], []
        if token := sample.token_variable(plan.spec):
            lines.insert(0, "import os")
            options.append(f'token=os.environ["{token}"]')
        if sample.needs_approval:
            options.append('on_approval=lambda question: input(question) == "y"')
        if answers := _answers(sample):
            lines.append(_python_value("answers = ", answers, 0))
        options += _callbacks(sample, _PYTHON_CALLBACKS)
        if sample.is_typed:
            names = {each.field.name: each.identifier for each in operation.parameters}
            method = str(operation.method)
            given = [(f"{names[k]}=", v) for k, v in sample.arguments.items()]
        else:
            method = "call_tool"
            given = [("", sample.feature.name), ("", sample.arguments)]
        arguments = [_python_value(label, value, 8) for label, value in given]
        lines += [
            _python_list(f"with {client}(", options, ") as client:", 0),
            "    " + _python_list(f"result = client.{method}(", arguments, ")", 4),
            "    print(result)",
        ]
        return "\n".join(lines)

    def _typescript(self, sample: Sample) -> str:
        plan = self._plan
        imports = [f'import {{ {plan.client_class} }} from "{package_name(plan)}";']
        before, options = [], []
        if token := sample.token_variable(plan.spec):
            options.append(f"token: process.env.{token}")
        if sample.needs_approval:
            imports.insert(0, 'import readline from "node:readline/promises";')
            before.append(_ASK_AT_THE_TERMINAL)
            options.append("onApproval: ask")
        if answers := _answers(sample):
            before.append(f"const answers: any[] = {typescript.value(answers, 0, 40)};")
        options += _callbacks(sample, _TYPESCRIPT_CALLBACKS)
        settings = "".join(f"  {option},\n" for option in options)
        call = "const result = await client." + (
            f"{self._methods[sample.operation.identifier]}("
            if sample.is_typed
            else f"callTool({typescript.string(sample.feature.name)}, "
        )
        if sample.arguments or not sample.is_typed:
            call += typescript.value(sample.arguments, 0, _WIDTH - len(call) - 2)
        return "\n".join(
            [
                *imports,
                "",
                *before,
                f'const url = "{plan.url}";',
                f"const client = await {plan.client_class}.connect(url"
                + (f", {{\n{settings}}});" if options else ");"),
                f"{call});",
                "console.log(result);",
                "await client.close();",
            ]
        )

    def _curl(self, sample: Sample) -> str:
        words = [f"curl {self._plan.url}"]
        if token := sample.token_variable(self._plan.spec):
            words.append(f'-H "Authorization: Bearer ${token}"')
        words += [f"-H {shell.word(f'{k}: {v}')}" for k, v in sample.headers.items()]
        request = sample.request
        params = request.pop("params")
        meta = ",\n".join(
            f"      {json_line(k)}: {json_line(v)}"
            for k, v in params.pop("_meta").items()
        )
        given = "".join(
            f"    {json_line(k)}: {json_line(v)},\n" for k, v in params.items()
        )
        body = f'{json_line(request)[:-1]}, "params": {{\n{given}    "_meta": {{\n{meta}}}}}}}'
        return " \\\n  ".join([*words, f"-d {shell.word(body)}"])


def _answers(sample: Sample) -> list[object]:
    return list(sample.example.answers) if sample.example else []


def _callbacks(sample: Sample, table: dict[str, tuple[str, str, str]]) -> list[str]:
    return [
        start + (answer if _answers(sample) else placeholder)
        for kind, (start, placeholder, answer) in table.items()
        if kind in sample.feature.asks
    ]


def _python_value(label: str, data: object, indent: int) -> str:
    if isinstance(data, dict):
        entries = [
            _python_value(f"{python.string(key)}: ", item, indent + 4)
            for key, item in data.items()
        ]
        return _python_list(label + "{", entries, "}", indent)
    if isinstance(data, list):
        entries = [_python_value("", item, indent + 4) for item in data]
        return _python_list(label + "[", entries, "]", indent)
    return label + python.value(data)


def _python_list(start: str, entries: list[str], end: str, indent: int) -> str:
    """To be placed after `indent` spaces."""
    line, margin = start + ", ".join(entries) + end, " " * indent
    if not entries or (indent + len(line) <= _WIDTH and "\n" not in line):
        return line
    lines = "".join(f"{margin}    {entry},\n" for entry in entries)
    return f"{start}\n{lines}{margin}{end}"
