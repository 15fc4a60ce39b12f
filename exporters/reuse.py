"""Making a costly picture or page only once: for all the formats of a run, and from one run to the next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from exporters.options import Options
from pipeline.model.chart import Sector

Rest = ParamSpec("Rest")
Made = TypeVar("Made")


class Memory(Protocol):
    """What a build lends to the exporters. Without one, they make everything afresh."""

    def recall(self, make: Callable[..., Any], arguments: tuple[Any, ...], named: dict[str, Any]) -> Any: ...

    def without_details(self, sector: Sector) -> Sector: ...


_memory: ContextVar[Memory | None] = ContextVar("memory", default=None)


@contextmanager
def remembering_in(memory: Memory) -> Iterator[None]:
    """Keep the results of `remembered` functions in `memory`, for the length of the block."""
    token = _memory.set(memory)
    try:
        yield
    finally:
        _memory.reset(token)


def remembered(make: Callable[Rest, Made]) -> Callable[Rest, Made]:
    """Return `make`, changed to take its result from the build's cache when its arguments are the same.

    It must read nothing but its arguments and our own files. They and its declared result must be plain
    values, tuples, dictionaries or structs. The less that it is given, the longer its result lasts.
    """

    @wraps(make)
    def recalled(*arguments: Rest.args, **named: Rest.kwargs) -> Made:
        memory = _memory.get()
        return cast(Made, memory.recall(make, arguments, named)) if memory else make(*arguments, **named)

    return recalled


def as_maps_read(sector: Sector, options: Options) -> Sector:
    """Return the sector to give a `remembered` function that draws its maps.

    Unless they show globes, it lacks its systems' bodies, prose and places, which change most often.
    """
    memory = _memory.get()
    return memory.without_details(sector) if memory and options.view != "globes" else sector


def once_per_sector(
    make: Callable[Concatenate[Sector, Rest], Made],
) -> Callable[Concatenate[Sector, Rest], Made]:
    """Return `make`, changed to repeat its last result for equal arguments. Callers must not change it.

    `functools.lru_cache` will not do, because a sector holds dictionaries and so has no hash.
    """
    last: tuple[object, Made] | None = None

    @wraps(make)
    def shared(sector: Sector, /, *rest: Rest.args, **named: Rest.kwargs) -> Made:
        nonlocal last
        arguments = sector, rest, named
        if last is None or last[0] != arguments:
            last = None  # so that two sectors' results are never held at once
            last = arguments, make(sector, *rest, **named)
        return last[1]

    return shared
