"""A plan to `{path: text}`. Nothing here decides, and nothing writes to disk."""
