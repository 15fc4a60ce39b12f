"""Made-up sectors with every kind of awkward text, and ways to write them and read them back."""

import random

from exporters.formats import files_of
from exporters.options import Options
from pipeline import hexes
from pipeline.model.chart import Label, Polity, Route, TradePair
from pipeline.model.stars import Star
from pipeline.model.system import BASE_LETTERS, System
from pipeline.readers.sector_file import read_sector
from tests.builders import sector

DATA_FORMATS = ("tab", "column", "sec", "xml", "json", "graphml", "trade", "twodsix")
NAMES = [
    "</script>", '#import "x"', "=1+1", "[[a|b]]", "../x", "Łódź", "$ollar", "@home", "-minus", "+plus",
    "a\tb", "{a} (b) [c]", "🚀 Port 🚀", '"Anvil"', '"Open', 'Shut"', "Lorn, Greater; Or", "Depot 2207",
    "Fourteen 12345", "Thirteen Inc..", "Thirteens Inc.", "N" * 30, "W" * 200, "霧島港", "Salt & <Amber>",
    "1,2", "🚀 🚀 A867949-C", "Hex UWP", "1234", "None", "-",
]  # fmt: skip
STARS = {
    "G2 V": "main-sequence", "M4 V": "main-sequence", "K0 III": "giant", "B3 Ia+": "supergiant",
    "D": "white-dwarf", "BH": "black-hole", "C5": "carbon", "M2 D": "unknown",
}  # fmt: skip


def files(chart, name):
    return dict(files_of(name, chart, Options()))


def text_of(chart, name):
    (data,) = files(chart, name).values()
    return data.decode()


def read_back(chart, folder, *names):
    """Write the named formats, and read the first."""
    paths = []
    for name in names:
        ((path, data),) = files(chart, name).items()
        paths.append(folder / path)
        paths[-1].write_bytes(data)
    return read_sector(paths[0]).sector


def typed(*types):
    return tuple(Star(letter, each, STARS[each]) for letter, each in zip("ABCDEF", types, strict=False))


def random_system(rng, position):
    def digits(*choices):
        return "".join(rng.choice(each) for each in choices)

    return System(
        place=position,
        name=rng.choice([*NAMES, None]),
        uwp=digits("ABCDEX?", *["0123456789A" * 4 + "?X"] * 6, "-", "0123456789ABCDEFG"),
        pbg=digits("0159?", "012?", "034X"),
        worlds=rng.choice([None, 3, 17]),
        bases=tuple(rng.sample(list(BASE_LETTERS), rng.choice([0, 0, 1, 2, 3]))),
        zone=rng.choice([None, "green", "amber", "red"]),
        remarks=tuple(
            rng.sample(["RsB", "(Hill Na Folk)4", "{shut, for now}", "A", "123", "=x"], rng.randrange(3))
        ),
        allegiance=rng.choice([None, "Na", "Lc", "Zq", "ImDd"]),
        owner=rng.choice([None, None, (position[0] + 1, position[1]), (position[0] - 32, position[1] + 40)]),
        ix=rng.choice([None, -3, 0, 4]),
        ex=rng.choice([None, "(A8C+2)", "(700-5)"]),
        cx=rng.choice([None, "[9C5B]"]),
        nobility=rng.choice([None, "BcC"]),
        note=rng.choice([None, "two\nlines"]),
        stars=typed(*rng.choices(list(STARS), k=rng.randrange(4))),
    )


def polity(code, positions, chart_positions, **facts):
    """The part of a territory that is in the chart, or just outside it."""
    inside, positions = set(chart_positions), set(positions)
    return Polity(
        code,
        facts.pop("name", f"The {code} League"),
        hexes=tuple(sorted(positions & inside)),
        beyond=tuple(sorted(positions & hexes.rim(inside))),
        **facts,
    )


def random_sector(seed):
    rng = random.Random(seed)
    at = rng.randrange(-2, 3), rng.randrange(-2, 3)
    positions = hexes.sector_positions(at)
    systems = [random_system(rng, position) for position in rng.sample(positions, 25)]
    lantern = {position for position in hexes.within(positions[0], 5) if rng.random() < 0.7}
    zeta = {position for position in hexes.within(rng.choice(positions), 3) if rng.random() < 0.8} - lantern
    start, end = sorted((systems[0].place, (positions[0][0] - 1, positions[0][1])))
    return sector(
        systems,
        at,
        name=rng.choice(NAMES),
        subsectors={letter: rng.choice(NAMES) for letter in "ACP"},
        polities=(
            polity("Lc", lantern, positions, name=rng.choice(NAMES), colour="#336699"),
            polity("Zq", zeta, positions),
        ),
        routes=(
            Route("trade", start, end, credits=5),
            Route("communication", positions[0], positions[1], "Lc"),
        ),
        trade=(TradePair(start, end, 2, 14, 10**7, 1000, 50),),
        labels=(Label(rng.choice(positions), rng.choice(NAMES)),),
    )
