"""Reading each `source`, and moving what it holds to where the campaign puts it."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pipeline import hexes
from pipeline.campaign.campaign import Source
from pipeline.campaign.entries import SectorEntry, SubsectorEntry
from pipeline.campaign.merging import Merger
from pipeline.errors import InputError, blamed_on
from pipeline.hexes import Position, SectorAt, SubsectorAt
from pipeline.model import history_json
from pipeline.model.chart import Polity, Sector
from pipeline.model.notation import is_placeholder_name

if TYPE_CHECKING:
    from pipeline.readers.milieu import ListedSector
    from pipeline.readers.sector_file import Reading

_SECTORS_KEPT = 25  # of a milieu: the build charts squares of four, and looks into those round them


def read_sources(merger: Merger) -> dict[SubsectorAt, Source]:
    """The source of each imported subsector. Its own entry beats its sector's. Raises InputError."""
    sources: dict[SubsectorAt, Source] = {}
    sectors = merger.sectors
    of_a_milieu = [at for at, listed in merger.listed.items() if sectors[at].source == str(listed.data)]
    for at, sector in sectors.items():
        if sector.source and at not in of_a_milieu:
            source = _read(sector, at, None, merger)
            sources |= {(at, letter): source for letter in source.sector.charted}
    # These come second, so that a frozen sector has the first word on a polity that it shares with them.
    for at, source in _milieu_sources(of_a_milieu, merger).items():
        sources |= {(at, letter): source for letter in hexes.LETTERS}
    for (at, letter), subsector in merger.subsectors.items():
        if subsector.source:
            sources[at, letter] = _read(subsector, at, letter, merger)
        elif (whole := sources.get((at, letter))) and _rolls_anew(subsector, letter, whole):
            del sources[at, letter]
    return sources


class _MilieuFile(Struct, frozen=True, eq=False):
    """One sector of a milieu, which is read when it is called."""

    listed: "ListedSector"
    entry: SectorEntry

    def __call__(self) -> Sector:
        return _read_listed(self)[0]


@lru_cache(maxsize=_SECTORS_KEPT)
def _read_listed(file: _MilieuFile) -> tuple[Sector, list[str]]:
    from pipeline.campaign.milieu import with_shared_polities

    reading = _reading(file.entry, file.listed)
    (left, top), (new_left, new_top) = (
        hexes.subsector_origin(at, "A") for at in (reading.sector.at, file.listed.at)
    )
    moved = _moved(reading.sector, file.listed.at, new_left - left, new_top - top)
    return with_shared_polities(moved), reading.warnings


def _milieu_sources(taken: list[SectorAt], merger: Merger) -> dict[SectorAt, Source]:
    """Read each sector to check it and to learn its polities, and keep only the way to read it again."""
    if not taken:
        return {}
    from pipeline.campaign.milieu import merged_polities

    entries = merger.sectors
    files = {at: _MilieuFile(merger.listed[at], entries[at]) for at in taken}
    parts = {}
    for at, file in files.items():
        with blamed_on(f"{merger.origins[file.entry.source]}.source"):
            sector, warnings = _read_listed(file)
        merger.warnings += warnings
        parts[at] = [replace(polity, hexes=(), beyond=(), borders=()) for polity in sector.polities]
    polities = merged_polities(part for each in parts.values() for part in each)
    return {
        at: Source(
            file,
            tuple(polities[part.id] for part in parts[at]),
            whole=True,
            frozen=False,
            fill=bool(file.entry.fill),
            has_past=bool(file.entry.history),
        )
        for at, file in files.items()
    }


def _rolls_anew(entry: SubsectorEntry, letter: str, source: Source) -> bool:
    """Return whether the entry replaces that part of the source. A frozen one yields only to a new count."""
    if source.frozen:
        return bool(entry.reroll) and entry.reroll != source.sector.rerolls.get(letter)
    return bool(entry.reroll or entry.density)


def _read(entry: SectorEntry | SubsectorEntry, at: SectorAt, letter: str | None, merger: Merger) -> Source:
    with blamed_on(f"{merger.origins[entry.source]}.source"):
        found, warnings, frozen, _ = _reading(entry)
        own_letter = _letter_in_file(found, letter, entry) if letter else "A"
    merger.warnings += [warning for warning in warnings if warning not in merger.warnings]
    left, top = hexes.subsector_origin(found.at, own_letter)
    new_left, new_top = hexes.subsector_origin(at, letter or "A")
    if letter:
        name = found.subsectors.get(own_letter)
        positions = tuple(hexes.sector_positions(found.at, own_letter))
        found = replace(found, places=positions, subsectors={letter: name} if name else {})
    moved = _moved(found, at, new_left - left, new_top - top)
    file = Path(str(entry.source))
    history, history_path = None, file.with_name(history_json.file_name(file.stem))
    if frozen and entry.history is not False and history_path.is_file():
        from pipeline.readers.history_file import read_history

        with blamed_on(f"{merger.origins[entry.source]}.source"):
            history = read_history(history_path, (new_left - left, new_top - top))
    has_past = bool(entry.history or history)
    return Source(moved, moved.polities, letter is None, frozen, bool(entry.fill), has_past, history)


def _reading(entry: SectorEntry | SubsectorEntry, listed: "ListedSector | None" = None) -> "Reading":
    """Read an entry's file by its keys. For `fill`, a placeholder for a name is a blank."""
    from pipeline.readers.hints import parse_hints
    from pipeline.readers.sector_file import read_sector

    hints = parse_hints(entry.columns, entry.base_letters, entry.sheet)
    reading = read_sector(Path(str(entry.source)), bool(entry.skip_bad), listed, hints)
    if not entry.fill or reading.frozen:
        return reading
    systems = tuple(
        replace(system, name=None) if is_placeholder_name(system.name or "", system.hex) else system
        for system in reading.sector.systems
    )
    return reading._replace(sector=replace(reading.sector, systems=systems))


def _letter_in_file(found: Sector, letter: str, entry: SectorEntry | SubsectorEntry) -> str:
    """Return which of the file's subsectors to take: its only one, or else the one with this letter."""
    filled = {hexes.letter_of(system.place) for system in found.systems} or set(found.charted)
    if len(filled) == 1:
        return filled.pop()
    if letter not in found.charted:
        raise InputError(f"{entry.source} has no subsector {letter}, only {found.charted}.")
    return letter


def _moved(sector: Sector, at: SectorAt, across: int, down: int) -> Sector:
    inside = set(sector.places)

    def shift(position: Position) -> Position:
        return position[0] + across, position[1] + down

    def shift_any(position: Position | None) -> Position | None:
        return position and shift(position)

    def split(*territory: Position) -> tuple[tuple[Position, ...], tuple[Position, ...]]:
        """Return the hexes inside the moved area, and those outside it."""
        return (
            tuple(shift(each) for each in territory if each in inside),
            tuple(shift(each) for each in territory if each not in inside),
        )

    def moved_polity(polity: Polity) -> Polity:
        own, beyond = split(*polity.hexes, *polity.beyond)
        apparent, apparent_beyond = split(*polity.apparent_hexes, *polity.apparent_beyond)
        return replace(
            polity,
            id=None if across or down else polity.id,  # a copy elsewhere is another polity
            capital=shift_any(polity.capital),
            hexes=own,
            beyond=beyond,
            contested=split(*polity.contested)[0],
            hidden_hexes=tuple(map(shift, polity.hidden_hexes)),
            apparent_hexes=apparent,
            apparent_beyond=apparent_beyond,
        )

    return replace(
        sector,
        at=at,
        places=tuple(map(shift, sector.places)),
        neighbours=sector.neighbours if at == sector.at else {},
        systems=tuple(
            replace(system, place=shift(system.place), owner=shift_any(system.owner))
            for system in sector.systems
            if system.place in inside
        ),
        polities=tuple(map(moved_polity, sector.polities)),
        labels=tuple(
            replace(label, place=shift(label.place)) for label in sector.labels if label.place in inside
        ),
        **{
            part: tuple(
                replace(link, start=shift(link.start), end=shift(link.end))
                for link in getattr(sector, part)
                if link.start in inside or link.end in inside
            )
            for part in ("routes", "trade")
        },
    )
