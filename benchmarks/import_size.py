"""Imports each OpenAPI document in a folder, and prints the size of its tool list.

    python benchmarks/import_size.py [FOLDER] [--peer PYTHON]

FOLDER defaults to $MCPGEN_SAMPLES/openapi. PYTHON is an interpreter that has FastMCP,
whose list for the same document is then measured too. Sizes are of compact JSON.
"""

import argparse
import os
import subprocess
import time
from pathlib import Path

from mcpgen.importers.openapi.tools import Choices
from mcpgen.importers.run import import_document
from mcpgen.spec.document import Document

PEER = """
import asyncio, json, sys, yaml
from fastmcp import Client, FastMCP

async def main():
    text = open(sys.argv[1], encoding="utf-8").read()
    data = json.loads(text) if text.startswith("{") else yaml.load(text, yaml.CSafeLoader)
    data["servers"] = [{"url": "http://127.0.0.1"}]
    async with Client(FastMCP.from_openapi(data)) as client:
        tools = await client.list_tools()
    dumped = [t.model_dump(mode="json", by_alias=True, exclude_none=True) for t in tools]
    print(len(json.dumps({"tools": dumped}, separators=(",", ":"), ensure_ascii=False).encode()))

asyncio.run(main())
"""


def peer_size(python, path):
    done = subprocess.run(
        [python, "-c", PEER, path], capture_output=True, encoding="utf-8", check=False
    )
    return "fails" if done.returncode else f"{int(done.stdout) / 1000:,.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    samples = Path(os.environ.get("MCPGEN_SAMPLES", "."), "openapi")
    parser.add_argument("folder", nargs="?", type=Path, default=samples)
    parser.add_argument("--peer", metavar="PYTHON")
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error("give a folder of OpenAPI documents, or set MCPGEN_SAMPLES")
    print("| Document | Tools | Skipped | KB | KB, no outputs | CPU s | FastMCP KB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for path in sorted(options.folder.iterdir()):
        if path.suffix not in (".json", ".yaml", ".yml"):
            continue
        start = time.process_time()
        full = import_document(Document.read(path), "api")
        seconds = time.process_time() - start
        bare = import_document(
            Document.read(path), "api", Choices(output_schemas=False)
        )
        peer = peer_size(options.peer, path) if options.peer else "-"
        print(
            f"| {path.name} | {len(full.spec.tools)} | {len(full.report.skipped)} "
            f"| {full.list_bytes / 1000:,.0f} | {bare.list_bytes / 1000:,.0f} "
            f"| {seconds:.1f} | {peer} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
