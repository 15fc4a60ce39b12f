"""The systems of a campaign at any hex, charted or not: the sky, with imports, rerolls and edits on top."""

from collections.abc import Container, Set
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from pipeline import hexes, limits
from pipeline.campaign.campaign import Campaign
from pipeline.campaign.world_edits import WorldEdit
from pipeline.dice import DiceBox
from pipeline.facts.freshness import filled, with_consequences, without
from pipeline.facts.table import REROLL_PARTS
from pipeline.hexes import Position, SectorAt
from pipeline.memo import Memo
from pipeline.model.chart import Need
from pipeline.model.system import System, TravelZone
from pipeline.overlay import editing, ground, imports, pirates
from pipeline.sky.bodies.stated import MOON_MARKS
from pipeline.sky.density import has_system
from pipeline.sky.features import roll_bases, roll_pbg
from pipeline.sky.sky import Sky
from pipeline.sky.systems import Roller, with_main_world
from pipeline.trade_codes import trade_codes
from pipeline.uwp import Profile

_ALWAYS_MADE = (None,)


class PublicWorld(NamedTuple):
    """What links read of a world that the players could know of. It costs far less than a whole system."""

    profile: Profile
    zone: TravelZone | None


class _Overlaid(NamedTuple):
    system: System
    unfilled: Set[str]  # the facts that no stage may fill: those that an edit sets, or an import lacks


class Space:
    """In the player's edition a hidden system is not there at all."""

    def __init__(self, campaign: Campaign, sky: Sky | None = None) -> None:
        self.campaign = campaign
        self.sky = sky or Sky(DiceBox(campaign.seed), campaign.rules, campaign.own_names)
        self.occupied = Memo(self._is_occupied)
        # None for an empty hex, a hidden system, or a UWP that is not whole.
        self.public_worlds = Memo(self._public_world)
        self._touched = Memo(self._is_touched)
        self._overlaid = Memo(self._overlay)
        self._marks_moons = Memo(self._source_marks_moons)
        self._rerolled_names = Memo(self._reroll_names)

    def system(self, position: Position) -> System:
        """Return the facts that are always made of the system at an occupied hex, but no allegiance."""
        system = self._overlaid[position].system if self._touched[position] else self._rolled(position)
        return system if system.name else replace(system, name=self.name(position))

    def completed(
        self, system: System, needs: Container[Need | None], surface_of: str | None = None
    ) -> System:
        """Return the system with the facts of these needs too. Raises InputError for a bad [[place]] entry.

        With `surface_of`, the only surface rolled is that of the place with this id.
        """
        unfilled = self._overlaid[system.place].unfilled if self._touched[system.place] else frozenset()
        roller = self._roller(system.place)
        if "details" in needs and (entries := self.campaign.places.get(system.place)):
            from pipeline.overlay import place_edits  # it loads all that rolls places

            system = filled(system, roller, ("details",), unfilled)
            roller = replace(roller, places=place_edits.resolved(system, entries, self.campaign.edition))
            system = place_edits.with_edited_bodies(system, roller.places, unfilled)
        is_edited = system.place in self.campaign.worlds or system.place in self.campaign.places
        if "details" in needs and is_edited:
            system = filled(system, roller, ("details",), unfilled)
            system = ground.with_kept_ground(
                system, self._unedited(system.place), roller, "description" in unfilled
            )
        return filled(system, replace(roller, surface_of=surface_of), needs, unfilled)

    def name(self, position: Position) -> str | None:
        if not self._touched[position]:
            return self.sky.names.world(position)
        edit, imported = self.campaign.edit_at(position), self.campaign.imported(position)
        if "name" in edit.facts:
            return str(edit.facts["name"])
        if self._reroll(position, "name"):
            return self._rerolled_names[hexes.sector_of(position)][position]
        if imported and (imported.name or not self.may_roll(position)):
            return imported.name
        return self.sky.names.world(position)

    def trade_codes(self, position: Position) -> tuple[str, ...]:
        if self._touched[position]:
            return self._overlaid[position].system.trade_codes
        rules = self.campaign.settings.worlds.rules
        return trade_codes(self.sky.main_worlds[position].profile, rules, self.sky.zones[position])

    def people_and_navy(self, position: Position) -> tuple[int, bool]:
        """Return a system's least population and whether it has a naval base, without rolling its stars."""
        if self._touched[position]:
            system = self._overlaid[position].system
        else:
            roller, profile = self._roller(position), self.sky.main_worlds[position].profile
            pbg = roll_pbg(roller.dice("pbg"), roller.rules, profile, "?00")
            bases = roll_bases(roller.dice("bases"), roller.rules, profile)
            system = System(place=position, uwp=str(profile), pbg=pbg, bases=bases)
        return system.fewest_people, "naval" in system.bases

    def may_roll(self, position: Position) -> bool:
        """Return whether dice may fill a system's blanks. An import without `fill` invents nothing."""
        source = self.campaign.source_at(position)
        return not source or source.fill or position not in source.sector.by_place

    def is_public(self, position: Position) -> bool:
        """Return whether the hex has a system that is not hidden."""
        return self.occupied[position] and not (self._touched[position] and self.campaign.is_hidden(position))

    def was_occupied(self, position: Position) -> bool:
        """Return whether the hex had a system before any [[world]] entry."""
        if self.campaign.is_empty_beyond_sources and self.campaign.is_left_empty(
            hexes.subsector_of(position)
        ):
            return False
        if not self._is_altered(position):
            return self.sky.occupied[position]
        if self.campaign.source_at(position):
            return self.campaign.imported(position) is not None
        subsector = self.campaign.subsectors[hexes.subsector_of(position)]
        dice = self.sky.box.dice("presence", position, subsector.reroll or 0)
        return has_system(dice, self.sky.rules, self.sky.density(position, subsector.density))

    def sectors_looked_at(self) -> set[SectorAt]:
        """Return the sectors of all the hexes that this has been asked about so far."""
        return set(map(hexes.sector_of, self.occupied.keys() | self._touched.keys()))

    @cached_property
    def _altered_subsectors(self) -> set[hexes.SubsectorAt]:
        edits = self.campaign.subsectors
        return {*self.campaign.sources, *(at for at, edit in edits.items() if edit.reroll or edit.density)}

    def _is_altered(self, position: Position) -> bool:
        return bool(self._altered_subsectors) and hexes.subsector_of(position) in self._altered_subsectors

    def _is_touched(self, position: Position) -> bool:
        return position in self.campaign.worlds or self._is_altered(position)

    def _is_occupied(self, position: Position) -> bool:
        if self.campaign.edition == "player" and self.campaign.is_hidden(position):
            return False
        if edit := self.campaign.worlds.get(position):
            return not edit.remove
        return self.was_occupied(position)

    def _public_world(self, position: Position) -> PublicWorld | None:
        if not self.is_public(position):
            return None
        if not self._touched[position]:
            return PublicWorld(self.sky.main_worlds[position].profile, self.sky.zones[position])
        system = self._overlaid[position].system
        return PublicWorld(system.profile, system.zone) if system.profile else None

    def _roller(self, position: Position) -> Roller:
        if not self._touched[position]:
            return Roller(self.sky.box, self.sky.rules, position)
        rerolls = {part: self._reroll(position, part) for part in REROLL_PARTS}
        bodies, imported = self.campaign.edit_at(position).bodies, self.campaign.imported(position)
        # A frozen system has its bodies and its stars' masses, and an edit rolls them as it first did.
        is_bare = imported is not None and not (imported.bodies or any(star.mass for star in imported.stars))
        marks_moons = is_bare and self._marks_moons[hexes.subsector_of(position)]
        return Roller(self.sky.box, self.sky.rules, position, rerolls, bodies, is_bare, marks_moons)

    def _source_marks_moons(self, subsector: hexes.SubsectorAt) -> bool:
        systems = self.campaign.sources[subsector].sector.systems
        return any(not MOON_MARKS.isdisjoint(system.remarks) for system in systems)

    def _rolled(self, position: Position) -> System:
        """Return what `_overlay` would give for an untouched hex, reusing the sky's main world."""
        roller, (profile, tech, climate) = self._roller(position), self.sky.main_worlds[position]
        bases = roll_bases(roller.dice("bases"), roller.rules, profile)
        zone = self.sky.zones[position]
        system = System(place=position, uwp=str(profile), tech=tech, climate=climate, zone=zone, bases=bases)
        return filled(system, roller, _ALWAYS_MADE)

    def _overlay(self, position: Position) -> _Overlaid:
        """Make the system as it was before its edit, apply the edit, and fill what that leaves blank."""
        edit, imported = self._inputs(position)
        roller = self._roller(position)
        rerolled = _blanked_by_rerolls(edit)
        system = self._with_whole_uwp(position, edit, imported, rerolled, roller)
        given = editing.given_facts(edit)
        as_filed = None if self.may_roll(position) else imported
        unfilled = (given | imports.never_filled(as_filed, edit)) if as_filed else set()
        system = filled(system, roller, _ALWAYS_MADE, unfilled)
        system, stale = editing.edited(system, edit, roller, self.campaign.places.get(position, ()))
        unfilled = given | (imports.never_filled(as_filed, edit, stale | rerolled) if as_filed else set())
        system = filled(system, roller, _ALWAYS_MADE, unfilled)
        if imported and "uwp" not in rerolled:
            entered = {fact: edit.facts[fact] for fact in ("ex", "cx") if fact in edit.facts}
            system = replace(imports.with_unaffected_digits(system, imported), **entered)
        return _Overlaid(system, unfilled)

    def _unedited(self, position: Position) -> System:
        """Return the system with its rerolls and details, but no edit. A new one keeps its ground."""
        edit, imported = self._inputs(position)
        edit = replace(
            edit, digits={key: each for key, each in edit.digits.items() if key in ground.GROUND_DIGITS}
        )
        roller = replace(self._roller(position), bodies=())
        system = self._with_whole_uwp(position, edit, imported, _blanked_by_rerolls(edit), roller)
        unfilled = imports.never_filled(imported, edit) if imported and not self.may_roll(position) else ()
        return filled(system, roller, (*_ALWAYS_MADE, "details"), unfilled)

    def _inputs(self, position: Position) -> tuple[WorldEdit, System | None]:
        edit, imported = self.campaign.edit_at(position), self.campaign.imported(position)
        if self.campaign.edition == "referee":
            return edit, imported
        if imported and (source := self.campaign.source_at(position)):
            imported = pirates.import_without_pirates(imported, source.frozen and "ix" not in edit.facts)
        return pirates.edit_without_pirates(edit), imported

    def _with_whole_uwp(
        self, position: Position, edit: WorldEdit, imported: System | None, rerolled: set[str], roller: Roller
    ) -> System:
        """Return the system with its main world rolled, as far as its source allows."""
        if not imported:
            system = System(place=position)
            if not self.was_occupied(position):
                # A new system is rolled around the digits that the edit gives. An old one keeps its own.
                system = replace(system, uwp=editing.edited_uwp(system.uwp, edit))
            return with_main_world(system, roller)
        system = without(imported, rerolled)
        if "uwp" in rerolled:
            return with_main_world(system, roller)
        if system.profile or not self.may_roll(position):
            return system
        rolled = with_main_world(without(system, with_consequences(["trade_codes"])), roller)
        return replace(rolled, bases=system.bases) if system.port or system.bases else rolled

    def _reroll(self, position: Position, part: str) -> int:
        """Return one number for the rerolls of the hex and of its subsector."""
        own = self.campaign.edit_at(position).rerolls.get(part, 0)
        if not self._is_altered(position) or self.campaign.source_at(position):
            return own
        subsector = self.campaign.subsectors[hexes.subsector_of(position)]
        return own + (limits.REROLL + 1) * (subsector.reroll or 0)

    def _reroll_names(self, at: SectorAt) -> dict[Position, str]:
        names: dict[Position, str] = {}
        taken: set[str] = set()
        # Hidden systems choose last, so that they never take a public one's name.
        for position in sorted(hexes.sector_positions(at), key=self.campaign.is_hidden):
            if reroll := self._reroll(position, "name"):
                names[position] = self.sky.names.rerolled(position, reroll, taken)
                taken.add(names[position].casefold())
        return names


def _blanked_by_rerolls(edit: WorldEdit) -> set[str]:
    return with_consequences(editing.rerolled_facts(edit))
