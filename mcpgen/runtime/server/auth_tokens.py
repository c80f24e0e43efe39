"""What an access token's claims must say, whether it is signed or looked up."""

import math
import os
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

import httpx2

from ..call import JsonObject, Principal
from ..claims import value_at
from ..errors import StartupError
from ..settings import VARIABLE, expand
from .auth import BadToken

_CLOCK_SKEW_SECONDS = 60
_SCHEME_AND_HOST = re.compile(r"^https?://[^/?#]*", re.IGNORECASE)
# Values of `typ` (Keycloak), `token_use` (Cognito) and `token_type` (RFC 7662).
_ACCESS_KINDS = {"bearer", "access", "access_token"}
_OTHER_KINDS = {"id", "id_token", "refresh", "refresh_token", "offline", "logout"}


@dataclass(kw_only=True)
class TokenChecker(ABC):
    """What the spec's `jwt` and `introspection` share."""

    issuer: str | Sequence[str]
    audience: str | Sequence[str]
    audience_claim: str = "aud"
    scopes_from: Sequence[str] = ()
    scope_prefix: str = ""

    def unset_variables(self) -> list[str]:
        """The environment variables that must be set before any token is accepted."""
        needed = []
        for name, written in vars(self).items():
            texts = _as_list(written) if isinstance(written, str | list) else []
            unset = [
                match
                for text in texts
                for match in VARIABLE.finditer(text)
                if match["name"] and not os.environ.get(match["name"])
            ]
            # `${NAME:-}` may be empty, unless that leaves no issuer or no audience.
            lacking = [match for match in unset if match["default"] is None]
            if not lacking and name in ("issuer", "audience") and not _filled(texts):
                lacking = unset
            needed += [match["name"] for match in lacking]
        return list(dict.fromkeys(needed))

    def configure(self) -> None:
        """Reads the environment. Raises StartupError."""
        self.issuers = _filled(self.issuer)
        self.prefix = expand(self.scope_prefix).strip()
        if not re.fullmatch(r"[!#-\[\]-~]*", self.prefix):
            raise StartupError(
                "`scope_prefix` cannot hold a space, quote or backslash."
            )
        self._audiences = {_canonical(each) for each in _filled(self.audience)}
        self._audience_claim = expand(self.audience_claim)
        self._scope_claims = _filled(self.scopes_from)

    @abstractmethod
    def open(self, client: httpx2.AsyncClient) -> AbstractAsyncContextManager[None]:
        """Entered at start-up and left at shut-down."""

    @abstractmethod
    async def verify(self, token: str) -> Principal:
        """Raises BadToken, or Refusal while the issuer cannot be reached."""

    def principal(
        self, token: str, claims: JsonObject, *, typed_as_access: bool = False
    ) -> Principal:
        """The caller, from claims that the issuer has vouched for. Raises BadToken."""
        if not _is_access_token(claims, typed_as_access):
            raise BadToken("This is not an access token")
        if claims.get("cnf") or str(claims.get("token_type")).lower() == "dpop":
            raise BadToken("A token that is bound to a key is not a bearer token")
        _check_times(claims)
        audiences = _as_list(value_at(claims, self._audience_claim))
        if not audiences:
            raise BadToken("The token names no audience")
        if self._audiences.isdisjoint(map(_canonical, audiences)):
            raise BadToken("The token is for another audience")
        subject = claims.get("sub") or claims.get("client_id") or claims.get("azp")
        if type(subject) not in (str, int):
            raise BadToken("The token has no subject")
        return Principal(str(subject), self._scopes(claims), claims, token=token)

    def _scopes(self, claims: JsonObject) -> frozenset[str]:
        granted = [claims.get("scope", claims.get("scp"))]
        granted += [value_at(claims, name) for name in self._scope_claims]
        return frozenset(
            scope.removeprefix(self.prefix)
            for each in granted
            for scope in (each.split() if isinstance(each, str) else _as_list(each))
        )


def _is_access_token(claims: JsonObject, typed_as_access: bool) -> bool:
    """An issuer signs ID, refresh and logout tokens too, with the same keys."""
    kinds = {
        str(claims.get(each)).lower() for each in ("typ", "token_use", "token_type")
    }
    if kinds & _OTHER_KINDS:
        return False
    if typed_as_access or kinds & _ACCESS_KINDS:
        return True
    if not claims.keys().isdisjoint(("at_hash", "c_hash", "events")):
        return False
    if "scope" in claims or "scp" in claims:
        return True
    # Entra ID gives a person's access token `scp`, and an app's has no user name.
    from_entra = "tid" in claims and "preferred_username" in claims
    return not (from_entra or "nonce" in claims)


def _check_times(claims: JsonObject) -> None:
    try:
        # Some issuers write these numbers as text.
        times = {k: float(claims[k]) for k in ("exp", "nbf", "iat") if k in claims}
    except (TypeError, ValueError, OverflowError):
        raise BadToken("The token is malformed") from None
    if not all(map(math.isfinite, times.values())):
        raise BadToken("The token is malformed")
    now = time.time()
    if times.pop("exp", math.inf) <= now:
        raise BadToken("The token has expired")
    if max(times.values(), default=0) > now + _CLOCK_SKEW_SECONDS:
        raise BadToken("The token is not valid yet")


def _as_list(value: object) -> list[str]:
    items = value if isinstance(value, list | tuple) else [value]
    return [str(each) for each in items if type(each) in (str, int)]


def _filled(written: str | Sequence[str]) -> list[str]:
    return [text for each in _as_list(written) if (text := expand(each).strip())]


def _canonical(audience: str) -> str:
    """The case of a URL's scheme and host does not matter."""
    return _SCHEME_AND_HOST.sub(lambda match: match[0].lower(), audience)
