"""A server that answers from a spec's examples, with nothing behind it."""
