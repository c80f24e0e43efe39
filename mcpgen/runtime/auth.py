"""The spec's `auth`: who a bearer token stands for."""

import hashlib
import hmac
import os
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from .call import Principal
from .errors import StartupError
from .settings import Settings, expand


@dataclass(frozen=True)
class Key:
    env: str
    subject: str
    scopes: Sequence[str] = ()
    claims: Mapping[str, Any] = field(default_factory=dict)


class Auth:
    def __init__(self, keys: Sequence[Key] = ()) -> None:
        self._keys = keys
        self._known: list[tuple[bytes, Principal]] = []

    @asynccontextmanager
    async def open(self, settings: Settings) -> AsyncIterator[None]:
        self._known = [
            (
                _digest(secret),
                Principal(expand(key.subject), frozenset(key.scopes), key.claims),
            )
            for key in self._keys
            if (secret := os.environ.get(key.env, "").strip())
        ]
        if not self._known:
            names = " or ".join(key.env for key in self._keys)
            raise StartupError(f"No credential is configured. Set {names}.")
        yield

    async def authenticate(self, token: str) -> Principal | None:
        digest = _digest(token)
        matches = [
            who for known, who in self._known if hmac.compare_digest(known, digest)
        ]
        return matches[0] if matches else None


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()
