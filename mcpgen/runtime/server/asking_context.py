"""The context of a handler whose spec has `asks`."""

from typing import Any

from ..call import JsonObject
from ..schema.validation import Checker
from .asking import Conversation, can_ask
from .context import Context, Question, sendable


class AskingContext(Context):
    _form_checker = Checker

    def can_ask(self, kind: Question) -> bool:
        return kind in self._call.asks and can_ask(self._call, kind)

    def _kept(self) -> JsonObject:
        """In the sealed state, which comes back with each answer."""
        return Conversation.of(self._call).kept

    async def _ask(self, kind: Question, params: JsonObject, key: str | None) -> Any:
        if kind not in self._call.asks:
            return await super()._ask(kind, params, key)
        conversation = Conversation.of(self._call)
        if params.get("mode") == "url" and not self._call.is_modern:
            params = params | {"elicitationId": conversation.id}
        return await conversation.ask(kind, sendable(params), key)
