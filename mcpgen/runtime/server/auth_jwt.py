"""Checks signed access tokens against the keys that their issuer publishes."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import anyio
import httpx2
import jwt
from jwt.algorithms import OKPAlgorithm

from ..call import JsonObject, Principal
from ..settings import expand
from .auth import BadToken, UnknownToken
from .auth_issuer import (
    FAULTS,
    REPLY_SECONDS,
    configured_url,
    discover,
    fetch_json,
    log_fault,
    unavailable,
)
from .auth_tokens import TokenChecker

# By key type. With no shared-secret algorithm, a public key cannot pass for a secret.
_ALGORITHMS = {
    "RSA": ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512"),
    "EC": ("ES256", "ES384", "ES512"),
    "OKP": ("EdDSA", "Ed25519", "Ed448"),
}
_FRESH_SECONDS = 300
_OUTAGE_SECONDS = 24 * 3600
_PAUSE_SECONDS = 2

_signatures = jwt.PyJWS()
# RFC 9864 names EdDSA after its curve.
for _curve in {"Ed25519", "Ed448"} - {*_signatures.get_algorithms()}:
    _signatures.register_algorithm(_curve, OKPAlgorithm())


@dataclass(kw_only=True)
class Jwt(TokenChecker):
    jwks_url: str = ""

    def configure(self) -> None:
        super().configure()
        if expand(self.jwks_url).strip():
            keys = KeySet(url=configured_url(self.jwks_url, "auth.jwt.jwks_url"))
            self._keys = dict.fromkeys(self.issuers, keys)
        else:
            # Each issuer has keys of its own, so that none can sign for another.
            self._keys = {
                each: KeySet(issuer=configured_url(each, "auth.jwt.issuer"))
                for each in self.issuers
            }

    @asynccontextmanager
    async def open(self, client: httpx2.AsyncClient) -> AsyncIterator[None]:
        self._client = client
        renewing = asyncio.create_task(self._renew_keys())
        try:
            yield
        finally:
            renewing.cancel()

    async def _renew_keys(self) -> None:
        """In the background, so that no call waits for keys that it already has."""
        while True:
            await anyio.sleep(_FRESH_SECONDS)
            for keys in {*self._keys.values()}:
                await keys.refresh(self._client)

    async def verify(self, token: str) -> Principal:
        try:
            parts = jwt.decode_complete(token, options={"verify_signature": False})
        except (jwt.PyJWTError, ValueError, RecursionError):
            raise UnknownToken from None
        header, claims = parts["header"], parts["payload"]
        if claims.get("iss") not in self.issuers:
            raise UnknownToken("The token is from another issuer")
        if not any(header.get("alg") in each for each in _ALGORITHMS.values()):
            raise BadToken("The token is not signed with a public-key algorithm")
        keys = self._keys[claims["iss"]]
        if not (
            _is_signed(token, header, await keys.current(self._client))
            or _is_signed(token, header, await keys.after_a_miss(self._client))
        ):
            raise BadToken("No key of the issuer fits the token's signature")
        # RFC 8725 has each kind of token name itself, such as `logout+jwt`.
        kind = str(header.get("typ")).lower().removeprefix("application/")
        if kind.endswith("+jwt") and kind != "at+jwt":
            raise BadToken("This is not an access token")
        if "exp" not in claims:
            raise BadToken("The token never expires")
        return self.principal(token, claims, typed_as_access=kind == "at+jwt")


@dataclass(frozen=True)
class PublicKey:
    id: object
    algorithms: list[str]
    material: Any


def _is_signed(token: str, header: JsonObject, keys: list[PublicKey]) -> bool:
    for key in keys:
        if header["alg"] in key.algorithms and header.get("kid") in (key.id, None):
            try:
                _signatures.decode(token, key.material, key.algorithms)
            except (jwt.PyJWTError, TypeError, ValueError):
                continue
            return True
    return False


class KeySet:
    """The keys at a URL, or at the one that an issuer's metadata gives."""

    def __init__(self, *, url: str = "", issuer: str = "") -> None:
        self._url = url
        self._issuer = issuer
        self._keys: list[PublicKey] = []
        self._published: object = None
        self._fetched_at = self._paused_until = -math.inf
        self._fetching = anyio.Lock()
        self._attempts = 0

    async def current(self, client: httpx2.AsyncClient) -> list[PublicKey]:
        """The keys that are held, or else new ones. Raises Refusal without either."""
        if time.monotonic() - self._fetched_at > _OUTAGE_SECONDS:
            await self.refresh(client)
            if time.monotonic() - self._fetched_at > _OUTAGE_SECONDS:
                raise unavailable()
        return self._keys

    async def after_a_miss(self, client: httpx2.AsyncClient) -> list[PublicKey]:
        """Asks again, since the issuer may have begun to sign with a new key."""
        before = self._published
        # Forged tokens must not turn into a flood of requests to the issuer.
        if await self.refresh(client) and self._published == before:
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
        return self._keys

    async def refresh(self, client: httpx2.AsyncClient) -> bool:
        """Callers that overlap share one request. True for the one that made it."""
        attempts = self._attempts
        async with self._fetching:
            if attempts != self._attempts or time.monotonic() < self._paused_until:
                return False
            try:
                with anyio.fail_after(REPLY_SECONDS):
                    url = self._url or await discover(client, self._issuer, "jwks_uri")
                    published = await fetch_json(client, url)
                self._keys = _usable(published)
                self._published, self._fetched_at = published, time.monotonic()
            except FAULTS as error:
                log_fault("get the keys for auth.jwt", error)
                self._paused_until = time.monotonic() + _PAUSE_SECONDS
            self._attempts += 1
            return True


def _usable(published: JsonObject) -> list[PublicKey]:
    if not isinstance(entries := published.get("keys"), list):
        raise ValueError("the reply is not a JSON Web Key Set")  # noqa: TRY004
    keys = []
    for entry in entries:
        try:
            family = _ALGORITHMS[entry["kty"]]
            algorithms = [each for each in family if entry.get("alg", each) == each]
            if algorithms and entry.get("use", "sig") == "sig":
                if entry["kty"] == "OKP":
                    algorithms = ["EdDSA", entry["crv"]]
                material = jwt.PyJWK(entry, family[0]).key
                keys.append(PublicKey(entry.get("kid"), algorithms, material))
        except (jwt.PyJWTError, LookupError, TypeError, ValueError):
            continue  # RFC 7517 has a reader skip the keys that it cannot use.
    return keys
