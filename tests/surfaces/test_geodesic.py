from collections import Counter
from math import dist

import pytest

from pipeline.errors import InputError
from pipeline.model.geodesic import UNIT, grid, lat_lon, parse_cell, spot_label


def test_the_grid_is_a_sphere_of_hexes_and_twelve_pentagons():
    cells = grid()
    assert Counter(map(len, cells.neighbours)) == {6: 2550, 5: 12}
    assert all(abs(dist(vector, (0, 0, 0)) - UNIT) < 2 for vector in cells.vectors)
    steps = [
        dist(cells.vectors[a], cells.vectors[b]) for a, around in enumerate(cells.neighbours) for b in around
    ]
    assert max(steps) / min(steps) < 1.3
    assert all(a in cells.neighbours[b] for a, around in enumerate(cells.neighbours) for b in around)


def test_every_label_on_the_net_finds_its_cell():
    assert all(parse_cell(spot_label(spot)) == cell for spot, cell in grid().cell_at.items())


@pytest.mark.parametrize(
    ("text", "degrees"),
    [
        ("4525", (0, 0)),
        ("0901", (90, 0)),
        ("6525", (0, 90)),
        ("0°N, 90°w", (0, -90)),
        ("90S 12.5E", (-90, 0)),
    ],
)
def test_labels_and_degrees_find_the_cell_that_is_there(text, degrees):
    assert lat_lon(parse_cell(text)) == pytest.approx(degrees, abs=1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0101", 'nearest hex in that row is "0901"'),
        ("4550", "01 to 49"),
        ("91N 0E", "up to 90"),
        ("x", "no hex"),
    ],
)
def test_a_hex_off_the_map_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_cell(text)
