"""One game night: a jump map, then the pages of each world in reach. handout.typ lays them out."""

from collections.abc import Sequence

from msgspec.structs import replace

from exporters.book.handout_map import SMALLEST, handout_map
from exporters.book.paper import PAPERS, light_theme
from exporters.book.surface_pages import PAGE_GLOBE
from exporters.book.typesetter import Typesetter, fitted_line, new_typesetter
from exporters.dossier.figures import counted
from exporters.dossier.key import LABELS
from exporters.dossier.parts import Item, Section, figure_columns, without_empty
from exporters.dossier.prices import outlets_section
from exporters.dossier.sections import dossier
from exporters.dossier.visit import visit_dossier
from exporters.options import Options
from exporters.surfaces.pictures import main_picture
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Chart
from pipeline.model.system import System
from pipeline.model.visit import Visit
from pipeline.model.voyage import Ship

_MOST_NEIGHBOURS = 18  # all the hexes within jump-2
_MARGIN, _NAME_WIDTH = 38, 66  # in points; the name is in the list under the map
_UNDER_MAP = 375  # the points of the first page that are kept for all but the map
# The table for haggling is printed once, and a year's trade is no use in one night.
_LEFT_OUT = ("haggling", "trade")
_MET_FIRST = (LABELS["port"], "Travel zone", LABELS["law"], LABELS["atmosphere"])


def handout(
    chart: Chart, centre: Position, jump: int, options: Options, visits: Sequence[Visit] = ()
) -> bytes:
    """Return a PDF. The chart should reach past `jump`, so that each dossier has its neighbours.

    The `visits` are all of one week. A world without one has only its dossier.
    """
    options = replace(options, theme=light_theme(options.theme))
    paper, reach = PAPERS[options.paper], set(hexes.within(centre, jump))
    systems = [system for system in chart.systems if system.place in reach]
    systems.sort(key=lambda system: (hexes.distance(centre, system.place), system.place))
    origin = chart.by_place[centre].title if centre in chart.by_place else hexes.address(centre)
    title = f"Jump-{jump} from {origin}"
    room = paper.width - 2 * _MARGIN, paper.height - _UNDER_MAP
    drawings = zip(
        ("map", "legend"), handout_map(_cut(chart, reach), centre, jump, options, room), strict=True
    )
    weeks = _weeks(visits, chart, centre, jump)
    all_sections = (section for week in weeks.values() for section in week)
    with new_typesetter() as typesetter:
        contents = {
            "title": title,
            "heading": fitted_line(title, room[0] - 80, 20, 11, "bold"),
            "running": fitted_line(title, 300, SMALLEST, SMALLEST).text,
            "week": f"Week {visits[0].week}" if visits else None,
            "referee": options.edition == "referee",
            "paper": paper,
            "margin": _MARGIN,
            **{
                name: {"file": typesetter.add_drawing(name, svg), "width": width}
                for name, (svg, width) in drawings
            },
            "haggling": next((_laid_out(each) for each in all_sections if each.key == "haggling"), None),
            "worlds": [
                _world(each, weeks.get(each.place, []), chart, centre, typesetter) for each in systems
            ],
        }
        return typesetter.typeset("handout.typ", contents)


def _cut(chart: Chart, reach: set[Position]) -> Chart:
    """Return the part of the chart that the map shows, with the ring that borders run on into."""
    ring = hexes.rim(reach)
    polities = [
        replace(
            polity,
            hexes=tuple(position for position in polity.hexes if position in reach),
            beyond=tuple(sorted(ring.intersection(polity.hexes + polity.beyond))),
        )
        for polity in chart.polities
    ]
    return replace(
        chart,
        places=tuple(sorted(reach)),
        systems=tuple(system for system in chart.systems if system.place in reach),
        polities=tuple(polities),
        labels=tuple(label for label in chart.labels if label.place in reach),
    )


def _weeks(
    visits: Sequence[Visit], chart: Chart, centre: Position, jump: int
) -> dict[Position, list[Section]]:
    """Return the sections of each visit. That of the centre also says where its lots would sell."""
    weeks = {each.position: list(visit_dossier(each).sections) for each in visits}
    ship = chart.voyage.ship if chart.voyage else Ship(jump=chart.jump)
    others = [each for each in visits if not chart.by_place[each.position].hidden]
    here = next((each for each in visits if each.position == centre), None)
    if here and (outlets := outlets_section(here, others, min(jump, ship.jump))):
        weeks[centre].append(outlets)
    return weeks


def _world(
    system: System, week: list[Section], chart: Chart, centre: Position, typesetter: Typesetter
) -> dict[str, object]:
    title, subtitle, lasting = dossier(system, chart)
    parsecs = hexes.distance(centre, system.place)
    stem = f"w{system.place[0]}_{system.place[1]}"
    sections = [*week, *(_shortened(each) if each.key == "neighbours" else each for each in lasting)]
    return {
        "id": stem,
        "title": title,
        "short-name": fitted_line(title, _NAME_WIDTH, SMALLEST, SMALLEST).text,
        "subtitle": subtitle,
        "hex": system.hex,
        "parsecs": parsecs,
        "distance": f"{counted(parsecs, 'parsec')} away" if parsecs else "Starting point",
        "globe": typesetter.add_picture(stem, main_picture(system, PAGE_GLOBE)),
        "arrival": _arrival(week, lasting),
        "sections": [
            _laid_out(each)
            for each in without_empty(map(_without_arrival, sections))
            if each.key not in _LEFT_OUT
        ],
    }


def _laid_out(section: Section) -> dict[str, object]:
    return section._asdict() | {"figures": figure_columns(section.table)}


def _arrival(week: Sequence[Section], lasting: Sequence[Section]) -> list[list[Item]]:
    """Return two lists of what the players meet first: the port, and then the law and the air."""
    facts = {item.label: item for each in lasting for item in each.items if item.label in _MET_FIRST}
    port, law = ([item for each in week if each.key == key for item in each.items] for key in ("port", "law"))
    starport, zone, law_level, air = ([facts[label]] if label in facts else [] for label in _MET_FIRST)
    return [port or [*starport, *zone], [*(law or law_level), *air]]


def _without_arrival(section: Section) -> Section:
    if section.key in ("port", "law"):
        return section._replace(items=())
    return section._replace(items=tuple(item for item in section.items if item.label not in _MET_FIRST))


def _shortened(neighbours: Section) -> Section:
    """Return the section with only the nearest neighbours, if there are too many for a page."""
    if not (table := neighbours.table) or len(table.rows) <= _MOST_NEIGHBOURS:
        return neighbours
    return neighbours._replace(
        paragraphs=(f"The nearest {_MOST_NEIGHBOURS} of {len(table.rows)}.",),
        table=table._replace(rows=table.rows[:_MOST_NEIGHBOURS]),
    )
