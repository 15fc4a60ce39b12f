"""The systems of a campaign at any hex, charted or not: the sky, with imports, rerolls and edits on top."""

from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from pipeline import hexes, limits
from pipeline.campaign.campaign import Campaign
from pipeline.campaign.edits import Rerolls, WorldEdit
from pipeline.dice import DiceBox
from pipeline.hexes import Position, SectorAt
from pipeline.memo import Memo
from pipeline.model.system import System, TravelZone
from pipeline.overlay import consequences, editing
from pipeline.sky.density import has_system
from pipeline.sky.features import roll_bases
from pipeline.sky.sky import Sky
from pipeline.sky.systems import DETAILS, FACTS, Roller, fill, with_main_world
from pipeline.trade_codes import trade_codes
from pipeline.uwp import PLACEHOLDER_UWP, Profile


class Glimpse(NamedTuple):
    """The little that links need of a world."""

    profile: Profile
    zone: TravelZone | None


class Space:
    def __init__(self, campaign: Campaign, sky: Sky | None = None) -> None:
        self.campaign = campaign
        self.sky = sky or Sky(DiceBox(campaign.seed), campaign.rules, campaign.own_names)
        self.occupied = Memo(self._is_occupied)
        self.glimpses = Memo(self._glimpse)  # None for an empty hex, or a UWP that is not whole
        self._touched = Memo(self._is_touched)
        self._touched_systems = Memo(self._overlaid)
        self._rerolled_names = Memo(self._reroll_names)

    def system(self, position: Position) -> System:
        """The facts of the system at an occupied hex, without its details, its allegiance or its owner."""
        system = self._touched_systems[position] if self._touched[position] else self._rolled(position)
        return system if system.name else replace(system, name=self.name(position))

    def detailed(self, system: System) -> System:
        """With its bodies, oddities, description and hook."""
        return fill(system, self.roller(system.place), DETAILS, self._left_alone(system.place))

    def name(self, position: Position) -> str | None:
        edit, imported = self.campaign.worlds.get(position), self.imported(position)
        if edit and edit.name:
            return edit.name
        if self._reroll(position, "name"):
            return self._rerolled_names[hexes.sector_of(position)][position]
        if imported and (imported.name or not self.may_roll(position)):
            return imported.name
        return self.sky.names.world(position)

    def trade_codes(self, position: Position) -> tuple[str, ...]:
        if self._touched[position]:
            return self._touched_systems[position].trade_codes
        rules = self.campaign.settings.worlds.rules
        return trade_codes(self.sky.main_worlds[position].profile, rules, self.sky.zones[position])

    def imported(self, position: Position) -> System | None:
        source = self.campaign.source_at(position)
        return source.sector.by_place.get(position) if source else None

    def may_roll(self, position: Position) -> bool:
        """Whether dice may fill a system's blanks. An import without `fill` invents nothing."""
        source = self.campaign.source_at(position)
        return not source or source.fill or position not in source.sector.by_place

    def roller(self, position: Position) -> Roller:
        if not self._touched[position]:
            return Roller(self.sky.box, self.sky.rules, position)
        edit = self.campaign.worlds.get(position)
        rerolls = {part: self._reroll(position, part) for part in Rerolls.__struct_fields__}
        return Roller(self.sky.box, self.sky.rules, position, rerolls, edit.bodies or () if edit else ())

    @cached_property
    def _altered_subsectors(self) -> set[hexes.SubsectorAt]:
        edits = self.campaign.subsectors
        return {*self.campaign.sources, *(at for at, edit in edits.items() if edit.reroll or edit.density)}

    def _is_altered(self, position: Position) -> bool:
        return bool(self._altered_subsectors) and hexes.subsector_of(position) in self._altered_subsectors

    def _is_touched(self, position: Position) -> bool:
        return position in self.campaign.worlds or self._is_altered(position)

    def _is_occupied(self, position: Position) -> bool:
        if edit := self.campaign.worlds.get(position):
            return not edit.remove
        return self.was_occupied(position)

    def was_occupied(self, position: Position) -> bool:
        """Before any [[world]] entry."""
        if not self._is_altered(position):
            return self.sky.occupied[position]
        if self.campaign.source_at(position):
            return self.imported(position) is not None
        subsector = self.campaign.subsectors[hexes.subsector_of(position)]
        dice = self.sky.box.dice("presence", position, subsector.reroll or 0)
        return has_system(dice, self.sky.rules, self.sky.density(position, subsector.density))

    def _glimpse(self, position: Position) -> Glimpse | None:
        if not self.occupied[position]:
            return None
        if not self._touched[position]:
            return Glimpse(self.sky.main_worlds[position].profile, self.sky.zones[position])
        system = self._touched_systems[position]
        return Glimpse(system.profile, system.zone) if system.profile else None

    def _rolled(self, position: Position) -> System:
        """What `_overlaid` would give for an untouched hex, reusing the sky's main world."""
        roller, (profile, tech, climate) = self.roller(position), self.sky.main_worlds[position]
        bases = roll_bases(roller.dice("bases"), roller.rules, profile)
        zone = self.sky.zones[position]
        system = System(place=position, uwp=str(profile), tech=tech, climate=climate, zone=zone, bases=bases)
        return fill(system, roller, FACTS)

    def _overlaid(self, position: Position) -> System:
        edit, roller = self.campaign.edit_at(position) or WorldEdit(""), self.roller(position)
        rerolled = consequences.rerolled_facts(edit)
        if imported := self.imported(position):
            system = consequences.cleared(imported, rerolled)
        else:
            system = System(place=position)
            if not self.was_occupied(position):
                # A new system is rolled around the digits that the edit gives. An old one keeps its own.
                system = replace(system, uwp=editing.edited_uwp(system.uwp, edit))
        if not imported or "uwp" in rerolled:
            system = with_main_world(system, roller)
        elif self.may_roll(position) and not system.profile:
            has_port = system.uwp[0] != "?" and system.uwp != PLACEHOLDER_UWP
            filled = with_main_world(consequences.cleared(system, {"trade_codes"}), roller)
            system = replace(filled, bases=system.bases) if has_port or system.bases else filled
        skip = self._left_alone(position)
        system = fill(
            system, roller, FACTS, skip - editing.set_facts(edit) if self.may_roll(position) else skip
        )
        system = fill(editing.edited(system, edit, roller), roller, FACTS, skip)
        if not imported or "uwp" in rerolled:
            return system
        kept = consequences.with_unaffected_digits(system, imported)
        return replace(kept, ex=edit.ex or kept.ex, cx=edit.cx or kept.cx)

    def _left_alone(self, position: Position) -> set[str]:
        """The facts that no stage may fill: those that an edit sets, and those that an import lacked."""
        if not self._touched[position]:
            return set()
        edit = self.campaign.edit_at(position) or WorldEdit("")
        skip = editing.set_facts(edit)
        if self.may_roll(position) or not (imported := self.imported(position)):
            return skip
        return skip | ({*FACTS, *DETAILS} - consequences.refillable(imported, edit))

    def _reroll(self, position: Position, part: str) -> int:
        """One number for the rerolls of the hex and of its subsector."""
        edit = self.campaign.edit_at(position)
        own = getattr(edit.reroll, part, 0) or 0 if edit else 0
        if not self._is_altered(position) or self.campaign.source_at(position):
            return own
        return own + (limits.REROLL + 1) * (
            self.campaign.subsectors[hexes.subsector_of(position)].reroll or 0
        )

    def _reroll_names(self, at: SectorAt) -> dict[Position, str]:
        names: dict[Position, str] = {}
        taken: set[str] = set()
        for position in hexes.sector_positions(at):
            if reroll := self._reroll(position, "name"):
                names[position] = self.sky.names.rerolled(position, reroll, taken)
                taken.add(names[position].casefold())
        return names
