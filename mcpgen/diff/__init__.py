"""Compares two versions of a server's contract, and says what breaks callers."""
