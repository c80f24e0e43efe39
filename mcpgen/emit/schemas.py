"""The `tools/list` result, and each tool's schemas as files of their own."""

from mcpgen.emit.data import json_text
from mcpgen.plan.project import Plan


def emit_schemas(plan: Plan) -> dict[str, str]:
    files = {"schemas/tools.json": json_text({"tools": plan.listing["tools"]})}
    for operation in plan.interface.tools:
        tool, stem = operation.tool, f"schemas/{operation.file_stem}"
        files[f"{stem}.input.json"] = json_text(tool.input_schema)
        if tool.output_schema:
            files[f"{stem}.output.json"] = json_text(tool.output_schema)
    return files
