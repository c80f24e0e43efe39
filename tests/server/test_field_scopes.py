"""A field with scopes of its own reaches only the callers who have them."""

import json

import pytest
from mcp import Client

from tests.http.upstream import Answer, Upstream, serving
from tests.support import build, cli, text_of, write_spec

SPEC = """
auth: {keys: [{env: DEMO_KEY, subject: ana, scopes: [read]}]}
sources:
  shop: {files: {parts: parts.csv}}
  api: {url: "${API_URL}", retries: 0}
schemas:
  Line:
    type: object
    properties: {id: {type: integer}, cost: {type: integer}}
    required: [id, cost]
tools:
  rows:
    field_scopes: {cost: [finance]}
    output: {$ref: "#/schemas/Line"}
    sql: {source: shop, returns: many, query: select * from parts}
  nested: &order
    field_scopes: {lines.cost: [finance]}
    output:
      properties: {lines: {type: array, items: {$ref: "#/schemas/Line"}}}
  fetched:
    <<: *order
    http: {source: api, path: /order}
  untyped:
    field_scopes: {cost: [finance]}
    http: {source: api, path: /lines}
  open:
    output: {$ref: "#/schemas/Line"}
    sql: {source: shop, returns: one, query: select * from parts}
"""
HANDLERS = """
from . import Reply

def nested(args, ctx):
    return Reply({"lines": [{"id": 1, "cost": 7351}]}, ["It costs 7351."])
"""
LINES = [{"id": 1, "cost": 7351}]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    files = {"parts.csv": "id,cost\n1,7351\n"}
    return build(
        tmp_path_factory.mktemp("fields"), SPEC, handlers=HANDLERS, files=files
    )


@pytest.fixture
def call(project, monkeypatch):
    with serving(Upstream()) as api:
        monkeypatch.setenv("API_URL", api.url)

        async def call(name, scopes, answer):
            api.will(answer)
            monkeypatch.setenv("DEMO_SCOPES", scopes)
            async with Client(project.server()) as client:
                return await client.call_tool(name)

        yield call


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("rows", None),
        ("nested", None),
        ("fetched", Answer({"lines": LINES})),
        ("untyped", Answer(LINES)),
        ("untyped", Answer(LINES, media_type="text/plain")),
    ],
)
async def test_the_field_is_nowhere_without_its_scope(call, name, answer):
    assert "7351" in text_of(await call(name, "read finance", answer))
    result = await call(name, "read", answer)
    assert not result.is_error and '{"id": 1}' in text_of(result)
    assert "7351" not in result.model_dump_json()


@pytest.mark.parametrize(
    "answer",
    [
        Answer({"lines": LINES}, 409),
        Answer({"lines": [{"id": "x", "cost": "7351"}]}),
        Answer(b'{"cost": 7351'),
    ],
)
async def test_no_error_shows_it(call, answer):
    result = await call("fetched", "read", answer)
    assert result.is_error and "7351" not in result.model_dump_json()


@pytest.mark.parametrize("scopes", ["read", "read finance"])
async def test_a_number_beyond_a_float_is_null_for_every_caller(call, scopes):
    reply = Answer(b'{"up": 1e999, "down": [-1e999], "name": "Infinity"}')
    result = await call("untyped", scopes, reply)
    expected = {"up": None, "down": [None], "name": "Infinity"}
    assert json.loads(text_of(result)) == result.structured_content == expected


def test_only_that_tool_stops_promising_the_field(project):
    listed = json.loads((project.package / "listing.json").read_bytes())["tools"]
    outputs = {tool["name"]: tool.get("outputSchema") for tool in listed}
    assert outputs["rows"]["properties"]["items"]["items"]["required"] == ["id"]
    assert outputs["open"]["required"] == ["id", "cost"]


def test_a_misspelt_field_is_an_error(tmp_path):
    spec = write_spec(
        tmp_path,
        SPEC.replace("lines.cost:", "lines.cots:"),
        {"parts.csv": "id,cost\n1,2\n"},
    )
    result = cli("build", spec, "--out", tmp_path, "--no-lint")
    assert result.exit_code == 1 and "did you mean `lines.cost`" in result.output


def test_diff_reports_a_new_field_scope(tmp_path):
    files = {"parts.csv": "id,cost\n1,2\n"}
    old = write_spec(tmp_path / "old", SPEC.replace("{cost: [finance]}", "{}"), files)
    new = write_spec(tmp_path / "new", SPEC, files)
    result = cli("diff", old, new)
    assert (
        result.exit_code == 1
        and "`cost` now needs the scope `finance`" in result.output
    )
    assert "`cost` no longer needs the scope `finance`" in cli("diff", new, old).output
