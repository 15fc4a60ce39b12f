"""What the steps that roll one place may draw on."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec import Struct

from pipeline.dice import Dice
from pipeline.model.bodies import Body
from pipeline.model.system import System
from pipeline.sky.places.entries import PlaceEdit
from pipeline.sky.places.figures import PlaceClaims
from pipeline.tables import Table
from pipeline.uwp import Profile

T = TypeVar("T")

# Gives fresh dice for a place's id, one of its parts and a count of rerolls. The whole system's id is empty.
PlaceDice = Callable[[str, str, int], Dice]


class Context(Struct, frozen=True):
    id: str
    system: System
    world: Profile  # the main world's
    body: Body  # the place itself, or the planet whose moon it is
    flux: float  # the light that it gets, where Earth gets 1
    claims: PlaceClaims
    edit: PlaceEdit  # empty if the referee gave none
    tables: Mapping[str, Table]
    all_dice: PlaceDice

    @property
    def main_body(self) -> Body:
        return next(body for body in self.system.bodies if body.main)

    def dice(self, part: str) -> Dice:
        return self.all_dice(self.id, part, self.edit.rerolls_of(part))


def given_or(given: T | None, rolled: T) -> T:
    return rolled if given is None else given
