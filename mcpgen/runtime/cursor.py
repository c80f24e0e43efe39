"""A place in a list, as opaque text that any process can take up again.

A cursor is checked against damage and mix-ups, not against forgery. So whatever is
read from one must be bound or encoded like any argument.
"""

import base64
import hashlib
import json
from typing import Any

from .call import Call, JsonObject
from .errors import ToolError
from .placeholders import with_whole_numbers

ARGUMENT = "cursor"
_CHECK_BYTES = 6


def write_cursor(position: object, arguments: JsonObject, call: Call) -> str:
    """`position` is JSON data. The cursor fits this tool and these arguments only."""
    body = json.dumps(position, separators=(",", ":")).encode()
    packed = _checksum(body, arguments, call) + body
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def read_cursor(arguments: JsonObject, call: Call) -> Any:
    """The position in the argument `cursor`, or None on the first page."""
    if not (text := arguments.get(ARGUMENT)):
        return None
    try:
        packed = base64.urlsafe_b64decode(text + "==")
        position = json.loads(packed[_CHECK_BYTES:])
    except (ValueError, RecursionError):
        raise bad_cursor() from None
    if write_cursor(position, arguments, call) != text:
        raise bad_cursor()
    return position


def bad_cursor() -> ToolError:
    return ToolError(
        "This cursor is damaged, or came from a call with other arguments. "
        "Start again without `cursor`."
    )


def _checksum(body: bytes, arguments: JsonObject, call: Call) -> bytes:
    # What an earlier step gives, such as the time or a token, may differ with each page.
    given = arguments if call.arguments is None else call.arguments
    others = {name: value for name, value in given.items() if name != ARGUMENT}
    context = json.dumps([call.name, with_whole_numbers(others)], sort_keys=True)
    return hashlib.sha256(context.encode() + body).digest()[:_CHECK_BYTES]
