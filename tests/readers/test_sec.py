import pytest

from tests.data.charts import text_of

LINE = "Marrow        0304 B867745-A  N Ag Ri           A  512 Lc G2 V"


def world(read, line):
    (found,) = read(line).sector.systems
    return found


@pytest.mark.parametrize(
    "line",
    [
        "Marrow        0304 B867745-A N Ag Ri            A  512 Lc G2 V",
        "Marrow 0304 B867745-A N Ag Ri A 512 Lc G2 V",
        "Marrow........0304  B867745-A N  Ag, Ri          A 512 Lc     G2V",
        "Marrow\t0304\tB867745-A\tN\tAg Ri\tA\t512\tLc\tG2 V",
        "Marrow        0304    B867745–A  N Ag Ri           A512Lc G2 V",
    ],
)
def test_layouts(line, read):
    found = world(read, line)
    assert (found.name, found.hex, found.uwp, found.bases) == ("Marrow", "0304", "B867745-A", ("naval",))
    assert (found.trade_codes, found.remarks, found.zone, found.pbg) == (("Ag", "Ri"), (), "amber", "512")
    assert (found.allegiance, [star.type for star in found.stars]) == ("Lc", ["G2 V"])


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("", None),
        ("0304 ", None),
        ("B-12 ", None),
        ("Lot 30417", "Lot 30417"),
        ("Ore Inc. ", "Ore Inc."),
        ("$ol ", "$ol"),
    ],
)
def test_names(written, name, read):
    assert world(read, written + LINE[14:]).name == name


@pytest.mark.parametrize(
    ("letter", "bases"),
    [
        ("A", ("naval", "scout")),
        ("NS", ("naval", "scout")),
        ("Z", ("foreign-naval", "military")),
        ("7", ("7",)),
    ],
)
def test_bases(letter, bases, read):
    assert world(read, LINE.replace(" N ", f" {letter} ")).bases == bases


def test_old_letters_are_written_again(read):
    line = "Marrow        0304 B867745-A  Z Ri S0 Ag        F  512 Zh M2 D DA K1 V"
    assert text_of(read(line).sector, "sec").splitlines()[-1] == line


@pytest.mark.parametrize(
    ("ending", "allegiance", "stars"),
    [
        ("ImDd F7V M3D", "ImDd", ["F7 V", "M3 D"]),
        ("   G2 V", None, ["G2 V"]),
        ("V5 D", "V5", ["D"]),
        ("--", None, []),
    ],
)
def test_what_follows_the_pbg(ending, allegiance, stars, read):
    found = world(read, LINE.replace("Lc G2 V", ending))
    assert (found.allegiance, [star.type for star in found.stars]) == (allegiance, stars)


def test_a_remark_is_not_taken_for_the_base_the_zone_or_the_pbg(read):
    found = world(read, "Marrow        0304 B867745-A    B 123 Ag R         512 Lc")
    assert (found.bases, found.remarks, found.zone, found.pbg) == ((), ("B", "123", "R"), "green", "512")


def test_an_odd_pbg_is_found_and_kept(read):
    assert world(read, LINE.replace("512", "B17")).pbg == "B17"


def test_a_line_without_a_pbg_is_read_with_a_warning(read):
    reading = read(f"Marrow 0304 B867745-A N Ag Ri R\n{LINE.replace('0304', '0305')}")
    found, _ = reading.sector.systems
    assert (found.pbg, found.zone, found.allegiance) == ("???", "red", None)
    assert "no PBG" in reading.warnings[0]


def test_prose_is_skipped_with_one_warning(read):
    legend = "Drawn in 1994 CHAPTER-1\nName   Hex  UWP\n------ ---- ---\n"
    legend += "@SUB-SECTOR: A\n$0304 0405 0 0 7\n15-18: Hex\n"
    reading = read(legend + LINE)
    assert len(reading.sector.systems) == 1
    assert [each.split(".dat, ")[1].split(":")[0] for each in reading.warnings] == ["lines 1, 2, 3, 6"]


def test_a_world_behind_a_hash_is_not_dropped_in_silence(read):
    assert "line 1: a world behind a #" in read(f"#{LINE}\n{LINE}").warnings[0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE.replace("B867745-A", "B8677    "), 'UWP "B8677"'),
        (LINE.replace("B867745-A", "867745-A"), 'UWP "867745-A"'),
        (LINE.replace("B867745-A", "         "), "no UWP"),
        (LINE.replace("0304", "34  "), "no four-digit hex"),
        (LINE.replace("0304", "3341"), "outside the sector"),
        (LINE.replace("512", "51"), 'PBG "51"'),
        (f"{LINE} {LINE}", "two worlds"),
    ],
)
def test_a_damaged_world_is_refused(line, cause, refusal):
    message = refusal(f"{LINE}\n{line}\n")
    assert "line 2: " in message and cause in message
