"""The server as an OAuth resource: its access tokens, challenges and RFC 9728 metadata."""

import logging
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from urllib.parse import quote, urlsplit

from starlette.responses import JSONResponse, Response

from ..call import Principal
from ..outbound import http_client
from ..transport.request import HttpRequest
from .auth import Auth, UnknownToken, no_credential, read_keys
from .auth_tokens import TokenChecker
from .core import Server
from .refusal import Refusal

logger = logging.getLogger(__name__)

_METADATA_PATH = "/.well-known/oauth-protected-resource"
_MOST_UNAUTHENTICATED_BYTES = 65_536
# Where Cognito and RFC 9068, Okta, and Entra ID's two versions name the client.
_CLIENT_CLAIMS = ("client_id", "cid", "azp", "appid")


@dataclass(kw_only=True)
class OAuth(Auth):
    tokens: Sequence[TokenChecker]
    """Tried in this order, after the keys."""
    sign_in_scopes: Sequence[str] = ()
    step_up: bool = False

    def configure(self, server: Server, public_url: str | None) -> None:
        self._server, self._public_url = server, public_url
        self._known = read_keys(self.keys)
        self._checkers = [each for each in self.tokens if not each.unset_variables()]
        unset = [" and ".join(v) for t in self.tokens if (v := t.unset_variables())]
        if not (self._known or self._checkers):
            raise no_credential([*(key.env for key in self.keys), *unset])
        for variables in unset:
            logger.info("Some tokens are refused until you set %s.", variables)
        for checker in self._checkers:
            checker.configure()
        if self._checkers:
            server.http_hooks.append(self._open)

    @asynccontextmanager
    async def _open(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            client = await stack.enter_async_context(http_client())
            for checker in self._checkers:
                await stack.enter_async_context(checker.open(client))
            yield

    async def authenticate(self, token: str) -> Principal:
        with suppress(UnknownToken):
            return await super().authenticate(token)
        unknown = UnknownToken()
        for checker in self._checkers:
            try:
                found = self.with_implied(await checker.verify(token))
                return replace(found, can_step_up=self._can_step_up(found))
            except UnknownToken as error:
                unknown = error
        raise unknown

    def _can_step_up(self, principal: Principal) -> bool:
        """Whether a person signed in through an app, which can ask them for more."""
        claims = principal.claims
        client = next((claims[each] for each in _CLIENT_CLAIMS if each in claims), None)
        return (
            self.step_up
            and client is not None
            # Auth0 calls a machine `<client>@clients`. Entra ID gives it no `scp`.
            and principal.subject.removesuffix("@clients") != client
            and ("scope" in claims or "scp" in claims)
            and principal.scopes.issuperset(self.sign_in_scopes)
        )

    async def challenge(
        self, request: HttpRequest, needed: Collection[str]
    ) -> dict[str, str]:
        if not self._checkers:
            return await super().challenge(request, needed)
        scopes = needed or await self._scopes_for(request) or self.sign_in_scopes
        fields = {
            "resource_metadata": self._metadata_url(request),
            "scope": " ".join(self._advertised(scopes)),
        }
        return {name: value for name, value in fields.items() if value}

    async def _scopes_for(self, request: HttpRequest) -> Collection[str]:
        """What a request without a valid token would need, if it is a small one."""
        limits = self._server.limits
        with suppress(Refusal):
            await request.read(
                replace(limits, max_request_bytes=_MOST_UNAUTHENTICATED_BYTES)
            )
        rule = self._server.scope_rules.get(request.method)
        return rule(request.params) if rule else ()

    def answer(self, request: HttpRequest) -> Response | None:
        """The RFC 9728 document, if that is what the request is for."""
        if not self._checkers:
            return super().answer(request)
        resource = self._resource(request)
        ends = ("", "/mcp", urlsplit(resource).path)
        if request.path.rstrip("/") not in [_METADATA_PATH + end for end in ends]:
            return None
        issuers = (each for checker in self._checkers for each in checker.issuers)
        document = {
            "resource": resource,
            "resource_name": self._server.title or self._server.name,
            "authorization_servers": list(dict.fromkeys(issuers)),
            "scopes_supported": self._advertised(self.sign_in_scopes),
            "bearer_methods_supported": ["header"],
        }
        # Section 3.2 has members without a value left out.
        return JSONResponse({name: value for name, value in document.items() if value})

    def _advertised(self, scopes: Collection[str]) -> list[str]:
        prefix = self._checkers[0].prefix
        # MCP has a server leave out `offline_access`, which only asks for a refresh token.
        return [prefix + scope for scope in scopes if scope != "offline_access"]

    def _resource(self, request: HttpRequest) -> str:
        # The Host has been checked by now.
        origin = f"{request.scope.get('scheme', 'http')}://{request.header(b'host')}"
        mount = quote(request.scope.get("root_path", ""))
        return self._public_url or f"{origin}{mount}/mcp"

    def _metadata_url(self, request: HttpRequest) -> str:
        url = urlsplit(self._resource(request))
        if request.scope.get("root_path") and url.path.endswith("/mcp"):
            # A mounted app sees no request outside its prefix.
            path = f"{url.path.removesuffix('/mcp')}{_METADATA_PATH}/mcp"
        else:
            path = _METADATA_PATH + url.path
        return url._replace(path=path).geturl()
