import pytest

from tests.referee import by_code, charted, entry, frozen, run, write

pytestmark = pytest.mark.usefixtures("here")


@pytest.mark.slow
def test_a_far_source_does_not_take_an_entry_from_a_rolled_polity():
    text = entry("polity", code="Bl", name="My Empire")
    write("far.tab", "Hex\tName\tUWP\tAllegiance\n0101\tAway\tA867949-C\tBl\n")
    grown = text + entry("sector", at=[9, 9], source="far.tab")
    before, after = (charted(each, "K", at=(1, 0)) for each in (text, grown))
    assert before == after and by_code(after)["Bl"].name == "My Empire"
    assert by_code(charted(grown, at=(9, 9)))["Bl"].name == "My Empire"


@pytest.mark.slow
def test_a_polity_keeps_its_id_across_subsectors_edits_and_freezing():
    plain = charted("", "E")
    member = next(
        each for each in plain.systems if each.allegiance == "Lm" and each.place not in plain.capitals
    )
    text = entry("polity", code="Lm", name="Renamed", capital=member.hex)
    charts = [plain, charted("", "A"), charted(text, "E"), charted(frozen(text, "E"), "E", seed=8)]
    assert len({by_code(each)["Lm"].id for each in charts}) == 1
    whole = charted("", "ABEF")
    assert len({each.id for each in whole.polities}) == len(whole.polities) > 1


@pytest.mark.slow
def test_a_hex_that_is_given_to_two_polities_draws_a_warning():
    write("c.toml", "".join(entry("polity", code=code, worlds=["0304"]) for code in ("Z1", "Z1", "Z2")))
    warnings = run("generate c.toml --seed 7 --subsector A --format tab").stderr
    assert warnings.count("0,0:0304 is given to") == 1 and "to Z1 and later to Z2" in warnings


@pytest.mark.parametrize(
    "keys",
    [
        'bases = ["pirate"]',
        'bases = ["naval", "pirate"]',
        'bodies = [{kind = "belt", au = 2, mass = 1}, {kind = "terrestrial", au = 1, main = true}]',
        'stars = ["G2 V", {type = "M4 V", au = 0.1}]\n'
        'bodies = [{kind = "terrestrial", au = 1, main = true, around = ["B", "A"]}]',
        'stars = ["G2 V", {type = "K4 V", au = 90}]\nbodies = [{kind = "terrestrial", au = 1, main = true},'
        '{kind = "ice", au = 5, around = ["A"], mass = 1}, {kind = "ice", au = 5, around = ["B"], mass = 2}]',
        'oddities = ["One line.\\nAnd another."]\nreroll = 2',
    ],
)
@pytest.mark.slow
def test_an_edit_in_force_does_not_reroll_a_frozen_world(keys):
    text = entry("world", hex="0304", uwp="A867949-C") + keys + "\n"
    later = frozen(text, "A") + text
    for edition in ("referee", "player"):
        assert charted(later, seed=8, edition=edition).systems == charted(text, edition=edition).systems
