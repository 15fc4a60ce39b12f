"""A chart is a window on the sky: a wider one changes nothing that a narrower one showed."""

import pytest

from pipeline import hexes
from tests.referee import cartographer, contents, run, write

pytestmark = pytest.mark.slow

LEVELS = ("none", "frontier", "balkanized", "mixed", "empires")


def within(chart, positions):
    """All that a chart says of these hexes."""
    positions = set(positions)
    return (
        [system for system in chart.systems if system.place in positions],
        {
            position: (polity.code, polity.name, polity.capital)
            for polity in chart.polities
            for position in polity.hexes
            if position in positions
        },
        [link for link in (*chart.routes, *chart.trade) if link.start in positions or link.end in positions],
    )


@pytest.mark.parametrize("level", LEVELS)
def test_a_subsector_its_sector_and_its_region_agree(here, level, thorough):
    text, needs = f'[politics]\nlevel = "{level}"', ["routes"]
    for seed in range(10) if thorough else (LEVELS.index(level), 5 + LEVELS.index(level)):
        region = cartographer(text + "\n[region]\ngrid = [3, 3]", seed)
        others = [(x, y) for x in range(3) for y in range(3) if (x, y) != (1, 1)] if thorough else [(0, 1)]
        around = [region.sector(at, needs=needs) for at in others]
        sector = cartographer(text, seed).sector((1, 1), needs=needs)
        assert region.sector((1, 1), needs=needs) == sector
        subsector = cartographer(text, seed).sector((1, 1), "AEIM"[seed % 4], needs)
        assert within(subsector, subsector.places) == within(sector, subsector.places)
        for other in around:
            assert within(sector, other.places)[2] == within(other, sector.places)[2]
            for one, two in ((sector, other), (other, sector)):
                for polity in one.polities:
                    theirs = {
                        position
                        for position, holder in within(two, hexes.rim(one.places))[1].items()
                        if holder[:2] == (polity.code, polity.name)
                    }
                    assert theirs == set(polity.beyond).intersection(two.places)


def test_a_sectors_folder_has_the_same_bytes_however_it_is_built(here):
    part = '[[sector]]\nat = [{}, {}]\nsubsectors = "{}"\n'
    write("alone.toml", "seed = 3\n" + part.format(-1, 0, "DH"))
    write(
        "region.toml",
        "seed = 3\n" + part.format(-1, 0, "DH") + part.format(0, 0, "AE") + part.format(-2, 1, "A"),
    )
    builds = {
        "alone": "alone.toml",
        "one": "region.toml --jobs 1",
        "two": "region.toml --jobs 2",
        "shard": "region.toml --sector -1,0",
    }
    for out, arguments in builds.items():
        run(f"generate {arguments} --out {out}")
    alone, *others = (contents(here / out / "sector_-1_0") for out in builds)
    assert len(alone) == 10 and all(other == alone for other in others)
    assert contents("one") == contents("two")
    assert sorted(path.name for path in (here / "shard").iterdir()) == ["manifest.json", "sector_-1_0"]


def test_a_closed_edge_keeps_borders_and_links_inside(here):
    text = '[[sector]]\nsubsectors = "G"\n[region]\nedge = '
    opened, closed = (cartographer(text + edge).sector((0, 0), "G") for edge in ('"open"', '"closed"'))

    def strays(sector):
        ends = {end for link in (*sector.routes, *sector.trade) for end in (link.start, link.end)}
        ends |= {position for polity in sector.polities for position in polity.beyond}
        return (ends | {system.owner for system in sector.systems if system.owner}) - set(sector.places)

    assert strays(opened) and closed.routes and not strays(closed)
    assert [polity.hexes for polity in closed.polities] == [polity.hexes for polity in opened.polities]
