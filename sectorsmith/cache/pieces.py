"""Pieces: the pictures and pages that `exporters.reuse.remembered` marks, kept by what each was made from."""

from collections.abc import Callable
from functools import lru_cache
from types import GenericAlias
from typing import Any, get_type_hints

from pipeline.facts.needs import without_system_details
from pipeline.model.chart import Sector
from pipeline.model.system import System
from sectorsmith.cache.store import Digest, Store, digest_of


class Pieces:
    """The `exporters.reuse.Memory` of one format in one folder."""

    def __init__(self, store: Store) -> None:
        self.used: list[Digest] = []  # so that the store keeps them
        self._store = store
        self._latest: dict[type, tuple[Sector | System, Digest]] = {}

    def recall(self, make: Callable[..., Any], arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        """Return what `make` returns for these arguments, from the store if it is there."""
        values = [self._digest(each) if isinstance(each, Sector | System) else each for each in arguments]
        name = digest_of(make.__module__, make.__qualname__, values, named)
        if saved := self._store.read(name, _saved_type(make)):
            made, within = saved
            self.used += within
        else:
            first = len(self.used)
            made = make(*arguments, **named)
            self._store.write(name, (made, self.used[first:]))
        self.used.append(name)
        return made

    def without_details(self, sector: Sector) -> Sector:
        return without_system_details(sector)

    def _digest(self, value: Sector | System) -> Digest:
        """Return a digest. The latest of each type is kept, since both are large and have many pieces."""
        latest = self._latest.get(type(value))
        if not (latest and latest[0] is value):
            latest = self._latest[type(value)] = value, digest_of(value)
        return latest[1]


@lru_cache
def _saved_type(make: Callable[..., Any]) -> Any:
    """Return the type of a piece as it is stored: the result, and the pieces that went into it."""
    return GenericAlias(tuple, (get_type_hints(make)["return"], list[Digest]))
