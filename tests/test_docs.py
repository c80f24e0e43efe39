"""The manual says what the product does."""

import os
import re
import shlex
import shutil

import pytest

from docs.generate import pages
from mcpgen.model.schemas import walk
from mcpgen.spec.format import format_schema
from tests.markdown import blocks_of, follow
from tests.support import ROOT, cli, write_spec

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_readme_works(tmp_path):
    follow(ROOT / "README.md", tmp_path)
    assert cli("lint", tmp_path / "shop.yaml", "--strict").exit_code == 0


def test_the_readmes_first_commands_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", str(ROOT / "specs" / "store" / "store.db"))
    shutil.copy(ROOT / "tests" / "importers" / "swagger.yaml", "openapi.yaml")
    script = os.path.expandvars(blocks_of(ROOT / "README.md")[0].text)
    lines = [shlex.split(line, comments=True) for line in script.splitlines()]
    for _, *words in filter(None, lines):
        # A server would not return, so only its options are checked.
        result = cli(*words, *["--help"] * (words[0] == "serve"))
        assert result.exit_code == 0, result.output
    assert (tmp_path / "generated" / "shop" / "docs" / "running.md").exists()


def test_the_spec_pages_example_is_sound(tmp_path):
    spec = write_spec(tmp_path, blocks_of(ROOT / "docs" / "spec.md")[0].text)
    assert cli("lint", spec, "--strict").exit_code == 0


def test_the_reference_pages_are_current():
    stale = [
        page.name for page, text in pages().items() if page.read_text("utf-8") != text
    ]
    assert not stale, "run `make generate`"


def test_every_key_of_the_format_is_described():
    definitions = format_schema()["$defs"]
    for path, schema in walk(format_schema()):
        for key, value in schema.get("properties", {}).items():
            target = definitions.get(value.get("$ref", "").rpartition("/")[2], {})
            assert "description" in value | target, (*path, key)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [
        page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme
    ] == []
