"""Checks opaque access tokens by asking their issuer, as RFC 7662 describes."""

import asyncio
import re
import time
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from urllib.parse import quote_plus

import anyio
import httpx2

from ..call import JsonObject, Principal
from ..settings import expand
from .auth import BadToken, UnknownToken
from .auth_issuer import (
    FAULTS,
    REPLY_SECONDS,
    configured_url,
    discover,
    json_object,
    log_fault,
    unavailable,
)
from .auth_tokens import TokenChecker

_MOST_CACHED = 10_000
_TOKEN = re.compile(r"[!-~]{1,8192}")


@dataclass(frozen=True)
class _Lookup:
    """One request to the issuer, which all calls with that token wait for."""

    claims: asyncio.Task[JsonObject | None]
    started: float = field(default_factory=time.monotonic)


@dataclass(kw_only=True)
class Introspection(TokenChecker):
    client_id: str
    client_secret: str = field(repr=False)
    url: str = ""
    cache_seconds: float = 30

    def configure(self) -> None:
        super().configure()
        if expand(self.url).strip():
            self._url = configured_url(self.url, "auth.introspection.url")
        else:
            self._url = ""  # The issuer's metadata gives it at first use.
            configured_url(self.issuers[0], "auth.introspection.issuer")
        # RFC 6749 has both form-encoded before they go into the header.
        self._credentials = httpx2.BasicAuth(
            quote_plus(expand(self.client_id).strip()),
            quote_plus(expand(self.client_secret).strip()),
        )
        self._lookups: OrderedDict[str, _Lookup] = OrderedDict()

    @asynccontextmanager
    async def open(self, client: httpx2.AsyncClient) -> AsyncIterator[None]:
        self._client = client
        try:
            yield
        finally:
            for lookup in self._lookups.values():
                lookup.claims.cancel()

    async def verify(self, token: str) -> Principal:
        if not _TOKEN.fullmatch(token):
            raise UnknownToken
        # Shielded, so that one client that hangs up does not fail the others.
        claims = await asyncio.shield(self._lookup(token).claims)
        if claims is None:
            raise unavailable()
        if claims.get("active") is not True:
            raise BadToken("The key or token is not known, or is no longer valid")
        claims = {"iss": self.issuers[0]} | claims
        if claims["iss"] != self.issuers[0]:
            raise BadToken("The token is from another issuer")
        return self.principal(token, claims)

    def _lookup(self, token: str) -> _Lookup:
        lookups, oldest = self._lookups, time.monotonic() - self.cache_seconds
        while lookups and (
            len(lookups) >= _MOST_CACHED
            or next(iter(lookups.values())).started <= oldest
        ):
            lookups.popitem(last=False)
        if token not in lookups:
            lookups[token] = _Lookup(asyncio.create_task(self._ask(token)))
        return lookups[token]

    async def _ask(self, token: str) -> JsonObject | None:
        """None if the issuer gives no answer, which is not cached."""
        try:
            with anyio.fail_after(REPLY_SECONDS):
                self._url = self._url or await discover(
                    self._client, self.issuers[0], "introspection_endpoint"
                )
                reply = await self._client.post(
                    self._url,
                    data={"token": token, "token_type_hint": "access_token"},
                    headers={"Accept": "application/json"},
                    auth=self._credentials,
                )
            return json_object(reply)
        except FAULTS as error:
            log_fault("check a token by auth.introspection", error)
            self._lookups.pop(token, None)
            return None
