"""A polity's economy and fleet, which follow from its worlds without a roll."""

from collections import Counter
from collections.abc import Iterable

from pipeline.hexes import Position
from pipeline.history.inputs import HistoryInputs
from pipeline.history.telling import counted_in_words
from pipeline.model.history import Economy, Fleet
from pipeline.wording import joined_with_and

_CREDITS_A_HEAD = 100  # in a year, times the square of one more than the tech level
_PORT_PERCENT = {"A": 120, "B": 110, "C": 100, "D": 90, "E": 80}
_NO_PORT_PERCENT = 60
_STARFLIGHT = 9  # the least tech level that builds jump ships
_LIVELIHOODS = {
    "In": "heavy industry",
    "Ag": "farming",
    "Ri": "luxuries",
    "As": "belt mining",
    "Ht": "high technology",
}


def strength_of(
    inputs: HistoryInputs, worlds: Iterable[Position], is_at_war: bool
) -> tuple[Economy, Fleet] | None:
    """Return the economy and the fleet of these worlds, or None if none has a whole UWP."""
    known = {each: found.profile for each in worlds if (found := inputs.space.public_worlds[each])}
    if not known:
        return None
    people = credits = greatest = bases = 0
    trades: Counter[str] = Counter()
    for position, world in known.items():
        heads, has_naval_base = inputs.space.people_and_navy(position)
        product = (
            heads
            * _CREDITS_A_HEAD
            * (world.tech + 1) ** 2
            * _PORT_PERCENT.get(world.port, _NO_PORT_PERCENT)
            // 100
        )
        people, credits, greatest = people + heads, credits + product, max(greatest, product)
        bases += has_naval_base
        trades.update(
            {code: world.population for code in inputs.space.trade_codes(position) if code in _LIVELIHOODS}
        )
    yards = [world.tech for world in known.values() if world.port in "AB" and world.population]
    tech = max(world.tech for world in known.values())

    ranked = sorted(trades, key=lambda code: (-trades[code], code))
    text = f"It lives by {joined_with_and([_LIVELIHOODS[code] for code in ranked[:2]] or ['local trade'])}"
    if len(known) > 1 and credits:
        is_lopsided = greatest * 2 > credits
        text += (
            f", and one world makes {min(99, greatest * 100 // credits)}% of its wealth"
            if is_lopsided
            else ", and no one world makes half of its wealth"
        )
    economy = Economy(len(known), people, credits // 10**6, tech, len(yards), f"{text}.")
    return economy, _fleet(economy, max(yards, default=0), bases, is_at_war)


def _fleet(economy: Economy, yard_tech: int, bases: int, is_at_war: bool) -> Fleet:
    """Return a fleet that grows as the cube root of the product, since richer states build larger ships."""
    hulls = 1
    while (hulls + 1) ** 3 <= economy.megacredits:
        hulls += 1 + hulls // 50
    hulls += 4 * bases + (hulls // 2 if is_at_war else 0)
    builds = yard_tech >= _STARFLIGHT
    capital_ships, cruisers = hulls // 60 if builds else 0, hulls // 10
    escorts = hulls - capital_ships - cruisers
    counts = ((capital_ships, "capital ship"), (cruisers, "cruiser"), (escorts, "escort"))
    ships = joined_with_and([counted_in_words(count, noun) for count, noun in counts if count])
    footing = ", on a war footing" if is_at_war else ""
    text = f"It has {ships}, {'from its own yards' if builds else 'bought abroad'}{footing}."
    return Fleet(capital_ships, cruisers, escorts, yard_tech if builds else _STARFLIGHT, bases, text)
