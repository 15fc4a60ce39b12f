"""Pairs of campaigns, rolled or imported, that differ only in their secrets."""

from pathlib import Path
from random import Random
from typing import get_args

from pipeline import hexes
from pipeline.model.chart import Need
from tests.referee import cartographer, run, write
from tests.secrecy.kinds import Secrets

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
