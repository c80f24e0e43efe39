"""Reads SQL to learn what databases do not tell: above all, what can be NULL.

Whatever is not understood counts as nullable and untyped, so a gap here costs
precision and never truth.
"""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sqlglot import exp

from mcpgen.backends.sql.analysis.binds import expected_of
from mcpgen.backends.sql.analysis.parsing import parse
from mcpgen.backends.sql.analysis.relations import Relations
from mcpgen.backends.sql.descriptions import Description, Engine
from mcpgen.runtime.sql.statement import Bind, Statement

# It warns of every statement that it cannot parse, which is no fault of the user's.
logging.getLogger("sqlglot").setLevel(logging.CRITICAL)


def analyse(
    statement: Statement, engine: Engine, samples: Mapping[str, Any]
) -> Description:
    """The columns, and a bind for each place where the SQL around one gives its type."""
    binds: dict[str, Bind] = {}
    text = ""
    for piece in statement.pieces:
        if isinstance(piece, Bind):
            binds[key := f"p{len(binds)}"] = piece
            text += f"{piece.membership} (:{key})" if piece.membership else f":{key}"
        else:
            text += piece
    if (tree := parse(text, engine.dialect)) is None:
        return Description()
    relations = Relations(engine, {k: samples.get(b.name) for k, b in binds.items()})
    found = []
    try:
        columns = relations.of_statement(tree)
        for place in tree.find_all(exp.Placeholder, bfs=False):
            bind, field = binds.get(place.name), expected_of(place, relations)
            if bind and field.type:
                sql_type = field.type + "[]" * bool(bind.membership)
                found.append(replace(field, name=bind.name, type=sql_type))
    except RecursionError:
        return Description()
    return Description(tuple(found), None if columns is None else tuple(columns))
