"""The manual, in Markdown."""

from mcpgen.emit.templates import render
from mcpgen.plan.fields import flattened
from mcpgen.plan.host_configs import host_configs
from mcpgen.plan.manual import ToolDoc
from mcpgen.plan.project import Plan
from mcpgen.plan.running import narrowing_notes, run_steps


def emit_docs(plan: Plan, docs: list[ToolDoc]) -> dict[str, str]:
    """The pages of the manual, by path."""
    spec = plan.spec
    files = {
        "docs/tools.md": render(
            "docs/tools.md", plan=plan, docs=docs, flattened=flattened
        ),
        "docs/running.md": render(
            "docs/running.md",
            plan=plan,
            configs=host_configs(plan),
            steps=run_steps(plan),
            narrowing=narrowing_notes(plan),
        ),
    }
    if spec.resources or spec.prompts or spec.apps:
        files["docs/resources.md"] = render("docs/resources.md", plan=plan)
    return files
