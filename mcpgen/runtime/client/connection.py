"""A connection to one server, under the generated methods."""

import asyncio
import base64
import enum
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Final, Self, Unpack

from mcp import Client, types
from mcp.shared.subscriptions import ResourceUpdated
from mcp.shared.uri_template import UriTemplate
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

from .errors import ClientError, ProtocolError, ToolError, typed_errors
from .options import Options, Target, call_back, sdk_arguments


class Omit(enum.Enum):
    """An argument that is left out, which is not the same as null."""

    OMIT = enum.auto()


OMIT: Final = Omit.OMIT

Arguments = Mapping[str, Any]


@dataclass(frozen=True)
class Reply:
    """All that a tool answered."""

    data: Any
    """Its structured result, if it has one."""
    content: list[types.ContentBlock]

    @property
    def text(self) -> str:
        return "\n".join(
            b.text for b in self.content if isinstance(b, types.TextContent)
        )


def _given(arguments: Arguments | None) -> dict[str, Any]:
    return {
        name: value for name, value in (arguments or {}).items() if value is not OMIT
    }


class Connection:
    _default_url = ""

    def __init__(
        self, server: Target | None = None, **options: Unpack[Options]
    ) -> None:
        """`server` is a URL, a command as a list, or a server in this process."""
        self._arguments = sdk_arguments(server or self._default_url, options)
        self._on_progress = options.get("on_progress")
        self._client: Client | None = None
        self._watchers: list[asyncio.Queue[str]] = []

    async def __aenter__(self) -> Self:
        # The SDK's task groups live in a task of their own. Around the caller's code
        # they would wrap its exceptions in groups, and cancel it when a pipe breaks.
        opened: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._closing = asyncio.Event()
        self._holder = asyncio.create_task(self._hold(opened))
        either: list[asyncio.Future[Any]] = [opened, self._holder]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        except BaseException:
            self._holder.cancel()
            raise
        if not opened.done():
            with typed_errors():
                await self._holder
        self._client = opened.result()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._client = None
        self._closing.set()
        # A broken connection has been reported to the call that met it.
        with suppress(ClientError), typed_errors():
            await asyncio.shield(self._holder)

    async def _hold(self, opened: asyncio.Future[Client]) -> None:
        async with Client(
            **self._arguments, message_handler=self._on_message
        ) as client:
            opened.set_result(client)
            await self._closing.wait()

    async def _on_message(self, message: object) -> None:
        if isinstance(message, types.ResourceUpdatedNotification):
            for watcher in self._watchers:
                watcher.put_nowait(message.params.uri)

    @property
    def sdk(self) -> Client:
        """The SDK's own client, for whatever has no method here."""
        if self._client is None:
            raise ClientError("Not connected. Use the client in a `with` block.")
        return self._client

    async def call_tool(self, name: str, arguments: Arguments | None = None) -> Reply:
        """Any tool by its wire name, with the images and links that it sends."""
        progress = self._on_progress and partial(call_back, self._on_progress)
        with typed_errors():
            result = await self.sdk.call_tool(
                name, _given(arguments), progress_callback=progress
            )
        reply = Reply(result.structured_content, result.content)
        if result.is_error:
            raise ToolError(reply.text, name)
        return reply

    async def read_resource(self, uri: str) -> str | bytes:
        with typed_errors():
            contents = (await self.sdk.read_resource(uri)).contents
        if not contents:
            raise ProtocolError(f"{uri} has no content.")
        if isinstance(first := contents[0], types.TextResourceContents):
            return first.text
        return base64.b64decode(first.blob)

    async def get_prompt(
        self, name: str, arguments: Arguments | None = None
    ) -> list[types.PromptMessage]:
        with typed_errors():
            return (await self.sdk.get_prompt(name, _given(arguments))).messages

    async def complete(
        self, owner: str, argument: str, value: str = "", /, **others: str
    ) -> list[str]:
        """Suggestions for an argument. `owner` is a prompt's name or a URI template."""
        ref = (
            types.ResourceTemplateReference(uri=owner)
            if ":" in owner
            else types.PromptReference(name=owner)
        )
        with typed_errors():
            result = await self.sdk.complete(
                ref, {"name": argument, "value": value}, others or None
            )
        return result.completion.values

    @asynccontextmanager
    async def watch(self, *uris: str) -> AsyncIterator[AsyncIterator[str]]:
        """Gives the URI of each of these resources when it changes."""
        queue: asyncio.Queue[str] = asyncio.Queue()
        modern = self.sdk.protocol_version in MODERN_PROTOCOL_VERSIONS
        async with AsyncExitStack() as stack:
            with typed_errors():
                if modern:
                    events = await stack.enter_async_context(
                        self.sdk.listen(resource_subscriptions=uris)
                    )
                else:
                    self._watchers.append(queue)
                    stack.callback(self._watchers.remove, queue)
                    for uri in uris:
                        await self._subscribe(types.SubscribeRequest, uri)
                        stack.push_async_callback(
                            self._subscribe, types.UnsubscribeRequest, uri
                        )

            async def changes() -> AsyncIterator[str]:
                while not modern:
                    if (uri := await queue.get()) in uris:
                        yield uri
                with typed_errors():
                    async for event in events:
                        if isinstance(event, ResourceUpdated):
                            yield event.uri

            yield changes()

    async def _subscribe(self, request_type: Any, uri: str) -> None:
        request = request_type.model_validate({"params": {"uri": uri}})
        with typed_errors():
            await self.sdk.session.send_request(request, types.EmptyResult)

    async def _data(self, tool: str, arguments: Arguments) -> Any:
        return (await self.call_tool(tool, arguments)).data

    async def _resource(self, template: str, variables: Arguments) -> str | bytes:
        return await self.read_resource(
            UriTemplate.parse(template).expand(_given(variables))
            if variables
            else template
        )

    async def _text(self, template: str, variables: Arguments) -> str:
        body = await self._resource(template, variables)
        return body if isinstance(body, str) else body.decode()

    async def _bytes(self, template: str, variables: Arguments) -> bytes:
        body = await self._resource(template, variables)
        return body.encode() if isinstance(body, str) else body
