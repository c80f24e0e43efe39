"""`mcpgen eval --endpoint`, against a stand-in that picks by a word in the request."""

import json

import pytest

from tests.http.upstream import Answer, Upstream, serving
from tests.support import cli, free_port, write_spec

SPEC = """
instructions: Amounts are cents.
tools:
  find_vendor:
    description: Look up a supplier.
    input: {properties: {name: {type: string}}}
    examples:
      - {ask: Which vendor is Acme?, arguments: {name: Acme}}
      - {ask: Who sent this invoice?}
      - {arguments: {name: Unasked}}
  list.invoice:
    description: List unpaid bills.
    examples: [{ask: Show each open invoice}, {ask: Good morning}]
  redraw:
    description: Only for the page.
    audience: app
    examples: [{ask: Redraw it}]
"""


def pick_by_word(seen):
    names = [tool["function"]["name"] for tool in seen.json["tools"]]
    ask = seen.json["messages"][-1]["content"]
    calls = [{"function": {"name": n}} for n in names if n.split("_")[-1] in ask]
    return Answer({"choices": [{"message": {"tool_calls": calls}}]})


@pytest.fixture
def endpoint(monkeypatch):
    monkeypatch.delenv("MCPGEN_API_KEY", raising=False)
    with serving(Upstream()) as server:
        server.will(pick_by_word)
        server.options = ["--endpoint", f"{server.url}/v1/", "--model", "stand-in"]
        server.waits = []
        monkeypatch.setattr("mcpgen.selection.endpoint.sleep", server.waits.append)
        yield server


@pytest.fixture
def run(tmp_path, endpoint):
    return lambda *more, spec=SPEC: cli(
        "eval", write_spec(tmp_path, spec), *endpoint.options, *more
    )


def test_prints_misses_a_confusion_table_and_accuracy(run):
    result = run()
    assert result.exit_code == 0
    miss = '"Who sent this invoice?" went to `list.invoice`, not `find_vendor`'
    assert f"spec.yaml:9:15: warning: {miss}" in result.stdout
    assert '"Good morning" went to no tool' in result.stdout
    assert result.stdout.splitlines()[-6:] == [
        "                  1  2  3",
        "  1 find_vendor   1  1  .",
        "  2 list.invoice  .  1  1",
        "  3 (no tool)",
        "",
        "Accuracy 50.0%: 2 of 4 requests, among 2 tools, picked by stand-in.",
    ]


def test_the_model_sees_the_listed_tools_and_no_example(run, endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another-host")
    run()
    assert len(endpoint.seen) == 4
    for seen in endpoint.seen:
        assert seen.target == "/v1/chat/completions"
        assert "Authorization" not in seen.headers
        body = seen.json
        system, user = body.pop("messages")
        assert system == {"role": "system", "content": "Amounts are cents."}
        assert user["content"] not in json.dumps(body)
        assert "Acme" not in json.dumps(body)
        tools = [tool["function"] for tool in body["tools"]]
        assert [tool["name"] for tool in tools] == ["find_vendor", "list_invoice"]
        assert tools[0]["description"] == "Look up a supplier."
        assert tools[0]["parameters"]["properties"] == {"name": {"type": "string"}}


@pytest.mark.parametrize(
    ("least", "status"),
    [("0.5", 0), ("50%", 0), ("1%", 0), ("0.51", 1), ("51", 1), ("1", 1)]
    + [(wrong, 2) for wrong in ("101", "nan", "most")],
)
def test_min_is_a_gate(run, least, status):
    assert run("--min", least).exit_code == status


def test_json(run):
    score = json.loads(run("--format", "json", "--min", "1").stdout)
    assert (score["accuracy"], score["correct"], score["total"]) == (0.5, 2, 4)
    assert [miss["picked"] for miss in score["misses"]] == ["list.invoice", None]
    assert score["confusion"]["find_vendor"] == {"find_vendor": 1, "list.invoice": 1}


def test_specs_compete_and_shared_names_take_their_server(tmp_path, endpoint):
    for name in ("east", "west"):
        spec = {"name": name, "tools": {"search": {"examples": [{"ask": "search"}]}}}
        write_spec(tmp_path / name, spec)
    folders = tmp_path / "east", tmp_path / "west"
    result = cli("eval", *folders, *endpoint.options, "--format", "json")
    assert json.loads(result.stdout)["confusion"] == {
        "east.search": {"east.search": 1},
        "west.search": {"east.search": 1},
    }


def test_many_tools_with_long_names_stay_apart(run, endpoint):
    tools = {f"{'x' * 70}{n}": {"examples": [{"ask": "Help"}]} for n in range(21)}
    result = run(spec={"tools": tools})
    names = {tool["function"]["name"] for tool in endpoint.seen[0].json["tools"]}
    assert len(names) == 21
    assert max(map(len, names)) == 64
    assert f"  {'x' * 70}20  (no tool) 1\n" in result.stdout


def test_waits_as_told_and_tries_again(run, endpoint):
    busy = (Answer(status=status, headers={"Retry-After": 7}) for status in (429, 503))
    endpoint.will(*busy, Answer(status=0), pick_by_word)
    assert "2 of 4" in run().stdout
    assert endpoint.waits == [7, 7, 4]


@pytest.mark.parametrize(
    ("answer", "attempts", "message"),
    [
        (Answer(status=429), 5, "after 5 attempts, the endpoint answered 429"),
        (Answer(b"bad key sesame", 401), 1, "the endpoint answered 401: bad key ***"),
        (Answer(b"<html>"), 1, "not a chat completion: <html>"),
        (Answer({"choices": []}), 1, "not a chat completion"),
    ],
)
def test_failures_name_their_cause(
    run, endpoint, monkeypatch, answer, attempts, message
):
    monkeypatch.setenv("MCPGEN_API_KEY", "sesame")
    endpoint.will(answer)
    result = run()
    assert result.exit_code == 1
    assert message in result.stderr
    sent = [seen.headers["Authorization"] for seen in endpoint.seen]
    assert sent == ["Bearer sesame"] * attempts


def test_a_silent_endpoint_times_out(run, endpoint):
    endpoint.will(Answer(delay=60))
    assert "did not answer within 0.1 s" in run("--timeout", "0.1").stderr


def test_an_endpoint_that_is_down(run):
    address = f"127.0.0.1:{free_port()}"
    assert f"cannot reach {address}" in run("--endpoint", f"http://{address}").stderr


@pytest.mark.parametrize(
    "wrong", [("--endpoint", "v1"), ("--endpoint", "http://[:x"), ("--model", "")]
)
def test_wrong_calls(run, wrong):
    assert run(*wrong).exit_code == 2


def test_a_spec_without_asks_cannot_pass(run):
    result = run(spec={"tools": {"ping": {}}})
    assert result.exit_code == 1
    assert "nothing to score" in result.stderr


def test_warns_of_an_ask_that_the_description_quotes(run):
    spec = SPEC.replace("List unpaid bills.", 'Answers "show each open invoice".')
    assert run(spec=spec).stderr.count("[quoted-ask]") == 1
