import pytest

from mcpgen.spec.reader import load_spec
from tests.sample_specs import real_specs


@pytest.fixture(scope="package")
def real_spec(tmp_path_factory):
    """The inputs of all the real servers' tools, in one spec."""
    tools = {
        f"{path.stem}.{tool.name}": {"input": tool.input_schema}
        for path in real_specs(tmp_path_factory.mktemp("real"))
        for tool in load_spec(path)[0].tools
    }
    return {"tools": tools}
