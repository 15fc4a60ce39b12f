"""What is really around a world, as far as it is public.

Both editions read it from the player's view of the whole sky, so nothing that is made from it can depend on
a secret. What `[[known]]` withholds is taken out afterwards, by each subject's `tells_of`.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from pipeline import hexes
from pipeline.charting import Cartographer
from pipeline.dice import Dice
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.model.chart import SURFACE_NEEDS, Polity
from pipeline.model.history import History
from pipeline.model.places import Place
from pipeline.model.system import System
from pipeline.model.voyage import WEEKS_A_JUMP
from pipeline.secrecy.redaction import is_fully_known
from pipeline.sky.names.styles import Provinces
from pipeline.visits.dice import visit_dice
from pipeline.visits.encounters.jumps import COMMON_JUMP, jumps_around
from pipeline.visits.encounters.stories import StorySubject
from pipeline.visits.encounters.subjects import (
    is_walkable,
    place_subjects,
    polity_parts,
    surface_subjects,
    world_tags,
)
from pipeline.visits.market import stock_at

Depth = Literal["surface", "history"]

_JOB_JUMPS = {1: 3, 2: 2}  # how many jumps away a job may lead, by the ship's jump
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

    def enemy_near(self, position: Position) -> Polity | None:
        """Return a polity that is at war with the world's own, and has a world within a jump of it."""
        if not (own := self.polity(position)):
            return None
        near = filter(None, map(self.polity, hexes.within(position, COMMON_JUMP)))
        return next((each for each in near if each != own and self.cartographer.are_at_war(own, each)), None)

    def _system(self, position: Position) -> System:
        system = self.cartographer.system(position)
        assert system
        return system


def capitals(*polities: Polity | None) -> tuple[Position, ...]:
    """Return the worlds that the players must know, to know how these polities stand to each other."""
    return tuple(each.capital for each in polities if each and each.capital)


_public_skies: WeakKeyDictionary[Cartographer, PublicSky] = WeakKeyDictionary()


class Neighbourhood:
    """One world in one week, and the subjects around it. A costly part is rolled only if it is wanted."""

    def __init__(self, cartographer: Cartographer, position: Position, week: int) -> None:
        if cartographer not in _public_skies:
            _public_skies[cartographer] = PublicSky(cartographer)
        self.public = _public_skies[cartographer]
        self.campaign = cartographer.campaign
        self.space = cartographer.space  # with its secrets, in the referee's edition
        self.position, self.week = position, week
        self.tables = self.public.tables
        self.style = self.public.provinces.native(position)
        self.is_hidden = self.campaign.is_hidden(position)
        self.system = self.space.system(position) if self.is_hidden else self.public.systems[position]
        self.polity = self.public.polity(position)
        self.prices = self.public.cartographer.prices.at(self.system)
        self.candidates = Memo(self._subjects)  # by slot
        self._source = self.space if self.is_hidden else self.public.space
        self._depth: Depth | None = None

    def dice(self, stage: str) -> Dice:
        return visit_dice(self.public.cartographer, stage, self.position, self.week)

    def name_at(self, position: Position | None) -> str | None:
        """Return the name of the system at a hex, if there is one."""
        return self.space.name(position) if position and self.space.occupied[position] else None

    def is_unknown(self, *positions: Position) -> bool:
        """Return whether the players lack any fact of any of these hexes."""
        return not all(is_fully_known(self.campaign, each) for each in positions)

    @cached_property
    def tags(self) -> frozenset[str]:
        has = {"aligned": self.polity, "market": self.prices}
        return world_tags(self.system).union(tag for tag, value in has.items() if value)

    def may_use(self, depth: Depth) -> bool:
        """Return whether the week can draw on this. Rolling both is slow, so the first asked for wins."""
        self._depth = self._depth or depth
        return self._depth == depth

    def stance_to(self, other: Polity) -> str | None:
        """Return the stance of the world's polity to another, if history gives one."""
        own = self.polity and self._history.by_code.get(self.polity.code)
        return next((each.stance for each in own.relations if each.code == other.code), None) if own else None

    def _subjects(self, slot: str) -> list[StorySubject]:
        match slot:
            case "here":
                return [self._here()]
            case "world":
                return [self._neighbour(position) for position in self._jumps]
            case "abroad":
                return list(self._abroad())
            case "place":
                return list(place_subjects(self._with_places))
            case "banned":
                return [StorySubject(each.good) for each in self.prices if not each.legal]
            case "good":
                return self._goods()
            case "faction":
                return self._factions()
        return self._ground.get(slot, [])

    @cached_property
    def _with_places(self) -> System:
        return self._source.completed(self._source.system(self.position), ("details", "places"))

    @cached_property
    def _main(self) -> Place | None:
        return next((place for place in self._with_places.places if place.main), None)

    @cached_property
    def _history(self) -> History:
        if self.is_hidden:
            return History()
        return self.public.cartographer.chart([self.position], ["history"]).history or History()

    @cached_property
    def _ground(self) -> dict[str, list[StorySubject]]:
        """The subjects on the main world's surface. Nobody is sent out of doors where a suit would fail."""
        if not (self._main and self._main.is_solid):
            return {"city": [StorySubject("the main town")] if "town" in self.tags else []}
        if not self.may_use("surface"):
            return {}
        system = self._source.completed(self._with_places, SURFACE_NEEDS, self._main.id)
        found = surface_subjects(system.surface_of(self._main.id))
        return found if is_walkable(self._main) else {"city": found["city"]}

    @cached_property
    def _jumps(self) -> dict[Position, int]:
        """The jumps to each world that a job may lead to. None leads out of a red zone."""
        jump = min(self.campaign.ship.jump, COMMON_JUMP)
        most = 0 if "red" in self.tags else _JOB_JUMPS[jump]
        found = jumps_around(self.public.space, self.position, most, jump)
        return {position: jumps for position, jumps in found.items() if jumps}

    def _here(self) -> StorySubject:
        tags = self.tags - _LOST_IN_A_RED_ZONE | {"closed"} if "red" in self.tags else self.tags
        if self._main and self._main.life == "abundant":
            tags |= {"wildlife"}
        return StorySubject(
            self.system.title, tags, parts=polity_parts(self.polity), address=self.system.address
        )

    def _neighbour(self, position: Position) -> StorySubject:
        system, polity = self.public.systems[position], self.public.polity(position)
        tags, jumps = self.public.tags[position], self._jumps[position]
        if polity:
            tags |= {"home" if polity == self.polity else "foreign"}
        parsecs = hexes.distance(self.position, position)
        where = hexes.short_address(position, hexes.sector_of(self.position))
        introduction = f"{system.title} ({where}, {parsecs} parsec{'s' * (parsecs != 1)})"
        parts = {"weeks": str(WEEKS_A_JUMP * jumps + 1), **polity_parts(polity)}
        return StorySubject(system.title, tags, introduction, parts, system.address, (position,), jumps)

    def _abroad(self) -> Iterator[StorySubject]:
        """Yield the neighbours in other polities, each with that polity's stance among its tags."""
        for position in self._jumps:
            if (polity := self.public.polity(position)) and polity != self.polity and self.may_use("history"):
                world = self._neighbour(position)
                if stance := self.stance_to(polity):
                    tells_of = (position, *capitals(self.polity, polity))
                    world = world._replace(tags=world.tags | {stance}, tells_of=tells_of)
                yield world

    def _goods(self) -> list[StorySubject]:
        stock = stock_at(self.public.cartographer, self.system, self.week)
        return [
            StorySubject(lot.good, parts={"tons": f"{lot.tons:,}", "price": f"Cr{lot.base_price:,}"})
            for lot in stock.lots
            if lot.legal and lot.tons > 1
        ]

    def _factions(self) -> list[StorySubject]:
        past = self._history.by_position.get(self.position) if self.may_use("history") else None
        own = self.polity.code if self.polity else None
        factions = past.factions if past else ()
        names = (re.sub("^The ", "the ", each.name) for each in factions if each.polity in (None, own))
        return [StorySubject(f"the faction known as {name}") for name in names]
