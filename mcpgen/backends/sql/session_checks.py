"""Checks of a database's `session`. A mistake here can show a caller another's rows."""

from collections.abc import Iterator

from mcpgen.backends.checks import check_caching_is_private
from mcpgen.backends.sql.sources import dialects_of
from mcpgen.findings import Finding
from mcpgen.model.spec import Source, Spec
from mcpgen.runtime.placeholder_names import CALLER, names_in
from mcpgen.runtime.settings import VARIABLE

_WOULD_UNDO_READ_ONLY = ("transaction_read_only", "default_transaction_read_only")


def check_session(spec: Spec, source: Source) -> Iterator[Finding]:
    """That it can be set, and that each caller's rows stay that caller's."""
    finding, at = spec.document.finding, (*source.at, "session")
    if set(dialects_of(source)) - {"postgresql"}:
        message = "`session` is for PostgreSQL, and no other database would enforce it; filter by a claim in each query"
        yield finding(at, message, on_key=True)
    differs_by_caller = False
    for name, value in source.options["session"].items():
        text = VARIABLE.sub("", str(value))
        if name.lower() in _WOULD_UNDO_READ_ONLY:
            message = f"each tool's `readOnlyHint` decides this; remove `{name}`"
            yield finding((*at, name), message, on_key=True)
        for other in names_in(CALLER.sub("", text)):
            message = f"`{{{other}}}` is set as it stands; `session` fills only `${{VARIABLE}}` and `{{caller.CLAIM}}`"
            yield finding((*at, name), message, word=other, severity="warning")
        if claim := CALLER.search(text):
            differs_by_caller = True
            if not spec.auth:
                message = "the spec has no `auth`, so no caller has a claim, and every query would be refused"
                yield finding((*at, name), message, word=claim[0])
    if differs_by_caller:
        yield from check_caching_is_private(spec, source)
