import pytest

from exporters.data.losses import losses
from pipeline.model.chart import Label
from tests.builders import sector, system
from tests.data.charts import random_sector, typed


def plain(hex="0304", **facts):
    return system(hex, **{"stars": typed("G2 V"), "worlds": None, "trade_codes": ()} | facts)


def told(name, *systems, **parts):
    return losses(sector(systems, subsectors={}, **parts), name)


@pytest.mark.parametrize("name", ["tab", "column", "sec"])
def test_a_plain_world_loses_nothing(name):
    assert told(name, plain()) == []


def test_json_loses_nothing():
    assert losses(random_sector(0), "json") == []


@pytest.mark.parametrize(
    ("name", "facts", "words"),
    [
        ("tab", {"secret": "x"}, "notes and secrets"),
        ("tab", {"stars": typed("C5")}, "stars that T5 lacks"),
        ("tab", {"trade_codes": ("Ht",)}, "trade codes"),
        ("tab", {"uwp": "F867745-A"}, "TravellerMap drops"),
        ("column", {"uwp": "A867AFL-A"}, "PyRoute skips"),
        ("column", {"verbatim": {"ex": "12"}}, "RU"),
        ("sec", {"ix": 0}, "Ix, Ex and Cx"),
        ("sec", {"nobility": "B"}, "nobility"),
        ("sec", {"allegiance": "ImDd"}, "allegiance"),
        ("sec", {"bases": ("scout", "pirate")}, "bases"),
        ("sec", {"name": "A-12"}, "placeholder"),
        ("twodsix", {"uwp": "A?67949-C", "stars": ()}, "written as 5"),
        ("twodsix", {"name": "Fourteen chars", "stars": ()}, "13 characters"),
    ],
)
def test_each_loss_is_told_with_its_hex(name, facts, words):
    (sentence,) = told(name, plain(**facts))
    assert words in sentence and "(0304)" in sentence


def test_many_worlds_are_counted():
    worlds = [plain(f"010{row}", note="x") for row in range(1, 9)]
    assert told("tab", *worlds) == [
        "tab cannot hold notes and secrets (0101, 0102, 0103, 0104, 0105 and 3 more)."
    ]


def test_what_only_other_files_hold():
    world = plain(verbatim={"column:Old A": "Hs"})
    assert told("sec", world, labels=(Label((0, 0), "Rift"),)) == [
        "sec cannot hold the extra columns: Old A.",
        "sec cannot hold what goes in the xml file: labels.",
    ]
