"""Checks of `url` sources."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath, PureWindowsPath
from urllib.parse import urlsplit

from mcpgen.backends.checks import check_caching_is_private, check_file, texts_in
from mcpgen.backends.http.checks import TRANSPORT_HEADERS, check_names, is_web_address
from mcpgen.findings import Finding
from mcpgen.model.document import KeyPath
from mcpgen.model.spec import Source, Spec
from mcpgen.model.wording import either
from mcpgen.runtime.placeholder_names import CALLER, names_in
from mcpgen.runtime.settings import VARIABLE

_CREDENTIAL = re.compile(
    r"authorization|cookie|(.*[-_])?(api[-_]?key|key|token|secret|password)",
    re.IGNORECASE,
)
_ADDRESSES = (("url",), ("oauth", "token_url"), ("exchange", "token_url"))
_TAKE_CLAIMS = ("headers", "query", "cookies")
_HOST_PATTERN = re.compile(
    r"(\*\.)?[a-z0-9*_-]*[a-z0-9][a-z0-9*._-]*(:[0-9]+)?", re.IGNORECASE
)


def check_source(spec: Spec, source: Source, *, check_data: bool) -> Iterator[Finding]:
    finding, options = spec.document.finding, source.options
    yield from check_names(spec, source.at, options, TRANSPORT_HEADERS - {"host"})
    for at, text in texts_in(source.at, options):
        inner, key = at[len(source.at) :], str(at[-1])
        if inner[0] == "errors":
            if names_in(text):
                message = "a source's messages serve every tool, so they cannot name an argument; move this to the tool's `errors`"
                yield finding(at, message)
        elif inner in _ADDRESSES:
            yield from _address(spec, at, text)
        elif inner[0] == "redirect_hosts":
            yield from _host(spec, at, text)
        elif (
            _CREDENTIAL.fullmatch(key)
            and text
            and not (VARIABLE.search(text) or CALLER.search(text))
        ):
            message = f"`{key}` would be copied into the generated code; read it from the environment with `${{NAME}}`"
            yield finding(at, message, severity="warning")
        # `lint` reads no data, and under its first rule set must not get stricter.
        elif check_data or spec.lint.get("ruleset", 1) > 1:
            yield from _placeholders(spec, at, text, inner[0] in _TAKE_CLAIMS)
    given: list[str] = [key for key in ("basic", "oauth", "exchange") if key in options]
    if "authorization" in map(str.lower, options.get("headers", ())):
        given.insert(0, "headers.Authorization")
    if len(given) > 1:
        message = f"a request has one Authorization header; keep {either(given)}"
        yield finding((*source.at, given[-1]), message, on_key=True)
    if (
        "exchange" in options
        and not {"jwt", "introspection"} & (spec.auth or {}).keys()
    ):
        message = "`exchange` trades the caller's access token, so callers need one; add `auth.jwt` or `auth.introspection`"
        yield finding((*source.at, "exchange"), message, on_key=True)
    yield from _certificates(spec, source, check_data)
    texts = (text for _, text in texts_in((), options))
    if "exchange" in options or any(map(CALLER.search, texts)):
        yield from check_caching_is_private(spec, source)


def is_bundled(path: str) -> bool:
    """Whether a path is relative to the spec, and so known when the server is built."""
    is_absolute = (
        PurePosixPath(path).is_absolute() or PureWindowsPath(path).is_absolute()
    )
    return not (is_absolute or VARIABLE.search(path))


def _placeholders(
    spec: Spec, at: KeyPath, text: str, takes_claims: bool
) -> Iterator[Finding]:
    text = VARIABLE.sub("", text)
    if takes_claims:
        if (claim := CALLER.search(text)) and not spec.auth:
            message = "the spec has no `auth`, so no caller has a claim, and every request would be refused"
            yield spec.document.finding(at, message, word=claim[0], severity="warning")
        text = CALLER.sub("", text)
    for name in names_in(text):
        message = f"`{{{name}}}` is sent as it stands; a source fills only `${{VARIABLE}}`, and `{{caller.CLAIM}}` in {either(_TAKE_CLAIMS)}"
        yield spec.document.finding(at, message, word=f"{{{name}}}", severity="warning")


def _host(spec: Spec, at: KeyPath, text: str) -> Iterator[Finding]:
    known = VARIABLE.sub(lambda match: match["default"] or "x", text)
    if not all(map(_HOST_PATTERN.fullmatch, known.replace(",", " ").split())):
        message = "write a host's name with no scheme or path, such as `files.example.com`, `*.example.com` or `store:9000`"
        yield spec.document.finding(at, message)


def _certificates(spec: Spec, source: Source, check_data: bool) -> Iterator[Finding]:
    ca_file, at = source.options.get("ca_file"), (*source.at, "ca_file")
    if ca_file and is_bundled(ca_file) and check_data:
        if missing := list(check_file(spec, at, ca_file)):
            yield from missing
        elif b"PRIVATE KEY" in (content := (spec.folder / ca_file).read_bytes()):
            message = f"`{ca_file}` holds a private key, and would be copied into the generated code; keep only the certificates"
            yield spec.document.finding(at, message)
        elif b"CERTIFICATE-----" not in content:
            yield spec.document.finding(
                at, f"`{ca_file}` holds no certificate in PEM format"
            )
    for key, path in source.options.get("client_certificate", {}).items():
        if key != "password" and is_bundled(path):
            message = "a client certificate is never bundled, and a server can start in any folder; write an absolute path or `${NAME}`"
            yield spec.document.finding(
                (*source.at, "client_certificate", key), message
            )


def _address(spec: Spec, at: KeyPath, text: str) -> Iterator[Finding]:
    variables = [match for match in VARIABLE.finditer(text) if match["name"]]
    if variables and variables[0].start() == 0 and not variables[0]["default"]:
        return
    address = VARIABLE.sub(lambda match: match["default"] or "0", text)
    if names_in(address):
        message = "an argument cannot be part of the address; put it in the tool's `path`, or write a variable as `${NAME}`"
        yield spec.document.finding(at, message)
    elif not is_web_address(address):
        message = f"`{at[-1]}` must be an http:// or https:// address"
        yield spec.document.finding(at, message)
    elif urlsplit(address).password not in (None, "0"):
        message = "this password would be copied into the generated code; use `basic:` with `${NAME}`"
        yield spec.document.finding(at, message, severity="warning")
