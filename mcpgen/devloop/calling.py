"""Lists a server's tools and calls one, from a spec or at a URL."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mcpgen.devloop.detached import run_detached
from mcpgen.devloop.local import LocalServer, local_server
from mcpgen.devloop.pairs import WrongCallError, arguments_from
from mcpgen.devloop.scratch import scratch_build
from mcpgen.model.schemas import JsonObject
from mcpgen.model.spec import Spec, Tool
from mcpgen.model.wording import suggest
from mcpgen.runtime.client.connection import Connection, Reply
from mcpgen.runtime.client.errors import ToolError, typed_errors
from mcpgen.runtime.client.options import Options
from mcpgen.runtime.discovery.listing import DESCRIBE, own_tools


def tools_at(url: str, options: Options) -> list[JsonObject]:
    """The tools that the server at this URL lists."""

    async def ask() -> list[JsonObject]:
        async with Connection(url, **options) as connection:
            return await _listed(connection)

    return run_detached(ask())


def call_url(url: str, name: str, pairs: Sequence[str], options: Options) -> Reply:
    """Calls a tool of a running server. Raises WrongCallError or ClientError."""

    async def call() -> Reply:
        async with Connection(url, **options) as connection:
            tools = {tool["name"]: tool for tool in await _listed(connection)}
            if name not in tools and DESCRIBE in tools:
                tools[name] = await _described(connection, name)
            if name not in tools:
                caller = " to this token" if options.get("token") else ""
                hint = suggest(name, tools)
                raise WrongCallError(f"the server lists no tool `{name}`{caller}{hint}")
            arguments = arguments_from(pairs, tools[name]["inputSchema"])
            return await connection.call_tool(name, arguments)

    return run_detached(call())


def call_spec(
    spec: Spec,
    out: Path,
    tool: Tool,
    arguments: JsonObject,
    options: Options,
    claim_pairs: Sequence[str] = (),
) -> Reply:
    """Raises InputError, WrongCallError, CannotRunError or ClientError."""
    claims = _claims_from(claim_pairs, spec, tool)

    async def call(local: LocalServer) -> Reply:
        async with (
            local.running(),
            local.ready_for(tool),
            Connection(local.server, **options) as connection,
        ):
            return await connection.call_tool(tool.name, arguments)

    with (
        scratch_build(spec, out) as scratch,
        local_server(scratch, sys.stderr) as local,
        local.with_claims(claims),
    ):
        return run_detached(call(local))


def _claims_from(pairs: Sequence[str], spec: Spec, tool: Tool) -> JsonObject:
    """A claim is text, unless it fills an argument of another type."""
    if pairs and not spec.auth:
        raise WrongCallError("the spec has no `auth`, so a caller has no claims")
    typed = {
        claim: tool.claim_schemas.get(name) or {"type": "string"}
        for name, claim in tool.claims.items()
    }
    schema = {"properties": typed, "additionalProperties": {"type": "string"}}
    return arguments_from(pairs, schema)


def search_spec(spec: Spec, out: Path, name: str, pairs: Sequence[str]) -> Reply:
    """Calls `search_tools` or `describe_tool`, whatever the spec's `discovery`."""
    [schema] = [each["inputSchema"] for each in own_tools() if each["name"] == name]
    arguments = arguments_from(pairs, schema)

    async def call(local: LocalServer) -> Reply:
        async with local.running(), Connection(local.server) as connection:
            return await connection.call_tool(name, arguments)

    with (
        scratch_build(replace(spec, discovery="search"), out) as scratch,
        local_server(scratch, sys.stderr, discovery="search") as local,
    ):
        return run_detached(call(local))


async def _described(connection: Connection, name: str) -> JsonObject:
    """A tool that the server does not list, since it has `discovery: search`."""
    try:
        described = (await connection.call_tool(DESCRIBE, {"name": name})).data
    except ToolError as error:
        raise WrongCallError(str(error)) from None
    # Another kind of server may have a tool of that name, with other answers.
    return {"inputSchema": {}} | (described if isinstance(described, dict) else {})


async def _listed(connection: Connection) -> list[JsonObject]:
    tools: list[JsonObject] = []
    seen: set[str | None] = set()
    cursor = None
    while cursor not in seen:
        seen.add(cursor)
        with typed_errors():
            page = await connection.sdk.list_tools(cursor=cursor)
        tools += [
            tool.model_dump(mode="json", by_alias=True, exclude_unset=True)
            for tool in page.tools
        ]
        cursor = page.next_cursor
    return tools
