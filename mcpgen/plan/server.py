"""What `create_server` declares, and what the package must hold for it."""

from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from mcpgen.backends import KIND_OF_SOURCE, KINDS
from mcpgen.backends.code import (
    DATA_FOLDER,
    Block,
    Construct,
    Name,
    Part,
    Setting,
    declared_shape,
)
from mcpgen.model.spec import App, Argument, Backing, Feature, Spec, Tool
from mcpgen.plan.access import plan_access, server_settings
from mcpgen.plan.discovery import plan_tools
from mcpgen.plan.interface import (
    Interface,
    Operation,
    PromptOperation,
    ResourceOperation,
    ToolOperation,
)
from mcpgen.plan.names import Identifier, Namespace, file_name, python_name
from mcpgen.plan.steps import plan_preview, plan_steps
from mcpgen.plan.types import Named

_NOTICES = Name("notices")


class Handler(NamedTuple):
    """A function that handlers.py must define."""

    identifier: Identifier
    owner: str
    """Such as `tools/escalate_ticket`."""
    description: str | None
    input: Named | None
    returns: Named | str
    """A tool's own type, or the name of the runtime's alias for its kind."""


class ServerPlan(NamedTuple):
    texts: dict[Identifier, str]
    """Long texts, as constants."""
    variables: dict[str, Construct]
    server: Construct
    handlers: tuple[Handler, ...]
    files: dict[str, Path]
    """By their path below `data/`."""
    pages: dict[str, App]
    """By their path below `data/`."""
    requirements: tuple[str, ...]
    settings: tuple[Setting, ...]
    modules: tuple[str, ...]
    """Runtime modules to copy that no declaration names."""

    def constructs(self) -> list[Construct]:
        return [value for value in self._values() if isinstance(value, Construct)]

    @property
    def aliases(self) -> set[str]:
        """The runtime's result types that some handler returns."""
        return {h.returns for h in self.handlers if isinstance(h.returns, str)}

    @property
    def uses_data_folder(self) -> bool:
        return bool(self.files or self.pages) or DATA_FOLDER in self._values()

    def _values(self) -> list[object]:
        values: list[object] = [self.server, *self.variables.values()]
        for value in values:
            if isinstance(value, Construct):
                values += [*value.args, *value.kwargs.values()]
            elif isinstance(value, list | tuple | dict):
                values += value.values() if isinstance(value, dict) else value
        return values


def plan_server(spec: Spec, interface: Interface) -> ServerPlan:
    return _Planner(spec, interface).plan()


def _listed(
    module: str, name: str, entries: list[Construct], **options: object
) -> Construct:
    return Construct(module, name, tuple(entries), options, one_a_line=True)


class _Planner:
    def __init__(self, spec: Spec, interface: Interface) -> None:
        self._spec = spec
        self._interface = interface
        wanted = {
            name: f"{python_name(name).rstrip('_')}_source" for name in spec.sources
        }
        self._sources = Namespace().take_all(wanted)
        self._source_names = {name: Name(code) for name, code in self._sources.items()}
        self._operations: tuple[Operation, ...] = (
            *interface.tools,
            *interface.resources,
            *interface.prompts,
        )
        self._functions = Namespace(each.identifier for each in self._operations)
        self._constants = Namespace()
        self._file_names = Namespace(ignore_case=True)
        self._texts: dict[Identifier, str] = {}
        self._handlers: list[Handler] = []
        self._files: dict[str, Path] = {}
        self._pages: dict[str, App] = {}
        self._completions: list[Construct] = []

    def plan(self) -> ServerPlan:
        spec = self._spec
        parts: dict[str, Part] = {
            self._sources[name]: KINDS[KIND_OF_SOURCE[source.kind]].plan_source(
                spec, source
            )
            for name, source in spec.sources.items()
        }
        tools = plan_tools(spec, [self._tool(each) for each in self._interface.tools])
        services = self._services(tools, parts)
        access = plan_access(spec)
        can_ask = any(f.asks for f in spec.features) or any(
            t.approval for t in spec.tools
        )
        installed: list[object] = [Name(name) for name in services]
        if can_ask:
            installed.append(Construct("server.asking", "Asking"))
        if needed := [n for n, each in spec.variables.items() if each.get("required")]:
            installed.append(
                Construct("server.variables", "RequiredVariables", tuple(needed))
            )
        options = {
            "version": spec.version,
            "title": spec.title,
            "description": spec.description,
            "instructions": spec.instructions,
            "listing": Name('HERE / "listing.json"'),
            "sources": [Name(name) for name in parts] or None,
            "services": installed,
            "cache_seconds": spec.cache_seconds or None,
            **{keyword: part.declaration for keyword, part in access.items()},
        }
        every = [*parts.values(), *access.values(), tools]
        return ServerPlan(
            texts=self._texts,
            variables={name: part.declaration for name, part in parts.items()}
            | services,
            server=Construct(
                "server.core", "Server", (spec.name,), options, one_a_line=True
            ),
            handlers=tuple(self._handlers),
            files={at: path for part in every for at, path in part.files.items()}
            | self._files,
            pages=self._pages,
            modules=tuple(each for part in every for each in part.modules),
            requirements=tuple(each for part in every for each in part.requirements),
            settings=(
                *(each for part in every for each in part.settings),
                *_declared_variables(spec),
                *server_settings(spec, can_ask=can_ask),
            ),
        )

    def _services(self, tools: Part, sources: dict[str, Part]) -> dict[str, Construct]:
        spec, interface = self._spec, self._interface
        resources = [self._resource(each) for each in interface.resources]
        resources += [self._app(app) for app in spec.apps]
        prompts = [self._prompt(each) for each in interface.prompts]
        services = {}
        if self._handlers or any(tool.updates for tool in spec.tools):
            services["notices"] = Construct("server.notices", "Notices")
        if any(tool.approval for tool in spec.tools):
            services["ledger"] = Construct("server.approval_ledger", "ApprovalLedger")
        if self._handlers:
            wrapped = {
                name: Construct(*wrapper, (Name(variable),))
                for name, variable in self._sources.items()
                if (wrapper := sources[variable].for_handlers)
            }
            services["functions"] = Construct(
                "server.functions",
                "Functions",
                (Name("handlers"), _NOTICES),
                {"sources": wrapped or None},
            )
        services["tools"] = tools.declaration
        if resources:
            services["resources"] = _listed("server.resources", "Resources", resources)
        if prompts:
            services["prompts"] = _listed("server.prompts", "Prompts", prompts)
        if self._completions:
            services["completions"] = _listed(
                "server.completion", "Completions", self._completions
            )
        return services

    def _function(self, handler: Handler) -> Name:
        self._handlers.append(handler)
        return Name(f'functions["{handler.identifier}"]')

    def _handled(
        self, operation: Operation, feature: Feature, returns: Named | str
    ) -> Name:
        owner = "/".join(map(str, feature.at))
        input_ = Named(operation.input.name)
        return self._function(
            Handler(operation.identifier, owner, feature.description, input_, returns)
        )

    def _hoisted(self, construct: Construct, constant: str) -> Construct:
        """Texts of several lines move to the top of the module."""

        def hoist(value: object) -> object:
            if not isinstance(value, Block):
                return value
            if "\n" not in value.text.strip():
                return value.text
            name = self._constants.take(constant.upper(), constant)
            self._texts[name] = value.text
            return Name(name)

        kwargs = {key: hoist(value) for key, value in construct.kwargs.items()}
        return replace(construct, args=tuple(map(hoist, construct.args)), kwargs=kwargs)

    def _backing(self, backing: Backing, identifier: str) -> Construct:
        construct = KINDS[backing.kind].plan_backing(
            self._spec, backing, self._source_names
        )
        return self._hoisted(construct, f"{identifier}_{backing.kind}")

    def _tool(self, operation: ToolOperation) -> Construct:
        tool = operation.tool
        backend: object
        approval = tool.approval and Construct(
            "server.approval", "Approval", (tool.approval,), {"ledger": Name("ledger")}
        )
        if tool.backing and tool.backing.is_step:
            declared = [
                self._backing(
                    each, f"{operation.identifier}_{each.step_name or number}"
                )
                for number, each in enumerate(tool.backings, 1)
            ]
            backend = plan_steps(
                self._spec, tool, declared, self._source_names, approval or None
            )
            approval = approval if tool.steps_before_approval is None else None
        elif tool.backing:
            backend = self._backing(tool.backing, operation.identifier)
        else:
            backend = self._handled(operation, tool, operation.returned or "ToolResult")
            if tool.has_preview:
                backend = plan_preview(
                    tool, self._preview(operation), approval or None, backend
                )
                approval = None
        claims = {
            name: Construct(
                "server.claimed",
                "Claim",
                (claim,),
                {"schema": tool.claim_schemas.get(name)},
            )
            for name, claim in tool.claims.items()
        }
        updates = Construct("server.notices", "Updates", (_NOTICES, list(tool.updates)))
        options = {
            "toolsets": list(tool.toolsets) or None,
            **_access(tool),
            "claims": Construct("server.claimed", "Claims", (claims,))
            if claims
            else None,
            "approval": approval,
            "field_scopes": _field_scopes(tool),
            "updates": updates if tool.updates else None,
            "shape": None
            if tool.shape.of_rows or tool.shape.paged
            else declared_shape(tool.shape),
            "timeout_seconds": tool.timeout_seconds,
        }
        return Construct("server.tools", "Tool", (tool.name, backend), options)

    def _preview(self, operation: ToolOperation) -> Name:
        place = f"tools/{operation.tool.name}/preview"
        identifier = self._functions.take(f"preview_{operation.identifier}", place)
        about = (
            "What the approval shows. It runs before and after the yes, so only reads."
        )
        input_ = Named(operation.input.name)
        return self._function(Handler(identifier, place, about, input_, "Preview"))

    def _bundled(self, folder: str, name: str, suffix: str) -> tuple[str, Name]:
        stem = self._file_names.take(file_name(name), f"{folder}/{name}")
        path = f"{folder}/{stem}{file_name('x' + suffix)[1:]}"
        return path, Name(f'{DATA_FOLDER.code} / "{path}"')

    def _resource(self, operation: ResourceOperation) -> Construct:
        resource = operation.resource
        backend: object
        if resource.backing:
            backend = self._backing(resource.backing, operation.identifier)
        elif resource.file:
            at, path = self._bundled(
                "_resources", resource.name, PurePosixPath(resource.file).suffix
            )
            self._files[at] = self._spec.folder / resource.file
            backend = Construct(
                "server.resources",
                "File",
                (path,),
                {"binary": operation.body == "bytes" or None},
            )
        elif resource.text is not None:
            text = Construct("server.resources", "Text", (Block(resource.text),))
            backend = self._hoisted(text, f"{operation.identifier}_text")
        else:
            backend = self._handled(operation, resource, "ResourceBody")
        self._complete(resource, resource.uri, resource.arguments)
        options = {
            **_access(resource),
            "cache_seconds": resource.cache_seconds or None,
            "cache_scope": "public" if resource.cache_scope == "public" else None,
        }
        return Construct(
            "server.resources", "Resource", (resource.name, backend), options
        )

    def _app(self, app: App) -> Construct:
        at, path = self._bundled("_apps", app.name, ".html")
        self._pages[at] = app
        return Construct(
            "server.resources",
            "Resource",
            (app.name, Construct("server.resources", "File", (path,))),
        )

    def _prompt(self, operation: PromptOperation) -> Construct:
        prompt = operation.prompt
        turns = [
            Construct(
                "server.prompts",
                "Turn",
                (Block(message["text" if "text" in message else "resource"]),),
                {
                    "role": message.get("role"),
                    "resources": Name("resources") if "resource" in message else None,
                },
            )
            for message in prompt.messages
        ]
        backend: object
        if turns:
            hoisted = [
                self._hoisted(turn, f"{operation.identifier}_text") for turn in turns
            ]
            backend = Construct("server.prompts", "Messages", tuple(hoisted))
        else:
            backend = self._handled(operation, prompt, "PromptBody")
        self._complete(prompt, prompt.name, prompt.arguments)
        defaults = {
            a.name: a.default for a in prompt.arguments if a.default is not None
        }
        options = {"defaults": defaults or None, **_access(prompt)}
        return Construct("server.prompts", "Prompt", (prompt.name, backend), options)

    def _complete(
        self, feature: Feature, owner: str, arguments: tuple[Argument, ...]
    ) -> None:
        for argument in arguments:
            if argument.complete is None:
                continue
            place = "/".join(map(str, argument.at))
            name = python_name(f"complete_{feature.name}_{argument.name}")
            backend: object
            if isinstance(argument.complete, Backing):
                backend = self._backing(argument.complete, name)
            elif isinstance(argument.complete, tuple):
                backend = Construct(
                    "server.completion", "Choices", (list(argument.complete),)
                )
            else:
                about = f'Values of {argument.name} that suit args["value"].'
                identifier = self._functions.take(name, place)
                backend = self._function(
                    Handler(identifier, place, about, None, "Suggestions")
                )
            options = {"scopes": list(feature.scopes) or None}
            self._completions.append(
                Construct(
                    "server.completion",
                    "Completion",
                    (owner, argument.name, backend),
                    options,
                )
            )


def _access(feature: Feature) -> dict[str, object]:
    return {"scopes": list(feature.scopes) or None, "asks": list(feature.asks) or None}


def _field_scopes(tool: Tool) -> Construct | None:
    if not tool.field_scopes:
        return None
    shape = declared_shape(tool.shape)
    return Construct(
        "server.fields", "FieldScopes", (dict(tool.field_scopes),), {"shape": shape}
    )


def _declared_variables(spec: Spec) -> list[Setting]:
    return [
        Setting(
            name,
            each["description"],
            required=each.get("required", False),
            secret=each.get("secret", False),
        )
        for name, each in spec.variables.items()
    ]
