"""Turns data that fits the format into a `Spec`."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mcpgen.backends import KIND_OF_SOURCE
from mcpgen.model.document import Document, KeyPath
from mcpgen.model.schemas import JsonObject
from mcpgen.model.shared import SharedSchemas
from mcpgen.model.spec import (
    App,
    Argument,
    Backing,
    Prompt,
    Resource,
    Source,
    Spec,
)
from mcpgen.runtime.shape import OBJECT
from mcpgen.spec.assemble_tool import assemble_tool
from mcpgen.spec.blocks import WrittenBlock, blocks_in
from mcpgen.spec.format import format_schema

_TEXT: JsonObject = {"type": "string"}


def assemble(document: Document, folder: Path) -> Spec:
    described = format_schema()["properties"].items()
    data = {key: s["default"] for key, s in described if "default" in s} | document.data
    shared = SharedSchemas(data.get("schemas", {}))

    def entries(section: str) -> list[tuple[KeyPath, JsonObject]]:
        return [((section, name), item) for name, item in data.get(section, {}).items()]

    return Spec(
        document=document,
        folder=folder,
        name=data["name"],
        version=data["version"],
        title=data.get("title"),
        description=data.get("description"),
        instructions=data.get("instructions"),
        port=int(data["port"]),
        strict_arguments=data["strict_arguments"],
        outputs=tuple(data["outputs"]),
        package=data.get("package", {}),
        dependencies=tuple(data.get("dependencies", ())),
        variables=data.get("variables", {}),
        cache_seconds=int(data["cache_seconds"]),
        discovery=document.data.get("discovery"),
        search_model=data.get("search_model"),
        auth=data.get("auth"),
        limits={
            key: value if key == "timeout_seconds" else int(value)
            for key, value in data.get("limits", {}).items()
        },
        lint=data.get("lint", {}),
        sources={str(at[1]): _source(at, item) for at, item in entries("sources")},
        shared=shared,
        tools=tuple(
            assemble_tool(item, shared, **_feature(at, item))
            for at, item in entries("tools")
        ),
        resources=tuple(_resource(at, item) for at, item in entries("resources")),
        prompts=tuple(_prompt(at, item) for at, item in entries("prompts")),
        apps=tuple(_app(at, item, data["name"]) for at, item in entries("apps")),
    )


def _source(at: KeyPath, data: JsonObject) -> Source:
    return Source(at, str(at[1]), next(k for k in KIND_OF_SOURCE if k in data), data)


def _feature(at: KeyPath, data: JsonObject) -> dict[str, Any]:
    return {
        "at": at,
        "name": at[1],
        "title": data.get("title"),
        "description": data.get("description"),
        "scopes": tuple(data.get("scopes", ())),
        "asks": tuple(data.get("asks", ())),
        "identifier": data.get("identifier"),
        "icons": data.get("icons"),
        "meta": data.get("_meta"),
    }


def _reading(
    block: WrittenBlock, role: str, names: Iterable[str], required: Iterable[str]
) -> Backing:
    """The block of a resource or a completion, whose arguments are all text."""
    return block.backing(
        role=role,
        arguments=dict.fromkeys(names, _TEXT),
        required=frozenset(required),
        output=None,
        shape=OBJECT,
        read_only=True,
    )


def template_variables(uri: str) -> dict[str, bool]:
    """Each variable of a URI template, and whether a matching URI must give it."""
    return {
        name.rstrip("*"): operator not in ("?", "&")
        for operator, names in re.findall(r"\{([+#./;?&]?)([^{}]*)\}", uri)
        for name in names.split(",")
    }


def _arguments(at: KeyPath, declared: dict[str, JsonObject]) -> tuple[Argument, ...]:
    def completion(place: KeyPath, written: Any) -> Any:
        if not isinstance(written, dict):
            return tuple(written) if isinstance(written, list) else written
        query = {key: written[key] for key in ("source", "query")} | {"returns": "many"}
        block = WrittenBlock((*place, "complete"), "sql", query)
        return _reading(block, "completion", [*declared, "value"], required=["value"])

    return tuple(
        Argument(
            at=(*at, "arguments", name),
            name=name,
            description=data.get("description"),
            required=data.get("required", False),
            default=data.get("default"),
            complete=completion((*at, "arguments", name), data.get("complete")),
        )
        for name, data in declared.items()
    )


def _resource(at: KeyPath, data: JsonObject) -> Resource:
    variables = template_variables(data["uri"])
    declared = {
        name: data.get("arguments", {}).get(name, {}) | {"required": required}
        for name, required in variables.items()
    }
    if "sql" in data:
        data = data | {"sql": {"returns": "one"} | data["sql"]}
    blocks = blocks_in(at, data)
    required = [name for name, is_needed in variables.items() if is_needed]
    return Resource(
        **_feature(at, data),
        uri=data["uri"],
        mime_type=data.get("mime_type"),
        text=data.get("text"),
        file=data.get("file"),
        backing=_reading(blocks[0], "resource", variables, required)
        if blocks
        else None,
        arguments=_arguments(at, declared),
        annotations=data.get("annotations"),
        cache_seconds=int(data.get("cache_seconds", 0)),
        cache_scope=data.get("cache_scope", "private"),
    )


def _prompt(at: KeyPath, data: JsonObject) -> Prompt:
    return Prompt(
        **_feature(at, data),
        arguments=_arguments(at, data.get("arguments", {})),
        messages=tuple(data.get("messages", ())),
    )


def _app(at: KeyPath, data: JsonObject, server: str) -> App:
    return App(
        at=at,
        name=str(at[1]),
        uri=data.get("uri", f"ui://{server}/{at[1]}"),
        file=data["file"],
        opened_by=data["opened_by"],
        tools=tuple(data.get("tools", ())),
        title=data.get("title"),
        description=data.get("description"),
        csp=data.get("csp", {}),
        permissions=tuple(data.get("permissions", ())),
        prefers_border=data.get("prefers_border"),
    )
