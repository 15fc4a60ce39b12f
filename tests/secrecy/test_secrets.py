"""Adding any secret leaves the player's edition as it was."""

import pytest

from tests.referee import contents, run, write
from tests.secrecy.campaigns import KNOWN, ORIGINS, SEEDS, campaigns, chart_of
from tests.secrecy.kinds import KINDS, WORD

pytestmark = pytest.mark.usefixtures("here")


@pytest.mark.parametrize("origin", ORIGINS)
@pytest.mark.slow
def test_no_secret_changes_the_players_chart(origin, thorough, tmp_path, monkeypatch):
    for number, seed in enumerate(
        [f"{seed} {n}" for seed in SEEDS for n in range(5)] if thorough else SEEDS[:1]
    ):
        (tmp_path / str(number)).mkdir()
        monkeypatch.chdir(tmp_path / str(number))
        plain, secret = campaigns(seed, origin, KINDS)
        assert WORD in repr(chart_of(secret, "referee"))
        for known in ("", KNOWN):
            assert chart_of(secret + known, "player") == chart_of(plain + known, "player")


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_secret_reaches_only_the_referee(kind):
    plain, secret = campaigns(SEEDS[1], "rolled", [kind])
    assert chart_of(secret, "player") == chart_of(plain, "player")
    assert (chart_of(secret, "referee") == chart_of(plain, "referee")) == (kind == "hidden_twin_of_a_route")


@pytest.mark.slow
@pytest.mark.parametrize("known", ["", KNOWN], ids=["all known", "partly known"])
@pytest.mark.parametrize("origin", ["rolled", "imported", "frozen, edits in force"])
def test_no_secret_changes_a_byte_of_any_format(origin, known):
    for name, text in zip(("without", "with"), campaigns(SEEDS[2], origin, KINDS), strict=True):
        run(f"generate {write(f'{name}.toml', text + known)} --edition player --format all --out {name}")
    without, with_secrets = contents("without"), contents("with")
    assert "atlas.pdf" in without and without.keys() == with_secrets.keys()
    assert [path for path in without if without[path] != with_secrets[path]] == []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_the_referees_public_links_and_borders_are_the_players(seed):
    _, secret = campaigns(seed, "rolled", KINDS)
    referee, player = (chart_of(secret, edition) for edition in ("referee", "player"))
    assert tuple(route for route in referee.routes if not route.hidden) == player.routes
    assert referee.trade == player.trade
    public = [each.public_part() for each in referee.polities]
    assert [(each.code, each.name, each.hexes, each.beyond) for each in public if each.hexes] == [
        (each.code, each.name, each.hexes, each.beyond) for each in player.polities
    ]
    assert [(each.allegiance, each.owner) for each in referee.systems if not each.hidden] == [
        (each.allegiance, each.owner) for each in player.systems
    ]
