"""When Python's garbage collector runs. Most of our objects last, so most of its searches are wasted."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """Make this process search young objects less often, and nothing as it exits.

    Old objects are searched about half as often as by default, so a server's memory stays flat.
    """
    gc.set_threshold(20_000, 2, 2)
    atexit.register(gc.freeze)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the collector, which frees all that the block left soon after it resumes.

    A job makes millions of objects that live until it ends, so searching them meanwhile only costs time.
    """
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
