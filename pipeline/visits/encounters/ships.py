"""The other ships at a world: what its trade, routes, bases and borders bring, and its own small craft."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from pipeline import hexes
from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.hexes import Position
from pipeline.model.chart import Polity
from pipeline.model.system import PIRATE_BASE, without_pirates
from pipeline.model.visit import Vessel
from pipeline.visits.encounters.jumps import COMMON_JUMP
from pipeline.visits.encounters.names import person, ship_name
from pipeline.visits.encounters.neighbourhood import Neighbourhood, capitals
from pipeline.wording import with_the

_WARSHIP_BASES = ("naval", "depot", "foreign-naval", "military")
_SCOUT_BASES = ("scout", "way-station", "exploration")
_BOATS_TECH, _BOATS_POPULATION, _DEFENCE_POPULATION = 9, 3, 6
_GREATEST_TRADES, _BEST_CARGOES = 6, 6


class _Call(NamedTuple):
    """Why a ship is here. `errand` is a table of ships.toml."""

    errand: str
    start: Position | None = None
    end: Position | None = None
    flag: Polity | None = None
    cargo: str | None = None
    tells_of: tuple[Position, ...] = ()  # besides its two ends
    hidden: bool = False


@cache
def errands() -> dict[str, Any]:
    return bundled(__package__, "ships.toml")


def ships(around: Neighbourhood) -> Iterator[Vessel]:
    """Yield the ships of a week. Each cause has its own dice, and the secret ones come last."""
    taken = {around.campaign.ship.name}
    causes = {
        "trade": _merchants, "neighbours": _travellers, "routes": _couriers, "bases": _from_bases,
        "borders": _from_borders, "system": _local_craft, "secrets": _secret,
    }  # fmt: skip
    for name, cause in causes.items():
        dice = around.dice(f"ships of {name}")
        for call in cause(around, dice):
            vessel = _vessel(around, dice, call, taken)
            taken.add(vessel.name)
            yield vessel


def _vessel(around: Neighbourhood, dice: Dice, call: _Call, taken: set[str | None]) -> Vessel:
    errand, public = errands()[call.errand], around.public
    kind = errand.get("kind") or dice.consult(around.tables[errand["table"]])
    style = public.provinces.native(call.start or around.position)
    names = (ship_name(dice, style, errand.get("armed", False)) for _ in count())
    name = next(each for each in names if each not in taken)
    is_berthed = "port" in around.tags and dice.check("in port", 1, errand["in_port"], True)
    doing = dice.choose("doing", errand["berthed" if is_berthed else "flying"])
    ends = [each for each in (call.start, call.end) if each]
    return Vessel(
        name=name,
        kind=kind,
        tons=around.tables["ship_tons"].rows.get(kind),
        start=call.start,
        end=call.end,
        start_name=around.name_at(call.start),
        end_name=around.name_at(call.end),
        in_port=is_berthed,
        captain=person(dice, style).introduction,
        flag=call.flag.name if call.flag else None,
        cargo=call.cargo,
        doing=doing.format(flag=with_the(call.flag.name) if call.flag else "its masters"),
        hidden=call.hidden or around.is_unknown(*ends, *call.tells_of),
    )


def _comes(around: Neighbourhood, dice: Dice, cause: str) -> bool:
    return dice.check(cause, 2, around.tables["ship_calls"].rows[cause])


def _neighbours(around: Neighbourhood) -> list[Position]:
    """Return the inhabited systems one jump away that are not red zones."""
    public = around.public
    near = filter(public.space.is_public, hexes.within(around.position, COMMON_JUMP)[1:])
    return [each for each in near if "people" in public.tags[each] and "red" not in public.tags[each]]


def _is_open(around: Neighbourhood) -> bool:
    return not around.is_hidden and "red" not in around.tags


def _merchants(around: Neighbourhood, dice: Dice) -> Iterator[_Call]:
    """Yield ships on the world's greatest trades. The more tons it ships, the more there are."""
    if not _is_open(around):
        return
    public, here = around.public, around.position
    pairs = [each for each in public.cartographer.network.trade_of(here) if each.tons]
    partners = {each.start if each.end == here else each.end: each.tons for each in pairs}
    greatest = sorted(filter(public.space.is_public, partners), key=lambda each: -partners[each])
    greatest = greatest[:_GREATEST_TRADES]
    weighted = [each for rank, each in enumerate(greatest) for _ in range(len(greatest) - rank)]
    volume = len(str(sum(partners.values())))
    for _ in range(dice.consult(around.tables["merchants_in_system"], tonnage=volume) if weighted else 0):
        yield _with_cargo(around, dice, "merchant", weighted)


def _travellers(around: Neighbourhood, dice: Dice) -> Iterator[_Call]:
    if not _is_open(around) or not (near := _neighbours(around)):
        return
    if "people" in around.tags and _comes(around, dice, "free_trader" if "port" in around.tags else "stray"):
        yield _with_cargo(around, dice, "free-trader", near)
    if _comes(around, dice, "private" if "busy" in around.tags else "stray"):
        yield _Call("private", dice.choose("from", near), dice.choose("to", near))


def _with_cargo(around: Neighbourhood, dice: Dice, errand: str, worlds: Sequence[Position]) -> _Call:
    """Return a trader with a good that is lawful at both ends, and the most worth bringing."""
    start, end = dice.choose("from", worlds), dice.choose("to", worlds)
    prices = around.public.cartographer.prices
    wanted = {each.good: each.sale_dm for each in around.prices if each.legal}
    offered = [each for each in prices.at(around.public.systems[start]) if each.legal and each.good in wanted]
    best = sorted(offered, key=lambda each: -each.purchase_dm - wanted[each.good])[:_BEST_CARGOES]
    cargo = dice.choose("cargo", best).good if best else None
    return _Call(errand, start, end, around.public.polity(start), cargo)


def _couriers(around: Neighbourhood, dice: Dice) -> Iterator[_Call]:
    if not _is_open(around):
        return
    public, here = around.public, around.position
    routes = public.cartographer.network.messages_of(here)
    ends = [each.start if each.end == here else each.end for each in routes if not each.hidden]
    if (ends := list(filter(public.space.is_public, ends))) and _comes(around, dice, "courier"):
        start = dice.choose("from", ends)
        onward = dice.choose("to", [each for each in ends if each != start] or ends)
        yield _Call("courier", start, onward, around.polity)


def _from_bases(around: Neighbourhood, dice: Dice) -> Iterator[_Call]:
    """Yield the ships of the world's own bases, and a patrol from one next door."""
    public, near = around.public, _neighbours(around)
    own = [each for each in near if public.polity(each) == around.polity]
    if "red" in around.tags:
        yield _Call("picket", flag=around.polity)
    for errand, bases in (("warship", _WARSHIP_BASES), ("scout", _SCOUT_BASES)):
        if not around.tags.isdisjoint(bases) and _comes(around, dice, "own_base"):
            beat = own if errand == "warship" else near
            yield _Call(errand, None, dice.choose("to", beat) if beat else None, around.polity)
    bases_near = [each for each in own if not public.tags[each].isdisjoint(_WARSHIP_BASES)]
    if around.polity and bases_near and _is_open(around) and _comes(around, dice, "patrol"):
        base = dice.choose("base", bases_near)
        yield _Call("patrol", base, base, around.polity)


def _from_borders(around: Neighbourhood, dice: Dice) -> Iterator[_Call]:
    public = around.public
    across = {each: other for each in _neighbours(around) if (other := public.polity(each))}
    across = {each: other for each, other in across.items() if other != around.polity}
    if not across or not _is_open(around):
        return
    start = dice.choose("from", list(across))
    other = across[start]
    if around.polity and "port" in around.tags and _comes(around, dice, "customs"):
        yield _Call("customs", flag=around.polity, tells_of=(start,))
    if _comes(around, dice, "foreign") and around.may_use("history"):
        stance = around.stance_to(other)
        errand = {"war": "enemy", "rival": "rival"}.get(stance or "", "visitor")
        yield _Call(errand, start, start, other, tells_of=capitals(around.polity, other) if stance else ())


def _local_craft(around: Neighbourhood, dice: Dice) -> Iterator[_Call]:
    world = around.system.profile
    if not world or world.population < _BOATS_POPULATION or world.tech < _BOATS_TECH:
        return
    if "busy" in around.tags and _comes(around, dice, "small_craft"):
        yield _Call("small-craft")
    if around.system.belts and _comes(around, dice, "miner"):
        yield _Call("miner")
    if world.population >= _DEFENCE_POPULATION and _comes(around, dice, "defence"):
        yield _Call("defence")


def _secret(around: Neighbourhood, dice: Dice) -> Iterator[_Call]:
    """Yield pirates and ships from secret bases, here or one jump away."""
    space = around.space
    if around.campaign.edition == "player":
        return
    for position in filter(space.occupied.__getitem__, hexes.within(around.position, COMMON_JUMP)):
        system, is_here = space.system(position), position == around.position
        start = None if is_here else position
        has_pirates = PIRATE_BASE in (*system.bases, *system.secret_bases)
        if has_pirates and _comes(around, dice, "own_base" if is_here else "pirate"):
            yield _Call("pirate", start, start, hidden=True)
        bases = system.secret_bases + (system.bases if system.hidden and not is_here else ())
        if without_pirates(bases) and _comes(around, dice, "own_base" if is_here else "covert"):
            yield _Call("covert", start, start, hidden=True)
