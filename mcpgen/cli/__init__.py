"""The command line. Each command is a module here that defines `command`."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from mcpgen import __version__
from mcpgen.cli.terminal import show_findings
from mcpgen.collector import collector_paused
from mcpgen.findings import InputError
from mcpgen.model.wording import suggest

_COMMANDS = "init import pull build serve call test lint review diff pack eval schema completion"


class _Commands(click.Group):
    """Imports only the command that is run, which keeps each one quick to start."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS.split()

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        known = self.list_commands(ctx)
        if args[0] not in known and not ctx.resilient_parsing:
            ctx.fail(f"There is no command `{args[0]}`{suggest(args[0], known)}")
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        with collector_paused():
            command: click.Command = import_module(f"mcpgen.cli.{module}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except InputError as error:
            show_findings(error.findings)
            ctx.exit(1)
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from None


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 88},
)
@click.version_option(__version__, prog_name="mcpgen")
def main() -> None:
    """Compile a YAML tool spec into an MCP server, typed clients, schemas and docs.

    \b
    Examples:
      mcpgen init shop --from products.csv
      mcpgen call shop.yaml
      mcpgen build shop.yaml

    Exit status: 0 fine; 1 findings, drift or a bad spec; 2 a wrong call.
    """
