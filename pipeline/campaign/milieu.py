"""The sectors that a [[milieu]] entry takes from TravellerMap's data, and the polities that span them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from pipeline.errors import InputError
from pipeline.model.allegiances import is_t5_allegiance, standard_allegiance
from pipeline.model.chart import Polity, Sector, new_id
from pipeline.model.notation import NO_CODE, declared_colour
from pipeline.readers.milieu import ListedSector, find_index, read_index
from pipeline.text import slug

_CAPITAL = "Cx"  # Cs and Cp mark the seat of a sector or a subsector, and not of a whole polity


def taken_sectors(
    source: Path, wanted: Sequence[str] | None, rings: int
) -> list[tuple[ListedSector, str | None]]:
    """Return the wanted sectors, or all, and the rings round them, each with the name for its folder.

    A sector whose name is missing, or not its alone, gets None. Raises InputError.
    """
    listed = read_index(index := find_index(source))
    with_worlds = {each.at: each for each in listed if each.data}
    if not with_worlds:
        raise InputError(f"{index}: names no file of worlds.")
    centres = list(with_worlds) if wanted is None else [_found(text, listed, index).at for text in wanted]
    slugs = Counter(slug(each.names[0]) for each in with_worlds.values() if each.names)
    return [
        (each, each.names[0] if each.names and slugs[slug(each.names[0])] == 1 else None)
        for (x, y), each in with_worlds.items()
        if any(max(abs(x - across), abs(y - down)) <= rings for across, down in centres)
    ]


def _found(text: str, listed: Sequence[ListedSector], index: Path) -> ListedSector:
    """Return the sector with this name, abbreviation or position, in any letter case. Raises InputError."""
    key = " ".join(text.split()).casefold().replace(", ", ",")
    matches = [each for each in listed if key in map(str.casefold, _aliases(each))]
    # Several may have gone by one name, and then it means the sector that has it first.
    matches = [each for each in matches if _aliases(each)[0].casefold() == key] or matches
    usable = [each for each in matches if each.data]
    if len(usable) == 1:
        return usable[0]
    if usable:
        positions = " or ".join(f'"{_aliases(each)[-1]}"' for each in usable)
        raise InputError(f'sectors: several are called "{text}". Write {positions}.')
    if matches:
        raise InputError(f'sectors: {index} has no worlds for "{text}", only its name.')
    close = get_close_matches(text.title(), [name for each in listed if each.data for name in each.names], 1)
    advice = f'Did you mean "{close[0]}"?' if close else 'Give a name, an abbreviation or "x,y".'
    raise InputError(f'sectors: {index} has no sector "{text}". {advice}')


def _aliases(listed: ListedSector) -> list[str]:
    return [*listed.names, *filter(None, [listed.abbreviation]), f"{listed.at[0]},{listed.at[1]}"]


def with_shared_polities(sector: Sector) -> Sector:
    """Return a milieu's sector, with each polity under the id that it has in every other."""
    return replace(sector, polities=tuple(_shared(polity, sector) for polity in sector.polities))


def _shared(polity: Polity, sector: Sector) -> Polity:
    """A T5 code means one polity, whatever its borders are labelled. Any other goes by its name too."""
    origin: object = "milieu", polity.name, sector.at if polity.code.startswith(NO_CODE) else None
    if is_t5_allegiance(polity.code) and (known := standard_allegiance(polity.code)):
        origin = "milieu"
        if any(("Label", polity.name) in border.attributes for border in polity.borders):
            polity = replace(polity, name=known.name, standard=True)
    is_seat = polity.capital and _CAPITAL in sector.by_place[polity.capital].remarks
    return replace(polity, id=new_id(polity.code, origin), capital=polity.capital if is_seat else None)


def merged_polities(parts: Iterable[Polity]) -> dict[str | None, Polity]:
    """Return each polity by its id, with the first name and colour that a file gives it, and its capital."""
    by_id = defaultdict(list)
    for part in parts:
        by_id[part.id].append(part)
    polities = {}
    for polity_id, same in by_id.items():
        capitals = [part.capital for part in same if part.capital]
        polities[polity_id] = replace(
            next((part for part in same if not part.standard), same[0]),
            colour=next(filter(None, map(declared_colour, same)), same[0].colour),
            capital=capitals[0] if len(capitals) == 1 else None,
        )
    return polities
