"""A description that is a note to write one later.

The model reads it as it stands, and learns nothing about the tool.
"""

import re
from collections.abc import Iterator

from mcpgen.lint.english import FUNCTION_WORDS
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.subject import Problem, Server, Text
from mcpgen.lint.wording import quoted
from mcpgen.lint.words import stems

SEVERITY = "error"
BAD = """
tools:
  get_invoice:
    description: "TODO: describe this tool"
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  get_invoice:
    description: Returns one invoice's vendor, due date and payment status.
    annotations: {readOnlyHint: true}
"""

# Only as a label or in brackets: a tool may well be about TODO comments.
_MARKER = re.compile(
    r"(?:^\W*|(?<=[.!?] )[(\[<]?)(?:TODO|FIXME|TBD|TBA|XXX|WIP)(?:\(\w+\))?(?: ?[:)\]>.!]| [-—–] |$)"
    r"|[(\[<](?:TODO|FIXME|TBD|TBA|XXX|WIP)(?::|[)\]>]\W*$)"
    r"|^\W*(?:TODO|FIXME|TBD) (?!comment|item|list|marker|and\b|or\b)[a-z]"
    r"|(?i:^\W*(?:todo|fixme|tbd|placeholder|stub) ?(?::| [-—–] )|\blorem ipsum(?: dolor|\W*$))"
)
_SLOT = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\$?\{\{?[^{}]*\}\}?|%s|__\w+__")
_MARKS = stems("""
    todo tbd tba tbc fixme wip xxx placeholder stub dummy description desc describe
    docstring documentation documented undocumented docs doc summary none null nil
    undefined na n nothing empty blank foo bar baz asdf asdfgh qwerty blah test changeme
    pending later soon fill draft temp tmp determined written unknown text implemented
""")
_PADDING = FUNCTION_WORDS | stems("""
    no not tool function add write insert enter put replace change edit provide go goes
    here come coming available given yet real proper actual short brief sample example
    default need missing please someone somebody follow progress work finish update
    launch release ship auto generated do does ignore only now time get eventually
    specified remember forget don still meaningful better line
""")
_UNFINISHED = Phrases(
    r"""
    (?:description|docs|documentation|docstring|details)_(?:is_|are_|still_)*
        (?:goes_here|to_(?:come|follow|be_(?:written|added|done|filled))|coming_soon)
    | fill_(?:this|me|it)_(?:in|out)_(?:later|before|once|when)
    | (?:replace|change)_(?:this|me)_(?:text_)?with_an?_(?:\w+_)?description
    | placeholder_(?:description|text_until)
    | (?:^|(?<=[.(\[])_?)(?:work_in_progress|under_construction)\W*$
""",
    cues="doc description details fill placeholder progress construction",
)


def check(server: Server) -> Iterator[Problem]:
    for text in server.prose:
        if phrase := _placeholder(text):
            message = f"{text.label} holds a placeholder, {quoted(phrase)}; write the real text"
            yield text.problem(message, phrase)


def _placeholder(text: Text) -> str | None:
    written = text.text.strip()
    if len(text.path) > 1:
        # A parameter may really be a "description", or "[optional]".
        is_marker = written.strip(".").upper() in ("TBD", "FIXME") or written == "TODO"
        is_note = written.startswith(("TODO:", "FIXME:")) and written.count(":") == 1
        return written if is_marker or is_note else None
    name = text.tool.name_stems if text.tool else frozenset()
    if marker := _MARKER.search(written) or _UNFINISHED.search(written):
        # "Todo: adds an item" labels a tool of a to-do list.
        is_label = marker[0].startswith("Todo") and "todo" in name
        return None if is_label else written[marker.start() :]
    found = stems(written)
    if written and (not found or _SLOT.fullmatch(written.strip(". "))):
        return written
    # With a word of the name it is about the tool's subject: "Add a todo".
    is_about_itself = found.isdisjoint(name - FUNCTION_WORDS) or (
        "descript" in found - name and name <= found
    )
    if (
        is_about_itself
        and (found - name) & _MARKS
        and found <= _MARKS | _PADDING | name
    ):
        return written
    return None
