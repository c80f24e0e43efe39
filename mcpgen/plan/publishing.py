"""What a desktop bundle's manifest and the MCP registry say about a server."""

import re
import textwrap

from mcpgen.backends import KIND_OF_SOURCE, KINDS
from mcpgen.backends.code import Setting
from mcpgen.model.naming import settings_prefix
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Spec
from mcpgen.plan.project import Plan, variables_in
from mcpgen.plan.typescript import package_version

ENTRY_POINT = "run_server.py"
"""A host may run a bundle's entry point as a script, which `__main__.py` cannot be."""

_REGISTRY_SCHEMA = (
    "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json"
)
_REGISTRY_TEXT_LENGTH = 100
_FORGE = re.compile(r"https?://(?:www\.)?(github|gitlab)\.com/[\w.-]+/[\w.-]+/?")
_NAME_AND_ADDRESS = re.compile(r"(.+?)\s*<([\w.+-]+@[\w-]+(?:\.[\w-]+)+)>", re.ASCII)


def author_of(spec: Spec) -> dict[str, str]:
    """The `name` and, if one is given, the `email`. Empty without an author."""
    text = _one_line(spec.package.get("author", ""))
    if match := _NAME_AND_ADDRESS.fullmatch(text):
        return {"name": match[1], "email": match[2]}
    return {"name": text} if text else {}


def bundle_manifest(plan: Plan) -> JsonObject:
    """MCPB's manifest 0.4. With the type `uv`, the host installs the dependencies."""
    spec, settings = plan.spec, _user_settings(plan)
    repository = spec.package.get("repository")
    command = {
        "command": "uv",
        "args": ["run", "--directory", "${__dirname}", ENTRY_POINT],
        "env": {s.variable: f"${{user_config.{s.variable}}}" for s in settings},
    }
    tools = [
        _without_empty(
            {"name": tool.name, "description": _one_line(tool.description or "")}
        )
        for tool in spec.tools
        if tool.audience != "app"
    ]
    return _without_empty(
        {
            "manifest_version": "0.4",
            "name": spec.name,
            "display_name": _one_line(spec.title or ""),
            "version": package_version(plan),
            "description": _description(spec),
            "author": author_of(spec) or {"name": _one_line(spec.title or spec.name)},
            "license": spec.package.get("license"),
            "repository": repository and {"type": "git", "url": repository},
            "server": {
                "type": "uv",
                "entry_point": ENTRY_POINT,
                "mcp_config": _without_empty(command),
            },
            "tools": tools,
            # A listed prompt must give its text, and ours are made for each call.
            "prompts_generated": bool(spec.prompts),
            "user_config": {each.variable: _user_config(each) for each in settings},
            "compatibility": {"runtimes": {"python": ">=3.11"}},
        }
    )


def _user_config(setting: Setting) -> JsonObject:
    is_folder = setting.variable.endswith("_DIR") and not setting.secret
    entry = {
        "type": "directory" if is_folder else "string",
        "title": setting.variable,
        "description": setting.purpose,
        "required": setting.required,
        "sensitive": setting.secret,
    }
    # Without a default, a host passes on the text `${user_config.NAME}` itself.
    return entry if setting.required else entry | {"default": setting.default or ""}


def registry_entry(plan: Plan) -> JsonObject:
    """`server.json`, for the package as it is published on PyPI."""
    spec, repository = plan.spec, plan.spec.package.get("repository", "")
    variables = [
        _without_empty(
            {
                "name": each.variable,
                "description": each.purpose,
                "default": each.default,
                "isRequired": each.required,
                "isSecret": each.secret,
            }
        )
        for each in _user_settings(plan)
    ]
    package = {
        "registryType": "pypi",
        "identifier": f"{plan.distribution}-mcp",
        "version": plan.version,
        "runtimeHint": "uvx",
        "transport": {"type": "stdio"},
        "environmentVariables": variables,
    }
    # The registry takes a repository only on a forge that it knows.
    forge = _FORGE.fullmatch(repository)
    return _without_empty(
        {
            "$schema": _REGISTRY_SCHEMA,
            "name": spec.package["registry_name"],
            "title": _for_the_registry(spec.title or ""),
            "description": _for_the_registry(_description(spec)),
            "version": package_version(plan),
            "repository": forge and {"url": repository, "source": forge[1]},
            "websiteUrl": None if forge else repository,
            "packages": [_without_empty(package)],
            "remotes": [_remote(spec)] if "url" in spec.package else None,
        }
    )


def _remote(spec: Spec) -> JsonObject:
    remote = {"type": "streamable-http", "url": spec.package["url"]}
    if not spec.auth or spec.takes_tokens:
        return remote
    key = {"description": "Your key.", "isRequired": True, "isSecret": True}
    header = {
        "name": "Authorization",
        "value": "Bearer {key}",
        "variables": {"key": key},
    }
    return remote | {"headers": [header]}


def _user_settings(plan: Plan) -> list[Setting]:
    """What a person who runs the server over stdio is asked for."""
    spec = plan.spec
    settings = variables_in(spec, "sources")
    settings += [each for each in plan.settings if each.variable in spec.variables]
    for source in spec.sources.values():
        settings += (
            KINDS[KIND_OF_SOURCE[source.kind]].plan_source(spec, source).settings
        )
    if any(tool.claims for tool in spec.tools) or any(
        "{caller." in str(source.options) for source in spec.sources.values()
    ):
        claims = f"{settings_prefix(spec.name)}_CLAIMS"
        settings += [each for each in plan.settings if each.variable == claims]
    return list({each.variable: each for each in settings}.values())


def _description(spec: Spec) -> str:
    return _one_line(spec.description or "") or f"The {spec.name} MCP server."


def _for_the_registry(text: str) -> str:
    """Whole if it fits, or else its first sentence, or else cut between words."""
    text = _one_line(text)
    if len(text) > _REGISTRY_TEXT_LENGTH:
        text = re.split(r"(?<=[.!?]) ", text)[0]
    if len(text) > _REGISTRY_TEXT_LENGTH:
        text = textwrap.wrap(text, _REGISTRY_TEXT_LENGTH - 1)[0] + "…"
    return text


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _without_empty(members: JsonObject) -> JsonObject:
    return {name: value for name, value in members.items() if value}
