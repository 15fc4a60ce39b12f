"""Whatever a reader allows goes through every format, and what is unknown is never shown as known."""

from itertools import cycle
from string import ascii_uppercase, digits

import pytest

from exporters.dossier.sections import dossier
from exporters.findings import findings
from exporters.formats import FORMATS
from exporters.totals import Totals
from pipeline import hexes
from pipeline.model.chart import Polity
from sectorsmith import read_sector, roll_sector
from tests.builders import sector, system
from tests.formats.building import built, region
from tests.maps.test_sheets import drawn, layer, symbols, texts

SIGNS = digits + ascii_uppercase + "?"


@pytest.fixture(scope="module")
def odd_sector(tmp_path_factory):
    """Each sign in every digit of a UWP, a PBG and the extensions, and as a base, a zone and a noble."""
    ports = cycle(ascii_uppercase + "?")
    uwps = [f"{next(ports)}{sign * 6}-{sign}" for sign in SIGNS] + [f"A867{sign}49-C" for sign in SIGNS]
    stars = cycle(("G2 V", "", "D", "BD", "BH NS PSR", "O0 Ia M9 VI", "Z99 IX", "G2 V " * 8))
    lines = ["Hex\tName\tUWP\tBases\tZone\tPBG\tAllegiance\tStars\t{Ix}\t(Ex)\t[Cx]\tNobility\tW"]
    for position, uwp, sign in zip(hexes.sector_positions((0, 0), "A"), uwps, cycle(SIGNS), strict=False):
        extremes = ("{ -99 }", "0") if sign in digits else ("{ 99 }", "999")
        cells = hexes.label(position), f"World {sign}", uwp, sign, sign, sign * 3, f"Q{sign}", next(stars)
        lines.append("\t".join((*cells, extremes[0], f"({sign * 3}-9)", f"[{sign * 4}]", sign, extremes[1])))
    path = tmp_path_factory.mktemp("odd") / "odd.tab"
    path.write_text("\n".join(lines), encoding="utf-8")
    with pytest.warns(UserWarning):
        chart = read_sector(path)
    assert len(chart.systems) == len(uwps)
    return chart


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS)
def test_every_value_that_a_reader_allows_goes_through_every_format(odd_sector, name):
    chart = sector(odd_sector.systems, letters="A", polities=odd_sector.polities)
    files = built([chart], (name,), dpi=30)
    assert files or name == "surfaces"  # an import has none
    assert all(files[path] for path in files if path != ".nojekyll")


def items_of(world, **parts):
    sections = dossier(world, sector([world], **parts)).sections
    return {item.label: item.text for section in sections for item in section.items}


def test_the_old_placeholder_is_no_class_x_port():
    unknown, portless = system("0101", uwp="XXXXXXX-X"), system("0102", uwp="X867000-0")
    chart = sector([unknown, portless], letters="A")
    assert [facts.get("port") for _, facts in chart.graph().nodes(data=True)] == [None, "X"]
    assert texts(layer(drawn(unknown, portless), "ports")) == ["X"]
    assert items_of(unknown)["UWP"] == "Unknown"
    assert "Starport" not in items_of(unknown)
    assert not [
        path for path, data in built([chart], ("svg", "html", "markdown")).items() if b"XXXXXXX" in data
    ]


def test_a_population_without_its_multiplier_is_only_a_floor():
    world = system("0101", uwp="A867949-C", pbg="???")
    assert (world.people, world.fewest_people) == (None, 10**9)
    assert system("0101", uwp="X867000-0", pbg="???").people == 0
    files = built([sector([world], letters="A")], ("html", "markdown"))
    for path in "atlas.site/gazetteer.html", "vault/Home.md":
        assert files[path].count(b"1 billion") == files[path].count(b"at least 1 billion") == 1


def test_an_unknown_base_has_no_symbol():
    world = system("0101", bases=("?",))
    assert symbols(layer(drawn(world), "bases")) == []
    assert items_of(world)["Bases"] == "Unknown"


def test_the_highest_tech_level_counts_worlds_of_unknown_population_but_not_empty_ones():
    worlds = [system("0101", uwp=uwp) for uwp in ("A867949-8", "A867?49-E", "X867000-G")]
    assert Totals.of(worlds).highest_tech == 14
    members = [system("0101", allegiance="Lc"), system("0102", uwp="A867949-?", allegiance="Lc")]
    chart = sector(members, letters="A", polities=(Polity("Lc", "Lantern"),))
    note = built([chart], ("markdown",))["vault/Polities/Lantern (Lc).md"]
    assert b"**Highest tech level:** At least 10" in note


def test_a_main_is_named_for_its_most_populous_world():
    pbgs = {"Hemlock": "400", "Hansapur": "800", "Ur": "100", "Gyre": "???", "Tessaly": "700"}
    worlds = [system(f"010{row}", name=name, pbg=pbg) for row, (name, pbg) in enumerate(pbgs.items(), 1)]
    assert [main.name for main in findings(region(sector(worlds))).mains] == ["Hansapur"]


@pytest.mark.slow
def test_a_dossier_calls_seas_ice_only_where_it_is_freezing():
    chart = roll_sector(7, worlds="mongoose")
    kelvins = [
        body.temperature_k
        for world in chart.systems
        if "of it ice" in items_of(world)["Hydrographics"]
        for body in world.bodies
        if body.main
    ]
    assert kelvins
    assert max(kelvins) <= 273
