"""Ready configuration that registers the server with each AI app."""

from typing import NamedTuple

from mcpgen.model.schemas import JsonObject
from mcpgen.plan.project import Plan


class HostConfig(NamedTuple):
    host: str
    file: str
    stdio: JsonObject
    http: JsonObject | None
    note: str = ""


def host_configs(plan: Plan) -> list[HostConfig]:
    """`${...}` is each host's own way to keep a secret out of the file."""
    name = plan.spec.name
    needed = [setting for setting in plan.settings if setting.required]
    token = token_variable(plan)

    def stdio(python: str, value: str) -> JsonObject:
        env = {each.variable: value.replace("NAME", each.variable) for each in needed}
        return {"command": python, "args": ["-m", plan.package]} | (
            {"env": env} if env else {}
        )

    def http(value: str) -> JsonObject:
        if token is None:
            return {"url": plan.url}
        bearer = f"Bearer {value.replace('NAME', token)}"
        return {"url": plan.url, "headers": {"Authorization": bearer}}

    def servers(entry: JsonObject) -> JsonObject:
        return {"mcpServers": {name: entry}}

    def vs_code(entry: JsonObject, secrets: dict[str, bool]) -> JsonObject:
        inputs = [
            {
                "id": variable,
                "type": "promptString",
                "description": variable,
                "password": secret,
            }
            for variable, secret in secrets.items()
        ]
        return ({"inputs": inputs} if inputs else {}) | {"servers": {name: entry}}

    in_workspace = "${workspaceFolder}/.venv/bin/python"
    # Claude Code starts a server where it was started itself, which may be a subfolder.
    # It sets CLAUDE_PROJECT_DIR only for the server, so a shell has to read that.
    from_any_folder = (
        'cd "$CLAUDE_PROJECT_DIR"; until [ -d .venv ] || [ "$PWD" = / ]; do cd ..; done; '
        f"exec .venv/bin/python -m {plan.package}"
    )
    return [
        HostConfig(
            "Claude Desktop",
            "claude_desktop_config.json",
            servers(stdio("/absolute/path/to/.venv/bin/python", "<NAME>")),
            None,
        ),
        HostConfig(
            "Claude Code",
            ".mcp.json",
            servers(stdio("sh", "${NAME}") | {"args": ["-c", from_any_folder]}),
            servers({"type": "http"} | http("${NAME}")),
            "The shell finds the project's .venv from any subfolder. On Windows, give "
            "the absolute path of its Python as the command, and -m and the package as "
            "the arguments.",
        ),
        HostConfig(
            "Cursor",
            ".cursor/mcp.json",
            servers(stdio(in_workspace, "${env:NAME}")),
            servers(http("${env:NAME}")),
        ),
        HostConfig(
            "VS Code",
            ".vscode/mcp.json",
            vs_code(
                {"type": "stdio"} | stdio(in_workspace, "${input:NAME}"),
                {each.variable: each.secret for each in needed},
            ),
            vs_code(
                {"type": "http"} | http("${input:NAME}"), {token: True} if token else {}
            ),
        ),
    ]


def token_variable(plan: Plan) -> str | None:
    """Where examples find a bearer token. Without keys, a host signs in by OAuth."""
    keys = (plan.spec.auth or {}).get("keys")
    return str(keys[0]["env"]) if keys else None
