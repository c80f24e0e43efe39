"""Each mistake is reported where it was written, with what to write instead."""

import textwrap

import pytest

from mcpgen.findings import InputError
from mcpgen.spec.reader import load_spec
from tests.support import cli, write_spec


def errors(tmp_path, text):
    """Each as the text that it points at, and its message."""
    with pytest.raises(InputError) as caught:
        load_spec(write_spec(tmp_path, text))
    found = [f for f in caught.value.findings if f.severity == "error"]
    return [(f.source_line[f.column - 1 :], f.message) for f in found]


def tool(body):
    return f"tools:\n  t: {body}"


def argument(schema):
    return tool(f"{{input: {{properties: {{a: {schema}}}}}}}")


MISTAKES = [
    (tool("{descripton: x}"), "descripton", "did you mean `description`?"),
    ("toolz: {}", "toolz", "did you mean `tools`?"),
    ("mcpgen: 2", "2", "needs a newer mcpgen"),
    ("mcpgen: one", "one", "must be `1`"),
    (tool("{inputSchema: {}}"), "inputSchema", "did you mean `input`?"),
    ("sources: {db: {databse: x}}", "databse", "did you mean `database`?"),
    ("sources: {db: {}}", "db", "one of `files`"),
    ("name: ../up", "../up", "write a letter"),
    ('name: "a\\n"', '"a', "a"),
    ("tools: [a]", "tools", "without a dash"),
    ("tools: {a b: {}}", "a b", "cannot be a name"),
    (tool("{annotations: {readOnlyHint: yes}}"), "yes", "true or false"),
    (tool("{annotations: {readonlyhint: true}}"), "readonlyhint", "`readOnlyHint`?"),
    (tool("{audience: modle}"), "modle", "did you mean `model`?"),
    (tool("{description: red, green or blue}"), "green or blue", "quote text that holds a comma"),
    (argument("{description: red, green or blue}"), "green or blue", "quote text"),
    (argument("{type: int}"), "int", "did you mean `integer`?"),
    (argument("string"), "string", "{type: string}"),
    (argument("{required: true}"), "true", "list of names"),
    (argument("{minimun: 1}"), "minimun", "did you mean `minimum`?"),
    (argument("{pattern: '('}"), "'('", "not a valid regular expression"),
    (argument("{items: [{}]}"), "items", "prefixItems"),
    (argument("{type: integer, default: x}"), "x}", "default of `a`"),
    (argument("{$ref: 'https://example.com/s.json'}"), "'https", "nothing is fetched"),
    (argument("{$ref: 'file:///etc/passwd'}"), "'file", "nothing is fetched"),
    (argument("{$ref: '#/$defs/X'}"), "'#/$defs", "refers to nothing"),
    ("schemas: {Id: {}}\n" + argument("{$ref: '#/schemas/ID'}"), "'#/schemas/ID", "`#/schemas/Id`?"),
    ("schemas: {A: {$ref: '#/schemas/A'}}\n" + argument("{$ref: '#/schemas/A'}"), "'#/s", "leads back"),
    ("schemas: {A: {type: strng}}\n" + argument("{$ref: '#/schemas/A'}"), "strng", "`string`?"),
    ("schemas: {A: {items: {$ref: '#gone'}}}", "'#gone'", "refers to nothing"),
    ("schemas: {A: {$anchor: a, $ref: '#a'}}", "'#a'", "leads back"),
    ("dependencies: [httpx 0.27]", "httpx", "such as `httpx>=0.27`"),
    (tool("{input: {city: {type: string}}}"), "city", "under `properties:`"),
    (tool("{input: {type: array}}"), "array", "arguments are an object"),
    (tool("{input: {properties: {city: {}}, required: [cty]}}"), "cty", "`city`?"),
    (argument("{type: number, x-mcp-header: A}"), "A}", "string, integer or boolean"),
    (argument("{type: string, x-mcp-header: A B}"), "A B", "use letters"),
    (argument("{items: {type: string, x-mcp-header: A}}"), "A}", "`properties` alone"),
    (argument("{type: string, x-mcp-header: A}, b: {type: string, x-mcp-header: a}"), "a}", "already used"),
    (tool("{examples: [{arguments: {x: 1}}]}"), "1}", "x: is unknown"),
    (tool("{output: {properties: {n: {type: integer}}}, examples: [{result: {n: x}}]}"), "x}", "integer"),
    (tool("{approval: 'Pay {amout}?', input: {properties: {amount: {}}}}"), "{amout}", "`amount`?"),
    (tool("{scopes: [a]}"), "scopes", "add `auth:`"),
    (tool("{http: {source: api, path: /}}"), "api", "no source `api`"),
    ("sources: {api: {url: 'http://x'}}\n" + tool("{sql: {source: api, query: x, returns: one}}"), "api, q", "`files` or `database`"),
    ("sources: {api: {url: 'http://x/${A'}}", "'http", "${NAME}"),
    ("resources: {r: {uri: 'a://b', file: gone.txt}}", "gone.txt", "cannot be read"),
    ("resources: {r: {uri: 'a://{b'}}", "'a://", "invalid URI template"),
    ("resources: {r: {uri: 'a://b', text: x}, s: {uri: 'a://b', text: y}}", "'a://b', text: y", "already has"),
    ("resources: {r: {uri: 'a://{id}', arguments: {idd: {}}}}", "idd", "`id`?"),
    ("prompts: {p: {messages: [{text: 'Hi {who}'}]}}", "{who}", "not an argument"),
    ("prompts: {p: {messages: Hi}}", "Hi", "write [{text: ...}]"),
    (tool("{scopes: a}"), "a}", "write [a]"),
    ("prompts: {p: {messages: [{resource: 'a://b'}]}}", "'a://b'", "no resource"),
    ("apps: {a: {file: spec.yaml, opened_by: show}}", "show", "no tool `show`"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "place", "advice"), MISTAKES)
def test_one_mistake_gives_one_error(tmp_path, text, place, advice):
    [(pointed_at, message)] = errors(tmp_path, text)
    assert pointed_at.startswith(place)
    assert advice in message


def test_mistakes_of_every_stage_come_in_one_run(tmp_path):
    text = """
        tools:
          a:
            descripton: x
            title: x
            title: y
            input: {properties: {n: {type: integer}}}
            examples: [{arguments: {n: one}}]
          b:
            output: {$ref: "#/schemas/Gone"}
          c:
            http: {source: nowhere, path: /}
    """
    places = [place.split()[0] for place, _ in errors(tmp_path, text)]
    assert places == [
        "descripton:",
        "title:",
        "one}}]",
        '"#/schemas/Gone"}',
        "nowhere,",
    ]


def test_a_bad_property_hides_no_mistake_beside_it(tmp_path):
    text = """
        tools:
          t:
            input:
              properties:
                200: {type: str}
                b: {$ref: "#/schemas/Gone"}
                c: {type: integer, default: x}
              required: [zz]
            examples: [{arguments: {200: 1, b: 2, c: three, zz: 4}}]
    """
    places = [place.split()[0] for place, _ in errors(tmp_path, text)]
    assert places == ["str}", '"#/schemas/Gone"}', "x}", "zz]", "three,", "4}}]"]


@pytest.mark.parametrize("text", ["", "just words", "- a", "# nothing"])
def test_what_is_no_spec_says_how_one_starts(tmp_path, text):
    (tmp_path / "a.yaml").write_text(text, "utf-8")
    result = cli("build", tmp_path / "a.yaml", "--out", tmp_path)
    assert result.exit_code == 1
    assert result.stderr.startswith(
        f"{tmp_path / 'a.yaml'}:1:1: error: a spec is a mapping"
    )


def test_the_message_shows_the_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_spec(tmp_path, "tools:\n  t: {title: 雪, descripton: x}")
    result = cli("build", "spec.yaml")
    assert result.exit_code == 1
    assert result.stderr == textwrap.dedent("""\
        spec.yaml:2:17: error: unknown key `descripton`; did you mean `description`? [spec]
            2 |   t: {title: 雪, descripton: x}
              |                  ^
    """)
    assert not (tmp_path / "generated").exists()


def test_a_missing_file_is_a_wrong_call(tmp_path):
    assert cli("build", tmp_path / "gone.yaml").exit_code == 2


def test_keywords_from_other_dialects_only_warn(tmp_path):
    schema = "{$schema: 'http://json-schema.org/draft-07/schema#', nullable: true}"
    spec, warnings = load_spec(write_spec(tmp_path, tool(f"{{input: {schema}}}")))
    assert [warning.severity for warning in warnings] == ["warning", "warning"]
    assert "$schema" not in spec.tools[0].input_schema


def test_a_misspelt_command_is_a_wrong_call():
    result = cli("biuld")
    assert (result.exit_code, "did you mean `build`?" in result.stderr) == (2, True)


@pytest.mark.parametrize("key", ["default", "arguments", "result"])
def test_a_value_that_is_too_slow_to_check_is_reported(tmp_path, key):
    # Each text fits, but only after much backtracking.
    texts = ["a" * 22 + "b"] * 1500
    rule = {"items": {"pattern": r"^(?=a)(a|aa)*\1$|b"}}
    schema = {"type": "object", "properties": {"a": rule}}
    example = {"arguments": {}}
    if key == "default":
        rule[key] = texts
    else:
        example[key] = {"a": texts}
    slow = {"output" if key == "result" else "input": schema, "examples": [example]}
    [(place, message)] = errors(tmp_path, {"tools": {"t": slow}})
    assert place.startswith(f'"{key}"')
    assert "takes too long to check" in message
