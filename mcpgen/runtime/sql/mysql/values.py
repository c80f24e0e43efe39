"""Values on their way to MySQL, and back."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from pymysql.constants import FIELD_TYPE

from ..formats import Instant, as_instant
from ..rows import Converter
from ..source import Job
from ..statement import Bind, Statement
from ..values import IntervalText, JsonText, Shape

_NO_MEMBERS = {w: f"{w} (select null from dual where 0)" for w in ("in", "not in")}


def mend_moments(job: Job, complaint: str) -> bool:
    """Makes an Instant of each argument that is one, was not declared so, and is quoted."""
    moments = {
        name: moment
        for name, value in job.values.items()
        if type(value) is str
        and f"'{value}'" in complaint
        and isinstance(moment := as_instant(value), Instant)
    }
    job.values = {**job.values, **moments}
    return bool(moments)


def bound(statement: Statement, values: Any) -> tuple[str, tuple[Any, ...]]:
    """The text and the parameters to give PyMySQL."""
    parameters: list[Any] = []

    def mark(bind: Bind, value: Any) -> str:
        if isinstance(value, datetime) and value.tzinfo:
            value = value.astimezone(UTC)
        if isinstance(value, Instant):
            parameters.append(datetime.fromisoformat(value))
            return "timestamp %s"
        if isinstance(value, float) and 1e-20 < abs(value) < 1e20:
            # As a literal would be, so that it equals a DECIMAL exactly.
            value = Decimal(repr(value))
        parameters.append(bind.encoded(value, has_lists=False))
        return "%s"

    text = statement.render(values, mark, no_members=_NO_MEMBERS, double_percent=True)
    return text, tuple(parameters)


def converter(field_type: int, shape: Shape) -> Converter:
    """From a value of a column of this type to JSON."""
    convert = shape.convert
    if field_type == FIELD_TYPE.BIT:
        return lambda bits: convert(int.from_bytes(bits))
    if field_type == FIELD_TYPE.YEAR:
        return lambda year: convert(int(year))
    if field_type == FIELD_TYPE.JSON:
        return lambda text: convert(JsonText(text))
    if field_type == FIELD_TYPE.TIMESTAMP:
        # A zero date stays text.
        return lambda v: convert(v if isinstance(v, str) else v.replace(tzinfo=UTC))
    is_span = "string" not in shape.kinds or shape.format == "duration"
    if field_type == FIELD_TYPE.TIME and is_span:
        return lambda text: convert(IntervalText(text))
    return convert
