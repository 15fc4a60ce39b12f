"""What could make a world an amber or a red zone."""

from pipeline.hexes import Position
from pipeline.history.inputs import JUMP
from pipeline.history.narrator import Narrator
from pipeline.history.telling import Told
from pipeline.uwp import Profile


def causes_of_zone(
    narrator: Narrator, position: Position, events: dict[str, Told]
) -> list[tuple[str, Told | None]]:
    """Return the topics that could account for a zone, each with any event behind it."""
    world, steps = narrator.inputs.profile(position), narrator.allegiances.steps[position]
    if (power := narrator.powers.of(position)) and power.seat:
        for _, other in narrator.inputs.foreign_worlds(position, JUMP):
            enemy = narrator.powers.by_id[other]
            if enemy.seat and narrator.diplomacy.between(power, enemy).stance == "war":
                return [("war", narrator.shared.between(power, enemy).events["stance"])]
    found: list[tuple[str, Told | None]] = [
        (topic, events.get("regime") if topic in ("strife", "tyrant") else None)
        for topic in hazards_of(world)
    ]
    if "ruin" in events:
        return [("ruin", events["ruin"])] * 2 + found
    if steps and steps[-1].via[0] == "peace" and power and steps[0].holder:
        peace = narrator.shared.between(power, steps[0].holder).events["peace"]
        return [("mines", peace)] * 2 + found
    return found


def hazards_of(world: Profile) -> list[str]:
    """Return the topics of the dangers that a world's own profile shows."""
    found = ["air"] if 10 <= world.atmosphere <= 12 else ["pressure"] if world.atmosphere > 12 else []
    if world.population >= 4:
        found += {7: ["strife"], 10: ["tyrant"]}.get(world.government, [])
        found += ["police"] if world.law >= 9 else ["lawless"] if 0 in (world.law, world.government) else []
    elif world.population and not found:
        found.append("locals")
    return found or ["hazard"]
