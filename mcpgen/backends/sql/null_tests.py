"""Finds where a query tests a bind for NULL, which makes that argument optional."""

import re

from mcpgen.runtime.sql.statement import Bind, Statement

_TYPE = r"[\w .]+?(?: \( [\d ,]+\))?(?: \[ \])*"
_IS_NULL = re.compile(
    rf"(?::: {_TYPE} |as {_TYPE} \) |\) )*(?:is (?:not )?null|isnull|notnull)\b"
)
_HAS_FALLBACK = re.compile(rf"(?::: {_TYPE} )?,")


def is_null_test(statement: Statement, bind: Bind) -> bool:
    """For `:x is null`, with or without a cast."""
    before = statement.words[bind.position - 1] if bind.position else ""
    stands_alone = before in ("(", "where", "and", "or", "not", "when", "on", "having")
    return bind.null_test or (stands_alone and _follows(_IS_NULL, statement, bind))


def allows_null(statement: Statement, bind: Bind) -> bool:
    """For a test for NULL, and for `coalesce(:x, fallback)`."""
    is_first = statement.words[: bind.position][-2:] in (
        ("coalesce", "("),
        ("ifnull", "("),
    )
    return is_null_test(statement, bind) or (
        is_first and _follows(_HAS_FALLBACK, statement, bind)
    )


def typing_binds(statement: Statement) -> list[Bind]:
    """The places that say what type a bind has. A test's cast counts only if alone."""
    binds = [each for each in statement.binds if not each.null_test]
    used = {each.name for each in binds if not is_null_test(statement, each)}
    return [b for b in binds if b.name not in used or not is_null_test(statement, b)]


def _follows(pattern: re.Pattern[str], statement: Statement, bind: Bind) -> bool:
    return bool(pattern.match(" ".join(statement.words[bind.position + 1 :][:16])))
