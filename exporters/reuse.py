"""Several formats show the same maps, diagrams and dossiers, so the latest sector's are kept."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from pipeline.model.chart import Sector

Rest = ParamSpec("Rest")
Made = TypeVar("Made")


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
