"""The polities as they stand today: their rulers, aims, secrets and relations, and the hexes in dispute."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.history.inputs import JUMP
from pipeline.history.narrator import Narrator
from pipeline.history.powers import Power
from pipeline.history.strength import strength_of
from pipeline.history.telling import Slot, State
from pipeline.model.history import Aim, PolityHistory, Relation

_MOST_AIMS = 3
_WORTH_ABSORBING = 6


def outline_of(narrator: Narrator, power: Power) -> PolityHistory:
    """Return what can be said of a polity without a look at all of its worlds."""
    polity, powers = narrator.inputs.register.by_id[power.id], narrator.powers
    has_ruler = power.seat or "ruler" in powers.entered[power.id] or not (power.is_imported or polity.hidden)
    is_public = polity.capital and (polity.hidden or not narrator.inputs.campaign.is_hidden(polity.capital))
    return PolityHistory(
        code=power.code,
        name=power.name,
        colour=polity.colour,
        capital=polity.capital if is_public else None,
        government=polity.government,
        founded=power.founded,
        ruler=powers.ruler(power) if has_ruler else None,
        secret=polity.secret,
        reroll=power.reroll,
        hidden=polity.hidden,
    )


def account_of(narrator: Narrator, power: Power) -> tuple[PolityHistory, list[State]]:
    """Return all the facts of a public polity, and the other states that they name."""
    powers, outline = narrator.powers, outline_of(narrator, power)
    relations = dict(relations_of(narrator, power))
    is_at_war = any(each.stance == "war" and not each.hidden for each in relations.values())
    economy, fleet = strength_of(narrator.inputs, powers.worlds[power.id], is_at_war) or (None, None)
    public = {other: relation for other, relation in relations.items() if not relation.hidden}
    named: list[State] = [*relations, *filter(None, [power.forerunner, power.parent])]
    aims = [Aim(text) for text in powers.entered[power.id].get("aims", ())]
    is_told = power.seat or not power.is_imported
    if "aims" not in powers.entered[power.id] and is_told:
        aims = list(_aims(narrator, power, public, bool(economy and economy.shipyards)))[:_MOST_AIMS]
    past_reigns = powers.reigns[power][:0:-1] if power.seat else []
    account = replace(
        outline,
        past_rulers=tuple(powers.ruler(power, reign.since) for reign in past_reigns),
        economy=economy,
        fleet=fleet,
        aims=tuple(aims),
        relations=tuple(sorted(relations.values(), key=lambda each: (each.code, each.hidden))),
        secret=outline.secret or (_secret(narrator, power, public) if power.seat else None),
    )
    return account, named


def relations_of(narrator: Narrator, power: Power) -> Iterator[tuple[Power, Relation]]:
    """Yield each neighbour, and the stance towards it. An import without a past has only those entered."""
    by_id, diplomacy = narrator.inputs.register.by_id, narrator.diplomacy
    for other in narrator.shared.fronts[power]:
        dealings = diplomacy.between(power, other)
        is_unasked = any(each.is_imported and not each.seat for each in (power, other))
        if is_unasked and dealings.pair not in diplomacy.entered:
            continue
        story = narrator.shared.between(power, other)
        is_hidden = by_id[power.id].hidden or by_id[other.id].hidden
        event = story.events["stance"].event.id if story.events else None
        yield other, Relation(other.code, dealings.stance, story.cause, event, is_hidden)


def claimants_of(narrator: Narrator, position: Position) -> set[Power]:
    """Return the polities that dispute a hex: on the front of a war, between rivals, or lost to a rival."""
    members, diplomacy = narrator.inputs.members, narrator.diplomacy
    near = set(map(members.__getitem__, hexes.within(position, JUMP))) - {None}
    steps = narrator.allegiances.steps[position] if members[position] else []
    claimants: set[Power] = set()
    if steps and steps[-1].via[0] == "peace" and steps[0].holder and steps[-1].holder:
        pair = steps[0].holder, steps[-1].holder
        claimants.update(pair if diplomacy.between(*pair).stance in ("rival", "war") else ())
    powers = [narrator.powers.by_id[each] for each in near if each] if len(near) > 1 else []
    is_free_world = not members[position] and narrator.inputs.worlds[position]
    for one, other in combinations(powers, 2):
        stance = diplomacy.between(one, other).stance
        is_theirs = members[position] in (None, one.id, other.id)
        if (stance == "war" and is_theirs) or (stance == "rival" and is_free_world):
            claimants |= {one, other}
    return claimants


def _aims(
    narrator: Narrator, power: Power, relations: dict[Power, Relation], has_yards: bool
) -> Iterator[Aim]:
    """Yield a polity's aims, the most pressing first."""
    inputs, allegiances = narrator.inputs, narrator.allegiances

    def aim(topic: str, **slots: Slot) -> Aim:
        turn = power.turn if power.seat else None
        said = narrator.teller.say((power.id, power.reroll, topic), f"aim.{topic}", slots, turn)
        states = tuple(slot.code for slot in slots.values() if isinstance(slot, State))
        return Aim(said.text, tuple(said.worlds), states)

    enemies = [other for other, relation in relations.items() if relation.stance == "war"]
    rivals = [other for other, relation in relations.items() if relation.stance == "rival"]
    yield from (aim("win", other=other) for other in enemies[:1])
    for other in rivals:
        peace = narrator.shared.between(power, other).events.get("peace")
        if peace and (lost := [each.position for each in peace.event.transfers if each.code == other.code]):
            yield aim("recover", other=other, worlds=lost)
            break
    else:
        yield from (aim("contain", other=other) for other in rivals[:1] if not enemies)
    if power.origin == "heir" and power.forerunner:
        yield aim("restore", fallen=power.forerunner)
    elif power.parent in (*enemies, *rivals) and power.parent:
        yield aim("recognition", other=power.parent)
    free = {
        (inputs.profile(each).population, each)
        for position in narrator.powers.worlds[power.id]
        for each in inputs.near[position]
        if not inputs.members[each]
    }
    if power.seat and free and max(free)[0] >= _WORTH_ABSORBING:
        prize = max(free)[1]
        was_its_own = any(step.holder is power for step in allegiances.steps[prize])
        yield aim("reclaim" if was_its_own else "absorb", world=prize)
    yield aim("home" if has_yards else "yards")


def _secret(narrator: Narrator, power: Power, relations: dict[Power, Relation]) -> str:
    options: list[tuple[str, dict[str, Slot]]] = [("any", {})] * 2
    if power.forerunner:
        options.append(("fallen", {"fallen": power.forerunner}))
    for topic, stances in (("enemy", ("war", "rival")), ("friend", ("allied", "friendly"))):
        if other := next((other for other, each in relations.items() if each.stance in stances), None):
            options.append((topic, {"other": other}))
    key = power.id, power.reroll, "secret"
    topic, slots = options[narrator.teller.number((key, "topic")) % len(options)]
    slots = slots | {"ruler": str(narrator.powers.ruler(power))}
    return narrator.teller.say(key, f"secret.{topic}", slots, power.turn).text
