"""The spec that an OpenAPI document becomes."""

import pytest

from mcpgen.findings import InputError
from mcpgen.model.document import Document
from mcpgen.runtime.settings import VARIABLE
from tests.importers.importing import HERE, document, imported, ref, written

KINDS = Document.read(HERE / "kinds.yaml").data


def with_body(schema, named=None):
    body = {"content": {"application/json": {"schema": schema}}}
    return document({"requestBody": body, "responses": {"200": body}}, named=named)


@pytest.fixture(scope="module")
def spec():
    return written(imported(KINDS))


def test_annotations_follow_the_method(spec):
    def hints(name):
        return {key for key, on in spec["tools"][name]["annotations"].items() if on}

    assert hints("get_hut") == {"readOnlyHint"}
    assert hints("add_huts") == set()
    assert hints("delete_huts_by_id") == {"destructiveHint", "idempotentHint"}


def test_descriptions_are_plain_and_never_missing(spec):
    said = {name: tool["description"] for name, tool in spec["tools"].items()}
    assert said["get_hut"] == "Read one hut. With its beds. See the guide."
    assert said["delete_huts_by_id"] == "Deprecated. Its route is DELETE /huts/{id}."
    long = imported(document({"description": "A sen\u200btence of words. " * 500}))
    assert long.spec.tools[0].description == ("A sentence of words. " * 48).strip()


def test_a_description_keeps_the_joiners_that_spell_it():
    text = "Lists the کتاب\u200cها of each 👩\u200d🔬, newest first."
    assert imported(document({"description": text})).spec.tools[0].description == text
    old_mac = imported(document({"description": "Lists all huts.\r\rNewest first."}))
    assert old_mac.spec.tools[0].description == "Lists all huts.\n\nNewest first."


@pytest.mark.parametrize(
    ("name", "said"),
    [("expires_at", "When it ends, as Unix time."), ("weight", "Its weight in kg.")],
)
def test_an_output_keeps_the_unit_that_lint_asks_for(name, said):
    schema = {"properties": {name: {"type": "integer", "description": said}}}
    reply = {"content": {"application/json": {"schema": schema}}}
    spec = imported(document({"responses": {"200": reply}})).spec
    assert spec.tools[0].output["properties"][name]["description"] == said


def test_only_reachable_schemas_are_kept_and_each_once(spec):
    inputs = [name for name in spec["schemas"] if "Reply" not in name]
    assert inputs == ["Animal", "Dog", "Goat", "Hut", "Route"]
    assert spec["tools"]["get_hut"]["output"] == {
        "$ref": "#/schemas/HutReply",
        "type": "object",
    }
    assert list(spec["schemas"]["HutReply"]["properties"]) == [
        *["id", "created", "keeper", "state"]
    ]


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"tags": ("HUTS",)}, ["get_hut", "replace_hut", "list_huts"]),
        ({"paths": ("/animals/",)}, ["add_animal", "count_animals", "send_herd"]),
        ({"paths": ("/huts/*",), "tags": ("huts",)}, ["get_hut", "replace_hut"]),
        ({"operations": ("getHut", "put_*")}, ["get_hut", "put_huts_by_id_photo"]),
    ],
)
def test_filters(filters, names):
    result = imported(KINDS, **filters)
    assert list(written(result)["tools"]) == names
    assert len(written(result)["sources"]) == 1 and result.report.skipped == []


def test_a_filter_that_matches_nothing_is_an_error():
    with pytest.raises(InputError, match="no tag is `hut`; did you mean `huts`"):
        imported(KINDS, tags=("hut",))


def test_output_schemas_are_optional_and_bounded():
    assert "Reply" not in imported(KINDS, output_schemas=False).text
    wide = {"W": {"properties": {f"p{n}": ref("W") for n in range(30)}}}
    [tool] = imported(with_body(ref("W"), wide)).spec.tools
    assert tool.output_schema["properties"]["p0"] == {"type": ["object", "null"]}


@pytest.mark.parametrize(
    ("top", "address", "url"),
    [
        ({"servers": KINDS["servers"]}, None, "https://eu.example.com/v2"),
        ({"servers": [{"url": "/v3/"}]}, None, "http://localhost/v3"),
        (
            {"servers": [{"url": "v3"}]},
            "https://a:b@example.com/d/api.json",
            "https://example.com/d/v3",
        ),
        (
            {"servers": [{"url": "api.example.com/v1"}]},
            None,
            "https://api.example.com/v1",
        ),
        (
            {"servers": [{"url": f"{s}://example.com"} for s in ("http", "https")]},
            None,
            "https://example.com",
        ),
        ({}, "https://example.com/d/api.json?key=1", "https://example.com"),
        ({"host": "example.com", "basePath": "/v1"}, None, "https://example.com/v1"),
    ],
)
def test_the_base_address(top, address, url):
    sources = written(imported(document(**top), address=address))["sources"]
    assert sources["demo"]["url"] == f"${{DEMO_URL:-{url}}}"


def test_a_credential_is_required_only_if_every_operation_needs_it():
    schemes = {
        "securitySchemes": {"k": {"type": "apiKey", "in": "cookie", "name": "k"}}
    }
    for security, value in [
        ([{"k": []}], "${DEMO_API_KEY}"),
        ([], "${DEMO_API_KEY:-}"),
    ]:
        result = imported(document(security=security, components=schemes))
        assert written(result)["sources"]["demo"]["cookies"] == {"k": value}


def test_a_documents_text_never_becomes_a_variable_or_a_placeholder():
    flows = {"clientCredentials": {"tokenUrl": "https://example.com/}${HOME}"}}
    schemes = {"HOME": {"type": "oauth2", "flows": flows}}
    server = {
        "url": "https://example.com/{v}",
        "variables": {"v": {"default": "}${HOME}"}},
    }
    result = imported(
        document(
            path="/a/}{}?x={HOME}",
            servers=[server],
            security=[{"HOME": ["${HOME}", "$${HOME}"]}],
            components={"securitySchemes": schemes},
        )
    )
    read = {match["name"] for match in VARIABLE.finditer(result.text)} - {None}
    assert read == {
        "DEMO_URL",
        "DEMO_TOKEN_URL",
        "DEMO_CLIENT_ID",
        "DEMO_CLIENT_SECRET",
    }
    [tool] = written(result)["tools"].values()
    assert (tool["http"]["path"], tool["http"]["query"]) == (
        "/a/%7D%7B%7D",
        {"x": "{x}"},
    )


def test_nothing_is_read_for_a_reference(tmp_path, api):
    (tmp_path / "x.json").write_text('{"type": "integer"}', "utf-8")
    places = {
        "a": {"$ref": f"{api.url}/x"},
        "b": {"$ref": (tmp_path / "x.json").as_uri()},
    }
    result = imported(with_body({"properties": places}))
    assert result.spec.tools[0].input_schema["properties"] == {"a": {}, "b": {}}
    assert len(result.report.notes) == 3 and api.seen == []


def test_long_chains_and_wide_graphs_of_references():
    def extends(n):
        below = {"allOf": [ref(f"S{n + 1}"), {"required": ["a"]}]}
        return {"properties": {"a": below, "b": ref(f"S{n + 1}")}}

    named = {f"S{n}": extends(n) for n in range(400)} | {"S400": {}}
    assert imported(with_body(ref("S0"), named)).list_bytes < 400_000


def test_references_that_only_lead_to_each_other():
    named = {"A": ref("B"), "B": {"anyOf": [ref("A"), {"type": "string"}]}}
    result = imported(with_body({"properties": {"a": ref("A")}}, named))
    assert any("endless reference" in note for note in result.report.notes)


@pytest.mark.parametrize(
    ("operation", "reason"),
    [
        ({"requestBody": {}}, "no `content`"),
        ({"requestBody": {"content": {"multipart/mixed": {}}}}, "not supported"),
        ({"parameters": [{"name": "q", "in": "querystring"}]}, "not supported"),
        ({"parameters": [{"in": "body"}, {"in": "formData", "name": "a"}]}, "one body"),
    ],
)
def test_no_tool_silently_lacks_its_body(operation, reason):
    with pytest.raises(InputError, match=f"skipped POST /a: .*{reason}"):
        imported(document(operation))


def test_two_schemes_cannot_share_one_header():
    schemes = {kind: {"type": "http", "scheme": kind} for kind in ("basic", "bearer")}
    both = [{"basic": [], "bearer": []}]
    result = imported(document(security=both, components={"securitySchemes": schemes}))
    assert list(written(result)["sources"]["demo"]) == ["url", "basic"]
    assert "two schemes want `Authorization`" in result.report.notes[0]
