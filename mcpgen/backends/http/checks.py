"""Checks of the requests to `url` sources."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, urlsplit

from mcpgen.backends.checks import check_placeholders, texts_in
from mcpgen.findings import Finding
from mcpgen.model.document import KeyPath
from mcpgen.model.spec import Backing, Spec
from mcpgen.model.wording import either, suggest
from mcpgen.runtime.http.encoding import path_names
from mcpgen.runtime.placeholder_names import lone_name, names_in
from mcpgen.runtime.placeholders import fill
from mcpgen.runtime.settings import VARIABLE

# The HTTP client writes these itself, and they decide where a request goes and ends.
TRANSPORT_HEADERS = frozenset({"host", "content-length", "transfer-encoding"})
HTTP_TOKEN = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_BODIES = ("json", "form", "multipart", "body")
_PART_HEADERS = frozenset({"content-disposition"})
_FORM_STYLES = ("form", "spaceDelimited", "pipeDelimited", "tabDelimited")
STYLES = {
    "path": ("simple", "label", "matrix", *_FORM_STYLES[1:], "json"),
    "query": (*_FORM_STYLES, "deepObject", "json"),
    "headers": ("simple", *_FORM_STYLES[1:], "json"),
    "cookies": ("form", "json"),
    "form": (*_FORM_STYLES, "deepObject", "json"),
    "multipart": (*_FORM_STYLES, "deepObject", "json", "file"),
    "body": ("file",),
}
_BUILT_AS_DATA = re.compile(r"[^;]*[/+-](json|urlencoded) *(;|$)", re.IGNORECASE)


def check_request(spec: Spec, backing: Backing) -> Iterator[Finding]:
    yield from _placeholders(spec, backing)
    yield from _path(spec, backing)
    yield from check_names(spec, backing.at, backing.options, TRANSPORT_HEADERS)
    yield from _body(spec, backing)
    yield from _encoding(spec, backing)


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        _ = parts.port
    except ValueError:
        return False
    spaced = not text.isprintable() or " " in parts.netloc
    return parts.scheme in ("http", "https") and bool(parts.hostname) and not spaced


def check_names(
    spec: Spec, at: KeyPath, options: dict[str, Any], reserved: frozenset[str]
) -> Iterator[Finding]:
    """The headers and cookies of a source or a block."""
    for section in ("headers", "cookies"):
        for name, value in options.get(section, {}).items():
            place = (*at, section, name)
            if not HTTP_TOKEN.fullmatch(name):
                message = f"`{name}` cannot be the name of a {section[:-1]}; use letters, digits and `-`"
                yield spec.document.finding(place, message, on_key=True)
            elif section == "headers" and name.lower() in reserved:
                message = f"the HTTP client sets `{name}` itself; remove it"
                yield spec.document.finding(place, message, on_key=True)
            elif isinstance(value, str) and not value.strip().isprintable():
                message = f"a {section[:-1]} is one line of plain text"
                yield spec.document.finding(place, message)


def _placeholders(spec: Spec, backing: Backing) -> Iterator[Finding]:
    known = list(backing.arguments)
    for key in ("path", "query", "headers", "cookies", *_BODIES, "encoding", "errors"):
        for at, written in texts_in((*backing.at, key), backing.options.get(key)):
            keeps_slashes = key == "path" and not set(names_in(written)) <= set(known)
            text = written.replace("{+", "{") if keeps_slashes else written
            variable = VARIABLE.search(text)
            claims = [
                n for n in names_in(text) if n.startswith("caller.") and n not in known
            ]
            if variable and variable["name"] and variable["name"] not in known:
                message = f"variables are read only in `sources` and `auth`; move `{variable[0]}` to the source"
                yield spec.document.finding(at, message, word=variable[0])
            elif claims:
                message = f"`{{{claims[0]}}}` is filled only in a source; here, name the claim under the tool's `claims`"
                yield spec.document.finding(at, message, word=claims[0])
            else:
                yield from check_placeholders(spec, at, text, known)
        for at, name in _unquoted((*backing.at, key), backing.options.get(key)):
            if name in known and not spec.document.written((*at, name)):
                message = f'YAML reads {{{name}}} as a mapping; write "{{{name}}}"'
                yield spec.document.finding(at, message)


def _unquoted(at: KeyPath, value: Any) -> Iterator[tuple[KeyPath, str]]:
    """Each mapping that may be a `{name}` without its quotes."""
    if isinstance(value, dict) and list(value.values()) == [None]:
        yield at, next(iter(value))
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _unquoted((*at, key), item)


def path_fault(path: str) -> str | None:
    """What is wrong with the fixed text of a path."""
    fixed = fill(path, dict.fromkeys(names_in(path), "x"))
    if fixed and not fixed.startswith("/"):
        return "a path starts with `/`, and follows the source's `url`"
    if "?" in fixed or "#" in fixed:
        return "a path holds no `?` or `#`; put parameters under `query:`"
    if not {".", ".."}.isdisjoint(unquote(fixed).split("/")):
        return "a path cannot hold `.` or `..` as a segment"
    if any("/" in name for name in names_in(path)):
        return "the name of an argument in a path cannot hold `/`"
    return None


def _path(spec: Spec, backing: Backing) -> Iterator[Finding]:
    at, path = (*backing.at, "path"), backing.options["path"]
    if fault := path_fault(path):
        yield spec.document.finding(at, fault)
    for name in path_names(path):
        if name in backing.arguments and name not in backing.required:
            message = f"the path needs `{name}`; make it required or give it a default"
            yield spec.document.finding(at, message, word=f"{{{name}}}")


def _body(spec: Spec, backing: Backing) -> Iterator[Finding]:
    def finding(key: str, message: str) -> Finding:
        return spec.document.finding((*backing.at, key), message, on_key=True)

    options = backing.options
    given = [key for key in _BODIES if options.get(key) is not None]
    if len(given) > 1:
        yield finding(given[1], f"a request has one body; keep {either(given)}")
    if given and "method" not in options:
        yield finding(given[0], "a request with a body needs a `method`, such as POST")
    if "content_type" in options and not given:
        yield finding(
            "content_type", "`content_type` needs `json` or `body`, or a form"
        )
    elif "multipart" in given and not options.get(
        "content_type", "multipart/"
    ).startswith("multipart/"):
        yield finding(
            "content_type", "the type of `multipart` starts with `multipart/`"
        )
    text = options.get("body", "")
    built = _BUILT_AS_DATA.match(options.get("content_type", ""))
    if built and names_in(text) and not lone_name(text):
        better = "json" if built[1].lower() == "json" else "form"
        yield finding(
            "body", f"an argument could break out of this text; use `{better}`"
        )
    for key in ("form", "multipart"):
        if isinstance(options.get(key), str) and not lone_name(options[key]):
            yield finding(key, f'`{key}` holds a mapping of fields, or one "{{name}}"')


def _encoding(spec: Spec, backing: Backing) -> Iterator[Finding]:
    options = backing.options
    if "encoding" not in options:
        return
    places = {name: ["path"] for name in path_names(options["path"])}
    for place in list(STYLES)[1:]:
        for at, text in texts_in((), options.get(place)):
            if len(at) <= 1 and (name := lone_name(text)):
                places.setdefault(name, []).append(place)
    for name, how in options["encoding"].items():
        at = (*backing.at, "encoding", name)
        if name not in places:
            message = f"`{name}` does not stand alone in a parameter or a form field"
            yield spec.document.finding(
                at, message + suggest(name, places), on_key=True
            )
        for place in places.get(name, ()):
            if how.get("style") not in (None, *STYLES[place]):
                message = f"`{place}` has no style `{how['style']}`; use {either(STYLES[place])}"
                yield spec.document.finding((*at, "style"), message)
        if "fields" in how and f"{{{name}}}" not in (
            options.get("form"),
            options.get("multipart"),
        ):
            message = (
                "`fields` is for an argument that is the whole `form` or `multipart`"
            )
            yield spec.document.finding((*at, "fields"), message, on_key=True)
        yield from check_names(spec, at, how, _PART_HEADERS)
        for field, own in how.get("fields", {}).items():
            yield from check_names(spec, (*at, "fields", field), own, _PART_HEADERS)
