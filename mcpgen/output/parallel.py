"""Shares tasks among forked processes, which start with all that this one has read."""

import gc
import os
import pickle
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar, cast

T = TypeVar("T")

_MOST_PROCESSES = 4


def in_parallel(tasks: Sequence[Callable[[], T]]) -> list[T]:
    """The result of each of up to 256 tasks. They are started in order.

    A task must change nothing, since one that fails is done again here. The error that
    is raised is that of the first such task, as if there had been no child.
    """
    if (others := min(_usable_processes(), len(tasks)) - 1) < 1:
        return [task() for task in tasks]
    done: dict[int, T] = {}
    parent = os.getpid()
    with ExitStack() as stack:
        # Whichever process is free reads the number of its next task from this pipe.
        queue, filling = os.pipe()
        stack.callback(os.close, queue)
        os.write(filling, bytes(range(len(tasks))))
        os.close(filling)

        def next_number() -> bytes:
            # A child that outlived its parent would keep the output folder locked.
            return os.read(queue, 1) if parent in (os.getpid(), os.getppid()) else b""

        def work() -> dict[int, T]:
            made: dict[int, T] = {}
            # An earlier task may be failing in another process, so this error must wait.
            with suppress(Exception):
                for (number,) in iter(next_number, b""):
                    made[number] = tasks[number]()
            return made

        results = [stack.enter_context(started(work)) for _ in range(others)]
        # After Ctrl-C here, the children are left no further tasks to wait for.
        stack.callback(os.read, queue, len(tasks))
        for result in (work, *results):
            done |= result()
    return [done[n] if n in done else task() for n, task in enumerate(tasks)]


@contextmanager
def started(task: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Starts a task in a child, and gives a function that waits for its result.

    If there is no child, or it fails, that function does the task itself.
    """
    with ExitStack() as stack:
        answer = None
        with suppress(OSError):  # The system may allow no more processes.
            if _usable_processes() > 1:
                answer = stack.enter_context(_child(task))

        def result() -> T:
            with suppress(EOFError, pickle.UnpicklingError):
                if answer:
                    return cast(T, pickle.load(answer))
            return task()

        yield result


def _usable_processes() -> int:
    # A child would wait for ever for a lock that another thread held at the fork.
    if not hasattr(os, "fork") or _thread_count() > 1:
        return 1
    has_affinity = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    return min(cores, _MOST_PROCESSES)


def _thread_count() -> int:
    """Linux also lists the threads that Python did not start, such as DuckDB's."""
    try:
        return len(list(Path("/proc/self/task").iterdir()))
    except OSError:
        return threading.active_count()


@contextmanager
def _child(work: Callable[[], object]) -> Iterator[BinaryIO]:
    """The stream on which a new process sends the pickled result of `work`."""
    parent = os.getpid()
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as answer, os.fdopen(writing, "wb") as to_parent:
        try:
            if not (child := os.fork()):
                gc.disable()  # A finalizer could close a connection of the parent's.
                answer.close()  # Writing then fails if the parent was killed.
                pickle.dump(work(), to_parent)
                to_parent.flush()
        finally:
            # Even on Ctrl-C at its very start, a child must not run its parent's code.
            if os.getpid() != parent:
                os._exit(0)
        to_parent.close()
        try:
            yield answer
        finally:
            # Killing it would leave its temporary files. Unread, its answer fails instead.
            answer.close()
            with suppress(ChildProcessError):  # Where SIGCHLD is ignored.
                os.waitpid(child, 0)
