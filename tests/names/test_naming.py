import re
from collections import Counter
from hashlib import sha256
from itertools import combinations, product

import pytest

from pipeline import hexes
from pipeline.dice import DiceBox
from pipeline.sky.names import screen
from pipeline.sky.names.naming import POLITY_CODES, Names
from pipeline.sky.names.styles import styles

SECTORS = [("7", (0, 0)), ("7", (-1, 2)), ("Long Dark", (9999, -9999)), ("3", (1, 0))]
HOME = hexes.sector_positions((0, 0))


def is_rolled(position):
    return (position[0] + position[1]) % 3 == 0


def names_for(seed="7", own=()):
    return Names(DiceBox(seed), tuple(own), is_rolled)


def deal(seed="7", at=(0, 0), own=()):
    names = names_for(seed, own)
    return {position: names.world(position) for position in hexes.sector_positions(at)}


def spellings(shapes):
    return {"".join(parts) for shape in shapes for parts in product(*shape)}


@pytest.fixture(scope="module")
def deals():
    return [deal(seed, at) for seed, at in SECTORS]


@pytest.fixture(scope="module")
def style_of():
    """Every name that can be rolled, and its style."""
    return {name: style.name for style in styles().values() for name in spellings(style.shapes)}


def test_names_are_short_plain_and_never_repeat_in_a_sector(deals):
    for dealt in deals:
        assert len({name.casefold() for name in dealt.values()}) == 1280
        for name in dealt.values():
            assert re.fullmatch(r"[A-Z][A-Za-z' ]{2,11}[a-z]", name)


def test_no_two_names_of_a_sector_differ_by_one_letter(deals):
    for one, other in combinations([name.lower() for name in deals[0].values()], 2):
        if len(one) == len(other):
            assert sum(a != b for a, b in zip(one, other, strict=True)) > 1, (one, other)


def test_a_name_does_not_depend_on_what_was_asked_before(deals):
    names = names_for()
    for across in range(20):  # more sectors than the cache holds
        names.world((across * 32 + 32, 0))
    names.rerolled((0, 0), 1, ())
    assert {position: names.world(position) for position in reversed(HOME)} == deals[0]


def test_a_seed_keeps_its_names(deals):
    """If this fails, a change to the lists or the deal has renamed worlds in every campaign."""
    assert sha256("\n".join(deals[0].values()).encode()).hexdigest()[:16] == "a4d2cf951f03ec9d"


def test_a_sector_shows_several_styles_and_neighbours_tend_to_share_one(deals, style_of):
    for dealt in deals:
        shares = Counter(style_of[name] for name in dealt.values())
        assert sum(count >= 40 for count in shares.values()) >= 4

        def alike(step, dealt=dealt):
            pairs = [(name, dealt.get((x + step, y))) for (x, y), name in dealt.items()]
            same = [style_of[one] == style_of[other] for one, other in pairs if other]
            return sum(same) / len(same)

        assert alike(1) > alike(16) + 0.1
    assert {style_of[name] for dealt in deals for name in dealt.values()} == set(styles())


@pytest.mark.parametrize(
    "name", ["Pen Island", "Kamikaze", "Scunthorpe", "Fukuda", "Al Kafir", "Hoshit'a", "Regina", "Port Mora"]
)
def test_the_screen_refuses(name):
    assert not screen.is_decent(name)


def test_the_screen_keeps_a_short_rude_word_inside_an_innocent_one():
    assert screen.is_decent("Compass")
    assert not screen.is_decent("Cold Ass")


def test_the_deal_is_screened(deals, style_of):
    rude = re.compile("anal|anus|shit|nig|rape|fuk|cum|tits|kaka|puta|suka")
    assert sum(bool(rude.search(name.lower())) for name in style_of) > 100
    assert not [
        name for dealt in deals for name in dealt.values() if rude.search(name.lower().replace(" ", ""))
    ]


def test_no_listed_part_is_always_refused():
    parts = {part for style in styles().values() for shape in style.shapes for step in shape for part in step}
    assert not [part for part in sorted(parts) if not screen.is_decent(f"q{part.replace(' ', '')}q")]


def test_rerolls_are_new_to_the_sector_and_repeatable(deals):
    names = names_for()
    rerolls = [names.rerolled((3, 4), reroll, ()) for reroll in (*range(1, 40), 10**30)]
    assert not set(rerolls) & set(deals[0].values())
    assert len(set(rerolls)) > 35
    assert names_for().rerolled((3, 4), 1, ()) == rerolls[0]
    assert names.rerolled((3, 4), 1, {rerolls[0]}) != rerolls[0]
    assert names.rerolled((3, 4), 1, {rerolls[0].casefold()}) != rerolls[0]


def test_regions_have_distinct_short_names():
    for seed in range(30):
        names = names_for(str(seed))
        regions = [
            names.sector((seed, -1)),
            *(names.subsector((seed, -1), letter) for letter in hexes.LETTERS),
        ]
        assert len(set(regions)) == 17
        assert max(map(len, regions)) <= 13


def test_only_world_names_need_a_deal():
    names = Names(DiceBox("7"), ("Tessaly",), lambda position: pytest.fail("dealt a sector"))
    assert all([names.sector((0, 0)), names.subsector((0, 0), "P"), names.polity((5, 5), "Lc", 4)])


def test_own_names_go_to_rolled_systems_and_leave_the_rest(deals):
    own = [f"Łódź {number}" for number in range(50)]
    changed = {position: name for position, name in deal(own=own).items() if name != deals[0][position]}
    assert sorted(changed.values()) == sorted(own)
    assert all(map(is_rolled, changed))
    assert len({hexes.letter_of(position) for position in changed}) > 10


def test_a_long_list_names_every_system_from_its_start():
    own = [f"Own {number}" for number in range(2000)]
    given = [name for position, name in deal(own=own).items() if is_rolled(position)]
    assert sorted(given) == sorted(own[: len(given)])


def test_appending_a_name_changes_one_system_even_if_it_was_rolled_elsewhere(deals):
    of_system = next(name for position, name in deals[0].items() if is_rolled(position))
    of_empty_hex = next(name for position, name in deals[0].items() if not is_rolled(position))
    own, before = [], deals[0]
    for name in ["Tessaly", of_system.upper(), of_empty_hex.lower(), "Ithaca"]:
        own.append(name)
        after = deal(own=own)
        assert [
            after[position]
            for position in HOME
            if is_rolled(position) and after[position] != before[position]
        ] == [name]
        assert len({each.casefold() for each in after.values()}) == 1280
        before = after


def test_polity_codes():
    assert len(set(POLITY_CODES)) == len(POLITY_CODES) >= 196
    assert all(re.fullmatch("[A-Z][a-z]", code) for code in POLITY_CODES)
    assert not set(POLITY_CODES) & {
        "Im",
        "As",
        "Zh",
        "So",
        "Kk",
        "Hv",
        "Dr",
        "Va",
        "Na",
        "Cs",
        "Sc",
        "Fu",
        "Ss",
    }


def test_a_polity_name_spells_its_code_under_every_government():
    names = names_for()
    for index, (code, government) in enumerate(product(POLITY_CODES, range(16))):
        first, title = names.polity((index * 5, index % 97), code, government)[0].split()[:2]
        assert first[0] + title[0].lower() == code


def test_a_polity_suits_its_government():
    names = names_for()
    assert names.polity((0, 0), "Lt", 13)[0].endswith(" Theocracy")
    assert names.polity((0, 0), "Lc", 1)[1] == "corporate state"
    assert len({names.polity((0, 0), "Lc", government)[1] for government in range(16)}) == 16
    assert all(names.polity((0, 0), "Q9", 30))


def test_no_polity_is_named_for_a_world(style_of):
    shared = spellings(style.polity_shape for style in styles().values()) & set(style_of)
    assert not list(filter(screen.is_decent, shared))
    name, _ = names_for().polity((0, 0), "Lc", 4)
    assert names_for(own=[name.upper()]).polity((0, 0), "Lc", 4)[0] != name
