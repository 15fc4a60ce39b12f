"""The events of one world, which agree with its profile and with what its description claims."""

from collections.abc import Iterable, Iterator
from functools import partial

from pipeline.hexes import Position
from pipeline.history.allegiances import ACCESSION, COLONY, SECESSION, AllegianceStep
from pipeline.history.arcs import suits, told_arc
from pipeline.history.hazards import causes_of_zone
from pipeline.history.inputs import LEAST_COLONY
from pipeline.history.narrator import Narrator
from pipeline.history.settlement import SEASONED
from pipeline.history.telling import Slot, State, Told, data
from pipeline.links.owners import owner_of
from pipeline.uwp import BALKANISED_GOVERNMENT, CAPTIVE_GOVERNMENT

_CENTURY = 100
_OLDEST_ZONE = 80
_CAPTURES = ("debts", "decree")  # the claims of a regime that tell of a captive government
_YEARS = {"twelve": 12, "thirty": 30, "fifty": 50, "seventy": 70}
_YEARS |= {"a generation": 28, "sixty years": 60, "two centuries": 200}


class WorldStory:
    """The events of a world with a past. `events` holds them by their part in the story."""

    def __init__(self, narrator: Narrator, position: Position) -> None:
        self._narrator, self._position = narrator, position
        self._inputs = inputs = narrator.inputs
        self._world, self._claims = inputs.profile(position), inputs.claims[position]
        self._settled = narrator.settlement.dates[position]
        self._tenure = narrator.fallen.tenures[position]
        self._steps = narrator.allegiances.steps[position]
        self._dice = inputs.dice("world story", position)
        self.events: dict[str, Told] = {}
        self.zone_reason: str | None = None
        self.zone_secret: str | None = None

        if self._settled is None:
            self._abandonment()
        else:
            self._settlement(self._settled)
        self.events |= changes_of_hands(narrator, position, self._steps)
        self._ruin()
        if self._settled is not None:
            self._claimed_events(self._settled)
            self._government(self._settled)
            self._fortune(self._settled)
        self._base()
        self._zone()

    def _tell(
        self,
        part: str,
        date: int,
        kind: str,
        topic: str,
        causes: Iterable[Told | None] = (),
        moves: Iterable[State | None] = (),
        **slots: Slot,
    ) -> Told:
        at, teller = self._position, self._narrator.teller
        transfers = [(at, holder) for holder in moves]
        # The colonies of one mother world are all in its timeline, so they take turns.
        turn = teller.turn_at(at, 5) if kind == "settlement" else None
        told = self.events[part] = teller.tell(
            (at, part), date, kind, topic, {"world": at, **slots}, causes, transfers, turn
        )
        return told

    def _years(self, claim: str) -> int | None:
        value = self._claims.get(claim)
        return _YEARS[value] if isinstance(value, str) else value

    def _fall(self) -> Told | None:
        """Return the event by which the world left its fallen state."""
        if not self._tenure:
            return None
        story = self._narrator.fallen.stories[self._tenure.state]
        return story["fall" if self._tenure.left == self._tenure.state.fell else "secession"]

    def _settlement(self, date: int) -> None:
        settlement, at = self._narrator.settlement, self._position
        if settlement.is_hearth(at) and (landfall := settlement.landfalls[at]):
            self.events["settlement"] = landfall
            if not any(step.via == COLONY for step in self._steps):
                return
        mother, is_outpost = settlement.mothers[at], self._world.population < LEAST_COLONY
        wave, cause = ("", None) if is_outpost else settlement.wave_of(at, date)
        slots: dict[str, Slot] = {"wave": wave, "home": mother or "a distant world", "flag": ""}
        motive = str(self._claims.get("founders") or self._motive(date, mother))
        holder: State | None = next((step.holder for step in self._steps if step.via == COLONY), None)
        if self._tenure and self._tenure.is_colony:
            holder = self._tenure.state
            cause = self._narrator.fallen.stories[holder].get("rise")
        elif holder and (power := self._narrator.powers.of(at)):
            cause = self._narrator.states.founding(power)
        # Those who fled a mother world soon after its state fell were fleeing that.
        theirs = self._narrator.fallen.tenures[mother] if mother else None
        if theirs and 0 < theirs.state.fell - date < 60 and motive in ("refugees", "mutineers", "dissenters"):
            cause = self._narrator.fallen.stories[theirs.state]["fall"]
        if holder:
            said = self._narrator.teller.say((at, "flag"), "settlement.flag", {"state": holder})
            slots |= {"state": holder, "flag": f" {said.text}"}
        moves = [holder] if holder else []
        self._tell("settlement", date, "settlement", f"settlement.{motive}", [cause], moves, **slots)

    def _motive(self, date: int, mother: Position | None) -> str:
        settlement, world = self._narrator.settlement, self._world
        if world.population < LEAST_COLONY:
            return "outpost"
        if not mother:
            return "crossing"
        if settlement.is_way_station(self._position):
            return "station"
        if (settlement.dates[mother] or date + SEASONED) - date < SEASONED:
            return "onward"
        motive = str(self._dice.consult(self._inputs.tables["settlers"]))
        if motive != "land":
            return motive
        if 4 <= world.atmosphere <= 9 and world.hydrographics:
            return "sea" if world.hydrographics >= 9 else "farms"
        return "mines" if world.size else "belt"

    def _abandonment(self) -> None:
        if topic := self._claims.get("abandoned"):
            date = self._years("abandoned_years") or 20 + self._dice.number("abandoned", 160)
            cause = None
            if topic == "left":
                came = date + 15 + self._dice.number("stayed", 50)
                cause = self._tell("colony", came, "migration", "abandonment.came")
            self._tell("abandonment", date, "abandonment", f"abandonment.{topic}", [cause])

    def _ruin(self) -> None:
        tenure = self._tenure
        if not tenure:
            return
        is_seat = tenure.state.seat == self._position
        if is_seat or self._dice.consult(self._inputs.tables["ruins"]) == "yes":
            topic = "seat" if is_seat else "empty" if self._settled is None else "province"
            date = tenure.left - self._dice.number("ruin", 15)
            self._tell("ruin", date, "ruin", f"ruin.{topic}", [self._fall()], state=tenure.state)

    def _claimed_events(self, settled: int) -> None:
        """Tell what the description says has happened here, if the world is old enough for it."""
        if not (name := self._claims.get("episode")):
            return
        if name == "isolation":
            if lost := next(self._lonely_centuries(settled), None):
                fall = self._fall() if self._tenure and lost < self._tenure.left else None
                cause = self._tell("lost", lost, "isolation", "episode.lost", [fall])
                self._tell("found", lost - _CENTURY, "contact", "episode.found", [cause])
            return
        episode = data("arcs.toml")["episode"][name]
        if "after" in episode:
            date = settled - episode["after"][0] - self._dice.number("episode", episode["after"][1])
        else:
            date = episode["ago"][0] + self._dice.number("episode", episode["ago"][1])
        if 0 <= date < settled:
            causes = [self.events["settlement"]] if "after" in episode else []
            self._tell("episode", date, episode["kind"], f"episode.{name}", causes)

    def _lonely_centuries(self, settled: int) -> Iterator[int]:
        """Yield the start of each century in which nobody held the world, the latest first."""
        first_held = self._steps[0].years_ago if self._steps else 40
        spans = [(settled, first_held)]
        if self._tenure:
            spans = [(self._tenure.left, first_held), (settled, self._tenure.joined)]
        for start, end in spans:
            if start - end >= _CENTURY + 2:
                is_after_a_fall = self._tenure and start == self._tenure.left
                yield start - 1 if is_after_a_fall else end + 1 + _CENTURY + (start - end - _CENTURY - 2) // 3

    def _government(self, settled: int) -> None:
        """Tell how today's government came about: always for a captive, or where the description says."""
        claims, government = self._claims, self._world.government
        topic = claims.get("regime")
        if government == CAPTIVE_GOVERNMENT:
            self._capture(settled, str(topic) if topic in _CAPTURES else "plain")
            return
        if topic in _CAPTURES:  # the referee has kept a description, and changed the government
            return
        if not topic and (
            self._world.population < 5 or "old_regime" in claims or self._dice.number("told", 2) == 1
        ):
            return
        is_recent = government in (10, 11, 12) or topic == "saved"
        date = self._years("regime_years") or (
            8 + self._dice.number("regime", 30) if is_recent else 40 + self._dice.number("regime", 220)
        )
        date += 25 * (government == 11)
        if date < settled:
            kind = "civil-war" if government == BALKANISED_GOVERNMENT else "revolution"
            peril = str(claims.get("peril", ""))
            self._tell("regime", date, kind, f"regime.{topic or min(government, 15)}", peril=peril)

    def _capture(self, settled: int, topic: str) -> None:
        inputs, dates = self._inputs, self._narrator.settlement.dates
        owner = owner_of(inputs.systems[self._position], inputs.space, inputs.register)
        owner = owner if owner and inputs.space.is_public(owner) else None
        oldest = min(settled, dates[owner] or settled) if owner else settled
        date = self._years("regime_years") or 6 + self._dice.number("capture", 90)
        date = date if date < oldest else oldest // 2
        if topic == "plain":
            is_daughter = owner and owner == self._narrator.settlement.mothers[self._position]
            topic = "daughter" if is_daughter else self._dice.consult(inputs.tables["capture"])
        if topic in ("invasion", "invited") and self._world.population < 4:
            topic = "purchase"
        captor: Slot = owner or "a distant power"
        cause = None
        if date + 4 < oldest:
            before = date + self._dice.number("pretext", 4)
            cause = self._tell("pretext", before, "crisis", f"pretext.{topic}", owner=captor)
        self._tell("capture", date, "capture", f"capture.{topic}", [cause], owner=captor)

    def _fortune(self, settled: int) -> None:
        """Tell one turn of the world's own luck, good or bad."""
        name = self._dice.consult(self._inputs.tables["world_fortune"])
        arc = data("arcs.toml")["world"].get(name)
        if not arc or settled < 80 or not suits(arc, self._world):
            return
        date = 25 + self._dice.number("fortune", min(settled - 50, 500))
        if "lost" in self.events and 0 <= date - self.events["found"].years_ago <= _CENTURY + 20:
            return
        teller, at = self._narrator.teller, self._position
        if self._inputs.systems[at].zone == "red" and date < _OLDEST_ZONE + 20:
            return  # no news gets out of an interdicted world
        slots: dict[str, Slot] = {"world": at, "local": teller.person((at, "fortune"), at)}
        for index, told in enumerate(told_arc(teller, self._dice, at, arc, date, lambda year: slots)):
            self.events[f"fortune {index}"] = told

    def _base(self) -> None:
        power = self._narrator.powers.of(self._position)
        if (
            not (power and power.seat and self._steps)
            or "naval" not in self._inputs.systems[self._position].bases
        ):
            return
        joined = self._steps[-1].years_ago
        for _, other in self._inputs.foreign_worlds(self._position, 4):
            rival = self._narrator.powers.by_id[other]
            war = self._narrator.diplomacy.between(power, rival).war
            if war and war.peace > 3 and joined >= war.peace:
                peace = self._narrator.shared.between(power, rival).events["peace"]
                self._tell("base", war.peace - 3, "base", "base.frontier", [peace], state=power, other=rival)
                return
        if joined > 10:
            self._tell("base", self._dice.number("base", joined - 5), "base", "base.plain", state=power)

    def _zone(self) -> None:
        inputs, at = self._inputs, self._position
        if not (zone := inputs.systems[at].warning_zone):
            return
        dice = inputs.dice("zone reason", at, "zone_reason")
        topic, cause = dice.choose("reason", causes_of_zone(self._narrator, at, self.events))
        said = self._narrator.teller.say((at, dice.number("words", 2**32)), f"{zone}.{topic}", {"world": at})
        entered = inputs.entered(at)
        self.zone_reason = entered.get("zone_reason", said.text)
        self.zone_secret = None if "zone_reason" in entered else said.truth
        if "zone_reason" in entered:
            cause = None
        oldest = _OLDEST_ZONE if self._settled is None else min(_OLDEST_ZONE, self._settled)
        spread = oldest
        if cause and cause.years_ago < oldest:  # the warning soon follows its cause
            oldest, spread = cause.years_ago, min(cause.years_ago, 8)
        date = oldest - dice.number("year", spread) if spread else 0
        self._tell("zone", date, "zone", f"zone.{zone}", [cause], reason=str(self.zone_reason))


def changes_of_hands(narrator: Narrator, position: Position, steps: list[AllegianceStep]) -> dict[str, Told]:
    """Return the events of those steps that no polity's story tells."""
    events: dict[str, Told] = {}
    tell = partial(narrator.teller.tell, turn=narrator.teller.turn_at(position, 5))
    world = narrator.inputs.worlds[position]
    former: State | None = None
    for date, holder, via in steps:
        slots: dict[str, Slot] = {"world": position}
        if via == ACCESSION and holder:
            is_plain = position in narrator.allegiances.entered or not (
                holder.seat and world and world.population >= 4
            )
            topic, cause = f"accession.{'plain' if is_plain else 'terms'}", narrator.states.founding(holder)
            slots["state"] = holder
            events["joined"] = tell(position, date, "accession", topic, slots, [cause], [(position, holder)])
        elif via == SECESSION:
            is_plain = position in narrator.allegiances.entered or not former
            slots |= {"state": former} if former else {}
            topic, cause = f"secession.{'plain' if is_plain else 'revolt'}", events.get("joined")
            events["left"] = tell(position, date, "secession", topic, slots, [cause], [(position, None)])
        former = holder
    return events
