"""Every use of what the MCP SDK and its libraries do not promise to keep.

Check these first when one is upgraded.
"""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, cast

from mcp.server import runner
from mcp.server._otel import OpenTelemetryMiddleware
from mcp.server._streamable_http_modern import _SingleExchangeDispatchContext
from mcp.server.auth.middleware.bearer_auth import AuthenticatedUser
from mcp.server.auth.provider import AccessToken
from mcp.server.connection import Connection
from mcp.server.context import ServerRequestContext
from mcp.server.session import ServerSession
from mcp.shared.inbound import ERROR_CODE_HTTP_STATUS, InboundModernRoute
from mcp.shared.transport_context import TransportContext
from mcp.types import INVALID_PARAMS, INVALID_REQUEST, PARSE_ERROR, SERVER_INFO_META_KEY
from opentelemetry import trace
from sse_starlette.sse import AppStatus
from starlette.types import Scope

from .call import JsonObject, Principal, Request


def add_middleware(server: Any, middleware: object) -> None:
    """Runs it around every request. The SDK calls this list provisional."""
    server.middleware.append(middleware)


def connection_of(request: Request) -> Any:
    """The connection behind a request. Its `exit_stack` unwinds when it closes."""
    return request.session._connection


def keep_streams_open_on_signals() -> None:
    """Otherwise sse-starlette cuts off the calls in flight at the first signal."""
    AppStatus.enable_automatic_graceful_drain = False


def open_sessions(manager: Any) -> Iterable[str]:
    """The ids of the sessions that a StreamableHTTPSessionManager still keeps."""
    return dict(manager._server_instances)


def set_session_owner(scope: Scope, principal: Principal) -> None:
    """The SDK then lets only this same identity use the session again."""
    issuer = {"iss": principal.claims.get("iss")}
    token = AccessToken(
        token="", client_id="", scopes=[], subject=principal.subject, claims=issuer
    )
    scope["user"] = AuthenticatedUser(token)


class Exchange:
    """One request on revision 2026-07-28, dispatched with less than the SDK builds.

    It stands in for the request's session, which it makes only if a handler uses it.
    """

    def __init__(
        self,
        server: Any,
        http: Any,
        message: JsonObject,
        route: InboundModernRoute,
        typed: Any,
    ) -> None:
        self._server, self._route, self._typed = server, route, typed
        self._context: Request = ServerRequestContext(
            session=cast(ServerSession, self),
            lifespan_context=None,
            protocol_version=route.protocol_version,
            method=message["method"],
            params=message["params"],
            request_id=message["id"],
            meta=typed.meta.copy(),
            request=http,
        )

    @staticmethod
    def suits(server: Any) -> bool:
        """False once the server has extensions, a tracer provider or tracing of its own."""
        # The public way to ask for the provider reads the environment each time.
        if server._handler_wrappers or getattr(trace, "_TRACER_PROVIDER", True):
            return False
        return type(next(iter(server.middleware), None)) is OpenTelemetryMiddleware

    async def dispatch(self, as_sent: Callable[[JsonObject, str], JsonObject]) -> Any:
        server, original = self._server, self._context
        entry = server.get_request_handler(original.method)

        async def handle(context: Request) -> JsonObject:
            typed = self._typed
            if context.params is not original.params:
                typed = entry.params_type.model_validate(context.params, by_name=False)
            result = as_sent(
                await entry.handler(context, typed), context.protocol_version
            )
            return result | {
                "_meta": {SERVER_INFO_META_KEY: server._server_info_stamp_source}
            }

        call: Any = handle
        for middleware in server.middleware[:0:-1]:
            call = partial(runner._apply_middleware, middleware, call)
        try:
            return await call(original)
        finally:
            if "_session" in vars(self):
                await runner.aclose_shielded(self._session._connection)

    @staticmethod
    def error_reply(error: Exception) -> tuple[int, JsonObject]:
        """The HTTP status and the JSON-RPC error. A generic code is the handler's own."""
        data = runner.modern_error_data(error)
        is_generic = data.code in (PARSE_ERROR, INVALID_REQUEST, INVALID_PARAMS)
        status = 200 if is_generic else ERROR_CODE_HTTP_STATUS.get(data.code, 200)
        return status, data.model_dump(mode="json", by_alias=True, exclude_none=True)

    @cached_property
    def _session(self) -> ServerSession:
        route, context = self._route, self._context
        channel = _SingleExchangeDispatchContext(
            TransportContext(kind="streamable-http", can_send_request=False),
            context.request_id,
            None,
        )
        connection = Connection.from_envelope(
            route.protocol_version, route.client_info, route.client_capabilities
        )
        return ServerSession(channel, connection, request_meta=context.meta)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._session, name)
