"""Making a chart: the systems, their polities, the links between them, and last what the players may see."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import asdict, replace

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.errors import InputError
from pipeline.facts.table import SYSTEM_FACTS
from pipeline.hexes import Position, SectorAt
from pipeline.links.network import Network
from pipeline.links.owners import owner_of
from pipeline.model.chart import SURFACE_NEEDS, Chart, Need, Polity, Sector
from pipeline.model.places import NO_SURFACE, Place
from pipeline.model.surface import Surface
from pipeline.model.system import System
from pipeline.model.voyage import Voyage
from pipeline.overlay import titles
from pipeline.overlay.space import Space
from pipeline.polities.register import PolityRegister
from pipeline.secrecy.redaction import as_players_see, fields_known, stops_shown
from pipeline.sky.markets.prices import PriceRules
from pipeline.sky.markets.traffic import fares
from pipeline.sky.sky import Sky

if TYPE_CHECKING:
    from pipeline.history.historian import Historian

C = TypeVar("C", bound=Chart)

# What the Python API makes: all that a sector's JSON holds, and the names of its far trading partners.
USUAL_NEEDS: frozenset[Need] = frozenset({"routes", "details", "far-names"})


class Cartographer:
    """Charts any hexes of a campaign. It remembers what it has rolled, so a chart next door costs less."""

    def __init__(self, campaign: Campaign, sky: Sky | None = None) -> None:
        self.campaign = campaign
        self.space = Space(campaign, sky)
        self.polities = PolityRegister(self.space)
        self.prices = PriceRules(campaign.rules, campaign.ship.broker)
        self.fares = fares(campaign.rules)
        self.network = Network(self.space, self.polities)

    def for_campaign(self, campaign: Campaign) -> "Cartographer":
        """Return a cartographer for an edited campaign. It shares this one's sky, if that is the same."""
        is_same = self.campaign.sky_inputs == campaign.sky_inputs
        return Cartographer(campaign, self.space.sky if is_same else None)

    def chart(self, positions: Iterable[Position], needs: Collection[Need] = ()) -> Chart:
        return self._in_edition(self._charted(tuple(sorted(positions)), needs))

    def sector(
        self, at: SectorAt, letters: str = hexes.LETTERS, needs: Collection[Need] = USUAL_NEEDS
    ) -> Sector:
        source = self.campaign.whole_source(at)
        sector = Sector(
            **asdict(self._charted(tuple(hexes.sector_positions(at, letters)), needs)),
            name=titles.sector_name(self.space, at),
            at=at,
            slug=self.campaign.slug(at),
            subsectors=titles.subsector_names(self.space, at),
            neighbours=titles.neighbour_names(self.space, at),
            metadata=source.sector.metadata if source else None,
            rerolls=self.campaign.rerolls_in(at),
        )
        sector = self._in_edition(sector)
        if "far-systems" in needs:
            sector = self._with_far_systems(sector, sector.neighbour_jump)
        return replace(sector, abbreviations=titles.owner_abbreviations(self.space, at, sector.systems))

    def systems(self, positions: Collection[Position], needs: Collection[Need]) -> tuple[System, ...]:
        """Return the systems at these hexes as any chart has them, without working out the rest of one."""
        own_needs = {fact.need for fact in SYSTEM_FACTS if fact.need and fact.need in needs}
        return self.chart(positions, own_needs).systems if positions else ()

    def around(self, position: Position, radius: int, needs: tuple[Need, ...] = ("details",)) -> Chart:
        """Return a chart for one world's dossier: its own needs and trade, and its neighbours' bare facts."""
        chart = self._charted(tuple(sorted(hexes.within(position, radius))), ())
        systems = [
            self.space.completed(each, needs) if each.place == position else each for each in chart.systems
        ]
        chart = replace(chart, systems=tuple(systems), trade=self.network.trade_of(position))
        if "history" in needs:
            chart = replace(chart, history=self._with_history((position,)).history)
        return self._with_far_systems(self._in_edition(self._with_far_names(chart)), 0)

    def worlds_of(self, code: str) -> list[Position]:
        """Return the worlds that this edition knows a polity to have, or a hidden polity's capital."""
        middle = hexes.middle_of(next(iter(self.campaign.charted)))
        if not (found := self.polities.with_code(code, middle)):
            return []
        polity = self.polities.by_id[found]
        if polity.hidden:
            return [polity.capital] if polity.capital and self.campaign.edition == "referee" else []
        worlds = (each for each in self.polities.may_hold(found) if self.space.is_public(each))
        return sorted(
            each
            for each in worlds
            if self.polities.members[each] == found
            and (self.campaign.edition == "referee" or "allegiance" in fields_known(self.campaign, each))
        )

    def are_at_war(self, one: Polity, other: Polity) -> bool:
        """Return whether two neighbours are at war today. It costs far less than their history."""
        return self._historian.stance_between(one, other) == "war"

    def place(self, position: Position, body: str = "") -> tuple[System, Place]:
        """Return a place, and its system with all the places but only this one's surface and animals.

        `body` is the place's id or name, or empty for the main world. Raises InputError if there is none.
        """
        if not self.space.occupied[position]:
            raise InputError(f"{hexes.address(position)} is empty.")
        whole = self.space.completed(self.space.system(position), ("details", "places"))
        seen = self._as_seen(whole)
        if self.campaign.edition == "player" and not seen.places:
            raise InputError(f"the players know nothing of the places of {seen.title}.")
        wanted = body.casefold()
        found = [each for each in seen.places if (each.id == wanted if wanted else each.main)]
        found += [each for each in seen.places if each.name and each.name.casefold() == wanted]
        if not found:
            raise InputError(seen.lacks_place(body))
        return self._as_seen(self.space.completed(whole, SURFACE_NEEDS, found[0].id)), found[0]

    def surface(self, position: Position, body: str = "") -> tuple[System, Place, Surface]:
        """Return what `place` does, and the place's surface. Raises InputError that says why it has none."""
        system, place = self.place(position, body)
        if not place.is_solid:
            raise InputError(f"{place.title(system.title)} {NO_SURFACE[place.kind]}")
        if place.id not in system.surfaces:
            raise InputError(f"the players have no map of {place.title(system.title)}.")
        return system, place, system.surface_of(place.id)

    def system(self, position: Position) -> System | None:
        """Return enough of a system for a search: no details, no allegiance and no owner."""
        if not self.space.occupied[position]:
            return None
        return self._as_seen(self.space.system(position))

    def name(self, position: Position) -> str | None:
        """Return the name of the system at a hex, if there is one and this edition knows it."""
        is_known = self.campaign.edition == "referee" or "name" in fields_known(self.campaign, position)
        return self.space.name(position) if is_known and self.space.occupied[position] else None

    def _charted(self, positions: tuple[Position, ...], needs: Collection[Need]) -> Chart:
        systems = [self._system(position, needs) for position in positions if self.space.occupied[position]]
        routes, trade = self.network.over(positions) if "routes" in needs else ((), ())
        chart = Chart(
            places=positions,
            systems=tuple(systems),
            polities=self.polities.over(positions),
            routes=routes,
            trade=trade,
            markets=self.prices.markets(systems) if "markets" in needs else (),
            voyage=self._voyage() if "voyage" in needs else None,
            labels=self.campaign.labels_over(positions),
            jump=self.campaign.settings.network.jump,
        )
        if "history" in needs:
            chart = replace(chart, history=self._historian.history_of(chart))
        if self.campaign.years_ago:
            chart = self._as_it_was(chart)
        return self._with_far_names(chart) if "far-names" in needs else chart

    @cached_property
    def _historian(self) -> "Historian":
        from pipeline.history.historian import Historian

        return Historian(self.space, self.polities)

    def _with_history(self, positions: tuple[Position, ...]) -> Chart:
        """Return a chart of today with its history, and nothing else that is costly."""
        systems = tuple(self._system(each, ()) for each in positions if self.space.occupied[each])
        chart = Chart(places=positions, systems=systems, polities=self.polities.over(positions))
        return replace(chart, history=self._historian.history_of(chart))

    def _as_it_was(self, chart: Chart) -> Chart:
        from pipeline.history.then import MARGIN, as_it_was

        wider = {each for position in chart.places for each in hexes.within(position, MARGIN)}
        return as_it_was(chart, self._with_history(tuple(sorted(wider))), self.campaign)

    def _system(self, position: Position, needs: Collection[Need]) -> System:
        system = self.space.system(position)
        allegiance, owner = self.polities.allegiance(position), owner_of(system, self.space, self.polities)
        return self.space.completed(replace(system, allegiance=allegiance, owner=owner), needs)

    def _voyage(self) -> Voyage | None:
        campaign = self.campaign
        stops = tuple(
            replace(
                stop,
                name=self.name(stop.position),
                in_deep_space=not self.space.occupied[stop.position],
                hidden=stop.week > campaign.week or campaign.is_hidden(stop.position),
            )
            for stop in stops_shown(campaign)
        )
        return (
            Voyage(ship=campaign.ship, week=campaign.week, stops=stops)
            if stops or campaign.settings.ship
            else None
        )

    def _with_far_names(self, chart: Chart) -> Chart:
        ends = {end for pair in chart.trade for end in (pair.start, pair.end)}
        ends |= {system.owner for system in chart.systems if system.owner}
        far = sorted(ends.difference(chart.places))
        return replace(chart, far_names=tuple((each, name) for each in far if (name := self.name(each))))

    def _with_far_systems(self, seen: C, radius: int) -> C:
        """Return the chart with the capitals, owners, partners and neighbours that lie outside it.

        The chart must be in its edition already, so that no secret chooses which systems are added.
        """
        named = {end for pair in seen.trade for end in (pair.start, pair.end)} | seen.capitals.keys()
        named |= {system.owner for system in seen.systems if system.owner}
        near = {each for system in seen.systems for each in hexes.within(system.place, radius)}
        far = tuple(sorted((named | near).difference(seen.places)))
        if self.campaign.years_ago:
            beyond = self._charted(far, ())
        else:
            systems = tuple(self.space.system(each) for each in far if self.space.occupied[each])
            beyond = Chart(places=far, systems=systems)
        return replace(seen, far_places=far, far_systems=tuple(map(_bare, self._in_edition(beyond).systems)))

    def _as_seen(self, system: System) -> System:
        return self._in_edition(Chart(places=(system.place,), systems=(system,))).systems[0]

    def _in_edition(self, chart: C) -> C:
        return as_players_see(chart, self.campaign) if self.campaign.edition == "player" else chart


def _bare(system: System) -> System:
    """Return only what another world's dossier says of a system."""
    return System(
        place=system.place,
        name=system.name,
        uwp=system.uwp,
        zone=system.zone,
        gas_giant=system.has_gas_giant,
        hidden=system.hidden,
    )
