import sys

import pytest

from tests.support import ERAS

# A rewritten module of the same size and second would be served from stale bytecode.
sys.dont_write_bytecode = True


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=ERAS)
def era(request):
    return request.param
