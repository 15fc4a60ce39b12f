"""A referee's edits of a surface, as the campaign file gives them.

An entry finds its subject by the name on the map, or with `add` makes a new one. A hex is its column and row
on the map, such as "4525", or degrees, such as "12N 40W".
"""

from typing import Annotated

from msgspec import Meta

from pipeline.model.geodesic import CELLS
from pipeline.model.surface import SettlementKind
from pipeline.settings import Name, TomlTable

Hexes = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=CELLS)]


class SettlementEdit(TomlTable, frozen=True):
    name: Name  # or "capital" or "starport", whatever those are called
    add: bool = False
    remove: bool = False
    rename: Name | None = None
    hex: Name | None = None
    kind: SettlementKind | None = None
    people: Annotated[int, Meta(ge=0)] | None = None


class FeatureEdit(TomlTable, frozen=True):
    name: Name
    add: bool = False
    remove: bool = False
    rename: Name | None = None
    hexes: Hexes | None = None  # all that the name is to cover
    kind: Name | None = None


class NationEdit(TomlTable, frozen=True):
    name: Name
    add: bool = False
    remove: bool = False
    rename: Name | None = None
    hexes: Hexes | None = None  # which it gains, from whoever held them
    seat: Name | None = None  # a settlement, which it gains with the country around


class SurfaceEdits(TomlTable, frozen=True):
    """Each list is applied in order, after the ones above it."""

    feature: tuple[FeatureEdit, ...] = ()
    settlement: tuple[SettlementEdit, ...] = ()
    nation: tuple[NationEdit, ...] = ()
