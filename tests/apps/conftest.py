import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import node_modules, program

HOST_PAGE = """<!doctype html>
<style>
  body { margin: 0 }
  iframe { display: block; width: 100%; border: 0 }
</style>
<body>"""


@pytest.fixture(scope="session")
def host_script():
    esbuild = node_modules() / ".bin" / "esbuild"
    return subprocess.run(
        [esbuild, Path(__file__).with_name("host.js"), "--bundle", "--minify"],
        env=os.environ | {"NODE_PATH": str(node_modules())},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout


# While Playwright is open no async test can run, so it must not outlive a module.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def open_app(browser, host_script):
    """Calls a tool from the host's page. Gives that page, and the app's frame."""
    errors = []
    scale = 2 if os.environ.get("MCPGEN_SCREENSHOTS") else 1
    with browser.new_context(device_scale_factor=scale) as tabs:

        def open_app(server, name, args, *, width=860, **context):
            page = tabs.new_page()
            page.set_viewport_size({"width": width, "height": 1500})
            page.on("pageerror", errors.append)
            # On the server's own origin, so that the browser may call it.
            url = server.url.removesuffix("mcp")
            page.route(
                url, lambda to: to.fulfill(body=HOST_PAGE, content_type="text/html")
            )
            page.goto(url)
            page.add_script_tag(content=host_script)
            page.evaluate(
                "call => Promise.race([openApp(call), new Promise((_, fail) =>"
                " setTimeout(fail, 60000, new Error('the app did not start')))])",
                {"name": name, "args": args, "context": context},
            )
            return page, page.frames[1]

        yield open_app
    assert errors == []
