"""Results that are more than plain JSON: Python's own objects, text and media."""

import base64
import dataclasses
import datetime
import json
from collections.abc import Mapping
from decimal import Decimal
from enum import Enum
from functools import cached_property
from pathlib import PurePath
from typing import Any
from uuid import UUID

from pydantic import BaseModel
from pydantic_core import from_json

from ..content import (
    Audio,
    Content,
    Document,
    Image,
    Link,
    Reply,
    as_list,
    content_json,
)
from ..shape import LIST, ResultShape
from .results import Results, Written, check_size, plain_json

_RICH = (Image, Audio, Document, Link)


class RichResults(Results):
    """For whatever a handler or a REST API may return."""

    @cached_property
    def _shape(self) -> ResultShape:
        return ResultShape(self.key)

    def _written(self, returned: object, is_plain: bool) -> Written:
        data, extra = _split(returned, self._shape, self.checker is not None)
        blocks, text = [*map(content_json, extra)], b""
        if data is not None and is_plain:
            text = plain_json(data, infinity="constants")
            # An API's 1e999 was read as infinity, which must be null in the data too.
            if b"Infinity" in text:
                text, is_plain = plain_json(data), False
        elif data is not None:
            text = json_text(data).encode()
        beside = len(json_text(blocks).encode()) if blocks else 0
        check_size(len(text) + beside, self.max_bytes)
        return (from_json(text) if text and not is_plain else data), text, blocks


def _split(
    returned: object, shape: ResultShape, has_schema: bool
) -> tuple[object, list[Content]]:
    extra: list[Content] = []
    if isinstance(returned, Reply):
        returned, extra = returned.data, as_list(returned.content)
    returned = _as_collection(returned)
    # A handler may return a list already inside its envelope.
    if shape.key and not (shape == LIST and isinstance(returned, dict)):
        return shape.wrap(returned), extra
    if isinstance(returned, dict):
        return returned, extra
    if returned is None:
        return (None if extra and not has_schema else {}), extra
    if isinstance(returned, (str, *_RICH)):
        return None, [returned, *extra]
    if isinstance(returned, list | tuple) and any(
        isinstance(item, _RICH) for item in returned
    ):
        return None, [*returned, *extra]
    return ResultShape.around(returned).wrap(returned), extra


def json_text(value: object) -> str:
    return _ENCODER.encode(value)


def _plain(value: object) -> object:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, Decimal | UUID | PurePath):
        return str(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if (collection := _as_collection(value)) is value:
        raise TypeError(f"{type(value).__name__} is not JSON")
    return collection


def _as_collection(value: Any) -> Any:
    """A record as a dict, a set as a list, and anything else as it is."""
    if isinstance(value, (dict, type, *_RICH)):
        return value
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", by_alias=True)
    if dataclasses.is_dataclass(value):
        return {f.name: getattr(value, f.name) for f in dataclasses.fields(value)}
    return sorted(value, key=str) if isinstance(value, set | frozenset) else value


_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_plain)
