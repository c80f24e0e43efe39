"""Turns what a driver returns into the JSON that the output schema describes."""

import base64
import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from types import NoneType
from typing import Any

from ..schema.reader import KINDS
from ..schema.simple_outline import SimpleOutline

_NUMERAL = re.compile(r"-?[0-9]{1,100}(\.[0-9]+)?")
_TRUTHS = {"true": True, "false": False, "1": True, "0": False}
_INTERVAL = re.compile(
    r"(?:(\S+) years? ?)?(?:(\S+) mon\w* ?)?(?:(\S+) days? ?)?(?:(-?)\+?(\d+):(\d+):(.+))?"
)


class JsonText(str):
    """The text of a JSON column."""


class _JsonNumber(Decimal):
    """A number with a fraction inside JSON text, with the digits that it has there."""


def _json_number(text: str) -> Decimal | float:
    # In full, 1e999999999 would be a gigabyte of digits.
    return float(text) if "e" in text.lower() else _JsonNumber(text)


class IntervalText(str):
    """An interval as PostgreSQL and DuckDB write one: `1 year 2 days -03:04:05`."""


class Shape:
    """Converts a database's values to the form that an outline describes."""

    def __init__(self, outline: SimpleOutline) -> None:
        self.outline, self.kinds, self.format = outline, outline.kinds, outline.format
        # Most values need no change. Text with a format may be a moment to rewrite.
        plain = self.kinds - {"string"} if self.format else self.kinds
        self._as_is = {NoneType, *(t for t in (str, int, bool) if KINDS[t] in plain)}

    @classmethod
    @lru_cache(4096)
    def _of(cls, outline: SimpleOutline) -> "Shape":
        return cls(outline)

    def fields(self, names: Sequence[str]) -> Iterator[tuple[int, str, "Shape"]]:
        """The columns to keep: each one's position, its name in the result, its shape.

        SQL ignores case, so `PONUMBER` fills the property `poNumber`.
        """
        row = self.outline
        unmet = {name.lower(): name for name in row.properties if name not in names}
        for index, name in enumerate(names):
            key = name if name in row.properties else unmet.get(name.lower(), name)
            field = row.field(key)
            if field.is_described or key in row.required or not row.is_closed:
                yield index, key, self._of(field)

    def convert(self, value: Any) -> Any:
        """A value that cannot take this shape keeps its own, and fails validation."""
        if type(value) in self._as_is:
            return value
        if isinstance(value, str):
            return self._from_text(value)
        if isinstance(value, bool):
            return int(value) if "integer" in self.kinds else json.dumps(value)
        if isinstance(value, (int, float, Decimal)):
            return self._from_number(value)
        if isinstance(value, date):
            return self._from_moment(value)
        if isinstance(value, Mapping | list | tuple):
            return self._from_nested(value)
        if isinstance(value, timedelta):
            sign, span = "-" if value < timedelta() else "", abs(value)
            clock = f"0:0:{span.seconds}.{span.microseconds:06}"
            return self._from_interval(f"{sign}{span.days} days {sign}{clock}")
        if isinstance(value, bytes | bytearray | memoryview):
            return base64.b64encode(value).decode("ascii")
        return value.isoformat() if isinstance(value, time) else str(value)

    def _from_text(self, text: str) -> Any:
        kinds = self.kinds
        if isinstance(text, JsonText):
            parsed = json.loads(text, parse_float=_json_number)
            fits = KINDS.get(type(parsed), "number") in kinds
            return self.convert(parsed) if fits or "string" not in kinds else str(text)
        if isinstance(text, IntervalText):
            return self._from_interval(text)
        if "string" in kinds:
            # SQLite keeps a moment as text, with a space and without an offset.
            if self.format in ("date", "date-time") and text[4:5] == "-":
                with suppress(ValueError):
                    return self._from_moment(datetime.fromisoformat(text))
            return text
        if "integer" in kinds and _NUMERAL.fullmatch(text):
            return self._from_number(Decimal(text))
        if "boolean" in kinds and text.lower() in _TRUTHS:
            return _TRUTHS[text.lower()]
        if "object" in kinds or "array" in kinds:
            with suppress(ValueError):
                return self.convert(json.loads(text, parse_float=_json_number))
        return text

    def _from_number(self, number: float | Decimal) -> Any:
        kinds = self.kinds
        if not isinstance(number, int) and not Decimal(number).is_finite():
            as_text = "string" in kinds and "number" not in kinds
            return str(Decimal(number)) if as_text else None
        if "integer" not in kinds and "number" not in kinds:
            if "boolean" in kinds and number in (0, 1):
                return bool(number)
            return format(Decimal(str(number)), "f")
        if isinstance(number, int) or (isinstance(number, float) and "number" in kinds):
            return number
        # In JSON it stays a number, unless that loses digits which text can keep.
        was_number = isinstance(number, _JsonNumber) and "number" in kinds
        if was_number and (
            "string" not in kinds or Decimal(repr(float(number))) == number
        ):
            return self._from_number(float(number))
        if isinstance(number, Decimal) and "string" in kinds:
            return format(number, "f")
        return int(number) if number == math.floor(number) else float(number)

    def _from_nested(self, value: Mapping[Any, Any] | Sequence[Any]) -> Any:
        converted: Any
        if isinstance(value, Mapping):
            names = [str(ANY.convert(key)) for key in value]
            items = list(value.values())
            # A null that the schema forbids is left out, if its field is optional.
            converted = {
                key: item
                for index, key, shape in self.fields(names)
                if (item := shape.convert(items[index])) is not None
                or "null" in shape.kinds
                or key in self.outline.required
            }
        else:
            converted = [
                self._of(self.outline.item(i)).convert(v) for i, v in enumerate(value)
            ]
        if KINDS[type(converted)] in self.kinds or "string" not in self.kinds:
            return converted
        return json.dumps(converted, ensure_ascii=False)

    def _from_moment(self, value: date) -> str:
        if self.format == "date-time" and not isinstance(value, datetime):
            value = datetime.combine(value, time())
        if not isinstance(value, datetime):
            return value.isoformat()
        if offset := value.utcoffset():
            try:
                value = value.replace(tzinfo=UTC) - offset
            except OverflowError:
                return value.isoformat()
        if self.format == "date":
            return value.date().isoformat()
        zone = "Z" if value.tzinfo or self.format == "date-time" else ""
        return value.isoformat().removesuffix("+00:00") + zone

    def _from_interval(self, text: str) -> Any:
        """An ISO 8601 duration, or seconds with 30 days to a month, as `epoch` has it."""
        if not (match := _INTERVAL.fullmatch(text)):
            return str(text)
        years, months, days, hours, minutes = (
            int(match[n] or 0) for n in (1, 2, 3, 5, 6)
        )
        clock = hours * 3600 + minutes * 60 + Decimal(match[7] or 0)
        parts: list[Any] = [years, months, days, -clock if match[4] else clock]
        if "string" not in self.kinds:
            whole_days = years * 31_557_600 + (months * 30 + days) * 86_400
            return self._from_number(float(whole_days + parts[3]))
        sign = "-" if max(parts) <= 0 > min(parts) else ""
        dated = zip(parts, "YMD", strict=False)
        calendar = "".join(f"{-n if sign else n}{unit}" for n, unit in dated if n)
        units = ((clock // 3600, "H"), (clock // 60 % 60, "M"), (clock % 60, "S"))
        minus = "" if sign else match[4] or ""
        timed = "".join(f"{minus * bool(n)}{n.normalize():f}{u}" for n, u in units)
        return f"{sign}P{calendar}" + (f"T{timed}" if clock or not calendar else "")


ANY = Shape(SimpleOutline())
