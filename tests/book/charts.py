"""Charts that are hard to print, shared by the tests of the book, the images and the vault."""

from msgspec.structs import replace

from pipeline import hexes
from pipeline.model.chart import Polity
from pipeline.model.stars import Star
from pipeline.model.system import System
from tests.builders import sector, system

HOSTILE = (
    "</script>", '#import "x"', "=1+1", "[[a|b]]", "../x", "Łódź", "*bold* _it_", "$x^2$ @ref", "a\\b `c`",
    "<b>&amp;", "CON", "nul.txt", "[a](b) ^c", "%%x%% ==y==", "1. No: #tag", "'it's' -- // x",
)  # fmt: skip
LONG_WORDS = ("Llanfair Pwllgwyngyll " * 10)[:199] + "x"
LONG_WORD = "W" * 200
SIX_STARS = ("A2 III", "F5 IV", "G2 V", "K3 V", "M4 V", "M8 V")


def hostile_sector():
    """Each hostile text is the name, the note and the secret of one world in subsector A."""
    positions = hexes.sector_positions((0, 0), "A")[::3]
    systems = [
        system(hexes.label(position), name=text, note=f"{text}\n- {text}", secret=text, allegiance="#x")
        for position, text in zip(positions, HOSTILE, strict=False)
    ]
    polity = Polity("#x", "[[p|q]] #let", positions[0], "*rule*", hexes=tuple(positions))
    return sector(
        systems, letters="A", name="#pagebreak() ../s", subsectors={"A": "]] ^s"}, polities=(polity,)
    )


def crowded_sector():
    """Subsector A is full, with the longest names. B is empty, and C has one unknown world."""
    names = {0: LONG_WORDS, 1: LONG_WORD, 2: "Thirty Letters Make This Name!", 3: "東京"}
    codes = ("Ag", "Ga", "Hi", "Ht", "Ri", "Pa", "Pr", "Wa")
    full = [
        system(
            hexes.label(position), name=names.get(at, f"Rock {at}"), zone="amber", bases=("naval", "scout")
        )
        for at, position in enumerate(hexes.sector_positions((0, 0), "A"))
    ]
    full[0] = system("0101", name=LONG_WORDS, stars=SIX_STARS, trade_codes=codes, note="Ahoy. " * 3000)
    full[1] = replace(full[1], hidden=True, secret=LONG_WORD, hook="A ship is missing.")
    unknown = System(place=hexes.parse_position("1701"), stars=(Star("A", "G2 V", "main-sequence"),))
    polity = Polity("Ww", LONG_WORD, full[1].place, hexes=(full[1].place,))
    full[1] = replace(full[1], allegiance="Ww")
    subsectors = {"A": LONG_WORDS, "B": LONG_WORD}
    return sector([*full, unknown], letters="ABC", name=LONG_WORDS, subsectors=subsectors, polities=(polity,))
