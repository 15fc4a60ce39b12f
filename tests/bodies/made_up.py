"""Made-up systems, finished by the real stage."""

from msgspec import to_builtins
from msgspec.structs import replace

from pipeline.dice import DiceBox
from pipeline.sky.bodies.placing import with_bodies
from pipeline.sky.bodies.travel import travel_of
from pipeline.sky.entries import BodyEdit, StarEdit
from pipeline.sky.oddities import find_oddities
from tests import builders
from tests.bodies.checker import faults

SUN = StarEdit("G2 V", mass=1.0, luminosity=1.0, radius=1.0)
SOL = (
    BodyEdit("terrestrial", 0.387, "Mercury", mass=0.055),
    BodyEdit("terrestrial", 0.723, "Venus", mass=0.815),
    BodyEdit("terrestrial", 1.0, "Earth", main=True, mass=1.0),
    BodyEdit("terrestrial", 1.524, "Mars", mass=0.107),
    BodyEdit("belt", 2.8, "Asteroid Belt"),
    BodyEdit("gas-giant", 5.2, "Jupiter", mass=318),
    BodyEdit("gas-giant", 9.5, "Saturn", mass=95),
    BodyEdit("gas-giant", 19.8, "Uranus", mass=14.5),
    BodyEdit("gas-giant", 30, "Neptune", mass=17),
    BodyEdit("ice", 39, "Pluto", mass=0.0022),
    BodyEdit("belt", 40, "Kuiper Belt"),
)
RARE_SKIES = {
    "single star": ["G2 V"],
    "close pair": ["G2 V", StarEdit("K4 V", au=0.12)],
    "wide pair": ["F5 V", StarEdit("M1 V", au=60)],
    "contact pair": ["K0 V", StarEdit("K5 V", au=0.001)],
    "six stars": [
        "A2 V",
        StarEdit("F8 V", "A", 0.4),
        StarEdit("G5 V", "A", 300),
        StarEdit("M2 V", "C", 9),
        StarEdit("K3 V", "A", 6000),
        StarEdit("D", "E", 40),
    ],
    "crossing orbits": ["K1 V", StarEdit("M1 V", "A", 2), StarEdit("M3 V", "A", 2), StarEdit("M5 V", "C", 9)],
    "black hole": ["BH"],
    "white dwarf": ["D"],
    "pulsar": ["PSR", StarEdit("BD", au=3)],
    "supergiant": ["M3 Ia", StarEdit("M9 V", au=900)],
    "carbon star": ["C5", "nebula"],
    "nebula": ["nebula"],
    "nothing": [],
}


def finished(seed=1, given=(), tables=builders.RULES.tables, hex="0304", **facts):
    system = with_bodies(
        builders.system(hex, **facts), DiceBox(str(seed)).dice("bodies", (0, 0)), tables, given
    )
    return replace(system, travel=travel_of(system, system.main_body), oddities=find_oddities(system))


def sol(**facts):
    return finished(given=SOL, **{"stars": [SUN], "uwp": "A877999-8", "pbg": "824", "worlds": 11} | facts)


def faults_of(system):
    return list(faults(to_builtins(system)))
