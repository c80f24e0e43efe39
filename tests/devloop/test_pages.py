import json
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from tests.markdown import blocks_of, follow
from tests.support import ROOT


async def test_the_tutorial_ends_with_tools_that_answer_an_app(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", f"{ROOT}/specs/store/store.db")
    page = ROOT / "docs" / "tutorial.md"
    follow(page, tmp_path)
    [config] = [each for each in blocks_of(page) if each.language == "json"]
    entry = json.loads(config.text)["mcpServers"]["shop"]
    server = StdioServerParameters(
        command=str(Path(sys.executable).with_name(Path(entry["command"]).name)),
        args=[each.replace("/path/to/shop", str(tmp_path)) for each in entry["args"]],
        cwd=ROOT.anchor,
    )
    async with Client(server) as app:
        found = await app.call_tool("list_products", {"search": "enamel MUG"})
    assert [row["price"] for row in found.structured_content["items"]] == ["12.00"]


@pytest.mark.parametrize("page", ["examples.md", "sql.md"])
def test_a_page_can_be_followed(tmp_path, page):
    follow(ROOT / "docs" / page, tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "```console\n$ echo one\ntwo\n```",
        "```console\n$ echo one\n```",
        "```console\n$ false\n```",
        "<!-- fails -->\n```console\n$ true\n```",
        "<!-- flie: a -->\n```\na\n```\n```console\n$ true\n```",
        "```console\n$ echo a > a\n```\n<!-- excerpt: a -->\n```\nb\n```",
        "No commands.",
    ],
)
def test_a_page_that_is_wrong_fails(tmp_path, text):
    (tmp_path / "page.md").write_text(text, "utf-8")
    with pytest.raises(AssertionError):
        follow(tmp_path / "page.md", tmp_path)
