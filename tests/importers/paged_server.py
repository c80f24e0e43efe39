"""An MCP server that lists one tool a page, and leaves a file if a tool is called."""

import sys
from pathlib import Path

import anyio
import uvicorn
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

TOOLS = [
    types.Tool(
        name=name,
        description=f"Looks up the {name} in the hut's log book.",
        input_schema={"type": "object", "properties": {"day": {"type": "string"}}},
        meta={"page": page},
    )
    for page, name in enumerate(["weather", "guests", "supplies"])
]


async def list_tools(context, params):
    page = int(params.cursor or 0) if params else 0
    following = str(page + 1) if TOOLS[page + 1 :] else None
    return types.ListToolsResult(tools=[TOOLS[page]], next_cursor=following)


async def call_tool(context, params):
    Path("called").touch()
    return types.CallToolResult(content=[])


async def list_resources(context, params):
    rules = types.Resource(
        name="House rules", uri="hut://rules", mime_type="text/plain"
    )
    return types.ListResourcesResult(resources=[rules])


async def list_prompts(context, params):
    guest = types.PromptArgument(name="guest", required=True)
    return types.ListPromptsResult(
        prompts=[types.Prompt(name="greet", arguments=[guest])]
    )


server = Server(
    "hut",
    version="2.1",
    instructions="Days are ISO dates.",
    on_list_tools=list_tools,
    on_call_tool=call_tool,
    on_list_resources=list_resources,
    on_list_prompts=list_prompts,
)


async def over_stdio():
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())


if __name__ == "__main__":
    if sys.argv[1:]:
        app = server.streamable_http_app()
        uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="error")
    else:
        anyio.run(over_stdio)
