"""`surface`: an account of one world's surface, its facts as JSON, or its map in a file."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from exporters.dossier.figures import celsius
from exporters.dossier.parts import Dossier, Item, Section
from exporters.dossier.places import place_dossier
from exporters.formats import require_print_extra
from exporters.options import Options
from pipeline.errors import InputError
from pipeline.model.geodesic import CELLS, cell_label
from pipeline.model.places import Place
from pipeline.model.surface import TERRAINS, Surface, surface_record
from pipeline.model.system import System
from sectorsmith import terminal
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.lookup import cartographer_for, locate_body
from sectorsmith.opening import options_for
from sectorsmith.output.single import refuse_to_replace, write_sealed

_SUFFIXES = (".svg", ".png", ".pdf")
_MAIN_TERRAINS = 10
_TOLD = ("features", "settlements", "nations")  # the sections of a place's dossier that are about its surface


class SurfaceRequest(NamedTuple):
    out: Path | None
    as_json: bool
    tabletop: bool
    force: bool


def run(campaign_options: CampaignOptions, world: str, request: SurfaceRequest) -> None:
    """Raises InputError for a wrong address, a place without a surface, or a file that cannot be written."""
    out = request.out
    suffix = out.suffix.lower() if out else None
    if out and suffix not in _SUFFIXES:
        raise InputError(f"--out: {out} must end in .svg, .png or .pdf.")
    if request.tabletop and suffix != ".png":
        raise InputError("--tabletop writes an image and its scenes. Add --out FILE.png.")
    if suffix in (".png", ".pdf"):
        require_print_extra(f"a map as {suffix}")
    cartographer = cartographer_for(campaign_options)
    campaign = cartographer.campaign
    position, body = locate_body(cartographer, world)
    system, place, surface = cartographer.surface(position, body or "")

    options = options_for(campaign.settings.output, edition=campaign.edition)
    files = _files(system, place, options, out, request.tabletop) if out else {}
    for path in files:
        refuse_to_replace(path, request.force, campaign.inputs)
    for path, data in files.items():
        write_sealed(path, data, request.force, campaign.inputs)
    if request.as_json:
        heading = {"address": f"{system.address}/{place.id}", "name": place.title(system.title)}
        terminal.print_json(heading | {"hex_km": surface.hex_km} | surface_record(surface))
    elif files:
        print(f"Wrote {', '.join(map(str, files))}: the map of {place.title(system.title)}.")
    else:
        terminal.print_dossier(_account(system, place, surface))


def _files(system: System, place: Place, options: Options, out: Path, tabletop: bool) -> dict[Path, bytes]:
    if out.suffix.lower() == ".svg":
        from exporters.surfaces.world_map import map_of

        return {out: map_of(system, place, options.theme)}
    from exporters.surfaces.printing import tabletop_files, world_pdf, world_png

    if tabletop:
        paths = out, out.with_suffix(".json"), out.with_name(f"{out.stem}-v14.json")
        return dict(zip(paths, tabletop_files(system, place, options, out.name), strict=True))
    return {out: (world_png if out.suffix.lower() == ".png" else world_pdf)(system, place, options)}


def _account(system: System, place: Place, surface: Surface) -> Dossier:
    title, subtitle, sections = place_dossier(system, place)
    description = [section for section in sections if section.key == "description"]
    ground = Section("ground", "Ground", items=tuple(_ground_items(surface)))
    return Dossier(title, subtitle, (*description, ground, *(each for each in sections if each.key in _TOLD)))


def _ground_items(surface: Surface) -> list[Item]:
    def extreme(label: str, values: tuple[int, ...], value: int, words: str) -> Item:
        return Item(label, f"{words}, at hex {cell_label(values.index(value))}")

    heights, kelvin, seas = surface.height_m, surface.kelvin, sum(surface.sea)
    terrains = Counter(surface.terrain).most_common(_MAIN_TERRAINS)
    return [
        Item("Seas", f"{_share(seas)}, of {surface.fluid}" if seas else "None"),
        Item(
            "Mostly",
            ", ".join(
                f"{TERRAINS[name].label.lower()} {_share(cells)}" for name, cells in terrains
            ).capitalize(),
        ),
        extreme("Highest", heights, max(heights), f"{max(heights):,} m"),
        extreme("Lowest", heights, min(heights), f"{min(heights):,} m"),
        extreme("Warmest", kelvin, max(kelvin), celsius(max(kelvin))),
        extreme("Coldest", kelvin, min(kelvin), celsius(min(kelvin))),
        *(
            [Item("Sun", "Always over the middle of the map, whose two ends are in night")]
            if surface.locked
            else []
        ),
    ]


def _share(cells: int) -> str:
    return f"{cells / CELLS:.0%}" if 100 * cells >= CELLS else "under 1%"
