"""Reads what is to be imported: a file, a URL or a command."""

import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from mcpgen.findings import Finding, InputError
from mcpgen.importers import values
from mcpgen.importers.neighbours import Neighbours
from mcpgen.importers.report import UnusableError
from mcpgen.model.document import Document
from mcpgen.model.folders import MAX_FILE_BYTES
from mcpgen.model.schemas import JsonObject

_DOCUMENT_SUFFIXES = (".json", ".yaml", ".yml", ".txt")
_TABLE_SUFFIXES = (".csv", ".tsv", ".parquet", ".xlsx")
_ANY_URL = re.compile(r"[\w+:.-]{2,}://")
_DOWNLOAD_SECONDS = 60


@dataclass(frozen=True)
class Origin:
    document: Document
    address: str | None = None
    """The URL of a downloaded document, against which its servers are resolved."""
    neighbours: Neighbours | None = None
    """The files that the document may refer to."""
    path: Path | None = None
    """The file that it was read from, if it was."""

    @classmethod
    def of_file(cls, path: Path) -> "Origin":
        """Raises InputError."""
        if not path.is_file():
            return cls(Document.read(path))
        return cls(Document.read(path), neighbours=Neighbours.of_file(path), path=path)


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def read_origin(words: Sequence[str], headers: Mapping[str, str]) -> Origin:
    """Several words are a command. Raises InputError."""
    source = words[0]
    label = source or "mcpgen"
    try:
        if words[1:]:
            return _from_command(words)
        if not source:
            raise UnusableError("SOURCE is empty; if it is a variable, set it first")
        if source == "-":
            content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
            return Origin(Document.from_bytes(content, "<stdin>"))
        if _ANY_URL.match(source):
            # What stands before the host or after the path may be a credential.
            label = re.sub(r"(?<=://)[^/]*@|[?#].*", "", source)
            if not is_url(source):
                label = f"{source.partition('://')[0]}://…"
                raise UnusableError(
                    "write an http, https, postgresql, mysql or sqlite URL"
                )
            return _from_url(source, label, headers)
        is_document = source.lower().endswith(_DOCUMENT_SUFFIXES)
        if shutil.which(source) and not is_document:
            return _from_command([source])
        # Unlike Path's, this one answers for a command too long to be a file name.
        if os.path.exists(source):  # noqa: PTH110
            if source.lower().endswith(_TABLE_SUFFIXES):
                raise UnusableError(
                    "this is a table; draft its tools with `mcpgen init NAME --from FILE`"
                )
            return Origin.of_file(Path(source))
        command = _split(source)
        if not command[1:]:
            raise UnusableError("there is no such file or program")
        return _from_command(command)
    except UnusableError as error:
        raise InputError([Finding("import", "error", str(error), label)]) from None


def _split(command: str) -> list[str]:
    try:
        return shlex.split(
            command.replace("\\", "\\\\") if os.name == "nt" else command
        )
    except ValueError:
        return []


def _from_command(command: Sequence[str]) -> Origin:
    if not shutil.which(command[0]):
        raise UnusableError(f"there is no such file, and no program `{command[0]}`")
    from mcpgen.importers.live import listing_of_command

    return _from_listing(listing_of_command(command), command[0])


def _from_listing(listing: JsonObject, label: str) -> Origin:
    return Origin(Document(json.dumps(listing, indent=1), label))


def _from_url(url: str, label: str, headers: Mapping[str, str]) -> Origin:
    from mcpgen.importers.live import listing_of_url

    # The user's headers are for this origin alone.
    response, content = _download(url, headers, follow_redirects=not headers)
    fault: Exception = UnusableError(f"it answered GET with {response.status_code}")
    if response.is_success and content:
        try:
            document = Document.from_bytes(content, label)
            if values.mapping(document.data).keys() & {"openapi", "swagger", "tools"}:
                address = str(response.url)
                read = partial(_download_neighbour, headers=headers)
                return Origin(document, address, Neighbours(address, read))
            fault = UnusableError("it is no OpenAPI document")
        except InputError as error:
            if label.lower().endswith(_DOCUMENT_SUFFIXES):
                raise
            fault = UnusableError(
                f"it is no OpenAPI document: {error.findings[0].message}"
            )
    elif response.status_code in (401, 403):
        fault = UnusableError(f"{fault}; pass a credential with --header")
    try:
        return _from_listing(listing_of_url(url, headers, sse=False), label)
    except UnusableError as error:
        if _is_stream(response):
            with suppress(UnusableError):
                return _from_listing(listing_of_url(url, headers, sse=True), label)
        raise UnusableError(f"as an MCP server it {error}; {fault}") from None


def _is_stream(response: Any) -> bool:
    return "text/event-stream" in response.headers.get("Content-Type", "")


def _download_neighbour(url: str, headers: Mapping[str, str]) -> bytes:
    # A redirect could lead to another origin.
    response, content = _download(url, headers, follow_redirects=False)
    if not response.is_success:
        raise UnusableError(f"cannot be read: the status was {response.status_code}")
    return content


@cache
def _tls_settings() -> Any:
    """Made once: it is slow, and a document may be spread over a thousand files."""
    import httpx2

    return httpx2.create_ssl_context()


def _download(
    url: str, headers: Mapping[str, str], *, follow_redirects: bool
) -> tuple[Any, bytes]:
    import httpx2

    content = bytearray()
    try:
        with httpx2.stream(
            "GET",
            url,
            headers={
                "Accept": "application/json, application/yaml, */*;q=0.5",
                **headers,
            },
            timeout=_DOWNLOAD_SECONDS,
            follow_redirects=follow_redirects,
            verify=_tls_settings(),
        ) as response:
            for chunk in () if _is_stream(response) else response.iter_bytes():
                content += chunk
                if len(content) > MAX_FILE_BYTES:
                    break
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, OSError) as error:
        raise UnusableError(f"cannot be reached: {error}") from None
    return response, bytes(content)
