import pytest

from tests.http.upstream import Upstream, serving


@pytest.fixture
def api(monkeypatch):
    """Stands in for every host that an imported document names."""
    with serving(Upstream()) as upstream:
        for variable in ("DEMO_URL", "DEMO_URL_2", "DEMO_TOKEN_URL"):
            monkeypatch.setenv(variable, upstream.url)
        yield upstream
