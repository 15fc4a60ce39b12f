"""A system's stars, from the types that the rules roll or that a referee names."""

from collections.abc import Sequence
from string import ascii_uppercase

from msgspec.structs import replace

from pipeline.dice import Dice
from pipeline.model.spectra import parse_spectrum
from pipeline.model.stars import Star
from pipeline.sky.entries import StarEdit
from pipeline.sky.rules import Rules
from pipeline.sky.stars import fuzion, mneme
from pipeline.sky.stars.orbits import with_orbits
from pipeline.sky.stars.physics import typical_star

_TYPE_ROLLERS = {"mneme": mneme.roll_types, "fuzion": fuzion.roll_types}
_MATCH_ATTEMPTS = 4


def roll_stars(dice: Dice, rules: Rules, atmosphere: int) -> tuple[Star, ...]:
    """Roll a system's stars. The main world's `atmosphere` matters only under `stars.match_world`."""
    roll_types = _TYPE_ROLLERS[rules.settings.stars.rules]
    wanted = roll_types(dice, rules)
    if rules.settings.stars.match_world and 4 <= atmosphere <= 9:
        for _ in range(_MATCH_ATTEMPTS - 1):
            if _is_sunlike(wanted[0]):
                break
            dice.ruled(wanted[0].type, "again", "match_world: a breathable world wants an F, G or K dwarf")
            wanted = roll_types(dice, rules)
    return build_stars(dice, rules, wanted)


def build_stars(dice: Dice, rules: Rules, wanted: Sequence[StarEdit]) -> tuple[Star, ...]:
    """Return whole stars for known types, any nebula last. Only the orbits that are not given are rolled."""
    ordered = sorted(wanted, key=lambda given: given.type == "nebula")
    stars = [_star(given, letter, rules) for given, letter in zip(ordered, ascii_uppercase, strict=False)]
    if (solid := sum(star.kind != "nebula" for star in stars)) > 1:
        stars[:solid] = with_orbits(dice, rules, stars[:solid], ordered)
    return tuple(stars)


def _star(given: StarEdit, letter: str, rules: Rules) -> Star:
    spectrum = parse_spectrum(given.type)
    assert spectrum, "types are checked where they enter"
    star = typical_star(spectrum, given.kind or spectrum.kind, rules.settings.stars.rules)
    return replace(
        star,
        id=letter,
        association=given.association,
        mass=given.mass or star.mass,
        radius=given.radius or star.radius,
        luminosity=star.luminosity if given.luminosity is None else given.luminosity,
    )


def _is_sunlike(star: StarEdit) -> bool:
    return star.type[0] in "FGK" and star.type.endswith(" V") and star.kind in (None, "main-sequence")
