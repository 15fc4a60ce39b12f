import pytest
from msgspec.structs import replace

from pipeline.model.chart import Label, Polity, Route, Sector, TradePair
from pipeline.model.history import History
from pipeline.model.system import System
from sectorsmith.changes import as_markdown, changes
from tests.builders import sector, system
from tests.data.charts import random_sector, typed

TESSALY = system("0304", name="Tessaly", stars=typed("G2 V"), depth_key="frontier:1")
LANTERN = Polity("Lc", "Lantern", hexes=((2, 3), (2, 4)))


def test_equal_sectors_have_no_changes():
    assert changes(random_sector(3), replace(random_sector(3), slug="other")) == []


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"uwp": "A867745-B"}, ["starport B to A", "tech level A to B"]),
        ({"pbg": "513"}, ["gas giants 2 to 3"]),
        ({"bases": ("naval", "scout")}, ["bases none to naval, scout"]),
        ({"zone": "red"}, ["zone green to red"]),
        ({"owner": (0, 0)}, ["owner none to 0,0:0101"]),
        ({"note": "Two\nlines"}, ['note none to "Two lines"']),
        ({"hook": "A plot."}, ["hook added"]),
        ({"hidden": True}, ["hidden no to yes"]),
        ({"stars": typed("G2 V", "D")}, ["stars G2 V to G2 V, D"]),
        ({"stars": (replace(TESSALY.stars[0], mass=1.1),)}, ["stars changed in mass"]),
    ],
)
def test_a_world_changes(facts, expected):
    found = changes(sector([TESSALY]), sector([replace(TESSALY, **facts)]))
    assert found == [f"0304 Tessaly: {each}" for each in expected]


def test_all_else_that_a_referee_would_notice():
    old = sector(
        [TESSALY, system("0101", name=None)],
        subsectors={"A": "Marrow"},
        polities=(LANTERN,),
        routes=(Route("trade", (-1, 3), (2, 3)),),
    )
    new = sector(
        [TESSALY, system("0405", name="Ore")],
        name="Shroud",
        subsectors={"A": "Bone"},
        polities=(replace(LANTERN, hexes=((2, 3), (3, 4))), Polity("Zq", "Zeta", hexes=((9, 9),))),
        routes=(Route("communication", (2, 3), (3, 4)),),
        labels=(Label((9, 19), "The Rift"),),
        trade=(TradePair((2, 3), (3, 4), 1, 14, 5000, 1, 0),),
    )
    assert changes(old, new) == [
        'Sector: name "Veil" to "Shroud"',
        'Subsector A: name "Marrow" to "Bone"',
        "0101: removed (B867745-A)",
        "0405 Ore: added (B867745-A)",
        "Polity Lc Lantern: border gains 0405",
        "Polity Lc Lantern: border loses 0305",
        "Polity Zq Zeta: added (1 hex)",
        "Communication route 0304 Tessaly to 0405 Ore: added",
        "Trade route -1,0:3204 to 0304 Tessaly: removed",
        'Label "The Rift" at 1020: added',
        "Trade: 1 pair added, 0 removed, 0 changed; Cr0 to Cr5,000 a year",
    ]


@pytest.mark.parametrize(
    "field",
    sorted(
        {*Sector.__struct_fields__}
        - {"slug", "far_names", "far_places", "far_systems", "markets", "edition", "abbreviations"}
    ),
)
def test_no_stored_part_of_a_sector_changes_unnoticed(field):
    old, other = random_sector(1), random_sector(2)
    values = {"places": old.places[:40], "jump": 3, "neighbours": {"1,0:A": "Next"}, "metadata": object()}
    values |= {"rerolls": {"F": 1}, "history": History(), "years_ago": 40}
    values |= {"voyage": object(), "visits": (object(),)}
    assert changes(old, replace(old, **{field: values.get(field, getattr(other, field))}))


@pytest.mark.parametrize(
    "field", sorted({*System.__struct_fields__} - {"place", "uwp", "pbg", "stars", "bodies"})
)
def test_no_fact_of_a_system_changes_unnoticed(field):
    assert len(changes(sector([TESSALY]), sector([replace(TESSALY, **{field: "other"})]))) == 1


def test_a_change_of_order_alone_is_noticed():
    old = random_sector(1)
    assert changes(old, replace(old, routes=old.routes[::-1])) == ["Sector: the order of its routes changed"]


def test_markdown_keeps_text_as_text():
    text = as_markdown({"Veil": ["0304 </script> [[a|b]] *x* `y` @all #12"], "Same": []})
    assert text == (
        "### Veil\n\n- 0304 &lt;/script&gt; \\[\\[a\\|b\\]\\] \\*x\\* \\`y\\` @&#8288;all \\#&#8288;12\n"
    )
    assert as_markdown({"Veil": []}) == "No changes.\n"
