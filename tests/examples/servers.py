"""Builds an example's spec afresh, with its committed handlers."""

from tests.support import ROOT, build


def build_example(folder, name):
    file = ROOT / "generated" / name / f"{name}_mcp" / "handlers.py"
    handlers = file.read_text("utf-8") if file.exists() else None
    return build(folder, ROOT / "specs" / f"{name}.yaml", handlers=handlers)
