"""`politics.safe_codes`, for tools that take some codes for those of the official setting."""

import pytest

from pipeline import hexes
from pipeline.bundled import bundled
from pipeline.sky.names.naming import POLITY_CODES
from tests.referee import cartographer

# The two-letter codes that PyRoute's AllyGen knows, other than those with a digit or a first letter V.
PYROUTE = "As Cr Cs Dr Hc Hf Hl Hv If Im JP Jh KC KO Kc Ke Kk Kr Lp Na Ns Of Pd Rr So TE TY Te Tk Wc Xx Yt Zh"
SEED, SAFE = "a long seed for three reaches", "politics.safe_codes = true\n"


def test_safe_codes_are_distinct_and_mean_nothing_to_other_tools_even_in_upper_case():
    replacements = bundled("pipeline.polities", "safe_codes.toml")
    codes = {replacements.get(code, code) for code in POLITY_CODES}
    assert len(codes) == len(POLITY_CODES) and not [code for code in codes if code.startswith("V")]
    assert not {*codes, *map(str.upper, codes)} & set(PYROUTE.split())


@pytest.mark.slow
def test_only_the_codes_change(here):
    plain, safe = (cartographer(text, SEED).sector((0, 1), "ABCDEFGH", ["routes"]) for text in ("", SAFE))

    def facts(chart):
        names = {polity.code: polity.name for polity in chart.polities}
        return (
            {each.name: (each.capital, each.hexes, each.government, each.colour) for each in chart.polities},
            [names.get(system.allegiance) for system in chart.systems],
            sorted(
                (each.start, each.end, each.kind, names.get(each.allegiance, "")) for each in chart.routes
            ),
            chart.trade,
        )

    assert facts(safe) == facts(plain)
    codes = {polity.name: polity.code for polity in safe.polities}
    changed = {each.code: codes[each.name] for each in plain.polities if each.code != codes[each.name]}
    assert changed == {"Vf": "Uf"}


@pytest.mark.slow
def test_an_entry_edits_a_rolled_polity_by_its_safe_code(here):
    def polities(text):
        return {each.code: each for each in cartographer(text, SEED).sector((0, 1), needs=()).polities}

    rolled = polities("")["Of"]
    capital = hexes.address(rolled.capital)
    edited = polities(f'{SAFE}[[polity]]\ncode = "Ox"\nname = "Mine"\ncapital = "{capital}"')["Ox"]
    assert (edited.name, edited.hexes) == ("Mine", rolled.hexes)
