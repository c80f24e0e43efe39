"""YAML and JSON text, as people write and save it."""

import json

import pytest

from mcpgen.findings import InputError
from mcpgen.model import document as document_module
from mcpgen.model.document import Document
from mcpgen.spec.reader import load_spec
from tests.support import write_spec


def problem(text, file="spec.yaml"):
    try:
        [found] = Document.from_bytes(
            text if isinstance(text, bytes) else text.encode(), file
        ).problems
    except InputError as error:
        [found] = error.findings
    return f"{found.line}:{found.column}: {found.message}"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(
            (word, word)
            for word in ["NO", "on", "off", "yes", "12:30", "2031-04-05", "1_000", "="]
        ),
        ("1e3", 1000.0),
        ("010", 10),
        ("0x1F", 31),
        ("0o17", 15),
        ("9007199254740993", 9007199254740993),
        ("~", None),
        ("True", True),
        ("'true'", "true"),
        ("!!str 12", "12"),
    ],
)
def test_scalars_are_yaml_1_2(text, value):
    read = Document(f"key: {text}", "spec.yaml").data["key"]
    assert (read, type(read)) == (value, type(value))


def test_keys_are_always_text():
    data = Document("on: 1\n200: 2\nnull: 3\n1.10: 4", "spec.yaml").data
    assert list(data) == ["on", "200", "null", "1.10"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: f"# note\n---\n{text}\n...\n".encode(),
        lambda text: f"{text}\n---\n".encode(),
    ],
)
def test_ways_of_saving_change_nothing(save):
    text = "a: |\n  雪 one\n  two\nb: [x]  # why\n"
    assert Document.from_bytes(save(text), "s").data == {
        "a": "雪 one\ntwo\n",
        "b": ["x"],
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a: 1\nb:\xa02\nc: 3", "s:2:3: invalid YAML: this is a no-break space"),
        ("a:\n  b: [1]\n \xa0c: 2", "s:3:2: invalid YAML: this is a no-break space"),
        ("```yaml\na: 1\n```", "s:1:1: invalid YAML: this line is Markdown's fence"),
    ],
)
def test_what_pasting_leaves_is_named(text, said):
    with pytest.raises(InputError, match=said):
        Document(text, "s")


def test_json_with_escapes_that_yaml_parsers_refuse():
    data = {"a": "🌧\x85\x7f", "k" * 2000: [1.5, None, {}]}
    assert Document(json.dumps(data, indent="\t"), "spec.yaml").data == data


def test_merges_can_be_overridden_and_aliases_are_copies():
    text = "a: &a {x: 1, y: [1]}\nb: &b {x: 2, z: 2}\nc: {y: 3, <<: [*a, *b]}\nd: *a"
    data = Document(text, "s").data
    assert data["c"] == {"x": 1, "y": 3, "z": 2}
    data["d"]["y"].append(2)
    assert data["a"]["y"] == [1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: 1\nb: 2\na: 3", "3:1: `a` is given twice, on lines 1 and 3"),
        ("a: &x [*x]", "1:8: the alias *x is inside its own anchor"),
        ("a: *nowhere", "1:4: no anchor &nowhere"),
        ("a: .nan", "1:4: .nan is not a number that JSON can hold"),
        ("a: 1e999", "1:4: 1e999 is not a number"),
        ("a: " + "9" * 5000, "1:4: 99999"),
        (
            "a: b: c",
            "1:5: invalid YAML: mapping values are not allowed in this context; quote",
        ),
        ("a:\n\tb: 1", "2:1: invalid YAML"),
        ('a: "C:\\Users"', "use single quotes"),
        ("a: !!python/object:os.system x", "1:4: the tag"),
        ("a: {{x}}", "1:5: a key must be text; quote"),
        ("a: 1\n---\nb: 2", "3:1: a second document"),
        ("雪: 1\nb: \x07", "2:4: invalid YAML: a control character"),
        (b"a: 1\nb: caf\xe9", "2:7: this is not UTF-8"),
        ("a: 1".encode("utf-16"), "1:1: this is not UTF-8"),
        ('{"a": "\\ud83c"}', "1:7: this text holds half of a surrogate pair"),
        ("a: " + "[" * 100_000, "nested more than 100 levels"),
        ("[" * 100_000 + "]" * 100_000, "nested more than 100 levels"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_text_is_placed_and_explained(text, expected):
    assert expected in problem(text)


def test_broken_json_is_reported_as_json():
    assert problem('{"a": 1,\n "b": }', "tools.json").startswith("2:7: invalid JSON")


@pytest.mark.parametrize("leaf", ["x", "x" * 1_000_000], ids=["values", "text"])
def test_alias_expansion_is_limited(leaf):
    levels = 9 if leaf == "x" else 4
    lines = [
        f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(levels)
    ]
    assert "aliases expand to more than" in problem(
        "\n".join([f"a0: &a0 {leaf}", *lines])
    )


def test_nesting_through_aliases_is_limited():
    lines = [f"a{n + 1}: &a{n + 1} [*a{n}]" for n in range(200)]
    assert "nested more than" in problem("\n".join(["a0: &a0 x", *lines]))


def test_file_size_is_limited(monkeypatch):
    monkeypatch.setattr(document_module, "MAX_FILE_BYTES", 2**20)
    assert "larger than 1 MiB" in problem("#" * (2**20 + 1))


def test_what_yaml_would_retype_is_read_as_meant(tmp_path):
    text = """
        version: 1.10
        x-shared: &note {type: [string, null]}
        tools:
          a: {input: {properties: {note: *note}}}
    """
    spec, _ = load_spec(write_spec(tmp_path, text))
    assert spec.version == "1.10"
    assert spec.tools[0].input_schema["properties"]["note"] == {
        "type": ["string", "null"]
    }
