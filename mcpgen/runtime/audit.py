"""One JSON line on stderr for each call."""

import json
import sys
import time
from datetime import UTC, datetime

from .call import Call, JsonObject
from .settings import Settings


class Audit:
    def __init__(self, server: str, settings: Settings) -> None:
        self._server = server
        self.enabled = settings.flag("AUDIT") is not False
        self._with_arguments = settings.flag("AUDIT_ARGUMENTS")

    def record(
        self, kind: str, call: Call, outcome: str, started: float, arguments: object
    ) -> None:
        """`started` is a reading of `time.perf_counter()`."""
        if not self.enabled:
            return
        line: JsonObject = {
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "server": self._server,
            "subject": call.principal.subject if call.principal else None,
            kind: call.name,
            "outcome": outcome,
            "duration_ms": round((time.perf_counter() - started) * 1000, 1),
        }
        if call.approval_id:
            line["approval_id"] = call.approval_id
        if self._with_arguments:
            line["arguments"] = arguments
        sys.stderr.write(json.dumps(line) + "\n")
