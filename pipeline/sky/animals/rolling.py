"""The habitats of a living world, and an encounter table for each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from pipeline.dice import Dice
from pipeline.model.animals import Encounter, EncounterTable, Fauna
from pipeline.model.places import Place
from pipeline.model.surface import Surface
from pipeline.sky.animals.animal import Described, roll_animal
from pipeline.sky.animals.figures import figures, words
from pipeline.sky.prose.claims import Claims, claims_of
from pipeline.sky.surfaces.sphere import border
from pipeline.tables import Table

_LIVABLE_K = range(250, 336)
_RAINFOREST_K = 295  # a forest this warm or warmer
_LEAST_CELLS = 5  # of a habitat that is worth a table
_WET_HABITATS = ("shore", "shallows", "open-ocean", "deep-ocean")
_LEVIATHAN_SIZE = 17


def roll_fauna(
    place: Place, surface: Surface, dice: Callable[[str], Dice], tables: Mapping[str, Table]
) -> Fauna:
    """Return the animals of a place with abundant life. `dice` gives fresh dice by name."""
    claims, theme_dice = claims_of(place.description), dice("theme")
    limbs = theme_dice.choose("limbs", words().limbs)
    limbs = "six limbs" if claims.get("grazers") == "six-legged" else limbs
    trait = theme_dice.choose("trait", words().traits)
    theme = f"The native animals are built on a plan of {limbs}, and {trait}."
    coverings = ["hide", theme_dice.choose("covering", words().coverings)]
    found = []
    names: set[str] = set()
    for habitat, terrains in _habitats(surface, claims).items():
        rows = []
        for roll, diet in tables["animal_encounter"].rows.items():
            row_dice = dice(f"{habitat} {roll}")
            if diet == "event":
                rows.append(Encounter(roll, event=row_dice.choose("event", words().events[habitat])))
                continue
            described = _described(habitat, roll, diet, claims)
            animal = roll_animal(habitat, diet, described, coverings, row_dice, tables)
            # The animal has only its noun so far. No two of a world's animals share a name.
            free = [look for look in words().looks if f"{look} {animal.name}" not in names] or ["lesser"]
            animal = replace(animal, name=f"{described.look or row_dice.choose('look', free)} {animal.name}")
            names.add(animal.name)
            rows.append(Encounter(roll, animal))
        found.append(EncounterTable(habitat, terrains, tuple(rows)))
    return Fauna(theme, tuple(found))


def _habitats(surface: Surface, claims: Claims) -> dict[str, tuple[str, ...]]:
    """Return each habitat that has room enough at a livable temperature, with its terrains."""
    habitats = figures().habitats
    # Reversed, so that a terrain which two habitats share goes to the first.
    habitat_of = {terrain: name for name in reversed(habitats) for terrain in habitats[name].terrains}
    livable = [cell for cell, kelvin in enumerate(surface.kelvin) if kelvin in _LIVABLE_K]
    land = {cell for cell in livable if not surface.sea[cell]}
    shore = border([cell for cell, is_sea in enumerate(surface.sea) if not is_sea])
    banks = [flow.source for flow in surface.rivers if not flow.dry]
    cells = Counter(shore=len(land.intersection(shore)), riverbank=len(land.intersection(banks)))
    terrains: dict[str, set[str]] = defaultdict(set)
    kinds = Counter((surface.terrain[cell], surface.kelvin[cell] >= _RAINFOREST_K) for cell in livable)
    for (terrain, is_warm), count in kinds.items():
        if habitat := "rainforest" if terrain == "forest" and is_warm else habitat_of.get(terrain):
            cells[habitat] += count
            terrains[habitat].add(terrain)
    described = {"plain"} if "grazers" in claims else {"deep-ocean"} if "leviathan" in claims else set()
    lived_in = _WET_HABITATS if claims.get("growth") == "mats" else habitats
    return {
        name: tuple(sorted(terrains[name]))
        for name in lived_in
        if cells[name] >= _LEAST_CELLS or name in described
    }


def _described(habitat: str, roll: int, diet: str, claims: Claims) -> Described:
    """The herds, their pursuer and the thing in the deep each take one row of their habitat's table."""
    if habitat == "plain" and (look := claims.get("grazers")):
        if (roll, diet) == (7, "herbivore"):
            return Described(
                str(look), "grazer", "walker", least_size=5, least_armour=5 * (look == "armoured")
            )
        if (roll, diet) == (9, "carnivore"):
            return Described(subtype="chaser", movement="walker")
    if habitat == "deep-ocean" and "leviathan" in claims and roll == 12:
        return Described("great", least_size=_LEVIATHAN_SIZE)
    return Described()
