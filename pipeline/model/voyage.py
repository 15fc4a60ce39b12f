"""The crew's ship, and its log."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from pipeline import limits
from pipeline.hexes import Position
from pipeline.model.fuel import Refuel

WEEKS_A_JUMP = 2  # one in jump, and one in port
_TRACK_MARGIN = 3  # hexes; a map draws the track less far than this from the straight way

_Count = Annotated[int, Meta(ge=0, le=limits.TONS)]
_Credits = Annotated[int, Meta(ge=0, le=limits.CREDITS)]


class Ship(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The campaign file's `[ship]`."""

    name: Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)] | None = None
    tons: Annotated[int, Meta(ge=1, le=limits.TONS)] = 200
    jump: Annotated[int, Meta(ge=1, le=limits.JUMP)] = 2  # if the file gives none, `network.jump`
    cargo: _Count = 80
    staterooms: _Count = 0  # free for passengers
    low_berths: _Count = 0
    monthly_cost: _Credits = 0
    broker: Annotated[int, Meta(ge=-limits.BROKER, le=limits.BROKER)] = 0  # the DM to every price
    credits: _Credits | None = None  # None sets no limit to what the crew can buy
    refuel: Refuel = "any"
    mail: bool = False  # it has a mail contract


class Stop(Struct, frozen=True):
    """One entry of the crew's log."""

    week: int
    position: Position
    note: str | None = None
    secret: str | None = None
    name: str | None = None  # of the system there. A chart fills in this and the next two.
    in_deep_space: bool = False
    hidden: bool = False  # it is after the present week, or at a hidden system


class Voyage(Struct, frozen=True, kw_only=True):
    """The whole log. Every chart of a campaign has the same one, wherever the stops are."""

    ship: Ship
    week: int  # the present
    stops: tuple[Stop, ...] = ()

    @property
    def present_stop(self) -> Stop | None:
        """Where the ship is: the last stop up to the present week."""
        return next((stop for stop in reversed(self.stops) if stop.week <= self.week), None)

    def comes_near(self, top_left: Position, bottom_right: Position) -> bool:
        """Return whether a map of this rectangle of hexes may show any of the track."""
        positions = [stop.position for stop in self.stops]
        return any(
            all(
                min(start, end) - _TRACK_MARGIN <= last and max(start, end) + _TRACK_MARGIN >= first
                for start, end, first, last in zip(*leg, top_left, bottom_right, strict=True)
            )
            for leg in pairwise([*positions[:1], *positions])
        )
