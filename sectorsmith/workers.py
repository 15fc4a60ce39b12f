"""Spreading jobs over processes."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from sectorsmith.collector import collect_seldom

Job = TypeVar("Job")
Result = TypeVar("Result")

_work: Callable[[Any], Any]  # in a worker: what to do with each job


class WorkerLostError(OSError):
    """A worker process died without reporting why."""


def in_processes(work: Callable[[Job], Result], jobs: Sequence[Job], count: int) -> Iterator[Result]:
    """Yield the result of each job as it finishes, using at most `count` processes.

    If one job fails or the user interrupts, the rest are stopped at once. Raises WorkerLostError if a process
    dies.
    """
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
    from multiprocessing import active_children, get_context

    # Spawned everywhere, as Windows and macOS must, so that every platform runs the same code.
    with ProcessPoolExecutor(min(count, len(jobs)), get_context("spawn"), _start_worker, (work,)) as pool:
        try:
            with _interrupts_ignored():  # workers inherit this, so a Ctrl-C while they start reaches only us
                futures = [pool.submit(_run_job, job) for job in jobs]
            for future in as_completed(futures):
                yield future.result()
        except BaseException as error:
            for child in active_children():
                child.kill()
            if isinstance(error, BrokenExecutor):
                raise WorkerLostError(
                    "a worker process died, perhaps for lack of memory. Nothing was changed. "
                    "Run it again, with fewer --jobs if it happens again."
                ) from error
            raise


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Ignore Ctrl-C for the length of the block. Only the main thread is able to."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    """End this worker as soon as the process that started it ends, even if that one was killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run_job(job: Any) -> Any:
    # What a job leaves is freed before the next, and so after the last not at all.
    gc.disable()
    gc.collect(generation=0)  # which holds all that the last job made
    return _work(job)
