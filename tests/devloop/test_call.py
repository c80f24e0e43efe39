import json
import os
import select
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from mcpgen.devloop.pairs import WrongCallError, arguments_from
from tests.support import build, cli, free_port, stop, write_spec

SPEC = """
auth:
  keys: [{env: DEMO_KEY, subject: ana}]
tools:
  echo:
    description: "Repeats \\e[2J its arguments."
    input:
      properties: {id: {type: string}, count: {type: integer}, tags: {type: array}}
      required: [id]
  picture: {}
  fail: {}
  pay:
    approval: Pay {to}?
    asks: [elicitation, sampling]
    input: {properties: {to: {type: string}}}
  erase: {approval: Erase?}
"""
HANDLERS = """
import os
from . import Image, ToolError

print("noise at import")

def echo(args, ctx):
    os.write(1, b"noise from a child\\n")
    return args

def picture(args, ctx):
    return ["A \\x1b]0;title\\x07 dot", Image(b"1234")]

def fail(args, ctx):
    raise ToolError("No \\x1b[2J luck")

async def pay(args, ctx):
    fields = {"cents": {"type": "integer", "minimum": 1}, "now": {"type": "boolean"}}
    form = await ctx.elicit("How much?", {"properties": fields, "required": ["cents"]})
    return {"paid": form.content, "memo": await ctx.sample("Write a memo")}

def erase(args, ctx):
    return {"erased": True}
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build(tmp_path_factory.mktemp("call"), SPEC, handlers=HANDLERS)


@pytest.fixture(scope="module")
def target(project):
    return [project.root.parent.parent / "spec.yaml", "--out", project.root.parent]


def test_without_a_tool_it_lists_them(target):
    assert cli("call", *target).stdout.startswith(
        "echo id=STRING [count=INTEGER] [tags=ARRAY]\n"
        "    Repeats \\x1b[2J its arguments.\npicture\n"
    )


def test_json_is_exact_and_cannot_drive_the_terminal(target, capfd):
    text = "007\x9b\u202e雪\U000e0041"
    result = cli("call", *target, "echo", f"id={text}", 'tags=["a"]', "--json")
    assert json.loads(result.stdout) == {"id": text, "tags": ["a"]}
    assert result.stdout.replace("\n", "").isprintable() and "雪" in result.stdout
    assert result.stderr == "noise at import\n"
    assert capfd.readouterr() == ("", "noise from a child\n")


def test_content_and_errors(target):
    shown = cli("call", *target, "picture").stdout
    assert shown == "A \\x1b]0;title\\x07 dot\n[image, image/png, 4 bytes]\n"
    failed = cli("call", *target, "fail", "--json")
    assert (failed.exit_code, failed.stdout) == (1, "")
    assert failed.stderr.endswith("Error: No \\x1b[2J luck\n")


def test_wrong_calls(target, tmp_path):
    unknown = cli("call", *target, "ecko")
    assert unknown.exit_code == 2 and "did you mean `echo`?" in unknown.stderr
    assert "write id=VALUE" in cli("call", *target, "echo", "--id", "7").stderr
    assert "http://" in cli("call", "127.0.0.1:8000/mcp").stderr
    assert cli("call", "http://[bad", "echo").exit_code == 2
    assert cli("call", tmp_path / "absent.yaml").exit_code == 2
    unbuilt = cli("call", target[0], "fail", "--out", tmp_path)
    assert unbuilt.exit_code == 1 and "Run `mcpgen build" in unbuilt.stderr


def test_piped_input_approves_nothing(target):
    refused = cli("call", *target, "erase", input="y\n")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "no terminal" in refused.stderr and "nothing was done" in refused.stderr
    assert json.loads(cli("call", *target, "erase", "--yes").stdout) == {"erased": True}


@contextmanager
def at_a_terminal(*arguments):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "mcpgen", "call", *map(str, arguments)]
    seen = bytearray()

    def answer(prompt, text):
        while prompt.encode() not in seen:
            assert select.select([ours], [], [], 90)[0], seen
            seen.extend(os.read(ours, 4096))
        seen.clear()
        os.write(ours, text.encode())

    # A child inherits an ignored SIGINT, as after a shell's `&`, but not a handler.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(
        command, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE
    )
    signal.signal(signal.SIGINT, inherited)
    with process:
        os.close(theirs)
        try:
            yield process, answer
        finally:
            stop(process)
            os.close(ours)


def test_questions_are_asked_at_the_terminal(target):
    with at_a_terminal(*target, "pay", "to=Ben", "--json") as (process, answer):
        answer("Pay Ben? [y/N] ", "y\n")
        answer("cents: ", "0\n")
        answer("minimum of 1", "250\n")
        answer("now [y/n]: ", "n\n")
        answer("Answer in its place: ", "Lunch\n")
        reply = json.loads(process.communicate(timeout=90)[0])
    assert reply == {"paid": {"cents": 250, "now": False}, "memo": "Lunch"}


def test_ctrl_c_at_a_question_ends_the_call(target):
    with at_a_terminal(*target, "erase") as (process, answer):
        answer("Erase? [y/N] ", "")
        process.send_signal(signal.SIGINT)
        answer("Aborted!", "")
        assert (process.wait(30), process.stdout.read()) == (1, b"")


def test_a_url_with_a_token(project, monkeypatch):
    key = "k" * 32
    with project.http(env={"DEMO_KEY": key}) as server:
        refused = cli("call", server.url, "echo", "id=1", "--token", "wrong")
        assert refused.exit_code == 1 and "MCPGEN_TOKEN" in refused.stderr
        monkeypatch.setenv("MCPGEN_TOKEN", key)
        listed = json.loads(cli("call", server.url, "--json").stdout)
        result = cli("call", server.url, "echo", "id=007", "count=7")
        assert cli("call", server.url, "erase").exit_code == 1
        assert cli("call", server.url, "ecko").exit_code == 2
    assert listed == json.loads((project.root / "schemas" / "tools.json").read_bytes())
    assert json.loads(result.stdout) == {"id": "007", "count": 7}


def test_a_server_that_is_down():
    result = cli("call", f"http://127.0.0.1:{free_port()}/mcp?key=secret")
    assert result.exit_code == 1
    assert "No connection to 127.0.0.1:" in result.stderr
    assert "secret" not in result.stderr


def test_a_write_to_a_bundled_database_says_that_it_is_not_kept(tmp_path):
    with closing(sqlite3.connect(tmp_path / "notes.db")) as database:
        database.execute("create table notes (text)")
    spec = """
        sources: {db: {database: "sqlite:///notes.db"}}
        tools:
          add: {sql: {source: db, query: insert into notes values (1), returns: count}}
    """
    result = cli("call", write_spec(tmp_path, spec), "add")
    assert json.loads(result.stdout) == {"count": 1}
    assert "temporary copy of notes.db" in result.stderr


@pytest.mark.parametrize(
    ("schema", "pair", "value"),
    [
        ({"type": "string"}, "a=007", "007"),
        ({"type": "string"}, "a=", ""),
        ({"type": "string"}, "a=b:=[1]", "b:=[1]"),
        ({"type": ["string", "null"]}, "a=null", "null"),
        ({"type": ["string", "null"]}, "a:=null", None),
        ({"$ref": "#/$defs/id"}, "a=12", "12"),
        ({"type": "number"}, "a=9007199254740993", 9007199254740993),
        ({"enum": [0, "auto"]}, "a=0", 0),
        ({"enum": [0, "auto"]}, "a=auto", "auto"),
        ({"anyOf": [{"type": "boolean"}, {"type": "null"}]}, "a=false", False),
        ({}, "a=[1]", [1]),
        ({}, "a=NaN", "NaN"),
        ({"type": 5, "allOf": 5}, "a=007", "007"),
    ],
)
def test_values_are_typed_by_the_schema(schema, pair, value):
    root = {"properties": {"a": schema}, "$defs": {"id": {"type": "string"}}}
    assert repr(arguments_from([pair], root)) == repr({"a": value})


def test_text_that_is_too_slow_to_check_is_left_for_the_server():
    slow = [{"pattern": rf"^(?=a)(a|aa)*\1$|b|{n}"} for n in range(1500)]
    root = {"properties": {"a": {"type": ["string", "null"], "allOf": slow}}}
    text = "a" * 22 + "b" * 40
    assert arguments_from([f"a={text}"], root) == {"a": text}


@pytest.mark.parametrize(
    "pairs",
    [["a"], ["=1"], ["a=x"], ["a=1e999"], ["b:=x"], ["a=1", "a=2"], ["b=\udcff"]],
)
def test_words_that_cannot_be_arguments(pairs):
    with pytest.raises(WrongCallError):
        arguments_from(pairs, {"properties": {"a": {"type": "number"}}})
