"""One JSON line on stderr for each call, and for each request that is refused."""

import json
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime

from ..call import Call, JsonObject, Principal
from ..settings import Settings
from . import log

_KINDS = {"tools/call": "tool", "prompts/get": "prompt"}


def summary(method: str, params: Mapping[str, object]) -> JsonObject:
    """What a request asked for, without any argument."""
    asked: JsonObject = {"method": method[:200]} if method else {}
    if method in _KINDS and isinstance(name := params.get("name"), str):
        asked[_KINDS[method]] = name[:200]
    return asked


class Audit:
    """`started` is always a reading of `time.perf_counter()`."""

    def __init__(self, server: str, settings: Settings) -> None:
        self._server = server
        self.enabled = settings.flag("AUDIT") is not False
        self._with_arguments = settings.flag("AUDIT_ARGUMENTS")

    def record(self, kind: str, call: Call, outcome: str, started: float) -> None:
        details: JsonObject = {kind: call.name}
        if call.approval_id:
            details["approval_id"] = call.approval_id
        if self._with_arguments:
            details["arguments"] = (call.request.params or {}).get("arguments")
        self.write(call.principal, details, outcome, started)

    def write(
        self, who: Principal | None, details: JsonObject, outcome: str, started: float
    ) -> None:
        if not self.enabled:
            return
        line = {
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "server": self._server,
            "subject": who.subject if who else None,
            **details,
            "outcome": outcome,
            "duration_ms": round((time.perf_counter() - started) * 1000, 1),
        }
        # An application that embeds the server may have set a stream of its own.
        stream = log.stderr if sys.stderr is sys.__stderr__ else sys.stderr
        # One write, so that the lines of several workers do not mix.
        with suppress(OSError, ValueError):
            stream.write(json.dumps(line) + "\n")
