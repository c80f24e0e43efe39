"""Runs a generated server, and replaces it when its files change."""
