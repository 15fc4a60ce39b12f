"""Made-up charts that put the maps under strain."""

from itertools import cycle

from exporters.maps.layers import draw_hexes
from exporters.maps.scene import subsector_scene
from exporters.maps.sheets import sector_and_subsector_maps, subsector_sheet
from pipeline import hexes
from pipeline.model.chart import Label, Polity, Route
from pipeline.model.spectra import parse_spectrum
from pipeline.model.stars import Star
from tests.builders import sector, system

NAMES = (
    "Tessaly", "Ur", "Occam's Concord", "Wammawommawomm", "New Constantinople of the West", "W" * 30, "Łódź",
    "Abcdefghijklmnopqrstuvwxyzabcd", "Gyre", "The Most Serene Republic " * 8,
    "東京新世界東京新世界", "Qoqqocco",
)  # fmt: skip
UWPS = "A867949-C", "X000000-0", "B5A4AAA-G", "CADDDDD-D", "E430312-7", "D??????-?", "B988786-9"
BASES = (), ("naval",), ("naval", "scout"), ("pirate", "scout"), ("military", "naval", "pirate", "scout", "Q")
SKIES = (
    ("G2 V",), ("M4 V", "D"), ("B3 Ia", "K0 III", "F5 IV", "M1 VI", "BD", "NS"), (), ("BH", "nebula"),
    ("W5", "C3", "S2"), ("A0 V", "O7 V"), ("K4 V",),
)  # fmt: skip


def at(*labels):
    return tuple(sorted(map(hexes.parse_position, labels)))


def bare_stars(*types):
    """As a sector file gives them."""
    return tuple(Star("ABCDEF"[n], each, parse_spectrum(each).kind) for n, each in enumerate(types))


def world(hex, *types, **facts):
    return system(hex, stars=bare_stars(*types), **facts)


def crowded(letters="A", gaps=7):
    """Every hex full but each `gaps`-th, with awkward names, every symbol, and a long name for everything."""
    positions = hexes.sector_positions((0, 0), letters)
    west = tuple(position for position in positions if position[0] < 4)
    east = tuple(position for position in positions if position[0] >= 4 and position[1] > 2)
    facts = zip(positions, *map(cycle, (NAMES, UWPS, BASES, SKIES, ("green", "amber", "red"))), strict=False)
    systems = [
        world(
            hexes.label(position), *sky, name=name, uwp=uwp, bases=bases, zone=zone,
            allegiance="WWWW" if position in west else "Lc" if position in east else "Na",
        )
        for n, (position, name, uwp, bases, sky, zone) in enumerate(facts)
        if not gaps or n % gaps != 3
    ]  # fmt: skip
    return sector(
        systems,
        letters=letters,
        name="The Outermost Marches of the Widdershins Commonwealth",
        subsectors=dict(zip(hexes.LETTERS, cycle(NAMES), strict=False)) | {"A": NAMES[4]},
        neighbours={"-1,0:D": NAMES[9], "0,-1:M": NAMES[5], "0,-1:N": NAMES[9]},
        polities=(
            Polity("WWWW", "Worshipful Commonwealth of Wam", positions[0], colour="Navy", hexes=west),
            Polity("Lc", "Lantern Compact", east[0], hexes=east),
            Polity("Zz", NAMES[9], colour="#ffffff", hexes=at("0801", "0802")),
        ),
        routes=(
            *(Route("trade", *at(f"0{n}05", f"0{n + 1}05"), credits=10 ** (7 + n)) for n in range(1, 6)),
            Route("communication", *at("0305", "0405")),
            Route("communication", *at("0601", "0603")),
            Route("Pilgrim way", *at("0208", "-1,0:3009")),
        ),
        labels=(Label(*at("0502"), "The Great Rift"), Label(*at("0707"), NAMES[9])),
    )


def sector_map(chart, options):
    return sector_and_subsector_maps(chart, options)[None]


def subsector_map(chart, letter, options):
    """Drawn on its own, not from the hexes of its sector's map."""
    scene = subsector_scene(chart, letter, options)
    return subsector_sheet(chart, letter, scene, draw_hexes(scene))


def secretive():
    """A subsector with a secret of every kind. The hidden Cabal lies partly over the Lantern Compact."""
    compact = tuple(sorted(hexes.within(*at("0303"), 2)))
    cabal = at("0404", "0405", "0504", "0505", "0506", "0604", "0605", "0606", "0705", "0706")
    return sector(
        [
            world("0303", "G2 V", name="Tessaly", allegiance="Lc", bases=("naval", "scout", "pirate")),
            world(
                "0404",
                "K1 V",
                name="Marrow",
                allegiance="Lc",
                bases=("naval", "pirate"),
                secret_bases=("military",),
                zone="amber",
            ),
            world(
                "0505",
                "M2 V",
                "D",
                name="Bolthole",
                allegiance="Z9",
                hidden=True,
                bases=("scout",),
                zone="red",
            ),
            world("0606", "F5 V", name="Occam's Concord"),
            world("0206", "M0 V", name="Listening Post", allegiance="Lc", hidden=True),
        ],
        letters="A",
        polities=(
            Polity(
                "Lc",
                "Lantern Compact",
                *at("0303"),
                colour="#44aa99",
                hexes=compact + at("0206"),
                hidden_hexes=at("0206"),
            ),
            Polity("Z9", "Cabal", *at("0606"), colour="#ddcc77", hexes=cabal, hidden=True),
        ),
        routes=(
            Route("communication", *at("0303", "0404")),
            Route("trade", *at("0404", "0505"), credits=10**10),
            Route("communication", *at("0206", "0303"), hidden=True),
        ),
        labels=(Label(*at("0702"), "The Rift"), Label(*at("0407"), "Wreck", hidden=True)),
    )
