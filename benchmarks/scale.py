"""Measures how the CPU time of `mcpgen lint` and `diff` grows from 200 tools to 2,000.

Usage: python -m benchmarks.scale [--only TEXT] [FOLDER]

FOLDER holds the tools/list answers of real servers. Their tools are repeated under new
names. Start-up is left out, since it would flatter the ratio. `diff` is timed with
every tool unchanged, renamed, given a new argument or removed, and on a spec in which
every tool pages through a REST API.
"""

import argparse
import gc
import json
import time
from functools import partial
from itertools import cycle, islice

from benchmarks.samples import add_folder_argument, files_in
from mcpgen.collector import collector_paused
from mcpgen.diff.compare import compare
from mcpgen.diff.contract import contract_in
from mcpgen.lint.run import lint_document
from mcpgen.lint.settings import Settings
from mcpgen.lint.words import stems
from mcpgen.model.document import Document

SIZES = (200, 2000)
MOST = 12
RUNS = 3


def repeated(tools, count, *, reworded):
    """Every size has the same 200 tools, so only their number differs."""
    evenly = [tools[i * len(tools) // SIZES[0]] for i in range(SIZES[0])]
    for index, tool in enumerate(islice(cycle(evenly), count)):
        word = f"zone{index // SIZES[0]}"
        description = tool.get("description", "")
        if reworded:
            description = f"In {word}: {description} See also fetch_item{index}."
        yield tool | {"name": f"{tool['name']}_{word}", "description": description}


def as_text(tools):
    return json.dumps(list(tools), indent=1)


def renamed(tool):
    return tool | {"name": f"new_{tool['name']}"}


def extended(tool):
    schema = tool["inputSchema"]
    properties = schema.get("properties", {}) | {"novel": {"type": "string"}}
    return tool | {"inputSchema": schema | {"properties": properties}}


def paged_spec(tools, scope):
    """A spec with these tools' descriptions, each of which needs the scope."""
    paging = {"style": "page", "param": "page"}
    written = {
        f"tool_{index}": {
            "description": tool.get("description") or "Lists items.",
            "scopes": [scope],
            "http": {"source": "api", "path": f"/items/{index}", "paging": paging},
        }
        for index, tool in enumerate(tools)
    }
    spec = {
        "mcpgen": 1,
        "name": "paged",
        "auth": {"keys": [{"env": "KEY", "subject": "reader"}]},
        "sources": {"api": {"url": "http://127.0.0.1"}},
        "tools": written,
    }
    return json.dumps(spec, indent=1)


def lint(text, ruleset):
    stems.cache_clear()
    # As the command does.
    gc.disable()
    try:
        document = Document(text, "tools.json")
        lint_document(document, None, Settings(ruleset=ruleset)).reported()
    finally:
        gc.enable()


def diff(*texts):
    # As the command does.
    with collector_paused():
        compare(*(contract_in(Document(text, "tools.json")) for text in texts))


def jobs(tools, count):
    """What to time with this many tools, by its label."""
    found = {}
    for label, reworded in (("copies", False), ("reworded copies", True)):
        text = as_text(repeated(tools, count, reworded=reworded))
        for ruleset in (1, 2):
            found[f"lint, {label}, rule set {ruleset}"] = partial(lint, text, ruleset)
    # Servers may share a tool's name, and `diff` refuses a list that repeats one.
    copies = enumerate(repeated(tools, count, reworded=False))
    old = [tool | {"name": f"{tool['name']}_{index}"} for index, tool in copies]
    edits = {
        "unchanged": old,
        "renamed": map(renamed, old),
        "extended": map(extended, old),
        "removed": [],
    }
    before = as_text(old)
    for label, new in edits.items():
        found[f"diff, {label}"] = partial(diff, before, as_text(new))
    specs = (paged_spec(old, scope) for scope in ("read", "list"))
    found["diff, paged spec"] = partial(diff, *specs)
    return found


def cpu_seconds(job):
    gc.unfreeze()
    gc.collect()
    start = time.process_time()
    job()
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add_folder_argument(parser, "tools")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="such as diff, or renamed"
    )
    options = parser.parse_args()
    paths = files_in(options.folder, "*.json")
    tools = [tool for path in paths for tool in json.loads(path.read_bytes())["tools"]]
    ratios = []
    small, large = (jobs(tools, size) for size in SIZES)
    if not (labels := [label for label in small if options.only in label]):
        parser.error(f"--only must be a part of one of: {'; '.join(small)}")
    for label in labels:
        few, many = (
            min(cpu_seconds(each[label]) for _ in range(RUNS))
            for each in (small, large)
        )
        ratios.append(many / few)
        print(f"{label}: {few:.2f} s, {many:.2f} s: {many / few:.1f} times")
    if max(ratios) > MOST:
        raise SystemExit(f"The target is at most {MOST} times.")


if __name__ == "__main__":
    main()
