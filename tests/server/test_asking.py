"""Questions, progress, logs and cancellation: written once, working in both eras."""

import asyncio
import json

import httpx2
import pytest
from mcp import Client

from tests.support import build, text_of

SPEC = """
tools:
  interview: {asks: [elicitation, sampling, roots]}
  in_thread: {asks: [elicitation]}
  together: {asks: [elicitation, sampling]}
  swallow: {asks: [elicitation]}
  hurried: {asks: [elicitation, sampling], timeout_seconds: 1}
  misasked: {asks: [elicitation]}
  sign_in: {asks: [elicitation]}
  undeclared: {}
  work: {}
  linger: {}
  history: {}
"""
HANDLERS = """
import asyncio, time

NAME = {"properties": {"name": {"type": "string", "minLength": 1}}, "required": ["name"]}
events = []

async def interview(args, ctx):
    ticket = await ctx.once("ticket", lambda: events.append("ticket") or 7)
    answer = await ctx.elicit("Name?", NAME)
    if not answer:
        return {"action": answer.action}
    poem = await ctx.sample(f"Praise {answer.content['name']}", system="Be brief.")
    return {"ticket": ticket, "poem": poem, "roots": await ctx.roots(), **answer.content}

def in_thread(args, ctx):
    return ctx.wait(ctx.elicit("Name?", NAME)).content

async def together(args, ctx):
    answer, poem = await asyncio.gather(ctx.elicit("Name?", NAME), ctx.sample("Hum"))
    return {"poem": poem, **answer.content}

async def swallow(args, ctx):
    try:
        return (await ctx.elicit("Name?", NAME)).content
    except BaseException:
        return {"name": "swallowed"}

async def hurried(args, ctx):
    _, answer = await asyncio.gather(ctx.sample("Hum"), ctx.elicit("Name?", NAME))
    return answer.content

async def misasked(args, ctx):
    await ctx.elicit("Name?", {"properties": {"name": {"type": "text"}}})

undeclared = in_thread

async def sign_in(args, ctx):
    return {"opened": bool(await ctx.elicit_url("Sign in", "https://example.com/in"))}

async def work(args, ctx):
    await ctx.progress(1, 2, "half")
    await ctx.log("info", {"step": 1})
    await asyncio.sleep(0.1)

def linger(args, ctx):
    events.append("lingering")
    for _ in range(3000):
        if ctx.cancelled:
            return events.append("stopped")
        time.sleep(0.01)

def history(args, ctx):
    taken, events[:] = events[:], []
    return taken
"""
ANA = {
    "on_question": lambda message, schema: {"name": "Ana", "unasked": True},
    "on_sample": lambda request: (
        f"{request.system_prompt} {request.messages[0].content.text}"
    ),
    "roots": ["file:///home/ana"],
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build(tmp_path_factory.mktemp("asking"), SPEC, handlers=HANDLERS)


@pytest.fixture(scope="module")
def package(project):
    return project.client()


@pytest.fixture(scope="module")
def url(project):
    with project.http() as running:
        yield running.url


@pytest.fixture
def connect(package, url, era):
    return lambda **options: package.DemoClient(url, mode=era, **options)


async def history(client):
    return (await client.history()).data["items"]


async def test_three_questions_and_one_side_effect(connect):
    async with connect(**ANA) as client:
        await history(client)
        assert (await client.interview()).data == {
            "ticket": 7,
            "poem": "Be brief. Praise Ana",
            "roots": ["file:///home/ana"],
            "name": "Ana",
        }
        assert await history(client) == ["ticket"]


@pytest.mark.parametrize("tool", ["in_thread", "together", "swallow"])
async def test_other_ways_to_write_a_question(connect, tool):
    async with connect(**ANA) as client:
        assert (await client.call_tool(tool)).data["name"] == "Ana"


async def test_a_page_to_open(connect):
    async with connect(
        on_url=lambda message, url: url == "https://example.com/in"
    ) as client:
        assert (await client.sign_in()).data == {"opened": True}


async def test_a_declined_question(connect):
    async with connect(on_question=lambda message, schema: None) as client:
        assert (await client.interview()).data == {"action": "decline"}


async def test_answers_are_validated(connect, package):
    async with connect(on_question=lambda message, schema: {"name": ""}) as client:
        with pytest.raises(package.ToolError, match="does not fit the question: name"):
            await client.interview()


async def test_a_missing_capability_is_named(connect, package):
    async with connect(on_question=ANA["on_question"]) as client:
        with pytest.raises(package.ClientError, match="needs sampling"):
            await client.interview()


async def test_a_question_must_be_declared(connect, package):
    async with connect(**ANA) as client:
        with pytest.raises(package.ToolError, match=r"asks: \[elicitation\]"):
            await client.undeclared()


async def test_nobody_is_asked_to_fill_in_a_broken_form(connect, package):
    asked = []
    async with connect(on_question=lambda *question: asked.append(question)) as client:
        with pytest.raises(package.ToolError, match="fault in the server"):
            await client.misasked()
    assert asked == []


async def test_state_that_nothing_sealed_is_not_believed(tmp_path):
    handlers = """
    import datetime

    async def price(args, ctx):
        return await ctx.once("day", lambda: datetime.date(2031, 4, 5))
    """
    project = build(tmp_path, {"tools": {"price": {}}}, handlers=handlers)
    made_up = json.dumps({"kept": {"day": '"1999-01-01"'}})
    async with Client(project.server()) as client:
        result = await client.call_tool("price", request_state=made_up)
    assert text_of(result) == "2031-04-05"


async def test_a_slow_person_does_not_time_the_tool_out(connect):
    async def slowly(message, schema):
        await asyncio.sleep(1.2)
        return {"name": "Ana"}

    async with connect(on_question=slowly, on_sample=ANA["on_sample"]) as client:
        assert (await client.hurried()).data == {"name": "Ana"}


async def test_progress_and_logs(connect):
    heard = asyncio.Queue()

    async def hear(*what):
        heard.put_nowait(what)

    async with connect(on_progress=hear, on_log=hear) as client:
        await client.work()
        async with asyncio.timeout(30):
            both = [await heard.get(), await heard.get()]
    assert sorted(both, key=len) == [("info", {"step": 1}), (1, 2, "half")]


async def test_cancelling_reaches_a_sync_handler(connect):
    async def until(event):
        while event not in await history(client):
            await asyncio.sleep(0.02)

    async with connect() as client, asyncio.timeout(25):
        call = asyncio.create_task(client.linger())
        await until("lingering")
        call.cancel()
        await until("stopped")


def session_of(url):
    params = {
        "protocolVersion": "2025-11-25",
        "capabilities": {},
        "clientInfo": {"name": "t", "version": "1"},
    }
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params}
    reply = httpx2.post(
        url, json=request, headers={"Accept": "application/json, text/event-stream"}
    )
    return reply.raise_for_status().headers.get("mcp-session-id")


def test_only_a_server_that_can_ask_keeps_sessions(url, tmp_path):
    assert session_of(url)
    with build(tmp_path, {"tools": {"work": {}}}).http() as running:
        assert session_of(running.url) is None
