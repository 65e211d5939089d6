"""Spreading work over the cores. The results, and their order, never depend on how many."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_work: list[Callable[[Any], Any]] = []  # in a worker, the function that it was started with


def cores() -> int:
    """LINQUIZ_JOBS, or else all that this process may use."""
    if (asked := os.environ.get("LINQUIZ_JOBS", "")).isdecimal():
        return max(1, int(asked))
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def parallel_map(
    work: Callable[[Item], Result], items: Sequence[Item], *, share: int
) -> Iterator[Result]:
    """`map`, with a process for each `share` items, since starting one has a price.

    The first item is done here, so that forked workers inherit what it imported and cached.
    """
    workers = min(cores(), len(items) // share, 32)
    if workers < 2:
        yield from map(work, items)
        return
    from concurrent.futures import ProcessPoolExecutor

    first = work(items[0])
    gc.freeze()  # or each worker's collector would touch, and so copy, all that it inherits
    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(work,))
    try:
        chunk = max(1, min(share, len(items) // (8 * workers)))
        rest = pool.map(_do, items[1:], chunksize=chunk)
        yield first
        yield from rest
    finally:
        pool.shutdown(cancel_futures=True)
        gc.unfreeze()


def _start(work: Callable[[Any], Any]) -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def leave_with_parent() -> None:
        # Or a killed command's workers would go on writing, and holding the folder's lock.
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=leave_with_parent, daemon=True).start()
    _work.append(work)


def _do(item: Any) -> Any:
    return _work[0](item)
