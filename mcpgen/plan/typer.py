"""Finds the type that a JSON Schema describes, naming what needs a name."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from mcpgen.model import schemas
from mcpgen.model.graph import components
from mcpgen.model.schemas import JsonObject, Schema
from mcpgen.model.shared import PREFIX, SharedSchemas
from mcpgen.plan.names import Identifier, Namespace, pascal_case, type_name
from mcpgen.plan.types import (
    ANY,
    NULL,
    Alias,
    Constant,
    Definition,
    Field,
    ListOf,
    MapOf,
    Named,
    Record,
    Scalar,
    Type,
    names_used,
    one_of,
)

# What the Python and TypeScript modules of types import or rely on.
_RESERVED = (
    "Any Array Awaitable Suggestions Context False Handlers Literal None NotRequired "
    "Promise PromptBody Protocol Record Reply ResourceBody ToolResult True "
    "TypeAlias TypedDict"
)
_STRUCTURE = (
    frozenset({"properties", "items", "prefixItems", "additionalProperties", "$ref"})
    | schemas.DESCRIBING
)
_PLAIN_KINDS = ("string", "integer", "number", "boolean")
_OVERRIDING_TYPE = schemas.COMPOSITION | {"$ref", "const", "enum"}
_LONGEST_NAME = 120
# The largest integer in a literal type. TypeScript would round a larger one.
_LARGEST_LITERAL = 2**53
# Lists and unions nested deeper than this are typed as anything.
_DEEPEST_UNNAMED = 16


class Typer:
    def __init__(self, shared: SharedSchemas) -> None:
        self._shared = {"schemas": shared.named}
        self._names = Namespace(_RESERVED.split())
        self._definitions: dict[str, Definition] = {}
        # By the schema's identity. The schema is held, so that its id is not reused.
        self._named: dict[int, tuple[Named, Schema]] = {}
        # A queue, so that a long chain of named types does not overflow the stack.
        self._waiting: deque[Callable[[], None]] = deque()
        self._depth = 0

    def reserve(self, wanted: str, owner: str) -> Identifier:
        return self._names.take(wanted, owner)

    def define_shared(self) -> None:
        named = {n: s for n, s in self._shared["schemas"].items() if _has_structure(s)}
        names = self._names.take_all({name: type_name(name) for name in named})
        for name, schema in named.items():
            self._later(names[name], schema, self._shared, names[name])
        self._work()

    def define_input(self, name: Identifier, schema: JsonObject, scope: str) -> Record:
        """Always one record, since each property becomes a parameter."""
        root = schema | self._shared
        self._named[id(root)] = Named(name), root
        record = self._definitions[name] = self._record(
            name, schema, root, scope, stem=scope
        )
        self._work()
        return record

    def define_output(self, name: Identifier, schema: JsonObject, scope: str) -> None:
        root = schema | self._shared
        self._later(name, root, root, scope)
        self._work()

    def add(self, definition: Definition) -> None:
        self._definitions[definition.name] = definition

    def definitions(self) -> list[Definition]:
        """Each after those that it uses, as far as recursion allows."""
        edges = {name: names_used(each) for name, each in self._definitions.items()}
        return [
            definition
            for component in components(edges)
            for definition in sorted(
                (self._definitions[name] for name in component),
                key=lambda each: isinstance(each, Alias),
            )
        ]

    def _work(self) -> None:
        while self._waiting:
            self._waiting.popleft()()

    def _later(
        self, name: Identifier, schema: JsonObject, root: Schema, scope: str
    ) -> Named:
        def define() -> None:
            if self._is_record(schema, root) and "null" not in schemas.types_of(schema):
                self.add(self._record(name, schema, root, scope, stem=name))
            else:
                # A copy, so that a record inside gets a name of its own.
                type_ = self._type(dict(schema), f"{name}Value", root, scope, stem=name)
                self.add(Alias(name, schema.get("description"), type_))

        self._named[id(schema)] = Named(name), schema
        self._waiting.append(define)
        return Named(name)

    def _take(self, wanted: str, scope: str) -> Identifier:
        return self._names.take(wanted[:_LONGEST_NAME], f"{scope}/{wanted}")

    def _is_record(self, schema: JsonObject, root: Schema) -> bool:
        if not set(schemas.types_of(schema)) <= {"object", "null"}:
            return False
        if "const" in schema or "enum" in schema:
            return False
        if schema.get("properties"):
            return True
        inherited = len(schema.get("allOf", ())) + ("$ref" in schema)
        if inherited < 2 and not (
            inherited and ("anyOf" in schema or "oneOf" in schema)
        ):
            return False
        return any(
            part.get("properties")
            for part in schemas.parts(schema, root, schemas.ALL_OF)
        )

    def _type(
        self, schema: Schema, name: str, root: Schema, scope: str, stem: str = ""
    ) -> Type:
        """`name` is for a record here, and `stem` starts the names of those inside."""
        if not isinstance(schema, dict) or self._depth == _DEEPEST_UNNAMED:
            return ANY
        kind: Any = schema.get("type")
        if kind in _PLAIN_KINDS and _OVERRIDING_TYPE.isdisjoint(schema):
            return Scalar(kind)
        self._depth += 1
        type_ = self._type_of(schema, name, root, scope, stem or name)
        self._depth -= 1
        return type_

    def _type_of(
        self, schema: JsonObject, name: str, root: Schema, scope: str, stem: str
    ) -> Type:
        if "const" in schema or "enum" in schema:
            return one_of(map(_constant, schema.get("enum") or [schema.get("const")]))
        kinds = schemas.types_of(schema)
        if self._is_record(schema, root):
            named = self._nested_record(schema, name, root, scope)
            return one_of([named, NULL]) if "null" in kinds else named
        if "$ref" in schema:
            target = self._reference(schema["$ref"], root, scope)
            # A shared schema may leave its `type` to each use.
            return one_of([target, NULL]) if "null" in kinds else target
        branches = schema.get("anyOf") or schema.get("oneOf") or ()
        members = [
            self._type(
                branch, stem + _branch_label(branch, branches, index), root, scope
            )
            for index, branch in enumerate(branches, 1)
        ]
        inherited = (self._type(s, name, root, scope) for s in schema.get("allOf", ()))
        for composed in (one_of(members), *inherited):
            if composed != ANY:
                return composed
        if not kinds and "items" in schema:
            kinds = ["array"]
        return one_of(self._of_kind(kind, schema, stem, root, scope) for kind in kinds)

    def _of_kind(
        self, kind: Any, schema: JsonObject, stem: str, root: Schema, scope: str
    ) -> Type:
        if kind == "array":
            items = [*schema.get("prefixItems", ()), schema.get("items", True)]
            return ListOf(self._any_of(items, f"{stem}Item", root, scope))
        if kind == "object":
            values = [
                *schema.get("properties", {}).values(),
                *schema.get("patternProperties", {}).values(),
                schema.get("additionalProperties", True),
            ]
            return MapOf(self._any_of(values, f"{stem}Entry", root, scope))
        return Scalar(kind)

    def _any_of(
        self, options: Iterable[Schema], name: str, root: Schema, scope: str
    ) -> Type:
        return one_of(
            self._type(s, name, root, scope) for s in options if s is not False
        )

    def _nested_record(
        self, schema: JsonObject, wanted: str, root: Schema, scope: str
    ) -> Named:
        if id(schema) not in self._named:
            name = self._take(wanted, scope)
            self._named[id(schema)] = Named(name), schema
            self._waiting.append(
                lambda: self.add(self._record(name, schema, root, scope, stem=name))
            )
        return self._named[id(schema)][0]

    def _reference(self, reference: str, root: Schema, scope: str) -> Type:
        target = schemas.resolve(reference, root)
        if not _has_structure(target):
            return self._type(target, "", root, scope)
        if id(target) in self._named:
            return self._named[id(target)][0]
        label = pascal_case((schemas.pointer_steps(reference) or [reference])[-1])
        if reference.startswith(PREFIX):
            scope, root = type_name(schemas.pointer_steps(reference)[1]), self._shared
        assert isinstance(target, dict)
        return self._later(self._take(scope + label, scope), target, root, scope)

    def _record(
        self, name: Identifier, schema: JsonObject, root: Schema, scope: str, stem: str
    ) -> Record:
        composed = "$ref" in schema or not schemas.DESCRIBING.isdisjoint(schema)
        always = schemas.parts(schema, root, schemas.ALL_OF) if composed else [schema]
        every = schemas.parts(schema, root, schemas.DESCRIBING) if composed else always
        required = {each for part in always for each in part.get("required", ())}
        options: dict[str, list[Schema]] = {}
        for part in every:
            for key, child in part.get("properties", {}).items():
                options.setdefault(key, []).append(child)
        for part in always:
            for key in part.get("required", ()):
                options.setdefault(key, [True])

        def field(key: str) -> Field:
            wanted = stem + (pascal_case(key) or "Field")
            types = [self._type(each, wanted, root, scope) for each in options[key]]
            described = (
                part["description"]
                for each in options[key]
                for part in schemas.parts(each, root, schemas.ALL_OF)
                if "description" in part
            )
            known = one_of(
                [each for each in types if each != ANY] if types[1:] else types
            )
            return Field(key, known, key in required, next(described, None))

        is_open = any(
            part.get("patternProperties")
            or part.get("additionalProperties", False) is not False
            for part in always
        )
        fields = tuple(field(key) for key in options if options[key] != [False])
        return Record(name, schema.get("description"), fields, open=is_open)


def _has_structure(schema: Schema) -> bool:
    return isinstance(schema, dict) and not _STRUCTURE.isdisjoint(schema)


def _constant(value: object) -> Type:
    match value:
        case int() if abs(value) > _LARGEST_LITERAL:
            return Scalar("integer")
        case str() | int():
            return Constant(value, type(value).__name__)
        case float():
            return Scalar("number")
        case list():
            return ListOf(ANY)
        case dict():
            return MapOf(ANY)
    return NULL


def _branch_label(branch: Schema, branches: Iterable[Schema], index: int) -> str:
    """A union's members are named after their tag, where they have one."""
    if not isinstance(branch, dict):
        return ""
    if sum(1 for each in branches if _has_structure(each)) < 2:
        return ""
    for child in branch.get("properties", {}).values():
        if isinstance(child, dict) and isinstance(tag := child.get("const"), str):
            return pascal_case(tag) or str(index)
    return str(index)
