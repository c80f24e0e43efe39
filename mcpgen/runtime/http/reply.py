"""What an API's reply holds, and what to say when it is a failure."""

import html
import json
import math
import re
from contextlib import suppress
from typing import Any

import httpx2
from pydantic_core import from_json

from ..errors import shortened
from .messages import Incoming
from .secrets import Secrets

_EXCERPT_LENGTH = 500
_SEARCHED_LENGTH = 200_000
_LONGEST_SECRET = 20_000
_MARKUP = re.compile(
    r"<(script|style)\b.*?(</\1\s*>|$)|<[^<>]*>", re.IGNORECASE | re.DOTALL
)
_TEXT_TYPE = re.compile(r"text/.*|.*(json|xml|yaml|javascript|urlencoded|graphql)|")
_JSON_TYPE = re.compile(r".*[/+-]json")
# The group is half of a surrogate pair. The rest is matched only to step over it.
_HALF_CHARACTER = re.compile(
    r"\\(?:\\|u[dD][89abAB]..\\u[dD][c-fC-F]..|(u[dD][89a-fA-F]..))"
)
_ALL_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_ID_PARAMETER = re.compile(r"(id|ID|[^=]*([-_]id|Id))=.*")
_OWN_CREDENTIALS = "The server's own credentials were refused; tell its operator."


class Decimals(dict[str, float]):
    """The numbers of a reply that a float does not spell as the API did, by their text."""

    def __missing__(self, text: str) -> float:
        if repr(number := float(text)) != text:
            self[text] = number
        return number


def media_type(reply: Incoming) -> str:
    header: str = reply.response.headers.get("Content-Type", "")
    return header.partition(";")[0].strip().lower()


def is_json(reply: Incoming) -> bool:
    return bool(_JSON_TYPE.fullmatch(media_type(reply)))


def is_text(reply: Incoming) -> bool:
    """By its media type alone. A reply that states none is text."""
    return bool(_TEXT_TYPE.fullmatch(media_type(reply)))


def status_line(reply: Incoming) -> str:
    phrase = httpx2.codes.get_reason_phrase(reply.status)
    return f"{reply.status} {phrase}".rstrip()


def text_of(reply: Incoming) -> str:
    text = reply.body.decode(reply.response.encoding or "utf-8", "replace")
    return text.removeprefix("\ufeff")


def flawless_json_of(reply: Incoming) -> Any:
    """As `json_of`, in half the time and less memory.

    Raises ValueError for a BOM, NaN, half a character or 200 levels of nesting too.
    """
    if (reply.response.encoding or "utf-8").lower() != "utf-8":
        raise ValueError("not UTF-8")
    return from_json(reply.body, allow_inf_nan=False)


def json_of(reply: Incoming, decimals: Decimals | None = None) -> Any:
    """Raises ValueError if the body is not JSON."""
    # An API that shortens text may cut an emoji in half, which is not Unicode.
    text = _HALF_CHARACTER.sub(lambda m: "?" if m[1] else m[0], text_of(reply))
    parse_float = float if decimals is None else decimals.__getitem__
    try:
        return json.loads(text, parse_float=parse_float, parse_constant=lambda _: None)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def parsed_size(reply: Incoming, decimals: Decimals | None) -> int:
    """Roughly the bytes of memory that `json_of` will take."""
    count = reply.body.count
    size = 200 * count(b"{") + 80 * count(b"[") + 40 * count(b",")
    if decimals is not None:
        size += 150 * reply.body.translate(_ALL_ZEROS).count(b"0.0")
    return size


def excerpt(reply: Incoming, secrets: Secrets) -> str:
    text = text_of(reply) if is_text(reply) else ""
    is_cut = len(text) > _SEARCHED_LENGTH
    if not is_cut:
        with suppress(ValueError):
            # Written anew, it has letters in place of escapes such as \u00e9.
            text = json.dumps(json_of(reply), ensure_ascii=False)
    text = secrets.hide(text[:_SEARCHED_LENGTH])
    if is_cut:
        text = text[:-_LONGEST_SECRET]  # Half a secret would not have been found.
    if "html" in media_type(reply):
        text = _MARKUP.sub(" ", text)
    if media_type(reply).endswith(("html", "xml")):
        text = secrets.hide(html.unescape(text))
    return shortened(" ".join(text.split()), _EXCERPT_LENGTH)


def location_of(reply: Incoming, secrets: Secrets) -> str:
    """Many APIs give a new record's id only as an address. Empty if there is none."""
    # The host is the operator's business, and a query may hold a signature.
    header = reply.response.headers.get("Location", "")
    path, _, query = re.sub(r"^(\w+:)?//[^/?]*|#.*", "", header).partition("?")
    ids = "&".join(filter(_ID_PARAMETER.fullmatch, query.split("&")))
    return shortened(secrets.hide(f"{path}?{ids}" if ids else path), _EXCERPT_LENGTH)


def success_text(reply: Incoming, secrets: Secrets) -> str:
    """For a reply with no body."""
    location = location_of(reply, secrets)
    return f"Done: {status_line(reply)}." + (location and f" Location: {location}")


def failure_text(reply: Incoming, secrets: Secrets, *, quote: bool = True) -> str:
    """The rest of a sentence that starts with who answered."""
    text = f"answered {status_line(reply)}"
    if following := reply.response.next_request:
        # The body of a redirect repeats its address, which may be signed.
        text += ". That redirect is not followed; tell the server's operator"
        if following.url.host != reply.response.url.host:
            text += f". A download from {following.url.host} needs `redirect_hosts`"
    elif quote and (detail := excerpt(reply, secrets)):
        text += f": {detail.removesuffix('.')}"
    if reply.status == 401 and not reply.from_storage:
        return f"{text}. {_OWN_CREDENTIALS}"
    if (seconds := reply.retry_after) and math.isfinite(seconds):
        return f"{text}. Try again in {math.ceil(seconds)} seconds."
    return f"{text}."
