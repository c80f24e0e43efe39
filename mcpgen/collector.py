"""Spares a command the time of Python's cyclic garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work such as importing or compiling, whose objects live until the end."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # Otherwise the next collection, and the one at exit, would go over them all.
        gc.freeze()
        if was_enabled:
            gc.enable()
