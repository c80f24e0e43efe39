"""PostgreSQL's types, and their text on the way in and on the way out.

Values travel as text, so one that Python's types cannot hold, such as `infinity`,
a BC date or a range, keeps the database's own notation.
"""

import json
import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time
from decimal import Decimal
from functools import partial
from typing import Any

import psycopg
from psycopg.adapt import AdaptersMap, PyFormat, Transformer
from psycopg.pq import Format
from psycopg.pq.abc import PGresult

from ..formats import as_instant
from ..rows import Converter
from ..values import IntervalText, JsonText, Shape
from .pipeline import Command, command

UNKNOWN = 0
BOOL, BYTEA, INT8, INT2, INT4, TEXT, OID, JSON = 16, 17, 20, 21, 23, 25, 26, 114
FLOAT4, FLOAT8, MONEY, VARCHAR, DATE, TIME, TIMESTAMP = (
    700,
    701,
    790,
    1043,
    1082,
    1083,
    1114,
)
TIMESTAMPTZ, INTERVAL, TIMETZ, NUMERIC, RECORD, JSONB = (
    1184,
    1186,
    1266,
    1700,
    2249,
    3802,
)
INTEGERS = (INT2, INT4, INT8, OID)

# psycopg reads these in C. All other types come as text.
_LOADED = (BOOL, BYTEA, *INTEGERS, FLOAT4, FLOAT8, RECORD)
_LOADERS = AdaptersMap()
for _oid in (UNKNOWN, TEXT, *_LOADED):
    if _loader := psycopg.adapters.get_loader(_oid, Format.TEXT):
        _LOADERS.register_loader(_oid, _loader)

_ARRAY_TOKEN = r'(?s)([{{}}])|"((?:[^"\\]|\\.)*+)"|([^{{}}"{}]+)'
_LOOK_UP = """with recursive wanted(oid) as (
    select unnest($1::oid[])
    union select case t.typtype when 'd' then t.typbasetype else t.typelem end
    from wanted join pg_catalog.pg_type t using (oid)
) select oid, typbasetype, case when typinput::text ~ 'array_in$' then typelem else 0 end,
    typdelim::text from wanted join pg_catalog.pg_type using (oid)"""


def row_reader() -> psycopg.abc.Transformer:
    return Transformer(_LOADERS)


class Types:
    """What has been looked up of one database's domains, arrays and currency."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[int, int, str]] = {}
        self._decimal_mark, self._money_scale = ".", 2
        self._scalars = row_reader()

    def look_up(self, oids: Iterable[int]) -> list[Command]:
        """The commands that learn of these types. None for those that need none."""
        missing = [
            str(oid)
            for oid in set(oids) - self._known.keys()
            if oid == MONEY or not _is_built_in_scalar(oid)
        ]
        if not missing:
            return []
        return [
            command(_LOOK_UP, f"{{{','.join(missing)}}}", receive=self._learn),
            command("select 1.5::money::text", receive=self._learn_currency),
        ]

    def _learn(self, result: PGresult) -> None:
        for row in range(result.ntuples):
            oid, base, item, mark = (result.get_value(row, n) or b"" for n in range(4))
            self._known[int(oid)] = int(base), int(item), mark.decode()

    def _learn_currency(self, result: PGresult) -> None:
        match = re.search(r"1(\D)(50*)", (result.get_value(0, 0) or b"").decode())
        self._decimal_mark, self._money_scale = (
            (match[1], len(match[2])) if match else (".", 0)
        )

    def base_of(self, oid: int) -> int:
        """The type under any domains."""
        while oid in self._known and self._known[oid][0]:
            oid = self._known[oid][0]
        return oid

    def item_of(self, oid: int) -> int:
        """The type of an array's items, and zero for any other type."""
        return self._known.get(self.base_of(oid), (0, 0, ""))[1]

    def converter(self, oid: int, shape: Shape) -> Converter | None:
        """From what `row_reader` gives to JSON. The common cases skip `Shape.convert`."""
        kinds, convert = shape.kinds, shape.convert
        if oid in _LOADED:
            plain = "integer" if oid in INTEGERS else "boolean" if oid == BOOL else None
            return None if plain in kinds else convert
        is_dated = shape.format in ("date", "date-time")
        if (decode := self._decoder(oid)) is None:
            return None if "string" in kinds and not is_dated else convert

        def general(text: str) -> Any:
            return convert(decode(text))

        if "string" not in kinds:
            if oid == NUMERIC and "number" in kinds:
                return lambda t: float(t) if _is_short_fraction(t) else general(t)
        elif oid == NUMERIC:
            return lambda text: text if text[-1].isdigit() else general(text)
        elif oid == DATE and shape.format != "date-time":
            return None
        elif oid in (TIMESTAMP, TIMESTAMPTZ) and shape.format != "date":
            # What follows the seconds, and what takes its place.
            zone = "+00" if oid == TIMESTAMPTZ else ""
            return _moment_converter(zone, "Z" if zone or is_dated else "", general)
        return general

    def _decoder(self, oid: int) -> Callable[[str], Any] | None:
        oid = self.base_of(oid)
        if item := self.item_of(oid):
            tokens = re.compile(_ARRAY_TOKEN.format(re.escape(self._known[oid][2])))
            return partial(_read_array, tokens, self._decoder(item) or str)
        if oid in _LOADED:
            load = self._scalars.get_loader(oid, Format.TEXT).load
            return lambda text: load(text.encode())
        return self._read_money if oid == MONEY else _DECODERS.get(oid)

    def _read_money(self, text: str) -> Decimal:
        sign = "-" if "-" in text or "(" in text else ""
        return Decimal(f"{sign}{re.sub('[^0-9]', '', text)}e-{self._money_scale}")

    def encoder(self, oid: int) -> Callable[[Any], str]:
        """Writes a value as text for a parameter of this type."""
        oid = self.base_of(oid)
        if item := self.item_of(oid):
            return partial(_write_array, self.encoder(item), self._known[oid][2])
        if oid == MONEY:
            return self._write_money
        return _ENCODERS.get(oid, _write)

    def _write_money(self, value: Any) -> str:
        text = _write(value)
        is_plain = re.fullmatch(r"-?[0-9]+\.[0-9]+", text)
        return text.replace(".", self._decimal_mark) if is_plain else text


def _is_built_in_scalar(oid: int) -> bool:
    known = psycopg.postgres.types.get(oid)
    return known is not None and known.oid == oid


def _is_short_fraction(text: str) -> bool:
    """Whether a float holds it exactly enough, and it is no whole number."""
    return len(text) < 16 and "." in text and text.rstrip("0")[-1] != "."


def _moment_converter(zone: str, ending: str, general: Converter) -> Converter:
    """Rewrites the text of a moment, which is quicker than `Shape.convert`."""

    def convert(text: str) -> Any:
        # Infinity, BC, and years that an offset could push out of range are rare.
        if not "1" < text < "9" or text[10] != " " or text[-1] == "C":
            return general(text)
        if not text.endswith(zone):
            in_utc = datetime.fromisoformat(text).astimezone(UTC)
            return in_utc.isoformat().replace("+00:00", ending)
        clock = text.removesuffix(zone).replace(" ", "T")
        return (clock if len(clock) == 19 else clock.ljust(26, "0")) + ending

    return convert


def _or_text(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            return text if text.startswith("24:") else parse(text)
        except ValueError:
            return text

    return read


_DECODERS: dict[int, Callable[[str], Any]] = {
    NUMERIC: Decimal,
    JSON: JsonText,
    JSONB: JsonText,
    INTERVAL: IntervalText,
    DATE: _or_text(date.fromisoformat),
    TIME: _or_text(time.fromisoformat),
    TIMETZ: _or_text(time.fromisoformat),
    TIMESTAMP: _or_text(datetime.fromisoformat),
    TIMESTAMPTZ: _or_text(datetime.fromisoformat),
}


def _read_array(
    tokens: re.Pattern[str], decode: Callable[[str], Any], text: str
) -> list[Any]:
    open_lists: list[list[Any]] = [[]]
    # Bounds, as in `[0:1]={a,b}`, come before the first brace.
    for brace, quoted, bare in tokens.findall(text, text.index("{")):
        if brace == "{":
            open_lists.append([])
        elif brace:
            inner = open_lists.pop()
            open_lists[-1].append(inner)
        else:
            item = bare or re.sub(r"(?s)\\(.)", r"\1", quoted)
            open_lists[-1].append(None if bare == "NULL" else decode(item))
    outermost: list[Any] = open_lists[0][0]
    return outermost


def _write(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, int | float | Decimal):
        return str(value)
    if isinstance(value, bytes | bytearray | memoryview):
        return f"\\x{value.hex()}"
    # Only a handler can pass these.
    dumper = Transformer().get_dumper(value, PyFormat.TEXT)
    return bytes(dumper.dump(value) or b"").decode()


def _write_array(write_item: Callable[[Any], str], delimiter: str, value: Any) -> str:
    def item(each: Any) -> str:
        if each is None:
            return "NULL"
        if isinstance(each, list) and write_item is not _write_json:
            return _write_array(write_item, delimiter, each)
        return '"' + write_item(each).replace("\\", "\\\\").replace('"', '\\"') + '"'

    if not isinstance(value, list | tuple):
        return _write(value)
    return f"{{{delimiter.join(map(item, value))}}}"


def _write_json(value: Any) -> str:
    """Text is taken as JSON where it is that, and otherwise as a JSON string."""
    if isinstance(value, str):
        try:
            json.loads(value, parse_constant=int)
        except (ValueError, RecursionError):
            return json.dumps(value, ensure_ascii=False)
    return _write(value)


def _write_moment(value: Any) -> str:
    """PostgreSQL ignores the offset in the text of a zoneless type."""
    is_zoned = isinstance(value, datetime) and value.tzinfo
    return _write(as_instant(value.isoformat() if is_zoned else value))


def _write_interval(value: Any) -> str:
    """PostgreSQL wants the sign of `-P1DT2H` on each part."""
    text = _write(value)
    return re.sub(r"[0-9.]+", r"-\g<0>", text[1:]) if text[:2] == "-P" else text


_ENCODERS: dict[int, Callable[[Any], str]] = {
    JSON: _write_json,
    JSONB: _write_json,
    DATE: _write_moment,
    TIMESTAMP: _write_moment,
    INTERVAL: _write_interval,
}
