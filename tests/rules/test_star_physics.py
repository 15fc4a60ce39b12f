from math import sqrt

import pytest

from pipeline.model.spectra import parse_spectrum
from pipeline.sky.entries import StarEdit
from pipeline.sky.stars.physics import typical_star
from tests import builders


def star(text, rules="mneme"):
    spectrum = parse_spectrum(text)
    return typical_star(spectrum, spectrum.kind, rules)


@pytest.mark.parametrize(
    ("text", "mass", "luminosity", "radius", "kelvin"),
    [
        ("G2 V", 0.99, 1.25, 1.01, 5770),
        ("M9 V", 0.12, 0.01, 0.102, 2380),
        ("O0 V", 128, 3516325, 13.4, 45900),
        ("B5 V", 9.05, 426.06, 3.36, 15700),
        ("G2 VI", 0.693, 0.625, 0.707, 5770),
        ("M9 VI", 0.084, 0.005, 0.08, 2380),
        ("K0 III", 2.9, 49, 11, 4700),
        ("M9 Ia", 36, 170000, 1600, 2910),
        ("K9 IV", 1.3, 7.7, 3.5, 5130),
        ("O0 II", 51, 790000, 22, 36300),
        ("B1 III", sqrt(25 * 12), sqrt(73000 * 7500), sqrt(11 * 7.4), sqrt(28100 * 19700)),
        ("D", 0.6, 0.01245**2 * (8000 / 5772) ** 4, 0.01245, 8000),
        ("NS", 1.4, 0.017, 12 / 695700, 500000),
        ("W", 16, 300000, sqrt(300000) * (5772 / 70000) ** 2, 70000),
    ],
)
def test_properties(text, mass, luminosity, radius, kelvin):
    found = star(text)
    assert (found.mass, found.temperature) == pytest.approx((mass, kelvin), rel=1e-3)
    assert found.luminosity == pytest.approx(luminosity, rel=0.02)
    assert found.radius == pytest.approx(radius, rel=0.05)  # the printed radii have two digits


def test_each_rule_set_has_its_own_colour_words():
    assert (star("K0 V").colour, star("K0 V", "fuzion").colour) == ("light orange", "orange")


@pytest.mark.parametrize(
    ("text", "printed", "in_t5"),
    [
        *((f"B3 {size}", f"B3 {size}", "B3 Ia") for size in ("0", "Ia+", "Ia", "Iab")),
        *((f"K1{size}", f"K1 {size}", f"K1 {size}") for size in ("Ib", "II", "III", "IV", "V", "VI")),
        ("sdM3", "M3 VI", "M3 VI"),
        ("cB3", "B3 Ia", "B3 Ia"),
        ("W", "W", "O0 Ia"),
        ("N5", "N5", "M9 III"),
        ("S", "S", "M9 III"),
        ("D", "D", "D"),
        ("nebula", "nebula", "None"),
    ],
)
def test_types_are_read_and_printed(text, printed, in_t5):
    spectrum = parse_spectrum(text)
    assert (str(spectrum), str(spectrum.in_t5())) == (printed, in_t5)


def test_designations():
    pair = builders.system("0101", name="Tessaly", stars=("G2 V", "M4 V"))
    lone = builders.system("0101", name="Cygnus", stars=(StarEdit("B3 Ia+", association="OB2#12"), "nebula"))
    assert pair.designation(pair.stars[1]) == "Tessaly B M4 V"
    assert lone.designation(lone.stars[0]) == "Cygnus OB2#12 B3 Ia+"
