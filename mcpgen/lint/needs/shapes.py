"""Arguments that hold a structure: objects, lists, and JSON in a string."""

import re

from mcpgen.lint.arguments import Argument
from mcpgen.lint.needs.evidence import may_tell_in_another_language, shows_a_value
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.words import stems

# The caller chooses the keys of these, or every model knows them.
_OPEN_OBJECTS = stems("""
    header env environment variable var label tag annotation cookie schema json document
    doc vector
""")
# These are open where they are an extra, and the heart of the call where required.
_OPEN_IF_OPTIONAL = stems("""
    metadata meta context extra arg argument kwarg param parameter query payload body
""")
# A list of these is open too, where a list of variables has keys of its own.
_RECORD_LIKE = stems("document doc json schema vector")
_PARAMETERS = stems("param parameter")
_JOBS = stems("command script action operation type algorithm")
_RECORDS = ("data", "rows", "record", "records", "fields")
# Every model knows the shapes of these.
_KNOWN_SYSTEMS = stems("mongodb mongo elasticsearch opensearch firestore")
_STANDARDS = stems("geojson topojson abi jwk jwks openapi jsonld")
_DESCRIBING = stems("schema describe type field property attribute")
_GIVES_COLUMNS = stems("schema describe")
_PLACEHOLDER = re.compile(r"[$:@%?]\(?\w|\?|named|positional")
_EXTRAS = Phrases(r"additional|overrid\w+|advanced|^(?:option|prop|property)\W*$")
_ANY_KEYS = Phrases(r"""
    keys?|map(?:ping|s)?|pairs?|arbitrary|any|free[-\ ]?form|by_name|keyed|json_schema
    |names?_(?:to|and)|(?:with|containing)_\w+(?:,|_and)|same_(?:as|shape|form)
""")


def has_no_shape(argument: Argument) -> bool:
    """Whether it is an object, a list of them or a list of anything, with no keys given."""
    item = argument.item
    if (
        not (argument.is_object or _is_a_bare_list(argument))
        or argument.is_fixed_by_schema
    ):
        return False
    if _binds_a_query(argument):
        said = argument.tool.description + argument.told
        return not (shows_keys(argument) or _PLACEHOLDER.search(said))
    if argument.field.keyword("default") or _takes_any_keys(argument):
        return False
    for part in item.parts:
        values = part.get("additionalProperties")
        is_map = isinstance(values, dict) and values.get("type") not in (None, "object")
        # An object whose only key is `_meta` has all its real keys untold.
        keys = [key for key in part.get("properties", ()) if not key.startswith("_")]
        is_empty = values is False and not part.get("properties")
        if is_map or is_empty or keys or part.get("patternProperties"):
            return False
    told = f"{argument.told} {item.description}"
    return not (
        may_tell_in_another_language(argument)
        or has_known_keys(argument)
        or _ANY_KEYS.search(told)
        or shows_a_value(told, argument)
    )


def can_be_left_alone(argument: Argument) -> bool:
    """Whether it is an optional extra that is passed on, which an ordinary call lacks."""
    if argument.field.is_required:
        return False
    return bool(_EXTRAS.search(f"{' '.join(argument.words)} {argument.description}"))


def is_shaped_by_a_namesake(argument: Argument) -> bool:
    """Whether another tool gives its keys. A plain `data` differs from tool to tool."""
    namesakes = argument.tool.server.namesakes[tuple(argument.words)]
    return bool(argument.words[1:]) and any(
        other.item.keyword("properties") or shows_keys(other) for other in namesakes
    )


def _is_a_bare_list(argument: Argument) -> bool:
    item = argument.item
    is_of_values = argument.is_self_evident and "configurat" not in argument.new_stems
    is_told = is_of_values or item.keyword("items") or item.keyword("prefixItems")
    return item.types == {"array"} and not is_told


def _binds_a_query(argument: Argument) -> bool:
    """Whether it holds the values for a query, whose placeholders differ by database."""
    tool = argument.tool
    is_of_values = argument.is_object and argument.name in ("params", "parameters")
    return is_of_values and "sql" in stems(tool.description) | tool.parameter_stems


def _takes_any_keys(argument: Argument) -> bool:
    head, field = argument.head, argument.field
    if argument.name == "properties" and not field.is_top_level:
        return True  # Nearly always part of a JSON Schema.
    if head in _OPEN_OBJECTS:
        return argument.item is field or head in _RECORD_LIKE
    if argument.name in _RECORDS and "collect" in argument.neighbours:
        return True
    # The `params` of a command or a script are that one's own, and must be guessed.
    is_of_a_job = head in _PARAMETERS and argument.neighbours & _JOBS
    return head in _OPEN_IF_OPTIONAL and not (field.is_required or is_of_a_job)


def has_known_keys(argument: Argument) -> bool:
    """Whether its keys are shown, follow a public standard, or come from another tool."""
    tool, server = argument.tool, argument.tool.server
    named = tool.siblings_in(tool.description)
    return bool(
        _STANDARDS & stems(f"{argument.name} {argument.description}".lower())
        or _KNOWN_SYSTEMS & server.description_stems
        or any(stems(each) & _DESCRIBING for each in named)
        or (argument.name in _RECORDS and server.name_stems & _GIVES_COLUMNS)
        or shows_keys(argument)
    )


def shows_keys(argument: Argument) -> bool:
    """Whether the text has an example object, or a list of what may be keys."""
    told = f"{argument.told} {argument.item.description}"
    has_example = "{" in told or "{" in argument.tool.description
    own = argument.description.removeprefix("Optional: ")
    return has_example or ": " in own or own.count(",") > 1 or told.count(",") > 3
