import random
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from pipeline import hexes
from pipeline.model import outlines
from tests.builders import sector, system
from tests.data.charts import polity, read_back, text_of

PLACES = hexes.sector_positions((0, 0))
MIDDLE = (10, 10)


def positions(labels):
    return {hexes.position_at((0, 0), int(label[:2]), int(label[2:])) for label in labels.split()}


def borders_of(chart):
    return ElementTree.fromstring(text_of(chart, "xml").encode()).findall("Borders/Border")


def sides_drawn(path):
    """The hex sides on which TravellerMap draws a path, by the sweep that it is known to use."""
    steps = [hexes.position_at((0, 0), int(label[:2]), int(label[2:])) for label in path.split()]
    on_path, sides, first = set(steps), set(), 0
    for index, here in enumerate(steps):
        home_again = index > 0 and here == steps[0]
        if home_again and first < 3:
            break
        for turn in range(first, 6 if home_again else first + 6):
            beside = hexes.neighbours(here)[turn % 6]
            if beside in on_path:
                break
            sides.add(frozenset((here, beside)))
        first = (turn + 4) % 6
    return sides


def outline(territory):
    return {
        frozenset((position, beside))
        for position in territory
        for beside in hexes.neighbours(position)
        if beside not in territory
    }


@pytest.mark.parametrize(
    "path", ["0505", "0505 0506 0505", "0505 0604 0704 0604 0605 0505", "0505 0604 0505 0506 0505"]
)
def test_known_paths(path):
    assert outlines.trace(positions(path), (0, 0)) == path


def test_travellermap_would_draw_exactly_the_outline_of_random_shapes():
    rng = random.Random(1)
    for _ in range(150):
        density = rng.choice([0.4, 0.6, 0.85])
        territory = {position for position in hexes.within(MIDDLE, 4) if rng.random() < density}
        borders = borders_of(sector(polities=(polity("Lc", territory, PLACES),)))
        assert set().union(*(sides_drawn(border.text) for border in borders)) == outline(territory)


@pytest.mark.parametrize("centre", [MIDDLE, (0, 0), (31, 20), (15, 39)])
def test_random_neighbours_read_back_exactly(centre, tmp_path):
    rng = random.Random(str(centre))
    for _ in range(20):
        weights = rng.choice([(8, 1, 1), (3, 3, 1), (1, 1, 1)])
        holders = {
            position: rng.choices(["Aa", "Bb", None], weights)[0] for position in hexes.within(centre, 5)
        }
        polities = tuple(
            polity(code, [position for position in holders if holders[position] == code], PLACES)
            for code in ("Aa", "Bb")
        )
        again = read_back(sector(polities=polities), tmp_path, "tab", "xml")
        assert [(each.code, each.hexes) for each in again.polities] == [
            (each.code, each.hexes) for each in polities
        ]


def test_rings_within_rings_read_back_exactly(tmp_path):
    def rings(*radii):
        return [position for position in hexes.within(MIDDLE, 7) if hexes.distance(position, MIDDLE) in radii]

    polities = polity("Aa", rings(0, 5, 7), PLACES), polity("Bb", rings(2, 4), PLACES)
    again = read_back(sector(polities=polities), tmp_path, "tab", "xml")
    assert [each.hexes for each in again.polities] == [each.hexes for each in polities]


def test_an_enclave_has_only_its_own_border():
    ring, enclave = polity("Aa", hexes.neighbours(MIDDLE), PLACES), polity("Bb", [MIDDLE], PLACES)
    assert [each.get("Allegiance") for each in borders_of(sector(polities=(ring, enclave)))] == ["Aa", "Bb"]


def test_a_border_runs_on_through_the_margin():
    (border,) = borders_of(sector(polities=(polity("Lc", positions("0105 0005 9905"), PLACES),)))
    assert border.text == "0005 0105 0005"


def test_only_the_largest_island_is_labelled_and_on_its_own_ground():
    borders = borders_of(sector(polities=(polity("Lc", positions("0202 0909 0910 0911"), PLACES),)))
    assert [(each.get("ShowLabel"), each.get("LabelPosition")) for each in borders] == [
        ("false", None),
        (None, "0910"),
    ]


def test_an_imported_border_is_traced_anew_once_its_territory_is_edited(tmp_path):
    chart = sector([system("0505")], polities=(polity("Lc", positions("0505"), PLACES, colour="#112233"),))
    imported = read_back(chart, tmp_path, "tab", "xml")
    (lantern,) = imported.polities
    (grown,) = borders_of(replace(imported, polities=(replace(lantern, hexes=((4, 4), (4, 5))),)))
    (painted,) = borders_of(replace(imported, polities=(replace(lantern, colour="red"),)))
    assert grown.text == "0505 0506 0505"
    assert (painted.text, painted.get("Color")) == ("0505", "red")


def test_a_border_encloses_no_uncharted_hex_of_its_own_sector():
    charted = hexes.sector_positions((0, 0), "A")
    lantern = polity("Lc", positions("0701 0801 0901 0800"), charted)
    (border,) = borders_of(sector(letters="A", polities=(lantern,)))
    assert outlines.area(border.text, (0, 0)) == positions("0701 0801 0800")


def test_an_imported_border_is_cut_back_to_the_charted_subsectors(tmp_path):
    whole = sector(polities=(polity("Lc", positions("0805 0905 1005"), PLACES),))
    (lantern,) = read_back(whole, tmp_path, "tab", "xml").polities
    part = replace(lantern, hexes=((7, 4),), beyond=((8, 4),))
    assert [each.text for each in borders_of(sector(letters="A", polities=(part,)))] == ["0805"]


def test_hidden_territory_gets_no_border_and_takes_nothing_from_the_polity_under_it():
    lantern = polity("Lc", positions("0505 0506"), PLACES)
    cabal = polity("Zq", positions("0506 0507"), PLACES, hidden=True)
    league = polity("Aa", positions("0504 0505"), PLACES, hidden_hexes=tuple(positions("0505")))
    borders = borders_of(sector(polities=(lantern, cabal, league)))
    assert [(each.get("Allegiance"), each.text) for each in borders] == [
        ("Aa", "0504"),
        ("Lc", "0505 0506 0505"),
    ]
