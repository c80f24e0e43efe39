"""Runs async work so that no thread which it leaves behind holds up the exit."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, TypeVar

Value = TypeVar("Value")

_CLEAN_UP_SECONDS = 5


def run_detached(work: Coroutine[Any, Any, Value]) -> Value:
    """Like `asyncio.run`, in a daemon thread, whose worker threads are daemons too.

    One may be stuck in a handler that timed out, or at a prompt after Ctrl-C.
    """
    outcome: Future[Value] = Future()
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)

    async def finish() -> Value:
        return await task

    def run() -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                value = runner.run(finish())
            outcome.set_result(value)
        except BaseException as error:  # noqa: BLE001
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        # Windows delivers Ctrl-C only between waits.
        while not wait([outcome], 0.5).done:
            pass
    except KeyboardInterrupt:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(task.cancel)
        wait([outcome], _CLEAN_UP_SECONDS)
        raise
    return outcome.result()
