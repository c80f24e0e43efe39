"""Whether an argument's name and type alone tell a caller what to pass."""

from mcpgen.lint import english
from mcpgen.lint.arguments import Argument
from mcpgen.lint.needs.forms import unstated_form
from mcpgen.lint.needs.shapes import has_no_shape
from mcpgen.lint.needs.times import TIMES
from mcpgen.lint.needs.values import ADDRESS, CHOICES, has_unlisted_values, is_open
from mcpgen.lint.spelling import is_abbreviation
from mcpgen.lint.words import stem, stems, words

# Names that could mean almost anything.
_AMBIGUOUS = (
    CHOICES
    | TIMES
    | stems("""
    ref reference code val input option opt param config spec setting flag scope extra
    near around by with for in as from to detail info data payload thing item object
    entity arg misc other target version
""")
)
_COUNTED = stems("""
    id count number num n limit offset page size port line row column col year month day
    hour minute second ms sec result item max min skip top k depth seed quantity qty
    lat lon lng latitude longitude age version retry attempt token byte percent cent
    position amount exponent temperature order
""")
_PLAIN = stems("color colour base round milestone section str yaml dt mnemonic")
# Each name is plain where its tool or another argument has one of these words.
_PLAIN_BESIDE = {
    stem(name): stems(company)
    for name, company in {
        "code": "name language status execute run analyze python js source",
        "target": "scan lookup ping diff",
        "version": "package kind",
        "from": "amount",
        "to": "amount subject",
        "long": "lat",
        "exp": "calculate evaluate",
    }.items()
}
_CUSTOMARY = ("pid", "doi", "asc", "desc", "_")
_COUNTED_TOO = stems("x y z a b start end index idx first last take tail pixel px")


def is_plainly_unclear(argument: Argument) -> bool:
    """Whether its name is of a kind that never explains itself."""
    if argument.is_fixed_by_schema:
        return False
    if argument.field.types == {"boolean"}:
        return len(argument.words) == 1 and _is_cryptic(argument)
    if argument.is_number:
        field = argument.field
        is_bounded = field.keyword("maximum") is not None or field.keyword("default")
        return not (is_bounded or _COUNTED.intersection(argument.words))
    if _is_cryptic(argument):
        return True
    may_need = argument.head in CHOICES | TIMES or argument.item.types == {"object"}
    return may_need and argument.is_judged and has_specific_need(argument)


def must_be_guessed(argument: Argument) -> bool:
    """Whether its name is not of a kind that explains itself, which is far stricter."""
    if argument.is_fixed_by_schema or argument.item.keyword("properties"):
        return False
    if _is_plain_here(argument):
        return False
    if argument.is_number and _COUNTED_TOO.intersection(argument.words):
        return False
    if argument.is_number or argument.field.types == {"boolean"}:
        return is_plainly_unclear(argument)
    # `has_no_shape` judges objects.
    if (
        argument.is_object
        or argument.is_self_evident
        or argument.field.keyword("default")
    ):
        return False
    # What another tool lists or searches for is passed as that tool shows it.
    return is_plainly_unclear(argument) or (
        bool(argument.item.types) and argument.head not in argument.tool.server.listed
    )


def is_harmless_to_guess(argument: Argument) -> bool:
    """Whether a model will probably get it right, or can leave it out."""
    if argument.tool.server.parent:
        return not _is_cryptic(argument)
    field = argument.field
    if not field.is_top_level or field.types == {"boolean"}:
        return True
    if argument.is_number and not field.is_required:
        return not _is_cryptic(argument)
    if is_plainly_unclear(argument):
        return False
    # A whole word with no text beside it mostly means what it usually does.
    return not (field.is_required and argument.description)


def has_specific_need(argument: Argument) -> bool:
    """Whether one of the rules on values, forms and shapes reports it."""
    return bool(
        has_unlisted_values(argument)
        or unstated_form(argument)
        or has_no_shape(argument)
    )


def _is_plain_here(argument: Argument) -> bool:
    """Whether its tool or its neighbours make it plain, as for `csv` in `csv_to_table`."""
    tool, head = argument.tool, argument.head
    if head in _PLAIN or argument.name in ("q", "p", "pid") or "or" in argument.words:
        return True
    if argument.identifies or argument.description.lower().startswith(
        ("number of", "the number of")
    ):
        return True
    company = _PLAIN_BESIDE.get(head, frozenset())
    if company & (argument.neighbours | tool.name_stems) or is_open(argument):
        return True
    if is_abbreviation(head):
        # `pmid` is some kind of id, and the text may spell `tld` out.
        return head.endswith("id") or head in stems(f"{tool.name} {tool.description}")
    return head in tool.name_stems and head not in CHOICES


def _is_cryptic(argument: Argument) -> bool:
    if argument.name in _CUSTOMARY or (
        argument.head == "stat" and argument.neighbours & ADDRESS
    ):
        return False
    if all(each in _AMBIGUOUS for each in argument.words):
        return True
    return any(map(is_abbreviation, words(argument.name)[-1:])) or (
        len(argument.name) == 1 and argument.name not in english.FUNCTION_WORDS
    )
