"""A description that never says when to use the tool, or when not to.

Among several tools, the boundary is what a model gets wrong. One sentence on the
requests that fit, or on the tool to use otherwise, settles it.
"""

from collections.abc import Iterator

from mcpgen.lint import english
from mcpgen.lint.phrases import Phrases
from mcpgen.lint.rules import SAYS_LITTLE
from mcpgen.lint.subject import Problem, Server

SEVERITY = "info"
YIELDS_TO = SAYS_LITTLE
BAD = """
tools:
  get_invoice:
    description: Returns one invoice's vendor, due date and payment status.
    annotations: {readOnlyHint: true}
"""
GOOD = """
tools:
  get_invoice:
    description: >
      Returns one invoice's vendor, due date and payment status. Use it when you
      have the invoice's number. It does not cover credit notes.
    annotations: {readOnlyHint: true}
"""

_GUIDANCE = Phrases(r"""
    (?:use|call|run|try|choose)_(?:it|this|only|when|for|to|after|before|if)
    |when(?:ever)?|instead|rather_than|unlike
    |(?:useful|good|best|ideal|helpful|meant|intended|suitable|not|only)_(?:for|if|to)
    |prefer\w*|before|after|do(?:es)?_not|do(?:es)?n't|cannot|never|if_(?:you|the_user)
    |start_(?:here|with)|answers|usage
""")


def check(server: Server) -> Iterator[Problem]:
    for tool in server.described:
        text = " ".join(tool.sentences)
        siblings = tool.siblings_in(text)
        if english.is_english(text) and not siblings and not _GUIDANCE.search(text):
            message = 'the description never says when to use it; add "Use it when ..." or "Not for ..."'
            yield Problem(message, tool)
