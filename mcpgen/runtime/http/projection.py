"""Cuts an API's reply down to what a tool's output schema describes."""

from functools import lru_cache
from types import NoneType
from typing import Any

from ..call import JsonObject
from ..schema.simple_outline import SimpleOutline
from .reply import Decimals

_NESTED = frozenset({dict, list})
_NUMBERS = frozenset({int, float})
_ALL_TYPES: frozenset[type] = _NESTED | _NUMBERS | {str, bool, NoneType}
_ONLY_TEXT = ({"string"}, {"string", "null"})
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
            if (kind := type(item)) in field.as_is:
                kept[name] = item
            elif kind in field.dropped:
                continue
            elif kind is dict:
                kept[name] = self._of_object(item, field)
            elif kind is list:
                kept[name] = self._of_list(item, field)
            else:
                kept[name] = item
                if kind is float or (kind is int and abs(item) >= field.least_as_text):
                    self._note_number(kept, name)
        if self._consume:
            value.clear()
        return kept

    def _of_list(self, value: list[Any], owner: _Place) -> list[Any]:
        kept = value if self._consume else value.copy()
        if (place := owner.item) is None:
            place = owner.item = self._place(owner.outline.items)
        has_prefix = owner.outline.has_prefix
        for index, item in enumerate(kept):
            if has_prefix and owner.outline.item(index) is not place.outline:
                place = self._place(owner.outline.item(index))
            if (kind := type(item)) in place.as_is:
                continue
            if kind is dict:
                kept[index] = self._of_object(item, place)
            elif kind is list:
                kept[index] = self._of_list(item, place)
            elif kind is float or (kind is int and abs(item) >= place.least_as_text):
                self._note_number(kept, index)
        return kept

    def _note_number(self, holder: Any, key: str | int) -> None:
        if self._decimals is None and type(holder[key]) is float:
            raise DigitsNeeded
        self._holders.append(holder)
        self._keys.append(key)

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
