from mcpgen.cli import main

main(prog_name="mcpgen")
