"""OpenAPI's schemas, as the schemas of arguments."""

import re
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from mcpgen.importers import names, values
from mcpgen.importers.converter import (
    Converter,
    in_key_order,
    required_names,
)
from mcpgen.importers.openapi.nulls import (
    UNIONS,
    branch_beside_null,
    is_nullable,
    or_null,
    without_null_branch,
)
from mcpgen.importers.openapi.patches import PatchSchemas
from mcpgen.importers.openapi.prose import cut, prose
from mcpgen.importers.openapi.subtypes import Subtypes, field_of
from mcpgen.importers.openapi.tidying import (
    drop_redundant,
    mend_enum,
    without_name_as_title,
    without_wrapper,
)
from mcpgen.importers.references import References
from mcpgen.importers.report import Report, UnusableError
from mcpgen.model import schemas
from mcpgen.model.schemas import JsonObject
from mcpgen.model.wording import either
from mcpgen.runtime.placeholders import as_text

# Merging copies properties, so merges within merges could grow without end.
_MOST_NESTED_MERGES = 3
_MOST_SUBTYPES = 40
_LONGEST_EXAMPLE = 80
_CLASS_NAME = re.compile(r"[\w.-]+", re.ASCII)
# Steps of a pointer that say nothing of the schema at its end.
_CONTAINERS = schemas.HOLD_NAMED | {
    "components",
    "schemas",
    "schema",
    "content",
    "paths",
}


def schema_name(reference: str) -> str:
    """A name for what a reference points to: its key, or else its file's name."""
    file, _, pointer = reference.partition("#")
    steps = schemas.pointer_steps(f"#{pointer}") or [PurePosixPath(file).stem]
    words = [step for step in steps[:-1] if step not in _CONTAINERS] + steps[-1:]
    return names.spec_name("_".join(words), "Schema")


class InputSchemas(Converter):
    """Where a document is unclear this accepts more: the API has the last word."""

    def __init__(self, references: References, named: JsonObject, report: Report):
        known: dict[str, str] = {}

        def name_of(reference: str) -> str:
            if reference not in known:
                known[reference] = names.unused(
                    schema_name(reference), named, names.LONGEST_ENTRY
                )
            return known[reference]

        super().__init__(references, named, name_of, report)
        self.patches = PatchSchemas(named)
        self._subtypes = Subtypes(references)
        self._merging: list[set[int]] = []

    def foreign(self, key: str, value: Any) -> JsonObject:
        return {}

    def schema(self, node: Any, depth: int) -> JsonObject:
        if not isinstance(node, dict):
            return super().schema(node, depth)
        if subtypes := self._subtypes_of(node):
            return self._with_subtypes(node, subtypes, depth)
        return self._alone(node, depth)

    def subtypes(self, node: Any) -> list[JsonObject]:
        """The schemas that may be sent in a node's place, though it does not list them."""
        if isinstance(node, dict):
            node = self.references.value(without_wrapper(without_null_branch(node)))
        return self._subtypes_of(node) if isinstance(node, dict) else []

    def _subtypes_of(self, node: JsonObject) -> list[JsonObject]:
        if not self._subtypes.may_have(node):
            return []
        whole = self.peek(node)
        if "discriminator" not in whole or not whole.keys().isdisjoint(UNIONS):
            return []
        found = self._subtypes.of(node, whole["discriminator"])
        return [
            self._labelled({"$ref": reference}, whole["discriminator"], picks)
            for reference, picks in found.items()
        ]

    def _with_subtypes(
        self, node: JsonObject, subtypes: list[JsonObject], depth: int
    ) -> JsonObject:
        base = self._alone(node, depth + 1)
        if len(subtypes) > _MOST_SUBTYPES:
            self.report.note(
                f"a schema has more than {_MOST_SUBTYPES} subtypes, so their fields are accepted but not listed"
            )
            return base
        branches = []
        for subtype in subtypes:
            target = values.mapping(self.references.value(subtype))
            own = values.given(description=prose(subtype.get("description")))
            if "$ref" in without_wrapper(target):
                # It adds nothing, and would be a reference back to this very schema.
                branches.append(base | own)
            elif self._subtypes_of(target):
                # A reference would list its own subtypes a second time.
                branches.append(self._alone(target, depth + 1) | own)
            else:
                branches.append(self._alone(subtype, depth + 1))
        about = values.given(description=base.pop("description", None))
        self._list_picks(base, node)
        return about | {"anyOf": [*branches, base]}

    def _list_picks(self, base: JsonObject, node: JsonObject) -> None:
        """Names the discriminator's values on its field, where only `mapping` has them."""
        discriminator = self.peek(node)["discriminator"]
        field = base.get("properties", {}).get(field_of(discriminator))
        picks = values.mapping(values.mapping(discriminator).get("mapping"))
        if picks and field == {"type": "string"}:
            field["description"] = f"Says which kind this is, such as {either(picks)}."

    def _labelled(self, branch: Any, discriminator: Any, picks: list[str]) -> Any:
        """The branch, with a sentence on which value picks it unless it lists that."""
        whole, field = self.peek(branch), field_of(discriminator)
        own = self.peek(values.mapping(whole.get("properties")).get(field))
        is_listed = "const" in own or len(values.sequence(own.get("enum"))) == 1
        if is_listed or not (field and picks):
            return branch
        sentence = f"For this, set `{field}` to {either(picks)}."
        return branch | {"description": f"{sentence} {prose(whole.get('description'))}"}

    def _alone(self, node: JsonObject, depth: int) -> JsonObject:
        """The node's own schema, without its subtypes."""
        node = without_wrapper(without_null_branch(node))
        if "allOf" in node and len(self._merging) < _MOST_NESTED_MERGES:
            with suppress(UnusableError):
                parts = self._parts(node)
                own = {id(part) for part in parts}
                if all(own.isdisjoint(outer) for outer in self._merging):
                    self._merging.append(own)
                    converted = self._plain(self._joined(parts), depth)
                    self._merging.pop()
                    return converted
        return self._plain(node, depth)

    def merged(self, node: Any) -> JsonObject:
        """One schema for a node and all that it extends. Raises UnusableError."""
        return self._joined(self._parts(node))

    def peek(self, node: Any) -> JsonObject:
        """Like `merged`, for a node whose faults are reported when it is converted."""
        try:
            return self.merged(node)
        except UnusableError:
            return {}

    def writable(self, node: JsonObject) -> tuple[JsonObject, list[str]]:
        """An object's properties and required names, less those that are read-only."""
        properties = values.mapping(node.get("properties"))
        read_only = {
            name
            for name, child in properties.items()
            if values.flag(self.peek(child).get("readOnly"))
        }
        return (
            {
                name: without_name_as_title(name, child)
                for name, child in properties.items()
                if name not in read_only
            },
            [name for name in required_names(node) if name not in read_only],
        )

    def _plain(self, original: JsonObject, depth: int) -> JsonObject:
        dropped = ("title", "readOnly", "writeOnly", "examples", "$comment")
        node = {key: value for key, value in original.items() if key not in dropped}
        if "properties" in node:
            node["properties"], node["required"] = self.writable(node)
        title = values.text(original.get("title"))
        if node.keys() & {"properties", "enum"} and _CLASS_NAME.fullmatch(title):
            title = ""
        # Branches often overlap, since a `discriminator` is what tells them apart.
        if "oneOf" in node and "anyOf" not in node:
            node["anyOf"] = node.pop("oneOf")
        if "discriminator" in node and isinstance(node.get("anyOf"), list):
            node["anyOf"] = [self._branch(each, node) for each in node["anyOf"]]
        if description := prose(self.references.value(node.pop("description", title))):
            node["description"] = description
        if node.get("default", False) is None:
            del node["default"]
        if node.get("type") == "file" or node.get("format") == "binary":
            node |= {"type": "string", "format": "binary"}
        mend_enum(node)
        drop_redundant(node)
        samples = [original.get("example"), *values.sequence(original.get("examples"))]
        for sample in samples:
            is_brief = len(as_text(sample)) <= _LONGEST_EXAMPLE
            if sample is not None and is_brief and "enum" not in node:
                node.setdefault("examples", [sample])
        converted = super().schema(node, depth)
        if converted.get("format") == "time":
            # The format demands a time zone, which the APIs that name it do not take.
            converted["x-format"] = converted.pop("format")
        return or_null(converted) if is_nullable(node) else converted

    def _branch(self, branch: Any, union: JsonObject) -> Any:
        if not isinstance(reference := values.mapping(branch).get("$ref"), str):
            return branch
        picks = self._subtypes.values_for(reference, union["discriminator"])
        return self._labelled(branch, union["discriminator"], picks)

    def _parts(self, node: Any) -> list[JsonObject]:
        """The node and all that it extends, with each base before its heirs."""
        depths = {id(node): 0}

        def follow(part: JsonObject, _: object) -> Any:
            """Also notes how far below the node each schema lies."""
            if isinstance(reference := part.get("$ref"), str):
                self.references.followed(part)
                base = self.references.target(reference)
            else:
                base = next(iter(branch_beside_null(part)), None)
            for each in (base, *values.sequence(part.get("allOf"))):
                depths.setdefault(id(each), depths[id(part)] + 1)
            return base

        parts = schemas.applying([node], None, schemas.ALL_OF, follow)
        return sorted(parts, key=lambda part: -depths[id(part)])

    def _joined(self, parts: list[JsonObject]) -> JsonObject:
        merged: JsonObject = {}
        for part in parts:
            for key, value in part.items():
                if key == "properties":
                    known = merged.setdefault(key, {})
                    for name, child in values.mapping(value).items():
                        both = name in known and known[name] != child
                        known[name] = {"allOf": [known[name], child]} if both else child
                elif key in UNIONS and branch_beside_null(part):
                    merged["nullable"] = True
                elif key in UNIONS and self._lists_one_of(value, parts):
                    continue  # A base that lists its subtypes, of which this is one.
                elif key not in ("$ref", "allOf", "required"):
                    merged[key] = value
        required = [name for part in parts for name in required_names(part)]
        return merged | values.given(required=list(dict.fromkeys(required)))

    def _lists_one_of(self, branches: Any, parts: list[JsonObject]) -> bool:
        targets = [
            self.references.target(values.text(values.mapping(branch).get("$ref")))
            for branch in values.sequence(branches)
        ]
        return any(
            target is part
            or values.mapping(target).get("allOf", 0) is part.get("allOf")
            for target in targets
            for part in parts
        )


def described(schema: JsonObject, sentence: str) -> JsonObject:
    """The schema with one more sentence, which a long description cannot push out."""
    text = schema.get("description", "")
    if len(whole := f"{text} {sentence}".strip()) != len(cut(whole)):
        whole = cut(f"{sentence} {text}")
    return in_key_order(schema | {"description": whole})
