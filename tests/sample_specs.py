"""Specs that every output has to cope with: ours, awkward ones and real ones."""

import json
from pathlib import Path

from mcpgen.plan.project import make_plan
from mcpgen.spec.reader import load_spec
from tests.support import ROOT, cli, outside_data, write_spec

OUR_SPECS = sorted((ROOT / "specs").glob("*.yaml"))
CASES = json.loads((ROOT / "tests/server/schema-cases.json").read_text("utf-8"))
ECHO = """
def __getattr__(name):
    if name == "lifespan":
        raise AttributeError(name)
    return lambda args, ctx: {"received": args}
"""
"""A handlers.py in which every tool answers with its arguments."""


def cases_spec(**settings):
    tools = {
        case["tool"]["name"]: {
            "description": case["tool"]["description"],
            # Left to itself an input is closed, and one case is about open ones.
            "input": {"additionalProperties": True} | case["tool"]["inputSchema"],
            "output": {"properties": {"received": {"type": "object"}}},
        }
        for case in CASES
    }
    return {"name": "cases", "tools": tools, **settings}


def real_specs(folder):
    """The path of an imported spec for each real server's `tools/list`."""
    paths = []
    for source in sorted(outside_data("tools").glob("*.json")):
        paths.append(folder / f"{source.stem}.yaml")
        result = cli("import", source, "--name", source.stem, "-o", paths[-1])
        assert result.exit_code == 0, result.output
    return paths


def plan_of(folder, spec):
    """For a test of one output, which needs no whole build."""
    path = spec if isinstance(spec, Path) else write_spec(folder, spec)
    return make_plan(load_spec(path)[0])
