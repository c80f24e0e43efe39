"""Keeps the cost of checking a value bounded, whatever the schema.

The validator cannot be interrupted, and a pattern or a huge number can keep it busy
for minutes. So a check that may be slow runs in a forked process, which can be ended.
"""

import gc
import os
import pickle
import re
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, TypeVar

from ..errors import ToolError
from .reader import JsonObject, walk

T = TypeVar("T")

_INLINE_MICROSECONDS = 200_000
_CPU_SECONDS_PER_4_MIB = 0.5
_MOST_BYTES_ON_LOOP = 2**19
_BACKTRACKS = re.compile(r"\(\?<?[=!]|\\[1-9k]")
_NUMERALS = bytes.maketrans(b"123456789]}", b"000000000,,")
_HUGE_NUMBERS = (b"0" * 20 + b",", b"0e00,", b"0e000,")
# "loop" within `off_loop`, "child" in the forked process, or the seconds to allow one.
_where: ContextVar[str | float] = ContextVar("where", default="")
# Few threads, so that large requests wait for each other and leave the rest alone.
_check_threads = ThreadPoolExecutor(2)


class CheckError(ToolError):
    """Whether a value fits its schema could not be found out."""


class _WouldBlock(BaseException):
    """Tells `off_loop` to start again in a thread."""


def byte_cost(schema: JsonObject) -> float:
    """Roughly the most microseconds that checking one byte of a value can take."""
    branches, highest = 0, 0.0
    for _, node in walk(schema):
        patterns = [node.get("pattern", ""), *node.get("patternProperties", ())]
        branches += len([*node.get("anyOf", ()), *node.get("oneOf", ())])
        cost = 0.5 * sum(type(each) in (int, float) for each in node.get("enum", ()))
        cost += 20 * bool(node.get("uniqueItems")) + ("multipleOf" in node)
        cost += sum(200 if _BACKTRACKS.search(p) else len(p) / 4 for p in patterns)
        highest = max(highest, cost)
    return 0.3 + 0.05 * branches + highest


def bounded(work: Callable[[], T], value: Any, cost: float) -> T:
    """Does `work`, which checks `value` or its JSON, at `cost` a byte. Raises CheckError."""
    if (where := _where.get()) == "child" or not hasattr(os, "fork"):
        return _without_panic(work)
    if isinstance(where, float):
        return _in_child(work, where)
    import pydantic_core as core  # Slow to import, and a build seldom comes here.

    try:
        text = value if type(value) is bytes else core.to_json(value, fallback=str)
    except ValueError:
        raise CheckError("The value nests too deeply, or is not Unicode.") from None
    if len(text) * cost <= _INLINE_MICROSECONDS < len(text) * (cost + 200):
        cost += 200 * any(map(text.translate(_NUMERALS, b"+-").count, _HUGE_NUMBERS))
    if len(text) * cost <= _INLINE_MICROSECONDS:
        return _without_panic(work)
    seconds = _CPU_SECONDS_PER_4_MIB * max(1, len(text) / 2**22)
    if where == "loop":
        raise _WouldBlock(seconds)
    return _in_child(work, seconds)


async def off_loop(work: Callable[..., T], *arguments: Any, size: int = 0) -> T:
    """Calls `work`, and starts it again in a thread if it comes to a slow check.

    `size` is the bytes that it will read, where that is known.
    """
    token = _where.set("loop")
    try:
        if size > _MOST_BYTES_ON_LOOP:
            raise _WouldBlock("")
        return work(*arguments)
    except _WouldBlock as slow:
        _where.set(slow.args[0])
        again = partial(copy_context().run, work, *arguments)
    finally:
        _where.reset(token)
    import asyncio  # Slow to import, and a build never comes here.

    return await asyncio.get_running_loop().run_in_executor(_check_threads, again)


def _without_panic(work: Callable[[], T]) -> T:
    try:
        return work()
    except BaseException as error:
        # Rust's panics have a class that cannot be imported, and is no Exception.
        if type(error).__name__ != "PanicException":
            raise
        raise CheckError(f"The schema validator failed: {error}.") from None


def _in_child(work: Callable[[], T], seconds: float) -> T:
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as answer, os.fdopen(writing, "wb") as to_parent:
        if not (child := os.fork()):
            try:
                gc.disable()  # A finalizer could close a connection of the parent's.
                _where.set("child")
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                signal.alarm(30)  # In case it waits for a lock that it inherited.
                signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
                try:
                    pickle.dump((_without_panic(work), None), to_parent)
                except Exception as error:  # noqa: BLE001
                    pickle.dump((None, error), to_parent)
                to_parent.flush()
            finally:
                os._exit(0)
        to_parent.close()
        result: T
        try:
            result, failure = pickle.load(answer)
        except (EOFError, pickle.UnpicklingError):
            message = "The value takes too long to check against its schema."
            raise CheckError(message) from None
        finally:
            os.waitpid(child, 0)
    if failure:
        raise failure
    return result
