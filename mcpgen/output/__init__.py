"""Formats generated files, compares them with the disk and writes them."""
