"""Tools that a model finds by search, and calls through two tools that stand for all."""

from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Collection,
    Mapping,
    Sequence,
)
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import Protocol

import anyio
from mcp.types import PaginatedRequestParams

from ..call import Call, JsonObject, Request
from ..errors import StartupError, ToolError, shortened
from ..schema.budget import CheckError, off_loop
from ..schema.validation import Checker
from ..server.arguments import Arguments
from ..server.core import Server
from ..server.results import error_result
from ..server.rich_content import RichResults
from ..server.tools import Tool, Tools, query_of
from ..settings import Settings
from .describing import described, part_of, schema_help
from .entry import Entry
from .listing import CALL_INPUT, CALL_READ, CALL_WRITE, DESCRIBE, SEARCH, own_tools
from .ranking import Meanings, Ranking

_LONGEST_QUERY = 500
_LONGEST_DESCRIPTION = 200


class Model(Protocol):
    def index(
        self, entries: Sequence[Entry], server: str, settings: Settings
    ) -> Meanings: ...


@dataclass(frozen=True)
class _Method:
    """A method as a tool's back end."""

    answer: Callable[[JsonObject, Call], Awaitable[object]]

    async def run(self, arguments: JsonObject, call: Call) -> object:
        return await self.answer(arguments, call)


class SearchableTools(Tools):
    """Just like `Tools`, until the spec or a setting says `search`."""

    can_search = True

    def __init__(
        self,
        *tools: Tool,
        strict_arguments: bool = False,
        discovery: str = "list",
        pinned: Collection[str] = (),
        example_asks: Mapping[str, Sequence[str]] | None = None,
        model: Model | None = None,
    ) -> None:
        super().__init__(
            *tools,
            strict_arguments=strict_arguments,
            results=RichResults,
            checker=Checker,
        )
        self._discovery = discovery
        self._pinned = frozenset(pinned)
        self._example_asks = example_asks or {}
        self._model = model

    def install(self, server: Server) -> None:
        super().install(server)
        discovery = (server.settings.text("DISCOVERY") or self._discovery).lower()
        if discovery not in ("list", "search"):
            variable = server.settings.variable("DISCOVERY")
            raise StartupError(f"{variable} must be list or search.")
        self._searching = discovery == "search"
        if not self._searching:
            return
        listing = server.listing["tools"]
        self._listed = {e["name"]: e for e in listing if self.offers(e["name"])}
        self._has_apps = any(
            "ui" in each.get("_meta", ()) for each in self._listed.values()
        )
        # How deep the inner arguments nest is for their own tool to judge.
        envelope = Checker(CALL_INPUT, formats=True)
        self._envelope = Arguments(envelope, strict=self._strict, max_nesting=1000)
        own = {each["name"]: each for each in own_tools()}
        # In every toolset, so that no narrowing leaves them out.
        everywhere = [*{s for tool in self.by_name.values() for s in tool.toolsets}]
        for name, answer in ((SEARCH, self._search), (DESCRIBE, self._describe)):
            self._serve(Tool(name, _Method(answer), toolsets=everywhere), own[name])
        server.inner_call = self._inner_call
        server.hooks.append(self._indexed)

    @asynccontextmanager
    async def _indexed(self) -> AsyncIterator[None]:
        self._ranking = await anyio.to_thread.run_sync(self._index)
        yield

    def _index(self) -> Ranking:
        server, asks = self._server, self._example_asks
        entries = [
            Entry.of(listed, self.by_name[name].toolsets, asks.get(name, ()))
            for name, listed in self._listed.items()
        ]
        if self._model is None:
            return Ranking(entries)
        meanings = self._model.index(entries, server.name, server.settings)
        return Ranking(entries, meanings)

    async def invoke(self, name: str, sent: JsonObject, request: Request) -> JsonObject:
        if not (self._searching and self._is_caller(name, request)):
            return await super().invoke(name, sent, request)
        try:
            given = self._envelope.accept(sent)
        except ToolError as error:
            return self._refuse(request, name, "error", str(error))
        inner, arguments = given["name"][:200], given["arguments"]
        listed = self._listed.get(inner)
        if not (
            listed and _is_for_models(listed) and self.offers(inner, query_of(request))
        ):
            return self._refuse(request, inner, "unknown", _unknown(inner))
        if name == CALL_READ and not self._served[inner].read_only:
            message = (
                f"{inner} is not read-only, so nothing was done. Use {CALL_WRITE}."
            )
            return self._refuse(request, inner, "error", message)
        params = {**(request.params or {}), "name": inner, "arguments": arguments}
        result = await super().invoke(inner, arguments, replace(request, params=params))
        if result.get("isError"):
            block = result["content"][0]
            with suppress(CheckError):
                block["text"] += await off_loop(_help, listed, arguments, block["text"])
        return result

    def _is_caller(self, name: str, request: Request) -> bool:
        """Whether it is one of the two tools that call others, and this client has it."""
        if name != CALL_WRITE:
            return name == CALL_READ
        return not (
            self._narrowing.read_only or self._of_client(query_of(request)).read_only
        )

    def _refuse(
        self, request: Request, name: str, outcome: str, message: str
    ) -> JsonObject:
        self._server.record_unserved(request, {"tool": name}, outcome)
        return error_result(message)

    def _inner_call(self, params: JsonObject) -> JsonObject:
        given = params.get("arguments")
        wraps = params.get("name") in (CALL_READ, CALL_WRITE)
        if wraps and isinstance(given, dict) and isinstance(given.get("name"), str):
            return {
                **params,
                "name": given["name"],
                "arguments": given.get("arguments"),
            }
        return params

    def visible(self, request: Request) -> list[JsonObject]:
        """A search shows only what the caller may use now, even with `step_up`."""
        entries = super().visible(request)
        if not self._searching:
            return entries
        lacks = self._server.missing_scopes
        return [
            each
            for each in entries
            if not lacks(request, self.scopes_for(each["name"]))
        ]

    def _findable(self, request: Request) -> dict[str, JsonObject]:
        usable = filter(_is_for_models, self.visible(request))
        return {each["name"]: each for each in usable}

    async def _search(self, arguments: JsonObject, call: Call) -> JsonObject:
        findable = self._findable(call.request)
        found = await anyio.to_thread.run_sync(
            self._ranking.search, arguments["query"][:_LONGEST_QUERY], findable
        )
        items = [
            {
                "name": each.name,
                "description": _short(findable[each.name]),
                "read_only": each.read_only,
            }
            for each in found[: int(arguments["limit"])]
        ]
        return {"items": items}

    async def _describe(self, arguments: JsonObject, call: Call) -> JsonObject:
        name, path = arguments["name"], arguments.get("path")
        if (listed := self._findable(call.request).get(name)) is None:
            raise ToolError(_unknown(name[:200]))
        return part_of(listed, path) if path else described(listed)

    def _input_schema(self, name: str) -> JsonObject | None:
        """A client cannot know which arguments of an unlisted tool go in headers too."""
        is_listed = not self._searching or name in self._pinned
        return super()._input_schema(name) if is_listed else None

    async def _list(self, request: Request, _: PaginatedRequestParams) -> JsonObject:
        if not self._searching:
            return await super()._list(request, _)
        usable = self.visible(request)
        toolsets = {s for each in usable for s in self.by_name[each["name"]].toolsets}
        # Through these an app could reach the tools that are for the model alone.
        audience = (
            {"_meta": {"ui": {"visibility": ["model"]}}} if self._has_apps else {}
        )
        own = [
            each | audience
            for each in own_tools(sorted(toolsets))
            if each["name"] != CALL_WRITE or self._is_caller(CALL_WRITE, request)
        ]
        pinned = [each for each in usable if each["name"] in self._pinned]
        return self._server.list_result("tools", [*pinned, *own])


def _is_for_models(listed: JsonObject) -> bool:
    """A host keeps an app's own tools from the model, and cannot see into these calls."""
    ui = listed.get("_meta", {}).get("ui")
    visibility = ui.get("visibility") if isinstance(ui, dict) else None
    return not isinstance(visibility, list) or "model" in visibility


def _short(listed: JsonObject) -> str:
    text = listed.get("description") or listed.get("title", "")
    return shortened(" ".join(text.split()), _LONGEST_DESCRIPTION)


def _unknown(name: str) -> str:
    return f"Unknown tool: {name}. Find the right one with {SEARCH}."


def _help(listed: JsonObject, arguments: JsonObject, error: str) -> str:
    """The model may never have seen the schema that its arguments broke."""
    if not error.startswith("Invalid arguments. "):
        return ""
    faults = Checker(listed["inputSchema"], formats=True).faults(arguments)
    # What the error does not name was repaired.
    paths = [
        each.path for each in faults if not each.path or str(each.path[0])[:80] in error
    ]
    return schema_help(listed["inputSchema"], paths) if faults else ""
