"""Files without a header, whose layout is inferred from all their lines."""

import random
from collections import Counter

import pytest

from pipeline.errors import InputError
from tests.readers.layouts import expected, found, random_style, random_worlds, write

# The warnings that say that a word may have gone to the wrong field.
DOUBTS = ("could be", "may have been read", "may be read", "fits no field", "a G among", "R as research")


def outcome(seed, read, named):
    rng = random.Random(seed)
    worlds, style = random_worlds(rng), random_style(rng)
    text = write(worlds, style, rng)
    try:
        reading = read(text, columns=style.fields if named else None)
    except InputError as error:
        assert "could be" in str(error) or "--columns" in str(error), text
        assert style.spacing == "ragged" or not named, text
        return "refused"
    wanted = [expected(world, worlds, style) for world in worlds]
    if [found(system) for system in reading.sector.systems] == wanted:
        return "right"
    # With single spaces, `Port A` is also a world called Port in an amber zone.
    assert style.spacing == "ragged" or (style.spacing == "aligned" and len(worlds) <= 10), text
    assert any(doubt in warning for warning in reading.warnings for doubt in DOUBTS), text
    return "doubted"


@pytest.mark.parametrize("named", [False, True], ids=["inferred", "named"])
@pytest.mark.slow
def test_a_random_layout_is_never_misread_in_silence(named, read, thorough):
    outcomes = Counter(outcome(seed, read, named) for seed in range(4000 if thorough else 150))
    assert outcomes["right"] > 0.9 * outcomes.total()


def facts(reading, *names):
    return [tuple(found(system)[name] for name in names) for system in reading.sector.systems]


def test_a_zone_after_the_allegiance_is_no_carbon_star(read):
    text = "Brae  0210 D541401-4    Ni Po   302 Lc R\nWyke  0311 A868744-B  N Ag Ri   711 Lc\n"
    assert facts(read(text), "zone", "stars", "allegiance") == [("red", (), "Lc"), (None, (), "Lc")]


def test_one_zone_out_of_secs_place_among_many_lines_is_found(read):
    lines = [f"Wyke          01{row:02} A868744-B  N Ag Ri              711 Lc" for row in range(1, 40)]
    lines[20] += " A"
    assert Counter(system.zone for system in read("\n".join(lines)).sector.systems) == {
        "green": 38,
        "amber": 1,
    }


def test_tabs_that_only_pad_are_not_cells(read):
    text = "Brae\t\t0210\tD541401-4\tS\tNi Po\t\tR G\nSaint Odile\t0311\tA868744-B\t\tAg Ri Ga Cp\t   \n"
    assert facts(read(text), "name", "bases", "zone", "gas_giant") == [
        ("Brae", {"scout"}, "red", True),
        ("Saint Odile", set(), None, False),
    ]


def test_each_base_in_a_column_of_its_own_and_positions_as_pairs(read):
    text = (
        "(0,4): B-541401-9 GN  T  NI Po Amb\n(1,0): C-868744-6   S    Ag Ri\n(2,2): A-200312-B G      Lo Va\n"
    )
    reading = read(text)
    assert facts(reading, "hex", "uwp", "bases", "gas_giant", "trade_codes", "zone") == [
        ("0105", "B541401-9", {"naval", "tas"}, True, ("Ni", "Po"), "amber"),
        ("0201", "C868744-6", {"scout"}, False, ("Ag", "Ri"), None),
        ("0303", "A200312-B", set(), True, ("Lo", "Va"), None),
    ]
    assert "counted from 0" in reading.warnings[0]


def test_remarks_may_share_the_column_of_the_bases(read):
    text = "0210 D541401-4    Re   Ni Po\n0311 A868744-B    N    Ag Ri\n0312 C200312-B    S    Lo\n"
    reading = read(text)
    assert facts(reading, "bases", "remarks") == [(set(), ("Re",)), ({"naval"}, ()), ({"scout"}, ())]
    assert reading.warnings == []


def test_planets_under_a_world_are_skipped_and_an_unknown_column_is_kept(read):
    text = (
        "0210 D541401-4 H .S.  Ni,Po  K2V/M5V  Brae\n   1. YS00000-0  0.3 au\n   2. D541401-4  0.8 au\n"
        "0311 A868744-B T N..  Ag,Ri  G1V      Wyke\n"
    )
    reading = read(text)
    assert facts(reading, "name", "bases", "stars") == [
        ("Brae", {"scout"}, ("K2 V", "M5 V")),
        ("Wyke", {"naval"}, ("G1 V",)),
    ]
    assert [system.verbatim["column:Column 3"] for system in reading.sector.systems] == ["H", "T"]
    assert any("a detail of the world above" in each for each in reading.warnings)


@pytest.mark.parametrize("form", ["\x1b[32m{}\x1b[0m", "{}\0"])
def test_colour_codes_and_nulls_change_no_field(form, read):
    lines = ["Brae  0210  D541401-4  Ni Po  R  G", "Wyke  0311  A868744-B  Ag Ri"]
    assert read("\n".join(map(form.format, lines))).sector.systems == read("\n".join(lines)).sector.systems


def test_t5_without_its_header(read):
    text = (
        "0210\tBrae\tD541401-4\tNi Po\t{ -3 }\t(831-2)\t[3154]\tB\tS\t\t302\t9\tImDd\tK2 V\n"
        "0311\tWyke\tA868744-B\tAg Ri\t{ 4 }\t(B6C+1)\t[5B39]\tBCf\tN\tA\t711\t12\tImDd\tG1 V D\n"
    )
    header = "Hex Name UWP Remarks {Ix} (Ex) [Cx] N B Z PBG W A Stellar\n".replace(" ", "\t")
    assert read(text).sector.systems == read(header + text).sector.systems


@pytest.mark.parametrize("uwp", ["A868744-11", "A-868744-B", "A868744/B", "A-868744-11"])
@pytest.mark.parametrize("form", ["Wyke 0311 {}  N Ag Ri   711 Lc", "{} Wyke 0311", "Hex,UWP\n0311,{}"])
def test_other_spellings_of_a_uwp(uwp, form, read):
    reading = read(form.format(uwp))
    assert (facts(reading, "uwp"), reading.warnings) == ([("A868744-B",)], [])


def test_a_letter_that_could_be_a_zone_or_a_base_is_settled_by_naming_the_columns(read, refusal):
    text = "0210  Brae  D541401-4\n0311  Wyke  A868744-B  A\n"
    assert 'line 2: "A" could be a zone or a base' in refusal(text) and "--columns" in refusal(text)
    assert facts(read(text, columns="hex,name,uwp,zone"), "bases", "zone")[1] == (set(), "amber")
    assert facts(read(text, columns="hex,name,uwp,bases"), "bases", "zone")[1] == ({"naval", "scout"}, None)


def test_a_field_out_of_its_place_is_refused(refusal):
    lines = [f"01{row:02} Wyke{row} A868744-B N Ag Ri R 711" for row in range(1, 9)]
    assert 'line 9: "R" is not where' in refusal("\n".join([*lines, "0109 Brae D541401-4 S Ni 302 R"]))


@pytest.mark.parametrize("note", ["the duke is a clone", "This is a trap", "home to a cult of this god"])
def test_the_small_words_of_a_note_are_no_bases_or_zones(read, note):
    lines = [
        f"Tessaly       0304 B867949-C  N Hi                 503 Na G2 V  {note}",
        "Orm           0305 C867549-9    Ni                 503 Na M2 V",
        "Vex           0306 C867549-9    Ni                 503 Na K2 V",
    ]
    world = read("\n".join(lines)).sector.systems[0]
    assert (world.bases, world.zone, world.remarks) == (("naval",), "green", ())


def test_text_after_the_allegiance_is_no_star(read):
    reading = read("Wyke          0311 A868744-B  N Ag Ri              711 Lc G1 V see notes")
    (world,) = reading.sector.systems
    assert ([star.type for star in world.stars], world.verbatim["stars"]) == (["G1 V"], "G1 V see notes")
    assert "no star" in reading.warnings[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"columns": "hex,uwp,zoen"}, 'Did you mean "zone"'),
        ({"columns": "hex,uwp,zone,zone"}, "named twice"),
        ({"columns": "name,uwp"}, 'name "hex"'),
        ({"columns": "hex,uwp,scout"}, "needs tabs or commas"),
        ({"base_letters": "mongose"}, 'Did you mean "mongoose"'),
        ({"base_letters": "P=pirates"}, 'Did you mean "pirate"'),
        ({"base_letters": "PP=pirate"}, "one letter"),
        ({"sheet": "Worlds"}, "not a spreadsheet"),
    ],
)
def test_bad_options_name_their_cause(options, cause, read):
    with pytest.raises(InputError, match=cause):
        read("0311 A868744-B", **options)
