"""What a manual says about starting the server. Backticks in a text mark code."""

from typing import NamedTuple

from mcpgen.model.naming import settings_prefix
from mcpgen.plan.discovery import can_search
from mcpgen.plan.project import Plan
from mcpgen.runtime.settings import VARIABLE

_PYTHON = ".venv/bin/python"
_NEW_KEY = f"$({_PYTHON} -c 'import secrets; print(secrets.token_urlsafe(32))')"
_PLACEHOLDER = "REPLACE_ME"


class RunStep(NamedTuple):
    text: str
    commands: tuple[str, ...]
    """For a POSIX shell. Each returns, so that the steps can be pasted in turn."""


def run_steps(plan: Plan) -> list[RunStep]:
    """From a fresh checkout to a server that the manual's examples can call."""
    spec = plan.spec
    steps = [
        RunStep(
            "Install it. Start at the top of your project, with Python 3.11 or later, "
            "and stay in one shell. On Windows, `.venv/bin` is `.venv\\Scripts`.",
            ("python3 -m venv .venv", f".venv/bin/pip install ./generated/{spec.name}"),
        )
    ]
    if needed := _needed_variables(plan):
        text = (
            f"Give it its settings. Replace each `{_PLACEHOLDER}` with your own value."
        )
        steps.append(
            RunStep(text, tuple(f"export {n}='{_PLACEHOLDER}'" for n in needed))
        )
    if keys := [key["env"] for key in (spec.auth or {}).get("keys", ())]:
        text = (
            "Make a random key for each caller. A client sends its key as "
            "`Authorization: Bearer <key>`. Over stdio, no key is needed."
        )
        steps.append(RunStep(text, tuple(f'export {key}="{_NEW_KEY}"' for key in keys)))
    text = (
        f"Start it in the background, at `{plan.url}`. `kill %%` stops it. Without "
        "`--http` it serves stdio, which is how an AI app starts it."
    )
    return [*steps, RunStep(text, (f"{_PYTHON} -m {plan.package} --http &",))]


def _needed_variables(plan: Plan) -> list[str]:
    """Those in `auth` are not required over stdio, but these steps serve HTTP."""
    in_auth = VARIABLE.finditer(str(plan.spec.auth))
    names = [each.variable for each in plan.settings if each.required]
    names += [m["name"] for m in in_auth if m["name"] and m["default"] is None]
    return list(dict.fromkeys(names))


def narrowing_notes(plan: Plan) -> list[str]:
    """How a model comes to see fewer tools than the manual has."""
    spec, notes = plan.spec, []
    if spec.discovery == "search":
        notes.append(
            "The server lists only its pinned tools. A model finds the others with "
            "`search_tools`, reads one with `describe_tool`, and calls it with "
            "`call_read_tool` or `call_write_tool`. A program calls any tool by name."
        )
    elif can_search(spec):
        notes.append(
            f"With `{settings_prefix(spec.name)}_DISCOVERY=search`, the server lists "
            "four tools with which a model finds and calls these."
        )
    if toolset := next((name for tool in spec.tools for name in tool.toolsets), None):
        notes.append(
            "A client can ask for some toolsets, or for no tool that writes: "
            f"`{plan.url}?toolsets={toolset}&read_only=true`."
        )
    return notes
