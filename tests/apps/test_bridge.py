"""The script that a build puts into every app's page."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.support import build, node_modules

HANDLERS = """
from . import ToolError

def show(args, ctx):
    return {"shown": args["text"]}

show_official = show

def double(args, ctx):
    if args["text"] == "fail":
        raise ToolError("It failed.")
    return {"text": args["text"] * 2}
"""
PAGE = """<!doctype html><html style="height: 100%"><head><script>
  const show = (id) => (value) =>
    (document.getElementById(id).textContent = value.message ?? JSON.stringify(value));
  mcp.onInput(show("input"));
  mcp.onResult(show("result"));
  mcp.onError(show("error"));
</script></head>
<body style="height: 100%"><p id="input"></p><p id="result"></p><p id="error"></p>"""
OFFICIAL = """
import { App } from "@modelcontextprotocol/ext-apps";
const app = new App({ name: "official", version: "1.0.0" });
app.ontoolresult = (result) => (document.body.textContent = result.structuredContent.shown);
app.connect();
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    bundle = subprocess.run(
        [node_modules() / ".bin" / "esbuild", "--bundle", "--minify"],
        input=OFFICIAL,
        cwd=node_modules().parent,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout
    tool = {"input": {"properties": {"text": {"type": "string"}}}}
    spec = {
        "outputs": [],
        "tools": {"show": tool, "show_official": tool, "double": tool},
        "apps": {
            "plain": {"file": "plain.html", "opened_by": "show", "tools": ["double"]},
            "official": {"file": "official.html", "opened_by": "show_official"},
        },
    }
    files = {"plain.html": PAGE, "official.html": f"<body><script>{bundle}</script>"}
    folder = tmp_path_factory.mktemp("bridge")
    with build(folder, spec, handlers=HANDLERS, files=files).http() as running:
        yield running


def test_the_page_hears_the_call_and_calls_only_its_own_tools(open_app, server):
    _, app = open_app(server, "show", {"text": "hi"})
    expect(app.locator("#input")).to_have_text('{"text":"hi"}')
    expect(app.locator("#result")).to_have_text('{"shown":"hi"}')
    assert app.evaluate("() => new Promise(mcp.onResult)") == {"shown": "hi"}

    call = "([name, text]) => mcp.callTool(name, {text}).catch(error => error.message)"
    assert app.evaluate(call, ["double", "ab"]) == {"text": "abab"}
    assert app.evaluate(call, ["double", "fail"]) == "It failed."
    assert app.evaluate(call, ["show", "x"]) == "show is not one of this app's tools"
    unknown = "() => mcp.request('ui/nonsense').catch(error => error.message)"
    assert app.evaluate(unknown) == "Method not found"


def test_the_page_follows_its_host(open_app, server):
    styles = {"variables": {"--color-text-primary": "red"}}
    page, app = open_app(server, "show", {"text": "hi"}, theme="light", styles=styles)
    root = app.locator("html")
    page.evaluate("bridge.sendHostContextChange({theme: 'dark'})")
    expect(root).to_have_css("color-scheme", "dark")
    expect(root).to_have_css("--color-text-primary", "red")

    app.evaluate(
        "() => { document.body.innerHTML += '<div style=height:900px></div>' }"
    )
    app.wait_for_function("() => innerHeight > 900")

    page.evaluate("bridge.sendToolCancelled({reason: 'Stopped.'})")
    expect(app.locator("#error")).to_have_text("Stopped.")
    assert page.evaluate("bridge.teardownResource({})") == {}


def test_only_the_host_is_heard(open_app, server):
    _, app = open_app(server, "show", {"text": "hi"})
    expect(app.locator("#result")).to_have_text('{"shown":"hi"}')
    app.evaluate(
        """() => new Promise(resolve => {
          addEventListener("message", () => resolve());
          const params = {content: [], structuredContent: {shown: "other"}};
          postMessage({jsonrpc: "2.0", method: "ui/notifications/tool-result", params}, "*");
        })"""
    )
    assert app.locator("#result").text_content() == '{"shown":"hi"}'


def test_a_page_bundled_with_the_official_sdk_gets_no_second_bridge(open_app, server):
    page, app = open_app(server, "show_official", {"text": "hi"})
    expect(app.locator("body")).to_have_text("hi")
    assert [each.get("method") for each in page.evaluate("fromApp")].count(
        "ui/initialize"
    ) == 1


def test_the_script_goes_before_the_pages_own_and_spoils_nothing(browser, tmp_path):
    starts = [
        "<!DOCTYPE html>",
        "\ufeff<!doctype html>\r\n<html lang=en>\r\n<head>\r\n<meta charset=utf-8>",
        "<!-- <head> --><!doctype html><HTML><HEAD>",
        "<!doctype html><meta name=description content='a > b'><meta content=it's>",
        '<?xml version="1.0"?><!doctype html><html data-note="<head>">',
        "<!doctype html><header></header>",
    ]
    rest = "<script>document.title = typeof mcp.callTool</script><p>é 'x'</p>"
    names = [f"page{number}" for number in range(len(starts))]
    spec = {
        "version": "1.0</script><!--",
        "outputs": [],
        "tools": {name: {} for name in names},
        "apps": {name: {"file": f"{name}.html", "opened_by": name} for name in names},
    }
    files = {f"{n}.html": start + rest for n, start in zip(names, starts, strict=True)}
    project = build(tmp_path, spec, files=files)
    with browser.new_page() as page:
        for name in names:
            page.goto("about:blank")
            [file] = project.package.rglob(f"{name}.html")
            page.set_content(file.read_text("utf-8"))
            seen = "[document.title, document.compatMode, document.body.innerText]"
            assert page.evaluate(seen) == ["function", "CSS1Compat", "é 'x'"], name
