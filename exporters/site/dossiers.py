"""A world's dossier as HTML, with links that are relative to its sector's atlas folder."""

from functools import lru_cache, partial

from markupsafe import Markup, escape

from exporters.dossier.parts import Dossier, Fact, Table
from exporters.site.addresses import dossier_anchor, polity_id, polity_link
from exporters.site.rendering import templates
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Polity, Sector
from pipeline.model.system import System

# A sector has some 100,000 cells and facts, so each table or list is escaped whole, and its tags are put in
# afterwards. Until then they are control characters, which no text on a chart can hold.
_TERM, _DETAIL, _ROW, _CELL, _LINK = "\x1a", "\x1b", "\x1d", "\x1e", "\x1f"
_TAGS = {_TERM: "<dt>", _DETAIL: "<dd>", _ROW: "<tr><td>", _CELL: "<td>"}


def dossier_html(dossier: Dossier, system: System, sector: Sector) -> Markup:
    template = templates().get_template("dossier.html")
    return Markup(
        template.render(
            dossier=dossier,
            system=system,
            fact_list=partial(_fact_list, sector, sector.polity_of(system)),
            table_parts=partial(_table_parts, sector),
        )
    )


def _fact_list(sector: Sector, polity: Polity | None, facts: tuple[Fact, ...]) -> Markup:
    pieces, links = [], []
    for label, text, position in facts:
        link = None
        if position:
            link = _world_link(sector, text, position)
        elif polity and label == "Polity":
            link = f'<a href="../../{polity_link(polity_id(polity))}">{escape(text)}</a>'
        pieces.append(f"{_TERM}{label}{_DETAIL}{_LINK if link else text}")
        if link:
            links.append(link)
    return Markup(_tagged("".join(pieces), links))


def _table_parts(sector: Sector, table: Table) -> Markup:
    rows = [_ROW + _CELL.join([_LINK if cell.place else cell.text for cell in row]) for row in table.rows]
    links = [_world_link(sector, cell.text, cell.place) for row in table.rows for cell in row if cell.place]
    return Markup(f"{_head(table.columns)}<tbody>{_tagged(''.join(rows), links)}")


@lru_cache(maxsize=256)
def _head(columns: tuple[str, ...]) -> str:
    return "<thead><tr>" + "".join([f"<th>{escape(column)}" for column in columns])


def _world_link(sector: Sector, text: str, position: Position) -> str:
    """Whether another sector's world is charted is not known here, so the script gives it its address."""
    return f"<a {_link_attributes(position, position in sector.by_place)}>{escape(text)}</a>"


@lru_cache(maxsize=2048)
def _link_attributes(position: Position, is_here: bool) -> str:
    href = f'href="{dossier_anchor(position)}" ' if is_here else ""
    return f'{href}data-world="{hexes.address(position)}"'


def _tagged(text: str, links: list[str]) -> str:
    html = str(escape(text))
    for character, tag in _TAGS.items():
        html = html.replace(character, tag)
    return "".join([piece for pair in zip(html.split(_LINK), [*links, ""], strict=True) for piece in pair])
