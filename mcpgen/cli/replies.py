"""Prints a server's tools and replies. None of its text can drive the terminal."""

import json
import textwrap
from contextlib import suppress
from typing import Any

import click

from mcpgen.cli.terminal import echo, printable
from mcpgen.devloop.pairs import kinds_of
from mcpgen.model.schemas import JsonObject
from mcpgen.runtime.schema.outline import Outline


def show_json(value: object) -> None:
    text = json.dumps(value, indent=2, ensure_ascii=False)
    # As JSON escapes, so that a script reads the same value.
    echo(
        "".join(
            c if c.isprintable() or c == "\n" else json.dumps(c)[1:-1] for c in text
        )
    )


def show_tools(tools: list[JsonObject]) -> None:
    for tool in tools:
        name = click.style(_one_line(tool["name"]), bold=True)
        echo(" ".join([name, *map(_one_line, _usage(tool["inputSchema"]))]))
        summary = textwrap.shorten(tool.get("description") or "", 240, placeholder="…")
        for line in textwrap.wrap(printable(summary), 84):
            echo(f"    {line}")
    if not tools:
        echo("There are no tools.")


def show_reply(data: Any, content: list[JsonObject], *, as_json: bool) -> None:
    """With `as_json`, what comes beside a structured result goes to stderr."""
    if data is None and as_json:
        show_json({"content": content})
        return
    if data is not None:
        show_json(data)
    for block in content:
        if data is None or not _repeats(block, data):
            echo(printable(_text_of(block)), err=as_json)


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def _usage(schema: JsonObject) -> list[str]:
    words = []
    with suppress(TypeError, AttributeError):
        for name in Outline.of(schema).properties:
            word = f"{name}={'|'.join(kinds_of(name, schema)).upper() or 'JSON'}"
            words.append(word if name in schema.get("required", ()) else f"[{word}]")
    return words


def _repeats(block: JsonObject, data: Any) -> bool:
    try:
        return bool(json.loads(block.get("text", "")) == json.loads(json.dumps(data)))
    except (ValueError, RecursionError):
        return False


def _text_of(block: JsonObject) -> str:
    inner = block.get("resource", block)
    if "text" in inner:
        return str(inner["text"])
    facts = [block["type"], inner.get("uri"), inner.get("mimeType")]
    if encoded := inner.get("data") or inner.get("blob"):
        facts.append(f"{len(encoded.rstrip('=')) * 3 // 4:,} bytes")
    return f"[{', '.join(filter(None, facts))}]"
