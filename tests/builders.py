"""Small made-up charts, for tests that need no dice."""

from msgspec.structs import replace

from pipeline import hexes
from pipeline.dice import DiceBox
from pipeline.facts.freshness import filled
from pipeline.model.chart import Sector
from pipeline.model.stars import Star
from pipeline.model.system import System
from pipeline.settings import Settings
from pipeline.sky.entries import StarEdit
from pipeline.sky.rules import rules_for
from pipeline.sky.stars.rolling import build_stars
from pipeline.sky.systems import Roller
from pipeline.trade_codes import trade_codes
from pipeline.uwp import parse_profile

RULES = rules_for(Settings())


def stars(*wanted):
    """Whole stars from types ("G2 V") or StarEdits."""
    edits = [StarEdit(star) if isinstance(star, str) else star for star in wanted]
    return build_stars(DiceBox("made up").dice("stars", (0, 0)), RULES, edits)


def system(hex, **facts):
    """A plain world at a hex. `stars` may list types, StarEdits or whole Stars."""
    plain = {"name": f"World {hex}", "uwp": "B867745-A", "pbg": "512", "worlds": 8, "zone": "green"}
    facts = plain | {"allegiance": "Na", "stars": ("G2 V",)} | facts
    are_whole = all(isinstance(star, Star) for star in facts["stars"])
    facts["stars"] = tuple(facts["stars"]) if are_whole else stars(*facts["stars"])
    if profile := parse_profile(facts["uwp"]):
        facts.setdefault("trade_codes", trade_codes(profile, "cepheus"))
    return System(place=hexes.parse_position(hex), **facts)


def sector(systems=(), at=(0, 0), letters=hexes.LETTERS, **parts):
    plain = {
        "name": "Veil",
        "slug": "veil",
        "subsectors": {letter: f"Reach {letter}" for letter in hexes.LETTERS},
    }
    return Sector(
        at=at,
        places=tuple(hexes.sector_positions(at, letters)),
        systems=tuple(sorted(systems, key=lambda each: each.place)),
        **plain | parts,
    )


def with_places(home, surfaces=False):
    """The system with the places of its bodies, and if asked with its surfaces and animals."""
    roller = Roller(DiceBox("made up"), RULES, home.place)
    return filled(
        replace(home, depth_key="frontier:1"), roller, ("places", "surfaces") if surfaces else ("places",)
    )
