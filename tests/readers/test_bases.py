import pytest


def sec(*worlds):
    """SEC lines for pairs of a base letter and an allegiance, and one world without a base."""
    rows = enumerate((*worlds, (" ", "Na")), start=1)
    return "".join(
        f"Wyke          01{row:02} B868744-B  {base} Ag Ri              711 {code}\n"
        for row, (base, code) in rows
    )


def bases(reading):
    return [system.bases for system in reading.sector.systems[:-1]]


def test_letters_mean_what_they_do_on_travellermap_where_their_owners_hold_them(read):
    reading = read(sec(("G", "Va"), ("R", "As"), ("T", "A4"), ("P", "Dr")))
    assert bases(reading) == [("foreign-naval",), ("clan",), ("tlaukhu",), ("foreign-naval",)]
    assert reading.warnings == []


def test_a_cepheus_file_has_pirates(read):
    reading = read(sec(("G", "Na"), ("P", "Na"), ("A", "Na")))
    assert bases(reading) == [("pirate", "scout"), ("pirate",), ("naval", "scout")]
    assert "set cepheus" in reading.warnings[0] and "--base-letters" in reading.warnings[0]


def test_a_mongoose_file_has_research_bases_hostels_and_gas_giants(read):
    reading = read("Hex,UWP,Bases\n0101,A868744-B,NRTG\n0102,C868744-B,P C\n0103,E868744-B,\n")
    assert bases(reading) == [("naval", "research", "tas"), ("pirate", "consulate")]
    assert [system.gas_giant for system in reading.sector.systems] == [True, False, False]


def test_a_file_that_marks_no_gas_giant_says_nothing_of_them(read):
    assert read("Hex,UWP,Bases\n0101,A868744-B,NT\n").sector.systems[0].gas_giant is None


@pytest.mark.parametrize(
    ("named", "wanted"),
    [
        ("sec", [("foreign-naval",), ("tlaukhu",)]),
        ("P=depot, t=naval+scout", [("depot",), ("naval", "scout")]),
        ("mongoose,T=none", [("pirate",), ()]),
        ({"P": "military"}, [("military",), ("tlaukhu",)]),
    ],
)
def test_named_letters_beat_the_guess_and_need_no_warning(named, wanted, read):
    reading = read(sec(("P", "Na"), ("T", "Na")), base_letters=named)
    assert (bases(reading), reading.warnings) == (wanted, [])


def test_words_are_bases_only_if_they_name_one(read):
    reading = read('Hex,UWP,Bases\n0101,A868744-B,"Naval base, Way Station and TAS, ruined"\n')
    (world,) = reading.sector.systems
    assert (world.bases, world.verbatim["column:Other bases"]) == (("naval", "way-station", "tas"), "ruined")
    assert "no base" in reading.warnings[0]
