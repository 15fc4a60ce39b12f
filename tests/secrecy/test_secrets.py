"""Adding any secret leaves the player's edition as it was."""

from pathlib import Path
from random import Random
from typing import get_args

import pytest

from pipeline import hexes
from pipeline.model.chart import Need
from tests.referee import cartographer, contents, run, write
from tests.secrecy.kinds import KINDS, WORD, Secrets

pytestmark = pytest.mark.usefixtures("here")

SEEDS = ["marmalade-is-the-seed", "a long seed for three reaches", "sixteen letters or more"]
ORIGINS = ["rolled", "imported", "filled", "frozen", "frozen with its secrets", "frozen, edits in force"]
LETTER = "F"
AREA = f'[[sector]]\nsubsectors = "{LETTER}"\n'
SETTINGS = 'output.dpi = 30\npolitics.level = "balkanized"\nspace.density = "sparse"\n'
PUBLIC_HEXES = ["1214", "1314"]
PUBLIC = """
[[world]]
hex = "1214"
uwp = "B867769-C"
bases = ["naval"]
note = "Common knowledge."
[[polity]]
code = "Zq"
name = "Zeta League"
capital = "1214"
worlds = ["1314"]
"""
KNOWN = """
[[known]]
near = "1214"
within = 3
[[known]]
subsector = "F"
fields = ["name", "port", "allegiance", "routes", "bases", "bodies"]
"""


def campaign_text(seed, origin, secrets, folder):
    """Return a campaign of this origin, with the secrets added before or after its source is written."""
    head = f'seed = "{seed}"\n{SETTINGS}'
    if origin == "rolled":
        return head + AREA + PUBLIC + secrets
    is_early = origin in ("frozen with its secrets", "frozen, edits in force")
    write("first.toml", head + AREA + PUBLIC + (secrets if is_early else ""))
    is_frozen = origin.startswith("frozen")
    if not Path(folder).exists():
        run(f"generate first.toml --out {folder} --format {'json,history' if is_frozen else 'tab,xml'}")
    source = f'source = "{folder}/sector_0_0/sector_0_0.{"json" if is_frozen else "tab"}"\n'
    later = {"frozen with its secrets": "", "frozen, edits in force": PUBLIC + secrets}.get(origin, secrets)
    fill = "fill = true\n" if origin == "filled" else ""
    return f'seed = "{seed}, later"\n{SETTINGS}{AREA}{source}{fill}{later}'


def chart_of(text, edition):
    """Surfaces are too slow to roll for every chart. The test of every format's bytes has them."""
    needs = set(get_args(Need)) - {"surfaces"}
    return cartographer(text, seed=None, edition=edition).sector((0, 0), LETTER, needs)


def campaigns(seed, origin, kinds):
    """Return a campaign without secrets, and the same with one of each of these kinds."""
    plain = campaign_text(seed, origin, "", "plain")
    basis = campaign_text(
        seed, "rolled" if origin != "frozen" and "frozen" in origin else origin, "", "plain"
    )
    makers = Secrets(
        Random(f"{seed} {origin} {kinds}"),
        chart_of(basis, "referee"),
        list(map(hexes.parse_position, PUBLIC_HEXES)),
    )
    secrets = "".join(getattr(makers, kind)() for kind in kinds)
    return plain, campaign_text(seed, origin, secrets, "secret")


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
