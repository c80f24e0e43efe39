"""Puts questions to the client, in either protocol era.

Before 2026-07-28 the server sends a request and waits. Since then it ends the call
with the question, and the client repeats the call with the answer; what was
answered so far travels with it, sealed.
"""

import hashlib
import json
import math
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server.context import CallNext, HandlerResult
from mcp.server.request_state import RequestStateBoundary, RequestStateSecurity
from mcp.shared.message import ServerMessageMetadata
from pydantic import ValidationError

from ..call import Call, JsonObject, Request
from ..errors import StartupError, ToolError
from ..sdk import add_middleware
from .audit import summary
from .core import RequestError, Server, Work

ANSWER_SECONDS = 600
"""How long a person has to answer."""

_MISSING_CAPABILITY = -32021
_KINDS: dict[str, tuple[str, Any, Any]] = {
    "elicitation": ("elicitation/create", types.ElicitRequest, types.ElicitResult),
    "sampling": (
        "sampling/createMessage",
        types.CreateMessageRequest,
        types.CreateMessageResult,
    ),
    "roots": ("roots/list", types.ListRootsRequest, types.ListRootsResult),
}


class Asking:
    """Seals request state, tying it to the caller, the call and its arguments."""

    def install(self, server: Server) -> None:
        def caller(request: Request) -> str | None:
            principal = server.principal(request)
            if principal is None:
                return None
            return json.dumps([principal.claims.get("iss"), principal.subject])

        keys = server.settings.items("STATE_KEY") or [secrets.token_hex(32)]
        try:
            security = RequestStateSecurity(
                keys=keys, ttl=ANSWER_SECONDS, bind_principal=caller
            )
        except ValueError as error:
            raise StartupError(
                f"{server.settings.variable('STATE_KEY')}: {error}"
            ) from None
        boundary = RequestStateBoundary(security, default_audience=server.name)

        async def unseal(ctx: Request, call_next: CallNext) -> HandlerResult:
            try:
                return await boundary(ctx, call_next)
            except MCPError as error:
                if error.data == {"reason": "invalid_request_state"}:
                    params = server.inner_call(dict(ctx.params or {}))
                    details = summary(ctx.method, params)
                    server.record_unserved(ctx, details, "invalid_state")
                    message = f"{error.message}, so nothing was done this time."
                    advice = " Call again without it, to be asked anew."
                    raise MCPError(error.code, message + advice, error.data) from None
                raise

        add_middleware(server, unseal)
        server.can_ask, server.do_work = True, _result_or_question


async def _result_or_question(call: Call, work: Work) -> JsonObject:
    """An open question is the result, even if a handler caught or wrapped its signal."""
    try:
        result = await work()
    except BaseException as error:
        cancelled = isinstance(error, anyio.get_cancelled_exc_class())
        if cancelled or not (call.conversation and call.conversation.pending):
            raise
    if call.conversation and call.conversation.pending:
        return Conversation.of(call).input_required()
    return result


class AwaitingAnswer(BaseException):
    """Unwinds a handler until the answer comes. `except Exception` lets it pass."""


def can_ask(call: Call, kind: str, mode: str = "form") -> bool:
    session = call.request.session
    declared = getattr(session.client_capabilities, kind, None)
    if declared is None or not (call.is_modern or session.can_send_request):
        return False
    if kind != "elicitation":
        return True
    # An elicitation capability that names no mode means forms.
    return getattr(declared, mode) is not None or (
        mode == "form" and declared.url is None
    )


class Conversation:
    """The questions of one call."""

    def __init__(self, call: Call) -> None:
        self._call = call
        params = (call.request.params or {}) if call.is_modern else {}
        # The SDK has unsealed and checked it by now.
        state = json.loads(params.get("requestState") or "{}")
        self.id: str = state.get("id") or secrets.token_hex(16)
        self.round: int = state.get("round", 0)
        self.kept: JsonObject = state.get("kept", {})
        self.pending: JsonObject = {}
        self._answers: JsonObject = state.get("answers", {})
        self._counts: dict[str, int] = {}
        self._waiting = 0
        self._seconds_left = math.inf
        # An answer counts only for a question that the sealed state shows was asked.
        responses = params.get("inputResponses") or {}
        for key, digest in state.get("asked", {}).items():
            if key in responses:
                self._answers[key] = [digest, responses[key]]

    @classmethod
    def of(cls, call: Call) -> "Conversation":
        if call.conversation is None:
            call.conversation = cls(call)
        conversation: Conversation = call.conversation
        return conversation

    async def ask(self, kind: str, params: JsonObject, key: str | None = None) -> Any:
        """The client's answer, as the SDK's result type for `kind`."""
        method, request_type, result_type = _KINDS[kind]
        self._require(kind, params.get("mode", "form"))
        request = {"method": method, "params": params}
        question = request_type.model_validate(request)
        self._counts[kind] = self._counts.get(kind, 0) + 1
        key = key or f"{kind}_{self._counts[kind]}"
        try:
            if not self._call.is_modern:
                return await self._send(question, result_type)
            digest, answer = self._answers.get(key, (None, None))
            if digest == _digest(request):
                return result_type.model_validate(answer, by_name=False)
        except ValidationError:
            raise ToolError(f"The client's answer to {method} is malformed.") from None
        self.pending[key] = request
        raise AwaitingAnswer

    def input_required(self) -> JsonObject:
        state = {
            "id": self.id,
            "round": self.round + 1,
            "kept": self.kept,
            "answers": {
                k: v for k, v in self._answers.items() if k not in self.pending
            },
            "asked": {key: _digest(request) for key, request in self.pending.items()},
        }
        return {
            "resultType": "input_required",
            "inputRequests": self.pending,
            "requestState": json.dumps(state),
        }

    def _require(self, kind: str, mode: str) -> None:
        call = self._call
        if can_ask(call, kind, mode):
            return
        lacking = "elicitation by URL" if mode == "url" else kind
        message = f"{call.name} needs {lacking}, and this client does not offer it."
        if call.is_modern:
            needed: JsonObject = {kind: {"url": {}} if mode == "url" else {}}
            raise RequestError(
                _MISSING_CAPABILITY, message, {"requiredCapabilities": needed}
            )
        if not call.request.session.can_send_request:
            message = (
                f"{call.name} needs {kind}, which on this protocol revision needs a "
                "session, and this server keeps none. Connect with revision 2026-07-28."
            )
        raise ToolError(message)

    async def _send(self, question: Any, result_type: Any) -> Any:
        request = self._call.request
        related = ServerMessageMetadata(related_request_id=request.request_id)
        try:
            with self._clock_stopped():
                return await request.session.send_request(
                    question, result_type, ANSWER_SECONDS, related
                )
        except MCPError as error:
            raise ToolError(f"The client gave no answer: {error.message}") from None

    @contextmanager
    def _clock_stopped(self) -> Iterator[None]:
        """While any question is open, the time that passes is not the tool's."""
        clock = self._call.clock or anyio.CancelScope()
        if not self._waiting:
            self._seconds_left = clock.deadline - anyio.current_time()
            clock.deadline = math.inf
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1
            if not self._waiting:
                clock.deadline = anyio.current_time() + self._seconds_left


def _digest(request: JsonObject) -> str:
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:32]
