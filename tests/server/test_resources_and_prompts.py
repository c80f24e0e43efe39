"""Resources, prompts, completion and change notices, through the generated client."""

import pytest
from mcp import Client, MCPError

from tests.support import build

SPEC = """
cache_seconds: 60
sources:
  desk: {files: {articles: articles.csv}}
tools:
  edit:
    input: {properties: {id: {type: string}}}
    updates: ["x://notes/{id}"]
  touch: {}
resources:
  motto: {uri: "x://motto", text: "Keep {calm}", cache_seconds: 5, cache_scope: public}
  guide: {uri: "x://guide", file: guide.md}
  logo: {uri: "x://logo", file: logo.png}
  article:
    uri: x://articles/{slug}
    mime_type: text/markdown
    arguments:
      slug:
        complete:
          source: desk
          query: select slug from articles where starts_with(slug, :value) order by 1
    sql: {source: desk, query: select body from articles where slug = :slug, column: body}
  note:
    uri: x://notes/{id}{?raw}
    arguments: {id: {complete: handler}}
prompts:
  reply:
    description: Draft a reply.
    arguments:
      slug: {required: true}
      said: {required: true}
      tone: {default: warm, complete: [warm, Wry, brief]}
    messages:
      - resource: x://articles/{slug}
      - text: 'Be {tone} about: {said} {{said}} {"json": {"a": 1}}'
      - {role: assistant, text: Gladly.}
  coded: {arguments: {topic: {}}}
"""
FILES = {
    "articles.csv": "slug,body\nrefunds,Five days.\nreturns,Thirty days.\na/b c,Odd.\n",
    "guide.md": "\ufeff# 雪\r\n",
    "logo.png": b"\x89PNG\r\n\x00\xff",
}
HANDLERS = """
from . import Image, Message

def edit(args, ctx):
    pass

async def touch(args, ctx):
    await ctx.notices.resource_changed("x://guide")
    await ctx.notices.resource_changed("x://motto")

def read_note(args, ctx):
    if args["id"] == "crash":
        raise ValueError("hunter2")
    if args["id"] != "gone":
        return args["id"].encode() if "raw" in args else args

def complete_note_id(args, ctx):
    if args["value"] in ("one", "none"):
        return "only" if args["value"] == "one" else None
    return [f"{args['value']}{n}{args.get('raw', '')}" for n in range(150)]

def prompt_coded(args, ctx):
    if args.get("topic") == "roles":
        return Message("Be brief.", "system")
    return [f"About {args.get('topic')}", Message(Image(b"i"), "assistant")]
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build(tmp_path_factory.mktemp("desk"), SPEC, handlers=HANDLERS, files=FILES)


@pytest.fixture(scope="module")
def package(project):
    return project.client()


@pytest.fixture(scope="module", params=["auto", "legacy"])
async def client(project, package, request):
    command = project.command()
    async with package.DemoClient(
        command, env=project.environment(), mode=request.param
    ) as connected:
        yield connected


async def test_each_kind_of_resource(client):
    assert await client.read_motto() == "Keep {calm}"
    assert await client.read_guide() == "# 雪\n"
    assert await client.read_logo() == FILES["logo.png"]
    assert await client.read_article(slug="a/b c") == "Odd."
    assert await client.read_note(id="7") == '{"id": "7"}'
    assert await client.read_note(id="7", raw="1") == b"7"


async def test_the_lists(client):
    fixed = (await client.sdk.list_resources()).resources
    templates = (await client.sdk.list_resource_templates()).resource_templates
    assert [each.mime_type for each in fixed] == [
        "text/plain",
        "text/markdown",
        "image/png",
    ]
    assert [each.name for each in templates] == ["article", "note"]
    reply = (await client.sdk.list_prompts()).prompts[0]
    assert [each.required for each in reply.arguments] == [True, True, False]


@pytest.mark.parametrize("uri", ["x://nothing", "x://articles/none", "x://notes/gone"])
async def test_not_found_has_its_eras_code(client, package, uri):
    with pytest.raises(package.ProtocolError) as caught:
        await client.read_resource(uri)
    assert caught.value.code == (
        -32602 if client.sdk.protocol_version == "2026-07-28" else -32002
    )


async def test_a_crash_stays_off_the_wire(client, package):
    with pytest.raises(package.ProtocolError, match="fault in the server") as caught:
        await client.read_note(id="crash")
    assert "hunter2" not in str(caught.value)


async def test_cache_hints(project):
    async with Client(project.server()) as client:
        results = [
            await client.read_resource(f"x://{name}") for name in ("motto", "guide")
        ]
        results.append(await client.list_tools())
    hints = [(each.ttl_ms, each.cache_scope) for each in results]
    assert hints == [(5000, "public"), (0, "private"), (60000, "public")]


async def test_a_persons_text_is_never_a_template(client):
    article, ask, answer = await client.prompt_reply(
        slug="a/b c", said="{tone} {{ 7*7 }}", tone=""
    )
    assert article.content.resource.text == "Odd."
    assert (
        ask.content.text == 'Be warm about: {tone} {{ 7*7 }} {said} {"json": {"a": 1}}'
    )
    assert answer.role == "assistant"


async def test_a_prompt_from_a_handler(client):
    text, image = await client.prompt_coded(topic="tea")
    assert (text.content.text, image.role, image.content.type) == (
        "About tea",
        "assistant",
        "image",
    )


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        ("reply", {"slug": "refunds"}, "said is required"),
        ("coded", {"topik": "x"}, "topik is unknown"),
        ("gone", {}, "Unknown prompt"),
    ],
)
async def test_a_bad_prompt_request(client, name, arguments, said):
    with pytest.raises(MCPError, match=said) as caught:
        await client.sdk.get_prompt(name, arguments)
    assert caught.value.code == -32602


async def test_a_fault_in_a_prompt_is_not_blamed_on_its_arguments(client):
    with pytest.raises(MCPError, match="fault in the server") as caught:
        await client.sdk.get_prompt("coded", {"topic": "roles"})
    assert caught.value.code == -32603


async def test_completion(client):
    assert await client.complete("reply", "tone", "w") == ["warm", "Wry"]
    assert await client.complete("reply", "said", "w") == []
    assert await client.complete("x://articles/{slug}", "slug", "re") == [
        "refunds",
        "returns",
    ]
    values = await client.complete("x://notes/{id}{?raw}", "id", "n", raw="!")
    assert (values[0], len(values)) == ("n0!", 100)
    assert await client.complete("x://notes/{id}{?raw}", "id", "one") == ["only"]
    assert await client.complete("x://notes/{id}{?raw}", "id", "none") == []


async def test_subscribers_hear_of_their_resources_only(client):
    async with client.watch("x://motto", "x://notes/a%20b") as changes:
        await client.touch()
        await client.edit(id="a b")
        assert [await anext(changes), await anext(changes)] == [
            "x://motto",
            "x://notes/a%20b",
        ]


def test_the_sync_client_does_the_same(project, package, era):
    with package.SyncDemoClient(project.server(), mode=era) as client:
        assert client.read_article(slug="refunds") == "Five days."
        assert client.read_logo() == FILES["logo.png"]
        assert client.prompt_coded(topic="tea")[0].content.text == "About tea"
        assert client.complete("reply", "tone", "b") == ["brief"]
        with client.watch("x://motto") as changes:
            client.touch()
            assert next(changes) == "x://motto"
