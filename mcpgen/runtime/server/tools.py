"""Lists tools, and takes a call from its arguments to its result."""

import difflib
import json
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache, partial

from mcp import MCPError
from mcp.types import INVALID_PARAMS, CallToolRequestParams, PaginatedRequestParams

from ..call import Backend, Call, JsonObject, Request
from ..errors import StartupError, ToolError
from ..schema.budget import off_loop
from ..schema.simple import SimpleChecker
from .arguments import Arguments
from .core import Server
from .narrowing import Narrowing
from .results import Results, error_result


@dataclass
class Tool:
    name: str
    backend: Backend
    _: KW_ONLY
    toolsets: Sequence[str] = ()
    scopes: Sequence[str] = ()
    asks: Sequence[str] = ()
    result_key: str | None = None
    timeout_seconds: float | None = None

    async def answer(
        self, arguments: JsonObject, call: Call, served: "ServedTool"
    ) -> JsonObject:
        """The subclass `HookedTool` adds claims, approval, updates and field scopes."""
        return await served.result_of(await self.backend.run(arguments, call), call)


@dataclass
class ServedTool:
    """A tool with the checks of its arguments and of its results."""

    tool: Tool
    server: Server
    read_only: bool
    arguments: Arguments
    results: Results

    @cached_property
    def has_headers(self) -> bool:
        """Whether any argument is mirrored in a header, which the SDK must compare."""
        return "x-mcp-header" in json.dumps(self.arguments.checker.schema)

    async def run(self, sent: JsonObject, call: Call) -> JsonObject:
        call.arguments = await off_loop(self.arguments.accept, sent)
        return await self.tool.answer(call.arguments, call, self)

    async def result_of(self, returned: object, call: Call) -> JsonObject:
        try:
            return await self.results.build(returned, call)
        except ToolError as error:
            if self.read_only:
                raise
            ran = f"{self.tool.name} ran, and any change that it made stands."
            raise ToolError(f"{ran} {error}") from None


def query_of(request: Request) -> bytes:
    """What follows `?` in the client's URL."""
    return request.request.scope["query_string"] if request.request else b""


class Tools:
    can_search = False

    def __init__(
        self,
        *tools: Tool,
        strict_arguments: bool = False,
        results: type[Results] = Results,
        checker: type[SimpleChecker] = SimpleChecker,
    ) -> None:
        self.by_name = {tool.name: tool for tool in tools}
        self._strict = strict_arguments
        self._results, self._checker = results, checker

    def install(self, server: Server) -> None:
        self._server = server
        self._served: dict[str, ServedTool] = {}
        discovery = server.settings.text("DISCOVERY") or "list"
        if discovery.lower() != "list" and not self.can_search:
            raise StartupError(
                f"{server.settings.variable('DISCOVERY')} can only be list: this server "
                "was built without search. Write `discovery` in the spec, and build again."
            )
        known = {each for tool in self.by_name.values() for each in tool.toolsets}
        self._narrowing = Narrowing.of_server(server.settings, known)
        self._of_client = lru_cache(64)(partial(Narrowing.of_client, known=known))
        for each in server.listing["tools"]:
            self._serve(self.by_name[each["name"]], each)
        server.calls_absent_tool = self._calls_absent_tool
        server.add_request_handler("tools/list", PaginatedRequestParams, self._list)
        server.add_request_handler("tools/call", CallToolRequestParams, self._call)
        server.scope_rules["tools/call"] = lambda params: self.scopes_for(
            server.inner_call(params).get("name")
        )
        # Without this the SDK lists every tool on every call, to check its headers.
        server.get_tool_input_schema = self._input_schema

    def _serve(self, tool: Tool, listed: JsonObject) -> None:
        read_only = bool(listed.get("annotations", {}).get("readOnlyHint"))
        if not self._narrowing.keeps(tool.toolsets, read_only):
            return
        limits, output = self._server.limits, listed.get("outputSchema")
        given = self._checker(listed["inputSchema"], formats=True)
        checker = self._checker(output) if output else None
        self._served[tool.name] = ServedTool(
            tool,
            self._server,
            read_only,
            Arguments(given, strict=self._strict, max_nesting=limits.max_nesting),
            self._results(tool.name, checker, limits.max_result_bytes, tool.result_key),
        )

    def offers(self, name: str, query: bytes = b"") -> bool:
        """Whether the tool exists for a client whose URL ends in this query."""
        if (served := self._served.get(name)) is None:
            return False
        return self._of_client(query).keeps(served.tool.toolsets, served.read_only)

    def _calls_absent_tool(self, method: str, params: JsonObject, query: bytes) -> bool:
        self._of_client(query)  # A wrong URL is refused whatever it asks for.
        name = self._server.inner_call(params).get("name")
        return method == "tools/call" and not self.offers(str(name), query)

    def visible(self, request: Request) -> list[JsonObject]:
        """The listed form of each tool that this caller may use."""
        query = query_of(request)
        entries = self._server.permitted("tools", request, self.scopes_for)
        return [each for each in entries if self.offers(each["name"], query)]

    def scopes_for(self, name: object) -> Sequence[str]:
        """The scopes that a call needs. `name` is as a request gave it, unchecked."""
        served = self._served.get(name) if isinstance(name, str) else None
        return served.tool.scopes if served else ()

    async def invoke(self, name: str, sent: JsonObject, request: Request) -> JsonObject:
        """One whole call: access, arguments, approval, time-out and audit line."""
        server, name = self._server, name[:200]
        if not self.offers(name, query_of(request)):
            server.record_unserved(request, {"tool": name}, "unknown")
            names = [each["name"] for each in self.visible(request)]
            close = difflib.get_close_matches(name, names, 1)
            hint = f" Did you mean {close[0]}?" if close else ""
            raise MCPError(INVALID_PARAMS, f"Unknown tool: {name}.{hint}")
        served = self._served[name]
        call = server.call(
            name,
            request,
            asks=served.tool.asks,
            read_only=served.read_only,
            output=served.results.checker,
            check=served.results.build,
        )
        try:
            return await server.answer(
                "tool",
                call,
                lambda: served.run(sent, call),
                scopes=served.tool.scopes,
                timeout_seconds=served.tool.timeout_seconds,
            )
        except ToolError as error:
            return error_result(str(error))

    def _input_schema(self, name: str) -> JsonObject | None:
        found = self._served.get(name)
        return found.arguments.checker.schema if found and found.has_headers else None

    async def _list(self, request: Request, _: PaginatedRequestParams) -> JsonObject:
        return self._server.list_result("tools", self.visible(request))

    async def _call(self, request: Request, sent: CallToolRequestParams) -> JsonObject:
        return await self.invoke(sent.name, sent.arguments or {}, request)
