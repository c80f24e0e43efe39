"""A REST API: its address and credentials, and where its redirects may lead."""

import logging
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Protocol

import httpx2

from ..call import Principal
from ..errors import ToolError
from ..outbound import http_client
from ..settings import Settings
from .constants import Constant, beside, read_constants
from .delivery import Delivery, receive, with_retries
from .encoding import Encode, Pairs, escape, escape_cookie
from .messages import Incoming, Outgoing
from .secrets import Secrets

_CONNECT_SECONDS = 10
MOST_REDIRECTS = 5
DEFAULT_REPLY_BYTES = 10 * 2**20


class TokenSource(Protocol):
    def open(self, api: "RestApi") -> None: ...

    async def authorization(
        self, caller: Principal | None, refused: str | None = None
    ) -> str | None:
        """A current Authorization header, other than the one that was `refused`."""


class Storage(Protocol):
    """The other hosts to which a download may be redirected."""

    def open(self, api: "RestApi") -> httpx2.AsyncClient: ...

    async def follow(self, redirect: Incoming) -> Incoming: ...


class Certificates(Protocol):
    def context(self, api: "RestApi", *, identify: bool) -> ssl.SSLContext: ...


@dataclass(eq=False)
class RestApi:
    name: str
    _: KW_ONLY
    url: str
    headers: Mapping[str, object] = field(default_factory=dict)
    query: Mapping[str, object] = field(default_factory=dict)
    cookies: Mapping[str, object] = field(default_factory=dict)
    basic: Mapping[str, str] = field(default_factory=dict)
    oauth: TokenSource | None = None
    storage: Storage | None = None
    tls: Certificates | None = None
    errors: Mapping[str, str] = field(default_factory=dict)
    timeout_seconds: float = 30
    retries: int = 2
    max_reply_bytes: int = DEFAULT_REPLY_BYTES
    transport: httpx2.AsyncBaseTransport | None = None
    """Answers in place of the network. No credential is needed then."""

    def __post_init__(self) -> None:
        self.secrets = Secrets()
        self._client: httpx2.AsyncClient | None = None

    @asynccontextmanager
    async def open(self, settings: Settings) -> AsyncIterator[None]:
        self._read_environment()
        log = logging.getLogger("httpx2")
        async with AsyncExitStack() as stack:
            log.addFilter(self.secrets)
            stack.callback(log.removeFilter, self.secrets)
            if self.oauth:
                self.oauth.open(self)
            if self.storage:
                await stack.enter_async_context(self.storage.open(self))
            self._client = await stack.enter_async_context(self.new_client())
            stack.callback(setattr, self, "_client", None)
            yield

    async def ready(self) -> bool:
        return self._client is not None

    @property
    def client(self) -> httpx2.AsyncClient:
        if self._client is None:
            raise RuntimeError(f"The source {self.name} has not been opened.")
        return self._client

    def new_client(self, *, identify: bool = True) -> httpx2.AsyncClient:
        """`identify` is whether it shows the source's client certificate."""
        tls = None if self.transport else self.tls
        return http_client(
            transport=self.transport,
            verify=tls.context(self, identify=identify) if tls else True,
            timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
            headers={"Accept": "application/json, */*;q=0.5"},
            # Callers share this client, so one's cookies must not reach the next.
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        )

    def _read_environment(self) -> None:
        secrets = self.secrets = Secrets(offline=self.transport is not None)
        url = secrets.read_address(self.url, f"The url of {self.name}")
        self._base = str(url.copy_with(userinfo=b"", query=None, fragment=None))
        self._headers = read_constants(self.headers, secrets)
        self._cookies = read_constants(self.cookies, secrets)
        query = read_constants(self.query, secrets, escape)
        self._query = [
            # One that the spec does not spell out came from a variable.
            Constant(escape(name), [escape(value)], f"{name}={value}" not in self.url)
            for name, value in url.params.multi_items()
            if all(escape(name) != each.name for each in query)
        ] + query
        username = secrets.read(self.basic.get("username", ""), secret=False)
        password = secrets.read(self.basic.get("password", ""))
        username, password = username or url.username, password or url.password
        if username or password:
            basic = secrets.basic(username, password)
            self._headers.insert(
                0, Constant("Authorization", [basic], is_credential=True)
            )

    async def send(
        self, request: Outgoing, caller: Principal | None, seconds: float | None = None
    ) -> Incoming:
        """The last reply, whatever its status. Raises ToolError if there is none."""
        seconds = seconds or self.timeout_seconds
        delivery = Delivery(seconds)
        reason, problem = f"no connection within {seconds:g} seconds", None
        try:
            with delivery.clock:
                return await with_retries(
                    lambda: self._with_token(request, caller, delivery),
                    0 if self.transport else self.retries,
                    lambda: request.idempotent or not delivery.was_sent,
                )
        except (httpx2.HTTPError, httpx2.InvalidURL, ssl.SSLError) as error:
            reason = self.reason(error)
            problem = f"gave no usable reply: {reason}"
        if not delivery.was_sent:
            message = f"The {self.name} API cannot be reached: {reason}."
            raise ToolError(f"{message} Nothing was sent. Try again later.")
        advice = "Try again later."
        if request.writes:
            advice = "It may have carried out the request, so check before repeating."
        problem = problem or f"did not answer within {seconds:g} seconds"
        raise ToolError(f"The {self.name} API {problem}. {advice}")

    def reason(self, error: Exception) -> str:
        return self.secrets.hide(str(error))[:200].rstrip(".") or type(error).__name__

    def without_credentials(self, url: httpx2.URL) -> httpx2.URL:
        """An API may copy the whole query, its key included, into a redirect."""
        own = {c.name for c in self._query if c.is_credential}
        pairs = url.query.decode().split("&")
        kept = [
            pair
            for pair in pairs
            if pair.partition("=")[0] not in own or self.secrets.hide(pair) == pair
        ]
        return url.copy_with(userinfo=b"", query="&".join(kept).encode() or None)

    async def _with_token(
        self, request: Outgoing, caller: Principal | None, delivery: Delivery
    ) -> Incoming:
        oauth = self.oauth if request.credentials and not self.transport else None

        async def attempt(token: str | None) -> Incoming:
            async def once(url: httpx2.URL, request: Outgoing) -> Incoming:
                built = self._built(url, request, caller, token)
                built.extensions["trace"] = delivery.trace
                return await receive(self.client, built, self.max_reply_bytes)

            return await self._with_redirects(request, once)

        try:
            token = await oauth.authorization(caller) if oauth else None
        except ToolError as error:
            unsent = "" if delivery.was_sent else " Nothing was sent to the API."
            raise ToolError(f"{error}{unsent}") from None
        reply = await attempt(token)
        # A 401 means that nothing was done, so even a write can be sent again.
        if oauth and token and reply.status == 401 and not reply.from_storage:
            return await attempt(await oauth.authorization(caller, refused=token))
        return reply

    async def _with_redirects(
        self,
        request: Outgoing,
        once: Callable[[httpx2.URL, Outgoing], Awaitable[Incoming]],
    ) -> Incoming:
        """No redirect turns a write into a read, and only `storage` leaves the origin."""
        url = httpx2.URL(self._base.rstrip("/") + request.path)
        written: Incoming | None = None
        try:
            for _ in range(MOST_REDIRECTS + 1):
                reply = await once(url, request)
                if (following := reply.response.next_request) is None:
                    break
                if request.writes and reply.status == 303:
                    written = reply
                    request = replace(request, method="GET", content=None)
                if following.url.origin != url.origin:
                    if self.storage and not request.writes:
                        reply = await self.storage.follow(reply)
                    break
                if request.writes and reply.status not in (307, 308):
                    break
                pairs = following.url.query.decode().split("&")
                query = [pair.partition("=")[::2] for pair in pairs if pair]
                url, request = following.url, replace(request, query=query)
        except httpx2.HTTPError:
            if written:
                return written
            raise
        return written if written and not reply.response.is_success else reply

    def _built(
        self,
        url: httpx2.URL,
        request: Outgoing,
        caller: Principal | None,
        token: str | None,
    ) -> httpx2.Request:
        def merged(own: Pairs, constants: list[Constant], encode: Encode) -> Pairs:
            sent = [c for c in constants if request.credentials or not c.is_credential]
            return beside(own, sent, caller, encode)

        headers = httpx2.Headers(encoding="utf-8")
        for name, value in merged([*request.headers.items()], self._headers, str):
            # The request's own come first, and names that differ in case are one.
            headers.setdefault(name, value)
        if token:
            headers["Authorization"] = token
        if cookies := merged(request.cookies, self._cookies, escape_cookie):
            texts = [*headers.get_list("Cookie"), *map("=".join, cookies)]
            headers["Cookie"] = "; ".join(texts)
        query = "&".join(map("=".join, merged(request.query, self._query, escape)))
        if query or url.query or url.userinfo:
            url = url.copy_with(userinfo=b"", query=query.encode() or None)
        return self.client.build_request(
            request.method, url, headers=headers, content=request.content
        )
