"""Arguments that a call cannot do without, though the schema lets a caller leave them out."""

from mcpgen.lint import english
from mcpgen.lint.arguments import SELECTORS, Argument
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.subject import Tool
from mcpgen.lint.words import stem, stems, word_set, words

_MAY_BE_LEFT_OUT = Phrases(r"""
    optional\w*|omit\w*|defaults?|if|when|unless|without|either|or|instead|alternativ\w+
    |otherwise|leave|filter\w*|only|current\w*|active|latest|override\w*|restrict\w*
    |narrow\w*|custom|limit\w*|all|for_(?:the_)?['"`]\w+|required_for
""")
_EITHER = Phrases(r"either|or|one_of|instead|alternativ\w+|if|optional\w*")
_WITHOUT_ONE = Phrases(r"current|or_all|overall|active|optional\w*|default|random")
_MAKES_OR_SEARCHES = stems("""
    create new register upsert search find start open import place submit post save put
    set design generate capture screenshot
""")
_OTHER_HANDLES = stems("name url uri path slug key title email handle username query")
_BARE_HANDLES = word_set("id uuid name slug key symbol")
_RECORDS_ABOUT_MANY = ("events", "logs")
_RELATIVES = stems("parent related new next previous other")
_INPUTS = stems("prompt url sql text code command script question thought")
_QUERIES = stems("query word term keyword")
_STORES = stems("add create insert set update save write")
_PAYLOADS = stems("config change update data body payload definition")
# These adjust a call, and are never what it is about.
_INCIDENTAL = stems("""
    token apikey page size limit offset cursor count sort order format language lang locale
    timeout timezone field region profile start string
""")
# A tool with more optional arguments than this is a search, whatever its name.
_MOST_OPTIONS = 20
_ARTICLES = word_set("a an specific given particular single")


def is_needed(argument: Argument) -> bool:
    """Whether it is what the tool acts on, or the id of that."""
    if argument.field.keyword("default") not in (None, "", []):
        return False
    if _is_target(argument):
        return True
    return not argument.tool.required and (
        _is_the_input(argument) or _is_the_subject(argument)
    )


def is_the_payload(argument: Argument) -> bool:
    """Whether it is the one object that a tool stores, in a schema that requires nothing."""
    tool = argument.tool
    return (
        argument.field.types == {"object"}
        and not tool.name_stems.isdisjoint(_STORES)
        and argument.head in _PAYLOADS | tool.name_stems
        and not tool.required
        and sum("object" in each.types for each in tool.parameters) == 1
        and not argument.field.keyword("default")
        and not _EITHER.search(argument.description.partition(". ")[0])
    )


def is_needed_to_create(argument: Argument) -> bool:
    """Whether it names a new thing or its owner, with no word that it may be left out."""
    return (
        "create" in argument.tool.name_words
        and (argument.name == "name" or bool(argument.identifies))
        and not argument.field.keyword("default")
        and not _MAY_BE_LEFT_OUT.search(argument.description)
    )


def _is_target(argument: Argument) -> bool:
    """Whether it is the id of the one thing that the tool's name speaks of."""
    tool, thing = argument.tool, argument.identifies
    name = words(tool.name)
    singular = (word for word in name if not word.endswith("s") or word[-2:] == "ss")
    if english.meaning(thing) not in {english.meaning(stem(each)) for each in singular}:
        return False
    is_of_many = name[-1] in _RECORDS_ABOUT_MANY or (
        stem(name[-1]) == thing and (name[0] == "add" or "list" in name)
    )
    if is_of_many or tool.name_stems & _MAKES_OR_SEARCHES:
        return False
    has_jobs = any(each.name in SELECTORS for each in tool.parameters)
    if has_jobs or argument.words[0] in _RELATIVES or _has_another_handle(argument):
        return False
    return not _is_excused(argument)


def _has_another_handle(argument: Argument) -> bool:
    """Whether a name or an address is required, or is offered in its place."""
    tool, thing = argument.tool, argument.identifies
    return any(
        other is not argument
        and other.field.is_top_level
        and (other.head in _OTHER_HANDLES or other.identifies == thing)
        and (len(other.words) == 1 or thing in other.words)
        and (
            other.field.is_required
            or _EITHER.search(f"{other.told} {tool.description}")
        )
        for other in tool.arguments
    )


def _is_excused(argument: Argument) -> bool:
    """Whether any text says what happens without it."""
    tool = argument.tool
    named = [each for each in tool.sentences if argument.name in each]
    if argument.name in tool.docstring:
        named = []
    kind = tool.docstring.get(argument.name, ("", ""))[0]
    own = " ".join([kind, argument.description, *named])
    return bool(_WITHOUT_ONE.search(_opening(tool)) or _MAY_BE_LEFT_OUT.search(own))


def _opening(tool: Tool) -> str:
    return " ".join(tool.sentences[:1]).partition("Args:")[0]


def _is_the_input(argument: Argument) -> bool:
    """Whether it is the text or address to work on."""
    tool = argument.tool
    is_sole_query = (
        argument.head in _QUERIES
        and not tool.name_stems.isdisjoint(("search", "find"))
        and not tool.parameters[1:]
    )
    # As `provider` is in `get_provider`.
    is_its_object = tool.name.endswith(argument.name) and argument.name[-1:] != "s"
    is_named = (argument.head in _INPUTS or is_its_object) and not argument.words[1:]
    return (
        (is_sole_query or is_named)
        and argument.field.types == {"string"}
        and tool.name_stems.isdisjoint(("list", "updat"))
        and sum(argument.name in each.description for each in tool.parameters) <= 1
        and not _MAY_BE_LEFT_OUT.search(argument.description)
        and not _EITHER.search(_opening(tool))
    )


def _is_the_subject(argument: Argument) -> bool:
    """Whether the text speaks of "a specific" thing, which only this argument can pick."""
    tool, said = argument.tool, words(_opening(argument.tool))
    if tool.inputs[_MOST_OPTIONS:] or not _may_pick(argument):
        return False
    if _is_excused(argument) or "or" in said:
        return False
    spoken_of = [
        stems(" ".join(said[index + 1 : index + 4]))
        for index, word in enumerate(said)
        if word in _ARTICLES and not {"list", "new"} & set(said[index : index + 3])
    ]
    if not spoken_of or tool.name_stems & _MAKES_OR_SEARCHES:
        return False
    picking = [each for each in tool.arguments if _may_pick(each)]
    if all(each.name in _BARE_HANDLES for each in picking):
        return argument is picking[0]
    thing = argument.identifies or argument.words[0]
    said_of_it = stems(argument.description) - english.FILLER if not picking[1:] else ()
    is_spoken_of = any(
        thing in each or each.intersection(said_of_it) for each in spoken_of
    )
    return is_spoken_of and not _has_another_handle(argument)


def _may_pick(argument: Argument) -> bool:
    field = argument.field
    return (
        field.is_top_level
        and (argument.is_text or argument.is_number)
        and not (field.keyword("enum") or field.keyword("default"))
        and _INCIDENTAL.isdisjoint((argument.head, "".join(argument.words)))
    )
