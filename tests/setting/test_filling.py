"""`fill` never contradicts the file. The checks use the file's cells, and no code that rolls."""

import re
from random import Random

import pytest

from exporters.dossier.sections import dossier
from pipeline import hexes
from tests.referee import charted, write
from tests.setting.files import tab

pytestmark = pytest.mark.usefixtures("here")

FILLED = '[[sector]]\nsource = "veil.tab"\nfill = true\n[trade]\nrules = "none"\n'
STARS = ("G1 V D", "M2 V M2 V", "A4 V", "F7 V BD M3 V", "M8 V", "K0 III G2 V M0 V", "D K5 V", "M3 V BD", "")
KELVIN = {
    "Fr": (0, 221), "Co": (223, 273), "Tu": (223, 273), "Ho": (304, 9999), "Tr": (304, 330), "Ic": (0, 272),
    "Ag": (273, 315), "Ga": (273, 315),
}  # fmt: skip
WORLDS = (
    ("B667655-A", "Ag Ga"), ("B684655-A", "Ag Co Tu"), ("B667655-A", "Ag Ho Tr"), ("B667655-A", "Ag Tz"),
    ("B667655-A", "Ag Sa"), ("D300535-A", "Sa"), ("D300535-A", "Lk Fr"), ("D300535-A", "Tz"),
    ("D000535-A", "Sa"), ("C8B5500-A", "Co"), ("C8C5500-A", "Ho Tz"), ("C314500-A", "Ic"),
    ("C000500-A", "Ho"), ("CA9A900-A", "Fr Sa"), ("A463955-G", "Hi (Tall Folk)8"),
)  # fmt: skip


def filled(*worlds, seed=7, more=""):
    write("veil.tab", tab(*worlds))
    return charted(FILLED + more, hexes.LETTERS, seed=seed)


def main_of(system):
    return next(body for body in system.bodies if body.main)


def contradictions(cells, system):
    main, marks = main_of(system), cells["Remarks"].split()
    kinds = [body.kind for body in system.bodies if not body.main]
    circled = [star.type for star in system.stars if star.id in main.around]
    checks = {
        "moon": bool(main.moon_of) == bool({"Sa", "Lk"} & {*marks}),
        "twilight": (main.locked and not main.moon_of) or "Tz" not in marks,
        "temperature": all(
            KELVIN[mark][0] <= main.temperature_k <= KELVIN[mark][1] for mark in {*marks} & {*KELVIN}
        ),
        "zone": main.zone == "hot" if "Ho" in marks else main.zone == "cold" or "Co" not in marks,
        "living star": any(re.match("[OBAFGKM][0-9]", each) for each in circled) or not cells["Stars"],
        "primary": "A" in main.around or cells["Stars"][:1] in ("", "D") or not {"Sa", "Tz", "Co"} & {*marks},
        "stars": cells["Stars"] in ("", " ".join(star.type for star in system.stars)),
        "counts": f"5{kinds.count('belt')}{kinds.count('gas-giant')}" == cells["PBG"] and len(kinds) == 7,
        "giant in the sky": "gas-giant" in kinds
        or not re.search("(its|parent|banded) gas giant", system.description),
        "homeworld": "(" not in cells["Remarks"] or not re.search("colony|settlers", system.description),
    }
    return [name for name, holds in checks.items() if not holds]


def test_no_filled_world_contradicts_its_line(thorough):
    for seed in range(20 if thorough else 2):
        random = Random(seed)
        cases = [(world, stars) for world in WORLDS for stars in STARS]
        lines = [
            {"Hex": hexes.label(position), "UWP": uwp, "Remarks": remarks, "Stars": stars, "W": "8"}
            | {"PBG": random.choice(("500", "511", "503"))}
            for position, ((uwp, remarks), stars) in zip(hexes.sector_positions((0, 0)), cases, strict=False)
        ]
        systems = filled(*lines, seed=seed).systems
        found = [
            (seed, line, wrong)
            for line, each in zip(lines, systems, strict=True)
            if (wrong := contradictions(line, each))
        ]
        assert found == []


def test_a_moon_without_a_giant_circles_a_larger_planet():
    sector = filled({"UWP": "D300535-A", "Remarks": "Sa", "PBG": "200", "W": "2"})
    planet, main = sector.systems[0].bodies
    assert (planet.kind, main.moon_of) == ("terrestrial", planet.id)
    assert planet.diameter_km > 2 * main.diameter_km
    told = str(dossier(sector.systems[0], sector))
    assert "Keeps one face to its planet" in told
    assert "By gas giant" not in told


def test_the_zones_shown_are_those_of_the_star_that_is_circled():
    sector = filled({"Remarks": "Ag", "Stars": "D G2 V"})
    (zones,) = [each for each in dossier(sector.systems[0], sector).sections if each.key == "zones"]
    assert zones.heading == "Zones of star B"
    assert float(zones.items[2].text.split()[0]) == pytest.approx(0.8, abs=0.1)


def test_the_referees_own_climate_beats_the_file():
    sector = filled({"Remarks": "Ag"}, more='[[world]]\nhex = "0101"\nclimate = "cold"')
    assert main_of(sector.systems[0]).temperature_k < 273


def test_remarks_leave_a_rolled_world_alone():
    plain = charted().systems[0]
    marked = charted(f'[[world]]\nhex = "{plain.hex}"\nremarks = ["Sa", "Fr"]').systems[0]
    assert (marked.stars, marked.bodies) == (plain.stars, plain.bodies)
