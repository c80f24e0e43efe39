"""Checks that every kind of back end needs, and the rest of a spec too."""

from collections.abc import Iterator

from mcpgen.findings import Finding
from mcpgen.model.document import KeyPath
from mcpgen.model.spec import Backing, Source, Spec
from mcpgen.model.wording import suggest
from mcpgen.runtime.placeholder_names import names_in


def check_file(spec: Spec, at: KeyPath, name: str) -> Iterator[Finding]:
    """That a file which the spec bundles is there."""
    try:
        (spec.folder / name).open("rb").close()
    except (OSError, ValueError) as error:
        yield spec.document.finding(at, why_unreadable(name, error))


def why_unreadable(name: str, error: Exception) -> str:
    """The message for a file that the spec names."""
    reason = getattr(error, "strerror", error)
    return f"`{name}` cannot be read: {reason}; paths are relative to the spec"


def check_placeholders(
    spec: Spec, at: KeyPath, text: str, known: list[str]
) -> Iterator[Finding]:
    """That each `{name}` in a text is one of the `known` arguments."""
    for name in names_in(text):
        if name not in known:
            message = f"`{{{name}}}` is not an argument{suggest(name, known)}"
            hint = f" For literal braces write `{{{{{name}}}}}`."
            message += hint if message.endswith("?") else f".{hint}"
            yield spec.document.finding(at, message, word=f"{{{name}}}")


def texts_in(at: KeyPath, value: object) -> Iterator[tuple[KeyPath, str]]:
    """Each text inside a value of the spec, with its path."""
    if isinstance(value, str):
        yield at, value
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts_in((*at, key), item)


def check_fields_read(
    spec: Spec, backing: Backing, names: list[str]
) -> Iterator[Finding]:
    """That what later steps read of this one is among the fields that it returns."""
    for given in backing.gives:
        field = next((p for p in given.split(".")[1:] if not p.isdecimal()), None)
        if field is None or field in names:
            continue
        message = f"the step `{backing.step_name}` returns no `{field}`{suggest(field, names)}"
        steps = spec.document.data["tools"][backing.at[1]]["steps"]
        uses = (at for at, text in texts_in(backing.at[:3], steps) if given in text)
        yield spec.document.finding(next(uses, backing.at), message, word=given)


def check_caching_is_private(spec: Spec, source: Source) -> Iterator[Finding]:
    """For a source whose answers depend on the caller: that no shared cache keeps them."""
    for resource in spec.resources:
        reads_it = resource.backing and resource.backing.source == source.name
        if reads_it and resource.cache_scope == "public":
            message = f"`{source.name}` answers each caller differently, so a shared cache would show one's data to another; use `private`"
            yield spec.document.finding((*resource.at, "cache_scope"), message)
