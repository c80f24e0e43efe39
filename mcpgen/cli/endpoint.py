"""What the commands that ask a model share."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click

from mcpgen.cli.terminal import printable

if TYPE_CHECKING:
    from mcpgen.selection.endpoint import Chat

KEY_VARIABLE = "MCPGEN_API_KEY"

timeout_option = click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, 3600, min_open=True),
    default=60,
    show_default=True,
    help="How long to wait for each of the endpoint's answers.",
)


@contextmanager
def chat_endpoint(url: str, model: str | None, timeout: float) -> Iterator["Chat"]:
    """A connection to the model. A failure of the endpoint ends the command."""
    from mcpgen.selection.endpoint import Chat, EndpointError

    if not model:
        raise click.UsageError("--endpoint needs --model, the name of a model there.")
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise click.UsageError(f"{KEY_VARIABLE} holds characters that no key has.")
    try:
        chat = Chat(url, model, key=key, timeout_seconds=timeout)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--endpoint") from None
    with closing(chat):
        try:
            yield chat
        except EndpointError as error:
            raise click.ClickException(printable(str(error))) from None
