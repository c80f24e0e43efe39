"""What a server package must hold for its declarations: functions, texts and files."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mcpgen.backends import KINDS
from mcpgen.backends.code import (
    DATA_FOLDER,
    Block,
    Construct,
    Name,
)
from mcpgen.model.spec import App, Backing, Feature, Spec
from mcpgen.plan.interface import (
    Interface,
    Operation,
)
from mcpgen.plan.names import Identifier, Namespace, file_name, path_name, python_name
from mcpgen.plan.types import Named

NOTICES = Name("notices")


class Handler(NamedTuple):
    """A function that handlers.py must define."""

    identifier: Identifier
    owner: str
    """Such as `tools/escalate_ticket`."""
    description: str | None
    input: Named | None
    returns: Named | str
    """A tool's own type, or the name of the runtime's alias for its kind."""


class Contents:
    """Grows as each tool, resource and prompt is declared."""

    def __init__(self, spec: Spec, interface: Interface) -> None:
        self.spec = spec
        wanted = {
            name: f"{python_name(name).rstrip('_')}_source" for name in spec.sources
        }
        self.source_variables = Namespace().take_all(wanted)
        self.source_names = {
            name: Name(code) for name, code in self.source_variables.items()
        }
        self.function_names = Namespace(
            each.identifier for each in interface.operations
        )
        self._constants = Namespace()
        self._file_names = Namespace(ignore_case=True)
        self.texts: dict[Identifier, str] = {}
        self.handlers: list[Handler] = []
        self.files: dict[str, Path] = {}
        self.pages: dict[str, App] = {}
        self.completions: list[Construct] = []

    def function(self, handler: Handler) -> Name:
        """Asks handlers.py for a function, and gives the code that refers to it."""
        self.handlers.append(handler)
        return Name(f'functions["{handler.identifier}"]')

    def handler_of(
        self, operation: Operation, feature: Feature, returns: Named | str
    ) -> Name:
        """As `function`, for the one that answers a tool, resource or prompt."""
        owner = path_name(feature.at)
        input_ = Named(operation.input.name)
        return self.function(
            Handler(operation.identifier, owner, feature.description, input_, returns)
        )

    def hoisted(self, construct: Construct, constant: str) -> Construct:
        """Texts of several lines move to the top of the module."""

        def hoist(value: object) -> object:
            if not isinstance(value, Block):
                return value
            if "\n" not in value.text.strip():
                return value.text
            name = self._constants.take(constant.upper(), constant)
            self.texts[name] = value.text
            return Name(name)

        kwargs = {key: hoist(value) for key, value in construct.kwargs.items()}
        return replace(construct, args=tuple(map(hoist, construct.args)), kwargs=kwargs)

    def backing(self, backing: Backing, identifier: str) -> Construct:
        """The declaration of an `sql` or `http` block."""
        construct = KINDS[backing.kind].plan_backing(
            self.spec, backing, self.source_names
        )
        return self.hoisted(construct, f"{identifier}_{backing.kind}")

    def bundled(self, folder: str, name: str, suffix: str) -> tuple[str, Name]:
        """A free path below `data/`, and the code that refers to it."""
        stem = self._file_names.take(file_name(name), f"{folder}/{name}")
        path = f"{folder}/{stem}{file_name('x' + suffix)[1:]}"
        return path, Name(f'{DATA_FOLDER.code} / "{path}"')


def access_of(feature: Feature) -> dict[str, object]:
    """The keywords that say what it needs of a caller."""
    return {"scopes": list(feature.scopes) or None, "asks": list(feature.asks) or None}
