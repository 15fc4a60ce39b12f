"""A living world's encounter tables, against its map and its description."""

import pytest

from pipeline.sky.animals.figures import figures
from tests.bodies.made_up import SUN, finished
from tests.builders import with_places


def living(description):
    system = with_places(
        finished(stars=[SUN], uwp="C866533-8", pbg="500", worlds=1, description=description), True
    )
    return system.surface_of("b"), {table.habitat: table for table in system.animals["b"].tables}


def test_each_table_is_whole_and_is_for_terrain_that_the_map_has():
    surface, tables = living("Quiet.")
    assert {"shore", "shallows", "hills", "plain"} <= tables.keys()
    for table in tables.values():
        assert [row.roll for row in table.rows] == list(range(2, 13))
        assert [row.roll for row in table.rows if not row.animal] == [10] and table.rows[8].event
        assert set(table.terrains) <= set(surface.terrain) & set(figures().habitats[table.habitat].terrains)
    names = [row.animal.name for table in tables.values() for row in table.rows if row.animal]
    assert len(names) == len(set(names))


@pytest.mark.parametrize("look", ["six-legged", "armoured", "stilt-legged"])
def test_the_herds_of_the_description_are_on_the_plains_with_their_pursuer(look):
    _, tables = living(f"Herds of {look} grazers wander the plains, and something follows them.")
    herd, pursuer = (tables["plain"].rows[roll - 2].animal for roll in (7, 9))
    assert herd.name.startswith(look) and (herd.subtype, herd.movement) == ("grazer", "walker")
    assert pursuer.subtype == "chaser" and (herd.armour >= 5 or look != "armoured")


def test_the_thing_in_the_deep_is_very_large():
    _, tables = living("Something very large lives in the deep water, known so far only from sonar.")
    assert tables["deep-ocean"].rows[-1].animal.kg >= 25_000


def test_life_that_has_barely_left_the_sea_has_no_animals_inland():
    _, tables = living("Native life has barely left the sea, and the shores are slick with purple mats.")
    assert "shore" in tables and tables.keys() <= {"shore", "shallows", "open-ocean", "deep-ocean"}


def test_a_barren_world_has_none():
    assert with_places(finished(stars=[SUN], uwp="C860533-8", pbg="500", worlds=1), True).animals == {}
