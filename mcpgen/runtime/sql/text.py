"""Finds the statements and the `:name` binds in SQL, and nothing else about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from .statement import Bind, Statement

_BIND = re.compile(r":[^\W\d]\w*(?:\.[^\W\d]\w*+(?!\s*\())*")
# By dialect: what starts a comment that ends with its line, and quoted text.
_STANDARD = (
    "--",
    r"""[eE]'(?:[^'\\]|\\.|'')*+' | '[^']*' | "[^"]*"
    | (?P<tag> \$(?:[^\W\d]\w*)?\$ ) .*? (?P=tag)""",
)
_DIALECTS = {
    "mysql": (r"--(?!\S) | \#", r"""'(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+" """),
    "sqlite": ("--", r"""'[^']*' | "[^"]*" | \[[^\]]*\]"""),
}
_TOKEN = r"""(?sx) (?P<space> \s+ | (?:{})[^\n]* ) | (?P<comment> /\* ) | {} | `[^`]*`
    | (?P<unclosed> ['"`] ) | :: | {} | \w[\w$]* | ."""
_OPERAND_END = re.compile(r"""[\w'"`)\]]\Z""")
_BEFORE_OPERAND = frozenset(
    [
        *("and", "array", "between", "by", "case", "distinct", "else", "escape"),
        *("for", "from", "having", "if", "ilike", "in", "is", "like", "limit", "not"),
        *("offset", "on", "or", "select", "then", "when", "where"),
    ]
)
_BEFORE_CONDITION = (_BEFORE_OPERAND | {"(", ","}) - {"like", "ilike", "from", "in"}

_COMPARISON = frozenset(["=", "<", ">", "between"])
ENDING = ("commit", "end", "rollback", "abort")
"""The verbs that end a transaction."""


class SqlTextError(ValueError):
    """The text cannot be SQL."""


@dataclass
class _Token:
    space: str
    text: str
    start: int
    is_bind: bool = False


@lru_cache(maxsize=1024)
def statements_in(
    sql: str, dialect: str = "", slices: tuple[str, ...] = ()
) -> tuple[Statement, ...]:
    """Raises SqlTextError. `list[:name]` binds `name`, unless that is in `slices`."""
    groups: list[list[_Token]] = [[]]
    for token in _tokens(sql, dialect):
        if token.text == ";":
            groups.append([])
        else:
            groups[-1].append(token)
    return tuple(_statement(group, slices) for group in groups if group)


def without_semicolons(sql: str, dialect: str) -> str:
    """One statement, as it can stand inside another: with no `;` or comment at its end."""
    return "".join(t.space + t.text for t in _tokens(sql, dialect) if t.text != ";")


def _tokens(sql: str, dialect: str) -> Iterator[_Token]:
    token = re.compile(_TOKEN.format(*_DIALECTS.get(dialect, _STANDARD), _BIND.pattern))
    space, position = "", 0
    while match := token.match(sql, position):
        if match["unclosed"]:
            raise SqlTextError(f"a {match[0]} is never closed")
        end = match.end()
        if match["comment"]:
            end = _comment_end(sql, end, nests=dialect not in _DIALECTS)
        if match["space"] or match["comment"]:
            space += sql[position:end]
        else:
            yield _Token(space, match[0], position)
            space = ""
        position = end


def _comment_end(sql: str, start: int, *, nests: bool) -> int:
    depth = 1
    for edge in re.compile(r"/\*|\*/" if nests else r"\*/").finditer(sql, start):
        depth += 1 if edge[0] == "/*" else -1
        if not depth:
            return edge.end()
    raise SqlTextError("a /* comment is never closed")


def _ends_operand(token: _Token) -> bool:
    text = token.text.lower()
    return text not in _BEFORE_OPERAND and bool(_OPERAND_END.search(text))


def _mark_binds(tokens: list[_Token], slices: tuple[str, ...]) -> None:
    """Leaves alone the colons of `{key:value}`, `list[from:to]` and `alias:value`."""
    brackets = [""]
    for index, token in enumerate(tokens):
        if token.text in ("(", "[", "{"):
            brackets.append(token.text)
        elif token.text in (")", "]", "}") and brackets[1:]:
            brackets.pop()
        elif index and _BIND.fullmatch(token.text):
            before = tokens[index - 1]
            if before.text == "[":
                subscript = index > 1 and _ends_operand(tokens[index - 2])
                token.is_bind = not (subscript and token.text[1:] in slices)
            elif _ends_operand(before):
                token.is_bind = bool(token.space) and brackets[-1] not in ("[", "{")
            else:
                token.is_bind = True


def _statement(tokens: list[_Token], slices: tuple[str, ...]) -> Statement:
    _mark_binds(tokens, slices)
    words = [token.text.lower() for token in tokens]

    def word(index: int) -> str:
        return words[index] if 0 <= index < len(words) else ""

    def span(first: int, last: int) -> tuple[int, int]:
        return tokens[first].start, tokens[last].start + len(tokens[last].text)

    texts: list[str | Bind] = [token.text for token in tokens]
    for index in (index for index, token in enumerate(tokens) if token.is_bind):
        name, after = tokens[index].text[1:], words[index + 1 : index + 4]
        wrapped = int(word(index - 1) == "(" and word(index + 1) == ")")
        first = index - wrapped - 1
        # `position(:a in :b)` looks for text, not for a member of a list.
        if (
            word(first) == "in"
            and after[:1] != ["::"]
            and _enclosing(words, first) != "position"
        ):
            first -= word(first - 1) == "not"
            texts[first : index + wrapped + 1] = [""] * (index + wrapped + 1 - first)
            membership = "not in" if word(first) == "not" else "in"
            texts[first] = Bind(
                name,
                span(first, index + wrapped),
                membership,
                is_compared=True,
                position=index,
            )
        else:
            tested = after[:2] == ["is", "null"] or after == ["is", "not", "null"]
            is_whole = word(index - 1) in ("(", ",") and word(index + 1) in (",", ")")
            texts[index] = Bind(
                name,
                span(index, index),
                null_test=tested and word(index - 1) in _BEFORE_CONDITION,
                is_compared=bool(_COMPARISON & {word(index - 1), word(index + 1)}),
                cast=word(index + 2) if after[:1] == ["::"] else "",
                argument_of=_enclosing(words, index - 1) if is_whole else "",
                position=index,
            )
    pieces: list[str | Bind] = [""]
    for token, text in zip(tokens, texts, strict=True):
        if isinstance(text, Bind):
            # The space keeps a driver's mark apart from a word that touches the colon.
            pieces[-1:] = [f"{pieces[-1]}{token.space or ' '}", text, ""]
        else:
            pieces[-1] = f"{pieces[-1]}{token.space}{text}"
    verb = next((each for each in words if each != "("), "")
    return Statement(
        tuple(pieces),
        tuple(words),
        verb,
        is_query=verb in ("select", "with", "values", "table", "from"),
        writes=verb in ("insert", "replace") or _changes_rows(words),
    )


def _changes_rows(words: list[str]) -> bool:
    return any(
        (word == "into" and not _names_columns(words, index))
        or (word in ("update", "delete") and before in ("", "(", ")"))
        for index, (before, word) in enumerate(zip(("", *words), words, strict=False))
    )


def _names_columns(words: list[str], into: int) -> bool:
    """Whether it is the `into name a value b` of DuckDB's `unpivot`, which only reads."""
    return (
        not {"unpivot", "pivot_longer"}.isdisjoint(words[:into])
        and words[into - 1] != "insert"
        and words[into + 1 : into + 4 : 2] in (["name", "value"], ["name", "values"])
    )


def _enclosing(words: list[str], index: int) -> str:
    """The word before the bracket that is open at `index`."""
    depth = 0
    for at in range(index, 0, -1):
        depth += (words[at] == ")") - (words[at] == "(")
        if depth < 0:
            return words[at - 1]
    return ""
