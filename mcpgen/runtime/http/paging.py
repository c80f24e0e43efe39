"""A list that an API gives a page at a time. One call is one request."""

import re
import zlib
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal, NamedTuple
from urllib.parse import parse_qs

from ..call import Call, JsonObject
from ..cursor import bad_cursor, read_cursor, write_cursor
from ..errors import ToolError
from ..shape import OBJECT, ResultShape
from .encoding import json_text
from .endpoint import Answered, Endpoint
from .messages import Outgoing
from .select import Select

_LINK = re.compile(r'<([^>]*)>((?:[^,"]|"[^"]*")*)')
_LINK_PARAMETER = re.compile(r';\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^;\s]*))')


@dataclass(frozen=True)
class Header:
    """A value that comes in a header of the reply."""

    name: str


@dataclass(frozen=True, kw_only=True)
class Paging:
    style: Literal["link", "cursor", "page", "offset"]
    params: list[str]
    place: Literal["query", "json", "form", "headers"] = "query"
    next: Select | Header | None = None
    total: Select | Header | None = None
    start: int = 0
    """The number of the first page, or the first offset."""


class _Position(NamedTuple):
    """What a cursor holds."""

    params: JsonObject
    items_before: int = 0
    page_before: int = 0
    """A checksum of that page's items."""


@dataclass(eq=False)
class PagedEndpoint(Endpoint):
    _: KW_ONLY
    paging: Paging

    async def run(self, arguments: JsonObject, call: Call) -> object:
        values = call.bindings(arguments)
        position = self._position(read_cursor(arguments, call))

        def page(answered: Answered) -> object:
            rows, following, total = self._page(position, answered)
            cursor = write_cursor(following, arguments, call) if following else None
            result = ResultShape.page(rows, cursor, total)
            return self._fitter(answered, OBJECT).fitted(result, lenient=self.loose)

        request = self._request_at(position.params, values)
        return await self._answer(request, values, call, page)

    @property
    def _is_counted(self) -> bool:
        return self.paging.style in ("page", "offset")

    def _position(self, cursor: Any) -> _Position:
        """A cursor can be forged, so it may set nothing but `params`."""
        names = self.paging.params
        match cursor:
            case None:
                return _Position(
                    {names[0]: self.paging.start} if self._is_counted else {}
                )
            case [dict(params), int(), int()] if params.keys() <= set(names):
                number = params.get(names[0])
                if not self._is_counted or (type(number) is int and number >= 0):
                    return _Position(*cursor)
        raise bad_cursor()

    def _page(
        self, position: _Position, answered: Answered
    ) -> tuple[list[Any], _Position | None, int | None]:
        """The items, where the list goes on, and how long it is."""
        whole = self._whole(answered)
        rows, unfiltered = self._rows(whole, answered)
        total = _count(_read(self.paging.total, whole, answered))
        seen, checksum = position.items_before + len(unfiltered), 0
        if self._is_counted and self.loose:
            # An import may have guessed at paging that the API ignores, and so never ends.
            checksum = zlib.crc32(json_text(unfiltered).encode())
            if checksum == position.page_before:
                return [], None, total
        is_complete = not unfiltered or (total is not None and seen >= total)
        params = self._following(position.params, len(unfiltered), whole, answered)
        # Some APIs mark the end by giving the same cursor again.
        if params in ({}, position.params) or (self._is_counted and is_complete):
            return rows, None, total
        return rows, _Position(params, seen, checksum), total

    def _request_at(self, params: JsonObject, values: JsonObject) -> Outgoing:
        place = self.paging.place
        template, values = getattr(self, place) or {}, dict(values)
        for index, (param, value) in enumerate(params.items()):
            # Outside JSON, an object's keys would become parameters of their own.
            is_spread = isinstance(value, dict) and place != "json"
            values[f"cursor.{index}"] = json_text(value) if is_spread else value
            keys = param.split(".") if place == "json" else [param]
            template = _with_entry(template, keys, f"{{cursor.{index}}}")
        changed: dict[str, Any] = {place: template}
        return replace(self, **changed).filled(values)

    def _whole(self, answered: Answered) -> Any:
        if answered.is_empty:
            return None
        try:
            return self._json(answered)
        except ValueError as error:
            message = f"It is not JSON ({error}){self._quoted(answered)}"
            raise ToolError(message) from None

    def _rows(self, whole: Any, answered: Answered) -> tuple[list[Any], list[Any]]:
        """The items to return, and those that the API gave before `select` filtered them."""
        rows = unfiltered = whole
        if isinstance(self.select, Select) and whole is not None:
            rows = self.select(whole, answered.values)
            unfiltered = self.select.before_filters(whole, answered.values)
        if rows is None:
            # Many APIs leave out an empty list, and some report a failure with 200.
            if isinstance(whole, dict) and (whole.get("error") or whole.get("errors")):
                raise ToolError(f"It reports an error{self._quoted(answered)}")
            rows = []
        if not isinstance(rows, list):
            message = "It is not a list, which the tool's `select` must pick"
            raise ToolError(message + (self._quoted(answered) if self.loose else "."))
        return rows, unfiltered if isinstance(unfiltered, list) else rows

    def _following(
        self, params: JsonObject, count: int, whole: Any, answered: Answered
    ) -> JsonObject:
        """The parameters of the next page. Empty where the API names none."""
        paging, param = self.paging, self.paging.params[0]
        if self._is_counted:
            return {param: params[param] + (1 if paging.style == "page" else count)}
        if paging.next:
            value = _read(paging.next, whole, answered)
        else:
            value = _next_link(answered.reply.response.headers.get("Link", ""))
        if value is None or value is False or value in ("", [], {}):
            return {}
        if paging.style == "cursor":
            return {param: value}
        query = parse_qs(str(value).partition("#")[0].partition("?")[2])
        if found := {name: query[name] for name in paging.params if name in query}:
            return {
                name: texts[0] if len(texts) == 1 else texts
                for name, texts in found.items()
            }
        raise ToolError(
            f"The address of its next page has no `{param}`, only: "
            f"{', '.join(query) or 'a path'}. The tool's `paging.param` must name one."
        )


def _read(source: Select | Header | None, whole: Any, answered: Answered) -> Any:
    if isinstance(source, Header):
        return answered.reply.response.headers.get(source.name)
    return None if source is None or whole is None else source(whole, answered.values)


def _count(value: object) -> int | None:
    """None for what is not a whole number, such as `1000+` or -1 for unknown."""
    match = re.fullmatch(r"([0-9]{1,18})(\.0)?", str(value))
    return int(match[1]) if match else None


def _next_link(header: str) -> str | None:
    """httpx2's own reader misses `rel="next last"`, and an address that holds `;`."""
    for link in _LINK.finditer(header):
        for name, quoted, bare in _LINK_PARAMETER.findall(link[2].lower()):
            if name == "rel" and "next" in (quoted or bare.strip("'")).split():
                return link[1]
    return None


def _with_entry(template: JsonObject, keys: list[str], text: str) -> JsonObject:
    key, *inner = keys
    return template | {
        key: _with_entry(template.get(key) or {}, inner, text) if inner else text
    }
