import pytest

from tests.http.upstream import Upstream, serving


@pytest.fixture
def api(monkeypatch):
    with serving(Upstream()) as upstream:
        monkeypatch.setenv("API_URL", f"{upstream.url}/v1")
        yield upstream


@pytest.fixture
def elsewhere():
    """A second origin."""
    with serving(Upstream()) as upstream:
        yield upstream
