"""Moving an import's companion stars apart. A file gives their types, and no distances."""

from collections.abc import Callable

from msgspec.structs import replace

from pipeline.dice import Dice
from pipeline.model.hosts import family_of
from pipeline.model.stars import Star
from pipeline.rounding import rounded
from pipeline.sky.stars.orbits import orbit_at

_STEP = 3
_MOST_STEPS = 24


def with_room(
    stars: tuple[Star, ...], sun: Star, is_enough: Callable[[tuple[Star, ...]], bool], dice: Dice
) -> tuple[Star, ...]:
    """Return the stars with those nearest to `sun` moved out until `is_enough`, or unmoved if that fails."""
    moved = stars
    for _ in range(_MOST_STEPS):
        if is_enough(moved):
            for old, new in zip(stars, moved, strict=True):
                if old.orbit and new.orbit and old.orbit != new.orbit:
                    dice.ruled(old.orbit.au, new.orbit.au, f"in AU: {old.id} makes room for the main world")
            return moved
        if len(family_of(moved).stars) < 2:
            break
        moved = _widened(moved, sun, dice)
    return stars


def _widened(stars: tuple[Star, ...], sun: Star, dice: Dice) -> tuple[Star, ...]:
    """Widen the widest orbit on the way from `sun` to the star that comes nearest to it."""
    family = family_of(stars)
    link = min(
        (link for link in family.links[sun.id].values() if link.through), key=lambda link: link.nearest
    )
    on_the_way = {sun.id, *link.through}
    au, mover, host = max(
        (star.orbit.au, star.id, star.orbit.around)
        for star in stars
        if star.orbit and {star.id, star.orbit.around} <= on_the_way
    )
    return tuple(
        replace(star, orbit=orbit_at(dice, star, family.stars[host], rounded(au * _STEP)))
        if star.id == mover
        else star
        for star in stars
    )
