"""Jobs spread over the standard process pool, or done in this process when they are few."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from worked.errors import WorkedError

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

Shared = TypeVar("Shared")
Job = TypeVar("Job")
Result = TypeVar("Result")

WORTH_A_POOL = 12  # jobs; a worker takes about as long to start as this many take to do

_shared: Any = None


def _start(shared: Any) -> None:
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _shared
    _shared = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent alone answers Ctrl-C
    threading.Thread(target=leave_with_parent, daemon=True).start()


def _do(function: Callable[[Any, Job], Result], job: Job) -> Result:
    return function(_shared, job)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(Generic[Shared]):
    """`shared` is sent to each worker once, and is the first argument of every job's function."""

    def __init__(self, shared: Shared, count: int | None = None) -> None:
        self.shared = shared
        self.count = count or core_count()
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def map(self, function: Callable[[Shared, Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
        """The results in the order of the jobs."""
        if self.count == 1 or (len(jobs) < WORTH_A_POOL and not self._pool):
            yield from (function(self.shared, job) for job in jobs)
            return
        from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
        from multiprocessing import get_context

        # A forked copy of the typesetter's threads can deadlock, so workers start afresh.
        self._pool = self._pool or ProcessPoolExecutor(self.count, get_context("spawn"), _start, (self.shared,))
        try:
            yield from self._pool.map(partial(_do, function), jobs, chunksize=min(4, 1 + len(jobs) // 50))
        except BrokenProcessPool:
            raise WorkedError("a worker was killed, perhaps for lack of memory; try again with fewer --jobs") from None
