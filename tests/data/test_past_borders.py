import pytest

from pipeline import hexes
from pipeline.model.chart import Polity
from pipeline.model.history import Event, History, Transfer, WorldHistory
from pipeline.model.past_borders import PastBorders
from tests.builders import sector

COLONY = (10, 10)


@pytest.mark.parametrize("settled", [0, 1])
def test_a_system_that_was_not_yet_settled_goes_with_the_worlds_around_it(settled):
    elders = [
        WorldHistory(position=each, settled=300, first_allegiance="Lc") for each in hexes.neighbours(COLONY)
    ]
    joining = Event(
        id="e", years_ago=settled, kind="settlement", text="", transfers=(Transfer(COLONY, "Lc"),)
    )
    chart = sector(
        polities=(Polity("Lc", "Lantern", hexes=tuple(sorted(hexes.within(COLONY, 1)))),),
        history=History(worlds=(WorldHistory(position=COLONY, settled=settled), *elders), events=(joining,)),
    )
    assert PastBorders(chart).holders([COLONY], 50) == {COLONY: "Lc"}
