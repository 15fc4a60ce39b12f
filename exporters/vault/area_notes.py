"""The notes that gather worlds: a subsector's, a sector's, a polity's, and the home note."""

from collections.abc import Iterable, Iterator, Sequence

from exporters.dossier.key import key_sections
from exporters.dossier.parts import Item
from exporters.dossier.totals import population, secrecy, total_items
from exporters.dossier.world_rows import WORLD_COLUMNS, world_row
from exporters.hidden import tagged
from exporters.polities import PolitySummary, polities_among
from exporters.totals import Totals, by_subsector
from exporters.vault import markdown
from exporters.vault.markdown import Property, link, plain
from exporters.vault.own_notes import OWN_FOLDER, own_note_link
from exporters.vault.paths import HOME, KEY, OVERVIEW, VOYAGE, NotePaths, code_as_stem, coordinates
from exporters.vault.sections import section_blocks
from pipeline import hexes
from pipeline.model.chart import Polity, Sector
from pipeline.model.system import System

Note = tuple[str, bytes]


def subsector_note(sector: Sector, letter: str, systems: Sequence[System], paths: NotePaths) -> Note:
    name, totals = sector.subsector_name(letter), Totals.of(systems)
    path = paths.subsector(sector.at, letter, name)
    rows = []
    for system in systems:
        cells = dict(zip(WORLD_COLUMNS, map(plain, world_row(system)), strict=True))
        cells["World"] = tagged(link(system.title, paths.world(system.place) or "", path), system.hidden)
        rows.append(list(cells.values()))
    blocks = [
        f"# {plain(name)}",
        f"Subsector {letter} of {link(sector.name, paths.sector(sector), path)}",
        own_note_link("Subsector", coordinates(sector.at), letter),
        _item_list(total_items(totals)),
        markdown.picture(f"Map of {name}", paths.image(sector.at, letter), path),
        *_headed_table("Worlds", WORLD_COLUMNS, rows),
        *_polity_table(polities_among(systems, sector), paths, path),
    ]
    properties = {**_named("subsector", name, totals), "letter": letter, "sector": sector.name}
    return path, markdown.note(properties, blocks)


def sector_note(sector: Sector, paths: NotePaths) -> Note:
    path, totals = paths.sector(sector), Totals.of(sector.systems)
    rows = []
    for letter, systems in by_subsector(sector).items():
        name = sector.subsector_name(letter)
        target = paths.subsector(sector.at, letter, name)
        rows.append([letter, link(name, target, path), *_total_cells(Totals.of(systems))])
    blocks = [
        f"# {plain(sector.name)}",
        f"Sector {coordinates(sector.at)} · {link('Home', HOME, path)}",
        link("History and relations", paths.history(sector.at), path) if sector.history else "",
        own_note_link("Sector", coordinates(sector.at)),
        _item_list(total_items(totals)),
        markdown.picture(f"Map of {sector.name}", paths.image(sector.at, "Sector"), path),
        *_headed_table("Subsectors", ("Letter", "Subsector", "Systems", "Population"), rows),
        *_polity_table(polities_among(sector.systems, sector), paths, path),
    ]
    return path, markdown.note(
        {**_named("sector", sector.name, totals), "at": coordinates(sector.at)}, blocks
    )


def polity_note(summary: PolitySummary, paths: NotePaths, history: Iterable[str] = ()) -> Note:
    polity, totals = summary.polity, summary.totals
    path = paths.polity(polity)
    items = [f"- **Government:** {plain(polity.government)}"] if polity.government else []
    if polity.capital:
        target = paths.world(polity.capital)
        title = summary.capital_title or hexes.address(polity.capital)
        items.append(f"- **Capital:** {link(title, target, path) if target else f'at {title}'}")
    chief = [
        [
            link(each.title, paths.world(each.position) or "", path),
            hexes.address(each.position),
            population(each),
        ]
        for each in totals.chief_worlds
    ]
    claimed = [
        [link(title, paths.world(at) or "", path), hexes.address(at)] for at, title in summary.claimed.items()
    ]
    subsectors = [
        f"- {link(name, paths.subsector(*at, name), path)} ({hexes.subsector_address(at)})"
        for at, name in summary.subsectors.items()
    ]
    blocks = [
        f"# {plain(polity.name)}",
        f"Polity {plain(polity.code)} · {link('Home', HOME, path)}",
        own_note_link("Polity", code_as_stem(polity)),
        markdown.callout("danger", "Referee's secret", [words]) if (words := secrecy(summary)) else "",
        "\n".join([*items, _item_list(total_items(totals))]),
        "Figures count only the worlds in this vault. Each links here, so the backlinks list them all.",
        *_headed_table("Chief worlds", ("World", "Hex", "Population"), chief),
        *_headed_table("Worlds that it claims in secret", ("World", "Hex"), claimed),
        *(("## Subsectors", "\n".join(subsectors)) if subsectors else ()),
        *history,
    ]
    properties = {
        **_named("polity", polity.name, totals),
        "code": polity.code,
        "rule": polity.government,
        "hidden": polity.hidden or None,
    }
    return path, markdown.note(properties, blocks)


def sector_row(sector: Sector, paths: NotePaths) -> list[str]:
    """Return the sector's row for the table in the home note."""
    name = link(sector.name, paths.sector(sector), HOME)
    return [name, coordinates(sector.at), *_total_cells(Totals.of(sector.systems))]


def home_note(
    name: str,
    edition: str,
    sector_rows: list[list[str]],
    polities: list[PolitySummary],
    paths: NotePaths,
    has_voyage: bool,
) -> Note:
    warning = "It holds hooks, secrets and all else that is hidden: do not share it with the players."
    blocks = [
        f"# {plain(name)}",
        markdown.callout("danger", "Referee's edition", [warning]) if edition == "referee" else "",
        f"These notes are generated, so do not edit them. Each links to a note of your own in the folder "
        f"`{OWN_FOLDER}`, which Sectorsmith never touches. The codes are in the {link('key', KEY, HOME)}.",
        own_note_link("Campaign"),
        f"The ship and its log are in {link('Voyage', VOYAGE, HOME)}." if has_voyage else "",
        markdown.picture(f"Map of {name}", OVERVIEW, HOME),
        *_headed_table("Sectors", ("Sector", "At", "Systems", "Population"), sector_rows),
        *_polity_table([(each.polity, each.totals) for each in polities], paths, HOME),
    ]
    return HOME, markdown.note({"tags": ["home"], "name": name, "edition": edition}, blocks)


def key_note(paths: NotePaths) -> Note:
    blocks = [block for section in key_sections() for block in section_blocks(section, KEY, paths)]
    return KEY, markdown.note({"tags": ["key"]}, ["# Key to the UWP", *blocks])


def _named(kind: str, name: str, totals: Totals) -> dict[str, Property]:
    return {
        "tags": [kind],
        "aliases": [name],
        "name": name,
        "systems": totals.systems,
        "people": totals.people if totals.people and totals.people_known else None,
    }


def _total_cells(totals: Totals) -> list[str]:
    return [f"{totals.systems:,}", population(totals)]


def _item_list(items: Iterable[Item]) -> str:
    return "\n".join(f"- **{item.label}:** {plain(item.text)}" for item in items)


def _headed_table(heading: str, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    if rows:
        yield f"## {heading}"
        yield markdown.table(columns, rows)


def _polity_table(polities: Iterable[tuple[Polity, Totals]], paths: NotePaths, path: str) -> Iterator[str]:
    rows = [
        [
            tagged(link(polity.name, paths.polity(polity), path), polity.hidden),
            plain(polity.code),
            *_total_cells(totals),
        ]
        for polity, totals in polities
    ]
    return _headed_table("Polities", ("Polity", "Code", "Systems", "Population"), rows)
