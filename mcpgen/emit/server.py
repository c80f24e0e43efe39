"""The server package."""

from collections.abc import Collection
from typing import NamedTuple

from mcpgen.emit import python
from mcpgen.emit.data import json_text
from mcpgen.emit.python_types import printed_types
from mcpgen.emit.templates import copied, render
from mcpgen.plan.contents import Handler
from mcpgen.plan.project import Plan
from mcpgen.plan.publishing import author_of
from mcpgen.plan.types import Named


class Signature(NamedTuple):
    name: str
    args: str
    returns: str
    typed: bool
    summary: str


def emit_server(plan: Plan) -> dict[str, str]:
    server, package = plan.server, plan.package
    used: dict[str, Collection[str]] = {
        "._runtime.transport.app": ["App"],
        ".types": ["Handlers"],
    }
    for construct in server.constructs():
        module = f"._runtime.{construct.module}"
        used[module] = {construct.name, *used.get(module, ())}
    values = {"plan": plan, "has_handlers": bool(server.handlers)}
    return {
        "pyproject.toml": render(
            "server/pyproject.toml", **values, author=author_of(plan.spec)
        ),
        ".gitattributes": render("server/gitattributes"),
        "README.md": render("server/README.md", **values),
        f"{package}/__init__.py": render("server/__init__.py", **values),
        f"{package}/__main__.py": render("server/__main__.py", **values),
        f"{package}/server.py": render(
            "server/server.py",
            **values,
            imports=python.import_lines(used),
            has_data=server.uses_data_folder,
        ),
        f"{package}/types.py": _types(plan),
        f"{package}/listing.json": json_text(plan.listing),
        f"{package}/py.typed": "",
    }


def emit_runtime(plan: Plan) -> dict[str, str]:
    """The runtime modules that the server package holds."""
    folder = f"{plan.package}/_runtime"
    return {f"{folder}/{path}": copied(text) for path, text in plan.runtime.items()}


def _signature(handler: Handler, prefix: str = "") -> Signature:
    returns = handler.returns
    return Signature(
        name=handler.identifier,
        args=prefix + handler.input.name if handler.input else "dict[str, str]",
        returns=prefix + (returns.name if isinstance(returns, Named) else returns),
        typed=isinstance(returns, Named),
        summary=(handler.description or "").strip().partition("\n\n")[0],
    )


def _types(plan: Plan) -> str:
    handlers = plan.server.handlers
    definitions, typing = printed_types(plan.interface.handler_types)
    aliases = plan.server.aliases
    typed = any(isinstance(handler.returns, Named) for handler in handlers)
    own: dict[str, Collection[str]] = {
        "._runtime.content": ["Reply"] if typed else [],
        "._runtime.server.context": ["Context"] if handlers else [],
    }
    standard: dict[str, Collection[str]] = {
        "collections.abc": ["Awaitable"] if handlers else [],
        "typing": typing | {"Protocol"} | ({"TypeAlias"} if aliases else set()),
    }
    return render(
        "server/types.py",
        standard_imports=python.import_lines(standard),
        own_imports=(["from ._runtime import content"] if aliases else [])
        + python.import_lines(own),
        aliases=sorted(aliases),
        definitions=definitions,
        signatures=[_signature(handler) for handler in handlers],
    )


def emit_handlers_start(plan: Plan) -> str:
    """The top of a new handlers.py, before its stubs."""
    return render("server/handlers.py", plan=plan)


def emit_stub(handler: Handler) -> str:
    """A handler's function, for its author to fill in."""
    return render("server/stub.py", stub=_signature(handler, "types."))
