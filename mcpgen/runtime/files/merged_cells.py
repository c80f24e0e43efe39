"""What a sheet's merged cells mean for its column names and for its rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .grid import VALUE, Row


class Merge(NamedTuple):
    """Merged cells, as indexes from 0. The sheet keeps their value in the first."""

    rows: range
    columns: range


def with_one_row_of_names(rows: Sequence[Row], merges: Sequence[Merge]) -> list[Row]:
    """The rows, with a header of several rows folded into the last of them.

    `Q1` merged over `Units` and `Revenue` gives `Q1 Units` and `Q1 Revenue`, unless the
    lower names are enough to tell all columns apart.
    """
    shown = {line - 1: list(cells) for line, cells in rows}
    groups: dict[int, set[int]] = {}
    for merge in merges:
        if merge.rows[0] in shown:
            value = shown[merge.rows[0]][merge.columns[0]]
            for index in filter(shown.__contains__, merge.rows):
                for column in merge.columns:
                    shown[index][column] = value
            if value and len(merge.columns) > 1:
                groups.setdefault(merge.rows[-1], set()).update(merge.columns)
    folded: list[Row] = []
    levels: list[list[str]] = []
    for line, cells in rows:
        own, below = shown[line - 1], shown.get(line)
        if below and _heads(own, below, groups.get(line - 1, set())):
            is_title = len(set(own) - {""}) == 1
            levels += [] if is_title else [own]
            continue
        folded.append((line, _names([*levels, own]) if levels else cells))
        levels = []
    return folded


def _heads(above: list[str], below: list[str], grouped: set[int]) -> bool:
    """Whether the `grouped` columns have names below, and each other has only one."""
    pairs = list(enumerate(zip(above, below, strict=True)))
    others = [pair for index, pair in pairs if index not in grouped]
    if not grouped or any(
        upper and lower and upper != lower for upper, lower in others
    ):
        return False
    # A name that spans both rows shows that even numbers below are names.
    is_certain = any(upper and upper == lower for upper, lower in others)
    return all(
        below[index] and (is_certain or not VALUE.fullmatch(below[index]))
        for index in grouped
    )


def _names(levels: list[list[str]]) -> list[str]:
    """Joins as few levels as give each column a name of its own."""
    columns = zip(*levels, strict=True)
    parts = [list(dict.fromkeys(filter(None, column))) for column in columns]
    for depth in range(1, len(levels) + 1):
        names = [" ".join(each[-depth:]) for each in parts]
        given = [name.lower() for name in names if name]
        if len(set(given)) == len(given) and not any(map(VALUE.fullmatch, given)):
            break
    return names


def records(
    cells: Sequence[Sequence[object]], merges: Sequence[Merge], named: list[int]
) -> Iterator[tuple[int, Sequence[object]]]:
    """Each row with its index. A cell that is merged downwards is in each of its rows.

    A row of one cell across all `named` columns is a heading or a note, and no record.
    """
    copies: dict[int, dict[int, object]] = {}
    notes: set[int] = set()
    for rows, columns in merges:
        if named[1:] and named[0] in columns and named[-1] in columns:
            notes.update(i for i in rows if sum(c != "" for c in cells[i]) <= 1)
        for index in rows[1:]:
            copies.setdefault(index, {})[columns[0]] = cells[rows[0]][columns[0]]
    for index, row in enumerate(cells):
        if copied := copies.get(index):
            row = [copied.get(column, value) for column, value in enumerate(row)]
        if index not in notes:
            yield index, row
