"""What a schema says of a value's form. Whether a value is valid is decided elsewhere."""

from functools import cached_property
from typing import Self

from .reader import Schema, own_kinds

_CLOSING = ("additionalProperties", "unevaluatedProperties")


class SimpleOutline:
    """One place in a value. Only `Outline` reads references, unions and the like."""

    has_patterns = has_prefix = False

    def __init__(self, *schemas: Schema) -> None:
        parts = self.parts = [each for each in schemas if isinstance(each, dict)]
        self._rules = parts[0] if parts else {}
        self.is_described = bool(parts) or True in schemas
        self.format = next((part["format"] for part in parts if "format" in part), None)
        self.is_closed = any(part.get(k) is False for part in parts for k in _CLOSING)
        """Whether it refuses the fields that it does not describe."""
        self.lists_fields = self.is_closed or any(p.get("properties") for p in parts)
        """False for an object that is free-form."""

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The JSON types wanted here."""
        return own_kinds(self._rules)

    @cached_property
    def required(self) -> frozenset[str]:
        return frozenset(self._rules.get("required", ()))

    @cached_property
    def properties(self) -> dict[str, Self]:
        """The fields that are listed by name."""
        listed = self._rules.get("properties", {})
        return {name: type(self)(schema) for name, schema in listed.items()}

    def field(self, name: str) -> Self:
        """The outline of one field of an object, whether it is listed or not."""
        return self.properties.get(name) or self.unlisted

    def item(self, index: int) -> Self:
        """The outline of one item of an array."""
        return self.items

    @cached_property
    def items(self) -> Self:
        """The outline of the items that come after any `prefixItems`."""
        return type(self)(self._rules.get("items"))

    @cached_property
    def unlisted(self) -> Self:
        return type(self)(self._rules.get("additionalProperties"))
