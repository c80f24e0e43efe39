"""Compile a YAML tool spec into an MCP server, typed clients, JSON Schemas and docs."""

__version__ = "1.0.0"
