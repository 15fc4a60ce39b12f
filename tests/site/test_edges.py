"""A dossier at a sector's edge says the same wherever it is read."""

import re
from html import unescape

import pytest

from exporters.dossier.sections import dossier, sector_dossiers
from exporters.formats import needs_of
from pipeline import hexes
from pipeline.campaign.loading import load_campaign
from pipeline.charting import Cartographer
from pipeline.secrecy.redaction import for_players
from tests.formats.building import built
from tests.referee import run

CAMPAIGN = """
seed = "a long seed for three reaches"

[[world]]
hex = "1,0:0140"
name = "Bolthole"
hidden = true

[[world]]
hex = "1,0:0139"
name = "Overborder"
"""
CORNER = hexes.parse_position("0,0:3240")


def charted(folder, edition):
    (folder / "campaign.toml").write_text(CAMPAIGN)
    campaign = load_campaign(folder / "campaign.toml", {})
    cartographer = Cartographer(for_players(campaign) if edition == "player" else campaign)
    return cartographer, cartographer.sector((0, 0), "P", needs_of(["html", "markdown"]))


@pytest.mark.parametrize("edition", ["referee", "player"])
def test_a_sectors_dossiers_are_those_that_show_gives(tmp_path, edition):
    cartographer, sector = charted(tmp_path, edition)
    dossiers = sector_dossiers(sector)
    for system in sector.systems[-8:]:
        around = cartographer.around(system.place, 2)
        assert dossiers[system.place].sections == dossier(around.by_place[system.place], around).sections
    assert "Overborder" in str(dossiers[CORNER])
    assert (
        ("Bolthole" in str(sector))
        == ("Bolthole (hidden)" in str(dossiers[CORNER]))
        == (edition == "referee")
    )


@pytest.mark.slow
def test_the_atlas_and_the_vault_name_every_neighbour_and_the_atlas_links_them(tmp_path):
    cartographer, sector = charted(tmp_path, "referee")
    files = built([sector], formats=("html", "markdown"))
    page = unescape(files[f"{sector.slug}/atlas/P.html"].decode())
    article = re.search(r'id="3240".*?</article>', page, re.DOTALL)[0]
    (note,) = [data.decode() for path, data in files.items() if path.endswith("3240.md")]
    beyond = [
        each for each in hexes.within(CORNER, 2) if cartographer.name(each) and each not in sector.places
    ]
    assert len(beyond) >= 10
    for position in beyond:
        assert cartographer.name(position) in article
        assert cartographer.name(position) in note
        assert f'href="../../index.html#world={hexes.address(position)}"' in article


@pytest.mark.slow
def test_a_rebuild_notices_an_edit_beyond_the_edge(tmp_path):
    path = tmp_path / "campaign.toml"
    for name in ("Overborder", "Renamed Outpost"):
        path.write_text(CAMPAIGN.replace("Overborder", name))
        run(f"generate {path} --subsector P --format html --out {tmp_path / 'out'}")
        assert name in (tmp_path / "out/sector_0_0/atlas/P.html").read_text(encoding="utf-8")
