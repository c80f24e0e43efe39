import pytest

from tests.support import bash, cli, write_spec


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_each_shell_gets_its_own_script(shell):
    assert f"_MCPGEN_COMPLETE={shell}_complete" in cli("completion", shell).stdout


def test_bash_completes_commands_options_and_tools(tmp_path):
    write_spec(tmp_path, "tools: {get_a: {}, get_b: {}, list_c: {}}")
    script = """
        eval "$(mcpgen completion bash)"
        try() {
            COMP_WORDS=(mcpgen "$@") COMP_CWORD=$# COMPREPLY=()
            _mcpgen_completion mcpgen
            echo "${COMPREPLY[*]}"
        }
        try ser; try serve --wa; try call spec.yaml get
    """
    output = bash(script, tmp_path).stdout
    assert output.splitlines() == ["serve", "--watch", "get_a get_b"]
