"""A description that disagrees with the input schema.

It calls a required parameter optional or the reverse, or gives another default,
limit, type or set of values. The model follows the text, and the server follows the schema.
Rule set 2 also finds a promise of pages, or of arguments, that the input cannot keep.
"""

import re
from collections.abc import Iterator

from mcpgen.lint.arguments import Argument
from mcpgen.lint.fields import Field
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.stated_values import wrong_type, wrong_values
from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.words import sentences, stems, words
from mcpgen.model import schemas
from mcpgen.model.wording import shown

SEVERITY = "warning"
BAD = """
tools:
  list_invoices:
    description: Lists unpaid invoices, oldest first.
    annotations: {readOnlyHint: true}
    input:
      properties:
        limit: {type: integer, default: 20, description: How many to list. Defaults to 50.}
"""
GOOD = BAD.replace("Defaults to 50", "Defaults to 20")

# In a sentence about one parameter, its name is replaced by PARAMETER.
_OPTIONAL = Phrases(
    r"""
    ^\W*optional(?=\W*$|[.:,)\]]|_(?!if|when|for|unless))
    |^if_(?:omitted|not_(?:given|provided|specified|set))
    |^(?:omit|leave)_(?:it_|this_)?(?:out_)?(?:to|for)
    |^[^:]*\(optional\)\W*$
""",
    cues="optional omit leave if_not",
)
_OPTIONAL_IN_PROSE = Phrases(
    r"""
    PARAMETER`?_(?:\w+_)?(?:is_(?:optional|not_(?:required|needed)|omitted)|\(optional
        |(?:may|can)_be_(?:omitted|left_out|skipped))
    |(?:optional|omit|leave_(?:out|off)|without|optionally_\w+(?:_by)?)_(?:the_
        |an?_)?`?PARAMETER(?!`?_(?:it|the_call)_fails)
    |leave_(?:the_)?`?PARAMETER`?_out
    |if_no_`?PARAMETER`?_is_(?:given|provided|passed)
""",
    cues="option omit leave left skipped without not_ if_no",
)
_REQUIRED = Phrases(
    r"""
    ^\W*(?:required|mandatory)(?=\W*$|[.:)\]])
    |^[^:]*\(required\)\W*$
    |PARAMETER`?_(?:\w+_)?(?:is_(?:always_)?(?:required|mandatory)|\(required
        |must_be_(?:given|provided|supplied))
    |(?:must_(?:always_)?(?:provide|pass|supply|give|specify)|requires)_(?:the_
        |an?_)?`?PARAMETER
""",
    cues="require mandatory must",
)
_CAN_BE_LEFT_OUT = Phrases(
    r"""
    ^(?:an_)?optional(?:ly)?_(?!if|when|for|unless)\w+|[.(,]_?optional[.),]
    |if_(?:omitted|not_(?:given|provided|specified))|(?:can|may)_be_omitted
    |leave_(?:it_|this_)?(?:unset|out)
    |^[^.]*(?:(?<!the\ )defaults_to|\(default(?::|_is))|\._\(?defaults?(?::|_to|_is)
    """,
    cues="optional omitted if_not default leave",
)
_HAS_ADVICE = Phrases(r"required|ask|the_user|call|first")
_TAKES_NULL = Phrases(
    r"(?:pass|use|set_to)_null(?!_or|_values)|(?<!or\ )null_(?:for|to|if)", cues="null"
)
_COMMA_SEPARATED = Phrases(r"(?:an?_)?comma[-\ ](?:separated|delimited)", cues="comma")
_CONDITIONAL = Phrases(
    r"if|when|unless|either|or|for|only|one_of|otherwise|with|to|all"
)
_FOR_ONE_MODE = re.compile(r"^\[\w+\] |^[a-z]+_\w+: |[Mm]utually exclusive")
_ENDS_IN_REQUIRED = re.compile(r"(?:\((?i:required)\)|[-–] REQUIRED)\W*$")
_OF_KEYS = re.compile(r"Optional: \w+, \w+, ")
_STILL_NEEDED = Phrases(
    r"ask|prompt|call\w*_\w+|first|^\W*(?:using|calling)_(?:this|it)"
)
_COUNTS_RESULTS = Phrases(r"""
    (?:returns?|lists?)_(?:up_to|at_most)_\d+
    |\d+_(?:results|rows|items)
""")
_NO_ARGUMENTS = Phrases(
    r"""
    (?:takes|needs|requires|accepts|has|with)_no_(?:arguments|parameters|inputs?)
    |^no_(?:arguments|parameters|inputs?)_(?:are_|is_)?(?:needed|required)
    |(?:all|every)_(?:parameter|argument|input)s?_(?:are|is)_optional
""",
    cues="argument parameter input",
)
_ADVICE = "correct the text or the schema"
_PAGED = Phrases(r"paginated|(?:with|supports)_pagination", cues="paginat")
_TAKES_SOMETHING = Phrases(
    r"""
    by_(?:its_)?(?:id|name)|filter(?:ing|ed)_by(?!_the)|a_(?:specific|given)
    |with_new_values
    |^(?:mark|update|delete|remove|restore|copy|rename|move|share|reply_to)s?_(?:an?|multiple)
    """
)
_UNPAGED = Phrases(r"not|no|auto\w*|all_pages|internally")
_POSITIONS = stems("""
    page cursor offset token skip start after before from next marker since pagination
    continuation bookmark end index scroll
""")
_PAGE_SIZES = ("limit", "maxresults", "pagesize", "perpage", "maxitems")


def check(server: Server) -> Iterator[Problem]:
    for tool in server.offered:
        if tool.required and any(map(_NO_ARGUMENTS.search, tool.sentences)):
            message = f"the description asks for no argument, but `{tool.required[0]}` is required"
            yield Problem(f"{message}; {_ADVICE}", tool)
        if server.ruleset > 1 and _promises_pages(tool):
            yield tool.shared_problem(
                f"the description promises pages, but no argument asks for the next; {_ADVICE}"
            )
        if server.ruleset > 1 and _promises_arguments(tool):
            yield tool.shared_problem(
                f"the description speaks of what to pass, but the input has no argument; {_ADVICE}"
            )
        prose = _sentences_by_parameter(tool)
        for parameter in tool.parameters:
            about = prose.get(parameter.name, [])
            if conflict := next(_conflicts(tool, parameter, about), None):
                message = f"`{parameter.name}` {conflict}; {_ADVICE}"
                yield tool.shared_problem(message, parameter.path)
        for argument in tool.arguments if server.ruleset > 1 else ():
            if conflict := next(_stricter_conflicts(argument), None):
                message = f"`{argument.name}` {conflict}; {_ADVICE}"
                yield tool.shared_problem(message, argument.field.path)


def _promises_arguments(tool: Tool) -> bool:
    schema = tool.schema("inputSchema")
    if not schema or tool.inputs or schema.get("additionalProperties"):
        return False
    # Where no tool has arguments, the list is a draft of the descriptions alone.
    is_a_draft = not tool.server.parameter_names
    return not is_a_draft and any(map(_TAKES_SOMETHING.search, tool.sentences[:1]))


def _promises_pages(tool: Tool) -> bool:
    is_said = any(
        _PAGED.search(each) and not _UNPAGED.search(each) and not tool.siblings_in(each)
        for each in tool.sentences
    )
    names = [
        each.name
        for each in tool.inputs
        if "".join(words(each.name)) not in _PAGE_SIZES
    ]
    has_size = len(names) < len(tool.inputs)
    return is_said and has_size and stems(" ".join(names)).isdisjoint(_POSITIONS)


def _sentences_by_parameter(tool: Tool) -> dict[str, list[str]]:
    """Those of the tool's description that speak of one parameter and no other."""
    spellings = {
        spelling: each.name
        for each in tool.parameters
        for spelling in (each.name.lower(), " ".join(words(each.name)))
    }
    page_sizes = [n for n in spellings.values() if "".join(words(n)) in _PAGE_SIZES]
    found: dict[str, list[str]] = {}
    for sentence in tool.sentences:
        marked, named = sentence, set()
        lower = sentence.lower()
        present = [spelling for spelling in spellings if spelling in lower]
        for spelling in sorted(present, key=len)[::-1]:
            pieces = _split_at(marked, spelling)
            if pieces[1:]:
                marked = "PARAMETER".join(pieces)
                named.add(spellings[spelling])
        if page_sizes and not named and _COUNTS_RESULTS.search(sentence):
            named.add(page_sizes[0])
        if len(named) == 1:
            found.setdefault(named.pop(), []).append(marked)
    return found


def _split_at(sentence: str, spelling: str) -> list[str]:
    return re.split(rf"(?i)\b{re.escape(spelling)}\b", sentence) if spelling else []


def _is_conditional(tool: Tool) -> bool:
    return bool(tool.schema("inputSchema").keys() & {"anyOf", "oneOf", "allOf", "if"})


def _conflicts(tool: Tool, parameter: Field, about: list[str]) -> Iterator[str]:
    own = sentences(parameter.description[:2000])
    # What follows a colon or a line break may be about the parts of its value.
    has_parts = ":" in parameter.description and "\n" in parameter.description
    head = own[:1] if has_parts else own
    if not _is_conditional(tool):
        if parameter.is_required:
            # In "Optional: a, b", it is some keys of an object that may be left out.
            said = [s for s in head if _OPTIONAL.search(s) and not _OF_KEYS.match(s)]
            said += [s for s in about if _OPTIONAL_IN_PROSE.search(s)]
            if any(not _STILL_NEEDED.search(sentence) for sentence in said):
                yield "is described as optional, but is in `required`"
        elif not _FOR_ONE_MODE.search(parameter.description) and any(
            _REQUIRED.search(s) and not _CONDITIONAL.search(s) for s in (*head, *about)
        ):
            yield "is described as required, but is not in `required`"
    yield from wrong_type(parameter)
    is_of_items = has_parts and "array" in parameter.types
    for sentence in (*(head if is_of_items else own), *about):
        yield from wrong_values(sentence, parameter)


def _stricter_conflicts(argument: Argument) -> Iterator[str]:
    field, text = argument.field, argument.description
    kind, entry = argument.tool.docstring.get(field.name, ("", ""))
    # With a `default`, or advice on what to send, the model has a value to pass.
    has_value = field.keyword("default") is not None or _HAS_ADVICE.search(text)
    if (
        field.is_required
        and not has_value
        and not _is_in_an_optional_object(argument)
        and (
            "optional" in kind.lower()
            or _OPTIONAL.search(text.partition("\n")[0])
            or _CAN_BE_LEFT_OUT.search(
                text.partition("\n")[0]
                if field.description
                else text.partition(". ")[0][:80]
            )
        )
    ):
        yield "is described as optional, but is in `required`"
    is_demanded = "required" in kind.lower() or _ENDS_IN_REQUIRED.search(text)
    is_plain = not (_CONDITIONAL.search(text) or _FOR_ONE_MODE.search(text))
    if (
        is_demanded
        and is_plain
        and not field.is_required
        and not _is_conditional(argument.tool)
    ):
        yield "is described as required, but is not in `required`"
    for sentence in sentences(entry if field.is_top_level else text[:2000]):
        yield from wrong_values(sentence, field)
    if field.types and _TAKES_NULL.search(text) and not _is_nullable(field):
        yield "is said to take null, which its `type` refuses"
    if field.types == {"array"} and _COMMA_SEPARATED.match(text):
        yield "is described as comma-separated text, but its `type` is `array`"
    for value in field.keyword("enum") or ():
        if isinstance(value, str) and "" != value.strip() != value:
            yield f"has the value {shown(value)} in its `enum`, with a stray space"


def _is_in_an_optional_object(argument: Argument) -> bool:
    """Whether "if omitted" can be true of it, since its parent may be left out."""
    parent = argument.field.path[:-2]
    return any(
        each.path == parent and not each.is_required
        for each in argument.tool.parameters
    )


def _is_nullable(field: Field) -> bool:
    has_null = "null" in schemas.declared_types(field.schema, field.root)
    return has_null or bool(field.keyword("nullable"))
