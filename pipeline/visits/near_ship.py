"""This week's visits for the worlds that the ship could soon be at."""

from msgspec.structs import replace

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.charting import Cartographer
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Sector
from pipeline.model.visit import VISITED_JUMPS, NearVisit


def sectors_near_ship(campaign: Campaign) -> set[SectorAt]:
    """Return the sectors that have a hex within two of the ship's longest jumps. Without a stop, none."""
    if not campaign.stops_made:
        return set()
    reach = hexes.within(campaign.stops_made[-1].position, VISITED_JUMPS * campaign.ship.jump)
    return set(map(hexes.sector_of, reach))


def with_visits(cartographer: Cartographer, sector: Sector) -> Sector:
    """Return the sector with all the visits near the ship, even those of other sectors, if it is near too."""
    is_near = sector.at in sectors_near_ship(cartographer.campaign)
    return replace(sector, visits=visits_near_ship(cartographer)) if is_near else sector


def visits_near_ship(cartographer: Cartographer) -> tuple[NearVisit, ...]:
    """Return the visit of each world within two jumps of the ship's last stop, the nearest first."""
    from pipeline.visits.visiting import can_visit, visit  # slow to load, and most builds have no ship

    campaign = cartographer.campaign
    start = campaign.stops_made[-1].position
    jumps = _jumps_from(cartographer, start)
    return tuple(
        NearVisit(jumps[at], visit(cartographer, at), campaign.is_hidden(at))
        for at in sorted(jumps, key=lambda at: (jumps[at], hexes.distance(start, at), at))
        if can_visit(cartographer, at)
    )


def _jumps_from(cartographer: Cartographer, start: Position) -> dict[Position, int]:
    """Return the fewest jumps to each system in reach, going from system to system."""
    jumps = {start: 0}
    for count in range(1, VISITED_JUMPS + 1):
        reached = {end for at in jumps for end in hexes.within(at, cartographer.campaign.ship.jump)}
        jumps |= {at: count for at in reached - jumps.keys() if cartographer.space.occupied[at]}
    return jumps
