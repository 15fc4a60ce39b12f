"""The atlas's files, each made by the exporters from memory when the browser asks for it."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from exporters.diagram.drawing import system_svg
from exporters.dossier.places import kind_name
from exporters.dossier.sections import dossier
from exporters.formats import needs_of
from exporters.maps.tiles import subsector_tile
from exporters.options import Files, Options
from exporters.site.addresses import SECTOR_FOLDER, SHARED_FOLDER
from exporters.site.assets import asset_files, copied_files
from exporters.site.dossiers import dossier_html
from exporters.site.files import region_files, sector_files
from exporters.site.map_data import sector_map_data
from exporters.site.place_pages import places_data, sector_place_files, shared_place_files
from exporters.site.region_index import RegionIndex
from exporters.site.region_pages import region_data
from exporters.site.rendering import data_script, inline, tile_data
from exporters.site.surface_data import surface_data
from pipeline import hexes
from pipeline.errors import InputError
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Need, Region, Sector
from pipeline.secrecy.redaction import fields_known
from pipeline.visits.near_ship import sectors_near_ship, with_visits
from sectorsmith.editor.charts import FOR_MAPS, LiveCharts
from sectorsmith.opening import options_for

_OUTLINES: frozenset[Need] = frozenset({"voyage"})
_HISTORY_PAGE = re.compile(r"(^|/)(timeline|relations|polities/.+)\.html$")


class _WithPlaces(Options, frozen=True):
    """Every place has its page, though no format's files are there to link to."""

    @property
    def has_places(self) -> bool:
        return True


class LiveAtlas:
    """One edition of the atlas, as the campaign stands."""

    def __init__(self, charts: LiveCharts, edition: str) -> None:
        self._charts, self._edition = charts, edition
        self._campaign = charts.campaign
        output = self._campaign.settings.output
        # Globes would roll every surface in view at each edit.
        output = replace(output, view="worlds") if output.view == "globes" else output
        self._plain = options_for(output, ("html",), edition)
        self._with_history = replace(self._plain, formats=("html", "history"))
        self.options: Options = _WithPlaces(**asdict(self._plain))

    def file(self, path: str, query: Mapping[str, str]) -> bytes | None:
        """Return a file by its path from the atlas's root, or None if the atlas has no such file."""
        if found := assets(self.options).get(path):
            return found
        folder, _, name = path.partition(f"/{SECTOR_FOLDER}/")
        try:
            if name and folder != SHARED_FOLDER:
                return self._sector_file(self._sector_in(folder), name, query)
            return self._region_file(path)
        except InputError:
            return None

    def _region_file(self, path: str) -> bytes | None:
        is_opening = path in ("index.html", f"{SHARED_FOLDER}/region.js")
        if not (is_opening or path.startswith(f"{SHARED_FOLDER}/")):
            return None
        if is_opening:
            region = self._region(_OUTLINES)
        elif _HISTORY_PAGE.search(path):
            return _named(path, region_files(self._region(FOR_MAPS | {"history"}), self._with_history))
        else:
            region = self._region(FOR_MAPS | {"visits"} if re.search("voyage|visit", path) else FOR_MAPS)
        if path.endswith("/region.js"):
            return data_script(self._summary(region))
        return _named(path, region_files(region, self.options))

    def _region(self, needs: frozenset[Need]) -> Region:
        charted = self._campaign.charted
        near_ship = sectors_near_ship(self._campaign) if "visits" in needs else set()

        def load(at: SectorAt) -> Sector:
            sector = self._charts.sector(self._edition, at, needs - {"visits"}, charted[at])
            return with_visits(self._charts.near(self._edition, at), sector) if at in near_ship else sector

        name = self._campaign.settings.name or load(next(iter(charted))).name
        return Region(name, {at: self._campaign.slug(at) for at in charted}, lru_cache(maxsize=1)(load))

    def _summary(self, region: Region) -> dict[str, Any]:
        return region_data(region, RegionIndex(region, self.options), self.options)

    def _sector_in(self, folder: str) -> SectorAt:
        charted = {self._campaign.slug(at): at for at in self._campaign.charted}
        # A page may still use the folder that a sector had before it was named.
        plain = re.fullmatch(r"sector_(-?\d+)_(-?\d+)", folder)
        at = charted.get(folder) or hexes.parse_sector(f"{plain[1]},{plain[2]}" if plain else "")
        if not self._charts.letters(self._edition, at):
            raise InputError("The players' atlas has no such sector.")
        return at

    def _sector_file(self, at: SectorAt, name: str, query: Mapping[str, str]) -> bytes | None:
        def position(label: str) -> Position:
            return hexes.parse_position(label, at)

        scripts: dict[str, Callable[..., object]] = {
            r"map-data": lambda: sector_map_data(self._mapped(at), self.options),
            r"tiles": lambda: self._tiles(self._mapped(at), hexes.LETTERS),
            r"view": lambda: self._view(at, query.get("tiles", ""), query.get("near", "")),
            r"(\d{4})": lambda label: self._dossier(position(label)),
            r"places/names": lambda: self._place_names(at),
            r"places/(\d{4})": lambda label: self._places(position(label)),
            r"places/(\d{4})-(\w+)": lambda label, body: self._surface(position(label), body),
        }
        for pattern, data in scripts.items():
            if found := re.fullmatch(rf"{pattern}\.js", name):
                return data_script(data(*found.groups()))
        if name == "place.html":
            sector = replace(self._charts.sector(self._edition, at, _OUTLINES), systems=())
            return _named(name, sector_place_files(sector, self.options))
        if not re.fullmatch(r"[\w-]+\.(html|js|svg)", name):
            return None
        letters = self._campaign.charted.get(at, hexes.LETTERS)
        letters = hexes.LETTERS if name[1] == "." and name[0] not in letters else letters
        options = self._with_history if _HISTORY_PAGE.search(name) else self._plain
        sector = self._charts.sector(self._edition, at, needs_of(options.formats), letters)
        return _named(f"{SECTOR_FOLDER}/{name}", sector_files(sector, options))

    def _mapped(self, at: SectorAt) -> Sector:
        return self._charts.sector(self._edition, at, FOR_MAPS)

    def _tiles(self, sector: Sector, letters: str) -> dict[str, Any]:
        tiles = {
            each: subsector_tile(sector, each, self.options) for each in sector.charted if each in letters
        }
        return {letter: tile_data(tile.svg, tile.box) for letter, tile in tiles.items()}

    def _view(self, at: SectorAt, letters: str, near: str) -> dict[str, Any]:
        """Return all that the map needs to show a sector anew, with only the tiles of these letters.

        `near` is the subsector that was just edited, if a sketch will do for now.
        """
        may_sketch = self._edition == "referee" and near in set(hexes.LETTERS)
        sketch = self._charts.sketch(at, near) if may_sketch else None
        sector = sketch or self._mapped(at)
        summary = self._summary(Region.of(sector))
        return {
            "summary": summary["sectors"][0],
            "polities": summary["polities"],
            "mapData": sector_map_data(sector, self.options),
            "tiles": self._tiles(sector, letters),
            "isSketch": bool(sketch),
        }

    def _dossier(self, position: Position) -> dict[str, Any]:
        """Return a subsector's script as if it had only this world, which costs a fortieth as much."""
        sector = self._mapped(hexes.sector_of(position))
        cartographer = self._charts.near(self._edition, sector.at)
        if position not in sector.by_place:
            return {"dossiers": {}, "diagrams": {}}
        own = cartographer.chart([position], ("details", "places", "history"))
        (system,), sector = own.systems, replace(sector, history=own.history)
        if system.places:
            mapped, _ = cartographer.place(position)
            system = replace(system, surfaces=mapped.surfaces)
        return {
            "dossiers": {system.hex: dossier_html(dossier(system, sector), system, sector, True)},
            "diagrams": {system.hex: inline(system_svg(system, self.options.theme))},
        }

    def _places(self, position: Position) -> dict[str, Any]:
        system, _ = self._charts.near(self._edition, hexes.sector_of(position)).place(position)
        data = places_data(system, self.options)
        is_referee = self._edition == "referee"
        if is_referee or "surfaces" in fields_known(self._campaign, position):
            for shown, place in zip(data["places"], system.places, strict=True):
                if place.is_solid:
                    shown["noMap"] = None  # it is rolled when it is opened
        return data

    def _surface(self, position: Position, body: str) -> object:
        cartographer = self._charts.near(self._edition, hexes.sector_of(position))
        system, place, surface = cartographer.surface(position, body)
        return surface_data(surface, system.animals.get(place.id))

    def _place_names(self, at: SectorAt) -> list[tuple[str, str, str, str]]:
        """Return the names for search, but only of systems with [[place]] entries, as all take too long."""
        edited = [each for each in self._campaign.places if hexes.sector_of(each) == at]
        return [
            (place.name, kind_name(place), f"{system.hex}/{place.id}", "")
            for system in self._charts.near(self._edition, at).systems(edited, ("details", "places"))
            for place in system.places
            if place.name and not place.main
        ]


@lru_cache(maxsize=2)
def assets(options: Options) -> dict[str, bytes]:
    extras = [
        file
        for folder in ("past", "voyage")
        for kind, suffix in (("scripts", ".js"), ("styles", ".css"))
        for file in copied_files(f"{kind}/{folder}", suffix)
    ]
    return dict((*asset_files(options), *shared_place_files(), *extras))


def _named(path: str, files: Files) -> bytes | None:
    """Return one of an exporter's files, without making those that come after it."""
    return next((data for name, data in files if name == path), None)
