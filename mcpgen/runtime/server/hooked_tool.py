"""A tool with more to do around its back end: claims, approval, updates, field scopes."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from typing import Protocol

from ..call import Call, JsonObject
from .core import Server
from .tools import ServedTool, Tool

Hook = Callable[[JsonObject, Call], Awaitable[None]]


class FieldFilter(Protocol):
    def hidden_from(self, call: Call, server: Server) -> Collection[str]: ...

    def conceal(self, result: JsonObject, hidden: Collection[str]) -> JsonObject: ...


@dataclass(kw_only=True)
class HookedTool(Tool):
    claims: Callable[[Call], JsonObject] | None = None
    approval: Hook | None = None
    updates: Hook | None = None
    field_scopes: FieldFilter | None = None

    async def answer(
        self, arguments: JsonObject, call: Call, served: ServedTool
    ) -> JsonObject:
        if self.field_scopes:
            call.hidden = self.field_scopes.hidden_from(call, served.server)
        if self.claims:
            arguments |= self.claims(call)
        if self.approval:
            await self.approval(arguments, call)
        returned = await self.backend.run(arguments, call)
        if self.updates:
            await self.updates(arguments, call)
        result = await served.result_of(returned, call)
        if self.field_scopes and call.hidden:
            return self.field_scopes.conceal(result, call.hidden)
        return result
