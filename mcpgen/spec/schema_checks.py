"""Checks of the JSON Schemas in a spec, as they are written."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import jsonschema_rs

from mcpgen.findings import Finding
from mcpgen.model import schemas
from mcpgen.model.document import Document, KeyPath
from mcpgen.model.graph import on_cycles
from mcpgen.model.schemas import JsonObject, Schema
from mcpgen.model.shared import PREFIX, references_in
from mcpgen.model.wording import closest, shown, suggest, type_names
from mcpgen.spec.anchors import use_pointers
from mcpgen.spec.structure import unknown_key

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_TYPE_ALIASES = {"str": "string", "int": "integer", "float": "number"} | {
    "bool": "boolean",
    "dict": "object",
    "list": "array",
}
_FOREIGN = {
    "nullable": 'write `type: [..., "null"]`',
    "example": "write `examples: [...]`",
    "dependencies": "write `dependentRequired` or `dependentSchemas`",
    "additionalItems": "write `items` beside `prefixItems`",
    "id": "write `$id`",
}


@cache
def _metaschema() -> jsonschema_rs.Draft202012Validator:
    return jsonschema_rs.Draft202012Validator(
        {"$ref": _DIALECT}, offline=True, validate_formats=True
    )


def check_schemas(document: Document) -> tuple[list[Finding], set[KeyPath]]:
    """Returns the findings, and the paths of the schemas too faulty to be used.

    Those, and faulty properties of the others, are replaced in `document.data` by a
    schema that allows anything.
    """
    data = document.data
    shared = data.get("schemas", {})
    holders: dict[KeyPath, JsonObject] = {("schemas", name): shared for name in shared}
    for name, tool in data.get("tools", {}).items():
        holders |= {("tools", name, k): tool for k in ("input", "output") if k in tool}

    findings: list[Finding] = []
    unusable: set[KeyPath] = set()
    # Per schema and pointer: the schemas that apply to the same value.
    same_value: dict[str, list[str]] = {}
    places: dict[str, KeyPath] = {}
    for at, holder in holders.items():
        root = holder[str(at[-1])]
        faults: list[tuple[KeyPath, str]] = []
        nodes = dict(schemas.walk(root, at))
        use_pointers(nodes, at)
        for path, node in nodes.items():
            _read_null_as_type(node)
            if not schemas.KEYWORDS.issuperset(node) or "$schema" in node:
                findings += _odd_keywords(document, path, node)
            if isinstance(reference := node.get("$ref"), str):
                if problem := _bad_reference(reference, root, shared):
                    faults.append(((*path, "$ref"), problem))
                elif target := _target_pointer(reference, at):
                    for owner in _applying_in_place(path, at):
                        places[schemas.pointer_to(*owner)] = (*path, "$ref")
                        same_value.setdefault(schemas.pointer_to(*owner), []).append(
                            target
                        )
        faults += _against_metaschema(at, root)
        findings += [document.finding(*fault) for fault in faults]
        for path, _ in faults:
            # One bad property must not hide the mistakes around it.
            match path[len(at) :]:
                case ("properties", name, *_):
                    root["properties"][str(name)] = {}
                case _:
                    unusable.add(at)
    for pointer in sorted(on_cycles(same_value)):
        at = places[pointer]
        message = (
            "this `$ref` leads back to itself; recurse inside a property or `items`"
        )
        findings.append(document.finding(at, message))
        unusable.add(at[:2] if at[0] == "schemas" else at[:3])
    for at in unusable:
        holders[at][str(at[-1])] = {}
    if unusable:
        unusable |= _drop_dependent_schemas(document, unusable)
    return findings, unusable


def _drop_dependent_schemas(document: Document, unusable: set[KeyPath]) -> set[KeyPath]:
    """Empties the tool schemas that reach an unusable shared one."""
    shared = document.data.get("schemas", {})

    def names(schema: object) -> set[str]:
        return {r.removeprefix(PREFIX).split("/")[0] for r in references_in(schema)}

    uses = {name: names(schema) for name, schema in shared.items()}
    spoilt = {str(at[1]) for at in unusable if at[0] == "schemas"}
    while more := {name for name, used in uses.items() if used & spoilt} - spoilt:
        spoilt |= more
    dropped: set[KeyPath] = set()
    for name, tool in document.data.get("tools", {}).items():
        for key in ("input", "output"):
            if names(tool.get(key)) & spoilt:
                tool[key] = {}
                dropped.add(("tools", name, key))
    return dropped


def _read_null_as_type(node: JsonObject) -> None:
    """In YAML, `type: null` without quotes is no text."""
    kinds = node.get("type", "")
    if kinds is None:
        node["type"] = "null"
    elif isinstance(kinds, list):
        node["type"] = ["null" if kind is None else kind for kind in kinds]


def _odd_keywords(
    document: Document, at: KeyPath, node: JsonObject
) -> Iterator[Finding]:
    def warning(key: str, message: str) -> Finding:
        return document.finding((*at, key), message, severity="warning", on_key=True)

    if str(node.get("$schema", _DIALECT)).rstrip("#") != _DIALECT:
        del node["$schema"]
        yield warning("$schema", "schemas are read and listed as 2020-12; remove this")
    for key in node:
        if key in schemas.KEYWORDS or key.startswith("x-"):
            continue
        if key in _FOREIGN and (key != "id" or isinstance(node[key], str)):
            yield warning(key, f"`{key}` has no effect in 2020-12; {_FOREIGN[key]}")
        elif node[key] is None or closest(key, schemas.KEYWORDS, cutoff=0.8):
            message = unknown_key(key, node, sorted(schemas.KEYWORDS))
            yield document.finding((*at, key), message, on_key=True)
        elif isinstance(node[key], dict) and node[key].keys() & {"type", "$ref"}:
            message = f"unknown key `{key}`; a property belongs under `properties:`"
            yield document.finding((*at, key), message, on_key=True)
        else:
            message = f"`{key}` is not a JSON Schema keyword, so it checks nothing"
            yield warning(key, f"{message}; remove it or call it `x-{key}`")


def _bad_reference(reference: str, root: Schema, shared: JsonObject) -> str | None:
    if not reference.startswith("#"):
        return f"`{reference}` is outside the spec, and nothing is fetched; copy it into `schemas:` and write `{PREFIX}Name`"
    holder = {"schemas": shared} if reference.startswith(PREFIX) else root
    if schemas.resolve(reference, holder) is not None:
        return None
    known = [PREFIX + name for name in shared]
    known += [f"#/$defs/{name}" for name in root.get("$defs") or ()]
    return f"`{reference}` refers to nothing{suggest(reference, known)}"


def _target_pointer(reference: str, at: KeyPath) -> str | None:
    if reference != "#" and not reference.startswith("#/"):
        return None
    base = () if reference.startswith(PREFIX) else at
    return schemas.pointer_to(*base, *schemas.pointer_steps(reference))


def _applying_in_place(path: KeyPath, root: KeyPath) -> list[KeyPath]:
    """The schema at `path`, and those above it that check the same value."""
    owners, rest = [root], path[len(root) :]
    while rest:
        length = 1 if rest[0] in schemas.HOLD_ONE else 2
        child = owners[-1] + rest[:length]
        owners = [*owners, child] if rest[0] in schemas.IN_PLACE else [child]
        rest = rest[length:]
    return owners


def _against_metaschema(at: KeyPath, root: Schema) -> Iterator[tuple[KeyPath, str]]:
    if _metaschema().is_valid(root):
        return
    for error in _metaschema().iter_errors(root):
        path = (*at, *error.instance_path)
        if path[-1] != "$ref" or not isinstance(error.instance, str):
            yield path, _explain(error, path)


def _explain(error: jsonschema_rs.ValidationError, path: KeyPath) -> str:
    key, value = path[-1], error.instance
    details: Any = error.kind.as_dict()
    wants_schema = error.kind.name == "type" and "object" in details["types"]
    if wants_schema and "boolean" in details["types"]:
        if key == "items" and isinstance(value, list):
            return "`items` holds one schema; for a fixed sequence write `prefixItems`"
        example = value if value in schemas.TYPES else "string"
        return (
            f"`{key}` must be a schema, such as {{type: {example}}}, not {shown(value)}"
        )
    if key == "type":
        kinds = value if isinstance(value, list) else [value]
        wrong = next((str(kind) for kind in kinds if kind not in schemas.TYPES), None)
        if wrong is None:
            return "`type` must list each type once"
        known = [_TYPE_ALIASES[wrong]] if wrong in _TYPE_ALIASES else schemas.TYPES
        return (
            f"`{wrong}` is not a type{suggest(_TYPE_ALIASES.get(wrong, wrong), known)}"
        )
    if key == "required" and isinstance(value, bool):
        return (
            "`required` is a list of names on the enclosing object: `required: [name]`"
        )
    if error.kind.name == "type":
        hint = "; put it in quotes" if details["types"] == ["string"] and value else ""
        subject = f"`{key}`" if isinstance(key, str) else f"an entry of `{path[-2]}`"
        return f"{subject} must be {type_names(details['types'])}, not {shown(value)}{hint}"
    if details.get("format") == "regex":
        return f"{shown(value)} is not a valid regular expression{_regex_fault(value)}"
    return f"`{key}`: {error.message[:200]}"


def _regex_fault(pattern: Any) -> str:
    try:
        re.compile(pattern)
    except (re.error, RecursionError, OverflowError) as error:
        return f": {error}"
    return "; JSON Schema uses JavaScript's syntax"
