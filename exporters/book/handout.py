"""One game night: a jump map, then a page for each world in reach. handout.typ lays them out."""

import re

from msgspec.structs import replace

from exporters.book.surface_pages import PAGE_GLOBE
from exporters.book.typesetter import PAPERS, Typesetter, new_typesetter, one_line
from exporters.diagram.drawing import system_svg
from exporters.dossier.figures import counted
from exporters.dossier.parts import Section
from exporters.dossier.sections import dossier
from exporters.fonts.metrics import text_width
from exporters.maps.sheets import jump_map
from exporters.options import Options
from exporters.surfaces.pictures import main_picture
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Chart
from pipeline.model.system import System

# A handout is always printed, and a night sky would empty the printer.
_LIGHTER_THEMES = {"poster": "chart"}
_MOST_NEIGHBOURS = 18  # all the hexes within jump-2
_LONGEST_CELL, _KEPT_END = 40, 12  # characters
_FIGURE = re.compile("-?[0-9]|$")
_NAME_WIDTH = 70  # in points, in the list under the map


def handout(chart: Chart, centre: Position, jump: int, options: Options) -> bytes:
    """Return a PDF. The chart should reach past `jump`, so that each dossier has its neighbours."""
    options = replace(options, theme=_LIGHTER_THEMES.get(options.theme, options.theme))
    reach = set(hexes.within(centre, jump))
    systems = [system for system in chart.systems if system.place in reach]
    systems.sort(key=lambda system: (hexes.distance(centre, system.place), system.place))
    origin = chart.by_place[centre].title if centre in chart.by_place else hexes.address(centre)
    with new_typesetter() as typesetter:
        contents = {
            "title": f"Jump-{jump} from {origin}",
            "running": one_line(f"Jump-{jump} from {origin}", 300, 7.5, 7.5).text,
            "referee": options.edition == "referee",
            "paper": PAPERS[options.paper],
            "map": typesetter.add_drawing("map", jump_map(_cut(chart, reach), centre, jump, options)),
            "worlds": [_page(system, chart, centre, options, typesetter) for system in systems],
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


def _page(
    system: System, chart: Chart, centre: Position, options: Options, typesetter: Typesetter
) -> dict[str, object]:
    title, subtitle, sections = dossier(system, chart)
    parsecs = hexes.distance(centre, system.place)
    stem = f"w{system.place[0]}_{system.place[1]}"
    return {
        "id": stem,
        "title": title,
        "short-name": one_line(title, _NAME_WIDTH, 8, 6),
        "subtitle": subtitle,
        "hex": system.hex,
        "parsecs": parsecs,
        "distance": f"{counted(parsecs, 'parsec')} away" if parsecs else "Starting point",
        "globe": typesetter.add_picture(stem, main_picture(system, PAGE_GLOBE)),
        "diagram": typesetter.add_drawing(stem, system_svg(system, options.theme)),
        "sections": [_measured(_shortened(each) if each.key == "neighbours" else each) for each in sections],
    }


def _shortened(neighbours: Section) -> Section:
    """Return the section with only the nearest neighbours, if there are too many for a page."""
    if not (table := neighbours.table) or len(table.rows) <= _MOST_NEIGHBOURS:
        return neighbours
    return neighbours._replace(
        paragraphs=(f"The nearest {_MOST_NEIGHBOURS} of {len(table.rows)}.",),
        table=table._replace(rows=table.rows[:_MOST_NEIGHBOURS]),
    )


def _measured(section: Section) -> dict[str, object]:
    """Return a section for the template, with its columns' widths. A table's paragraphs become an aside."""
    headings, cells = section.table or ((), ())
    rows = [[_elided(cell.text) for cell in row] for row in cells]
    columns = [
        {
            "heading": heading,
            "ems": round(max(map(text_width, (heading, *texts))), 2),
            "figures": all(map(_FIGURE.match, texts)),
        }
        for heading, *texts in zip(headings, *rows, strict=True)
    ]
    words = {"aside": " ".join(section.paragraphs), "paragraphs": ()} if rows else {"aside": None}
    return {**section._replace(table=None)._asdict(), **words, "columns": columns, "rows": rows}


def _elided(text: str) -> str:
    """Return a long text without its middle. The end stays, since a star's type follows its name."""
    if len(text) <= _LONGEST_CELL:
        return text
    return f"{text[: _LONGEST_CELL // 3]}…{text[-_KEPT_END:]}"
