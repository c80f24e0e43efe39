"""A tool or a resource that one request to a REST API answers."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from typing import Any, Protocol

from ..call import Call, JsonObject
from ..content import Audio, Content, Document, Image, Reply
from ..errors import NotFoundError, ToolError
from ..schema.budget import off_loop
from ..schema.simple import SimpleChecker
from ..shape import LIST, OBJECT, SINGLE, ResultShape
from .api import DEFAULT_REPLY_BYTES
from .encoding import escape
from .fitting import Fitter
from .messages import Incoming, Outgoing
from .projection import DigitsNeeded
from .reply import (
    Decimals,
    excerpt,
    flawless_json_of,
    is_json,
    is_text,
    json_of,
    location_of,
    media_type,
    parsed_size,
    status_line,
    success_text,
    text_of,
)
from .request import RequestTemplate

# The most memory that a parsed reply may take, for each byte of `max_reply_bytes`.
_MEMORY_PER_BYTE = 8
# No smaller reply can take that much.
_SMALL_REPLY_BYTES = 2**18
_OPENERS = (b"{", b"[", b'"')


class Selector(Protocol):
    """A `Select`, which a server copies only if its spec has one."""

    @property
    def may_share(self) -> bool: ...

    def __call__(self, data: Any, arguments: JsonObject) -> Any: ...


@dataclass
class Answered:
    """A call whose request has succeeded."""

    call: Call
    values: JsonObject
    request: Outgoing
    reply: Incoming
    decimals: Decimals | None = None
    is_flawless: bool = False
    """Whether the body is JSON that can be passed on without being written and read again."""

    @property
    def wrote(self) -> bool:
        return self.request.writes and not self.call.read_only

    @property
    def is_empty(self) -> bool:
        body = self.reply.body
        return not body or body.isspace() or self.reply.status == 303


@dataclass(eq=False)
class Endpoint(RequestTemplate):
    _: KW_ONLY
    select: Selector | None = None
    loose: bool = False
    timeout_seconds: float | None = None
    shape: ResultShape = OBJECT
    resource: bool = False

    async def run(self, arguments: JsonObject, call: Call) -> object:
        values = call.bindings(arguments)
        return await self._answer(self.filled(values), values, call, self._result)

    async def _answer(
        self,
        request: Outgoing,
        values: JsonObject,
        call: Call,
        result_of: Callable[[Answered], object],
    ) -> object:
        reply = await self.api.send(request, call.principal, self.timeout_seconds)
        self.check_status(request, reply, values, quote=not call.hidden)
        answered = Answered(call, values, request, reply)
        try:
            if reply.too_large:
                limit = f"It is larger than {self.api.max_reply_bytes:,.0f} bytes."
                raise ToolError(limit if answered.wrote else f"{limit} Ask for less.")
            result = await off_loop(_read, result_of, answered, size=len(reply.body))
            if (
                answered.is_flawless
                and self._owns_data
                and isinstance(result, dict | list)
            ):
                call.plain = call.validated = result
            if answered.wrote and call.check:
                await call.check(result, call)
            return result
        except ToolError as error:
            problem = self.api.secrets.hide(str(error))
            said = f"The {self.api.name} API answered {status_line(reply)}"
            if answered.wrote:
                said = f"The request succeeded, so do not repeat it. {said}"
            elif isinstance(error, NotFoundError):
                raise NotFoundError(
                    self.message_for("404", values) or problem
                ) from None
            if location := location_of(reply, self.api.secrets):
                problem += f" Location: {location}"
            raise ToolError(
                f"{said}, but its reply cannot be returned. {problem}"
            ) from None

    @property
    def _owns_data(self) -> bool:
        """Whether each object that `select` gives is the reply's own, and comes once."""
        return not (self.select and self.select.may_share)

    def _json(self, answered: Answered) -> Any:
        """Raises ValueError if the reply is not JSON."""
        reply, decimals = answered.reply, answered.decimals
        most = _MEMORY_PER_BYTE * max(self.api.max_reply_bytes, DEFAULT_REPLY_BYTES)
        # Only `select` is likely to make a result that is small enough out of so much.
        is_large = len(reply.body) > _SMALL_REPLY_BYTES
        if is_large and not self.select and parsed_size(reply, decimals) > most:
            advice = "" if answered.wrote else " Ask for less."
            raise ToolError(f"It holds too many values for `max_reply_bytes`.{advice}")
        if decimals is None:
            with suppress(ValueError):
                data = flawless_json_of(reply)
                answered.is_flawless = True
                return data
        return json_of(reply, decimals)

    def _result(self, answered: Answered) -> object:
        reply, output = answered.reply, answered.call.output
        if answered.is_empty:
            return self._without_body(answered)
        if not (output or self.select or is_json(reply)):
            return self._unstructured(answered)
        try:
            data = self._json(answered)
        except ValueError as error:
            return self._not_json(answered, error)
        if self.select:
            data = self.select(data, answered.values)
            if data is None and not self.shape.key:
                raise NotFoundError("Nothing matched.")
        if not output:
            return data
        fitter = self._fitter(answered, self.shape)
        if (
            self.shape == SINGLE
            and not (self.select or is_json(reply))
            and not fitter.checker.accepts(SINGLE.wrap(data))
        ):
            data = text_of(reply)  # Text such as `42`, which only looks like JSON.
        if self.loose and self.shape == LIST and not isinstance(data, list):
            data = [] if data is None else [data]
        elif self.loose and not self.shape.key and not isinstance(data, dict):
            data = ResultShape.around(data).wrap(data)
        return fitter.fitted(data, lenient=self.loose or answered.wrote)

    def _without_body(self, answered: Answered) -> object:
        reply, output = answered.reply, answered.call.output
        location = location_of(reply, self.api.secrets)
        is_file = self.method == "GET" and reply.status == 200
        if is_file and not (self.select or location):
            if not output:
                return self._unstructured(answered)
            if self.shape == SINGLE or (self.loose and not self.shape.key):
                with suppress(ToolError):
                    return self._as_content(answered)
        done = success_text(reply, self.api.secrets)
        if not output:
            return "" if self.resource else done
        fitter, empty = self._fitter(answered, self.shape), self.shape.empty
        if not location:
            return fitter.fitted(empty, lenient=False)
        if self.shape == SINGLE and fitter.checker.accepts(SINGLE.wrap(location)):
            empty = location
        elif "location" in output.schema.get("properties", ()):
            empty = {"location": location}
        return Reply(fitter.fitted(empty, lenient=False), [done])

    def _not_json(self, answered: Answered, error: ValueError) -> object:
        reply = answered.reply
        # Some frameworks label a plain string as JSON, and do not quote it.
        is_string = self.shape == SINGLE and not reply.body.lstrip().startswith(
            _OPENERS
        )
        if is_json(reply) and not is_string:
            raise ToolError(f"It is broken JSON ({error}){self._quoted(answered)}")
        if self.select:
            raise ToolError(f"It is not JSON{self._quoted(answered)}")
        return self._as_content(answered)

    def _as_content(self, answered: Answered) -> object:
        """Text or a file, for a tool that has an output schema."""
        content = self._unstructured(answered)
        fitter = self._fitter(answered, self.shape)
        if self.shape == SINGLE and isinstance(content, str):
            return fitter.fitted(content, lenient=False)
        if self.loose and not self.shape.key and not isinstance(content, bytes):
            if isinstance(content, str):
                return fitter.fitted(SINGLE.wrap(content), lenient=False)
            return Reply(fitter.fitted({}, lenient=False), [content])
        raise ToolError(f"It is not JSON{self._quoted(answered)}")

    def _quoted(self, answered: Answered) -> str:
        """The end of a sentence about a reply that cannot be read."""
        reply = answered.reply
        found = "" if answered.call.hidden else excerpt(reply, self.api.secrets)
        return f": {found or media_type(reply)}"

    def _unstructured(self, answered: Answered) -> Content | bytes:
        reply, kind = answered.reply, media_type(answered.reply)
        if is_text(reply):
            return text_of(reply)
        if self.resource:
            return reply.body
        if kind.startswith(("image/", "audio/")) and reply.body:
            return (Image if kind.startswith("image/") else Audio)(reply.body, kind)
        uri = f"api://{escape(self.api.name)}{answered.request.path}"
        return Document(uri, reply.body, kind)

    def _fitter(self, answered: Answered, shape: ResultShape) -> Fitter:
        return Fitter(
            checker=answered.call.output or SimpleChecker({}),
            shape=shape,
            secrets=self.api.secrets,
            loose=self.loose,
            quote=not answered.call.hidden,
            max_bytes=answered.call.max_result_bytes,
            decimals=answered.decimals,
            consume=self._owns_data,
        )


def _read(result_of: Callable[[Answered], object], answered: Answered) -> object:
    """Keeping the digits of fractions is slow, so it is done only if they are needed."""
    with suppress(DigitsNeeded):
        return result_of(answered)
    answered.decimals = Decimals()
    return result_of(answered)
