"""What files and databases share: a job for an engine, and a source that runs it."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from ..call import Call
from .rows import Rows
from .statement import Statement


@dataclass(slots=True)
class Job:
    """Statements to run in order. The last one's rows go to `rows`."""

    statements: Sequence[Statement]
    values: Mapping[str, Any]
    rows: Rows

    def blame(self, engine_message: str) -> str | None:
        """Words about the argument that an engine's error quotes, if it quotes one."""
        for name in (name for each in self.statements for name in each.names):
            value = self.values.get(name)
            for each in value if isinstance(value, list) else [value]:
                forms = (f"'{each}'", f'"{each}"', f"type: {each}", f"value {each} ")
                if each is not None and any(form in engine_message for form in forms):
                    return wrong_type(name, each)
        return None


def wrong_type(name: str, value: object) -> str:
    return (
        f'{name}: "{str(value)[:80]}" is not of the type that the data holds, or is '
        "out of range. Check its form, such as a number, a date or an id."
    )


class SqlSource(ABC):
    name: str
    dialect: str
    """Such as `postgresql`, `mysql`, `sqlite` or `duckdb`. Known once it is open."""

    @abstractmethod
    async def read(self, job: Job, call: Call | None) -> None:
        """Runs one job in a read-only transaction of its own."""


async def in_thread(
    threads: Executor, work: Callable[[], object], interrupt: Callable[[], object]
) -> None:
    """If the caller is cancelled, `interrupt` is called until the work has ended."""
    future = threads.submit(work)

    def keep_interrupting() -> None:
        # An interrupt that comes just before a statement starts is lost.
        if future.running():
            interrupt()
            asyncio.get_running_loop().call_later(0.05, keep_interrupting)

    try:
        await asyncio.wrap_future(future)
    except asyncio.CancelledError:
        future.cancel()
        keep_interrupting()
        raise
