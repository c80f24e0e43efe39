"""Awkward schemas, through a generated server and its generated client."""

import inspect
import json

import pytest
from mcp import Client

from tests.sample_specs import CASES, ECHO, cases_spec
from tests.support import assert_clean_python, build, text_of


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    folder = tmp_path_factory.mktemp("strict")
    return build(folder, cases_spec(strict_arguments=True), handlers=ECHO)


def with_defaults(case, arguments):
    properties = case["tool"]["inputSchema"]["properties"].items()
    return {name: s["default"] for name, s in properties if "default" in s} | arguments


def exactly(value):
    """Unlike `==`, tells true from 1 and 3 from 3.0."""
    return json.dumps(value, sort_keys=True)


async def test_over_real_stdio(strict, era):
    async with Client(strict.stdio(), mode=era) as client:
        listed = {tool.name: tool for tool in (await client.list_tools()).tools}
        for case in CASES:
            name = case["tool"]["name"]
            assert listed[name].description == case["tool"]["description"]
            assert listed[name].input_schema == cases_spec()["tools"][name]["input"]
            for arguments in case["accept"]:
                result = await client.call_tool(name, arguments)
                assert not result.is_error, text_of(result)
                received = result.structured_content["received"]
                assert exactly(received) == exactly(with_defaults(case, arguments))
            for arguments in case["reject"]:
                result = await client.call_tool(name, arguments)
                assert text_of(result).startswith("Invalid arguments"), arguments


async def test_through_the_typed_methods(strict):
    package = strict.client()
    async with package.CasesClient(strict.server()) as client:
        for case in CASES:
            method = getattr(client, case["tool"]["name"])
            # Parameters stand in the order of their properties.
            wire_names = case["tool"]["inputSchema"]["properties"]
            names = dict(
                zip(wire_names, inspect.signature(method).parameters, strict=False)
            )
            for arguments in case["accept"]:
                result = await method(
                    **{names.get(k, k): v for k, v in arguments.items()}
                )
                assert exactly(result["received"]) == exactly(
                    with_defaults(case, arguments)
                )
            for arguments in case["reject"]:
                with pytest.raises(package.ToolError):
                    await client.call_tool(case["tool"]["name"], arguments)


async def test_repair_rescues_only_what_hosts_spoil(tmp_path):
    async with Client(build(tmp_path, cases_spec(), handlers=ECHO).server()) as client:
        for case in CASES:
            for arguments in case["reject"]:
                result = await client.call_tool(case["tool"]["name"], arguments)
                spoilt = case["kind"] == "strict-only" or arguments == {"line": ""}
                assert result.is_error != spoilt, arguments


def test_the_code_is_clean(tmp_path):
    assert_clean_python(build(tmp_path, cases_spec()))
