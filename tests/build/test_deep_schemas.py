"""Whatever the reader lets through, every output can be made of."""

import pytest
from mcp import Client

from mcpgen.model.events import MAX_NESTING
from mcpgen.spec.format import format_schema
from tests.support import build, cli, text_of

OUTPUTS = format_schema()["properties"]["outputs"]["items"]["enum"]
# How each keyword wraps a schema, and how many levels of YAML that takes.
WRAPPERS = {
    "items": (lambda inner: {"type": "array", "items": inner}, 1),
    "map": (lambda inner: {"type": "object", "additionalProperties": inner}, 1),
    "not": (lambda inner: {"not": inner}, 1),
    "then": (lambda inner: {"if": {}, "then": inner}, 1),
    "properties": (lambda inner: {"properties": {"a": inner}}, 2),
    "anyOf": (lambda inner: {"anyOf": [inner, {"type": "null"}]}, 2),
    "allOf": (lambda inner: {"allOf": [inner]}, 2),
}


@pytest.mark.parametrize("keyword", WRAPPERS)
async def test_a_schema_at_the_nesting_limit(tmp_path, keyword):
    wrap, levels = WRAPPERS[keyword]
    schema = {"type": "string"}
    for _ in range((MAX_NESTING - 6) // levels):
        schema = wrap(schema)
    arguments = {"properties": {"a": schema}}
    tool = {"description": "Count the parcels in a tree.", "input": arguments}
    package = {"registry_name": "io.github.example/demo"}
    written = {"outputs": OUTPUTS, "package": package, "tools": {"t": tool}}
    project = build(tmp_path, written)
    spec = tmp_path / "spec.yaml"
    assert cli("lint", spec).exit_code == 0
    assert cli("diff", spec, spec).exit_code == 0
    assert project.client().DemoClient.t
    async with Client(project.server()) as client:
        [listed] = (await client.list_tools()).tools
        assert listed.input_schema["properties"] == {"a": schema}
        assert "not implemented" in text_of(await client.call_tool("t", {}))
