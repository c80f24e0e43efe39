"""What reaches the model."""

import base64
import gzip

import pytest
from mcp import MCPError

from tests.http.serve import built, call, data_of, error_of, session, tool
from tests.http.upstream import Answer
from tests.support import build, text_of

TEXT = {"type": "string"}
HUT = {
    "type": "object",
    "properties": {
        "id": {"type": "integer"},
        "keeper": TEXT,
        "note": {"type": ["string", "null"]},
        "beds": {"type": "array", "items": {"properties": {"size": TEXT}}},
        "labels": {"type": "object"},
    },
    "required": ["id"],
}
TREE = {"properties": {"name": TEXT, "parts": {"items": {"$ref": "#"}}}}
TWICE = {"properties": {"short": {"properties": {"keeper": TEXT}}, "long": HUT}}
PNG = b"\x89PNG\r\n\x1a\n\x00\xff"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    errors = {"404": "No hut {id}. Try list_huts.", "4XX": "Ask differently."}
    tools = {
        "plain": tool(),
        "hut": tool(output=HUT),
        "huts": tool(output={"type": "array", "items": HUT}, select="data"),
        "first": tool("id", output=HUT, select="data[0]", errors=errors),
        "count": tool(output={"type": "integer"}, select="length(data)"),
        "named": tool("name", output=HUT, select="[?keeper == arg('name')] | [0]"),
        "prices": tool(output={"type": "array", "items": TEXT}, select="[].price"),
        "twice": tool(output=TWICE, select="{short: @, long: @}"),
        "word": tool(output=TEXT),
        "tree": tool(output=TREE),
        "either": tool(output={"anyOf": [HUT, {"properties": {"error": TEXT}}]}),
        "loose": tool(output=HUT | {"required": []}, loose=True),
        "loose_list": tool(output={"type": "array", "items": HUT}, loose=True),
        "create": tool(method="POST", output=HUT, writes=True),
        "remove": tool(method="DELETE", writes=True),
        "touch": tool(method="PUT", output=TREE, writes=True),
    }
    http = {"source": "api", "path": "/huts/{id}"}
    return built(
        tmp_path_factory,
        tools,
        resources={"hut": {"uri": "hut://{id}", "http": http}},
        errors={"451": "Not in this country."},
        retries=0,
        max_reply_bytes=100_000,
    )


@pytest.fixture(scope="module")
def roomy(tmp_path_factory):
    """With the default limit on a reply's size."""
    huts = {"type": "array", "items": HUT}
    tools = {
        "huts": tool(output=huts),
        "loose": tool(output=huts, loose=True),
        "plain": tool(),
        "count": tool(select="length(@)"),
    }
    return built(tmp_path_factory, tools)


async def test_a_large_reply_is_cut_to_the_output_schema(project, api):
    listed = {"id": 1, "beds": [{"size": "L"}], "labels": {"any": 1}}
    api.will(Answer(listed | {"log": "x" * 60_000, "beds": [{"size": "L", "key": 4}]}))
    assert await data_of(project, "hut") == listed


async def test_projection_follows_references_and_unions(project, api):
    api.will(Answer({"name": "a", "x": 1, "parts": [{"name": "b", "x": 2}]}))
    assert await data_of(project, "tree") == {"name": "a", "parts": [{"name": "b"}]}
    api.will(Answer({"error": "closed", "trace": "..."}))
    assert await data_of(project, "either") == {"error": "closed"}


async def test_null_for_an_optional_field_is_kept_only_if_allowed(project, api):
    api.will(Answer({"id": 1, "keeper": None, "note": None}))
    assert await data_of(project, "hut") == {"id": 1, "note": None}


async def test_lists_and_scalars_are_wrapped(project, api):
    api.will(Answer({"data": [{"id": 1, "x": 2}]}))
    assert await data_of(project, "huts") == {"items": [{"id": 1}]}
    assert await data_of(project, "count") == {"result": 1}
    api.will(Answer([9007199254740993]))
    assert await data_of(project, "plain") == {"items": [9007199254740993]}
    api.will(Answer(b"42", media_type="text/plain"))
    assert await data_of(project, "word") == {"result": "42"}


async def test_selecting_nothing_is_not_found(project, api):
    api.will(Answer({"data": []}))
    assert await error_of(project, "first", id=7) == "No hut 7. Try list_huts."


async def test_a_reply_of_another_shape_is_an_error_that_shows_no_data(project, api):
    api.will(Answer({"id": {"private": "s3cret"}, "data": 31337}))
    for name, problem in [("hut", "output schema at id"), ("count", "lacks the shape")]:
        error = await error_of(project, name)
        assert problem in error
        assert "s3cret" not in error and "31337" not in error


async def test_a_loose_tool_loses_nothing(project, api):
    api.will(Answer({"id": "seven", "keeper": "Ida", "extra": 1}))
    result = await call(project, "loose")
    assert result.structured_content == {"keeper": "Ida", "extra": 1}
    assert '{"id":"seven"}' in text_of(result)
    api.will(Answer([1]))
    assert await data_of(project, "loose") == {"items": [1]}
    api.will(Answer({"id": 1}))
    assert await data_of(project, "loose_list") == {"items": [{"id": 1}]}
    api.will(Answer(b"done", media_type="text/plain"))
    assert await data_of(project, "loose") == {"result": "done"}


async def test_a_write_with_an_odd_optional_field_succeeds(project, api):
    api.will(Answer({"id": 1, "keeper": 5}, 201))
    result = await call(project, "create")
    assert (result.is_error, result.structured_content) == (False, {"id": 1})
    assert "keeper" in text_of(result)


@pytest.mark.parametrize(
    "answer",
    [
        Answer({"keeper": "Ida"}, 201),
        Answer(b"<p>Made</p>", 201, "text/html"),
        Answer(b"", 204),
        Answer({"id": 1, "log": "x" * 200_000}),
        *(Answer(body, 201, "application/json") for body in (b'"x"', b"null", b"7")),
        Answer([1], 201),
    ],
    ids=["misfit", "html", "empty", "huge", "text", "null", "number", "list"],
)
async def test_a_completed_write_is_never_a_bare_failure(project, api, answer):
    api.will(answer)
    assert "succeeded, so do not repeat it" in await error_of(project, "create")


async def test_an_empty_204_is_a_success(project, api):
    api.will(Answer(b"", 204, None))
    result = await call(project, "remove")
    assert (result.is_error, text_of(result)) == (False, "Done: 204 No Content.")
    assert await data_of(project, "touch") == {}


async def test_an_empty_reply_says_where_the_new_record_is(project, api):
    location = {"Location": f"{api.url}/huts/7?signature=s3cret"}
    api.will(Answer(b"", 201, None, location))
    said = text_of(await call(project, "remove"))
    assert said == "Done: 201 Created. Location: /huts/7"


async def test_an_html_error_becomes_a_short_excerpt(project, api):
    page = b"<style>p{}</style><h1>Proxy &amp; co failed</h1>" + b"<p>more</p>" * 5000
    api.will(Answer(page, 502, "text/html"))
    error = await error_of(project, "plain")
    assert error.startswith("The api API answered 502 Bad Gateway: Proxy & co failed")
    assert len(error) < 600


async def test_a_json_error_keeps_its_detail(project, api):
    api.will(Answer({"beds": "too few"}, 422, "application/problem+json"))
    error = await error_of(project, "hut")
    assert "422" in error and '{"beds": "too few"}' in error


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (404, "No hut 7. Try list_huts."),
        (409, "Ask differently."),
        (451, "Not in this country."),
    ],
)
async def test_statuses_map_to_the_authors_messages(project, api, status, message):
    api.will(Answer(status=status))
    assert await error_of(project, "first", id=7) == message


async def test_binary_replies_become_content(project, api):
    api.will(Answer(PNG, media_type="image/png"))
    [image] = (await call(project, "plain")).content
    assert (image.mime_type, base64.b64decode(image.data)) == ("image/png", PNG)
    api.will(Answer(PNG, media_type="application/pdf"))
    [document] = (await call(project, "plain")).content
    assert base64.b64decode(document.resource.blob) == PNG


async def test_text_is_read_in_its_own_charset(project, api):
    api.will(Answer("Hütte".encode("latin-1"), media_type="text/csv; charset=latin-1"))
    assert text_of(await call(project, "plain")) == "Hütte"
    api.will(Answer(b'\xef\xbb\xbf{"id": 1}', media_type="text/plain"))
    assert await data_of(project, "hut") == {"id": 1}


async def test_the_size_cap_counts_decompressed_bytes(project, api):
    packed = gzip.compress(b" " * 5_000_000)
    api.will(Answer(packed, headers={"Content-Encoding": "gzip"}))
    assert "larger than 100,000 bytes. Ask for less" in await error_of(project, "plain")


async def test_a_resource_can_be_backed_by_a_request(project, api):
    api.will(Answer({"id": 1}), Answer(PNG, media_type="image/png"), Answer(status=404))
    async with session(project) as client:
        [first] = (await client.read_resource("hut://a%2Fb")).contents
        [second] = (await client.read_resource("hut://2")).contents
        with pytest.raises(MCPError, match="404") as raised:
            await client.read_resource("hut://3")
    assert (first.text, api.seen[0].target) == ('{"id": 1}', "/v1/huts/a%2Fb")
    assert base64.b64decode(second.blob) == PNG
    assert raised.value.code == -32602


async def test_half_an_emoji_does_not_spoil_a_reply(project, api):
    api.will(Answer({"id": 1, "keeper": "😀\ud83d"}))
    assert await data_of(project, "hut") == {"id": 1, "keeper": "😀?"}


async def test_select_reads_an_argument_as_a_value(project, api):
    api.will(Answer([{"id": 1, "keeper": "Ida"}, {"id": 2, "keeper": "O'Neil"}]))
    assert (await data_of(project, "named", name="O'Neil"))["id"] == 2
    assert await error_of(project, "named", name="' || `true`") == "Nothing matched."


async def test_a_decimal_keeps_its_digits_where_text_is_wanted(project, api):
    prices = ["12345678901234567.89", "12345678901234567.88", "1.10", "1.1", "9" * 20]
    body = ",".join(f'{{"price": {price}}}' for price in prices)
    api.will(Answer(f"[{body}]".encode()))
    assert await data_of(project, "prices") == {"items": prices}


@pytest.mark.parametrize("name", ["plain", "word", "loose"])
async def test_broken_json_is_an_error(project, api, name):
    api.will(Answer(b'{"orders": [1, 2,'))
    assert "broken JSON" in await error_of(project, name)


async def test_lines_of_json_are_text(project, api):
    api.will(Answer(b"{}\n{}\n", media_type="application/x-ndjson"))
    assert text_of(await call(project, "plain")) == "{}\n{}\n"


@pytest.mark.parametrize("text", ["", " \n"])
async def test_an_empty_file_is_an_empty_file(project, api, text):
    api.will(Answer(text.encode(), media_type="text/plain"))
    assert [block.text for block in (await call(project, "plain")).content] == [text]
    assert await data_of(project, "word") == {"result": text}
    api.will(Answer(text.encode(), media_type="application/octet-stream"))
    [document] = (await call(project, "plain")).content
    assert base64.b64decode(document.resource.blob) == text.encode()


async def test_a_location_is_given_whatever_the_output(project, api):
    api.will(Answer(b"", 201, None, {"Location": "/huts?id=7&sig=s3cret"}))
    result = await call(project, "touch")
    assert not result.is_error and text_of(result).endswith("Location: /huts?id=7")
    assert (await error_of(project, "create")).endswith("Location: /huts?id=7")
    assert await data_of(project, "word") == {"result": "/huts?id=7"}


async def test_an_error_quotes_nothing_to_a_caller_who_may_not_see_all(
    tmp_path_factory, api, monkeypatch
):
    hut = tool(output=HUT, loose=True) | {"field_scopes": {"keeper": ["staff"]}}
    spec = {"sources": {"api": {"url": "${API_URL}"}}, "tools": {"hut": hut}}
    spec["auth"] = {"keys": [{"env": "KEY", "subject": "ana", "scopes": ["staff"]}]}
    project = build(tmp_path_factory.mktemp("hidden"), spec | {"outputs": []})
    monkeypatch.setenv("DEMO_SCOPES", "guest")
    for answer in (
        Answer({"keeper": "Ida"}, 409),
        Answer({"keeper": "Ida"}),
        Answer({"id": 1, "keeper": ["Ida"]}),
        Answer(b'{"keeper": "Ida"'),
    ):
        api.will(answer)
        assert "Ida" not in text_of(await call(project, "hut"))


async def test_an_object_that_is_selected_twice_is_cut_for_each_place(project, api):
    beds = [{"size": "L", "key": 4}]
    api.will(Answer({"id": 1, "keeper": "Ida", "beds": beds}))
    assert await data_of(project, "twice") == {
        "short": {"keeper": "Ida"},
        "long": {"id": 1, "keeper": "Ida", "beds": [{"size": "L"}]},
    }


async def test_a_large_reply_is_checked_to_its_last_row(roomy, api):
    huts = [{"id": n, "keeper": "Ida"} for n in range(1000)]
    logged = [hut | {"log": "x" * 300} for hut in huts]
    api.will(Answer(logged))
    assert await data_of(roomy, "huts") == {"items": huts}
    api.will(Answer([*logged, {"id": "x"}]))
    assert "at items[1000].id" in await error_of(roomy, "huts")
    api.will(Answer([*logged, {"id": 0, "keeper": 5}]))
    assert await data_of(roomy, "loose") == {"items": [*logged, {"id": 0}]}
    api.will(Answer(b'[1e999, "%b"]' % (b"x" * 300_000)))
    assert text_of(await call(roomy, "plain")).startswith('{"items": [null, "xxx')


async def test_a_reply_that_would_fill_memory_is_read_only_for_select(roomy, api):
    api.will(Answer(b"[%b{}]" % (b"{}," * 400_000)))
    assert "too many values" in await error_of(roomy, "huts")
    api.will(Answer(b"[%b{}]" % (b"{}," * 400_000)))
    assert await data_of(roomy, "count") == {"result": 400_001}
