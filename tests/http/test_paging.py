"""Lists that an API gives a page at a time."""

import base64
import hashlib
import json

import pytest

from mcpgen.findings import InputError
from mcpgen.spec.reader import load_spec
from tests.http.serve import built, data_of, error_of, session, tool
from tests.http.upstream import Answer
from tests.support import write_spec

HUTS = [{"id": n, "open": n > 3, "keeper": "Ida"} for n in range(1, 8)]
HUT = {"type": "object", "properties": {"id": {"type": "integer"}}}
SIZE = 3


def paged(style, param, *arguments, output=HUT, http=None, **paging):
    paging |= {"style": style, "param": param}
    return tool(*arguments, output=output, paging=paging, **(http or {}))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    in_data = {"select": "data"}
    search = {"method": "POST", "json": {"q": "huts", "page": {"size": SIZE}}}
    tools = {
        "link": paged(
            *["link", "page", "q"],
            output={"type": "array", "items": HUT},
            http={"query": {"q": "{q}"}},
            total={"header": "X-Total-Count"},
        ),
        "body_link": paged("link", ["page", "at"], next="next", http=in_data),
        "cursor": paged("cursor", "after", next="more && data[-1].id", http=in_data),
        "header": paged("cursor", "after", next={"header": "X-Next"}, output=None),
        "search": paged(
            "cursor", "page.after", next="at", http=search | in_data, **{"in": "json"}
        ),
        "page": paged("page", "page"),
        "guessed": paged("page", "page", http={"loose": True}),
        "from_zero": paged("page", "page", start=0),
        "counted": paged("page", "page", total={"select": "all"}, http=in_data),
        "offset": paged("offset", "offset", total="all", http=in_data),
        "filtered": paged("offset", "offset", http={"select": "data[?open]"}),
    }
    return built(tmp_path_factory, tools, query={"tenant": "ours"}, retries=0)


def huts(seen):
    """One API that can be paged in every way."""
    asked = dict(seen.query) | (seen.json["page"] if seen.body else {})
    skip = int(asked.get("offset", asked.get("after", 0)))
    skip = (int(asked["page"]) - 1) * SIZE if "page" in asked else skip
    data, more = HUTS[skip : skip + SIZE], skip + SIZE < len(HUTS)
    address = f"https://proxy.invalid/x?page={skip // SIZE + 2}&tenant=theirs&a=1;2,3"
    headers = {"X-Total-Count": len(HUTS), "X-Next": skip + SIZE if more else ""}
    if more:
        headers["Link"] = (
            f'</x?page=9>; title="a, <b>"; rel=last, <{address}>; REL="x next"'
        )
    body = {"data": data, "more": more, "all": len(HUTS)}
    body |= {"next": address if more else None, "at": skip + SIZE if more else None}
    return Answer(body, headers=headers)


def bare(seen):
    answer = huts(seen)
    return Answer(answer.body["data"], headers=answer.headers)


async def pages(project, name, **arguments):
    found = []
    async with session(project) as client:
        while not found or found[-1]["truncated"]:
            more = {"cursor": found[-1]["next_cursor"]} if found else {}
            result = await client.call_tool(name, arguments | more)
            assert not result.is_error and len(found) < 9, result
            found.append(result.structured_content)
    assert "next_cursor" not in found[-1]
    return found


@pytest.mark.parametrize(
    ("name", "upstream", "requests", "total"),
    [
        ("link", bare, 3, 7),
        ("body_link", huts, 3, None),
        ("cursor", huts, 3, None),
        ("header", bare, 3, None),
        ("search", huts, 3, None),
        ("page", bare, 4, None),
        ("counted", huts, 3, 7),
        ("offset", huts, 3, 7),
    ],
)
async def test_every_item_comes_once(project, api, name, upstream, requests, total):
    api.will(upstream)
    found = await pages(project, name)
    items = [item for page in found for item in page["items"]]
    assert items == (HUTS if name == "header" else [{"id": n} for n in range(1, 8)])
    assert len(api.seen) == len(found) == requests
    assert {page.get("total") for page in found} == {total}


async def test_only_the_named_parameter_is_taken_from_a_link(project, api):
    api.will(bare)
    await pages(project, "link", q="a b")
    assert api.seen[1].target == "/v1/things?q=a%20b&page=2&tenant=ours"


async def test_a_cursor_in_a_body_keeps_its_type_and_its_neighbours(project, api):
    api.will(huts)
    await pages(project, "search")
    assert api.seen[1].json == {"q": "huts", "page": {"size": 3, "after": 3}}


async def test_pages_may_count_from_zero(project, api):
    api.will(Answer([{"id": 1}]), Answer(b"", 204))
    await pages(project, "from_zero")
    assert [dict(each.query)["page"] for each in api.seen] == ["0", "1"]


async def test_a_filter_neither_ends_the_list_nor_shifts_the_offset(project, api):
    api.will(huts)
    found = await pages(project, "filtered")
    ids = [[item["id"] for item in page["items"]] for page in found]
    assert ids == [[], [4, 5, 6], [7], []]


@pytest.mark.parametrize(("at", "count"), [(0, 2), ("same", 2), ("", 1), (False, 1)])
async def test_where_a_cursor_ends_the_list(project, api, at, count):
    api.will(Answer({"data": None, "at": at}))
    assert len(await pages(project, "search")) == count


async def test_a_cursor_fits_only_its_own_arguments(project, api):
    api.will(bare)
    cursor = (await data_of(project, "link", q="a"))["next_cursor"]
    for arguments in ({"q": "b", "cursor": cursor}, {"q": "a", "cursor": cursor[:-2]}):
        assert "Start again" in await error_of(project, "link", **arguments)
    assert len(api.seen) == 1


def forged(name, position):
    body = json.dumps(position, separators=(",", ":")).encode()
    checksum = hashlib.sha256(json.dumps([name, {}]).encode() + body).digest()[:6]
    return base64.urlsafe_b64encode(checksum + body).decode().rstrip("=")


async def test_a_forged_cursor_sets_nothing_else(project, api):
    api.will(Answer([]))
    for name, position in [
        ("link", [{"tenant": "theirs"}, 0, 0]),
        ("page", [{"page": "2&a=1"}, 0, 0]),
        ("page", "text"),
    ]:
        error = await error_of(project, name, cursor=forged(name, position))
        assert "Start again" in error
    await data_of(project, "link", cursor=forged("link", [{"page": {"a": "&"}}, 0, 0]))
    assert api.only.query == [("page", '{"a":"&"}'), ("tenant", "ours")]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (Answer({"data": []}), "`select` must pick"),
        (
            Answer([], headers={"Link": "</x?since=4>; rel=next"}),
            "no `page`, only: since",
        ),
    ],
)
async def test_a_list_that_cannot_go_on_is_not_passed_off_as_whole(
    project, api, answer, said
):
    api.will(answer)
    assert said in await error_of(project, "link")


async def test_a_failure_that_comes_as_200_is_not_an_empty_list(project, api):
    api.will(Answer({"ok": False, "error": "invalid_auth"}))
    assert "invalid_auth" in await error_of(project, "cursor")


async def test_a_loose_list_ends_even_if_the_api_ignores_paging(project, api):
    api.will(Answer(HUTS))
    assert [page["items"] for page in await pages(project, "guessed")] == [HUTS, []]


@pytest.mark.parametrize(
    ("hidden", "following", "is_refused"),
    [
        ("code", "items[-1].code", True),
        ("owner.code", {"select": "items[-1].owner.code"}, True),
        ("code", "items[-1].id", False),
        ("code", {"header": "code"}, False),
    ],
)
def test_a_cursor_may_not_carry_a_hidden_field(tmp_path, hidden, following, is_refused):
    code = {"properties": {"code": {"type": "string"}}}
    paging = {"style": "cursor", "param": "after", "next": following}
    tool = {
        "output": {"properties": code["properties"] | {"owner": code}},
        "field_scopes": {hidden: ["admin"]},
        "http": {"source": "api", "path": "/huts", "select": "items", "paging": paging},
    }
    spec = {
        "auth": {"keys": [{"env": "KEY", "subject": "reader"}]},
        "sources": {"api": {"url": "http://127.0.0.1"}},
        "tools": {"huts": tool},
    }
    path = write_spec(tmp_path, spec)
    if is_refused:
        with pytest.raises(InputError) as refused:
            load_spec(path)
        [finding] = refused.value.findings
        assert f"could read `{hidden}` out of a cursor" in finding.message
    else:
        assert load_spec(path)[1] == []
