"""Turning templates into pages, drawings into parts of pages, and data into scripts."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from exporters.dossier.figures import counted
from exporters.dossier.places import places_section
from exporters.dossier.totals import highest_tech, population, secrecy
from exporters.maps.colours import polity_colour
from exporters.maps.elements import XML_DECLARATION
from exporters.maps.themes import load_theme
from exporters.options import Options
from exporters.site import addresses
from pipeline import hexes


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("exporters.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # folding constants takes longer than it saves
    )
    environment.globals |= {
        "SHARED": addresses.SHARED_FOLDER,
        "address": hexes.address,
        "dossier_anchor": addresses.dossier_anchor,
        "places_section": places_section,
        "polity_slug": addresses.polity_slug,
        "dossier_link": addresses.dossier_link,
        "polity_colour": polity_colour,
        "polity_link": addresses.polity_link,
        "visit_link": addresses.visit_link,
        "sector_link": addresses.sector_link,
    }
    environment.filters |= {
        "counted": counted,
        "population": population,
        "highest_tech": highest_tech,
        "secrecy": secrecy,
    }
    return environment


def page(template: str, path: str, options: Options, depth: int = 0, **values: Any) -> tuple[str, bytes]:
    """Return `path` and the filled template. `path` is relative to a folder `depth` below the root."""
    root = "../" * (depth + path.count("/"))
    values |= {"root": root, "options": options, "theme": load_theme(options.theme)}
    return path, templates().get_template(template).render(values).encode()


def tile_data(svg: bytes, box: Sequence[float]) -> dict[str, object]:
    """Return a subsector's drawing and its box, as the map's script and the subsector's page take them."""
    return {"svg": inline(svg), "box": [round(side, 2) for side in box]}


def inline(svg: bytes) -> Markup:
    """Return one of our drawings as part of a page. Its text is already escaped."""
    return Markup(svg.decode().removeprefix(XML_DECLARATION).rstrip())


def data_script(data: object) -> bytes:
    """Return `data` as a script, since a page opened from a disk may run a file but not fetch one."""
    return b"Atlas.store.receive(%b);\n" % orjson.dumps(data, default=str)
