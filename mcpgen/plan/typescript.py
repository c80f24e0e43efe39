"""The TypeScript client's own names."""

import re

from mcpgen.plan.interface import Interface, Operation
from mcpgen.plan.names import Identifier, Namespace, pascal_case
from mcpgen.plan.project import Plan

# The client's own members, those of every object, and those that JavaScript calls
# unasked: `await` calls `then`, and `JSON.stringify` calls `toJSON`.
_RESERVED = (
    "callTool close complete getPrompt readResource sdk watch "
    "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString "
    "toString valueOf then toJSON"
)
_FIRST_WORD = re.compile(r"[A-Z]+?(?=[A-Z][a-z]{2})|[A-Z]+")
_VERSION = re.compile(r"([0-9.]+)([a-z]*)([0-9]*)")


def camel_case(text: str) -> str:
    first, _, rest = text.strip("_").partition("_")
    if capitals := _FIRST_WORD.match(first):
        first = capitals[0].lower() + first[capitals.end() :]
    return first + pascal_case(rest)


def method_names(interface: Interface) -> dict[Identifier, Identifier]:
    """By each operation's `identifier`, and by each iterator's Python name.

    Of names that are the same in camelCase, all but one keep their Python spelling.
    The order of the spec plays no part, so moving a tool never renames one.
    """
    operations = list(interface.operations)
    wanted = {each.identifier: camel_case(each.method) for each in operations}
    operations.sort(key=lambda o: (wanted[o.identifier] != o.identifier, o.identifier))
    owners: dict[str, Operation] = {}
    others = [
        each
        for each in operations
        if owners.setdefault(wanted[each.identifier], each) is not each
    ]
    names = Namespace(_RESERVED.split())
    methods = {
        each.identifier: names.take(name, each.identifier)
        for name, each in (*owners.items(), *((o.method, o) for o in others))
    }
    iterators = sorted(t.iterator.method for t in interface.tools if t.iterator)
    return {name: names.take(camel_case(name), name) for name in iterators} | methods


def package_name(plan: Plan) -> str:
    """The TypeScript client's name on npm."""
    return f"{plan.distribution}-client"


def package_version(plan: Plan) -> str:
    """npm takes exactly three numbers, with no leading zeros."""
    [(release, stage, number)] = _VERSION.findall(plan.version)
    numbers = [str(int(each)) for each in f"{release}.0.0".split(".")[:3]]
    return ".".join(numbers) + (f"-{stage}.{int(number)}" if stage else "")
