"""The spec's `auth`: who a bearer token stands for."""

import hashlib
import hmac
import json
import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from starlette.responses import JSONResponse, Response

from ..call import Principal
from ..errors import StartupError
from ..settings import Settings, expand
from ..transport.request import HttpRequest
from .core import PRINCIPAL, Server, insufficient_scope
from .refusal import Refusal

_NO_SIGN_IN = (
    "The key is missing or wrong. This server has no OAuth sign-in: send its key as "
    "`Authorization: Bearer <key>`."
)


class BadToken(Exception):
    """Its text goes into the challenge, so it never quotes the token."""


class UnknownToken(BadToken):
    """Not of this kind or from this issuer. Another check may still know it."""

    def __init__(self, reason: str = "The key or token is not known") -> None:
        super().__init__(reason)


@dataclass(frozen=True)
class Key:
    env: str
    subject: str
    scopes: Sequence[str] = ()
    claims: Mapping[str, Any] = field(default_factory=dict)

    def principal(self) -> Principal:
        scopes = frozenset(map(expand, self.scopes))
        return Principal(expand(self.subject), scopes, _expanded(self.claims))


@dataclass(kw_only=True)
class Auth:
    """Bearer keys. A server that takes access tokens too has the subclass `OAuth`."""

    keys: Sequence[Key] = ()
    implies: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a scope, all that it brings with it, directly or not."""

    def configure(self, server: Server, public_url: str | None) -> None:
        """Reads the environment. Whatever is not configured admits nobody."""
        self._server, self._known = server, read_keys(self.keys)
        if not self._known:
            raise no_credential([key.env for key in self.keys])

    def local_principal(self, settings: Settings) -> Principal:
        """Whoever starts the process has every scope, unless they name fewer."""
        try:
            claims = json.loads(settings.text("CLAIMS") or "{}")
        except ValueError:
            claims = None
        if not isinstance(claims, dict):
            raise StartupError(f"{settings.variable('CLAIMS')} must be a JSON object.")
        subject, scopes = str(claims.get("sub", "local")), settings.items("SCOPES")
        return self.with_implied(Principal(subject, frozenset(scopes), claims))

    async def identify(self, request: HttpRequest) -> Principal:
        """Raises Refusal for a request without a valid key or token."""
        scheme, _, token = (request.header(b"authorization") or "").partition(" ")
        message = "Send a key or token as `Authorization: Bearer <token>`."
        fields = {}  # RFC 6750 has the challenge name no error when no token came.
        if scheme.lower() == "bearer" and token.strip():
            try:
                return await self.authenticate(token.strip())
            except BadToken as error:
                message = f"invalid_token: {error}."
                fields = {"error": "invalid_token", "error_description": str(error)}
        headers = self._headers(fields | await self.challenge(request, ()))
        raise Refusal(401, "unauthenticated", message, headers=headers)

    async def require(self, request: HttpRequest, needed: Collection[str]) -> None:
        """Raises Refusal unless the identified caller has these scopes."""
        held = request.scope[PRINCIPAL].scopes
        if missing := [each for each in needed if each not in held]:
            fields = await self.challenge(request, needed)
            headers = self._headers({"error": "insufficient_scope"} | fields)
            message = insufficient_scope(missing)
            raise Refusal(403, "forbidden", message, headers=headers)

    def _headers(self, fields: dict[str, str]) -> dict[str, str]:
        fields = fields or {"realm": self._server.name}
        listed = ", ".join(f'{name}="{value}"' for name, value in fields.items())
        return {"WWW-Authenticate": f"Bearer {listed}"}

    async def authenticate(self, token: str) -> Principal:
        """Raises BadToken."""
        digest, found = _digest(token), None
        # No early exit, so that the time taken does not tell which key matched.
        for known, principal in self._known:
            if hmac.compare_digest(known, digest):
                found = principal
        if found is None:
            raise UnknownToken
        return self.with_implied(found)

    def with_implied(self, principal: Principal) -> Principal:
        implied = [self.implies[s] for s in principal.scopes if s in self.implies]
        if not implied:
            return principal
        return replace(principal, scopes=principal.scopes.union(*implied))

    async def challenge(
        self, request: HttpRequest, needed: Collection[str]
    ) -> dict[str, str]:
        """The fields of `WWW-Authenticate` that say what the client must get."""
        return {"scope": " ".join(needed)} if needed else {}

    def answer(self, request: HttpRequest) -> Response | None:
        """For the addresses that a client tries after a 401."""
        if request.path not in ("/register", "/authorize", "/token"):
            return None
        # In OAuth's form, which a client shows to the person.
        error = {"error": "invalid_request", "error_description": _NO_SIGN_IN}
        return JSONResponse(error, 400)


def no_credential(ways: Sequence[str]) -> StartupError:
    return StartupError(f"No credential is configured. Set {', or '.join(ways)}.")


def read_keys(keys: Sequence[Key]) -> list[tuple[bytes, Principal]]:
    """Each key that is set, as its digest and its caller."""
    holders: dict[bytes, Key] = {}
    for key in keys:
        if secret := os.environ.get(key.env, "").strip():
            first = holders.setdefault(_digest(secret), key)
            if first is not key:
                raise StartupError(
                    f"{first.env} and {key.env} hold the same key. Give each its own."
                )
    return [(digest, key.principal()) for digest, key in holders.items()]


def _expanded(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _expanded(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_expanded(item) for item in value]
    return expand(value) if isinstance(value, str) else value


def _digest(secret: str) -> bytes:
    return hashlib.blake2s(secret.encode("utf-8", "surrogateescape")).digest()
