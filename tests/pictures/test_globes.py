"""Globes show what the facts say."""

from io import BytesIO

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from exporters.surfaces.globe import solid_globe
from exporters.surfaces.palette import palette
from exporters.surfaces.pictures import main_picture, main_thumbnail, picture_of
from exporters.surfaces.sphere import disc, view
from pipeline.bundled import bundled
from pipeline.model.geodesic import CELLS, UNIT, grid
from tests.bodies.made_up import sol
from tests.builders import with_places
from tests.surfaces.made_up import place, rolled

SIZE = 96
LOCKED = place("A867A56-C", locked=True)


@pytest.mark.parametrize("seen_from", [(18, 0), (-18, 144), (18, -58)])
def test_each_pixel_blends_the_cells_that_lie_under_it(seen_from):
    frame, cells, weights = view(SIZE, *seen_from)
    blended = (np.array(grid().vectors)[cells] / UNIT * weights[..., None]).sum(axis=0) @ frame.T
    wanted = np.moveaxis(disc(SIZE).facing + disc(SIZE).warp, 0, -1)
    wanted /= np.linalg.norm(wanted, axis=-1, keepdims=True)
    assert np.linalg.norm(blended - wanted, axis=-1).max() < 0.01  # a cell is 0.075 across


def night_of(world, surface):
    """The pixels of a locked world's far side, which is on the right from the east."""
    town = replace(surface.settlements[0], cell=grid().cell_at[134, 24])
    surface = replace(surface, settlements=(town,), look=replace(surface.look, cloud_percent=0))
    return solid_globe(world, surface, SIZE)[:, 30:66, 74:88]


def test_ice_shows_on_the_night_side_and_is_darker_than_by_day():
    frozen = replace(rolled(LOCKED), terrain=("ice-sheet",) * CELLS, sea=(False,) * CELLS)
    assert 0.22 < np.median(night_of(LOCKED, frozen)) < 0.5


def test_cities_are_lit_only_with_the_technology():
    surface = rolled(LOCKED)
    lit, dark = night_of(LOCKED, surface), night_of(replace(LOCKED, uwp="A867A56-2"), surface)
    assert (lit - dark)[0].max() > 0.3


def test_every_colour_of_giant_has_its_paint():
    bands = bundled("pipeline.sky.places", "figures.toml")
    rows = next(
        table["gas-giant-colour"] for table in (bands, *bands.values()) if "gas-giant-colour" in table
    )
    assert {colour for row in rows for colour in row["options"]} == palette().giants.keys()


def test_giants_belts_and_mapped_worlds_have_pictures_and_others_do_not():
    home = with_places(sol(), surfaces=True)
    assert {"gas-giant", "belt", "moon"} <= {each.kind for each in home.places}
    for each in home.places:
        picture = picture_of(home, each, SIZE)
        assert bool(picture) == (not each.is_solid or each.id in home.surfaces)
        if picture:
            assert Image.open(BytesIO(picture)).convert("L").getextrema()[1] > 80


def test_a_thumbnail_is_the_main_picture_made_smaller():
    home = with_places(sol(), surfaces=True)
    whole, small = (Image.open(BytesIO(each)) for each in (main_picture(home), main_thumbnail(home, 88)))
    assert small.size == (88, 88)
    assert np.abs(np.array(whole.reduce(2), int) - np.array(small, int)).mean() < 5
