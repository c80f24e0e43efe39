"""Puts a server's questions to the person at the terminal."""

import sys
from typing import Any

import click
from mcp import types

from mcpgen.cli.terminal import printable, say
from mcpgen.devloop.pairs import WrongCallError, arguments_from
from mcpgen.runtime.client.options import Form, Options
from mcpgen.runtime.schema.budget import CheckError
from mcpgen.runtime.schema.validation import Checker


def terminal_options(*, approve: bool) -> Options:
    """With no terminal, every question is declined."""

    def on_approval(message: str) -> bool:
        if approve:
            say(f"{message} Approved by --yes.")
        return approve or _confirm(message, " To approve it, add --yes.")

    options: Options = {
        "on_approval": on_approval,
        "on_question": _fill_in,
        "on_url": lambda message, url: _confirm(f"{message}\nOpen {url}\nGo on?"),
        "on_progress": _show_progress,
        "on_log": lambda level, data: say(f"{level}: {data}"),
        "roots": [],
    }
    return options | ({"on_sample": _play_the_model} if _has_terminal() else {})


def _has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _read(prompt: str) -> str | None:
    """None at the end of input."""
    click.echo(printable(prompt), err=True, nl=False)
    # Ctrl-C leaves this thread waiting, and Python aborts if that is in `sys.stdin`.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as terminal:
        line = terminal.readline().decode(errors="replace")
    return line.rstrip("\r\n") if line else None


def _can_ask(message: str, hint: str = "") -> bool:
    if not _has_terminal():
        say(f"{message}\nDeclined: there is no terminal to ask at.{hint}")
    return _has_terminal()


def _confirm(message: str, hint: str = "") -> bool:
    if not _can_ask(message, hint):
        return False
    return (_read(f"{message} [y/N] ") or "").strip().lower() in ("y", "yes")


def _fill_in(message: str, schema: Form) -> Form | None:
    if not schema.get("properties"):
        return {} if _confirm(message) else None
    if not _can_ask(message):
        return None
    say(f"{message} (Ctrl-D declines.)")
    form: Form = {}
    for name, field in schema["properties"].items():
        answer = _field(name, field, name in schema.get("required", ()))
        if answer is None:
            return None
        form |= answer
    return form


def _field(name: str, field: Form, required: bool) -> Form | None:
    schema = {"properties": {name: field}}
    while (text := _read(_label(name, field))) is not None:
        if not text and "default" in field:
            return {name: field["default"]}
        if not text:
            if not required:
                return {}
            continue
        if field.get("type") == "boolean":
            words = {"y": "true", "yes": "true", "n": "false", "no": "false"}
            text = words.get(text.lower(), text)
        try:
            answer = arguments_from([f"{name}={text}"], schema)
            problems = Checker(schema, formats=True).problems(answer)
        except (WrongCallError, CheckError) as error:
            problems = [str(error)]
        if not problems:
            return answer
        say(problems[0])
    return None


def _label(name: str, field: Form) -> str:
    listed = field.get("items", field)
    titled = listed.get("oneOf") or listed.get("anyOf") or ()
    choices: list[Any] = listed.get("enum") or [each.get("const") for each in titled]
    if field.get("type") == "boolean":
        choices = ["y", "n"]
    label = field.get("title") or name
    label += f" ({field['description']})" if field.get("description") else ""
    label += f" [{'/'.join(map(str, choices))}]" if choices else ""
    label += f" [default: {field['default']}]" if "default" in field else ""
    return f"{label}: "


def _play_the_model(request: types.CreateMessageRequestParams) -> str:
    say("The tool asks your app's model:")
    for message in request.messages:
        say(f"  {message.role}: {getattr(message.content, 'text', '(not text)')}")
    return _read("Answer in its place: ") or ""


def _show_progress(done: float, total: float | None, message: str | None) -> None:
    if sys.stderr.isatty():
        say(f"{done:g}{f'/{total:g}' if total else ''} {message or ''}")
