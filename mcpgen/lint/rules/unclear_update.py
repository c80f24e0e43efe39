"""A list or a file's text on an updating tool, which may replace the old one or add to it.

Asked to add one label, the model may send just that one, and the others are gone.
"""

from collections.abc import Iterator

from mcpgen.lint.arguments import Argument
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.subject import TOPICS, Problem, Server
from mcpgen.lint.words import stems

SEVERITY = "info"
BAD = """
tools:
  update_ticket:
    description: Changes the labels of a support ticket, and returns it as saved.
    annotations: {destructiveHint: true}
    input:
      properties:
        labels: {type: array, items: {type: string}, description: The ticket's labels.}
"""
GOOD = BAD.replace("The ticket's labels.", "Replaces all of the ticket's labels.")

_UPDATES = stems("update edit modify patch")
_REPLACES = stems("replace overwrite append create")
_IN_BULK = stems("bulk batch many multiple")
_COLLECTED = stems("""
    tag label assignee attendee member participant recipient watcher reviewer category
    role permission group scope rule item step option owner user email keyword follower
    collaborator milestone component version link topic recipient correspondent
""")
_TELLS = Phrases(r"""
    replac\w+|overwrit\w+|overrid\w+|add\w*|append\w*|insert\w*|merg\w+|remov\w+|clear\w*|kept|keeps?
    |existing_\w+s|(?:full|complete|whole|entire|new|updated)_(?:list|set|array)
""")
_MESSAGE = (
    f"nothing says whether {TOPICS} replaces what is there or adds to it; say which"
)


def check(server: Server) -> Iterator[Problem]:
    for argument in server.english_arguments:
        if (
            argument.tool.name_stems & _UPDATES
            and argument.field.is_top_level
            and _may_be_added_to(argument)
            and not _TELLS.search(f"{' '.join(argument.words)} {argument.told}")
            and not stems(argument.name) & stems("remove delete notified notify")
            and stems(argument.tool.description).isdisjoint(_REPLACES)
        ):
            yield argument.problem(_MESSAGE)


def _may_be_added_to(argument: Argument) -> bool:
    if "array" not in argument.field.types:
        is_a_file = "fil" in argument.tool.parameter_stems | stems(argument.description)
        # "New content" takes the place of the old.
        return (
            is_a_file
            and argument.name == "content"
            and "new" not in stems(argument.description)
        )
    is_bulk = argument.tool.name_stems & _IN_BULK and argument.field.is_required
    return not is_bulk and not _COLLECTED.isdisjoint(argument.words)
