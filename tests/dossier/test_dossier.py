import subprocess
import sys

import pytest

from exporters.dossier.figures import duration, figure, large, period
from exporters.dossier.key import key_sections
from exporters.dossier.sections import dossier
from pipeline import hexes
from pipeline.model.chart import Polity, TradePair
from pipeline.model.stars import Star, Zones
from pipeline.model.system import BASE_LETTERS, Tech
from pipeline.trade_codes import known_codes
from tests.bodies.made_up import RARE_SKIES, finished, sol
from tests.builders import sector, system

UNKNOWN = {"name": None, "uwp": "???????-?", "pbg": "???", "worlds": None, "zone": None, "allegiance": None}


def sections_of(world, *others, **parts):
    return {section.key: section for section in dossier(world, sector([world, *others], **parts)).sections}


def items_of(sections):
    return {item.label: item.text for section in sections.values() for item in section.items}


def rows_of(section):
    return [
        dict(zip(section.table.columns, [cell.text for cell in row], strict=True))
        for row in section.table.rows
    ]


def test_the_profile_is_in_plain_words():
    world = system(
        "0304", uwp="A7A5949-C", pbg="312", bases=("naval", "Q"), zone="amber", climate="hot",
        tech=Tech(14, 10.0, "Early Trade"), ix=4, ex="(A8C-2)", cx="[9C5B]", nobility="BE", remarks=("Cp",),
    )  # fmt: skip
    items = items_of(sections_of(world))
    expected = {
        "Starport": "builds starships", "Size": "11,200 km across, 0.9 g", "Atmosphere": "Exotic",
        "Hydrographics": "46 to 55% of the surface, and not water", "Climate": "Hot",
        "Population": "3 billion",
        "Government": "Representative", "Law level": "outside the home", "Tech level": "C (12)",
        "Tech era": "Early Trade. Tech level 10 is level 14 on Mneme's own scale.",
        "Trade codes": "High population (Hi)",
        "Bases": "Naval base, Base Q",
        "Travel zone": "Amber", "Polity": "Non-aligned", "Importance": "{+4} important", "Remarks": "Cp",
        "Economy": "infrastructure 12 (extensive), efficiency -2 (poor)", "Culture": "strangeness 5",
        "Nobility": "knight, count", "Fuel": "Refined at port, gas giant",
    }  # fmt: skip
    assert items.keys() == expected.keys()
    assert {label: items[label] for label, words in expected.items() if words not in items[label]} == {}


def test_sol_reads_as_it_should():
    sections = sections_of(sol(name="Terra", zones_au=Zones.lit_by(1)))
    earth = rows_of(sections["orbits"])[2]
    assert (earth["Body"], earth["AU"], earth["Year"], earth["Temp."]) == ("d Earth", "1", "1 y", "15 °C")
    assert sections["orbits"].paragraphs[0].startswith("11 worlds, with 4 gas giants and 2 belts.")
    assert items_of(sections)["Habitable"] == "0.8 to 1.2 AU (optimistically, 0.4 to 4.85 AU)"
    to_earth, to_jupiter = rows_of(sections["travel"])
    assert (to_earth["km"], to_earth["1 G"], to_earth["6 G"]) == ("1.28 million", "6h 17m", "2h 34m")
    assert to_jupiter["From the jump point to"] == "Gas giant g"


def test_stars_have_designations_and_periods():
    primary, companion = rows_of(
        sections_of(finished(name="Tessaly", stars=RARE_SKIES["wide pair"]))["stars"]
    )
    assert (primary["Star"], primary["Orbit"]) == ("Tessaly A F5 V", "")
    assert (companion["Star"], companion["Orbit"]) == ("Tessaly B M1 V", "60 AU from A")
    years = (60**3 / (float(primary["Mass"]) + float(companion["Mass"]))) ** 0.5
    assert companion["Period"] == f"{years:.0f} y"


@pytest.mark.parametrize("sky", RARE_SKIES)
def test_every_star_and_body_has_a_row(sky):
    world = finished(stars=RARE_SKIES[sky], uwp="X867000-0")
    sections = sections_of(world)
    assert [row["Body"].split()[0] for row in rows_of(sections["orbits"])] == [
        body.id for body in world.bodies
    ]
    assert len(rows_of(sections["stars"]) if "stars" in sections else ()) == len(world.stars)
    assert (sections["oddities"].paragraphs if "oddities" in sections else ()) == world.oddities
    assert "Government" not in items_of(sections)


@pytest.mark.parametrize("uwp", ["???????-?", "XXXXXXX-X"])
def test_an_unknown_world_is_only_called_unknown(uwp):
    sections = sections_of(system("1010", stars=(), **UNKNOWN | {"uwp": uwp}))
    assert list(sections) == ["profile", "neighbours"]
    assert items_of(sections) == {"UWP": "Unknown"}


def test_a_partly_known_world_keeps_what_is_known():
    stars = (Star("A", "G2 V", "main-sequence"),)
    sections = sections_of(system("1010", stars=stars, **UNKNOWN | {"uwp": "C?X?7??-?", "pbg": "??2"}))
    assert list(items_of(sections)) == ["Starport", "Unknown", "Population", "Fuel"]
    assert (
        items_of(sections)["Unknown"] == "Size, atmosphere, hydrographics, government, law level, tech level"
    )
    assert items_of(sections)["Population"] == "7 – Tens of millions"
    assert sections["stars"].table.columns == ("Star", "Kind")
    assert sections["orbits"].paragraphs == ("2 gas giants.",)


@pytest.mark.parametrize(("jump", "reach"), [(1, 2), (2, 2), (4, 4)])
def test_neighbours_are_all_those_in_reach_nearest_first(jump, reach):
    world, *others = [
        system(label, stars=()) for label in ("1010", "1011", "1109", "1210", "1013", "1410", "1510")
    ]
    table = sections_of(world, *others, jump=jump)["neighbours"].table
    found = [(int(row[0].text), row[2].position) for row in table.rows]
    expected = {(hexes.distance(world.place, other.place), other.place) for other in others}
    assert set(found) == {each for each in expected if each[0] <= reach}
    assert [parsecs for parsecs, _ in found] == sorted(parsecs for parsecs, _ in found)


def test_an_edge_world_does_not_claim_to_be_alone():
    assert "off this chart" in sections_of(system("0101"))["neighbours"].paragraphs[0]
    assert sections_of(system("1010"))["neighbours"].paragraphs == ("No system lies within jump-2.",)


def test_other_worlds_are_named_and_carry_their_positions():
    capital, west, far_west = system("0105", name="Lantern"), (-1, 3), (-3, 3)
    world = system("0104", allegiance="Lc", owner=west)
    pairs = (west, world.place, 2e6), (far_west, world.place, 5e3), (world.place, capital.place, 7e9)
    parts = {
        "polities": (Polity("Lc", "Lantern Compact", capital.place, "league"),),
        "trade": tuple(TradePair(start, end, 1, 12, int(credits), 10, 0) for start, end, credits in pairs),
        "far_names": ((west, "Dusk"),),
    }
    sections = sections_of(world, capital, **parts)
    assert [item[:3] for item in sections["society"].items[-3:]] == [
        ("Polity", "Lantern Compact (Lc), league", None),
        ("Capital", "Lantern (0105)", capital.place),
        ("Owner", "Dusk (-1,0:3204)", west),
    ]
    partners = [(row[0].text, row[0].position) for row in sections["trade"].table.rows]
    assert partners == [("Lantern", capital.place), ("Dusk", west), ("-1,0:3004", far_west)]


def test_only_the_hook_and_the_secret_are_the_referees_and_text_is_kept_as_it_is():
    sections = sections_of(
        system("1010", description="d", note="</script>\n\n[[a|b]]", hook="h", secret="=1+1")
    )
    assert [key for key, section in sections.items() if section.referee_only] == ["hook", "secret"]
    assert (sections["note"].paragraphs, sections["secret"].paragraphs) == (
        ("</script>", "[[a|b]]"),
        ("=1+1",),
    )


def test_the_key_covers_every_code():
    codes = {section.key: [row[0].text for row in section.table.rows] for section in key_sections()}
    assert set(codes["trade_codes"]) == known_codes()
    assert set(codes["bases"]) == set(BASE_LETTERS.values())
    assert codes["atmosphere"] == codes["government"] == codes["size"] == list("0123456789ABCDEF")
    assert codes["tech"] == ["0-3", "4-6", "7-9", "A-B", "C-E", "F", "G+"]


def test_figures():
    assert [figure(value) for value in (0, 0.0004567, 0.9996, 100, 12_345)] == [
        "0",
        "0.000457",
        "1",
        "100",
        "12,300",
    ]
    assert [large(value) for value in (80_000, 999_900, 5e9)] == ["80,000", "1 million", "5 billion"]
    assert [period(years) for years in (0.001, 0.5, 2e6)] == ["8.77 h", "183 d", "2 million y"]
    assert [duration(hours) for hours in (0.99999, 23.999, 24_000)] == ["1h 0m", "1d 0h", "1,000 d"]


def test_a_dossier_loads_no_heavy_library():
    heavy = {"rich", "jinja2", "networkx", "svgwrite"}
    probe = f"import sys, exporters.dossier.sections; print({heavy} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True).stdout == "set()\n"
