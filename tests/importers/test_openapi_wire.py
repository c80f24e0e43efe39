"""What an imported tool sends is what its document says."""

import json
from email import message_from_bytes

import pytest

from mcpgen.findings import InputError
from mcpgen.lint.run import lint_spec
from tests.http.serve import data_of, error_of
from tests.importers.importing import document, import_and_build, imported, ref, written
from tests.support import build, cli

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
JSON, MULTIPART = "application/json", "multipart/form-data"
NAMED = {
    "Vehicle": {
        "properties": {"kind": TEXT},
        "required": ["kind"],
        "discriminator": {"propertyName": "kind", "mapping": {"van": "Van"}},
    },
    "Van": {"allOf": [ref("Vehicle"), {"properties": {"load_kg": NUMBER}}]},
    "Camper": {"allOf": [ref("Van"), {"properties": {"beds": NUMBER}}]},
    "Car": {"allOf": [ref("Vehicle")]},
    "Address": {"properties": {"street": TEXT, "town": TEXT}, "required": ["town"]},
}
PARTS = {
    "scan": {},
    "photos": {"type": "array", "items": TEXT | {"contentEncoding": "binary"}},
    "coded": TEXT | {"contentEncoding": "base64"},
    "rooms": {"type": "array", "items": {"type": "object"}},
    "near": {"type": "object"},
    "tags": {"type": "array", "items": TEXT},
}
ENCODING = {
    "scan": {
        "contentType": "application/pdf",
        "headers": {"X-Pages": {"schema": NUMBER}},
    },
    "near": {"style": "deepObject"},
    "tags": {"style": "form", "explode": False},
}


def posting(name, content, **more):
    return {"post": {"operationId": name, "requestBody": {"content": content}} | more}


def fields(**properties):
    return {"schema": {"properties": properties}}


def getting(name, *parameters, **more):
    return {"get": {"operationId": name, "parameters": list(parameters)} | more}


def parameter(name, place="query", **more):
    return {"name": name, "in": place, "schema": TEXT} | more


PATHS = {
    "/vehicles": posting("add_vehicle", {JSON: {"schema": ref("Vehicle")}}),
    "/contact": posting(
        "patch",
        {"application/merge-patch+json": fields(phone=TEXT, home=ref("Address"))},
    ),
    "/parts": posting("upload", {MULTIPART: fields(**PARTS) | {"encoding": ENCODING}}),
    "/related": posting(
        "related", {"multipart/related": fields(about={"type": "object"})}
    ),
    "/notes": posting(
        "note",
        {
            JSON: fields(text=TEXT),
            MULTIPART: fields(text=TEXT, file=PARTS["photos"]["items"]),
        },
    ),
    "/a/{+name}/{key}/{plain}/{rest+}": getting(
        "deep",
        parameter("key", "path", **{"x-multi-segment": True}),
        parameter("v", allowReserved=True),
    ),
    "/health": getting("health", security=[]),
}
SCHEMES = {
    "Basic": {"type": "http", "scheme": "basic"},
    "Key": {"type": "apiKey", "in": "header", "name": "X-Key"},
    "Sudo": {"type": "apiKey", "in": "query", "name": "sudo"},
    "Mutual": {"type": "mutualTLS"},
}
API = document(
    paths=PATHS,
    named=NAMED,
    security=[{"Key": []}],
    components={"securitySchemes": SCHEMES},
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wire")
    (folder / "api.json").write_text(json.dumps(API), "utf-8")
    return import_and_build(folder / "api.json", folder)[0]


@pytest.fixture(autouse=True)
def _key(monkeypatch):
    monkeypatch.setenv("DEMO_API_KEY", "test-key")


def parts_of(seen):
    head = f"Content-Type: {seen.headers['Content-Type']}\r\n\r\n".encode()
    parts = message_from_bytes(head + seen.body).get_payload()
    return [
        (each.get_param("name", header="Content-Disposition"), each) for each in parts
    ]


async def test_a_subtypes_fields_are_listed_and_sent(project, api):
    camper = {"kind": "Camper", "load_kg": 900, "beds": 2}
    await data_of(project, "add_vehicle", body=camper)
    assert api.only.json == camper
    body = imported(API).spec.tools[0].input_schema["properties"]["body"]
    assert [(e.get("description"), list(e["properties"])) for e in body["anyOf"]] == [
        ("For this, set `kind` to `van`.", ["kind", "load_kg"]),
        ("For this, set `kind` to `Car`.", ["kind"]),
        ("For this, set `kind` to `Camper`.", ["kind", "load_kg", "beds"]),
        (None, ["kind"]),
    ]
    assert "such as `van`" in body["anyOf"][-1]["properties"]["kind"]["description"]


async def test_null_in_a_merge_patch_is_sent_at_any_depth(project, api):
    patch = {"phone": None, "home": {"street": None}}
    await data_of(project, "patch", **patch)
    assert api.only.json == patch
    assert "phone" in await error_of(project, "patch", phone=[1])


async def test_slashes_and_reserved_characters(project, api):
    values = dict.fromkeys(["name", "key", "plain", "rest", "v"], "x/y")
    await data_of(project, "deep", **values)
    assert api.only.target == "/a/x/y/x/y/x%2Fy/x/y?v=x/y"


async def test_a_public_operation_gets_no_credential(project, api):
    await data_of(project, "health")
    await data_of(project, "note", text="a")
    assert [each.headers["X-Key"] for each in api.seen] == [None, "test-key"]


async def test_every_kind_of_part(project, api):
    await data_of(
        project,
        "upload",
        scan="JVBERg==",
        scan_X_Pages=3,
        photos=["YQ==", "Yg=="],
        photos_name=["a.png", "b.png"],
        coded="YQ==",
        rooms=[{"n": 1}, {"n": 2}],
        near={"x": 1},
        tags=["a", "b"],
    )
    parts = parts_of(api.only)
    assert [(name, part.get_payload()) for name, part in parts] == [
        *[("scan", "%PDF"), ("photos", "a"), ("photos", "b"), ("coded", "YQ==")],
        *[
            ("rooms", '{"n":1}'),
            ("rooms", '{"n":2}'),
            ("near[x]", "1"),
            ("tags", "a,b"),
        ],
    ]
    by_name = dict(parts)
    assert by_name["scan"]["Content-Type"] == "application/pdf"
    assert by_name["scan"]["X-Pages"] == "3"
    assert by_name["photos"].get_filename() == "b.png"
    assert by_name["coded"]["Content-Transfer-Encoding"] == "base64"
    assert by_name["rooms"]["Content-Type"] == JSON


async def test_other_kinds_of_multipart_and_files_beside_json(project, api):
    await data_of(project, "related", about={"n": 1})
    await data_of(project, "note_with_files", text="a", file="Yg==")
    related, note = api.seen
    assert related.headers["Content-Type"].startswith("multipart/related;")
    assert [(n, p.get_payload()) for n, p in parts_of(note)] == [
        ("text", "a"),
        ("file", "b"),
    ]


def test_in_3_0_a_part_has_no_style_and_needs_a_type_to_be_a_file():
    bare = {MULTIPART: fields(**PARTS) | {"encoding": {"near": ENCODING["near"]}}}
    described = document(paths={"/a": posting("a", bare)}, openapi="3.0.3")
    encoding = written(imported(described))["tools"]["a"]["http"]["encoding"]
    assert list(encoding) == ["photos", "coded"]


@pytest.mark.parametrize(
    ("auth", "keys"),
    [
        ((), ["basic"]),
        (("key",), ["headers"]),
        (("Key", "Sudo"), ["headers", "query"]),
        (("Mutual", "bearer"), ["client_certificate", "headers"]),
    ],
)
def test_auth_chooses_among_the_schemes(auth, keys):
    choices = [{name: []} for name in SCHEMES]
    described = document(security=choices, components={"securitySchemes": SCHEMES})
    result = imported(described, auth=auth)
    assert list(written(result)["sources"]["demo"]) == ["url", *keys]
    assert any("--auth chooses" in note for note in result.report.notes) == (not auth)
    with pytest.raises(
        InputError, match="no security scheme is `Keys`; did you mean `Key`"
    ):
        imported(described, auth=("Keys",))


def test_a_second_server_gets_the_credential_that_no_scheme_declares():
    paths = {
        "/a": getting("a"),
        "/b": getting("b", servers=[{"url": "https://up.example.com"}]),
    }
    sources = written(imported(document(paths=paths, host="example.com")))["sources"]
    sent = {"Authorization": "${DEMO_AUTHORIZATION:-}"}
    assert [source["headers"] for source in sources.values()] == [sent, sent]


def test_costly_arguments_are_named_and_can_be_dropped(tmp_path):
    wide = parameter("opt.fields", description="Names a field. " * 60)
    paths = {f"/{n}": getting(f"get_{n}", wide) for n in "abc"}
    paths["/d"] = getting("get_d", wide | {"required": True})
    (tmp_path / "api.json").write_text(json.dumps(document(paths=paths)), "utf-8")
    said = cli("import", tmp_path / "api.json", "--name", "demo", "-o", "-").stderr
    assert "--drop:\n  opt_fields: 2.8 KB in 3 tools\n" in said
    result = imported(document(paths=paths), drop=("opt.*",))
    assert [list(tool.input) for tool in result.spec.tools][2:] == [
        [],
        ["properties", "required"],
    ]
    assert "query" not in written(result)["tools"]["get_a"]["http"]
    assert "get_d: `opt_fields` is required, so --drop leaves it" in result.report.notes


def test_dropping_a_file_takes_its_name_and_headers_along():
    tool = written(imported(API, drop=("scan",)))["tools"]["upload"]
    assert "scan" not in json.dumps(tool)


def test_equal_schemas_are_written_once(tmp_path):
    user = {"properties": {"login": TEXT}}
    named = {
        "User": user,
        "SameUser": user,
        "Team": {"properties": {"lead": ref("User")}},
    }
    paths = {
        f"/{name}": getting(
            name, responses={"200": {"content": {JSON: {"schema": ref(name)}}}}
        )
        for name in named
    }
    result = imported(document(paths=paths, named=named))
    assert list(written(result)["schemas"]) == ["TeamReply", "UserReply"]
    lead = result.spec.tools[2].output_schema["properties"]["lead"]
    assert lead["type"] == ["object", "null"] and "login" in lead["properties"]
    project = build(tmp_path, written(result) | {"outputs": []})
    types = (project.package / "types.py").read_text("utf-8")
    assert "lead: NotRequired[UserReply | None]" in types


def test_what_an_import_adds_draws_no_lint_warning():
    size = NUMBER | {"description": "Set on upload. The size in bytes."}
    ok = {"200": {"content": {JSON: fields(size=size)}}}
    order = parameter(
        "order",
        description="How to sort.",
        schema={"enum": ["new", "old"], "default": "new"},
    )
    paths = {
        "/keys": getting(
            "admin_certificates",
            order,
            summary="List signing certificates",
            responses=ok,
        ),
        "/mail": getting(
            "list_mail", summary="List mail", tags=["Mail & post", "邮件"]
        ),
    }
    spec = imported(document(paths=paths)).spec
    assert [f.message for f in lint_spec(spec) if f.severity != "info"] == []
    assert spec.tools[1].description == "List mail. Its route is GET /mail."
    assert spec.tools[1].toolsets[0] == "mail_post" and len(spec.tools[1].toolsets) == 2
    assert spec.lint == {"ruleset": 2}
