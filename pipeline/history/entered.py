"""The referee's own history: dates, stances and events, and the refusal of those that cannot hold."""

from hashlib import blake2b

from pipeline import hexes
from pipeline.campaign.events import EnteredEvent
from pipeline.errors import InputError, blamed_on
from pipeline.hexes import Position
from pipeline.history.allegiances import ACCESSION, ENTERED, AllegianceStep
from pipeline.history.dealings import pair_of
from pipeline.history.inputs import JUMP, HistoryInputs
from pipeline.history.narrator import Narrator
from pipeline.history.powers import Power
from pipeline.history.telling import Told
from pipeline.model.history import Event, Transfer
from pipeline.model.system import NON_ALIGNED, is_aligned


def past_events(inputs: HistoryInputs) -> list[EnteredEvent]:
    """Return the [[event]] entries that are history, and that this edition may read."""
    campaign = inputs.campaign
    return [
        each
        for each in campaign.events
        if each.entry.years_ago is not None
        and not (each.position and campaign.is_removed(each.position))
        and (campaign.edition == "referee" or not _is_hidden(inputs, each))
    ]


def note_needed_dates(inputs: HistoryInputs) -> None:
    """Record the years by which worlds must have been settled, so that the rolled dates can give way.

    Raises InputError for mother worlds that go round in a circle.
    """
    campaign, register = inputs.campaign, inputs.register
    needs: list[tuple[Position | None, int]] = [
        (at, edit.history["joined"]) for at, edit in campaign.worlds.items() if "joined" in edit.history
    ]
    needs += [(each.position, each.entry.years_ago or 0) for each in past_events(inputs) if each.entry.joins]
    for polity_id in register.with_entries():
        polity = register.by_id[polity_id]
        founded = register.keys_of(polity_id).get("founded")
        needs += [] if founded is None or polity.hidden else [(polity.capital, founded)]
    for position, date in needs:
        if position:
            inputs.needed_since[position] = max(date, inputs.needed_since.get(position, 0))
    for position in campaign.worlds:
        line = [position]
        while mother := inputs.entered(line[-1]).get("mother"):
            if mother in line:
                raise InputError(
                    f"{campaign.origins[line[-1]]}: mother: {hexes.address(mother)} descends from it."
                )
            line.append(mother)


class EnteredPast:
    """Reads the entries into the narrator's parts. Raises InputError for one that cannot hold."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._inputs = narrator, narrator.inputs
        self._campaign = campaign = narrator.inputs.campaign
        self.events: list[Told] = []
        for polity_id in self._inputs.register.with_entries():
            self._read_polity(narrator.powers.by_id[polity_id])
        for each in past_events(self._inputs):
            with blamed_on(each.origin):
                self._read_event(each)
        for position, edit in campaign.worlds.items():
            if edit.history and self._inputs.space.is_public(position):
                with blamed_on(campaign.origins[position]):
                    self._read_world(position)

    def _name(self, position: Position) -> str:
        return f"{self._inputs.names[position]} ({hexes.address(position)})"

    def _power(self, key: str, code: str, near: Position | None) -> Power | None:
        """Return the polity that a code means there, or None for a hidden one in the player's edition."""
        register = self._inputs.register
        if not (found := register.with_code(code, near)):
            raise InputError(f'{key}: no polity near here has the code "{code}".')
        is_withheld = self._campaign.edition == "player" and register.by_id[found].hidden
        return None if is_withheld else self._narrator.powers.by_id[found]

    def _read_polity(self, power: Power) -> None:
        narrator, polity = self._narrator, self._inputs.register.by_id[power.id]
        entered = narrator.powers.entered[power.id]
        if polity.hidden and self._campaign.edition == "player":
            return
        with blamed_on(self._campaign.origins[entered["code"]]):
            for code, stance in entered["relations"].items():
                if not (other := self._power("relations", code, polity.capital)):
                    continue
                if other is power:
                    raise InputError("relations: a polity has no stance towards itself.")
                if (theirs := narrator.diplomacy.entered.setdefault(pair_of(power, other), stance)) != stance:
                    raise InputError(
                        f'relations: {power.code} is "{stance}" to {code}, but {code} is "{theirs}" to '
                        f"{power.code}. A stance is the same from both sides."
                    )
            seat = None if polity.hidden else polity.capital
            settled = self._inputs.entered(seat).get("settled") if seat else None
            if seat and settled is not None and entered.get("founded", 0) > settled:
                raise InputError(
                    f"founded: {entered['founded']} years ago is before its capital, {self._name(seat)}, "
                    f"was settled {settled} years ago."
                )

    def _read_event(self, entered: EnteredEvent) -> None:
        entry, position = entered.entry, entered.position
        date = entry.years_ago or 0
        if position and not self._inputs.space.occupied[position] and entry.joins:
            raise InputError(f"hex: {hexes.address(position)} is empty, so it cannot join a polity.")
        subject = self._power("polity", entry.polity, position) if entry.polity else None
        if entry.polity and not subject:
            return
        states = [subject] if subject else []
        transfers: tuple[Transfer, ...] = ()
        if position and entry.joins and self._inputs.space.is_public(position):
            holder = self._power("joins", entry.joins, position) if is_aligned(entry.joins) else None
            if is_aligned(entry.joins) and (not holder or self._inputs.register.by_id[holder.id].hidden):
                raise InputError("joins: no world's public allegiance can go to a hidden polity.")
            self._add_step("joins", position, AllegianceStep(date, holder, ENTERED))
            states += [holder] if holder else []
            transfers = (Transfer(position, holder.code if holder else NON_ALIGNED),)
        is_hidden = _is_hidden(self._inputs, entered)
        is_hidden |= any(self._inputs.register.by_id[each.id].hidden for each in states)
        digest = blake2b(f"{position}|{entry.polity}|{date}|{entry.text}|{is_hidden}".encode(), digest_size=6)
        event = Event(
            id=f"chronicle-{digest.hexdigest()}",
            years_ago=date,
            kind="chronicle",
            text=entry.text,
            worlds=(position,) if position else (),
            polities=tuple(dict.fromkeys(each.code for each in states)),
            transfers=transfers,
            secret=entry.secret,
            hidden=is_hidden,
        )
        self.events.append(Told(event, (), tuple(states)))

    def _add_step(self, key: str, position: Position, step: AllegianceStep) -> None:
        name, holder, date = self._name(position), step.holder, step.years_ago
        if holder and holder.founded is not None and date > holder.founded:
            raise InputError(
                f"{key}: {name} cannot join {holder.name} {date} years ago, since that was not founded until "
                f"{holder.founded} years ago. Give a later date, or set the polity's founded."
            )
        if date > (settled := self._inputs.entered(position).get("settled", date)):
            raise InputError(
                f"{key}: {name} was not settled until {settled} years ago, which is after {date}."
            )
        steps = self._narrator.allegiances.entered.setdefault(position, [])
        if any(each.years_ago == date for each in steps):
            raise InputError(f"{key}: {name} already changes hands {date} years ago.")
        if date == 0 and holder is not self._narrator.powers.of(position):
            raise InputError(f"{key}: history must end at the map. Set the allegiance of {name} as well.")
        steps.append(step)
        steps.sort(key=lambda each: -each.years_ago)

    def _read_world(self, position: Position) -> None:
        inputs, dates, name = self._inputs, self._narrator.settlement.dates, self._name(position)
        entered, system = inputs.entered(position), inputs.space.system(position)
        for key in ("settled", "mother", "factions"):
            if entered.get(key) not in (None, ()) and system.profile and not system.profile.population:
                raise InputError(f"{key}: nobody lives on {name}. Give it a population.")
        if "zone_reason" in entered and not system.warning_zone:
            raise InputError(f"zone_reason: {name} is not an amber or a red zone. Set its zone too.")
        if (mother := entered.get("mother")) and not self._campaign.is_hidden(mother):
            if not inputs.space.occupied[mother] or (inputs.worlds[mother] and dates[mother] is None):
                raise InputError(f"mother: nobody lives at {hexes.address(mother)}.")
            if (parsecs := hexes.distance(position, mother)) > JUMP:
                raise InputError(
                    f"mother: {self._name(mother)} is {parsecs} parsecs off, and settlers go by jump-2."
                )
            own, theirs = dates[position], dates[mother]
            if own is not None and theirs is not None and own >= theirs:
                raise InputError(
                    f"mother: {self._name(mother)} was settled {theirs} years ago, which is not before "
                    f"{name}, {own} years ago."
                )
        if "joined" in entered:
            if not (power := self._narrator.powers.of(position)):
                raise InputError(f"joined: {name} belongs to no polity. Set its allegiance too.")
            self._add_step("joined", position, AllegianceStep(entered["joined"], power, ACCESSION))
            if self._narrator.allegiances.entered[position][-1].via != ACCESSION:
                raise InputError(f"joined: an [[event]] has {name} change hands after that.")


def _is_hidden(inputs: HistoryInputs, entered: EnteredEvent) -> bool:
    return entered.entry.hidden or bool(entered.position and inputs.campaign.is_hidden(entered.position))
