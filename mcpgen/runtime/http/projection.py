"""Cuts an API's reply down to what a tool's output schema describes."""

from collections import deque
from functools import lru_cache
from itertools import repeat
from types import NoneType
from typing import Any

from ..call import JsonObject
from ..schema.simple_outline import SimpleOutline
from .reply import Decimals

_NESTED = frozenset({dict, list})
_NUMBERS = frozenset({int, float})
_ALL_TYPES: frozenset[type] = _NESTED | _NUMBERS | {str, bool, NoneType}
_ONLY_TEXT = ({"string"}, {"string", "null"})
_MANY_ROWS, _BATCH = 16, 1000
_NUMERIC_FORMATS = ("decimal", "int64", "uint64")


class DigitsNeeded(Exception):
    """Text is wanted of a fraction, so the reply must be read again with `Decimals`."""


class _Place:
    """What becomes of a value at one place. It is worked out once, as rows are many."""

    def __init__(self, outline: SimpleOutline, dropped: frozenset[type]) -> None:
        self.outline, self.dropped = outline, dropped
        self.as_is = _ALL_TYPES - dropped
        """The types of value that need no closer look."""
        if outline.parts:
            self.as_is -= _NESTED | _NUMBERS if outline.kinds in _ONLY_TEXT else _NESTED
        self.least_as_text = 0 if outline.format in _NUMERIC_FORMATS else 2**53
        """The smallest whole number that is spelt out, if text is wanted here."""
        self.item: _Place | None = None
        self.fields: dict[str, _Place] | None = None
        self.unlisted: _Place | None = None
        """For all fields that are not in `fields`, unless patterns tell them apart."""


@lru_cache(4096)
def _place(outline: SimpleOutline, dropped: frozenset[type], _: bool) -> _Place:
    """The last argument is `keep_unlisted`, on which a place's `fields` depend."""
    return _Place(outline, dropped)


class Projection:
    """Drops unlisted fields, and optional ones that are null but may not be.

    An object whose schema lists no properties, or allows others, keeps them all. With
    `consume`, the value is taken apart as it is copied, so it is never in memory twice.
    """

    def __init__(
        self,
        *,
        keep_unlisted: bool = False,
        consume: bool = False,
        decimals: Decimals | None = None,
    ) -> None:
        self._keep_unlisted, self._consume = keep_unlisted, consume
        self._decimals = decimals
        # Where numbers stand in place of text. One list of pairs would be larger.
        self._holders: list[Any] = []
        self._keys: list[str | int] = []

    def of(self, result: Any, outline: SimpleOutline) -> Any:
        """Raises DigitsNeeded. A result that is no object is wrong, and stays as it is."""
        if type(result) is not dict:
            return result
        return self._of_object(result, self._place(outline))

    def spell_numbers(self) -> bool:
        """Turns decimals and long numbers into the digits that were sent, if any need it."""
        written = {id(number): text for text, number in (self._decimals or {}).items()}
        for holder, key in zip(self._holders, self._keys, strict=True):
            number = holder[key]
            holder[key] = written.get(id(number)) or repr(number)
        return bool(self._keys)

    def _of_object(self, value: JsonObject, place: _Place) -> JsonObject:
        if (fields := place.fields) is None:
            fields = self._learn_fields(place)
        kept: JsonObject = {}
        for name, item in value.items():
            field = fields.get(name) or place.unlisted or self._field(place, name)
            if type(item) in field.as_is:
                kept[name] = item
            elif type(item) not in field.dropped:
                self._put(kept, name, item, field)
        if self._consume:
            value.clear()
        return kept

    def _of_list(self, value: list[Any], owner: _Place) -> list[Any]:
        kept, outline = value if self._consume else value.copy(), owner.outline
        if (place := owner.item) is None:
            place = owner.item = self._place(outline.items)
        if len(kept) >= _MANY_ROWS and not outline.has_prefix:
            kinds = set(map(type, kept))
            is_table = self._consume and kinds == {dict}
            if kinds <= place.as_is or (is_table and self._cut_columns(kept, place)):
                return kept
        for index, item in enumerate(kept):
            if outline.has_prefix and outline.item(index) is not place.outline:
                place = self._place(outline.item(index))
            if type(item) not in place.as_is:
                self._put(kept, index, item, place)
        return kept

    def _cut_columns(self, rows: list[JsonObject], place: _Place) -> bool:
        """Cuts rows in place, a field at a time, which loops in C for most fields.

        False if the rows are too unlike each other for that to pay.
        """
        names: set[str] = set()
        usual_width = sum(map(len, rows)) / len(rows)
        for start in range(0, len(rows), _BATCH):
            names.update(*rows[start : start + _BATCH])
            if len(names) > 2 * usual_width:
                return False
        if (fields := place.fields) is None:
            fields = self._learn_fields(place)
        for name in names:
            field = fields.get(name) or self._field(place, name)
            if field.dropped == _ALL_TYPES:
                deque(map(dict.pop, rows, repeat(name), repeat(None)), maxlen=0)
                continue
            column = [*map(dict.get, rows, repeat(name), repeat(""))]
            odd = set(map(type, column)) - field.as_is
            if odd == {int}:
                sizes = (abs(item) for item in column if type(item) is int)
                odd = odd if max(sizes) >= field.least_as_text else set()
            for row, item in zip(rows, column, strict=True) if odd else ():
                if type(item) in field.dropped:
                    del row[name]
                elif type(item) in odd:
                    self._put(row, name, item, field)
        return True

    def _put(self, holder: Any, key: str | int, item: Any, place: _Place) -> None:
        """For an object, a list, or a number where text is wanted."""
        if type(item) is dict:
            item = self._of_object(item, place)
        elif type(item) is list:
            item = self._of_list(item, place)
        elif type(item) is float and self._decimals is None:
            raise DigitsNeeded
        elif type(item) is float or (
            type(item) is int and abs(item) >= place.least_as_text
        ):
            self._holders.append(holder)
            self._keys.append(key)
        holder[key] = item

    def _learn_fields(self, place: _Place) -> dict[str, _Place]:
        outline = place.outline
        if not outline.has_patterns:
            place.unlisted = self._optional(outline, outline.unlisted)
        place.fields = {
            name: self._field(place, name) for name in outline.properties
        } | {name: self._place(outline.field(name)) for name in outline.required}
        return place.fields

    def _field(self, place: _Place, name: str) -> _Place:
        return self._optional(place.outline, place.outline.field(name))

    def _optional(self, owner: SimpleOutline, field: SimpleOutline) -> _Place:
        if self._keep_unlisted or not owner.lists_fields or field.is_described:
            return (
                self._place(field)
                if "null" in field.kinds
                else self._place(field, NoneType)
            )
        return self._place(field, *_ALL_TYPES)

    def _place(self, outline: SimpleOutline, *dropped: type) -> _Place:
        return _place(outline, frozenset(dropped), self._keep_unlisted)
