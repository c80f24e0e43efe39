"""What holds for any schema, name and description."""

import asyncio
import json
import os
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from mcp import Client

from benchmarks.fuzz_spec import mutate, read
from tests.support import ROOT, build, cli

EXAMPLES = int(os.environ.get("MCPGEN_EXAMPLES", "20"))
quick = settings(
    max_examples=EXAMPLES,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
ECHO = """
def __getattr__(name):
    if name == "lifespan":
        raise AttributeError(name)
    return lambda args, ctx: args
"""

tricky = [
    '"""',
    "'''",
    "\\",
    '"',
    "*/",
    "{{",
    "${x}",
    "\n",
    "\r",
    "\0",
    "#",
    " ",
    "|",
    "`",
]
texts = st.lists(st.sampled_from(tricky) | st.text(max_size=4), max_size=6).map("".join)
keys = st.sampled_from(
    ["a", "b", "type", "$ref", "class", "self", "a b", "A", "__x", "ﬁ", ""]
)
tool_names = st.from_regex(r"[A-Za-z0-9_.-]{1,6}", fullmatch=True)
scalars = (
    st.none()
    | st.booleans()
    | st.integers(-2, 3)
    | st.just(1.5)
    | st.sampled_from(["", "a", "3"])
)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=2)
    ),
    max_leaves=4,
)
kinds = st.sampled_from(
    ["string", "integer", "number", "boolean", "null", "array", "object"]
)


def objects(inner):
    return st.fixed_dictionaries(
        {
            "type": st.just("object"),
            "properties": st.dictionaries(keys, inner, max_size=4),
        },
        optional={"additionalProperties": st.booleans(), "description": texts},
    ).flatmap(
        lambda schema: st.sets(
            st.sampled_from([None, *schema["properties"]]), max_size=1
        ).map(lambda names: schema | {"required": sorted(names - {None})})
    )


def schemas(*references):
    leaves = st.one_of(
        st.booleans(),
        st.fixed_dictionaries(
            {"type": kinds | st.lists(kinds, min_size=1, max_size=3, unique=True)},
            optional={
                "description": texts,
                "minimum": st.integers(0, 2),
                "maxLength": st.just(0),
            },
        ),
        st.fixed_dictionaries({"enum": st.lists(values | texts, max_size=3)}),
        st.fixed_dictionaries({"const": values}),
        *references,
    )
    return st.recursive(
        leaves,
        lambda inner: st.one_of(
            objects(inner),
            st.fixed_dictionaries(
                {"type": st.just("array")}, optional={"items": inner}
            ),
            st.dictionaries(
                st.sampled_from(["anyOf", "oneOf", "allOf"]),
                st.lists(inner, min_size=1, max_size=2),
                min_size=1,
                max_size=2,
            ),
            st.fixed_dictionaries({"not": inner}),
        ),
        max_leaves=6,
    )


any_schema = schemas(
    st.fixed_dictionaries(
        {"$ref": st.just("#/schemas/Shared")}, optional={"type": kinds}
    )
)
tools = st.fixed_dictionaries(
    {"description": texts, "input": objects(any_schema)},
    optional={"title": texts},
)
specs = st.fixed_dictionaries(
    {
        "strict_arguments": st.just(True),
        "description": texts,
        "schemas": st.fixed_dictionaries({"Shared": objects(any_schema)}),
        "tools": st.dictionaries(tool_names, tools, min_size=1, max_size=3),
    }
)


@quick
@given(
    specs, st.lists(st.dictionaries(keys, values, max_size=2), min_size=12, max_size=12)
)
def test_a_built_server_keeps_its_spec(spec, calls):
    async def check(project):
        async with Client(project.server()) as client:
            listed = (await client.list_tools()).tools
            assert [(t.name, t.description) for t in listed] == [
                (name, tool["description"]) for name, tool in spec["tools"].items()
            ]
            for name, tool in spec["tools"].items():
                written = {
                    "additionalProperties": False,
                    "schemas": spec["schemas"],
                } | tool["input"]
                oracle = Draft202012Validator(written)
                for arguments in calls:
                    result = await client.call_tool(name, arguments)
                    assert result.is_error != oracle.is_valid(arguments), (
                        name,
                        arguments,
                    )
                    if not result.is_error:
                        assert json.dumps(result.structured_content) == json.dumps(
                            arguments
                        )

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        project = build(folder, spec)
        for path in project.root.rglob("*.py"):
            if "_runtime" not in path.parts:
                compile(path.read_bytes(), path, "exec")
        assert project.client().DemoClient
        out = ["--out", folder / "generated", "--no-lint"]
        assert cli("build", folder / "spec.yaml", *out, "--check").exit_code == 0
        (project.package / "handlers.py").write_text(ECHO, "utf-8")
        asyncio.run(check(project))


@settings(quick, max_examples=3 * EXAMPLES)
@given(
    st.sampled_from(sorted((ROOT / "specs").glob("*.yaml"))),
    st.randoms(use_true_random=True),
)
def test_a_damaged_spec_gives_a_build_or_placed_errors(path, random):
    for finding in read(mutate(path.read_bytes(), random), path):
        assert finding.message
        assert finding.line >= 1 <= finding.column
