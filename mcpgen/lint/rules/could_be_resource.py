"""A tool that only fetches a document by its id.

As a resource, a person can attach the document and a host can cache it, and it takes
no room in the list of tools. Keep the tool if the model must fetch it unasked.
"""

from collections.abc import Iterator

from mcpgen.lint.subject import Problem, Server, Tool
from mcpgen.lint.words import stem, stems, words

SEVERITY = "info"
BAD = """
tools:
  get_policy:
    description: Returns the full wording of one travel policy, as Markdown.
    annotations: {readOnlyHint: true}
    input:
      properties:
        slug: {type: string, description: Such as per-diem.}
      required: [slug]
"""
GOOD = """
resources:
  policy:
    uri: policy://{slug}
    description: The full wording of one travel policy, as Markdown.
"""

_FETCHES = stems("get read fetch retrieve load download open view show")
_DOCUMENTS = stems("""
    document doc file page article policy readme manual guide template transcript
    contract runbook handbook note attachment report markdown
""")
_KEYS = stems("id slug path name key uri filename number")


def check(server: Server) -> Iterator[Problem]:
    for tool in server.offered:
        if not tool.hint("readOnlyHint") or len(tool.parameters) != 1:
            continue
        [key] = tool.parameters
        is_keyed = key.is_required and stems(key.name) & (_KEYS | _DOCUMENTS)
        if is_keyed and _fetches_a_document(tool):
            message = f"it only fetches a document by `{key.name}`; consider a resource template"
            yield Problem(message, tool, ("name",))


def _fetches_a_document(tool: Tool) -> bool:
    passed_over = {*_KEYS, "by", "text", "content"}
    nouns = [each for each in map(stem, words(tool.name)) if each not in passed_over]
    return bool(tool.name_stems & _FETCHES and nouns and nouns[-1] in _DOCUMENTS)
