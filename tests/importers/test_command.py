"""`mcpgen import` and its kinds of SOURCE."""

import json
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from mcpgen.model.document import Document
from tests.http.upstream import Answer
from tests.importers.importing import HERE
from tests.support import cli, free_port, stop, wait_for_port

KINDS = HERE / "kinds.yaml"
SERVER = [sys.executable, str(HERE / "paged_server.py")]
# Speaks only the handshake, and lists a schema that the SDK's client refuses.
OLD_SERVER = """
import json, sys
for request in map(json.loads, sys.stdin):
    result = {
        "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                       "serverInfo": {"name": "old", "version": "1"}},
        "tools/list": {"tools": [{"name": "a", "inputSchema": {}}], "nextCursor": sys.argv[1]},
    }.get(request["method"])
    reply = {"result": result} if result else {"error": {"code": -32601, "message": "No"}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def spec_from(*source):
    result = cli("import", "--name", "demo", "-o", "-", *source)
    assert result.exit_code == 0, result.output
    return Document(result.stdout, "demo.yaml").data


def failure(*arguments, status=1):
    result = cli("import", "--name", "demo", *arguments)
    assert result.exit_code == status, result.output
    assert not Path("demo.yaml").exists()
    return result.output


def test_a_file_is_replaced_only_on_request():
    spec = Path("shop.yaml")
    spec.write_text("mine", "utf-8")
    refused = cli("import", KINDS, "-o", spec)
    assert refused.exit_code == 1 and "--force" in refused.output
    assert cli("import", "absent.yaml", "-o", spec, "--force").exit_code == 1
    assert spec.read_text("utf-8") == "mine"
    result = cli("import", KINDS, "-o", spec, "--force")
    assert "shop.yaml: 14 tools, 3 skipped. tools/list is " in result.output
    assert "SHOP_TOKEN: a bearer token" in result.output
    assert spec.read_text("utf-8").startswith("mcpgen: 1\nname: shop\n")


def test_the_document_is_never_replaced_by_its_own_import():
    Path("shop.yaml").write_bytes(KINDS.read_bytes())
    for flags in ([], ["--force"]):
        result = cli("import", "./shop.yaml", "--name", "shop", *flags)
        assert result.exit_code == 1 and "is the document to import" in result.output
    assert Path("shop.yaml").read_bytes() == KINDS.read_bytes()


def test_the_way_a_file_was_saved_changes_nothing():
    windows = b"\xef\xbb\xbf" + KINDS.read_bytes().replace(b"\n", b"\r\n")
    Path("with space.txt").write_bytes(windows)
    Path("api.json").write_text(json.dumps(Document.read(KINDS).data), "utf-8")
    assert spec_from("with space.txt") == spec_from("api.json") == spec_from(KINDS)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "expected an OpenAPI document"),
        ("a: [", "invalid YAML"),
        ("mcpgen: 1", "a spec already"),
        ("swagger: '1.2'", "only Swagger 2.0 and OpenAPI 3"),
        ("openapi: 3.1.0", "nothing to import"),
        ('{"tools": [1]}', "a tool must be an object"),
    ],
)
def test_a_file_that_cannot_be_imported(text, said):
    Path("in.yaml").write_text(text, "utf-8")
    assert said in failure("in.yaml")


def test_wrong_calls():
    assert "no such file or program" in failure("absent.yaml")
    assert "no program `absent-program`" in failure("absent-program --flag")
    assert "--name" in failure(KINDS, "--name", "9 lives", status=2)
    assert "as in --name shop" in cli("import", KINDS).output
    assert "NAME: VALUE" in failure(KINDS, "--header", "secret", status=2)


def test_a_source_of_another_kind_gets_advice():
    Path("stock.csv").write_text("sku\n", "utf-8")
    assert "mcpgen init NAME --from FILE" in failure("stock.csv")
    assert "SOURCE is empty" in failure("")
    said = failure("jdbc:postgresql://127.0.0.1/shop;password=s3cret")
    assert "postgresql, mysql or sqlite URL" in said and "s3cret" not in said
    assert cli("build", KINDS).output.count("error: this is an OpenAPI document") == 1


@pytest.mark.parametrize(
    "words", [("import", "--name", "demo"), ("init", "demo", "--from")]
)
def test_a_sqlite_file_needs_no_url(words):
    with closing(sqlite3.connect("50% off.data")) as database:
        database.execute("create table item (id integer primary key)")
    assert cli(*words, "50% off.data").exit_code == 0
    spec = Document.read(Path("demo.yaml")).data
    assert spec["sources"]["db"]["database"] == "${DEMO_URL:-sqlite:///50%25 off.data}"
    assert list(spec["tools"]) == ["get_item", "list_items"]


def test_an_openapi_document_at_a_url(api):
    described = {"openapi": "3.0.0", "servers": [{"url": "/v1"}]}
    api.will(Answer(described | {"paths": {"/a": {"get": {}}}}))
    spec = spec_from(f"{api.url}/api?key=s3cret", "--header", "X-Key: s3cret")
    assert spec["sources"]["demo"]["url"] == f"${{DEMO_URL:-{api.url}/v1}}"
    assert api.only.headers["X-Key"] == "s3cret" and "s3cret" not in str(spec)


def test_a_url_that_gives_nothing(api):
    api.will(Answer(status=401))
    said = failure(f"{api.url}/mcp?key=s3cret")
    assert "401; pass a credential with --header" in said and "s3cret" not in said
    assert "/mcp: error: cannot be reached" in failure(
        f"http://127.0.0.1:{free_port()}/mcp"
    )


def test_a_running_server_by_command_and_by_url():
    port = free_port()
    process = subprocess.Popen([*SERVER, str(port)])
    try:
        spec = spec_from(shlex.join(SERVER))
        wait_for_port(port, process)
        assert spec_from(f"http://127.0.0.1:{port}/mcp") == spec
    finally:
        stop(process)
    assert [(name, tool["_meta"]["page"]) for name, tool in spec["tools"].items()] == [
        *[("weather", 0), ("guests", 1), ("supplies", 2)]
    ]
    assert (spec["version"], spec["instructions"]) == ("2.1", "Days are ISO dates.")
    rules = {"title": "House rules", "uri": "hut://rules", "mime_type": "text/plain"}
    assert spec["resources"] == {"House_rules": rules}
    assert spec["prompts"] == {"greet": {"arguments": {"guest": {"required": True}}}}
    assert not Path("called").exists()


def test_an_old_and_careless_server():
    spec = spec_from("--", sys.executable, "-c", OLD_SERVER, "")
    assert spec["tools"]["a"]["input"] == {"additionalProperties": True}
    assert "pages never end" in failure("--", sys.executable, "-c", OLD_SERVER, "again")


def test_a_server_that_fails_to_start_is_quoted():
    said = failure("--", sys.executable, "-c", "raise SystemExit('Set HUT_KEY.')")
    assert "it said: Set HUT_KEY." in said
