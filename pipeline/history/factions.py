"""The factions of a world: those that its government breeds, and perhaps one that its past does."""

from msgspec.structs import replace

from pipeline.hexes import Position
from pipeline.history.inputs import LEAST_COLONY, HistoryInputs
from pipeline.history.telling import Slot, State, Teller, phrases
from pipeline.model.history import Faction, ranked
from pipeline.uwp import BALKANISED_GOVERNMENT, Profile

_POPULAR = (10, 12)  # governments that no faction can outweigh
_MOST_NATIONS = 6
_SHARED_PHRASES = {14: 13}  # the two religious governments share a list


def factions_of(
    inputs: HistoryInputs,
    teller: Teller,
    position: Position,
    world: Profile | None,
    ties: list[tuple[str, State]],
) -> tuple[Faction, ...]:
    """Return the factions, the strongest first. `ties` are the states that one might be about, by topic.

    Without a `world`, there are only those that the referee has entered.
    """
    if (entered := inputs.entered_factions(position)) is not None:
        return entered
    if not (world and world.population):
        return ()
    dice, claims = inputs.dice("factions", position, "factions"), inputs.claims[position]
    government, is_outpost = min(world.government, 15), world.population < LEAST_COLONY
    modifier = -1 if is_outpost or government >= 10 else 1 if government in (0, BALKANISED_GOVERNMENT) else 0
    count = dice.consult(inputs.tables["faction_count"], government=modifier)
    count = int(claims.get("factions", max(count, 2) if world.population >= 5 else count))
    if government == BALKANISED_GOVERNMENT:
        count = min(int(claims.get("nations", max(count, 2))), _MOST_NATIONS)
    options = phrases()[f"faction.{'outpost' if is_outpost else _SHARED_PHRASES.get(government, government)}"]
    first = dice.number("first", len(options))
    drawn: list[tuple[list[str], State | None]] = [
        ([options[(first + step) % len(options)]], None) for step in range(count)
    ]
    if (
        ties
        and count > 1
        and not is_outpost
        and government != BALKANISED_GOVERNMENT
        and dice.number("tie", 3) > 1
    ):
        topic, state = ties[0] if ties[0][0] == "former" else dice.choose("state", ties)
        drawn[-1] = phrases()[f"faction.{topic}"], state

    factions: list[Faction] = []
    words = dice.number("words", 2**32)
    for index, (lines, about) in enumerate(drawn):
        strength = dice.consult(inputs.tables["faction_strength"])
        has_equal = any(each.strength == strength for each in factions)
        is_outweighed = has_equal or government in (*_POPULAR, BALKANISED_GOVERNMENT)
        if strength == "overwhelming" and is_outweighed:
            strength = dice.ruled(strength, "significant", "it has a rival as strong")
        key = position, words, index
        slots: dict[str, Slot] = {"state": about} if about else {}
        said = teller.say(key, lines, slots | {"world": position})
        name, _, aim = said.text.partition(": ")
        faction = Faction(name, strength, aim, teller.person(key, position), secret=said.truth)
        factions.append(replace(faction, polity=about.code) if about else faction)
    return ranked(factions)
