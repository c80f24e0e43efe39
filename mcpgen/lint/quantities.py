"""Tells what kind of quantity a numeric field holds, and knows the units of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mcpgen.lint.fields import Field
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.subject import Tool
from mcpgen.lint.words import stem, stems, words


@dataclass(frozen=True)
class Kind:
    names: frozenset[str]
    """Words that mark a field as this kind."""
    units: frozenset[str]


_CURRENCIES = stems("""
    cent dollar usd euro eur gbp sterling pence penny yen jpy cad aud chf inr rupee cny
    usdc usdt btc eth
""")
_SUMS = stems("""
    amount price cost fee balance budget salary wage revenue subtotal fare spend payment
    refund charge deposit rent tip
""")
_MONEY_UNITS = stems(
    "pound paise currency minor micro satoshi ether gwei wei lamport credit token point"
)
_DURATIONS = stems("""
    timeout duration delay interval ttl wait latency elapsed retention period expiry
    expires expiration lifetime backoff cooldown sleep lookback uptime downtime time
""")
_TIME_UNITS = stems("""
    s ms ns sec second millisecond millis msec microsecond nanosecond min minute h hr
    hrs hour day night week month quarter year frame epoch unix posix
""")
_SIZE_UNITS = stems("""
    byte bit kb mb gb tb kib mib gib tib kilobyte megabyte gigabyte terabyte mbps token
    word
""")
_LENGTH_UNITS = stems("""
    m km cm mm meter metre kilometer kilometre centimeter centimetre millimeter
    millimetre mile mi foot feet ft inch yard px pixel em rem pt point character char line
    column row degree emu
""")
_WEIGHT_UNITS = stems("g kg mg gram kilogram kilo lb lbs pound oz ounce ton tonne")

MONEY = Kind(_SUMS | _CURRENCIES, _CURRENCIES | _MONEY_UNITS)
_DURATION = Kind(_DURATIONS, _TIME_UNITS)
_INSTANT = Kind(frozenset(), _TIME_UNITS)
_TEXT_LENGTH = Kind(frozenset(), stems("character char word token sentence"))
_DISTANCE = Kind(
    stems("distance radius altitude elevation height width"), _LENGTH_UNITS
)
_AS_TEXT = {"radius": _DISTANCE, "distance": _DISTANCE, "amount": MONEY, "fee": MONEY}
_ANGLE = Kind(frozenset(), stems("degree deg radian rad"))
_SHARE = Kind(frozenset(), stems("percent percentage pct bps basis fraction"))
_BY_NAME = {stem("rotation"): _ANGLE, stem("angle"): _ANGLE, stem("slippage"): _SHARE}
_MEASURES = (
    _DURATION,
    Kind(
        stems("size memory storage disk quota bandwidth filesize"),
        _SIZE_UNITS | _LENGTH_UNITS,
    ),
    _DISTANCE,
    Kind(
        stems("length"),
        _LENGTH_UNITS | _TIME_UNITS | _SIZE_UNITS | stems("item element digit"),
    ),
    Kind(stems("weight mass"), _WEIGHT_UNITS),
    Kind(stems("speed velocity"), stems("kph kmh mph knot mbps") | _LENGTH_UNITS),
)

_NOT_A_QUANTITY = stems("""
    id count number num index type level rank score percent percentage pct ratio
    rate factor multiplier bps page batch sample pool party team group step font chunk
    times zone version vector embedding
""")
_UNITLESS = Phrases(r"""
    number_of|how_many|percent\w*|ratio|fraction|multiplier|relative|per_page|results
    |0(?:\.0)?_(?:to|and)_1
""")
_COUNTED = Phrases(r"""
    count|(?:num|\#)_of|(?:size|length)_of_(?:the_|each_|an?_)?(?:page|list|batch|array|result)
    |(?:items|entries|elements|records|rows|hits|documents|messages|keys|members|points
        |samples|matches|events|candles|bars|periods|steps|people|guests|nodes|dimensions)
""")
_INSTANTS = stems("timestamp ts since until date deadline")
_LIMITS_IN_TIME = stems("start end from to after before at")
_WHEN = stems("timestamp date datetime")
_OF_A_SCHEDULE = stems("timezone recurrence")
_PAGE_SIZES = (5, 10, 20, 25, 50, 100)
_FACTORS = stems("speed weight")
_USUAL_FACTORS = (1, 0.5)
_HOW_LONG = Phrases(r"""
    ^how_(?:long|often|early|soon|old)|(?:older|newer|longer)_than|this_(?:long|old)
    |^(?:the_)?(?:\w+_)?(?:time_(?:to|between)|pause_between)
""")
_IN_A_CURRENCY = Phrases(r"""
    in_(?:\w+_)?(?:dollars|euros|cents|pence|sterling|usd|eur|gbp)
    |[$€£]\d
    |^(?:the_)?(?:\w+_)?(?:price|cost|amount_of_money|(?:amount|sum)_to_(?:pay|refund|charge|give))
""")
_ABOUT_MONEY = MONEY.names - stems("amount balance budget") | stems(
    "money pay invoice bill account transfer currency expense order tax"
)
_BOUNDS = stems("limit cap threshold value max min maximum minimum ceiling")
_PAYING = stems("owe pay spend worth price cost money")
_SUBJECT_END = re.compile(r"[^\w ]| (?:of|to|for|from|in|on|at|by|between|with|that) ")
_AMBIGUOUS = stems("amount balance budget total")


def quantities(tool: Tool) -> Iterator[tuple[Field, Kind]]:
    for field in (*tool.inputs, *tool.outputs):
        if kind := kind_of(field, tool):
            yield field, kind


def kind_of(field: Field, tool: Tool) -> Kind | None:
    """None unless it is a number that needs a unit."""
    if not field.types or not field.types <= {"number", "integer"}:
        is_strict = tool.server.ruleset > 1 and field.path[0] == "inputSchema"
        is_text = is_strict and field.types == {"string"}
        return _AS_TEXT.get((words(field.name) or [""])[-1]) if is_text else None
    kind = _kind(field, tool)
    if kind is None and tool.server.ruleset > 1 and field.path[0] == "inputSchema":
        return _stricter_kind(field, tool)
    if kind and (kind is not MONEY or field.name == "limit") and _is_count(field, kind):
        return None
    return kind


def _is_count(field: Field, kind: Kind) -> bool:
    """Whether a name such as `size` or `length` only counts things."""
    counted = _COUNTED.search(field.description)
    if counted and kind is not _DURATION:
        return True
    is_bare_size = (
        words(field.name) == ["size"] and field.keyword("default") in _PAGE_SIZES
    )
    # A speed or a weight of 1 or a half is a factor.
    is_factor = (
        stems(field.name) & _FACTORS and field.keyword("default") in _USUAL_FACTORS
    )
    return bool(is_bare_size or is_factor)


def _stricter_kind(field: Field, tool: Tool) -> Kind | None:
    parts = [stem(word) for word in words(field.name)]
    if _INSTANTS.intersection(parts[-1:]) and not _COUNTED.search(field.description):
        return _INSTANT
    if parts[-1:] and parts[-1] in _LIMITS_IN_TIME:
        is_dated = (
            stems(field.description) & _WHEN
            if field.description
            else tool.parameter_stems & _OF_A_SCHEDULE
        )
        return _INSTANT if is_dated else None
    if parts[-1:] and parts[-1] in _BY_NAME and field.keyword("maximum") is None:
        return _BY_NAME[parts[-1]]
    if parts == ["max", "length"] and not field.description:
        return _TEXT_LENGTH
    is_placed = {"width", "height"} <= tool.parameter_stems
    return _DISTANCE if is_placed and parts in (["left"], ["top"]) else None


def _kind(field: Field, tool: Tool) -> Kind | None:
    parts = [stem(word) for word in words(field.name)]
    if not _NOT_A_QUANTITY.isdisjoint(parts) or _UNITLESS.search(field.description):
        return None
    if parts[-2:] in (["max", "length"], ["min", "length"]):
        return None  # In characters, as JSON Schema has taught everyone.
    said = stems(field.description)
    # The last word is the head: `payment_timeout` is a duration.
    for part in reversed(parts):
        if part in _AMBIGUOUS:
            context = stems(f"{tool.name} {tool.description}") | said
            signs = said & MONEY.names if part == "total" else context & _ABOUT_MONEY
            if signs:
                return MONEY
            break
        for kind in (MONEY, *_MEASURES):
            if part in kind.names:
                return kind
        if part != "min" and any(part in kind.units for kind in _MEASURES):
            return None
    is_sum = _BOUNDS.intersection(parts) and said & _PAYING and parts != ["limit"]
    if is_sum or _IN_A_CURRENCY.search(field.description):
        return MONEY
    if _HOW_LONG.search(field.description):
        return _DURATION
    # Where the name gives no hint, the description's subject may: "Largest file size".
    subject = _SUBJECT_END.split(field.description.lower().removeprefix("the "))[0]
    named = stems(subject) - stems("time period wait")
    is_short = len(words(subject)) <= 4 and subject != "size"
    is_measure = is_short and _NOT_A_QUANTITY.isdisjoint(named)
    return next((kind for kind in _MEASURES if is_measure and kind.names & named), None)
