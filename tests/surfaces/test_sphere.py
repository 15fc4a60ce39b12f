from random import Random

import networkx
import pytest

from pipeline.model.geodesic import CELLS, grid
from pipeline.sky.surfaces.sphere import border, regions

SPHERE = networkx.Graph(dict(enumerate(grid().neighbours)))


@pytest.mark.parametrize("count", [0, 1, 900, 1281, 1282, 2400, CELLS])
def test_borders_and_regions_agree_with_networkx(count):
    cells = Random(count).sample(range(CELLS), count)
    assert border(cells) == sorted(networkx.node_boundary(SPHERE, set(SPHERE).difference(cells)))
    assert sorted(regions(cells)) == sorted(
        map(sorted, networkx.connected_components(SPHERE.subgraph(cells)))
    )
