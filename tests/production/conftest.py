import compileall
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import httpx2
import pytest

from tests.production.glaze import HANDLERS, KEY, READ_KEY, SPEC
from tests.production.issuer import Issuer
from tests.support import build


@pytest.fixture(scope="session")
def glaze(tmp_path_factory):
    folder = tmp_path_factory.mktemp("glaze")
    with closing(sqlite3.connect(folder / "shelf.db")) as database:
        database.execute("create table pots (name text)")
    project = build(folder, SPEC, handlers=HANDLERS)
    compileall.compile_dir(project.package, quiet=1)
    return project


@pytest.fixture(scope="session")
def glaze_module(glaze):
    glaze.server()
    return sys.modules["glaze_mcp.server"]


@pytest.fixture(scope="session")
def unguarded(tmp_path_factory):
    """A server without `auth`, which can neither ask nor notify."""
    spec = """
    name: slip
    resources: {notice: {uri: "slip://notice", text: Open daily.}}
    """
    return build(tmp_path_factory.mktemp("slip"), spec)


@pytest.fixture
def issuer():
    with Issuer() as server:
        yield server
        server.shutdown()


@pytest.fixture
def ran(tmp_path, monkeypatch):
    """Sets the keys, and gives a function that lists the handlers that have run."""
    (record := tmp_path / "ran").touch()
    for name in ("ISSUER", "AUDIENCE", "JWKS_URL", "TENANT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("RAN", str(record))
    monkeypatch.setenv("GLAZE_KEY", KEY)
    monkeypatch.setenv("GLAZE_READ_KEY", READ_KEY)
    return lambda: record.read_text("utf-8").split()


@pytest.fixture
def served(glaze_module, ran, monkeypatch):
    """The ASGI app in this process, with these settings, behind an HTTP client."""

    @asynccontextmanager
    async def serve(**env):
        with monkeypatch.context() as patch:
            for name, value in ({"GLAZE_SESSIONS": "false"} | env).items():
                patch.setenv(name, value)
            app = glaze_module.App(glaze_module.create_server)
            async with (
                app.running(),
                httpx2.AsyncClient(
                    transport=httpx2.ASGITransport(app),
                    base_url="http://127.0.0.1:8000",
                ) as http,
            ):
                yield http

    return serve
