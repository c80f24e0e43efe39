"""Reads the rows of a CSV file, and refuses what could be read in two ways."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from .grid import SAMPLE_ROWS, VALUE, DataError, Row, find_header, usual_width
from .grid_loading import load_grid
from .tables import Columns, DataFile, Tables

_DELIMITERS = ",;\t|"
_MOST_CELL_CHARACTERS = 16 * 2**20
_DELIMITER_HINT = re.compile(r'"?sep=(.)"?\s*')
_SKIP_COMMENTS = 'set `comment: "#"` to skip such lines'


@dataclass(frozen=True)
class CsvFile(DataFile):
    delimiter: str | None = None
    header_line: int | None = None
    quote: str | None = None
    comment: str | None = None
    has_lines = True

    def load(self, tables: Tables, name: str, path: Path, expected: Columns) -> Columns:
        try:
            return load_grid(tables, name, _CsvGrid(path, self), self, expected)
        except UnicodeDecodeError:
            raise DataError("is not UTF-8 text; save it as CSV UTF-8") from None

    def reader(self, lines: Iterator[str], delimiter: str, **options: Any) -> Any:
        """Splits lines into cells. `options` are those of `csv.reader`."""
        options["quotechar"] = None if self.quote == "none" else self.quote or '"'
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **options)


class _CsvGrid:
    def __init__(self, path: Path, file: CsvFile) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), _MOST_CELL_CHARACTERS))
        self._path, self._file = path, file
        self._comment = () if file.comment in (None, "none") else file.comment
        with path.open(encoding="utf-8-sig", newline="") as stream:
            lines = islice(enumerate(stream, 1), (file.header_line or 1) - 1, None)
            kept = (each for each in lines if not each[1].startswith(self._comment))
            sample = dict(islice(kept, SAMPLE_ROWS))
        given = file.delimiter
        if hint := _DELIMITER_HINT.fullmatch(sample.get(1, "")):
            given, sample[1] = given or hint[1], "\n"
        self.delimiter = given or max(
            _DELIMITERS, key=lambda each: _regularity(self._sampled(sample, each))
        )
        rows = self._sampled(sample, self.delimiter)
        self._line, self.names = find_header(rows, is_first=bool(file.header_line))
        below = [cells for line, cells in rows if line > self._line] or [[]]
        self._is_numbered = any(VALUE.fullmatch(cells[0]) for cells in below if cells)
        has_names_below = below[0] and not any(map(VALUE.fullmatch, below[0]))
        is_settled = file.comment or file.header_line
        if re.match(r"#\W*\w", self.names[0]) and has_names_below and not is_settled:
            raise DataError(
                f"line {self._line}: this may be a comment or the column names; "
                f"{_SKIP_COMMENTS}, or set `header_line`"
            )

    def _sampled(self, lines: dict[int, str], delimiter: str) -> list[Row]:
        reader = self._file.reader(iter(lines.values()), delimiter)
        rows, numbers, read = [], list(lines), 0
        with suppress(csv.Error):
            for cells in reader:
                rows.append((numbers[read], [cell.strip() for cell in cells]))
                read = reader.line_num
        return rows

    def rows(self) -> Iterator[Row]:
        width, line = len(self.names), self._line - 1

        def unless_comment(text: str) -> str:
            # Only between rows: a value of several lines may hold anything.
            is_between = before + reader.line_num == line
            return "\n" if is_between and text.startswith(self._comment) else text

        with self._path.open(encoding="utf-8-sig", newline="") as stream:
            lines: Iterator[str] = islice(stream, line, None)
            # A header may hold stray quotes. In a row they would swallow the next rows.
            above = self._file.reader(lines, self.delimiter)
            header = next(above, None)
            line = before = line + above.line_num
            lines = map(unless_comment, lines) if self._comment else lines
            reader = self._file.reader(lines, self.delimiter, strict=True)
            try:
                for cells in reader:
                    start, line = line + 1, before + reader.line_num
                    if cells != header and "".join(cells).strip():
                        if len(cells) != width or line > start or cells[0][:1] == "#":
                            cells = self._checked(cells, start)
                        yield start, cells
            except csv.Error as error:
                raise DataError(
                    f'line {line + 1}: {error}; close each ", and double one inside a '
                    "value. If the file does otherwise, set `escape` or `quote: none`"
                ) from None

    def _checked(self, cells: list[str], line: int) -> list[str]:
        """A row that is too wide, too narrow, several lines long or like a comment."""
        width, mark = len(self.names), self.delimiter
        parts = list(filter(str.strip, mark.join(cells).split("\n")))
        each_is_a_row = {part.count(mark) + 1 for part in parts} == {width}
        is_odd = len(cells) != width or cells[0][1:2] == " "
        is_odd |= self._is_numbered and bool(VALUE.fullmatch(cells[0][1:]))
        if cells[0].startswith("#") and is_odd and not self._file.comment:
            problem = f"this may be a comment; {_SKIP_COMMENTS}, or `comment: none`"
        elif each_is_a_row and min(width, len(parts)) > 1 and not self._file.quote:
            problem = (
                f"a quote joins {len(parts)} lines that are each a whole row; set "
                "`quote: none` if they are rows, or `quote: '\"'` if they are one"
            )
        elif "".join(cells[width:]).strip() or any(self.names[len(cells) :]):
            fix = f"quote a value that holds {mark!r}, or set `quote` or `escape`"
            if len(cells) < width:
                fix = "give the row all its cells, or remove it if it is a note"
            count = f"{len(cells)} cell{'s' * (len(cells) != 1)}"
            problem = f"{count} under the {width} names of line {self._line}; {fix}"
        else:
            return (cells + [""] * width)[:width]
        raise DataError(f"line {line}: {problem}")


def _regularity(rows: list[Row]) -> tuple[bool, int, int]:
    """Ranks a delimiter by how many rows it splits into the same number of cells."""
    count, width = usual_width(rows)
    return width > 1, count if width > 1 else 0, width
