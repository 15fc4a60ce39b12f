"""The nations of a balkanised world, each grown from its seat until it meets the next."""

from msgspec.structs import replace

from pipeline.dice import Dice
from pipeline.model.places import Place
from pipeline.model.surface import Nation, Surface
from pipeline.sky.prose.claims import Claims
from pipeline.sky.surfaces.naming import Namer
from pipeline.sky.surfaces.noise import SMALL, noise
from pipeline.sky.surfaces.sphere import between, rings, spaced, territories, within
from pipeline.uwp import BALKANISED_GOVERNMENT

_STEP_COST = 10
_BARRIERS = {"mountains": 40, "peaks": 50, "canyon": 25, "ice-sheet": 10, "dunes": 6, "lava": 60}
_SEA_COST = 22
_NATIONS_FROM = 10_000  # fewer people than this make factions


def with_nations(surface: Surface, place: Place, claims: Claims, dice: Dice, namer: Namer) -> Surface:
    """Return the surface with its nations, if its government is balkanised. Every settlement is in one."""
    homes = [each for each in surface.settlements if each.people]
    if not (homes and place.profile and place.profile.government == BALKANISED_GOVERNMENT):
        return surface
    count = min(between(dice, "nations", 2, 4 + len(homes) // 4), len(homes))
    count = max(2, len(homes) if claims.get("sovereign_settlements") else int(claims.get("nations", count)))
    cells = [each.cell for each in homes]
    seeds: list[int] = []
    for steps in (11, 7, 4, 0):
        seeds += spaced(cells, count - len(seeds), steps, seeds)
    # Factions that share one settlement each claim some of the country round it.
    around = [cell for ring in rings(cells[:1], 12)[2:] for cell in ring]
    seeds += spaced(sorted(around, key=surface.sea.__getitem__), count - len(seeds), 1, seeds)

    rough = noise(dice, "borders", SMALL)
    cost = [
        _SEA_COST if sea else max(3, _STEP_COST + bump // 25) + _BARRIERS.get(terrain, 0)
        for terrain, sea, bump in zip(surface.terrain, surface.sea, rough, strict=True)
    ]
    digit = len(str(place.people)) - 1
    held = territories(seeds, cost, reach=10**9 if digit >= 7 else _STEP_COST * (2 + 2 * digit))
    settled = {each.cell for each in surface.settlements}.union(seeds)
    # The sea belongs to nobody, but for the waters round a floating town.
    waters = within([cell for cell in settled if surface.sea[cell]], 2)
    strays = settled.difference(*held)
    for owner, part in enumerate(territories(seeds, cost) if strays else ()):
        held[owner] += strays.intersection(part)
    seats = {each.cell: each.name for each in homes}
    kind = "nation" if place.people >= _NATIONS_FROM else "faction"
    nations = [
        Nation(
            namer.name(kind),
            seats.get(seed),
            tuple(sorted(cell for cell in part if not surface.sea[cell] or cell in waters)),
        )
        for seed, part in zip(seeds, held, strict=True)
    ]
    return replace(surface, nations=tuple(nations))
