"""`mcpgen completion`"""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@click.pass_context
def command(context: click.Context, shell: str) -> None:
    """Print the script that completes mcpgen's commands in a shell.

    It completes options and files, and for `call` a spec's tools.

    \b
    Examples:
      eval "$(mcpgen completion bash)"    # in ~/.bashrc
      eval "$(mcpgen completion zsh)"     # in ~/.zshrc, after compinit
      mcpgen completion fish | source     # in ~/.config/fish/config.fish
    """
    root = context.find_root().command
    click.echo(_SHELLS[shell](root, {}, "mcpgen", "_MCPGEN_COMPLETE").source())
