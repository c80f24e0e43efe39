"""Asks a running MCP server what it offers. Nothing but its lists is ever requested."""

import logging
import os
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from tempfile import TemporaryFile
from typing import Any

import anyio
import httpx2
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from mcpgen.importers import values
from mcpgen.importers.report import UnusableError
from mcpgen.model.schemas import JsonObject
from mcpgen.runtime.errors import first_of

TIMEOUT_SECONDS = 120
_MOST_PAGES = 10_000
_LISTS = {
    "tools/list": "tools",
    "resources/list": "resources",
    "resources/templates/list": "resourceTemplates",
    "prompts/list": "prompts",
}


def listing_of_command(command: Sequence[str]) -> JsonObject:
    server = StdioServerParameters(
        command=command[0], args=list(command[1:]), env=dict(os.environ)
    )
    with TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        try:
            return anyio.run(_list_all, stdio_client(server, log))
        except UnusableError as error:
            log.seek(0)
            said = " ".join(log.read().split())[-400:]
            raise UnusableError(
                f"{error}; it said: {said}" if said else error
            ) from None


def listing_of_url(url: str, headers: Mapping[str, str], *, sse: bool) -> JsonObject:
    """`sse` chooses the transport that came before Streamable HTTP."""

    async def connect() -> JsonObject:
        if sse:
            return await _list_all(sse_client(url, dict(headers)))
        async with httpx2.AsyncClient(headers=headers, timeout=None) as http:
            return await _list_all(streamable_http_client(url, http_client=http))

    return anyio.run(connect)


async def _list_all(transport: Any) -> JsonObject:
    # The SDK logs tracebacks of failures that are reported here in a sentence.
    logging.getLogger("mcp").addHandler(logging.NullHandler())
    listing: JsonObject = {key: [] for key in _LISTS.values()}

    async def keep_entries(message: Any, call_next: Any) -> JsonObject:
        """Takes them as sent: the SDK refuses or hides some that can be mended."""
        result: JsonObject = await call_next(message)
        if key := _LISTS.get(message.method):
            listing[key] += values.sequence(result.get(key))
            return result | {key: []}
        return result

    try:
        with anyio.fail_after(TIMEOUT_SECONDS):
            async with AsyncExitStack() as stack:
                client = Client(transport, middleware=[keep_entries])
                await _ask(await stack.enter_async_context(client), listing)
    except Exception as error:  # noqa: BLE001 - A server can fail in any way.
        raise UnusableError(f"gave no list of tools: {_reason(error)}") from None
    return listing


async def _ask(client: Client, listing: JsonObject) -> None:
    offers, session = client.server_capabilities, client.session
    if client.server_info:
        listing["serverInfo"] = client.server_info.model_dump(mode="json")
    listing["instructions"] = client.instructions
    lists: list[Any] = [session.list_tools]
    if offers.resources is not None:
        lists += [session.list_resources, session.list_resource_templates]
    if offers.prompts is not None:
        lists.append(session.list_prompts)
    for ask in lists:
        try:
            await _read_pages(ask)
        except MCPError as error:
            if error.code != types.METHOD_NOT_FOUND:
                raise


async def _read_pages(ask: Any) -> None:
    cursors: set[str] = set()
    page = await ask()
    while cursor := page.next_cursor:
        if cursor in cursors or len(cursors) == _MOST_PAGES:
            raise UnusableError("its pages never end")
        cursors.add(cursor)
        page = await ask(params=types.PaginatedRequestParams(cursor=cursor))


def _reason(error: BaseException) -> str:
    error = first_of(error)
    if isinstance(error, TimeoutError):
        return f"no answer came in {TIMEOUT_SECONDS} seconds"
    return str(error).partition("\n")[0][:300] or type(error).__name__
