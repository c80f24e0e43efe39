"""What a handler can see and do during a call."""

import inspect
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypedDict, TypeVar, Unpack, cast, get_args

import anyio.from_thread
import anyio.to_thread
from mcp import types

from ..call import Call, JsonObject, Principal
from ..content import Message, content_json
from ..errors import ToolError, as_unicode
from ..schema.simple import SimpleChecker
from .notices import Notices
from .rich_content import json_text

Value = TypeVar("Value")
Question = Literal["elicitation", "sampling", "roots"]

_LEVELS: tuple[str, ...] = get_args(types.LoggingLevel)
_LEVEL_KEY = "io.modelcontextprotocol/logLevel"


@dataclass(frozen=True)
class Answer:
    """A person's answer. True only if they accepted."""

    action: Literal["accept", "decline", "cancel"]
    content: JsonObject

    def __bool__(self) -> bool:
        return self.action == "accept"


class RequestOptions(TypedDict, total=False):
    values: Mapping[str, object]
    """What `{name}` and `{+name}` in the path stand for."""
    query: Mapping[str, object]
    headers: Mapping[str, object]
    json: object
    form: Mapping[str, object]
    body: str | bytes
    idempotent: bool
    timeout_seconds: float
    raw: bool
    """Gives the `httpx2.Response`, whatever its status."""


class Transaction:
    """What `ctx.transaction` gives. After a query has failed, it cannot commit."""

    def __init__(self, run: Callable[..., Awaitable[list[JsonObject]]]) -> None:
        self._run = run

    async def query(self, sql: str, /, **binds: object) -> list[JsonObject]:
        """As `ctx.query`, and sees what earlier queries of the transaction wrote."""
        return await self._run(sql, binds)


class Context:
    """On revision 2026-07-28 a handler runs again from its start after each question.

    Ask first and act afterwards, or put what must happen only once in `once`.
    """

    _form_checker = SimpleChecker

    def __init__(
        self, call: Call, state: Any, sources: Mapping[str, object], notices: Notices
    ) -> None:
        self._call = call
        self._sources = sources
        self._own_kept: JsonObject = {}
        self.state = state
        """What `lifespan` in handlers.py yielded."""
        self.notices = notices
        self.cancelled = False
        """Set when the call ends early. A long sync handler should look, and stop."""

    @property
    def principal(self) -> Principal | None:
        """The caller, if the spec has `auth`."""
        return self._call.principal

    @property
    def approval_id(self) -> str | None:
        """The id of this call's approval. Use it as an idempotency key."""
        return self._call.approval_id

    async def query(
        self, source: str, sql: str, /, **binds: object
    ) -> list[JsonObject]:
        """The rows of a query on a `files` or `database` source."""
        rows: list[JsonObject] = await self._sql(source).rows(sql, binds, self._call)
        return rows

    @asynccontextmanager
    async def transaction(
        self, source: str, /, *, read_only: bool | None = None
    ) -> AsyncIterator[Transaction]:
        """Queries that commit together as the block ends, or not at all.

        By default it is read-only where the tool or resource is.
        """
        found, call = self._sql(source), self._call
        only_reads = call.read_only if read_only is None else read_only
        async with found.transaction(call, read_only=only_reads) as opened:
            yield Transaction(partial(found.rows, within=opened))

    def _sql(self, source: str) -> Any:
        if not hasattr(found := self._sources.get(source), "rows"):
            raise LookupError(f"The spec has no `files` or `database` source {source}.")
        return found

    async def request(
        self, source: str, method: str, path: str, /, **options: Unpack[RequestOptions]
    ) -> Any:
        """The JSON, text or bytes that a `url` source answers. A failure is a ToolError."""
        if (send := getattr(self._sources.get(source), "request", None)) is None:
            raise LookupError(f"The spec has no `url` source {source}.")
        return await send(self._call, method, path, **options)

    async def progress(
        self, done: float, total: float | None = None, message: str | None = None
    ) -> None:
        await self._call.request.session.report_progress(done, total, sendable(message))

    async def log(self, level: types.LoggingLevel, data: object) -> None:
        """Send a log message to a client that wants it. Deprecated in 2026-07-28."""
        # Made first, so that a wrong level fails whether or not a client listens.
        params = types.LoggingMessageNotificationParams(
            level=level, data=sendable(data)
        )
        request = self._call.request
        if self._call.is_modern:
            wanted = (request.params or {}).get("_meta", {}).get(_LEVEL_KEY)
        else:
            wanted = self.notices.peer(request).log_level
        if wanted in _LEVELS and _LEVELS.index(level) >= _LEVELS.index(wanted):
            message = types.LoggingMessageNotification(params=params)
            await request.session.send_notification(message, request.request_id)

    def can_ask(self, kind: Question) -> bool:
        """Whether the spec declares this kind of question, and the client offers it."""
        return False

    async def elicit(
        self, message: str, schema: JsonObject, *, key: str | None = None
    ) -> Answer:
        """Ask the person to fill in a form. An accepted answer fits `schema`."""
        schema = {"type": "object", "properties": {}} | schema
        checker = self._form_checker(schema, formats=True)
        checker.accepts({})  # A broken schema fails here, before anyone is troubled.
        params = {"mode": "form", "message": message, "requestedSchema": schema}
        result = await self._ask("elicitation", params, key)
        if result.action != "accept":
            return Answer(result.action, {})
        content = result.content or {}
        if problems := checker.problems(content):
            raise ToolError(
                f"The answer does not fit the question: {'; '.join(problems)}"
            )
        return Answer(
            "accept", {k: v for k, v in content.items() if k in schema["properties"]}
        )

    async def elicit_url(
        self, message: str, url: str, *, key: str | None = None
    ) -> Answer:
        """Ask the person to open a page, for what must not pass through the host."""
        params = {"mode": "url", "message": message, "url": url}
        return Answer((await self._ask("elicitation", params, key)).action, {})

    async def sample(
        self,
        prompt: str | Sequence[Message],
        *,
        system: str | None = None,
        max_tokens: int = 1000,
        key: str | None = None,
    ) -> str:
        """Ask the host's model for text. Deprecated in 2026-07-28."""
        turns = [Message(prompt)] if isinstance(prompt, str) else prompt
        messages = [{"role": m.role, "content": content_json(m.content)} for m in turns]
        params: JsonObject = {"messages": messages, "maxTokens": max_tokens}
        if system is not None:
            params["systemPrompt"] = system
        content = (await self._ask("sampling", params, key)).content
        if not isinstance(content, types.TextContent):
            raise ToolError("The host's model answered with something other than text.")
        return content.text

    async def roots(self, *, key: str | None = None) -> list[str]:
        """The URIs of the folders that the host has open. Deprecated in 2026-07-28."""
        return [str(root.uri) for root in (await self._ask("roots", {}, key)).roots]

    async def once(
        self, key: str, work: Callable[[], Value | Awaitable[Value]]
    ) -> Value:
        """Call `work` on the first run only. Every run gets its result as JSON data."""
        kept = self._kept()
        if key not in kept:
            result = await anyio.to_thread.run_sync(work)
            kept[key] = json_text(
                await result if inspect.isawaitable(result) else result
            )
        return cast(Value, json.loads(kept[key]))

    def wait(self, pending: Awaitable[Value]) -> Value:
        """Lets a sync handler use the rest: `ctx.wait(ctx.progress(1, 3))`."""

        async def finish() -> Value:
            return await pending

        return anyio.from_thread.run(finish)

    def _kept(self) -> JsonObject:
        return self._own_kept

    async def _ask(self, kind: Question, params: JsonObject, key: str | None) -> Any:
        """A call that declares questions gets an `AskingContext`, which puts them."""
        raise ToolError(
            f"{self._call.name} asked for {kind} without declaring it. "
            f"Its author must add `asks: [{kind}]` to the spec."
        )


def sendable(value: object) -> Any:
    """A message that the SDK cannot write would end the connection that carries it."""
    return json.loads(as_unicode(json.dumps(value, ensure_ascii=False, default=str)))
