"""Every failure of a client is a ClientError."""

from collections.abc import Iterator
from contextlib import contextmanager

import anyio
import httpx2
from mcp import MCPError
from mcp.client.oauth import OAuthError
from mcp.shared.exceptions import ConnectionClosedError, RequestTimeoutError

_FORBIDDEN = 403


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

    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


def translated(error: BaseException) -> BaseException:
    """Anything that is not the SDK's, such as a callback's own error, stays itself."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    text = str(error) or type(error).__name__
    if isinstance(error, OAuthError):
        lacks_scope = "insufficient_scope" in (error.reason, error.error_code)
        return ScopeError(text) if lacks_scope else AuthenticationError(text)
    if isinstance(error, RequestTimeoutError | httpx2.TimeoutException):
        return CallTimeoutError(text)
    broken = (anyio.BrokenResourceError, anyio.ClosedResourceError, httpx2.HTTPError)
    if isinstance(error, (ConnectionClosedError, OSError, *broken)):
        return ConnectionFailedError(text)
    if isinstance(error, MCPError):
        return (
            ScopeError(text)
            if error.code == _FORBIDDEN
            else ProtocolError(text, error.code)
        )
    # The SDK's word for a result that breaks its schema, or endless questions.
    return ProtocolError(text) if isinstance(error, RuntimeError) else error


@contextmanager
def typed_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if (typed := translated(error)) is error:
            raise
        raise typed from (None if isinstance(error, ExceptionGroup) else error)
