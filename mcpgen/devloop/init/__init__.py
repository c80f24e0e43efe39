"""Starts a spec: a sample, or one that is drafted from a data file."""
