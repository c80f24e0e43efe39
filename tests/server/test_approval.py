"""Every way of not approving leaves the side effect undone."""

import sqlite3
from contextlib import closing

import pytest
from mcp import Client, MCPError, types

from tests.support import build, text_of

SPEC = """
sources:
  ledger: {database: "sqlite:///${LEDGER}"}
tools:
  refund: &refund
    approval: Refund {charge_id}?
    input:
      properties: {charge_id: {type: string}, cents: {type: integer}}
      required: [charge_id]
  refund_by_sql:
    <<: *refund
    sql:
      source: ledger
      query: insert into refunds values (:charge_id, :approval_id)
      returns: count
  refund_with_reason: {<<: *refund, asks: [elicitation]}
"""
HANDLERS = """
async def refund(args, ctx):
    sql = "insert into refunds values (:charge, :id)"
    await ctx.query("ledger", sql, charge=args["charge_id"], id=ctx.approval_id)

async def refund_with_reason(args, ctx):
    await ctx.elicit("Why?", {"properties": {"why": {"type": "string"}}})
    await refund(args, ctx)
"""
CHARGE = {"charge_id": "ch_1", "cents": 500}
YES = types.ElicitResult(action="accept", content={"approve": True})


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    path = tmp_path_factory.mktemp("ledger") / "ledger.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("create table refunds (charge_id, approval_id)")
        yield path, connection


@pytest.fixture(scope="module")
def url(tmp_path_factory, ledger):
    project = build(tmp_path_factory.mktemp("approval"), SPEC, handlers=HANDLERS)
    with project.http(env={"LEDGER": str(ledger[0])}) as running:
        yield running.url


@pytest.fixture
def refunds(ledger):
    ledger[1].execute("delete from refunds")
    return lambda: ledger[1].execute("select * from refunds").fetchall()


@pytest.fixture(params=["refund", "refund_by_sql"])
def tool(request):
    return request.param


def person(url, answer, era="auto", asked=None):
    async def callback(context, params):
        if asked is not None:
            asked.append(params)
        return answer

    return Client(url, mode=era, elicitation_callback=callback)


async def send(client, tool, arguments=CHARGE, state=None, **answers):
    """One round on revision 2026-07-28."""
    return await client.session.call_tool(
        tool,
        arguments,
        request_state=state,
        input_responses=answers or None,
        allow_input_required=True,
    )


async def test_yes_runs_it_once_with_an_id(url, era, tool, refunds):
    asked = []
    async with person(url, YES, era, asked) as client:
        for _ in range(2):
            assert not (await client.call_tool(tool, CHARGE)).is_error
    (first, first_id), (second, second_id) = refunds()
    assert first == second == "ch_1"
    assert len(first_id) >= 32
    assert first_id != second_id
    assert [question.message for question in asked] == ["Refund ch_1?"] * 2
    [field] = asked[0].requested_schema["properties"].values()
    assert field["type"] == "boolean"
    assert '"cents": 500' in field["description"]


@pytest.mark.parametrize(
    "answer",
    [
        types.ElicitResult(action="decline"),
        types.ElicitResult(action="cancel"),
        types.ElicitResult(action="decline", content={"approve": True}),
        types.ElicitResult(action="accept"),
        types.ElicitResult(action="accept", content={"approve": False}),
        types.ElicitResult(action="accept", content={"approve": "true"}),
    ],
)
async def test_anything_but_yes(url, era, tool, refunds, answer):
    async with person(url, answer, era) as client:
        result = await client.call_tool(tool, CHARGE)
    assert result.is_error
    assert "nothing was done" in text_of(result)
    assert refunds() == []


async def test_a_client_that_cannot_ask(url, era, tool, refunds):
    async with Client(url, mode=era) as client:
        try:
            said = text_of(await client.call_tool(tool, CHARGE))
        except MCPError as error:
            said = error.message
    assert "needs elicitation" in said
    assert refunds() == []


async def test_an_answer_without_the_sealed_question(url, era, tool, refunds):
    async with person(url, types.ElicitResult(action="decline"), era) as client:
        await send(client, tool, approval=YES)
    assert refunds() == []


async def test_changed_arguments_tool_or_state(url, tool, refunds):
    async with person(url, YES) as client:
        state = (await send(client, tool)).request_state
        for attempt in (
            (tool, CHARGE | {"cents": 50_000}, state),
            ("refund_with_reason", CHARGE, state),
            (tool, CHARGE, state[:-6] + "AAAAAA"),
            (tool, CHARGE, '{"asked": {"approval": ""}}'),
        ):
            with pytest.raises(MCPError, match="requestState"):
                await send(client, *attempt, approval=YES)
    assert refunds() == []


@pytest.mark.parametrize(
    ("first", "done"), [(YES, 1), (types.ElicitResult(action="decline"), 0)]
)
async def test_a_question_is_answered_only_once(url, tool, refunds, first, done):
    async with person(url, YES) as client:
        state = (await send(client, tool)).request_state
        await send(client, tool, state=state, approval=first)
        again = await send(client, tool, state=state, approval=YES)
    assert "used already" in text_of(again)
    assert len(refunds()) == done


async def test_asking_again_does_not_fork_an_approval(url, tool, refunds):
    async with person(url, YES) as client:
        first = (await send(client, tool)).request_state
        second = (await send(client, tool, state=first)).request_state
        for state in (first, second):
            await send(client, tool, state=state, approval=YES)
    assert len(refunds()) == 1


async def test_a_later_question_does_not_ask_for_approval_again(url, era, refunds):
    asked = []
    async with person(url, YES, era, asked) as client:
        assert not (await client.call_tool("refund_with_reason", CHARGE)).is_error
    assert [question.message for question in asked] == ["Refund ch_1?", "Why?"]
    assert len(refunds()) == 1


async def test_bad_arguments_are_refused_before_anyone_is_asked(url, era, refunds):
    asked = []
    async with person(url, YES, era, asked) as client:
        assert (await client.call_tool("refund", {})).is_error
    assert asked == refunds() == []


async def test_an_argument_cannot_reshape_the_question(url):
    async with person(url, YES) as client:
        question = await send(client, "refund", {"charge_id": "x?\n\u202e{cents}"})
    assert (
        question.input_requests["approval"].params.message
        == "Refund x?\\n\\u202e{cents}?"
    )
