"""Finding worlds to visit, and visiting them."""

from pipeline import hexes
from pipeline.visits.visiting import visit

CENTRE = hexes.parse_position("1620")


def systems(charter, radius=4):
    return list(filter(None, map(charter.system, hexes.within(CENTRE, radius))))


def weeks(charter, hex_, numbers=range(1, 21)):
    position = hexes.parse_position(hex_) if isinstance(hex_, str) else hex_
    return [visit(charter, position, week) for week in numbers]


def every(part, visits):
    return [each for one in visits for each in getattr(one, part)]
