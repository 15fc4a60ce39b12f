"""A chart: a window on the sky, with everything that exporters may draw or write."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from hashlib import blake2b
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pipeline import hexes
from pipeline.hexes import Position, SectorAt
from pipeline.model.allegiances import standard_allegiance
from pipeline.model.history import History
from pipeline.model.market import Market
from pipeline.model.system import System
from pipeline.model.visit import NearVisit
from pipeline.model.voyage import Voyage

if TYPE_CHECKING:
    import networkx as nx

LEAST_NEIGHBOUR_JUMP = 2  # a dossier lists the systems this near, however short the chart's jump is
JUMP_HOURS = 169  # the mean of 148 + 6D6

# The costly parts of a chart, made only for the formats that ask for them. Of `details`, `places` and
# `surfaces`, each needs those before it too.
Need = Literal[
    "routes", "details", "far-names", "far-systems", "places", "surfaces", "history", "markets", "voyage",
    "visits",
]  # fmt: skip
SURFACE_NEEDS: tuple[Need, ...] = ("details", "places", "surfaces")
# The attributes of an imported XML element, sorted by name, which the XML that we write repeats.
Attributes = tuple[tuple[str, str], ...]
Dash = Literal["solid", "dashed", "dotted", "none"]
NARROWEST, WIDEST = 0.25, 4.0


class LineStyle(Struct, frozen=True):
    """How a metadata file asks for a line to be drawn. Whatever is None is left to the theme."""

    colour: str | None = None  # #RRGGBB, or an HTML colour name
    dash: Dash | None = None  # with `none`, the line is not drawn
    width: Annotated[float, Meta(ge=NARROWEST, le=WIDEST)] | None = None  # a multiple of the usual


class Border(Struct, frozen=True):
    """A border as a metadata file gave it. It is written again for as long as it fits the territory."""

    path: str  # hex labels, with spaces between
    attributes: Attributes = ()


class Metadata(Struct, frozen=True):
    """What an imported sector's files said that the chart itself has no use for."""

    abbreviation: str | None = None
    comments: tuple[str, ...] = ()  # the lines of a sector file that began with #, without it
    attributes: dict[str, Attributes] = {}  # by element: `Sector`, `Routes`, `Subsector A`, `Allegiance Im`
    elements: tuple[str, ...] = ()  # whole, as XML: credits, other names, regions, the stylesheet


class Polity(Struct, frozen=True):
    """One polity's part of a chart. The same code and name in another sector is the same polity."""

    code: str
    name: str
    capital: Position | None = None  # may lie outside the chart
    government: str | None = None
    colour: str | None = None  # #RRGGBB; as imported, maybe an HTML colour name
    hexes: tuple[Position, ...] = ()  # in the chart, empty ones too
    beyond: tuple[Position, ...] = ()  # in the ring of hexes just outside it, so that borders run on
    borders: tuple[Border, ...] = ()
    id: str | None = None  # the same in every sector, whatever edits do to its code, name or capital
    hidden: bool = False  # only laid over the referee's map
    hidden_hexes: tuple[Position, ...] = ()  # of any other polity: those that it holds in secret
    # Hexes and rim that look like its own to the players, though a hidden system has taken them from it.
    apparent_hexes: tuple[Position, ...] = ()
    apparent_beyond: tuple[Position, ...] = ()
    standard: bool = False  # no file named it, so it was given its code's standard name
    note: str | None = None
    secret: str | None = None
    contested: tuple[Position, ...] = ()  # the chart's hexes that the referee says it claims

    @property
    def filed_name(self) -> str:
        """The name that a file or an edit gave it, or else its code."""
        known = standard_allegiance(self.code) if self.standard else None
        return self.code if known and known.name == self.name else self.name

    def public_part(self) -> "Polity":
        """Return the polity with the territory that the players see."""
        secret = {*self.hexes, *self.beyond} if self.hidden else {*self.hidden_hexes}
        return self._with_territory(
            {*self.hexes, *self.apparent_hexes} - secret, {*self.beyond, *self.apparent_beyond} - secret
        )

    def hidden_part(self) -> "Polity":
        """Return the polity with only its secret territory, which may lie over another's public one."""
        secret = {*self.hexes, *self.beyond} if self.hidden else {*self.hidden_hexes}
        return self._with_territory(secret.intersection(self.hexes), secret.intersection(self.beyond))

    def _with_territory(self, inside: set[Position], rim: set[Position]) -> "Polity":
        return replace(
            self,
            hexes=tuple(sorted(inside)),
            beyond=tuple(sorted(rim)),
            apparent_hexes=(),
            apparent_beyond=(),
        )


def new_id(code: str, origin: object) -> str:
    """Return a polity id such as `Lm-5f0c2a91d3`, from the code and what tells it from its namesakes."""
    return f"{code[:4]}-{blake2b(f'{code}|{origin}'.encode(), digest_size=5).hexdigest()}"


class Route(Struct, frozen=True):
    """One jump. A rolled route starts at the lesser position, and its kind is communication or trade."""

    kind: str
    start: Position
    end: Position
    allegiance: str | None = None
    credits: int | None = None  # a year, like tons and passengers, of all the trade that passes
    tons: int | None = None
    passengers: int | None = None
    attributes: Attributes = ()
    hidden: bool = False
    style: LineStyle | None = None  # from its attributes and its file's stylesheet


class TradePair(Struct, frozen=True):
    """Two worlds that trade, the lesser position first. Volumes are a year's."""

    start: Position
    end: Position
    parsecs: int  # along the path
    btn: int
    credits: int
    tons: int
    passengers: int


class Label(Struct, frozen=True):
    place: Position
    text: str
    attributes: Attributes = ()
    hidden: bool = False


class Chart(Struct, frozen=True, kw_only=True, dict=True):
    """Any set of hexes. It lists each route and trading pair with an end among them."""

    places: tuple[Position, ...]  # every charted hex, sorted
    systems: tuple[System, ...] = ()  # sorted by position
    polities: tuple[Polity, ...] = ()
    routes: tuple[Route, ...] = ()
    trade: tuple[TradePair, ...] = ()
    labels: tuple[Label, ...] = ()
    # A sector's JSON holds none of the next six.
    far_names: tuple[tuple[Position, str], ...] = ()  # of trading partners and owners outside the chart
    # The hexes outside the chart that its dossiers speak of, and the bare facts of the systems in them.
    far_places: tuple[Position, ...] = ()
    far_systems: tuple[System, ...] = ()
    markets: tuple[Market, ...] = ()  # of the worlds that have one
    voyage: Voyage | None = None  # if the campaign has a `[ship]` or a stop
    visits: tuple[NearVisit, ...] = ()  # all those near the ship, or none if it is far away
    jump: int = 2  # the longest edge of the jump graph
    edition: str = "referee"  # or player
    history: History | None = None
    years_ago: int = 0  # more than 0 for a chart of the past

    @cached_property
    def by_place(self) -> dict[Position, System]:
        return {system.place: system for system in self.systems}

    @property
    def neighbour_jump(self) -> int:
        """The parsecs within which a dossier lists a world's neighbours."""
        return max(LEAST_NEIGHBOUR_JUMP, self.jump)

    @cached_property
    def capitals(self) -> dict[Position, Polity]:
        return {polity.capital: polity for polity in self.polities if polity.capital}

    @cached_property
    def contested(self) -> dict[Position, tuple[str, ...]]:
        """The codes that claim each contested hex. Without `history`, these are only the referee's own."""
        if self.history:
            return {contest.position: contest.claimants for contest in self.history.contested}
        claims = sorted((position, each.code) for each in self.polities for position in each.contested)
        return {position: tuple(code for at, code in claims if at == position) for position, _ in claims}

    @cached_property
    def credits_traded(self) -> Counter[Position]:
        """Each world's own trade in a year, with all its partners."""
        credits = Counter[Position]()
        for pair in self.trade:
            credits[pair.start] += pair.credits
            credits[pair.end] += pair.credits
        return credits

    @cached_property
    def market_at(self) -> dict[Position, Market]:
        return {market.position: market for market in self.markets}

    def polity_of(self, system: System) -> Polity | None:
        """Return the polity that the system's allegiance names. Only a hidden system's can be hidden."""
        holders = [
            polity
            for polity in self.polities
            if polity.code == system.allegiance and (system.hidden or not polity.hidden)
        ]
        if len(holders) > 1:
            at = system.place
            # A hidden system goes with the polity that holds it in secret, and any other with a public one.
            holders.sort(
                key=lambda each: (
                    at not in each.hexes,
                    bool(each.hidden or each.hidden_hexes) != system.hidden,
                )
            )
        return holders[0] if holders else None

    def graph(self, jump: int | None = None) -> "nx.Graph[str]":
        """The jump graph: a node for each system, and an edge for each pair within `jump` parsecs."""
        from pipeline.model.graph import jump_graph

        return jump_graph(self.systems, self.jump if jump is None else jump)


class Sector(Chart, frozen=True, kw_only=True, dict=True):
    """The charted subsectors of one sector."""

    name: str
    at: SectorAt
    slug: str  # its folder, and the stem of its files
    subsectors: dict[str, str] = {}  # names by letter, charted or not
    neighbours: dict[str, str] = {}  # the names of the subsectors next door, by address: `-1,0:D`
    metadata: Metadata | None = None
    # The reroll counts that its systems already show, by `F` or `0304 name`, so that freezing keeps them.
    rerolls: dict[str, int] = {}
    # Of the other sectors in which its worlds have owners, by offset: `p0m1` is the next to coreward.
    abbreviations: dict[str, str] = {}

    @cached_property
    def charted(self) -> str:
        """The letters of the charted subsectors."""
        return "".join(sorted({hexes.letter_of(position) for position in self.places}))

    def subsector_name(self, letter: str) -> str:
        return self.subsectors.get(letter) or f"Subsector {letter}"

    def with_voyage_in(self, letters: str) -> "Sector":
        """Return the sector with only as much of the voyage and the visits as these subsectors can show."""
        if not (self.voyage or self.visits):
            return self
        positions = hexes.sector_positions(self.at, letters)
        columns, rows = zip(*positions, strict=True)
        corners = (min(columns), min(rows)), (max(columns), max(rows))
        return replace(
            self,
            voyage=self.voyage if self.voyage and self.voyage.comes_near(*corners) else None,
            visits=tuple(near for near in self.visits if near.visit.position in positions),
        )


class Region(Struct, frozen=True):
    """All the sectors of a build. They are loaded one at a time, so that memory stays flat."""

    name: str  # the campaign's, or that of its first sector
    slugs: dict[SectorAt, str]  # in reading order
    load: Callable[[SectorAt], Sector]

    @classmethod
    def of(cls, sector: Sector) -> "Region":
        """Return the region of one sector."""
        return cls(sector.name, {sector.at: sector.slug}, lambda _: sector)

    def voyage(self) -> Voyage | None:
        """Return the crew's ship and log, which every sector has alike."""
        return next(self.sectors()).voyage

    def sectors(self) -> Iterator[Sector]:
        return map(self.load, self.slugs)
