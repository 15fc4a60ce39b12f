"""A world among the others: whose it is, what lies within a jump, and whom it trades with."""

from collections import defaultdict
from collections.abc import Iterator

from exporters.dossier.figures import large
from exporters.dossier.parts import Cell, Item, Section, table_of
from exporters.hidden import secret_claims, tagged
from exporters.polities import polity_key
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.allegiances import non_aligned_name
from pipeline.model.chart import Chart, TradePair
from pipeline.model.fuel import fuel_sources
from pipeline.model.system import System, is_aligned

_CHIEF_PARTNERS = 5
_NEIGHBOUR_COLUMNS = "Jump", "Hex", "World", "UWP", "Zone", "Fuel"
_TRADE_COLUMNS = "World", "Hex", "Parsecs", "BTN", "Credits", "Tons", "Passengers"


class ChartIndex:
    """An index of a chart's names, secret claims and trading pairs, made once for all its worlds."""

    def __init__(self, chart: Chart) -> None:
        self.claims = secret_claims(chart)
        self._systems = {each.place: each for each in chart.far_systems} | chart.by_place
        self._jump = chart.neighbour_jump
        self._charted = frozenset((*chart.places, *chart.far_places))
        self._names = dict(chart.far_names) | {
            each.place: tagged(each.title, each.hidden)
            for each in self._systems.values()
            if each.name or each.hidden
        }
        self._pairs: dict[Position, list[TradePair]] = defaultdict(list)
        for pair in chart.trade:
            self._pairs[pair.start].append(pair)
            self._pairs[pair.end].append(pair)

    def mention(self, label: str, position: Position, seen_from: System) -> Item:
        """Return an item that names the world at `position`, or gives its hex if the name is unknown."""
        address = _address(position, seen_from)
        return Item(
            label, f"{self._names[position]} ({address})" if position in self._names else address, position
        )

    def neighbours(self, system: System) -> Section:
        x, y = system.place
        reach = [((x + dx, y + dy), parsecs) for dx, dy, parsecs in hexes.steps(x & 1, self._jump)]
        rows = [
            (
                str(parsecs),
                _address(position, system),
                self._cell(position, system),
                other.known_uwp or "",
                other.warning_zone or "",
                ", ".join(fuel_sources(other)),
            )
            for position, parsecs in reach
            if (other := self._systems.get(position))
        ]
        paragraphs: tuple[str, ...] = ()
        if not self._charted.issuperset([position for position, _ in reach]):
            paragraphs = (f"Some hexes within jump-{self._jump} lie off this chart, and are not listed.",)
        elif not rows:
            paragraphs = (f"No system lies within jump-{self._jump}.",)
        return Section("neighbours", "Neighbours", paragraphs, table=table_of(_NEIGHBOUR_COLUMNS, rows))

    def trade(self, system: System) -> Section:
        pairs = sorted(
            self._pairs.get(system.place, ()),
            key=lambda pair: (-pair.credits, pair.parsecs, pair.start, pair.end),
        )
        rows: list[tuple[str | Cell, ...]] = []
        for pair in pairs[:_CHIEF_PARTNERS]:
            position = pair.end if pair.start == system.place else pair.start
            volumes = map(large, (pair.credits, pair.tons, pair.passengers))
            rows.append(
                (
                    self._cell(position, system),
                    _address(position, system),
                    str(pair.parsecs),
                    str(pair.btn),
                    *volumes,
                )
            )
        paragraphs = ("Volumes are a year's.",) if rows else ()
        return Section("trade", "Chief trading partners", paragraphs, table=table_of(_TRADE_COLUMNS, rows))

    def _cell(self, position: Position, seen_from: System) -> Cell:
        return Cell(self._names.get(position) or _address(position, seen_from), position)


def political_items(system: System, chart: Chart, index: ChartIndex) -> Iterator[Item]:
    if polity := chart.polity_of(system):
        government = f", {polity.government}" if polity.government else ""
        yield Item(
            "Polity",
            tagged(f"{polity.name} ({polity.code}){government}", polity.hidden),
            polity=polity_key(polity),
        )
        if polity.capital == system.place:
            yield Item("Capital", "This world")
        elif polity.capital:
            yield index.mention("Capital", polity.capital, system)
    elif code := system.allegiance:
        yield Item("Polity", code if is_aligned(code) else non_aligned_name(code))
    if system.owner:
        yield index.mention("Owner", system.owner, system)


def _address(position: Position, seen_from: System) -> str:
    return hexes.short_address(position, hexes.sector_of(seen_from.place))
