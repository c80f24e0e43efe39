"""How to connect, and how to answer a server's questions."""

import inspect
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, cast

import anyio.to_thread
import httpx2
from mcp import StdioServerParameters, types
from mcp.client.oauth import BearerAuth
from mcp.server import Server

from .errors import ConnectionFailedError

Form: TypeAlias = dict[str, Any]
Target: TypeAlias = str | Sequence[str] | StdioServerParameters | Server[Any]
"""A URL, a command with its arguments, or a server in this process."""

_URL = re.compile(r"https?://", re.IGNORECASE)


class Options(TypedDict, total=False):
    """A callback may be sync or async."""

    token: str | None
    """A bearer key or access token."""
    auth: httpx2.Auth
    """Instead of `token`, such as one of the SDK's OAuth providers."""
    allow_insecure_http: bool
    """Send the token over plain HTTP to a host that is not this machine."""
    env: Mapping[str, str]
    """For a command. It inherits only PATH, HOME and the like."""
    mode: Literal["auto", "legacy"]
    """`legacy` opens with the handshake of the revisions before 2026-07-28."""
    timeout: float
    """Seconds to wait for an answer."""
    on_approval: Callable[[str], bool | Awaitable[bool]]
    """Gets the question. Only True approves."""
    on_question: Callable[[str, Form], Form | Awaitable[Form | None] | None]
    """Gets the question and the form's schema. None declines."""
    on_url: Callable[[str, str], bool | Awaitable[bool]]
    """Gets a message and a page that the person should open."""
    on_sample: Callable[[types.CreateMessageRequestParams], str | Awaitable[str]]
    """Gets a request for the host's model, and returns its text."""
    on_progress: Callable[[float, float | None, str | None], object]
    """Gets how much is done, the total and a message."""
    on_log: Callable[[str, Any], object]
    """Gets the level and the data."""
    roots: Sequence[str]
    """The `file:` URIs to offer a server that asks."""


async def call_back(callback: Callable[..., Any], *arguments: object) -> Any:
    """A sync callback may wait for a person, so it gets a thread."""
    result = await anyio.to_thread.run_sync(
        callback, *arguments, abandon_on_cancel=True
    )
    return await result if inspect.isawaitable(result) else result


async def tell(listener: Callable[..., Any], *news: object) -> None:
    """With no thread, so that a sync listener hears things in their order."""
    if inspect.isawaitable(result := listener(*news)):
        await result


def sdk_arguments(target: Target, options: Options) -> dict[str, Any]:
    """The arguments of the SDK's `Client`."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown option: {', '.join(sorted(unknown))}")
    options = cast(Options, {k: v for k, v in options.items() if v is not None})
    if not target or (isinstance(target, str) and not _URL.match(target)):
        raise ConnectionFailedError(
            "Give the server as a URL that starts with http:// or https://, "
            'or as a command in a list, such as ["python", "-m", "shop_mcp"].'
        )
    arguments: dict[str, Any] = {
        "server": target,
        "mode": options.get("mode", "auto"),
        "read_timeout_seconds": options.get("timeout"),
    }
    if isinstance(target, str):
        arguments["auth"] = options.get("auth") or _bearer(options)
        arguments["keep_open_on_network_error"] = True
    elif isinstance(target, Sequence):
        command, *rest = map(str, target)
        env = dict(options.get("env", {}))
        arguments["server"] = StdioServerParameters(command=command, args=rest, env=env)
    return arguments | _callbacks(options)


def place_of(server: object) -> str:
    """For messages, so without the parts that may hold a secret."""
    if isinstance(server, str):
        return re.sub(r"(?<=//)[^/]*@|[?#].*", "", server)
    return getattr(server, "command", "the server")


def _bearer(options: Options) -> BearerAuth:
    token = (options.get("token") or "").strip() or None

    async def current() -> str | None:
        return token

    # Used with no token too: only then does the SDK tell a 401 from other failures.
    insecure = not token or options.get("allow_insecure_http", False)
    return BearerAuth(current, allow_insecure_http=insecure)


def _callbacks(options: Options) -> dict[str, Any]:
    async def elicit(_: object, params: Any) -> types.ElicitResult:
        answer = await _answer(options, params)
        if answer is None:
            return types.ElicitResult(action="decline")
        return types.ElicitResult(
            action="accept", content=None if params.mode == "url" else answer
        )

    async def sample(_: object, params: Any) -> types.CreateMessageResult:
        text = types.TextContent(text=await call_back(options["on_sample"], params))
        return types.CreateMessageResult(
            role="assistant", content=text, model="unnamed"
        )

    async def roots(_: object) -> types.ListRootsResult:
        listed = [{"uri": uri} for uri in options["roots"]]
        return types.ListRootsResult.model_validate({"roots": listed})

    async def log(params: types.LoggingMessageNotificationParams) -> None:
        await tell(options["on_log"], params.level, params.data)

    # A client declares a capability by having its callback.
    offered: dict[str, Any] = {}
    if options.keys() & {"on_approval", "on_question", "on_url"}:
        offered["elicitation_callback"] = elicit
    if "on_sample" in options:
        offered["sampling_callback"] = sample
    if "roots" in options:
        offered["list_roots_callback"] = roots
    if "on_log" in options:
        offered |= {"logging_callback": log, "log_level": "debug"}
    return offered


async def _answer(options: Options, params: Any) -> Form | None:
    if params.mode == "url":
        opened = "on_url" in options and await call_back(
            options["on_url"], params.message, params.url
        )
        return {} if opened else None
    schema = params.requested_schema
    if list(schema.get("properties", ())) == ["approve"]:
        said = "on_approval" in options and await call_back(
            options["on_approval"], params.message
        )
        return {"approve": True} if said is True else None
    if "on_question" not in options:
        return None
    answer: Form | None = await call_back(
        options["on_question"], params.message, schema
    )
    return answer
