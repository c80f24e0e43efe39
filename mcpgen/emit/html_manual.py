"""The manual as one page that needs nothing else."""

import base64
import hashlib

from markupsafe import Markup

from mcpgen.emit import html
from mcpgen.emit.assets import verbatim
from mcpgen.emit.snippets import Snippets
from mcpgen.emit.templates import render
from mcpgen.plan.host_configs import host_configs, token_variable
from mcpgen.plan.listing import mime_type
from mcpgen.plan.manual import tool_docs
from mcpgen.plan.project import Plan
from mcpgen.plan.samples import prompt_sample, resource_sample, tool_samples


def emit_html_manual(plan: Plan) -> dict[str, str]:
    style, script = verbatim("html/manual.css"), verbatim("html/manual.js")
    interface = plan.interface
    page = render(
        "html/index.html",
        plan=plan,
        spec=plan.spec,
        tools=[(doc, tool_samples(doc.operation)) for doc in tool_docs(plan)],
        resources=[
            (each.resource, mime_type(each.resource), resource_sample(each))
            for each in interface.resources
        ],
        prompts=[(each.prompt, prompt_sample(each)) for each in interface.prompts],
        snippets=Snippets(plan),
        configs=host_configs(plan),
        token=token_variable(plan),
        prose=html.prose,
        code=html.code,
        name=html.name,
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
