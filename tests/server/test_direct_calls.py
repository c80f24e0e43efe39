"""The direct path must answer every request exactly as the SDK does."""

import copy
import json
import random
import re
import sys
from contextlib import AsyncExitStack

import anyio
import pytest

from tests.http.upstream import Answer, Upstream, serving
from tests.support import build

SPEC = """
auth:
  keys:
    - {env: DEMO_KEY, subject: ana, scopes: [all]}
    - {env: DEMO_WEAK_KEY, subject: ben, scopes: []}
tools:
  echo:
    input: {additionalProperties: true}
  guarded: {scopes: [all]}
  regional:
    input:
      properties: {region: {type: string, x-mcp-header: Region}}
  typed:
    input: {properties: {n: {type: integer}}, required: [n]}
    output: {properties: {n: {type: integer}}, required: [n]}
  approved: {approval: "Go ahead?"}
  curious: {asks: [elicitation]}
  picture: {}
  chatty: {}
  refuses: {}
  crashes: {}
"""
HANDLERS = """
from . import Image, Link, Reply, ToolError

async def echo(args, ctx): return args
async def guarded(args, ctx): return ctx.principal.subject
async def regional(args, ctx): return [args.get("region"), None]
async def typed(args, ctx): return {"n": args["n"] or "zero"}
async def approved(args, ctx): return None
async def curious(args, ctx): return {"can": ctx.can_ask("elicitation")}
async def picture(args, ctx): return Reply({"a": 1}, [Image(b"1", "image/png"), Link("a://b", "b")])
async def refuses(args, ctx): raise ToolError("Não.")
async def crashes(args, ctx): raise KeyError

async def chatty(args, ctx):
    await ctx.progress(1, 2)
    await ctx.log("info", "hello")
    return "done"
"""
KEYS = {"DEMO_KEY": "k" * 40, "DEMO_WEAK_KEY": "w" * 40}
NAMES = (
    "echo guarded regional typed approved curious picture chatty refuses crashes ech"
)
META = "io.modelcontextprotocol/"
ODD = [
    None,
    True,
    0,
    -1,
    1.5,
    1e-7,
    1e-5,
    1e22,
    1e-10,
    "0c9e-4, 1e-7]",
    "\x7f",
    "\x1f\t/",
    2**70,
    "",
    "é\u2028😀\x7f",
    [],
    {},
    [{}],
    {"a": None},
]
ODD_HEADERS = [
    "",
    "*/*",
    "text/plain",
    "echo",
    "=?base64?ZWNobw==?=",
    "2025-11-25",
    "é",
]


def valid_request(chance):
    name = chance.choice(NAMES.split())
    arguments = {
        "echo": {"value": chance.choice(ODD)},
        "regional": {"region": "eu"},
        "typed": {"n": chance.choice([0, 1, "1", "x"])},
    }.get(name, {})
    meta = {
        f"{META}protocolVersion": "2026-07-28",
        f"{META}clientCapabilities": chance.choice([{}, {"elicitation": {}}]),
        f"{META}clientInfo": {"name": "test", "version": "1"},
    }
    params = {"name": name, "arguments": arguments, "_meta": meta}
    message = {
        "jsonrpc": "2.0",
        "id": chance.choice([7, "a"]),
        "method": "tools/call",
        "params": params,
    }
    headers = [
        ("host", "127.0.0.1:8000"),
        ("authorization", f"Bearer {chance.choice(list(KEYS.values()))}"),
        ("content-type", "application/json"),
        ("accept", "application/json, text/event-stream"),
        ("mcp-protocol-version", "2026-07-28"),
        ("mcp-method", "tools/call"),
        ("mcp-name", name),
        *[("mcp-param-region", "eu")] * (name == "regional"),
    ]
    if chance.random() < 0.1:
        message |= {"method": "tools/list", "params": {"_meta": meta}}
        headers[5:] = [("mcp-method", "tools/list")]
    return message, headers


def spoil(message, headers, chance):
    if chance.random() < 0.4:
        at = chance.randrange(2, len(headers))
        other = (headers[at][0], chance.choice(ODD_HEADERS))
        headers[at : at + 1] = chance.choice(
            [[], [other], [headers[at], other], [other, headers[at]]]
        )
        return
    holder = message
    while chance.random() < 0.7 and (
        inner := [v for v in holder.values() if isinstance(v, dict)]
    ):
        holder = chance.choice(inner)
    key = chance.choice(
        [*holder, *holder, "extra", "requestState", "progressToken", "task", "cursor"]
    )
    if chance.random() < 0.3:
        holder.pop(key, None)
    else:
        holder[key] = copy.deepcopy(chance.choice(ODD))


async def exchange(app, message, headers):
    """The status, headers and body. Sealed state is random, so it is blanked."""
    incoming, sent = (
        [{"type": "http.request", "body": json.dumps(message).encode()}],
        [],
    )

    async def receive():
        return incoming.pop() if incoming else await anyio.sleep_forever()

    async def send(event):
        sent.append(event)

    scope = {
        "type": "http",
        "method": "POST",
        "path": "/mcp",
        "query_string": b"",
        "server": ("127.0.0.1", 8000),
        "headers": [(name.encode(), value.encode()) for name, value in headers],
    }
    await app(scope, receive, send)
    body = b"".join(event.get("body", b"") for event in sent)
    replied = dict(sent[0]["headers"])
    assert int(replied.pop(b"content-length", len(body))) == len(body)
    body = re.sub(rb'"requestState":"[^"]*"', b"", body)
    return sent[0]["status"], replied, body


def outcomes(capsys):
    lines = [
        json.loads(line)
        for line in capsys.readouterr().err.splitlines()
        if line.startswith('{"time"')
    ]
    return [(line["subject"], line.get("tool"), line["outcome"]) for line in lines]


@pytest.fixture
async def apps(tmp_path, monkeypatch):
    """The same server with the direct path, and without."""
    build(tmp_path, SPEC, handlers=HANDLERS).server()
    module = sys.modules["demo_mcp.server"]
    for name, value in (KEYS | {"DEMO_SESSIONS": "false"}).items():
        monkeypatch.setenv(name, value)
    async with AsyncExitStack() as stack:
        both = []
        for direct in ("true", "false"):
            monkeypatch.setenv("DEMO_DIRECT_CALLS", direct)
            both.append(module.App(module.create_server))
            await stack.enter_async_context(both[-1].running())
        yield both


async def test_both_paths_give_the_same_answers(apps, capsys, monkeypatch):
    direct = sys.modules["demo_mcp._runtime.transport.direct"]
    taken, original = [], direct.Exchange.dispatch

    def counted(exchange, as_sent):
        taken.append(exchange._context.method)
        return original(exchange, as_sent)

    monkeypatch.setattr(direct.Exchange, "dispatch", counted)
    chance, statuses = random.Random(28), set()
    for _ in range(2500):
        message, headers = valid_request(chance)
        for _ in range(chance.choice([0, 1, 1, 2])):
            spoil(message, headers, chance)
        first = await exchange(apps[0], message, headers), outcomes(capsys)
        count = len(taken)
        second = await exchange(apps[1], message, headers), outcomes(capsys)
        assert first == second, (message, headers)
        assert len(taken) == count
        statuses.add(first[0][0])
    assert 700 < len(taken) < 2000
    assert taken.count("tools/list") > 50
    assert statuses >= {200, 400, 403, 406}


async def test_a_number_beyond_a_float_leaves_the_reply_valid_json(tmp_path):
    message, headers = valid_request(random.Random(0))
    message["params"] |= {"name": "fetched", "arguments": {}}
    headers[6:] = [("mcp-name", "fetched")]
    with serving(Upstream()) as api:
        tools = {"fetched": {"http": {"source": "api", "path": "/"}}}
        build(tmp_path, {"sources": {"api": {"url": api.url}}, "tools": tools}).server()
        module = sys.modules["demo_mcp.server"]
        app = module.App(module.create_server)
        # A tiny number has the reply written by Python's own encoder.
        api.will(Answer(b'{"huge": 1e999, "tiny": 1e-7}'))
        async with app.running():
            *_, body = await exchange(app, message, headers)
    result = json.loads(body)["result"]
    assert result["structuredContent"] == {"huge": None, "tiny": 1e-7}
