import sys

import httpx2
import pytest
from starlette.applications import Starlette
from starlette.routing import Mount

from tests.production.glaze import (
    HANDSHAKE,
    MODERN,
    call,
    data,
    initialize,
    message,
    request,
    result,
)

LISTS = {
    "GLAZE_ALLOWED_HOSTS": "Kiln.example, pinned.example:443,*.pots.example",
    "GLAZE_ALLOWED_ORIGINS": "https://app.example http://dev.example:3000",
    "GLAZE_PUBLIC_URL": "https://public.example/mcp",
}
LOOPBACK = ["localhost", "LOCALHOST:1", "127.0.0.1:8000", "[::1]", "[::1]:80"]
ALLOWED = {
    "Host": [
        *LOOPBACK,
        *("kiln.example", "KILN.example:8443", "pinned.example", "pinned.example:443"),
        *("a.pots.example", "public.example"),
    ],
    "Origin": [
        *(f"http://{each}" for each in LOOPBACK),
        *("https://app.example", "https://app.example:8443", "http://dev.example:3000"),
        "https://public.example",
    ],
}
FOREIGN = {
    "Host": [
        *("", "other.example", "kiln.example.other.example", "akiln.example"),
        *("pinned.example:444", "pots.example", "teapots.example", "kiln.example:x"),
        *("127.0.0.1.other.example", "other.example@localhost", "localhost/x", "[::1"),
        "other.example, localhost",
    ],
    "Origin": [
        *("", "null", "localhost", "http://app.example", "http://dev.example"),
        *("https://kiln.example", "http://localhost.other.example"),
        *("https://app.example@other.example", "http://public.example"),
    ],
}


@pytest.mark.parametrize("header", ["Host", "Origin"])
async def test_host_and_origin_are_checked(header, era, served, ran, caplog):
    async with served(**LISTS) as http:
        for value in FOREIGN[header]:
            caplog.clear()
            reply = await http.post(
                "/mcp", **call("fire", era=era, headers={header: value})
            )
            assert reply.status_code == 403, value
            assert f"GLAZE_ALLOWED_{header.upper()}S" in caplog.text
        assert ran() == []
        for value in ALLOWED[header]:
            reply = await http.post(
                "/mcp", **call("fire", era=era, headers={header: value})
            )
            assert reply.status_code == 200, value


async def test_a_listed_page_can_call_from_a_browser(served):
    def preflight(origin):
        asked = {
            "Origin": origin,
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization,mcp-name",
        }
        return http.options("/mcp", headers=asked)

    page, allow = "https://app.example", "Access-Control-Allow-Origin"
    async with served(**LISTS) as http:
        reply = await preflight(page)
        assert (reply.status_code, reply.headers[allow]) == (200, page)
        reply = await http.post("/mcp", headers={"Origin": page})
        assert (reply.status_code, reply.headers[allow]) == (401, page)
        assert "WWW-Authenticate" in reply.headers["Access-Control-Expose-Headers"]
        for other in ("https://other.example", "http://localhost:3000"):
            assert allow not in (await preflight(other)).headers


async def test_both_paths_are_served_with_no_redirect(era, served):
    async with served() as http:
        for path in ("/mcp", "/mcp/"):
            data(await http.post(path, **call("whoami", era=era)))
        reply = await http.post("/sse", **call("whoami", era=era))
    assert reply.status_code == 404
    assert "/mcp" in reply.text


async def test_an_unsupported_revision_is_told_the_supported_ones(era, served):
    sent = call("whoami", era=era, headers={"MCP-Protocol-Version": "1999-01-01"})
    sent["content"] = sent["content"].replace(MODERN, "1999-01-01")
    async with served() as http:
        reply = await http.post("/mcp", **sent)
    error = message(reply)["error"]
    assert (reply.status_code, error["code"]) == (400, -32022)
    assert error["data"]["requested"] == "1999-01-01"
    assert (MODERN if era == "auto" else HANDSHAKE) in error["data"]["supported"]


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("GLAZE_ALLOWED_HOSTS", "*"),
        ("GLAZE_ALLOWED_ORIGINS", "https://*"),
        ("GLAZE_PUBLIC_URL", "glaze.example"),
        ("GLAZE_STATE_KEY", "short"),
        ("GLAZE_SESSIONS", "perhaps"),
        ("GLAZE_CLAIMS", "[]"),
        ("GLAZE_CALLS_PER_MINUTE", "many"),
        ("GLAZE_READ_KEY", "key-of-ana"),
    ],
)
async def test_a_bad_setting_is_named(variable, value, served):
    with pytest.raises(Exception, match=variable) as caught:
        async with served(**{variable: value}):
            pass
    assert caught.typename == "StartupError"


@pytest.mark.parametrize(
    ("local", "allowed", "status"),
    [
        ("127.0.0.1", "", 200),
        ("[::ffff:127.0.0.1]", "", 200),
        ("192.0.2.7", "", 403),
        ("[2001:db8::7]", "", 403),
        ("192.0.2.7", "true", 200),
    ],
)
async def test_without_auth_any_asgi_server_answers_only_on_loopback(
    local, allowed, status, slip_app, monkeypatch, caplog
):
    monkeypatch.setenv("SLIP_ALLOW_ANONYMOUS", allowed)
    sent = request("resources/list", token=None, headers={"Host": "localhost"})
    # No socket is opened: the transport only tells the app that this is its address.
    transport = httpx2.ASGITransport(slip_app)
    async with slip_app.running(), httpx2.AsyncClient(transport=transport) as http:
        reply = await http.post(f"http://{local}/mcp", **sent)
    assert reply.status_code == status
    assert ("SLIP_ALLOW_ANONYMOUS" in caplog.text) == (status == 403)


async def test_the_app_can_be_mounted_and_keeps_no_session(slip_app):
    transport = httpx2.ASGITransport(Starlette(routes=[Mount("/slip", slip_app)]))
    async with slip_app.running(), httpx2.AsyncClient(transport=transport) as http:
        reply = await http.post("http://localhost/slip/mcp", **initialize(token=None))
    assert result(reply)["serverInfo"]["name"] == "slip"
    assert "Mcp-Session-Id" not in reply.headers


@pytest.fixture(scope="module")
def slip_app(unguarded):
    unguarded.server()
    return sys.modules["slip_mcp.server"].app
