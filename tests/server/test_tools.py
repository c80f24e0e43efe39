"""Arguments, results and failures of tools."""

import asyncio
import json

import anyio
import pytest
from mcp import Client, MCPError

from mcpgen.runtime.schema.validation import Checker
from mcpgen.runtime.server.arguments import Arguments
from tests.support import build, text_of

SPEC = """
tools:
  echo:
    input:
      properties:
        city: {type: string}
        day: {type: string, format: date}
        at: {type: string, format: date-time}
        limit: {type: integer, minimum: 1, default: 20}
        unit: {enum: [mm, in]}
        note: {type: [string, "null"]}
        legacy: {type: string, default: null}
        tags: {type: array, items: {type: string}, default: [mint]}
        cargo:
          type: object
          properties: {tons: {type: integer}, label: {type: string}}
          required: [tons]
      required: [city]
  give: &give
    input: {properties: {what: {type: string}}}
  give_typed:
    <<: *give
    annotations: {readOnlyHint: true}
    output: {properties: {n: {type: number}}, required: [n]}
  write_typed:
    <<: *give
    output: {properties: {n: {type: number}}, required: [n]}
  give_list: {<<: *give, output: {type: array, items: {type: integer}}}
  give_text: {<<: *give, output: {type: string}}
  unwritten: {}
  stub: {}
  wait: {}
  release: {}
  state: {}
"""
HANDLERS = """
import asyncio, collections, dataclasses, datetime, decimal, enum, pathlib, sys, threading
import mcp, pydantic
from contextlib import asynccontextmanager
from . import Audio, Document, Image, Link, Reply, ToolError

events, released = [], threading.Event()

@asynccontextmanager
async def lifespan():
    events.append("up")
    yield events
    events.append("down")

def echo(args, ctx):
    result = {**args, "tags": list(args["tags"])}
    args["tags"].append("spoilt")
    return result

def fail(error):
    raise error

Record = dataclasses.make_dataclass("Record", ["n"])
Model = pydantic.create_model("Model", n=(int, ...))
Colour = enum.Enum("Colour", {"RED": "red"})
Float = type("Float", (float,), {})

async def give(args, ctx):
    return eval(args["what"])

def stub(args, ctx):
    raise NotImplementedError

give_typed = write_typed = give_list = give_text = give

def wait(args, ctx):
    events.append("waiting")
    return {"released": released.wait(30)}

def release(args, ctx):
    released.set()

def state(args, ctx):
    return ctx.state
"""
DEFAULTS = {"city": "Oban", "limit": 20, "tags": ["mint"]}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build(tmp_path_factory.mktemp("tools"), SPEC, handlers=HANDLERS)


@pytest.fixture(scope="module")
async def client(project):
    async with Client(project.server()) as connected:
        yield connected


@pytest.mark.parametrize(
    ("sent", "received"),
    [
        ({}, {}),
        ({"tags": []}, {"tags": []}),
        ({"note": None}, {"note": None}),
        ({"note": "null"}, {"note": "null"}),
        (
            {"at": "2031-04-05T10:00:00.123456789Z"},
            {"at": "2031-04-05T10:00:00.123456789Z"},
        ),
        ({"limit": "3", "note": "3"}, {"limit": 3, "note": "3"}),
        ({"limit": None, "unit": ""}, {}),
        ({"cargo": '{"tons": 4}'}, {"cargo": {"tons": 4}}),
        ({"cargo": {"tons": 4, "label": None}}, {"cargo": {"tons": 4}}),
    ],
)
async def test_what_reaches_the_handler(client, sent, received):
    result = await client.call_tool("echo", {"city": "Oban", **sent})
    assert (
        result.structured_content == json.loads(text_of(result)) == DEFAULTS | received
    )


@pytest.mark.parametrize(
    ("sent", "advice"),
    [
        ({"city": None}, 'city: null is not of type "string"'),
        ({"city": 7}, 'city: 7 is not of type "string"'),
        ({"limt": 1}, "limt: is unknown; did you mean limit?"),
        ({"limt": None}, "limt: is unknown"),
        ({"limit": "0"}, 'limit: "0" is not of type "integer"'),
        ({"limit": 0}, "limit: 0 is less than the minimum of 1"),
        ({"unit": "cm"}, 'unit: "cm" is not one of "mm", "in"'),
        ({"day": "tomorrow"}, 'day: "tomorrow" is not a "date"'),
        ({"at": "2031-04-05 10:00"}, 'such as "2031-04-05T14:30:00Z"'),
        ({"cargo": {}}, "cargo.tons: is required"),
        ({"cargo": {"tons": "4"}}, "cargo.tons:"),
        ({"cargo": {"tons": None}}, "cargo.tons:"),
        ({"cargo": '{"tons": 1, "x": NaN}'}, "cargo:"),
        ({"tags": ["a", 1]}, "tags[1]:"),
        ({"limit": "x" * 100_000}, 'is not of type "integer"'),
    ],
)
async def test_a_refusal_says_what_to_change(client, sent, advice):
    result = await client.call_tool("echo", {"city": "Oban", **sent})
    assert result.is_error
    assert advice in text_of(result)
    assert len(text_of(result)) < 500


async def test_a_valid_number_reaches_the_handler_as_sent(client):
    result = await client.call_tool("echo", {"city": "Oban", "limit": 3.0})
    assert '"limit": 3.0,' in text_of(result)


async def test_no_arguments_are_no_properties(client):
    assert "city: is required" in text_of(await client.call_tool("echo"))


@pytest.mark.parametrize(
    ("tool", "what", "data"),
    [
        ("give", "None", {}),
        ("give", "[1, 2]", {"items": [1, 2]}),
        ("give", "7", {"result": 7}),
        (
            "give",
            "{'d': datetime.date(2031, 4, 5), 'p': decimal.Decimal('1.10')}",
            {"d": "2031-04-05", "p": "1.10"},
        ),
        (
            "give",
            "[Colour.RED, {2, 1}, pathlib.PurePosixPath('a/b'), b'i', Record(1)]",
            {"items": ["red", [1, 2], "a/b", "aQ==", {"n": 1}]},
        ),
        ("give_typed", "Record(1)", {"n": 1}),
        ("give_typed", "Model(n=1)", {"n": 1}),
        ("give_typed", "{'n': Float(1.5), 2031: 3}", {"n": 1.5, "2031": 3}),
        ("give_list", "collections.namedtuple('Row', 'a b')(1, 2)", {"items": [1, 2]}),
        ("give_list", "[1, 2]", {"items": [1, 2]}),
        ("give_text", "'hi'", {"result": "hi"}),
        ("give_typed", "{'n': 9007199254740993}", {"n": 9007199254740993}),
    ],
)
async def test_results_are_objects(client, tool, what, data):
    assert (await client.call_tool(tool, {"what": what})).structured_content == data


async def test_rich_results(project, era):
    parts = "[Image(b'i'), Audio(b'a'), Document('x://d', b'd'), Link('x://l', 'big')]"
    async with Client(project.server(), mode=era) as client:
        result = await client.call_tool(
            "give_typed", {"what": f"Reply({{'n': 1}}, {parts})"}
        )
        alone = await client.call_tool("give", {"what": "['hi', Image(b'i')]"})
    text, image, audio, document, link = result.content
    assert result.structured_content == json.loads(text.text) == {"n": 1}
    assert (image.data, audio.data, document.resource.blob) == ("aQ==", "YQ==", "ZA==")
    assert (link.type, link.uri) == ("resource_link", "x://l")
    assert [block.type for block in alone.content] == ["text", "image"]


@pytest.mark.parametrize(
    ("content", "kind"), [("'Done.'", "text"), ("Link('x://l', 7)", "resource_link")]
)
async def test_one_piece_of_content_needs_no_list(client, content, kind):
    result = await client.call_tool("give", {"what": f"Reply({{}}, {content})"})
    assert [block.type for block in result.content] == ["text", kind]


@pytest.mark.parametrize(
    ("what", "said"),
    [
        ("fail(ToolError('Try Oban.'))", "Try Oban."),
        ("fail(ExceptionGroup('', [ToolError('Try Oban.')]))", "Try Oban."),
        ("fail(ValueError('hunter2'))", "fault in the server"),
        ("sys.exit('hunter2')", "fault in the server"),
        ("fail(NotImplementedError('hunter2'))", "fault in the server"),
        ("fail(mcp.MCPError(-32602, 'hunter2'))", "fault in the server"),
        ("fail(asyncio.CancelledError('hunter2'))", "fault in the server"),
        ("{'n': 'hunter2'}", "does not match the tool's output schema at n"),
        ("None", "does not match"),
        ("'hunter2'", "does not match"),
        ("{'n': float('nan')}", "could not be written as JSON"),
        ("{'n': 1, 'x': object()}", "could not be written as JSON"),
        ("{'n': 1, 'x': Image(b'i')}", "could not be written as JSON"),
        ("Reply({'n': 1}, [{'n': 2}])", "could not be written as JSON"),
        ("{'n': 1, 'x': chr(0xd800)}", "could not be written as JSON"),
    ],
)
async def test_failures_keep_their_secrets(client, what, said):
    result = await client.call_tool("give_typed", {"what": what})
    assert result.is_error
    assert result.structured_content is None
    assert said in text_of(result)
    assert "hunter2" not in result.model_dump_json()


async def test_an_unexpected_exception_is_logged(client, caplog):
    await client.call_tool("give", {"what": "fail(ValueError('hunter2'))"})
    assert "ValueError: hunter2" in caplog.text


async def test_a_finished_write_is_not_a_bare_failure(client):
    result = await client.call_tool("write_typed", {"what": "{}"})
    assert "ran, and any change that it made stands" in text_of(result)


@pytest.mark.parametrize(
    ("tool", "why"), [("unwritten", "missing"), ("stub", "a stub")]
)
async def test_an_unwritten_function_is_not_implemented(client, tool, why):
    said = f"not implemented yet: `{tool}` in handlers.py is {why}"
    assert said in text_of(await client.call_tool(tool))


async def test_an_unknown_tool_is_a_protocol_error(client):
    with pytest.raises(MCPError, match="Did you mean echo") as caught:
        await client.call_tool("ecko")
    assert caught.value.code == -32602


async def test_a_sync_handler_blocks_no_other_call(client):
    waiting = asyncio.create_task(client.call_tool("wait"))
    while "waiting" not in text_of(await client.call_tool("state")):
        await asyncio.sleep(0.01)
    await client.call_tool("release")
    assert (await waiting).structured_content == {"released": True}


async def test_the_lifespan_wraps_the_calls(project):
    server = project.server()
    for expected in (["up"], ["up", "down", "up"]):
        async with Client(server) as client:
            assert (await client.call_tool("state")).structured_content == {
                "items": expected
            }


@pytest.mark.parametrize("union", ["oneOf", "anyOf"])
def test_a_null_from_another_set_of_arguments_is_left_out(union):
    forms = [
        {"properties": {"id": {"type": "integer"}}, "required": ["id"]},
        {"properties": {"email": {"type": ["string", "null"]}}, "required": ["email"]},
    ]
    schema = {union: [form | {"additionalProperties": False} for form in forms]}
    arguments = Arguments(Checker(schema, formats=True), strict=False, max_nesting=64)
    assert arguments.accept({"id": 7, "email": None}) == {"id": 7}
    assert arguments.accept({"email": None}) == {"email": None}


@pytest.mark.parametrize("others", [{}, {"by_hand": {}}])
async def test_a_result_too_deep_for_a_client_is_an_error(tmp_path, others):
    """Over stdio, a client that cannot parse a reply waits for it for ever."""
    query = (
        "select (repeat('[', :n) || repeat(']', :n))::json as v, repeat('[', 999) as t"
    )
    nested = {
        "input": {"properties": {"n": {"type": "integer"}}},
        "sql": {"source": "shop", "returns": "one", "query": query},
    }
    spec = {
        "sources": {"shop": {"files": {"t": "t.csv"}}},
        "tools": {"nested": nested, **others},
    }
    project = build(tmp_path, spec, files={"t.csv": "a\n1\n"})
    async with Client(project.stdio()) as client:
        with anyio.fail_after(30):
            errors = [
                (await client.call_tool("nested", {"n": n})).is_error
                for n in (*range(194, 203), 253)
            ]
    assert errors == sorted(errors) and not errors[0] and errors[-1]
