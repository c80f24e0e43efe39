"""A server goes without a module only if its spec cannot reach it."""

import pytest
from mcp import Client

from tests.support import build, text_of

WHOLE = {"type": "integer", "minimum": 1}
LEFT_OUT = {"content.py", "claims.py", "steps.py", "handler_queries.py"}
LEFT_OUT |= {"text.py", "query.py"}


def spec_with(count):
    tool = {
        "description": "Find a pen by the number of sheep in it.",
        "input": {"properties": {"count": count}, "required": ["count"]},
        "sql": {
            "source": "farm",
            "query": "select name -- é :x;\r\nfrom pens where sheep in (:count); -- ;",
            "returns": "one",
        },
    }
    return {
        "mcpgen": 1,
        "name": "demo",
        "version": "1.0.0",
        "sources": {"farm": {"files": {"pens": "pens.csv"}}},
        "tools": {"find_pen": tool},
    }


@pytest.mark.parametrize("keyword", [None, "anyOf"])
async def test_a_fault_is_explained_by_either_checker(tmp_path, keyword):
    count = {keyword: [WHOLE, {"type": "null"}]} if keyword else WHOLE
    project = build(
        tmp_path, spec_with(count), files={"pens.csv": "name,sheep\nlow,3\n"}
    )
    copied = {path.name for path in (project.package / "_runtime").rglob("*.py")}
    assert ("validation.py" in copied) == bool(keyword)
    assert not copied & LEFT_OUT
    async with Client(project.server()) as client:
        found = await client.call_tool("find_pen", {"count": 3})
        refused = await client.call_tool("find_pen", {"count": 0})
    assert found.structured_content == {"name": "low"}
    assert "count: 0 is less than the minimum of 1" in text_of(refused)
