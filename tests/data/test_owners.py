"""Owners in another sector: `O:Vinm-1740`, and the `O:p0m1-1740` that the first release wrote."""

import pytest

from exporters.data.losses import losses
from pipeline import hexes
from pipeline.model.owner_remarks import four_letters, owner_of, owner_remark, sector_offset
from pipeline.readers.sector_file import read_sector
from tests.builders import sector, system
from tests.data.charts import read_back, text_of
from tests.referee import cartographer

HEADER = "Hex\tName\tUWP\tRemarks\n"
REGION = 'seed = "a long seed for three reaches"\n'


def captive(owner, **parts):
    return sector([system("1703", uwp="C555666-9", owner=hexes.parse_position(owner))], **parts)


def test_every_owner_within_a_jump_of_the_edge_reads_back_from_an_abbreviation():
    at = -1, 2
    for world in hexes.sector_positions(at, "AP"):
        for owner in hexes.within(world, 6):
            if offset := sector_offset(owner, world):
                remark = owner_remark(owner, world, {offset: "Vinm"})
                assert remark == f"O:Vinm-{hexes.label(owner)}" and owner_of(remark, world) == owner


@pytest.mark.parametrize("name", ["tab", "column", "sec", "json"])
def test_an_owner_next_door_and_its_abbreviation_survive_each_format(name, tmp_path):
    again = read_back(captive("0,-1:1740", abbreviations={"p0m1": "Vinm"}), tmp_path, name)
    assert again.systems[0].owner == (16, -1) and "O:Vinm-1740" in text_of(again, "tab")
    assert not [each for each in losses(again, "column") if "owner" in each]


@pytest.mark.parametrize(("owner", "abbreviations"), [("0,-1:1740", {}), ("0,-1:1720", {"p0m1": "Vinm"})])
def test_the_offset_stands_in_for_an_abbreviation_that_is_unknown_or_would_not_read_back(
    owner, abbreviations, tmp_path
):
    chart = captive(owner, abbreviations=abbreviations)
    assert f"O:p0m1-{owner[-4:]}" in text_of(chart, "tab")
    assert read_back(chart, tmp_path, "tab").systems[0].owner == hexes.parse_position(owner)
    assert any("PyRoute cannot read (1703)" in each for each in losses(chart, "column"))


def test_an_abbreviated_owner_that_is_not_near_stays_a_remark(tmp_path):
    (tmp_path / "far.tab").write_text(HEADER + "1703\tFar\tC555666-9\tO:Troj-1720 Ag\n")
    found = read_sector(tmp_path / "far.tab").sector
    assert (found.systems[0].owner, found.systems[0].remarks) == (None, ("O:Troj-1720",))
    assert "\tO:Troj-1720 Ag\t" in text_of(found, "tab")


@pytest.mark.parametrize(
    ("given", "written"), [("Ur", "Urxx"), ("éboé", "Eboe"), ("51Pe", "Pexx"), ("霧", "Xxxx")]
)
def test_any_abbreviation_becomes_four_letters(given, written):
    assert four_letters(given) == written


@pytest.mark.parametrize(
    ("more", "abbreviation"),
    [("", "Vinm"), ("region.grid = [3, 2]", "Vinm"), ('[[sector]]\nat = [0, 0]\nname = "Veil"', "Veil")],
)
def test_a_campaign_uses_the_abbreviation_in_the_other_sectors_own_xml(here, more, abbreviation):
    charts = cartographer(REGION + more, None)
    assert f"O:{abbreviation}-1740" in text_of(charts.sector((0, 1), "C", ()), "tab")
    assert f'Abbreviation="{abbreviation}"' in text_of(charts.sector((0, 0), "O", ()), "xml")
