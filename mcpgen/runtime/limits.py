"""Caps on what one call may cost."""

from dataclasses import dataclass

from .settings import Settings


@dataclass(frozen=True)
class Limits:
    timeout_seconds: float = 60
    max_request_bytes: int = 4 * 2**20
    max_nesting: int = 64
    max_result_bytes: int = 4 * 2**20

    def overridden_by(self, settings: Settings) -> "Limits":
        return Limits(
            settings.number("TIMEOUT_SECONDS", self.timeout_seconds),
            int(settings.number("MAX_REQUEST_BYTES", self.max_request_bytes)),
            int(settings.number("MAX_NESTING", self.max_nesting)),
            int(settings.number("MAX_RESULT_BYTES", self.max_result_bytes)),
        )
