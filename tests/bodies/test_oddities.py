import pytest

from pipeline.model.stars import Star
from pipeline.sky.entries import BodyEdit, StarEdit
from pipeline.sky.oddities import find_oddities
from tests import builders
from tests.bodies.made_up import RARE_SKIES, SUN, finished

AIRLESS = "X200000-0"


def earth_at(au, *others):
    return BodyEdit("terrestrial", au, main=True), *others


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"stars": RARE_SKIES["contact pair"]}, ["A and B touch"]),
        (
            {"stars": [SUN, StarEdit("M0 V", "A", 50), StarEdit("M5 V", "B", 400)]},
            ["C circles B at least as widely"],
        ),
        (
            {"stars": [SUN, StarEdit("M0 V", "A", 50), StarEdit("M5 V", "B", 20)]},
            ["C cannot keep its orbit round B"],
        ),
        (
            {"stars": [SUN, StarEdit("M0 V", "A", 90), StarEdit("M5 V", "A", 60)]},
            ["C and B circle A too close"],
        ),
        (
            {"stars": ["BH"], "uwp": "B860745-A"},
            ["Nothing here gives light", "circles a black hole", "outer zone"],
        ),
        ({"stars": ["BH"], "uwp": AIRLESS}, ["Nothing here gives light"]),
        ({"stars": ["D"]}, ["circles a white dwarf"]),
        ({"stars": ["C5"]}, ["circles a carbon star"]),
        ({"stars": ["S3"]}, ["circles a class S star"]),
        ({"stars": ["NS", StarEdit("K2 V", au=500)]}, ["shares its system with a neutron star"]),
        ({"stars": ["nebula"], "uwp": AIRLESS}, ["drift in a nebula"]),
        ({"stars": [], "uwp": AIRLESS}, ["drift in the dark"]),
        ({"given": earth_at(0.2)}, ["infernal zone", "boiled them away"]),
        ({"given": earth_at(4)}, ["frozen over"]),
        ({"given": earth_at(4), "climate": "hot"}, ["too little warmth"]),
        ({"given": earth_at(0.5), "climate": "frozen"}, ["too much heat"]),
        ({"given": earth_at(1, BodyEdit("dwarf", 0.002))}, ["b orbits inside a star"]),
        ({"given": earth_at(1, BodyEdit("gas-giant", 1.1, mass=300))}, ["b and c orbit too close"]),
        ({"given": earth_at(1), "stars": [SUN, StarEdit("K0 V", au=2)]}, ["b cannot keep its orbit"]),
        ({"stars": RARE_SKIES["close pair"]}, []),
        ({"stars": RARE_SKIES["six stars"]}, []),
    ],
)
def test_each_oddity_is_flagged_and_no_other(facts, words):
    found = finished(name="Tessaly", **facts).oddities
    assert len(found) == len(words), found
    assert all(part in oddity for part, oddity in zip(words, found, strict=True)), found
    assert "Tessaly" not in "".join(found)


def test_only_what_is_known_of_an_import_is_judged():
    assert find_oddities(builders.system("0101", uwp="???????-?", pbg="???", worlds=None, stars=())) == ()
    typed = Star("A", "D", "white-dwarf"), Star("B", "?!", "unknown")
    assert find_oddities(builders.system("0101", stars=typed)) == (
        "The main world has breathable air, though it circles a white dwarf.",
    )
