"""The spec format's own JSON Schema."""

from functools import cache
from pathlib import Path
from typing import Any

from mcpgen.spec.document import Document


@cache
def format_schema() -> dict[str, Any]:
    folder = Path(__file__).parent
    schema: dict[str, Any] = Document.read(folder / "core.yaml").data
    for part in ("sql", "http", "access", "lint"):
        schema["$defs"].update(Document.read(folder / f"{part}.yaml").data["$defs"])
    return schema
