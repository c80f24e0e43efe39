"""The manual as one page that needs nothing else."""

import base64
import hashlib

from markupsafe import Markup

from mcpgen.emit import html
from mcpgen.emit.snippets import Snippets
from mcpgen.emit.templates import environment, render, verbatim
from mcpgen.plan.host_configs import host_configs, token_variable
from mcpgen.plan.listing import mime_type
from mcpgen.plan.manual import ToolDoc, by_toolset
from mcpgen.plan.project import Plan
from mcpgen.plan.running import narrowing_notes, run_steps
from mcpgen.plan.samples import prompt_sample, resource_sample, tool_samples
from mcpgen.runtime.discovery.synonyms import GROUPS


def emit_html_manual(plan: Plan, docs: list[ToolDoc]) -> dict[str, str]:
    """The page, by its path."""
    environment().filters |= {"prose": html.prose, "code": html.code, "name": html.name}
    style = verbatim("html/manual.css")
    script = verbatim("html/manual.js") + verbatim("html/search.js")
    interface = plan.interface
    page = render(
        "html/index.html",
        plan=plan,
        spec=plan.spec,
        tools=[(doc, tool_samples(doc.operation)) for doc in docs],
        toolsets=by_toolset(docs),
        synonyms=GROUPS.strip().replace("\n", ","),
        steps=run_steps(plan),
        narrowing=narrowing_notes(plan),
        resources=[
            (each.resource, mime_type(each.resource), resource_sample(each))
            for each in interface.resources
        ],
        prompts=[(each.prompt, prompt_sample(each)) for each in interface.prompts],
        snippets=Snippets(plan),
        configs=host_configs(plan),
        token=token_variable(plan),
        tool_names=frozenset(tool.name for tool in plan.spec.tools),
        style=Markup(style),
        script=Markup(script),
        # The browser itself then refuses any request, and any other script.
        policy=(
            f"default-src 'none'; img-src data:; "
            f"style-src {_source(style)}; script-src {_source(script)}"
        ),
    )
    return {"docs/index.html": page}


def _source(text: str) -> str:
    digest = hashlib.sha256(text.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"
