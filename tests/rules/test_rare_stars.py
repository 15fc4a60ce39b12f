"""Sampling never reaches these branches, so scripted dice drive each of them through every exporter."""

import json

import pytest

from exporters.formats import FORMATS, needs_of
from pipeline import hexes
from pipeline.campaign.loading import load_campaign
from pipeline.charting import Cartographer
from pipeline.sky.sky import Sky
from sectorsmith import export
from tests.scripted import ScriptedBox


def unusual(roll, **more):
    return {
        "star_count": 3,
        "star_size": 18,
        "giant_type": 18,
        "unusual_object": roll,
        "star_subclass": 3,
        **more,
    }


def giant(roll, class_roll):
    return {
        "star_count": 3,
        "star_size": 18,
        "giant_type": roll,
        "giant_class": class_roll,
        "star_subclass": 3,
    }


SIX = {"star_count": [16, 16, 11, 11, 11], "star_size": [3] * 6, "companion_orbit": [18, 18, 17, 3]}
# The script, the kinds that it gives, and what a T5 file says of them.
CASES = [
    (unusual(2, main_sequence_class=14), ["protosun"], "G2 V"),
    (unusual(4, giant_class=5), ["variable"], "K2 III"),
    (unusual(7), ["black-dwarf"], "D"),
    (unusual(9), ["nebula"], ""),
    (unusual(11, neutron_star=1), ["neutron-star"], "NS"),
    (unusual(11, neutron_star=6), ["pulsar"], "PSR"),
    (unusual(12), ["black-hole"], "BH"),
    (giant(3, 9), ["supergiant"], "B2 Ia"),
    (giant(4, 9), ["supergiant"], "B2 Ib"),
    (giant(5, 5), ["giant"], "K2 II"),
    (giant(13, 5), ["subgiant"], "K2 IV"),
    (giant(10, 2), ["wolf-rayet"], "O0 Ia"),
    (giant(10, 11), ["carbon"], "M9 III"),
    (giant(10, 12), ["s-type"], "M9 III"),
    (SIX, ["white-dwarf"] * 6, "D D D D D D"),
    (
        unusual([9, 12]) | {"star_count": 11, "star_size": [18, 18], "giant_type": [18, 18]},
        ["black-hole", "nebula"],
        "BH",
    ),
    (
        {"star_count": 11, "star_size": [3, 3], "companion_orbit": 3, "companion distance in AU": 1},
        ["white-dwarf"] * 2,
        "D D",
    ),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    house = {"2-4": "W", "5-8": "K", "9-10": "B", "11": "C", "12": "S"}
    campaign = load_campaign(
        None, {"seed": 1, "stars.rules": "fuzion", "tables.giant_class": house, "space.density": "standard"}
    )
    positions = hexes.sector_positions((0, 0), "A")
    scripts = {
        ("presence", position): {"system_presence": 6 if n < len(CASES) else 1}
        for n, position in enumerate(positions)
    }
    scripts |= {("stars", position): case[0] for position, case in zip(positions, CASES, strict=False)}
    sector = Cartographer(campaign, Sky(ScriptedBox(scripts), campaign.rules)).sector(
        (0, 0), "A", needs_of(FORMATS)
    )
    export(sector, out := tmp_path_factory.mktemp("rare"), "all")
    return out


@pytest.mark.slow
def test_every_format_is_written(folder):
    manifests = [json.loads(path.read_bytes()) for path in folder.rglob("manifest.json")]
    assert {name for manifest in manifests for name in manifest["formats"]} == set(FORMATS)
    assert len(list(folder.glob("*/systems/*.svg"))) == len(CASES)


@pytest.mark.slow
def test_json_keeps_the_truth_and_t5_files_use_their_own_terms(folder):
    systems = json.loads((folder / "sector_0_0/sector_0_0.json").read_bytes())["systems"]
    assert [[star["kind"] for star in system["stars"]] for system in systems] == [case[1] for case in CASES]
    assert all(len(system["bodies"]) == system["worlds"] for system in systems)
    assert systems[-1]["stars"][1]["orbit"]["contact"]
    header, *rows = (
        line.split("\t") for line in (folder / "sector_0_0/sector_0_0.tab").read_text("utf-8").splitlines()
    )
    assert [row[header.index("Stars")] for row in rows] == [case[2] for case in CASES]
