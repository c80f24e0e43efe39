"""What a generated Python client runs on. It needs the MCP SDK alone."""
