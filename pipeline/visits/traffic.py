"""The freight, passengers and mail that wait at a world for each of its neighbours."""

from pipeline import hexes
from pipeline.charting import Cartographer
from pipeline.model.market import Traffic
from pipeline.model.system import System
from pipeline.secrecy.redaction import fields_known
from pipeline.sky.markets.traffic import roll_traffic

_LEAST_REACH = 2


def traffic_from(
    cartographer: Cartographer, start: System, week: int, jump: int | None = None
) -> tuple[Traffic, ...]:
    """Return a row for each system within the jump, or within 2 parsecs, nearest first."""
    reach = max(jump or cartographer.campaign.ship.jump, _LEAST_REACH)
    ends = filter(None, map(cartographer.system, hexes.within(start.place, reach)[1:]))
    box, rules = cartographer.space.sky.box, cartographer.campaign.rules
    return tuple(roll_traffic(box, rules, start, end, week) for end in ends)


def known_traffic(cartographer: Cartographer, start: System, week: int) -> tuple[Traffic, ...]:
    """Return `traffic_from`, for the players only to worlds whose zone and population they know.

    Any other row would either tell them those two facts, or offer freight that the referee does not have.
    """
    campaign, rows = cartographer.campaign, traffic_from(cartographer, start, week)
    if campaign.edition == "referee":
        return rows
    known = {row.to: fields_known(campaign, row.to) for row in rows}
    return tuple(row for row in rows if "zone" in known[row.to] and known[row.to] & {"uwp", "population"})
