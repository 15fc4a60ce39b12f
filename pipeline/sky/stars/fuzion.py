"""Fuzion's stars: one to six, of every size, and now and then something stranger."""

from pipeline.dice import Dice
from pipeline.model.spectra import Spectrum, spectrum_of
from pipeline.model.stars import StarKind
from pipeline.sky.entries import StarEdit
from pipeline.sky.rules import Rules

MOST_STARS = 6
_CLASS_TABLES = {"V": "main_sequence_class", "VI": "subdwarf_class"}
_SIZE_OF_UNUSUAL = {"protosun": "V", "variable": "III"}
_TYPE_OF_UNUSUAL = {
    "black-dwarf": "D", "nebula": "nebula", "neutron-star": "NS", "pulsar": "PSR", "black-hole": "BH",
}  # fmt: skip


def roll_types(dice: Dice, rules: Rules) -> list[StarEdit]:
    """Roll the type of each star of a system, the primary first."""
    stars = [_star(dice, rules) for _ in range(roll_count(dice, rules))]
    stars.sort(key=lambda star: (star[0].rank(), star[1] == "black-dwarf"))
    return [StarEdit(str(spectrum), kind=kind) for spectrum, kind in stars]


def roll_count(dice: Dice, rules: Rules) -> int:
    """Roll how many stars a system has. Each result of `multiple` adds one more roll."""
    stars, slots = 0, 1
    while slots and stars + slots < MOST_STARS:
        result = dice.consult(rules.tables["star_count"])
        if result == "multiple":
            slots += 1
        else:
            stars, slots = stars + (1 if result == "single" else 2), slots - 1
    return stars + slots


def _star(dice: Dice, rules: Rules) -> tuple[Spectrum, StarKind]:
    size = dice.consult(rules.tables["star_size"])
    if size == "giant":
        size = dice.consult(rules.tables["giant_type"])
    if size != "unusual":
        spectrum = Spectrum("D") if size == "D" else _spectrum(dice, rules, size)
        return spectrum, spectrum.kind
    kind = dice.consult(rules.tables["unusual_object"])
    if kind in _SIZE_OF_UNUSUAL:
        return _spectrum(dice, rules, _SIZE_OF_UNUSUAL[kind]), kind
    if kind == "neutron-star":
        kind = dice.consult(rules.tables["neutron_star"])
    return Spectrum(_TYPE_OF_UNUSUAL[kind]), kind


def _spectrum(dice: Dice, rules: Rules, size: str) -> Spectrum:
    letter = dice.consult(rules.tables[_CLASS_TABLES.get(size, "giant_class")])
    return spectrum_of(letter, dice.consult(rules.tables["star_subclass"]), size)
