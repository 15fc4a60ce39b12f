"""What is really around a world, as far as it is public.

Both editions read it from the player's view of the whole sky, so nothing that is made from it can depend on
a secret. What `[[known]]` withholds is taken out afterwards, by each subject's `tells_of`.
"""

from functools import cached_property
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from pipeline import hexes
from pipeline.charting import SURFACE_NEEDS, Cartographer
from pipeline.dice import Dice
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.model.chart import Polity
from pipeline.model.history import History
from pipeline.model.market import Lot
from pipeline.model.system import System
from pipeline.secrecy.redaction import is_fully_known
from pipeline.sky.markets.lots import roll_stock
from pipeline.sky.names.styles import Provinces
from pipeline.visits.encounters.jumps import NEWS_JUMP, jumps_around
from pipeline.visits.encounters.stories import Subject, with_the
from pipeline.visits.encounters.subjects import is_walkable, place_subjects, surface_subjects, world_tags

_JOB_JUMPS = {1: 3, 2: 2}  # how many jumps away a job may lead, by the ship's jump
_WEEKS_A_JUMP = 2
_LOST_IN_A_RED_ZONE = frozenset({"red", "port", "busy", "yard", "market"})


class PublicSky:
    """A campaign without its secrets, and with every hex known."""

    def __init__(self, cartographer: Cartographer) -> None:
        sky = cartographer.space.sky
        self.cartographer = Cartographer(replace(cartographer.campaign, edition="player", known=()), sky)
        self.space = self.cartographer.space
        self.box, self.tables = sky.box, sky.rules.tables
        self.provinces = Provinces(sky.box)
        self.systems = Memo(self._system)  # at hexes that have one
        self.tags = Memo[Position, frozenset[str]](lambda position: world_tags(self.systems[position]))

    def polity(self, position: Position) -> Polity | None:
        polities = self.cartographer.polities
        member = self.space.is_public(position) and polities.members[position]
        return polities.by_id[member] if member else None

    def lots(self, system: System, week: int) -> tuple[Lot, ...]:
        prices = self.cartographer.prices.at(system)
        return roll_stock(self.box, self.space.campaign.rules, system.place, prices, week).lots

    def _system(self, position: Position) -> System:
        system = self.cartographer.system(position)
        assert system
        return system


_public_skies: WeakKeyDictionary[Cartographer, PublicSky] = WeakKeyDictionary()


class Surroundings:
    """One world, and the subjects around it. Each costly part is rolled when it is first wanted."""

    def __init__(self, cartographer: Cartographer, position: Position) -> None:
        if cartographer not in _public_skies:
            _public_skies[cartographer] = PublicSky(cartographer)
        self.public = _public_skies[cartographer]
        self.campaign = cartographer.campaign
        self.space = cartographer.space  # with its secrets, in the referee's edition
        self.position = position
        self.tables = self.public.tables
        self.style = self.public.provinces.native(position)
        self.is_hidden = self.campaign.is_hidden(position)
        self.system = self.space.system(position) if self.is_hidden else self.public.systems[position]
        self.polity = self.public.polity(position)

    def dice(self, stage: str, week: int) -> Dice:
        return self.public.box.dice(stage, self.position, week)

    def is_unknown(self, *positions: Position) -> bool:
        """Return whether the players lack any fact of any of these hexes."""
        return not all(is_fully_known(self.campaign, each) for each in positions)

    @cached_property
    def tags(self) -> frozenset[str]:
        has = {"aligned": self.polity, "market": self.public.cartographer.prices.at(self.system)}
        return world_tags(self.system).union(tag for tag, value in has.items() if value)

    @cached_property
    def in_depth(self) -> System:
        """The system with its places and its main world's surface."""
        space = self.space if self.is_hidden else self.public.space
        system = space.completed(space.system(self.position), ("details", "places"))
        main = next((place.id for place in system.places if place.main and place.is_solid), None)
        return space.completed(system, SURFACE_NEEDS, main) if main and "people" in self.tags else system

    @cached_property
    def history(self) -> History:
        if self.is_hidden:
            return History()
        return self.public.cartographer.chart([self.position], ["history"]).history or History()

    @cached_property
    def candidates(self) -> dict[str, list[Subject]]:
        """The subjects of each slot that is the same in every week."""
        system = self.in_depth
        parts = {"polity": with_the(self.polity.name)} if self.polity else {}
        prices = self.public.cartographer.prices.at(self.system)
        past = self.history.by_position.get(self.position)
        main = next((place for place in system.places if place.main), None)
        tags = self.tags - _LOST_IN_A_RED_ZONE | {"closed"} if "red" in self.tags else self.tags
        tags |= {"wildlife"} if main and main.life == "abundant" else set()
        found = {
            "here": [Subject(system.title, tags, parts=parts, address=system.address)],
            "world": [] if "red" in self.tags else self._neighbours(),
            "place": list(place_subjects(system)),
            "banned": [Subject(each.good) for each in prices if not each.legal],
            "faction": [
                Subject(with_the(each.name), frozenset({each.strength}))
                for each in (past.factions if past else ())
                if each.polity in (None, self.polity and self.polity.code)
            ],
            "city": [Subject("the main town")] if "town" in self.tags else [],
            "wilds": [],
            "sea": [],
        }
        if main and main.id in system.surfaces:
            ground = surface_subjects(system.surface_of(main.id))
            found |= ground if is_walkable(main) else {"city": ground["city"]}
        return found

    def goods(self, week: int) -> list[Subject]:
        """Return the subjects of the slot `good`: this week's lawful lots."""
        return [
            Subject(lot.good, parts={"tons": f"{lot.tons:,}", "price": f"Cr{lot.base_price:,}"})
            for lot in self.public.lots(self.system, week)
            if lot.legal and lot.tons > 1
        ]

    def stance_to(self, other: Polity) -> str | None:
        """Return the stance of the world's polity to another, if history gives one."""
        own = self.polity and self.history.by_code.get(self.polity.code)
        return next((each.stance for each in own.relations if each.code == other.code), None) if own else None

    def capitals(self, other: Polity) -> tuple[Position, ...]:
        """Return the worlds that the players must know, to know how the world's polity stands to another."""
        return tuple(each.capital for each in (self.polity, other) if each and each.capital)

    def _neighbours(self) -> list[Subject]:
        jump = min(self.campaign.ship.jump, NEWS_JUMP)
        found = jumps_around(self.public.space, self.position, _JOB_JUMPS[jump], jump)
        return [self._neighbour(position, jumps) for position, jumps in found.items() if jumps]

    def _neighbour(self, position: Position, jumps: int) -> Subject:
        system, tags = self.public.systems[position], set(self.public.tags[position])
        parsecs = hexes.distance(self.position, position)
        parts = {"weeks": str(_WEEKS_A_JUMP * jumps + 1)}
        tells_of: tuple[Position, ...] = (position,)
        if polity := self.public.polity(position):
            parts["polity"] = with_the(polity.name)
            is_home = self.polity is not None and polity.code == self.polity.code
            tags.add("home" if is_home else "foreign")
            if stance := self.stance_to(polity):
                tags.add(stance)
                tells_of += self.capitals(polity)
        where = hexes.short_address(position, hexes.sector_of(self.position))
        introduction = f"{system.title} ({where}, {parsecs} parsec{'s' * (parsecs != 1)})"
        return Subject(system.title, frozenset(tags), introduction, parts, system.address, tells_of, jumps)
