"""specs/billing.yaml against examples/billing_api.py."""

import pytest
from mcp import Client, types

from examples.billing_api import BillingApi
from tests.http.upstream import serving
from tests.support import ROOT, assert_clean_python, build, cli, text_of

SPEC = ROOT / "specs" / "billing.yaml"
ANA = {"email": "ana@example.com"}
REFUND = {"charge_id": "ch_1007", "amount_cents": 4900, "reason": "duplicate"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build(tmp_path_factory.mktemp("billing"), SPEC)


@pytest.fixture
def ledger(monkeypatch):
    with serving(BillingApi(0, "test-token")) as api:
        monkeypatch.setenv("BILLING_URL", f"http://127.0.0.1:{api.server_port}/v1")
        monkeypatch.setenv("BILLING_TOKEN", "test-token")
        yield api.ledger


def person(action, asked):
    async def answer(context, params):
        asked.append(params.message)
        fields = params.requested_schema.get("properties", ())
        return types.ElicitResult(action=action, content=dict.fromkeys(fields, True))

    return answer


async def test_a_double_charge_is_found_and_refunded(project, ledger, era):
    asked = []
    approves = person("accept", asked)
    async with Client(project.stdio(), mode=era, elicitation_callback=approves) as c:
        found = await c.call_tool("find_duplicate_charges", ANA)
        refund = await c.call_tool("refund_charge", REFUND)
        again = await c.call_tool("refund_charge", REFUND)
        listed = await c.call_tool("list_charges", ANA | {"status": "refunded"})
    [duplicate] = found.structured_content["duplicates"]
    assert (duplicate["charge_id"], duplicate["original_id"]) == ("ch_1007", "ch_1006")
    assert "4900 cents" in asked[0] and "ch_1007" in asked[0]
    assert refund.structured_content["id"] == "re_2001"
    assert text_of(again) == "Charge ch_1007 has already been refunded in full."
    assert listed.structured_content["charges"] == [
        {
            "id": "ch_1007",
            "description": "Team plan, March",
            "amount_cents": 4900,
            "refunded_cents": 4900,
            "created_at": "2026-03-01T09:00:41Z",
        }
    ]


async def test_no_money_moves_without_approval(project, ledger):
    asked = []
    declines = person("decline", asked)
    async with Client(project.server(), elicitation_callback=declines) as client:
        assert (await client.call_tool("refund_charge", REFUND)).is_error
    assert len(asked) == 1 and ledger.refunds == {}


def test_the_spec_and_its_code_are_clean(project):
    result = cli("lint", "--strict", SPEC)
    assert result.exit_code == 0, result.output
    assert_clean_python(project)
