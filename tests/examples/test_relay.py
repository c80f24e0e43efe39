import json
import sys

import anyio
import pytest
from mcp import Client, MCPError
from mcp.client.oauth import BearerAuth

from tests.support import text_of

KEY, READ_KEY = "escalate-" + "k" * 32, "read-only-" + "k" * 32
ANA = {"email": "ana@example.com"}
REFUND = {"ticket_id": "T-4821", "team": "billing", "reason": "Charged twice."}
ROWS = "select ticket_id, team, priority, reason, escalated_by from escalations"


@pytest.fixture
def relay(examples):
    return examples["relay"]


async def test_over_http_each_key_does_what_its_scopes_allow(relay, stored):
    sdk = relay.client()
    with relay.http(env={"RELAY_KEY": KEY, "RELAY_READ_KEY": READ_KEY}) as server:
        for mode in ("auto", "legacy"):
            async with Client(server.url, auth=BearerAuth(KEY), mode=mode) as client:
                found = await client.call_tool("lookup_customer", ANA)
            assert found.structured_content["name"] == "Ana Ferreira"

        with pytest.raises(sdk.AuthenticationError):
            async with sdk.RelayClient(server.url) as client:
                await client.lookup_customer(**ANA)

        async with sdk.RelayClient(server.url, token=READ_KEY) as client:
            assert (await client.lookup_customer(**ANA))["plan"] == "team"
            with pytest.raises(sdk.ScopeError):
                await client.escalate_ticket(**REFUND)
        assert stored("relay", ROWS) == []

        async with sdk.RelayClient(server.url, token=KEY) as client:
            await client.escalate_ticket(**REFUND)
    assert stored("relay", ROWS) == [
        ("T-4821", "billing", "normal", "Charged twice.", "maya")
    ]


async def test_over_stdio_it_needs_no_key(relay):
    async with Client(relay.stdio()) as client:
        found = await client.call_tool("lookup_customer", {"email": "ANA@example.com"})
    assert found.structured_content["customer_id"] == "C-1001"


@pytest.mark.skipif(sys.platform != "linux", reason="sets the XDG data folder")
async def test_escalations_go_to_the_users_data_folder(relay, tmp_path, monkeypatch):
    monkeypatch.delenv("RELAY_DATABASE")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    async with Client(relay.server()) as client:
        await client.call_tool("escalate_ticket", REFUND)
    files = [*tmp_path.rglob("*.db"), *relay.root.rglob("*.db")]
    assert files == [tmp_path / "data" / "relay-mcp" / "escalations.db"]


async def test_an_escalation_is_stored_once_and_outlives_the_server(relay, stored):
    for _ in range(2):
        async with Client(relay.server()) as client:
            result = await client.call_tool("escalate_ticket", REFUND)
        assert result.structured_content["escalation_id"] == "ESC-1"
    assert len(stored("relay", ROWS)) == 1


@pytest.mark.parametrize(
    ("ticket", "why"), [("T-1", "No ticket"), ("T-4790", "closed")]
)
async def test_only_a_live_ticket_is_escalated(relay, stored, ticket, why):
    async with Client(relay.server()) as client:
        result = await client.call_tool(
            "escalate_ticket", REFUND | {"ticket_id": ticket}
        )
    assert result.is_error
    assert why in text_of(result)
    assert stored("relay", ROWS) == []


async def test_watchers_of_the_queue_hear_of_an_escalation(relay, era):
    async with (
        relay.client().RelayClient(relay.server(), mode=era) as client,
        client.watch("relay://escalations") as changes,
    ):
        escalation = await client.escalate_ticket(**REFUND)
        with anyio.fail_after(30):
            queue = await client.read_resource(await anext(changes))
    assert json.loads(queue) == {"escalations": [escalation]}


async def test_a_search_links_to_articles_that_can_be_read_and_cached(relay):
    async with Client(relay.server()) as client:
        ask = {"query": "the customer says they were charged twice"}
        result = await client.call_tool("search_articles", ask)
        links = [block.uri for block in result.content if block.type == "resource_link"]
        article = await client.read_resource(links[0])
        nothing = await client.call_tool("search_articles", {"query": "%' or zebra"})
    assert links == [each["uri"] for each in result.structured_content["articles"]]
    assert article.contents[0].text.startswith("# Charged twice")
    assert "escalate to billing" not in text_of(result)
    assert article.ttl_ms == 3_600_000
    assert nothing.structured_content == {"articles": []}


async def test_every_suggested_resource_can_be_read(relay):
    async with relay.client().RelayClient(relay.server()) as client:
        tickets = "relay://tickets/{ticket_id}"
        assert await client.complete(tickets, "ticket_id", "t-483") == ["T-4830"]
        for template, name in [
            (tickets, "ticket_id"),
            ("relay://articles/{slug}", "slug"),
        ]:
            values = await client.complete(template, name)
            assert len(values) > 5
            for value in values:
                page = await client.read_resource(template.format(**{name: value}))
                assert page.startswith("# ")


async def test_the_prompt_embeds_the_ticket(relay, era):
    async with Client(relay.server(), mode=era) as client:
        prompt = await client.get_prompt("review_ticket", {"ticket_id": "T-4821"})
        with pytest.raises(MCPError, match="No ticket T-1"):
            await client.get_prompt("review_ticket", {"ticket_id": "T-1"})
    ticket, request = (message.content for message in prompt.messages)
    assert ticket.resource.uri == "relay://tickets/T-4821"
    assert "two charges of $180.00" in ticket.resource.text
    assert "A warm reply" in request.text
