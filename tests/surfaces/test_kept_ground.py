"""An edit moves no continent, unless it changes the size, air, seas or orbit."""

import pytest

from pipeline import hexes
from pipeline.sky.prose.claims import claims_of, sentences_of
from tests.referee import cartographer, charted, entry, frozen

pytestmark = pytest.mark.usefixtures("here")

EDITS = [
    {"zone": "red"},
    {"population": 0},
    {"population": 9, "port": "A", "government": 7, "tech": 12},
    {"bases": ["naval", "scout"], "name": "Tessaly"},
]


def edits_of(systems, **keys):
    return "".join(entry("world", hex=system.hex, **keys) for system in systems)


def grounds(sector):
    return {each.hex: claims_of(each.description, "ground") for each in sector.systems}


def ground_sentences(system):
    return [each.text for each in sentences_of(system.description) if each.topic == "ground"]


def surface(text, label, **options):
    space = cartographer(text, **options).space
    system = space.completed(space.system(hexes.parse_position(label)), ("details", "places", "surfaces"))
    return system.surface_of(next(place.id for place in system.places if place.main))


def ground_of(surface):
    natural = [each for each in surface.features if each.kind not in ("relic", "road", "slag-heaps")]
    return surface.sea, surface.height_m, surface.kelvin, surface.terrain, surface.rivers, natural


@pytest.fixture(scope="module")
def plain():
    return cartographer().sector((0, 0), "AB")


@pytest.fixture(scope="module")
def world(plain):
    """One whose description lays out its seas."""
    return next(each for each in plain.systems if "layout" in claims_of(each.description, "ground"))


@pytest.mark.parametrize("keys", EDITS, ids=str)
@pytest.mark.slow
def test_an_edit_keeps_the_sentence_about_the_ground(plain, keys):
    edited = charted(edits_of(plain.systems, **keys), "AB")
    assert grounds(edited) == grounds(plain)
    for old, new in zip(plain.systems, edited.systems, strict=True):
        assert 2 <= len(sentences_of(new.description)) <= 4
        assert len({*ground_sentences(old), *ground_sentences(new)}) <= 1


@pytest.mark.parametrize("keys", EDITS[::2], ids=str)
@pytest.mark.slow
def test_a_frozen_world_keeps_its_ground_under_another_seed_and_an_edit(plain, keys):
    text = frozen("", "AB") + edits_of(plain.systems, **keys)
    assert grounds(charted(text, "AB", seed="other")) == grounds(plain)


def test_a_second_edit_keeps_the_ground_that_new_seas_gave(plain):
    flooded = charted(edits_of(plain.systems, hydrographics=6), "AB")
    closed = charted(edits_of(plain.systems, hydrographics=6, zone="red", population=3), "AB")
    assert grounds(plain) != grounds(flooded) == grounds(closed)


def test_a_new_world_keeps_its_ground_when_its_people_change(plain):
    empty = [hexes.label(each) for each in plain.places if each not in plain.by_place][:20]
    first, second = (
        charted("".join(entry("world", hex=label, uwp=uwp) for label in empty), "AB")
        for uwp in ("A867949-C", "X867000-0")
    )
    assert grounds(first) == grounds(second)


@pytest.mark.parametrize("keys", [*EDITS, {"description": "A dull place."}], ids=str)
def test_an_edit_moves_no_continent_and_renames_no_sea(world, keys):
    assert ground_of(surface(edits_of([world], **keys), world.hex)) == ground_of(surface("", world.hex))


@pytest.mark.parametrize("later", [None, {"zone": "red"}, {"description": "Duller.", "zone": "red"}], ids=str)
@pytest.mark.slow
def test_a_world_frozen_with_the_referees_own_description_keeps_its_ground(world, later):
    text = frozen(edits_of([world], description="A dull place."), "AB")
    text += edits_of([world], **later) if later else ""
    assert ground_of(surface(text, world.hex, seed="other")) == ground_of(surface("", world.hex))
