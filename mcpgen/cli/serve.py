"""`mcpgen serve`"""

from pathlib import Path

import click

from mcpgen.cli.paths import FILE, out_option
from mcpgen.cli.terminal import say, show_findings


@click.command("serve")
@click.argument("spec", type=FILE)
@out_option()
@click.option("--http", is_flag=True, help="Serve HTTP instead of stdio.")
@click.option("--host", metavar="HOST", help="With --http. The default is 127.0.0.1.")
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(1, 65535),
    help="With --http. The default is the spec's `port`.",
)
@click.option(
    "--watch", is_flag=True, help="Reload when the spec, its files or handlers change."
)
@click.option(
    "--mock", is_flag=True, help="Answer from the examples, and write nothing to DIR."
)
def command(
    spec: Path,
    out: Path,
    http: bool,
    host: str | None,
    port: int | None,
    watch: bool,
    mock: bool,
) -> None:
    """Build a spec and run its server.

    With --watch, a broken edit shows its errors and the last good server stays up.

    \b
    Examples:
      mcpgen serve shop.yaml
      mcpgen serve shop.yaml --http --watch
      mcpgen serve shop.yaml --http --mock
    """
    from mcpgen.devloop.serve.supervisor import Serving, serve

    if (host or port) and not http:
        raise click.UsageError("--host and --port need --http.")

    serving = Serving(spec, out, http, host, port, watch, mock, say, show_findings)
    raise SystemExit(serve(serving))
