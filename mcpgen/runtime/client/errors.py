"""Every failure of a client is a ClientError."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anyio
import httpx2
from mcp import MCPError
from mcp.client.oauth import OAuthError, OAuthUnavailableError
from mcp.client.subscriptions import SubscriptionLost
from mcp.shared.exceptions import (
    ConnectionClosedError,
    RequestTimeoutError,
    SessionNotFoundError,
)
from pydantic import ValidationError

_FORBIDDEN = 403
_UNREACHABLE = (
    OSError,
    httpx2.HTTPError,
    anyio.BrokenResourceError,
    anyio.ClosedResourceError,
    ConnectionClosedError,
    SessionNotFoundError,
    SubscriptionLost,
    OAuthUnavailableError,
)


class ClientError(Exception):
    pass


class ToolError(ClientError):
    """The tool answered with an error: bad arguments, nothing found, not approved."""

    def __init__(self, message: str, tool: str = "") -> None:
        super().__init__(message)
        self.tool = tool


class ConnectionFailedError(ClientError):
    """The server could not be reached or started, or it went away."""


class CallTimeoutError(ClientError):
    """No answer came in time. The call may still have taken effect."""


class AuthenticationError(ClientError):
    """HTTP 401: there is no token, or the server does not accept it."""


class ScopeError(ClientError):
    """HTTP 403: the token is good, but lacks a scope."""


class ProtocolError(ClientError):
    """The server refused the request itself, or its answer broke the contract."""

    def __init__(self, message: str, code: int | None = None, data: Any = None) -> None:
        super().__init__(message)
        self.code = code
        self.data = data


def translated(error: BaseException) -> BaseException:
    """Anything that is not the SDK's, such as a callback's own error, stays itself."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    text = str(error) or type(error).__name__
    if isinstance(error, RequestTimeoutError | httpx2.TimeoutException):
        return CallTimeoutError(text)
    if isinstance(error, _UNREACHABLE):
        return ConnectionFailedError(text)
    if isinstance(error, OAuthError):
        return _refused(error)
    if isinstance(error, MCPError):
        return (
            ScopeError(text)
            if error.code == _FORBIDDEN
            else ProtocolError(text, error.code, error.data)
        )
    # The SDK's words for a result that breaks its schema, and for endless questions.
    broke_contract = isinstance(error, RuntimeError | ValidationError)
    return ProtocolError(text) if broke_contract else error


def _refused(error: OAuthError) -> ClientError:
    """Adds what the server's challenge says, which the SDK's message leaves out."""
    said = getattr(getattr(error, "challenge", None), "params", {})
    lacks_scope = "insufficient_scope" in (error.reason, error.error_code)
    detail = said.get("scope" if lacks_scope else "error_description")
    kind = ScopeError if lacks_scope else AuthenticationError
    return kind(f"{error}: {detail}" if detail else str(error))


@contextmanager
def typed_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if (typed := translated(error)) is error:
            raise
        raise typed from (None if isinstance(error, ExceptionGroup) else error)
