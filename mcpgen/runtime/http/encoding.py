"""Writes arguments into the parts of a request, as data and never as syntax."""

import base64
import html
import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from ..errors import ToolError
from ..placeholder_names import lone_name, names_in
from ..placeholders import as_text, fill
from ..schema.reader import JsonObject

Pairs = list[tuple[str, str]]
Encode = Callable[[str], str]
Encoding = Mapping[str, Any]
"""One entry of a spec's `encoding`: how an argument is written."""
Part = tuple[str, tuple[str | None, bytes, str | None, dict[str, str]]]
"""A multipart field's name, then its file name, content, media type and headers."""

ABSENT: Any = object()
_DELIMITERS = {"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}
_PATH_SYNTAX = "/%:@!$&'()*+,;=~"
# RFC 3986's reserved characters, less those that would end or change a query's value.
_RESERVED_IN_QUERY = ":/?@!$'()*,;"
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
# Some servers read a backslash as a slash, and drop what follows a `;`.
_OTHER_PLACE = re.compile(r"^/|//|(^|/|%5C)\.\.?($|/|%5C|%3B)")
_COOKIE_OCTETS = "!#$&'()*+-./:<=>?@[]^_`{|}~"
_MARKUP_TYPE = re.compile(r"[^;]*[/+](xml|html)\b", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


def escape(text: str) -> str:
    return quote(text, safe="")


def escape_cookie(text: str) -> str:
    return quote(text, safe=_COOKIE_OCTETS)


def _escape_unreserved(text: str) -> str:
    """OpenAPI's `allowReserved`, which also leaves `%2F` and the like as they are."""
    return _STRAY_PERCENT.sub("%25", quote(text, safe=f"{_RESERVED_IN_QUERY}%"))


def path_names(path: str) -> list[str]:
    """The arguments that a path names. `{+name}` names `name`."""
    return [name.removeprefix("+") for name in names_in(path)]


def json_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        # JSON Schema takes 3.0 for an integer, and APIs do not.
        return str(int(value))
    return json_text(value) if isinstance(value, dict | list) else as_text(value)


@dataclass(frozen=True)
class ArgumentEncoder:
    """Fills the templates of one request."""

    values: JsonObject
    encoding: Mapping[str, Encoding]

    def data(self, template: Any) -> Any:
        """A lone placeholder keeps its type. With nothing to show, it is ABSENT."""
        if isinstance(template, str):
            if name := lone_name(template):
                return self.values.get(name, ABSENT)
            names = names_in(template)
            given = {n: self.values[n] for n in names if self.values.get(n) is not None}
            return fill(template, given, _text) if given or not names else ABSENT
        if isinstance(template, list):
            items = [item for item in map(self.data, template) if item is not ABSENT]
            return items if items or not template else ABSENT
        if isinstance(template, dict):
            filled = {key: self.data(item) for key, item in template.items()}
            kept = {key: item for key, item in filled.items() if item is not ABSENT}
            return kept if kept or not template else ABSENT
        return template

    def path(self, template: str) -> str:
        return "/".join(map(self._segment, template.split("/")))

    def headers(self, templates: JsonObject | str) -> dict[str, str]:
        headers = {}
        for name, value, how in self._fields(templates):
            headers[name] = _simple(value, how, str).strip(" \t")
            if _CONTROL.search(headers[name]):
                template = "" if isinstance(templates, str) else templates[name]
                argument = ", ".join(names_in(as_text(template))) or name
                raise ToolError(f"{argument} must be one line of plain text.")
        return headers

    def pairs(
        self,
        templates: JsonObject | str,
        reserved: Mapping[str, object] | None = None,
        escape: Encode = escape,
    ) -> Pairs:
        """A query, a form or cookies. `reserved` holds the source's own."""
        fields = list(self._fields(templates))
        taken = {*(reserved or ()), *(name for name, _, _ in fields)}
        pairs: Pairs = []
        for name, value, how in fields:
            encode = _escape_unreserved if how.get("allow_reserved") else escape
            for key, text in _form(name, value, how, encode):
                _refuse_if_taken(name, key, taken)
                pairs.append((escape(key), text))
        return pairs

    def parts(self, templates: JsonObject | str) -> Iterator[Part]:
        fields = list(self._fields(templates))
        taken = {name for name, _, _ in fields}
        for name, value, how in fields:
            style, media_type = how.get("style"), how.get("content_type")
            headers = self.headers(how.get("headers", {}))
            is_data = isinstance(value, dict | list) and style not in ("json", "file")
            joins = isinstance(value, list) and how.get("explode") is False
            if is_data and (style or joins):
                for key, text in _form(name, value, how, str):
                    _refuse_if_taken(name, key, taken)
                    yield key, (None, text.encode(), media_type, dict(headers))
                continue
            items = value if isinstance(value, list) and style != "json" else [value]
            for index, item in enumerate(items):
                filename, item_type = None, media_type
                if style == "file":
                    filename = self._filename(how, index) or name
                    content = _decoded(name, item)
                elif isinstance(item, dict | list) or style == "json":
                    content = json_text(item).encode()
                    item_type = media_type or "application/json"
                else:
                    content = _text(item).encode()
                yield name, (filename, content, item_type, dict(headers))

    def _filename(self, how: Encoding, index: int) -> str | None:
        """Several files may have a list of names."""
        filename = self.data(how.get("filename", ""))
        if isinstance(filename, list):
            filename = filename[index] if index < len(filename) else None
        return None if filename in (ABSENT, None) else _text(filename)

    def raw(self, template: str, media_type: str | None) -> tuple[bytes, str] | None:
        """A body that is text or a file, with its media type."""
        encoder = self
        if _MARKUP_TYPE.match(media_type or "") and not lone_name(template):
            given = {k: v for k, v in self.values.items() if v is not None}
            encoder = ArgumentEncoder(
                {k: html.escape(_text(v)) for k, v in given.items()}, {}
            )
        for _, value, how in encoder._fields({"body": template}):
            if how.get("style") == "file":
                value = _decoded(lone_name(template) or "body", value)
            if isinstance(value, bytes):
                return value, media_type or "application/octet-stream"
            return _text(value).encode(), media_type or "text/plain; charset=utf-8"
        return None

    def _how(self, template: object, field: str) -> Encoding:
        name = lone_name(template) if isinstance(template, str) else None
        how = self.encoding.get(name or "", {})
        own: Encoding = how.get("fields", {}).get(field, how)
        return own

    def _fields(
        self, templates: JsonObject | str
    ) -> Iterator[tuple[str, Any, Encoding]]:
        """Each field that has a value, and how to write it."""
        fields = self.data(templates)
        if fields is ABSENT or fields is None:
            return
        if not isinstance(fields, Mapping):
            raise ToolError(f"{lone_name(str(templates))} must be an object.")
        for name, value in fields.items():
            if value is not None:
                template = templates if isinstance(templates, str) else templates[name]
                yield name, value, self._how(template, name)

    def _segment(self, template: str) -> str:
        written: dict[str, str] = {}
        for key in names_in(template):
            name = key if key in self.values else key.removeprefix("+")
            value, how = self.values.get(name), self.encoding.get(name, {})
            if value is None or value in ("", [], {}):
                raise ToolError(f"{name} cannot be empty.")
            written[key] = _in_path(name, value, how)
            if name != key:
                written[key] = written[key].replace("%2F", "/")
        segment = quote(fill(template, written), safe=_PATH_SYNTAX)
        names = " and ".join(path_names(template))
        if written and segment in ("", ".", ".."):
            raise ToolError(f'{names} cannot be empty, "." or "..".')
        keeps_slashes = not written.keys() <= self.values.keys()
        if keeps_slashes and _OTHER_PLACE.search(segment):
            raise ToolError(
                f'{names} cannot start with "/", or hold "//", or "." or ".." as a part.'
            )
        return segment


def _refuse_if_taken(name: str, key: str, taken: set[str]) -> None:
    """An object's keys become fields, which must not replace the request's own."""
    if key != name and key in taken:
        raise ToolError(f"{name} cannot hold the key {key}. Remove it.")


def _members(value: Any, how: Encoding, escape: Encode) -> list[str]:
    if how.get("style") == "json":
        return [escape(json_text(value))]
    if isinstance(value, dict):
        pairs = [
            (escape(k), escape(_text(v))) for k, v in value.items() if v is not None
        ]
        if how.get("explode"):
            return [f"{key}={text}" for key, text in pairs]
        return [text for pair in pairs for text in pair]
    items = value if isinstance(value, list) else [value]
    return [escape(_text(item)) for item in items if item is not None]


def _simple(value: Any, how: Encoding, escape: Encode) -> str:
    delimiter = escape(_DELIMITERS.get(how.get("style", ""), "")) or ","
    return delimiter.join(_members(value, how, escape))


def _in_path(name: str, value: Any, how: Encoding) -> str:
    members, style = _members(value, how, escape), how.get("style")
    if style == "label":
        return "." + ("." if how.get("explode") else ",").join(members)
    if style != "matrix":
        return _simple(value, how, escape)
    if not how.get("explode"):
        members = [",".join(members)]
    elif isinstance(value, dict):
        return "".join(f";{member}" for member in members)
    return "".join(f";{escape(name)}={member}" for member in members)


def _form(
    name: str, value: Any, how: Encoding, escape: Encode
) -> Iterator[tuple[str, str]]:
    """Plain names with escaped values."""
    style = how.get("style", "form")
    if style == "json" or not isinstance(value, dict | list):
        yield name, _simple(value, how, escape)
    elif style == "deepObject":
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if item is not None:
                yield from _form(f"{name}[{key}]", item, how, escape)
    elif not how.get("explode", style == "form"):
        if value:
            yield name, _simple(value, how, escape)
    else:
        entries = value.items() if isinstance(value, dict) else [(name, value)]
        for key, entry in entries:
            for item in entry if isinstance(entry, list) else [entry]:
                if item is not None:
                    yield key, escape(_text(item))


def _decoded(name: str, value: object) -> bytes:
    try:
        return base64.b64decode("".join(_text(value).split()), validate=True)
    except ValueError:
        raise ToolError(f"{name} must be the file's content in base64.") from None
