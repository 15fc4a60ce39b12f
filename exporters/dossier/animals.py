"""A living world's encounter tables, as sections of its dossier."""

from exporters.dossier.parts import Section, table_of
from pipeline.model.animals import Animal, EncounterTable, Fauna
from pipeline.model.surface import TERRAINS

_COLUMNS = (
    "2D6", "Met", "Animal", "Kind", "kg", "Str Dex End Int Ins Pack",
    "Weapons", "Armour", "Speed", "Attacks", "Flees", "Skills",
)  # fmt: skip
_USE = (
    "Check once while travelling and once while halted, each day: there is an encounter on 5 or more on 1D6. "
    "Roll 2D6 for whether a disturbed animal attacks or flees."
)


def fauna_sections(fauna: Fauna) -> tuple[Section, ...]:
    """Return a section on the animals as a whole, then one for each habitat. All are the referee's."""
    return Section("animals", "Animals", (fauna.theme, _USE), referee_only=True), *map(_habitat, fauna.tables)


def _habitat(table: EncounterTable) -> Section:
    on_map = ", ".join(TERRAINS[terrain].label.lower() for terrain in table.terrains)
    events = [f"On a roll of {row.roll}: {row.event}" for row in table.rows if row.event]
    rows = [(str(row.roll), *_cells(row.animal)) for row in table.rows if row.animal]
    return Section(
        f"animals-{table.habitat}",
        f"Encounters: {table.habitat.replace('-', ' ')}",
        (*([f"On the map: {on_map}."] if on_map else []), *events),
        table=table_of(_COLUMNS, rows),
        referee_only=True,
    )


def _cells(animal: Animal) -> tuple[str, ...]:
    scores = (
        animal.strength,
        animal.dexterity,
        animal.endurance,
        animal.intelligence,
        animal.instinct,
        animal.pack,
    )
    return (
        animal.appearing,
        animal.name.capitalize(),
        f"{animal.subtype} ({animal.diet[0].upper()}), {animal.movement}",
        f"{animal.kg:,}",
        " ".join(map(str, scores)),
        ", ".join(f"{weapon.name} {weapon.dice}D6" for weapon in animal.weapons),
        f"{animal.covering} {animal.armour}",
        f"{animal.speed_m} m",
        animal.attacks,
        animal.flees,
        ", ".join(f"{skill} {level}" for skill, level in animal.skills.items() if level),
    )
