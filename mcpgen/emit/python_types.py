"""The TypedDicts of a `types.py`, ready to print."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mcpgen.emit import python
from mcpgen.plan.names import is_identifier
from mcpgen.plan.types import ANY, Alias, Constant, Definition, Named, Type, within

# As the name of a field, one of these would hide the type from later fields.
_USED_IN_ANNOTATIONS = frozenset(
    ["Any", "Literal", "NotRequired", "bool", "dict", "float", "int", "list", "str"]
)


class PrintedField(NamedTuple):
    name: str
    annotation: str
    description: str


class PrintedType(NamedTuple):
    form: str
    """`class`, `call` (for keys that are not identifiers) or `alias`."""
    name: str
    description: str
    fields: tuple[PrintedField, ...] = ()
    annotation: str = ""


class _Annotation(NamedTuple):
    text: str
    from_typing: set[str]
    named: set[str]
    """The types of the same module that it uses."""


def typing_names(types: Iterable[Type]) -> set[str]:
    """What annotations of these types import from `typing`."""
    return {name for type_ in set(types) for name in _printed(type_).from_typing}


@lru_cache(maxsize=4096)
def _printed(type_: Type) -> _Annotation:
    parts = within(type_)
    return _Annotation(
        text=python.annotation(type_),
        from_typing={
            "Any" if each == ANY else "Literal"
            for each in parts
            if each == ANY or isinstance(each, Constant)
        },
        named={each.name for each in parts if isinstance(each, Named)},
    )


def printed_types(
    definitions: tuple[Definition, ...],
) -> tuple[list[PrintedType], set[str]]:
    """The types, and what they import from `typing`."""
    printed: list[PrintedType] = []
    imports: set[str] = set()
    usable: set[str] = set()
    names = {definition.name for definition in definitions}

    def annotation(type_: Type) -> tuple[str, bool]:
        """The annotation, and whether its names are defined yet. If not, it is quoted."""
        text, from_typing, named = _printed(type_)
        imports.update(from_typing)
        ready = named <= usable
        return text if ready else python.string(text), ready

    for definition in definitions:
        description = (definition.description or "").strip()
        if isinstance(definition, Alias):
            text, ready = annotation(definition.type)
            imports.add("TypeAlias")
            printed.append(PrintedType("alias", definition.name, description, (), text))
        else:
            fields = []
            for field in definition.fields:
                text = annotation(field.type)[0]
                if not field.required:
                    imports.add("NotRequired")
                    text = f"NotRequired[{text}]"
                fields.append(
                    PrintedField(field.name, text, (field.description or "").strip())
                )
            plain = all(
                is_identifier(f.name)
                and f.name not in _USED_IN_ANNOTATIONS
                and f.name not in names
                for f in fields
            )
            imports.add("TypedDict")
            form, ready = "class" if plain else "call", True
            printed.append(
                PrintedType(form, definition.name, description, tuple(fields))
            )
        if ready:
            usable.add(definition.name)
    return printed, imports
