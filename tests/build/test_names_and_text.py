"""Any name gives code that works, and any text stays text."""

import inspect
import tomllib
from html import unescape

import pytest
from markdown_it import MarkdownIt
from mcp import Client
from packaging.version import Version

from mcpgen.emit import markdown
from mcpgen.plan.names import python_name, type_name
from mcpgen.plan.project import make_plan
from mcpgen.spec.reader import load_spec
from tests.support import assert_clean_python, build, write_spec

TEXT = (
    "Ends \"\"\" or ''' or */, C:\\Users\\x \\N `${tick}` {{ 7 * 7 }} {% raw %} a | pipe "
    "<script>alert(1)</script> [link](http://x) *bold* _it_ &amp; # type: ignore # noqa 雪\x7f\u202e\n"
    '# heading\n1. item\n===\n    code\nends in a quote"'
)
NAMES = [
    "HUT", "Hut", "hut", "get-item", "get_item", "get.item", "getItem", "class", "list", "types",
    "lifespan", "Context", "call_tool", "_data", "__init__", "3d", "con", "-", "None", "Reply",
    "NotImplementedError", "annotations",
]  # fmt: skip

# As written, as a parameter, and in the name of a type.
FOREIGN = {
    "größe": ("größe", "Größe"),
    "цена (руб)": ("цена_руб", "ЦенаРуб"),
    "住所 2": ("住所_2", "住所2"),
    "बिल संख्या": ("बिल_संख्या", "बिलसंख्या"),
    "cafe\u0301 ² 😀": ("café_2", "Café2"),
}


def record(**properties):
    return {"type": "object", "properties": properties}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    text = {"type": "string", "description": TEXT, "default": TEXT}
    fields = record(self=text, extra={"type": "null"}, OMIT={}, Any=record(a=text))
    tools = {
        name: {"description": TEXT, "input": fields, "output": fields} for name in NAMES
    }
    tools["shapes"] = {
        "input": record(
            tree={"$ref": "#/schemas/Tree"},
            mixed={"enum": [0, 1, True, "auto", None, 1.5]},
            numbers={"type": ["integer", "number", "null"]},
            huge={"enum": [2**64, -(10**40)]},
            foreign=record(**{name: record(a={}) for name in FOREIGN}),
            again={"$ref": "#"},
            both={"allOf": [{"$ref": "#/schemas/Any"}, record(z={"type": "integer"})]},
        )
        | {"additionalProperties": {"type": "string"}},
        "output": {"type": "array", "items": {"$ref": "#/schemas/Maybe"}},
    }
    tree = {
        "anyOf": [
            {"type": "integer"},
            {"type": "array", "items": {"$ref": "#/schemas/Tree"}},
        ]
    }
    spec = {
        "title": TEXT,
        "description": TEXT,
        "instructions": TEXT,
        "version": "nightly build",
        "limits": {"max_result_bytes": 1e7},
        "schemas": {
            "Tree": tree,
            "Any": record(**{"a b": text}) | {"description": TEXT},
            "Maybe": record(next={"$ref": "#/schemas/Maybe"})
            | {"type": ["object", "null"]},
        },
        "tools": tools,
        "resources": {
            "note": {"uri": "x://note", "text": TEXT, "description": TEXT},
            "page": {
                "uri": "x://page/{from}{?class}",
                "arguments": {"from": {"complete": "handler"}},
            },
        },
        "prompts": {
            "note": {"description": TEXT, "arguments": {"a-b": {"description": TEXT}}}
        },
    }
    return build(tmp_path_factory.mktemp("awkward"), spec)


def test_the_code_is_clean(awkward, tmp_path):
    assert_clean_python(awkward, build(tmp_path, {"name": "empty"}))


@pytest.mark.parametrize("text", FOREIGN)
def test_names_keep_their_letters_in_any_script(text):
    assert (python_name(text), type_name(text)) == FOREIGN[text]


@pytest.mark.parametrize(
    ("written", "packaged"),
    [
        ("v1.0.0-beta.2", "1.0.0b2"),
        ("1.0-alpha3", "1.0a3"),
        ("1.0-RC1", "1.0rc1"),
        ("1.0-build5", "1.0"),
        ("2031-04-05", "2031.4.5"),
    ],
)
def test_the_package_has_the_version_that_was_meant(tmp_path, written, packaged):
    spec, _ = load_spec(write_spec(tmp_path, {"version": written}))
    assert Version(make_plan(spec).version) == Version(packaged)


def test_file_names_differ_on_any_file_system(awkward):
    names = [path.name.lower() for path in awkward.root.glob("schemas/*.input.json")]
    assert len(set(names)) == len(NAMES) + 1
    assert "con.input.json" not in names


async def test_each_method_reaches_its_own_tool(awkward):
    package = awkward.client()
    methods = [
        m for n, m in vars(package.DemoClient).items() if inspect.iscoroutinefunction(m)
    ]
    async with package.DemoClient(awkward.server()) as client:
        for name, method in zip(NAMES, methods, strict=False):
            with pytest.raises(package.ToolError, match="not implemented") as caught:
                await method(client, self_="x")
            assert caught.value.tool == name


async def test_text_is_served_exactly(awkward):
    async with Client(awkward.server()) as client:
        assert client.instructions == TEXT
        tool = (await client.list_tools()).tools[0]
        assert (
            tool.description
            == tool.input_schema["properties"]["self"]["default"]
            == TEXT
        )
        assert (await client.read_resource("x://note")).contents[0].text == TEXT


def test_text_stays_text_in_toml_and_docstrings(awkward):
    project = tomllib.loads((awkward.root / "pyproject.toml").read_text("utf-8"))[
        "project"
    ]
    assert project["description"].split() == TEXT.split()
    docstring = awkward.client().DemoClient.hut.__doc__
    assert docstring.split()[: len(TEXT.split())] == TEXT.split()


def rendered(source):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)


def test_text_stays_text_in_markdown(awkward):
    for page in [awkward.root / "README.md", *awkward.root.glob("docs/*.md")]:
        html = rendered(page.read_text("utf-8"))
        for markup in ("<script", 'href="http://x"', "<em>", "<h1>heading", "<ol"):
            assert markup not in html, page
    shown = TEXT.replace("\x7f\u202e", "").split()
    paragraph = rendered(markdown.text(TEXT)).replace("<br />", "")
    assert (
        unescape(paragraph.removeprefix("<p>").removesuffix("</p>\n")).split() == shown
    )
    table = rendered(
        f"| a | b |\n|-|-|\n| {markdown.cell(TEXT)} | {markdown.code('a|`b')} |"
    )
    cells = [cell.partition("</td>")[0] for cell in table.split("<td>")[1:]]
    assert unescape(cells[0].replace("<br>", " ")).split() == shown
    assert cells[1] == "<code>a|`b</code>"
