"""Files under templates/ that are used as they are."""

from mcpgen.emit.templates import environment


def verbatim(name: str) -> str:
    jinja = environment()
    assert jinja.loader
    return jinja.loader.get_source(jinja, name)[0]
