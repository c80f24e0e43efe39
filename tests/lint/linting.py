"""Runs `mcpgen lint` and reads what it prints."""

import json

from mcpgen.lint.run import lint_document
from mcpgen.lint.settings import Settings
from mcpgen.model.document import Document
from tests.support import cli

DESCRIPTION = (
    "Returns one invoice's vendor and due date. Use it when you have its number."
)


def tool(name="get_invoice", description=DESCRIPTION, properties=None, **rest):
    return {
        "name": name,
        "description": description,
        "inputSchema": {"type": "object", "properties": properties or {}},
        "annotations": {"readOnlyHint": True},
    } | rest


def write_json(folder, data, name="tools.json"):
    path = folder / name
    path.write_text(json.dumps(data, indent=1), encoding="utf-8")
    return path


def findings(*arguments):
    return json.loads(cli("lint", *arguments, "--format", "json").stdout)


def complaints(*arguments):
    return [each for each in findings(*arguments) if each["severity"] != "info"]


def rules(*arguments):
    return [each["rule"] for each in complaints(*arguments)]


def raised(*tools, ruleset=2, info=False):
    document = Document(json.dumps(tools), "tools.json")
    found = lint_document(document, None, Settings(ruleset=ruleset)).reported()
    return [each.rule for each in found if (each.severity == "info") == info]


def described(description, **schema):
    return {"type": "string", "description": description} | schema
