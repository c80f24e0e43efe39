"""One sheet of an Excel workbook, with the values that it was saved with."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from .grid import SAMPLE_ROWS, DataError, Row, find_header
from .grid_loading import load_grid
from .merged_cells import Merge, records, with_one_row_of_names
from .tables import Columns, DataFile, Tables

_Cells = Sequence[Sequence[object]]
_GROUPED = re.compile(r" *-?[1-9][0-9]{0,2}\.[0-9]{3} *")
_WHOLE_OR_EMPTY = re.compile(r"-?[0-9]*")


@dataclass(frozen=True)
class Workbook(DataFile):
    sheet: str | None = None
    header_line: int | None = None

    def load(self, tables: Tables, name: str, path: Path, expected: Columns) -> Columns:
        try:
            grid = _SheetGrid(*_read_sheet(path, self.sheet), self.header_line)
            # The bundled file has settled the type of each column that it has values in.
            settled = {
                n.lower() for n in (*self.types, *filter(expected.get, expected))
            }
            ids = {each: "text" for each in grid.ids() if each.lower() not in settled}
            grid.refuse_grouped_digits({name.lower() for name in (*self.types, *ids)})
            file = replace(self, types={**self.types, **ids}, decimal_mark=".")
            return load_grid(tables, name, grid, file, expected)
        except DataError as error:
            raise DataError(re.sub(r"^line ", "row ", str(error))) from None


def _read_sheet(path: Path, wanted: str | None) -> tuple[_Cells, list[Merge]]:
    """That sheet, or the first visible one with a value."""
    try:
        with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            if wanted is not None and wanted not in book.sheet_names:
                listed = ", ".join(book.sheet_names)[:300]
                raise DataError(f"has no sheet `{wanted}`; its sheets are {listed}")
            for name in visible_sheets(book) if wanted is None else [wanted]:
                sheet = book.get_sheet_by_name(name)
                if rows := sheet.to_python(skip_empty_area=False):
                    return rows, _merges(sheet, len(rows), len(rows[0]))
    except CalamineError as error:
        problem = f"cannot be read as a workbook ({error}); save it as .xlsx, with no password"
        raise DataError(problem) from None
    return [], []


def visible_sheets(book: CalamineWorkbook) -> list[str]:
    """Those that hold cells, and not a chart."""
    return [
        each.name
        for each in book.sheets_metadata
        if each.visible == SheetVisibleEnum.Visible
        and each.typ == SheetTypeEnum.WorkSheet
    ]


def _merges(sheet: CalamineSheet, height: int, width: int) -> list[Merge]:
    """Cut to the cells that were read, which end at the last value."""
    return [
        Merge(range(top, min(bottom + 1, height)), range(left, min(right + 1, width)))
        for (top, left), (bottom, right) in sheet.merged_cell_ranges or ()
        if top < height and left < width
    ]


class _SheetGrid:
    delimiter = ""

    def __init__(
        self, cells: _Cells, merges: list[Merge], header_line: int | None
    ) -> None:
        start = (header_line or 1) - 1
        first = enumerate(cells[start : start + SAMPLE_ROWS], start + 1)
        sample = [(line, list(map(_text, row))) for line, row in first]
        line, self.names = find_header(
            with_one_row_of_names(sample, merges), is_first=bool(header_line)
        )
        named = [index for index, name in enumerate(self.names) if name]
        below = [merge for merge in merges if merge.rows[0] >= line]
        self._records = {
            index + 1: row
            for index, row in records(cells, below, named)
            if index >= line
        }

    def rows(self) -> Iterator[Row]:
        rows = ((line, list(map(_text, row))) for line, row in self._records.items())
        return (row for row in rows if any(row[1]))

    def _columns(self) -> Iterator[tuple[str, Sequence[object]]]:
        columns = zip(*self._records.values(), strict=True)
        return zip(self.names, columns, strict=False)

    def ids(self) -> Iterator[str]:
        """The columns that hold digits, and that the sheet keeps as text throughout."""
        for name, cells in self._columns():
            texts = [each.strip() for each in cells if isinstance(each, str)]
            if name and len(texts) == len(cells) and any(map(str.isdecimal, texts)):
                yield name

    def refuse_grouped_digits(self, declared: set[str]) -> None:
        """Text such as `1.200` among whole numbers is 1200 in much of the world."""
        for name, cells in self._columns():
            first = next(filter(_is_grouped, cells), None)
            others = (_text(each) for each in cells if not _is_grouped(each))
            if first is None or name.lower() in declared:
                continue
            if all(map(_WHOLE_OR_EMPTY.fullmatch, others)):
                raise DataError(
                    f"row {list(self._records)[cells.index(first)]}: `{_text(first)}` in "
                    f"`{name}` is text whose point could mark thousands; enter it as a "
                    f"number, or declare `types: {{{name}: text}}`"
                )


def _is_grouped(value: object) -> bool:
    return isinstance(value, str) and bool(_GROUPED.fullmatch(value))


def _text(value: object) -> str:
    if isinstance(value, float):
        # Excel shows 15 digits, and the rest is the noise of its arithmetic.
        digits = f"{value:.0f}" if value.is_integer() else f"{value:.15g}"
        return format(Decimal(digits), "f")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
        sign = "-" if value < timedelta(0) else ""
        return f"{sign}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(value).strip()
