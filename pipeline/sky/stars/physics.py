"""A spectral type's mass, light, size, heat and colour."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import sqrt

from pipeline.bundled import bundled
from pipeline.model.spectra import CLASSES, Spectrum
from pipeline.model.stars import Star, StarKind
from pipeline.rounding import rounded

STAR_DATA = bundled("pipeline.sky.stars", "stars.toml")
_SUN_KELVIN = 5772
_SUBDWARF_SCALE, _SMALLEST_SUBDWARF = 0.7, 0.08
_GIANT_COLUMNS = {"0": ("Ia",), "Ia+": ("Ia",), "Iab": ("Ia", "Ib")}


@cache
def typical_star(spectrum: Spectrum, kind: StarKind, star_rules: str) -> Star:
    """Return a lone star of this type. The star rules choose only the words for its colour."""
    if kind == "nebula":
        return Star("A", str(spectrum), kind)
    if spectrum.size is None:
        row = STAR_DATA["others"].get(kind) or STAR_DATA["others"][spectrum.kind]
        mass, temperature, colour = row["mass"], row.get("temperature"), row["colour"]
        radius = row.get("radius") or _radius(row["luminosity"], temperature)
        luminosity = row["luminosity"] if "luminosity" in row else (radius / _radius(1, temperature)) ** 2
        luminosity = rounded(luminosity)
    else:
        colour = STAR_DATA["colours"][star_rules][CLASSES.index(spectrum.letter)]
        measure = _dwarf if spectrum.size in ("V", "VI") else _giant
        temperature, mass, luminosity, radius = measure(spectrum)
    return Star(
        "A", str(spectrum), kind, rounded(mass), float(luminosity), rounded(radius), None, temperature, colour
    )


def nearest_class(mass: float) -> str:
    """Return the class of the main-sequence star that is nearest in mass."""
    masses = STAR_DATA["main_sequence"]["mass"]
    return min(CLASSES, key=lambda letter: min(rounded(abs(mass - each)) for each in masses[letter]))


def _dwarf(spectrum: Spectrum) -> tuple[int, float, float, float]:
    """Return a dwarf's or a subdwarf's temperature, mass, luminosity and radius."""
    table = STAR_DATA["main_sequence"]
    temperature, mass, luminosity = (
        table[fact][spectrum.letter][spectrum.grade] for fact in ("temperature", "mass", "luminosity")
    )
    (radius,) = _interpolated({anchor: [value] for anchor, value in table["radius"].items()}, spectrum)
    if spectrum.size == "V":
        return temperature, mass, luminosity, radius
    mass, radius = (max(_SMALLEST_SUBDWARF, _SUBDWARF_SCALE * value) for value in (mass, radius))
    return temperature, mass, rounded(luminosity / 2), radius


def _giant(spectrum: Spectrum) -> tuple[int, float, float, float]:
    """Return a giant's temperature, mass, luminosity and radius."""
    sizes = _GIANT_COLUMNS.get(str(spectrum.size), (str(spectrum.size),))
    columns = [_interpolated(STAR_DATA["giants"][size], spectrum) for size in sizes]
    temperature, mass, luminosity = (
        rounded(sqrt(a * b)) for a, b in zip(columns[0], columns[-1], strict=True)
    )
    return round(temperature), mass, luminosity, _radius(luminosity, temperature)


def _interpolated(anchors: Mapping[str, Sequence[float]], spectrum: Spectrum) -> list[float]:
    """Interpolate between the tabled types on a log scale. Beyond either end, that end's row is used."""
    rows = {10 * CLASSES.index(anchor[0]) + int(anchor[1]): row for anchor, row in anchors.items()}
    wanted = min(max(10 * CLASSES.index(spectrum.letter) + (spectrum.grade or 0), min(rows)), max(rows))
    before, after = max(n for n in rows if n <= wanted), min(n for n in rows if n >= wanted)
    share = (wanted - before) / (after - before or 1)
    return [low * (high / low) ** share for low, high in zip(rows[before], rows[after], strict=True)]


def _radius(luminosity: float, temperature: float) -> float:
    return sqrt(luminosity) * (_SUN_KELVIN / temperature) ** 2
