"""The names of sectors and subsectors: the referee's, else a source's, else the sky's."""

from collections.abc import Iterable

from pipeline import hexes
from pipeline.hexes import SectorAt, SubsectorAt
from pipeline.model.owner_remarks import four_letters, sector_abbreviation, sector_offset
from pipeline.model.system import System
from pipeline.overlay.space import Space


def sector_name(space: Space, at: SectorAt) -> str:
    if (edit := space.campaign.sectors.get(at)) and edit.name:
        return edit.name
    return source.sector.name if (source := space.campaign.whole_source(at)) else space.sky.names.sector(at)


def subsector_names(space: Space, at: SectorAt) -> dict[str, str]:
    return {letter: name for letter in hexes.LETTERS if (name := _subsector_name(space, (at, letter)))}


def neighbour_names(space: Space, at: SectorAt) -> dict[str, str]:
    """Return the names of the subsectors next door. A frozen sector keeps those that it was frozen with."""
    source, campaign = space.campaign.whole_source(at), space.campaign
    remembered = source.sector.neighbours if source and source.frozen else {}
    columns, rows = range(1, hexes.SECTOR_COLUMNS, 8), range(1, hexes.SECTOR_ROWS, 10)
    outside = [(column, row) for column in columns for row in (0, hexes.SECTOR_ROWS + 1)]
    outside += [(column, row) for column in (0, hexes.SECTOR_COLUMNS + 1) for row in rows]
    names = {}
    for subsector in sorted(hexes.subsector_of(hexes.position_at(at, *each)) for each in outside):
        address = hexes.subsector_address(subsector)
        is_chosen = subsector in campaign.subsectors or subsector in campaign.sources
        if name := (not is_chosen and remembered.get(address)) or _subsector_name(space, subsector):
            names[address] = name
    return names


def owner_abbreviations(space: Space, at: SectorAt, systems: Iterable[System]) -> dict[str, str]:
    """Return the abbreviations of the other sectors that hold these systems' owners. A source's own stay."""
    given = source.sector.abbreviations if (source := space.campaign.whole_source(at)) else {}
    return {
        offset: given.get(offset) or _abbreviation(space, hexes.sector_of(system.owner))
        for system in systems
        if system.owner and (offset := sector_offset(system.owner, system.place))
    }


def _abbreviation(space: Space, at: SectorAt) -> str:
    metadata = source.sector.metadata if (source := space.campaign.whole_source(at)) else None
    return four_letters(sector_abbreviation(sector_name(space, at), metadata))


def _subsector_name(space: Space, subsector: SubsectorAt) -> str | None:
    if (edit := space.campaign.subsectors.get(subsector)) and edit.name:
        return edit.name
    source = space.campaign.sources.get(subsector) or space.campaign.whole_source(subsector[0])
    if source and (name := source.sector.subsectors.get(subsector[1])):
        return name
    if (source and source.whole and not source.fill) or space.campaign.is_left_empty(subsector):
        return None
    return space.sky.names.subsector(*subsector)
