"""An HTTP request that is turned away before the SDK sees it."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from starlette.responses import JSONResponse

from ..call import JsonObject


@dataclass(eq=False)
class Refusal(Exception):
    status: int
    outcome: str
    """The `outcome` of the audit line."""
    message: str
    _: KW_ONLY
    code: int | None = None
    """The JSON-RPC error code, where that is not the status."""
    data: JsonObject | None = None
    headers: Mapping[str, str] = field(default_factory=dict)

    def response(self, request_id: object) -> JSONResponse:
        """As a JSON-RPC error, since clients show its message for any HTTP status."""
        error: JsonObject = {"code": self.code or self.status, "message": self.message}
        if self.data:
            error["data"] = self.data
        known = request_id if type(request_id) in (str, int) else None
        body = {"jsonrpc": "2.0", "id": known, "error": error}
        return JSONResponse(body, self.status, self.headers)


def retry_later(status: int, outcome: str, reason: str, seconds: int) -> Refusal:
    wait = "1 second" if seconds == 1 else f"{seconds} seconds"
    return Refusal(
        status,
        outcome,
        f"{reason} Nothing was done. Retry in {wait}.",
        data={"retryAfterSeconds": seconds},
        headers={"Retry-After": str(seconds)},
    )
