"""How the referee's sector files and XML hold what the players cannot see."""

import pytest
from msgspec.structs import replace

from exporters.data.losses import losses
from pipeline.model.chart import Label, Polity, Route
from tests.builders import sector, system
from tests.data.charts import files, text_of

WORLD = system("0304", bases=("scout",), allegiance="Lc")
LANTERN = Polity("Lc", "Lantern Compact", colour="#336699", hexes=(WORLD.place,))


@pytest.mark.parametrize("name", ["tab", "column", "sec", "twodsix"])
def test_secret_bases_are_left_out_and_that_is_said(name):
    secret = sector([replace(WORLD, secret_bases=("naval",))])
    assert files(secret, name) == files(sector([WORLD]), name)
    assert f"{name} cannot hold secret bases, which are left out (0304)." in losses(secret, name)


def test_hidden_routes_and_labels_are_written_like_any_other_and_that_is_said():
    def chart(hidden):
        route, label = Route("trade", (0, 0), (0, 1), hidden=hidden), Label((4, 4), "Cache", hidden=hidden)
        return sector(routes=(route,), labels=(label,))

    assert text_of(chart(True), "xml") == text_of(chart(False), "xml")
    assert losses(chart(False), "xml") == []
    assert losses(chart(True), "xml") == [
        "xml cannot hold the mark of a hidden route, which is written like any other.",
        "xml cannot hold the mark of a hidden label, which is written like any other.",
    ]


@pytest.mark.parametrize("name", ["tab", "column", "xml"])
def test_a_hidden_polity_takes_no_name_colour_or_capital_from_a_public_one(name):
    cabal = Polity("Lc", "Secret Cabal", WORLD.place, colour="#ff0000", hexes=(WORLD.place,), hidden=True)
    public = sector([WORLD], polities=(LANTERN,), routes=(Route("communication", (2, 3), (2, 4), "Lc"),))
    both = replace(public, polities=(LANTERN, cabal))
    assert text_of(both, name) == text_of(public, name)
    (said,) = set(losses(both, name)) - set(losses(public, name))
    assert said.startswith(f"{name} cannot hold hidden territory")
