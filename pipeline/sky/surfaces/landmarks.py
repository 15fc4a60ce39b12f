"""Landmarks: small wonders, which a description may name and which any world may have a few of."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from msgspec import Struct, convert

from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.model.geodesic import CELLS, grid
from pipeline.sky.surfaces.globe import Globe, Site
from pipeline.sky.surfaces.relief import Relief
from pipeline.sky.surfaces.sphere import EVERYWHERE, between, grown, highest, lowest, rings, within

_ICE_AND_LAVA = frozenset(("ice-sheet", "glacier", "peaks", "lava"))


class _Landmark(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    stands: Literal["low", "high", "anywhere"]
    cells: int = 1
    terrain: str | None = None
    rolled: tuple[str, ...] = ()  # the kinds of world that may have it unasked


@cache
def _landmarks() -> dict[str, _Landmark]:
    return convert(bundled(__package__, "landmarks.toml"), dict[str, _Landmark])


def roll_landmarks(
    dice: Dice, globe: Globe, relief: Relief, terrain: Sequence[str]
) -> tuple[list[Site], dict[int, str]]:
    """Return the landmarks, any claimed one first, and the terrain that they lay down."""
    table, claim = _landmarks(), globe.claims.get("landmark")
    world = "airless" if not globe.has_air else "dry" if globe.hydrographics <= 3 else "wet"
    options = [key for key, each in table.items() if world in each.rolled and key != claim]
    keys = [
        options.pop(dice.number("landmark", len(options)) - 1)
        for _ in range(between(dice, "landmarks", 1, 3))
    ]
    land = EVERYWHERE - relief.sea - relief.fixed
    covered = {cell for cell in land if terrain[cell] in _ICE_AND_LAVA}
    # Only a claimed landmark may cover what a claim laid down.
    is_bare = not {"cover", "uplands", "lowlands", "shores", "growth", "layout"} & globe.claims.keys()
    sites: list[Site] = []
    laid: dict[int, str] = {}
    for key in [str(claim), *keys] if claim in table else keys:
        landmark = table[key]
        free = land - covered
        if key == claim:
            free = free or land or EVERYWHERE
        elif len(free) < 100:
            break
        at = _position(dice, globe, relief, landmark, free, key == claim)
        cells = sorted(grown(at, landmark.cells, relief.height, free))
        sites.append(Site(landmark.kind, cells, "area" if len(cells) > 1 else "point"))
        if landmark.terrain and (key == claim or is_bare):
            laid |= {cell: landmark.terrain for cell in cells if cell not in relief.sea}
        land -= within(cells, 2)
    return sites, laid


def _position(
    dice: Dice, globe: Globe, relief: Relief, landmark: _Landmark, free: frozenset[int], is_claimed: bool
) -> int:
    if is_claimed and (pole := globe.claims.get("pole")):
        return dice.choose("landmark", rings([0 if pole == "north" else CELLS - 1], 3)[-1])
    neighbours = grid().neighbours
    dry = [cell for cell in free if relief.sea.isdisjoint(neighbours[cell])] if relief.sea else free
    inland = sorted(dry or free)
    pick = {"low": lowest, "high": highest}.get(landmark.stands)
    return dice.choose("landmark", pick(relief.height, len(inland) // 5 + 1, inland) if pick else inland)
