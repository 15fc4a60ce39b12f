"""The steps that make a surface, in order."""

from pipeline.dice import Dice
from pipeline.model.places import Place
from pipeline.model.surface import Surface
from pipeline.sky.surfaces.entries import SurfaceEdits


def roll_surface(place: Place, dice: Dice, style: str, edits: SurfaceEdits | None = None) -> Surface:
    """Return the surface of a solid place, which agrees with its facts and its description.

    `dice` must be fresh, and this place's own. `style` is the name of the local style of names.
    Raises InputError for an edit that cannot hold.
    """
    raise NotImplementedError("surfaces are not rolled yet")
