"""The surface of a planet or moon: what is in each cell of the grid, and what has a name."""

from functools import lru_cache
from typing import Any, Literal, NamedTuple

from msgspec import Struct, msgpack, to_builtins
from msgspec.structs import replace

from pipeline.model.geodesic import CELLS, EQUATOR_CELLS, cell_label, grid, lat_lon
from pipeline.model.places import Fluid

Material = Literal["sea", "ice", "plants", "rock", "mineral", "lava"]
SettlementKind = Literal[
    "capital", "city", "town", "village", "outpost", "ruin", "starport", "spaceport",
    "naval-base", "scout-base", "military-base", "defence-base", "depot", "way-station",
    "farm", "mine", "research-station", "fuel-station",
]  # fmt: skip
Dwelling = Literal["open", "domes", "tunnels", "arcologies", "afloat"]
FeatureShape = Literal["area", "line", "point"]

PORT_KINDS = ("starport", "spaceport")


class Terrain(NamedTuple):
    """What a legend calls a terrain, and its natural colour.

    That colour is the surface's colour for `material`, mixed with `share` percent of `tint`.
    """

    label: str
    material: Material
    tint: str = "#000000"
    share: int = 0


TERRAINS: dict[str, Terrain] = {
    # Only on cells that are sea.
    "deep-sea": Terrain("Deep sea", "sea", "#020818", 30),
    "sea": Terrain("Open sea", "sea"),
    "shallows": Terrain("Shallows", "sea", "#bff0e8", 28),
    "weed": Terrain("Floating weed", "sea", "#6f9440", 55),
    "pumice": Terrain("Pumice rafts", "sea", "#cfc8b4", 65),
    "pack-ice": Terrain("Pack ice", "sea", "#e4f0f6", 62),
    "sea-ice": Terrain("Frozen sea", "ice", "#7fb0d0", 30),
    # On a frozen sea, or on a crust of ice.
    "ice-ridges": Terrain("Pressure ridges", "ice", "#ffffff", 35),
    "crevasses": Terrain("Crevasses", "mineral", "#5f8fb4", 40),
    "ice-blades": Terrain("Ice blades", "ice", "#5878b0", 45),
    # Ice on land.
    "ice-sheet": Terrain("Ice sheet", "ice", "#ffffff", 45),
    "glacier": Terrain("Glaciers", "ice", "#8c9cb0", 28),
    "frost": Terrain("Frost", "rock", "#e8eef4", 50),
    # Living land.
    "tundra": Terrain("Tundra", "plants", "#b4b0a0", 62),
    "scrub": Terrain("Scrub", "plants", "#c8b078", 62),
    "grassland": Terrain("Grassland", "plants", "#d0d078", 36),
    "woods": Terrain("Woods", "plants", "#88a070", 14),
    "forest": Terrain("Forest", "plants", "#08180c", 20),
    "jungle": Terrain("Jungle", "plants", "#001808", 42),
    "marsh": Terrain("Marsh", "plants", "#2c7880", 42),
    "mats": Terrain("Living mats", "plants"),
    # Bare land.
    "plain": Terrain("Bare plain", "rock"),
    "dust": Terrain("Dust", "rock", "#f0e4d0", 18),
    "dunes": Terrain("Dunes", "rock", "#ffdc98", 30),
    "stony-desert": Terrain("Stony desert", "rock", "#40302c", 22),
    "salt-flat": Terrain("Salt flats", "rock", "#faf6ee", 72),
    "badlands": Terrain("Badlands", "rock", "#883c20", 36),
    "mesas": Terrain("Mesas", "rock", "#602418", 30),
    "lava-field": Terrain("Old lava", "rock", "#14141c", 56),
    "glass": Terrain("Glass", "mineral", "#101418", 35),
    "crystals": Terrain("Mineral crust", "mineral"),
    "lava": Terrain("Molten rock", "lava"),
    "crater": Terrain("Crater floor", "rock", "#181820", 34),
    "ejecta": Terrain("Ejecta", "rock", "#ffffff", 46),
    "canyon": Terrain("Canyons", "rock", "#200c0c", 52),
    "hills": Terrain("Hills", "rock", "#585040", 30),
    "highlands": Terrain("Highlands", "rock", "#d8d0c8", 32),
    "mountains": Terrain("Mountains", "rock", "#403834", 52),
    "peaks": Terrain("Frosted peaks", "ice", "#9890a0", 22),
    "volcano": Terrain("Volcano", "rock", "#300808", 70),
}
TERRAIN_NUMBERS = {terrain: number for number, terrain in enumerate(TERRAINS)}


class Colour(Struct, frozen=True):
    name: str  # as a description would say it
    rgb: str  # such as #b5651d


class Look(Struct, frozen=True):
    """What a painter needs to agree with the description. There is a colour for each Material."""

    sea: Colour
    ice: Colour
    plants: Colour
    rock: Colour
    mineral: Colour  # glass, crystals, and the streaks in cracked ice
    lava: Colour
    haze: Colour | None  # of the air, seen from orbit; None in a vacuum
    cloud: Colour
    cloud_percent: int  # of the globe


class Flow(Struct, frozen=True):
    """A stretch of river, from a cell to its neighbour."""

    source: int
    target: int
    size: int  # 1 for a stream, 2 for a river, 3 for a great river
    dry: bool = False  # a bed that seldom or never runs


class Crater(Struct, frozen=True):
    cell: int  # its centre
    diameter_km: int
    rays: bool = False


class Feature(Struct, frozen=True):
    """Anything natural that has a name, such as a continent, a sea, a range or a river."""

    name: str
    kind: str
    cells: tuple[int, ...]  # of a line, from end to end
    cell: int  # one of them, which is the best for a label
    shape: FeatureShape = "area"


class Settlement(Struct, frozen=True):
    """No two settlements share a cell. `people` includes the country around, so that all add up."""

    name: str
    kind: SettlementKind
    cell: int
    people: int
    dwelling: Dwelling = "open"


class Nation(Struct, frozen=True):
    name: str
    seat: str | None  # the settlement that it is ruled from, if it has one to itself
    cells: tuple[int, ...]


class Surface(Struct, frozen=True, kw_only=True):
    """`terrain`, `sea`, `kelvin` and `height_m` have one item for each cell of the grid."""

    diameter_km: int
    locked: bool  # to its star, which then stands over latitude 0, longitude 0; never true of a moon
    fluid: Fluid | None  # of the seas
    terrain: tuple[str, ...]  # keys of TERRAINS
    sea: tuple[bool, ...]  # a sea of any fluid, frozen or not, but not ice on land
    kelvin: tuple[int, ...]  # the mean of the year
    height_m: tuple[int, ...]  # above the sea, or above the lowlands of a dry world; a sea's floor is below 0
    look: Look
    rivers: tuple[Flow, ...] = ()
    craters: tuple[Crater, ...] = ()  # oldest first
    features: tuple[Feature, ...] = ()  # the most notable first
    settlements: tuple[Settlement, ...] = ()
    nations: tuple[Nation, ...] = ()

    @property
    def hex_km(self) -> int:
        """The distance between the centres of two cells on the equator."""
        return self.diameter_km * 355 // (113 * EQUATOR_CELLS)

    def is_liquid(self, cell: int) -> bool:
        """Return whether a cell is sea that has not frozen solid."""
        return TERRAINS[self.terrain[cell]].material == "sea"

    def colour_of(self, terrain: str) -> str:
        """Return a terrain's natural colour on this world, such as `#b5651d`."""
        _, material, tint, share = TERRAINS[terrain]
        own: Colour = getattr(self.look, material)
        pairs = zip(bytes.fromhex(own.rgb[1:]), bytes.fromhex(tint[1:]), strict=True)
        return "#" + bytes((base * (100 - share) + added * share) // 100 for base, added in pairs).hex()


_UNPACKER = msgpack.Decoder(tuple[bytes, Surface])


def packed(surface: Surface) -> bytes:
    """Return a surface in about a tenth of the memory, since a sector holds some 800."""
    numbers = bytes([TERRAIN_NUMBERS[terrain] for terrain in surface.terrain])
    return msgpack.encode((numbers, replace(surface, terrain=())))


@lru_cache(maxsize=8)  # a system's few surfaces are each read several times running
def unpacked(data: bytes) -> Surface:
    numbers, surface = _UNPACKER.decode(data)
    keys = list(TERRAINS)
    return replace(surface, terrain=tuple([keys[number] for number in numbers]))


def surface_record(surface: Surface) -> dict[str, Any]:
    """Return a surface as plain values for JSON. `hex` is the label by which an edit finds a cell."""
    record: dict[str, Any] = to_builtins(surface)
    columns = {key: record.pop(key) for key in ("terrain", "sea", "kelvin", "height_m")}
    cells = []
    for cell in range(CELLS):
        lat, lon = lat_lon(cell)
        facts = {key: column[cell] for key, column in columns.items()}
        around = list(grid().neighbours[cell])
        cells.append({"hex": cell_label(cell), "lat": lat, "lon": lon, **facts, "next": around})
    return record | {"cells": cells}
