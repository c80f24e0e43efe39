"""Fills a DuckDB table from rows of text, giving each column the type that fits it.

DuckDB holds the cells meanwhile, and Python sees only those that could change a type.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from pydantic_core import to_json

from .csv_cells import NO_VALUE
from .csv_columns import Column, family_of
from .grid import TOTAL, DataError, Grid, refuse_total
from .quoting import identifier, literal
from .tables import Columns, Connection, DataFile, Tables

# One JSON text for a column is far quicker to hand over than its cells.
CELLS = """unnest(from_json(?, '["varchar"]'))"""
# From `values`, or the planner would spend long on folding the text as a constant.
_ROWS = """select unnest(from_json(rows, '[["varchar"]]')) as texts from (values (?)) t(rows)"""
_BATCH_CELLS = 200_000
_JUDGED_TOGETHER = 2000
"""A stray cell is known by how few there are among this many."""
_SPACES = "".join(filter(str.isspace, map(chr, [*range(0xA1), *range(0x2000, 0x3001)])))
# Trimming is slow, and few cells need it. Exports write `="007"` to keep zeros.
_TRIMMED = r"""if(ascii({0}) between 33 and 126 and ascii({0}[-1]) between 35 and 126, {0},
    nullif(regexp_replace(trim({0}, {1}), '^="([^"]*)"$', '\1'), ''))"""


def load_grid(
    tables: Tables, name: str, grid: Grid, file: DataFile, expected: Columns
) -> Columns:
    """Raises DataError."""
    names = [each or f"column{n}" for n, each in enumerate(grid.names, 1)]
    # A live file may write `Due date` where the bundled one has `due_date`.
    spellings = {_letters(each): each for each in expected if each not in names}
    names = [n if n in expected else spellings.pop(_letters(n), n) for n in names]
    file.require(names, expected)
    kept = {}
    # The temporary table goes when this cursor does.
    with tables.connection.cursor() as cursor:
        is_empty = not _store_cells(cursor, grid)
        for index, each in enumerate(names):
            column = _judged(cursor, f"c{index}", partial(file.column, each, expected))
            # A trailing delimiter leaves a column with neither a name nor a value.
            if grid.names[index] or column.has_values:
                kept[f"c{index}"] = column
        types = _types(grid, kept.values())
        if is_empty:
            # This type can be compared with any other.
            types |= {c.name: '"NULL"' for c in kept.values() if not c.expected}
        _fill(cursor, name, kept, types)
        _refuse_sums(cursor, name, types)
    known = {c.name for c in kept.values() if c.has_values or c.declared}
    return {each: types[each] if each in known else None for each in types}


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def _store_cells(cursor: Connection, grid: Grid) -> bool:
    """Makes the table `.cells`, and says whether it has a row."""
    cells = [f"c{index}" for index in range(len(grid.names))]
    listed = ", ".join(f"{cell} text" for cell in cells)
    cursor.execute(f'create temp table ".cells" (line bigint, {listed})')
    trimmed = ", ".join(_TRIMMED.format(cell, literal(_SPACES)) for cell in cells)
    picked = ", ".join(f"texts[{n}] as {c}" for n, c in enumerate(["line", *cells], 1))
    insert = f'insert into ".cells" select line, {trimmed} from (select {picked} from ({_ROWS}))'
    # As JSON at once, since many lists in waiting would keep the collector busy.
    rows = (to_json([line, *texts]) for line, texts in grid.rows())
    last: list[Any] = []
    while batch := list(islice(rows, _BATCH_CELLS // len(cells) + 1)):
        cursor.execute(insert, [f"[{b','.join(batch).decode()}]"])
        last = json.loads(batch[-1])
    if last:
        refuse_total(last[0], last[1:])
    return bool(last)


def _judged(cursor: Connection, cell: str, new_column: Callable[[], Column]) -> Column:
    """A column that has seen enough of its cells to know its type."""
    in_order = f"select coalesce({cell}, ''), line from \".cells\""

    def see(rows: list[tuple[str, int]]) -> None:
        column.see([text for text, _ in rows], [line for _, line in rows])

    column = new_column()
    see(first := cursor.execute(f"{in_order} limit {_JUDGED_TOGETHER}").fetchall())
    if column.is_text or len(first) < _JUDGED_TOGETHER:
        return column
    with suppress(DataError):
        # Cells that differ only in digits other than zero are of one kind, unless
        # those digits make a day that does not exist.
        form = f"translate({cell}, '23456789', '11111111')"
        is_day = f"if({cell}[5] = '-', try_cast({cell} as timestamp) is null, false)"
        for key in (f"{form}, {is_day}", cell):
            see(_one_of_each(cursor, cell, key))
            if column.is_text or column.is_in_sql_notation:
                break
        if not column.is_text:
            return column
    # Whether an odd cell is a mistake depends on how common its kind is.
    column = new_column()
    cursor.execute(in_order)
    while not column.is_text and (rows := cursor.fetchmany(_JUDGED_TOGETHER)):
        see(rows)
    return column


def _one_of_each(cursor: Connection, cell: str, key: str) -> list[tuple[str, int]]:
    """For each value of `key`, the first cell and its line."""
    distinct = f'select {cell}, min(line) as line from ".cells" group by 1'
    return cursor.execute(
        f"select arg_min({cell}, line), min(line) from ({distinct}) "
        f"where {cell} is not null group by {key} order by 2"
    ).fetchall()


def _fill(
    cursor: Connection,
    name: str,
    columns: Mapping[str, Column],
    types: Mapping[str, str],
) -> None:
    selected, joins, parameters = [], [], []
    for cell, column in columns.items():
        if types[column.name] == "VARCHAR":
            # As a caller would type it: `é` as one character, and plain spaces.
            selected.append(f"replace(nfc_normalize({cell}), chr(160), ' ')")
        elif column.is_in_sql_notation:
            nulls = ", ".join(map(literal, NO_VALUE))
            selected.append(
                f"if({cell} in ({nulls}), null, {cell})"
                if column.has_values
                else "null"
            )
        else:
            cells = [text for text, _ in _one_of_each(cursor, cell, cell)]
            selected.append(f"v{cell}")
            pairs = f"select {CELLS} as k{cell}, {CELLS} as v{cell}"
            joins.append(f"left join ({pairs}) on k{cell} = {cell}")
            parameters += [json.dumps(cells), json.dumps(column.values(cells))]
    listed = ", ".join(f"{identifier(column)} {each}" for column, each in types.items())
    cursor.execute(f"create table {identifier(name)} ({listed})")
    # A join loses the rows' order, and DuckDB makes one of a long `in` too.
    cursor.execute(
        f'insert into {identifier(name)} select {", ".join(selected)} from ".cells" '
        f"{' '.join(joins)} order by line",
        parameters,
    )


def _types(grid: Grid, columns: Collection[Column]) -> dict[str, str]:
    notations = {column.notation for column in columns}
    # `1.2` may be a version and `1,2` a list. So a decimal mark settles other columns
    # only where it suits the delimiter: a comma goes with semicolons.
    if not notations >= {".", ","}:
        notations.discard("." if grid.delimiter == ";" else ",")
    for column in columns:
        column.follow_others(notations)
    return {column.name: column.decide() for column in columns}


def _refuse_sums(connection: Connection, name: str, types: Mapping[str, str]) -> None:
    """Finds a row of totals that looks like a record, by adding up those above it."""
    numbers = [identifier(c) for c in types if family_of(types[c]) == "number"]
    others = [identifier(c) for c in types if family_of(types[c]) != "number"]
    if not numbers or not others:
        return
    table = identifier(name)
    last = connection.execute(
        f"select rowid, concat({', '.join(others)}) from {table} order by 1 desc limit 3"
    ).fetchall()
    for row, label in last:
        if label and not TOTAL.fullmatch(label):
            continue
        above = f"filter (rowid < {row})"
        sums = ", ".join(
            f"abs(sum({n}::double) {above} - max({n}::double) filter (rowid = {row})) "
            f"< 0.005 and count(nullif({n}, 0)) {above} > {1 if label else 2}"
            for n in numbers
        )
        [found] = connection.execute(f"select {sums} from {table}").fetchall()
        # Without a label, a short sum or a single one could be chance.
        if True in found and (label or False not in found):
            raise DataError(
                f"has a row of totals after {row:,} rows, "
                "which would be counted as a record; remove it"
            )
