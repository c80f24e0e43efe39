"""Writes a first spec from an OpenAPI document or an existing MCP server."""
