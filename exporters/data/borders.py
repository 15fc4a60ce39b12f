"""The borders of a sector's polities, as TravellerMap's metadata has them."""

from msgspec.structs import replace

from pipeline import hexes
from pipeline.hexes import Position, SectorAt
from pipeline.model import outlines
from pipeline.model.chart import Border, Polity, Sector
from pipeline.model.notation import NO_CODE, declared_colour, is_colour


def sector_borders(sector: Sector) -> list[Border]:
    """Return the borders of the polities' public territory.

    A polity's imported borders are kept if they enclose exactly its charted hexes. Any others are traced.
    """
    whole_sector = set(hexes.sector_positions(sector.at))
    polities = [
        # A border may run on into the next sector, but not into an uncharted part of this one.
        replace(part, beyond=tuple(each for each in part.beyond if each not in whole_sector))
        for part in map(Polity.public_part, sorted(sector.polities, key=lambda polity: polity.code))
        if not part.hidden
    ]
    imported = [(number, border) for number, polity in enumerate(polities) for border in polity.borders]
    holder, _ = outlines.settle([border for _, border in imported], sector.at)
    enclosed: dict[int, set[Position]] = {}
    for position in holder.keys() & whole_sector:
        enclosed.setdefault(imported[holder[position]][0], set()).add(position)

    held = {position for polity in polities for position in (*polity.hexes, *polity.beyond)}
    borders = []
    for number, polity in enumerate(polities):
        if polity.borders and enclosed.get(number, set()) == set(polity.hexes):
            borders += _recoloured(polity)
        else:
            borders += _traced(polity, held, sector.at)
    return borders


def _recoloured(polity: Polity) -> list[Border]:
    """Return the polity's imported borders, in its new colour if an edit changed that."""
    colours = [dict(border.attributes).get("Color", "") for border in polity.borders]
    if not declared_colour(polity) or polity.colour == next(filter(is_colour, colours), None):
        return list(polity.borders)
    return [
        replace(border, attributes=tuple((dict(border.attributes) | {"Color": polity.colour or ""}).items()))
        for border in polity.borders
    ]


def _traced(polity: Polity, held: set[Position], at: SectorAt) -> list[Border]:
    """Return a border for each piece of the polity, and for each hole that has a hex outside `held`."""
    inside = set(polity.hexes)
    # A piece that lies wholly in the margin is the next sector's to draw.
    pieces = [piece for piece in outlines.pieces(inside.union(polity.beyond)) if piece & inside]
    largest = max(pieces, key=lambda piece: len(piece & inside), default=None)
    look = {"Color": declared_colour(polity) or ""}
    if polity.borders:
        look |= {name: value for name, value in polity.borders[0].attributes if name == "Style"}
    naming = {"Label": polity.name} if polity.code.startswith(NO_CODE) else {"Allegiance": polity.code}

    borders = []
    for piece in pieces:
        label = {"ShowLabel": "false"}
        if piece is largest:
            label = {"LabelPosition": hexes.label(_label_position(piece & inside)), "WrapLabel": "true"}
        borders.append(Border(outlines.trace(piece, at), tuple((naming | look | label).items())))
        # A hole that other polities fill is outlined by their own borders.
        borders += [
            Border(outlines.trace(hole, at), tuple((outlines.HOLE | look).items()))
            for hole in outlines.pieces(outlines.filled(piece) - piece)
            if not hole <= held
        ]
    return borders


def _label_position(positions: set[Position]) -> Position:
    """Return a hex farthest from the rim. TravellerMap's own choice may lie outside the territory."""
    while inner := {position for position in positions if positions.issuperset(hexes.neighbours(position))}:
        positions = inner
    return sorted(positions)[len(positions) // 2]
