from tests.apps.conftest import browser

__all__ = ["browser"]
