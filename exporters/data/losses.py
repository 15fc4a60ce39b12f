"""What a format cannot hold of a sector, in plain sentences."""

from collections.abc import Callable, Iterator

from exporters.data import sec, twodsix
from exporters.data.cells import Cells, other_columns, worlds_with_cells, written_codes
from pipeline.errors import first_few
from pipeline.model import notation, owner_remarks
from pipeline.model.chart import Sector
from pipeline.model.system import UNLETTERED_BASES, System

WorldTest = Callable[[System, Cells], object]

_WORLDS_NAMED = 5
_PYROUTE_LAW = "0123456789ABCDEFGHIJKX?"

# Each check is what is lost, and the test for a world that loses it.
_SECRETS: dict[str, WorldTest] = {
    "the mark of a hidden system, which is written like any other": lambda system, _: system.hidden,
    "secret bases, which are left out": lambda system, _: system.secret_bases,
}
_BEYOND_T5: dict[str, WorldTest] = {
    "notes and secrets": lambda system, _: system.note or system.secret,
    "descriptions, hooks and oddities": lambda system, _: (
        system.description or system.hook or system.oddities
    ),
    "planets, moons and orbits": lambda system, _: system.bodies or system.zones_au or system.travel,
    "the masses and orbits of stars": lambda system, _: any(star.mass or star.orbit for star in system.stars),
    "Mneme tech levels and climates": lambda system, _: system.tech or system.climate,
    **_SECRETS,
    "stars that T5 lacks, or their order; the nearest that it accepts is written": lambda system, _: (
        "stars" not in system.verbatim
        and notation.t5_stars(types := tuple(star.type for star in system.stars)) != " ".join(types)
    ),
    "trade codes that are not T5's; T5's are written": lambda system, _: (
        set(system.trade_codes) - set(written_codes(system))
    ),
    "whether there is a gas giant, without a count of them": lambda system, _: (
        system.gas_giants is None and system.has_gas_giant is not None
    ),
    "bases that T5 has no letter for": lambda system, _: set(system.bases) & set(UNLETTERED_BASES),
    "an unknown zone, which is written as green": lambda system, cells: not (system.zone or cells["Zone"]),
}
_OWN_RU: dict[str, WorldTest] = {
    "an RU that does not follow from Ex": lambda system, _: system.verbatim.get("ex")
}
_SHORT_ALLEGIANCE: dict[str, WorldTest] = {
    "allegiance codes of other than two characters, which are cut or left out": lambda system, _: (
        system.allegiance not in (None, sec.short_allegiance(system.allegiance))
    ),
}
_EXTENSIONS: dict[str, WorldTest] = {
    "Ix, Ex and Cx": lambda _, cells: cells["{Ix}"] or cells["(Ex)"] or cells["[Cx]"],
    "nobility": lambda _, cells: cells["Nobility"],
    "W, the number of worlds": lambda _, cells: cells["W"],
    **_OWN_RU,
}
_WORLD_CHECKS: dict[str, dict[str, WorldTest]] = {
    "tab": _BEYOND_T5,
    "column": _BEYOND_T5 | _OWN_RU,
    "sec": {
        **_BEYOND_T5,
        **_EXTENSIONS,
        **_SHORT_ALLEGIANCE,
        "bases that no single letter stands for": lambda system, cells: (
            notation.bases_of_sec(sec.base_letter(system), system.allegiance) != cells["Bases"]
        ),
        "names that read as padding or a placeholder": lambda system, cells: (
            notation.sec_name(cells["Name"], system.hex) != cells["Name"]
        ),
        "zones that have no letter": lambda _, cells: cells["Zone"] not in notation.ZONES,
    },
    "twodsix": {
        **_EXTENSIONS,
        **_SHORT_ALLEGIANCE,
        **_SECRETS,
        f"a size that is unknown or above G, which is written as {twodsix.MEAN_SIZE}": lambda system, _: (
            system.uwp[1] not in twodsix.SIZES
        ),
        f"names of more than {twodsix.NAME_WIDTH} characters, which are cut": lambda _, cells: (
            len(cells["Name"]) > twodsix.NAME_WIDTH
        ),
        "bases other than naval, scout and pirate, or all three": lambda system, _: (
            set(system.bases) - twodsix.BASES.get(twodsix.base_letter(system), set())
        ),
        "an unknown count of gas giants, which is written as 0, or as 1 if there is one": lambda system, _: (
            system.gas_giants is None
        ),
        "stars, remarks, notes and planets": lambda system, _: (
            system.stars or system.remarks or system.owner or system.note or system.secret or system.bodies
        ),
    },
}


def _travellermap_drops(system: System, cells: Cells) -> bool:
    return not (
        notation.T5_UWP.fullmatch(system.uwp)
        and notation.T5_PBG.fullmatch(system.pbg)
        and set(cells["Bases"]) <= set("CDEFHIKMNORSTVWX")
        and set(cells["Nobility"]) <= set("BcCDeEfFGH")
        and cells["Zone"] in notation.ZONES
    )


def _owner_has_offset(system: System, cells: Cells) -> bool:
    offset = system.owner and owner_remarks.sector_offset(system.owner, system.place)
    return bool(offset) and f"{owner_remarks.PREFIX}{offset}-" in cells["Remarks"]


# What a format does hold, but a tool that loads it cannot read.
_TRAVELLERMAP: dict[str, WorldTest] = {
    "keeps odd digits or letters for which TravellerMap drops a world": _travellermap_drops
}
_PYROUTE: dict[str, WorldTest] = {
    "keeps a law level above K, for which PyRoute skips a world": lambda system, _: (
        system.uwp[6] not in _PYROUTE_LAW
    ),
    "names an owner's sector by its offset, which PyRoute cannot read": _owner_has_offset,
}
_TOOL_CHECKS = {"tab": _TRAVELLERMAP, "column": _TRAVELLERMAP | _PYROUTE}


def losses(sector: Sector, format_name: str) -> list[str]:
    """Return a sentence for each kind of fact that the format loses. Only data formats have any."""
    return list(_losses(sector, format_name))


def _losses(sector: Sector, name: str) -> Iterator[str]:
    if name == "graphml":
        yield "graphml holds only each world's main facts, and the jumps between worlds."
    elif name == "trade":
        yield "trade holds only trading pairs" + ("." if sector.trade else ", and this sector has none.")
    elif name == "xml":
        yield from _metadata_losses(sector)
    elif name in _WORLD_CHECKS:
        worlds = worlds_with_cells(sector)
        for what, test in _WORLD_CHECKS[name].items():
            if where := _hexes_where(worlds, test):
                yield f"{name} cannot hold {what} ({where})."
        columns = other_columns([cells for _, cells in worlds])
        if columns and name not in ("tab", "column"):
            yield f"{name} cannot hold the extra columns: {', '.join(columns.values())}."
        yield from _sector_losses(sector, name)
        for what, test in _TOOL_CHECKS.get(name, {}).items():
            if where := _hexes_where(worlds, test):
                yield f"{name} {what} ({where})."


def _hexes_where(worlds: list[tuple[System, Cells]], test: WorldTest) -> str:
    """Return the first few hexes that meet the test and a count of the rest, or nothing if none does."""
    return first_few([system.hex for system, cells in worlds if test(system, cells)], _WORLDS_NAMED)


def _sector_losses(sector: Sector, name: str) -> Iterator[str]:
    has_comments = name in ("column", "sec")
    in_xml = {
        "the sector's position": not has_comments and sector.at != (0, 0),
        "subsector names": not has_comments and sector.subsectors,
        "the names of polities": not has_comments and any(map(notation.is_declared, sector.polities)),
        "borders": any(polity.public_part().hexes for polity in sector.polities),
        "routes": sector.routes,
        "labels": sector.labels,
        "credits and other metadata": sector.metadata and sector.metadata.elements,
    }
    if lost := [what for what, present in in_xml.items() if present]:
        yield f"{name} cannot hold what goes in the xml file: {', '.join(lost)}."
    if not has_comments and sector.metadata and sector.metadata.comments:
        yield f"{name} cannot hold the file's comments."
    if any(polity.hidden_part().hexes for polity in sector.polities):
        yield f"{name} cannot hold hidden territory."
    if sector.trade:
        yield f"{name} cannot hold trading pairs."


def _metadata_losses(sector: Sector) -> Iterator[str]:
    if sector.systems:
        yield "xml holds no worlds: keep a tab, column or sec file beside it."
    if any(polity.government for polity in sector.polities):
        yield "xml cannot hold the governments of polities."
    if secret := sorted({polity.name for polity in sector.polities if polity.hidden or polity.hidden_hexes}):
        yield f"xml cannot hold hidden territory, which gets no border ({', '.join(secret)})."
    for what, items in ("route", sector.routes), ("label", sector.labels):
        if any(item.hidden for item in items):
            yield f"xml cannot hold the mark of a hidden {what}, which is written like any other."
    if sector.trade or any(route.credits for route in sector.routes):
        yield "xml cannot hold trading pairs, or the volume of trade on a route."
