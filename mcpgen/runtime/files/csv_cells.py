"""The ways in which spreadsheets write numbers, dates and truth values.

Each reader gives a cell in SQL's own notation, or None if it is no such value.
"""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import lru_cache

Reader = Callable[[str], str | None]

NO_VALUE = frozenset(
    [
        *("", "-", "–", "—", "#N/A", "N/A", "n/a", "NA", r"\N"),
        *("NULL", "null", "None", "NaN", "nan"),
    ]
)
"""Cells that mean NULL in a column that is not text."""

_CODES = (
    "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SGD|HKD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR"
)
CURRENCY = re.compile(rf"(?:US|R|A|C)?\$|[€£¥₹₩₽₺₪]|\b(?:{_CODES}|kr|zł|Kč)\b")
_BESIDE_AMOUNT = re.compile(
    rf"^([-−+(]?)(?:{CURRENCY.pattern})\s*|\s*(?:{CURRENCY.pattern})(?=[-)]?$)"
)
_SPACES = " \xa0\u202f\u2009"
_TO_SQL = str.maketrans("−(", "--", f"{_SPACES}'’)+")
_WIDE = re.compile("[０-９．，－￥]")
_TRUTHS = {"true": "true", "false": "false"}
_LOOSE_TRUTHS = (
    _TRUTHS
    | dict.fromkeys(["yes", "y", "t", "1"], "true")
    | dict.fromkeys(["no", "n", "f", "0"], "false")
)
_MOMENT = re.compile(
    r"(?P<day>.{6,30}?)(?:(?:T|,? +)(?P<hour>[0-9]{1,2})"
    r"(?P<rest>:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?)\s?(?P<half>[AaPp][Mm])?"
    r" ?(?P<zone>Z|UTC|[+-][0-9]{2}(?::?[0-9]{2})?)?)?"
)
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
# Trying every format is slow, so only such text is tried.
_DATE_LIKE = re.compile(
    rf"([0-9]{{1,4}}[-/. 年]|(?=.*{_MONTH})[A-Za-z, ]{{3,20}} [0-9]).*[0-9日]"
)
SHORT_YEAR = re.compile(
    r"(\d\d?/\d\d?/|[0-3]\d\.[01]\d\.|\d\d?[- ][A-Za-z]{3}[- ])\d\d( \d\d?:\d\d.*)?"
)
_PLAIN_DATES = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%Y年%m月%d日"),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"),
    *("%b %d %Y", "%A, %B %d, %Y", "%A, %d %B %Y", "%a, %d %b %Y"),
)
DAY_FIRST = ("%d/%m/%Y", "%d-%m-%Y")
MONTH_FIRST = ("%m/%d/%Y", "%m-%d-%Y")


def truth_reader(*, declared: bool) -> Reader:
    known = _LOOSE_TRUTHS if declared else _TRUTHS
    return lambda cell: known.get(cell.lower())


def number_reader(mark: str, *, declared: bool) -> Reader:
    """Unless the column is declared a number, `007` and `+4930` are text."""
    other = "," if mark == "." else "."
    plain = "[0-9]+" if declared else "0|[1-9][0-9]*"
    grouped = rf"[1-9][0-9]{{0,2}}(?P<by>[{other}{_SPACES}'’])(?:[0-9]{{2,3}}(?P=by))*"
    grouped = rf"(?![0-9]+[^,0-9][0-9]{{2}}[^0-9]){grouped}[0-9]{{3}}"
    fraction = rf"[{mark}][0-9]+"
    # Without a fraction or a sign, `12E3` is more likely a code.
    ending = rf"{fraction}(?:[eE][+-]?[0-9]{{1,3}})?"
    amount = rf"(?:(?:{plain}|{grouped})(?:{ending}|[eE][+-][0-9]{{1,3}})?|{ending})"
    signs = "[-−+]" if declared else rf"[-−]|\+(?=[0-9]+[{mark}][0-9]+$)"
    number = re.compile(rf"(?:(?P<open>\()|{signs})?{amount}(?(open)\))")
    simple = re.compile(rf"-?(?:{plain})" + (r"(?:\.[0-9]+)?" if mark == "." else ""))

    def read(cell: str) -> str | None:
        if simple.fullmatch(cell):
            return cell
        if not cell.isascii():
            cell = _WIDE.sub(lambda m: unicodedata.normalize("NFKC", m[0]), cell)
        cell, is_money = _BESIDE_AMOUNT.subn(lambda m: m[1] or "", cell, count=1)
        if is_money and cell == "-":
            return "0"  # As the accounting format writes it.
        if cell.endswith("-"):
            cell = f"-{cell[:-1]}"
        if not number.fullmatch(cell):
            return None
        digits = cell.translate(_TO_SQL).replace(other, "").replace(mark, ".").lower()
        if "e" in digits and abs(Decimal(digits).adjusted()) < 18:
            return format(Decimal(digits), "f")
        return digits

    return read


def moment_reader(formats: tuple[str, ...]) -> Reader:
    """A moment with an offset is given in UTC."""

    def read(cell: str) -> str | None:
        match = _MOMENT.fullmatch(cell)
        day = _day(match["day"], formats) if match else None
        if not match or not day or not match["hour"]:
            return day
        hour = int(match["hour"])
        if half := match["half"]:
            hour = hour % 12 + 12 * (half.lower() == "pm")
        zone = (match["zone"] or "").replace("UTC", "Z")
        try:
            moment = datetime.fromisoformat(f"{day} {hour:02}{match['rest']}{zone}")
            return str(moment.astimezone(UTC) if zone else moment)
        except (ValueError, OverflowError):
            return None

    return read


@lru_cache(maxsize=50_000)
def _day(text: str, formats: tuple[str, ...]) -> str | None:
    if text[4:5] == text[7:8] == "-" and not any("%Y-%d" in each for each in formats):
        with suppress(ValueError):
            return date.fromisoformat(text).isoformat()
    if formats in (DAY_FIRST, MONTH_FIRST) and not _DATE_LIKE.fullmatch(text):
        return None
    for each in (*formats, *_PLAIN_DATES):
        with suppress(ValueError):
            return datetime.strptime(text, each).date().isoformat()
    return None
