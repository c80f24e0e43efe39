"""The manual, in Markdown."""

from mcpgen.emit.templates import render
from mcpgen.plan.fields import flattened
from mcpgen.plan.host_configs import host_configs, token_variable
from mcpgen.plan.manual import tool_docs
from mcpgen.plan.project import Plan


def emit_docs(plan: Plan) -> dict[str, str]:
    spec = plan.spec
    files = {
        "docs/tools.md": render(
            "docs/tools.md", plan=plan, docs=tool_docs(plan), flattened=flattened
        ),
        "docs/running.md": render(
            "docs/running.md",
            plan=plan,
            configs=host_configs(plan),
            token=token_variable(plan),
        ),
    }
    if spec.resources or spec.prompts or spec.apps:
        files["docs/resources.md"] = render("docs/resources.md", plan=plan)
    return files
