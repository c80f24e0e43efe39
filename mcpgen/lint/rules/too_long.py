"""A description or instructions of more than 2,048 characters.

Claude Code cuts such text off without a word, so its end, which often holds the
cautions, never reaches the model. Move reference material into a resource. In rule
set 2 it is info if the lost end is short, warns of nothing and explains no argument.
"""

from collections.abc import Iterator
from dataclasses import replace

from mcpgen.hosts import TEXT_LENGTH
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.subject import Problem, Server, Text, Weight
from mcpgen.lint.wording import quoted

SEVERITY = "error"
BAD = f"""
tools:
  search_orders:
    description: Finds orders with a filter. {"A filter may compare two fields. " * 70}
    annotations: {{readOnlyHint: true}}
"""
GOOD = """
tools:
  search_orders:
    description: Finds orders with a filter, newest first. The syntax is at docs://filters.
    annotations: {readOnlyHint: true}
"""

_CAUTION = Phrases(
    r"never|warning|caution|important|irreversibl\w+|cannot_be_undone|read-only"
)


def check(server: Server) -> Iterator[Problem]:
    for text in server.prose:
        if len(text.text.rstrip()) > TEXT_LENGTH and text.path[0] != "outputSchema":
            cut = f"Claude Code cuts {text.label} off at"
            if text.path[1:]:
                cut = f"some hosts cut {text.label} off at or before"
            problem = text.problem(
                f"{cut} {TEXT_LENGTH:,} of"
                f" {len(text.text):,} characters, losing all from"
                f" {quoted(text.text[TEXT_LENGTH : TEXT_LENGTH + 40])}; shorten it"
            )
            if server.ruleset > 1:
                weight: Weight = "full" if _loses_guidance(text) else "minor"
                problem = replace(problem, topic=text.label, weight=weight)
            yield problem


def _loses_guidance(text: Text) -> bool:
    """Whether what is cut off is large, warns, or alone explains an argument."""
    kept, lost = text.text[:TEXT_LENGTH], text.text[TEXT_LENGTH:]
    if text.tool is None or text.path[1:]:
        return True
    bare = (each.name for each in text.tool.parameters if not each.description)
    is_alone = any(name in lost and name not in kept for name in bare)
    return is_alone or len(lost) > TEXT_LENGTH / 2 or bool(_CAUTION.search(lost))
