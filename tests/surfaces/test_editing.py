import pytest
from msgspec import convert

from pipeline.errors import InputError
from pipeline.model.geodesic import cell_label, parse_cell
from pipeline.sky.surfaces.editing import edited
from pipeline.sky.surfaces.entries import SurfaceEdits
from tests.surfaces.made_up import complaints, place, rolled

PLACE = place("B866776-9")
SURFACE = rolled(PLACE)
CAPITAL, SECOND, THIRD = SURFACE.settlements[:3]
FIRST_NATION, SECOND_NATION = SURFACE.nations[:2]
SETTLED = {each.cell for each in SURFACE.settlements}
LAND = cell_label(next(cell for cell in SECOND_NATION.cells if cell not in SETTLED))
SEA = cell_label(SURFACE.terrain.index("sea"))
OCEAN = next(each for each in SURFACE.features if each.kind == "ocean")


def after(**entries):
    return edited(SURFACE, convert(entries, SurfaceEdits))


def by_name(things):
    return {each.name: each for each in things}


def test_the_capital_and_the_port_are_found_by_their_roles():
    surface = after(
        settlement=[
            {"name": "capital", "rename": "Tessaly"},
            {"name": "Starport", "hex": SEA, "rename": "Raft"},
        ]
    )
    found = by_name(surface.settlements)
    assert (found["Tessaly"].cell, found["Tessaly"].kind) == (CAPITAL.cell, "capital")
    assert (found["Raft"].cell, found["Raft"].dwelling) == (parse_cell(SEA), "afloat")
    assert surface.nations[0].seat == "Tessaly"


@pytest.mark.parametrize(
    "entry",
    [
        {"name": "Newtown", "add": True, "hex": LAND},
        {"name": "Newtown", "add": True, "hex": LAND, "people": 39_000_000},
        {"name": SECOND.name.upper(), "people": 12},
        {"name": SECOND.name, "remove": True},
        {"name": THIRD.name, "hex": LAND},
    ],
    ids=str,
)
def test_people_still_add_up_and_nations_still_hold_their_seats(entry):
    surface = after(settlement=[entry])
    assert surface.settlements != SURFACE.settlements
    assert complaints(PLACE, surface) == []


def test_a_settlement_is_called_by_its_new_size():
    assert (
        by_name(after(settlement=[{"name": SECOND.name, "people": 500}]).settlements)[SECOND.name].kind
        == "village"
    )


@pytest.mark.parametrize(
    "entry", [{"name": "capital", "remove": True}, {"name": SECOND.name, "kind": "capital"}]
)
def test_there_is_still_one_capital(entry):
    assert [each.name for each in after(settlement=[entry]).settlements if each.kind == "capital"] == [
        SECOND.name
    ]


def test_features_are_renamed_moved_added_and_removed():
    surface = after(
        feature=[
            {"name": OCEAN.name, "rename": "The Drink"},
            {"name": "The Drink", "hexes": [SEA]},
            {"name": "Old Fort", "add": True, "hexes": [LAND]},
            {"name": SURFACE.features[0].name, "remove": True},
        ]
    )
    found = by_name(surface.features)
    assert found.keys() ^ by_name(SURFACE.features).keys() == {
        OCEAN.name,
        "The Drink",
        "Old Fort",
        SURFACE.features[0].name,
    }
    assert found["The Drink"].cells == (parse_cell(SEA),)
    assert (found["Old Fort"].kind, found["Old Fort"].shape) == ("landmark", "point")
    assert surface.sea == SURFACE.sea


def test_nations_gain_ground_and_are_founded_and_absorbed():
    town = next(each for each in SURFACE.settlements if each.name not in {n.seat for n in SURFACE.nations})
    surface = after(
        nation=[
            {"name": FIRST_NATION.name, "rename": "Ruritania", "hexes": [LAND]},
            {"name": "Rebels", "add": True, "seat": town.name},
            {"name": SECOND_NATION.name, "remove": True},
        ]
    )
    found = by_name(surface.nations)
    assert parse_cell(LAND) in found["Ruritania"].cells
    assert found["Rebels"].seat == town.name
    assert {cell for each in surface.nations for cell in each.cells} >= set(SECOND_NATION.cells)
    assert complaints(PLACE, surface) == []


@pytest.mark.parametrize(
    ("table", "entry", "cause"),
    [
        ("settlement", {"name": "capital", "hex": "0101"}, "off the map"),
        ("settlement", {"name": SECOND.name + "x", "rename": "A"}, f'Did you mean "{SECOND.name}"'),
        ("settlement", {"name": SECOND.name, "add": True, "hex": LAND}, "already a settlement"),
        ("settlement", {"name": "New", "add": True}, "needs a `hex`"),
        ("settlement", {"name": SECOND.name, "hex": cell_label(THIRD.cell)}, f"already holds {THIRD.name}"),
        ("settlement", {"name": SECOND.name, "rename": THIRD.name}, "already called"),
        ("settlement", {"name": SECOND.name, "people": 40_000_001}, "more than the whole place has"),
        ("settlement", {"name": SECOND.name, "remove": True, "people": 0}, "cannot go with `people`"),
        ("settlement", {"name": "starport", "remove": True}, "the UWP gives this place a port"),
        ("feature", {"name": OCEAN.name, "hexes": [LAND]}, "is land"),
        ("feature", {"name": "New", "add": True}, "needs `hexes`"),
        ("nation", {"name": "New", "add": True}, "needs a `seat` or `hexes`"),
        ("nation", {"name": "New", "add": True, "seat": "Nowhere"}, "not a settlement"),
        ("nation", {"name": SECOND_NATION.name, "hexes": [cell_label(CAPITAL.cell)]}, "is the seat of"),
    ],
    ids=str,
)
def test_an_edit_that_cannot_hold_is_refused_with_its_entry_and_cause(table, entry, cause):
    with pytest.raises(InputError) as raised:
        after(**{table: [entry]})
    assert str(raised.value).startswith(f'{table} "{entry["name"]}": ')
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("uwp", "entry", "cause"),
    [
        ("X700100-9", {"name": "capital", "remove": True}, "nowhere to live"),
        (
            "X700100-9",
            {"name": "Pad", "add": True, "kind": "starport", "hex": "0525"},
            "gives this place no port",
        ),
        ("X700100-9", {"name": "capital", "hex": "4525"}, "molten"),
    ],
)
def test_a_lone_outpost_on_a_molten_world_has_its_own_limits(uwp, entry, cause):
    with pytest.raises(InputError, match=cause):
        rolled(place(uwp, 1500, locked=True), edits=convert({"settlement": [entry]}, SurfaceEdits))
