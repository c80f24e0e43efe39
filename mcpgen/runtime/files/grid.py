"""Rows of text cells, as a CSV file or a sheet has them, and the header above them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Protocol

SAMPLE_ROWS = 200
"""How many rows are looked at to find the header."""
# A number or a date. Not a year, since those are common as column names.
VALUE = re.compile(r"(?!(19|20)[0-9]{2}$)[-$€£]?[0-9][0-9.,:/ -]*")
TOTAL = re.compile(
    r"(grand |sub-?)?(total[es]?|sum(me|ma|a)?|gesamt|totaal|合[計计]):?", re.IGNORECASE
)

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


class DataError(Exception):
    """A data file cannot be used. The message reads on from the file's name."""


class Grid(Protocol):
    names: list[str]
    """Empty for a column that has none."""
    delimiter: str

    def rows(self) -> Iterator[Row]:
        """Those below the header that are not blank, each as wide as `names`."""


def usual_width(rows: Sequence[Row]) -> tuple[int, int]:
    """How many rows have the most common width, and that width."""
    widths = Counter(len(cells) for _, cells in rows if any(cells))
    return max(((count, width) for width, count in widths.items()), default=(0, 1))


def find_header(rows: Sequence[Row], *, is_first: bool) -> tuple[int, list[str]]:
    """The header's line, and the column names. With `is_first` it is the first row."""
    if not any(any(cells) for _, cells in rows):
        raise DataError("is empty; it needs at least a row of column names")
    line, cells = rows[0] if is_first else _below_titles(rows)
    if not is_first and (value := next(filter(VALUE.fullmatch, cells), None)):
        raise DataError(
            f"line {line}: `{value}` looks like a value, not a "
            "column's name; add a row of names, or set `header_line`"
        )
    names = [unicodedata.normalize("NFC", " ".join(cell.split())) for cell in cells]
    if not any(names):
        raise DataError(f"line {line}: there are no column names here")
    for name, count in Counter(name.lower() for name in names if name).items():
        if count > 1:
            raise DataError(f"line {line}: two columns are called `{name}`; rename one")
    return line, names


def _below_titles(rows: Sequence[Row]) -> Row:
    """The first row that is not a title or a note above the table."""
    width = usual_width(rows)[1]
    used = len({i for _, cells in rows for i, cell in enumerate(cells[:width]) if cell})
    for (line, cells), (_, following) in zip(rows, [*rows[1:], (0, [])], strict=True):
        named = sum(map(bool, cells))
        if named >= used:
            return line, cells
        # A data frame leaves only its first names out.
        is_sparse = named * 2 <= used and (not named or cells[0] or not cells[-1])
        stands_apart = len(cells) < width or not any(following)
        if not (is_sparse or stands_apart or any(map(VALUE.fullmatch, cells))):
            return line, cells
    return next(row for row in rows if any(row[1]))


def refuse_total(line: int, cells: list[str]) -> None:
    filled = [text for cell in cells if (text := cell.strip())]
    if (
        0 < len(filled) < len(cells)
        and TOTAL.fullmatch(filled[0])
        and all(map(VALUE.fullmatch, filled[1:]))
    ):
        raise DataError(
            f"line {line}: the row `{filled[0]}` would be counted as a record; remove it"
        )
