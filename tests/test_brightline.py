"""Ana asks whether INV-8303 is over its purchase order."""

import pytest
from mcp import Client
from mcp.client.oauth import BearerAuth

from tests.support import ROOT, assert_clean_python, build, text_of

KEY = "a-key-made-up-for-this-test-0123456789"
ANSWER = {"po_number": "PO-7003", "match": "over_po", "difference_cents": 90000}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build(tmp_path_factory.mktemp("story"), ROOT / "specs" / "brightline.yaml")


@pytest.fixture(scope="module")
def url(project):
    with project.http(env={"BRIGHTLINE_KEY": KEY}) as running:
        yield running.url


@pytest.mark.parametrize("transport", ["stdio", "http"])
async def test_the_story(project, url, era, transport):
    if transport == "stdio":
        client = Client(project.stdio(), mode=era)
    else:
        client = Client(url, mode=era, auth=BearerAuth(KEY))
    async with client:
        assert (client.protocol_version == "2026-07-28") == (era == "auto")
        tools = (await client.list_tools()).tools
        found = await client.call_tool(
            "get_purchase_order", {"invoice_number": "INV-8303"}
        )
        missing = await client.call_tool(
            "get_purchase_order", {"invoice_number": "INV-1"}
        )
    assert [tool.name for tool in tools] == [
        "find_vendor",
        "list_open_invoices",
        "get_purchase_order",
        "search_policies",
    ]
    assert all(tool.annotations.read_only_hint for tool in tools)
    assert found.structured_content.items() >= ANSWER.items()
    assert missing.is_error
    assert "list_open_invoices" in text_of(missing)


async def test_through_the_generated_client(project, url, era):
    async with project.client().BrightlineClient(url, token=KEY, mode=era) as ap:
        answer = await ap.get_purchase_order(invoice_number="INV-8303")
    assert answer.items() >= ANSWER.items()


def test_it_needs_no_python_and_carries_only_what_it_uses(project):
    assert not (project.package / "handlers.py").exists()
    unused = ["http", "server/functions.py", "server/asking.py", "sql/database.py"]
    unused += ["sql/text.py", "schema/subschemas.py", "server/steps.py", "shape.py"]
    for path in unused:
        assert (ROOT / "mcpgen" / "runtime" / path).exists()
        assert not (project.package / "_runtime" / path).exists()
    assert_clean_python(project)


async def test_near_misses_are_not_read_as_nothing(project):
    async with Client(project.server()) as client:
        found = await client.call_tool("find_vendor", {"name": "Alder and Finch"})
        unknown = await client.call_tool("list_open_invoices", {"vendor_id": "V-9"})
    assert [each["vendor_id"] for each in found.structured_content["items"]] == [
        "V-1001"
    ]
    assert text_of(unknown).startswith("No vendor V-9.")


def test_its_copy_of_the_runtime_stays_small():
    """Users commit every one of these lines. An optional feature must add none."""
    copied = (ROOT / "generated/brightline/brightline_mcp/_runtime").rglob("*.py")
    assert 0 < sum(path.read_bytes().count(b"\n") for path in copied) <= 5500
