"""The parts of a visit that are about people."""

from typing import Any

from pipeline.charting import Cartographer
from pipeline.hexes import Position
from pipeline.visits.encounters.entered import with_own_patrons, with_own_rumours, with_own_ships
from pipeline.visits.encounters.neighbourhood import Neighbourhood
from pipeline.visits.encounters.news import news
from pipeline.visits.encounters.patrons import patrons
from pipeline.visits.encounters.rumours import rumours
from pipeline.visits.encounters.ships import ships


def encounter_parts(cartographer: Cartographer, position: Position, week: int) -> dict[str, Any]:
    """Return those fields of a Visit. What the players may not see is still there, marked as `hidden`."""
    around = Neighbourhood(cartographer, position, week)
    return {
        "patrons": with_own_patrons(around, patrons(around)),
        "ships": with_own_ships(around, ships(around)),
        "rumours": with_own_rumours(around, rumours(around)),
        "news": tuple(news(around)),
    }
