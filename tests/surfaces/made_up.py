"""Places made to order, and places that suit one phrase of a description."""

import re
from random import Random

from msgspec import to_builtins

from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.model.places import Facility, Place
from pipeline.model.surface import surface_record
from pipeline.sky.prose.phrasebook import PHRASE_FILES
from pipeline.sky.surfaces.rolling import roll_surface
from pipeline.uwp import EHEX, digit_set, parse_profile
from tests.surfaces.checker import World, faults
from tests.surfaces.reading import broken_claims

# The temperatures and atmospheres that each word of a condition stands for.
KELVIN = {
    "water": (275, 308), "icy": (235, 272), "frozen": (90, 220), "alien": (200, 390), "cold": (225, 272),
    "temperate": (276, 303), "hot": (305, 350), "boiling": (360, 900), "none": (200, 340),
}  # fmt: skip
AIRS = {"water": "2-9", "icy": "2-9", "frozen": "0-9", "alien": "A"}


def place(uwp="B867756-9", kelvin=288, description=None, **facts):
    world = parse_profile(uwp)
    fluid = "water" if world.atmosphere not in (10, 11, 12) else "hydrocarbons" if kelvin < 400 else "sulphur"
    lives = 4 <= world.atmosphere <= 9 and world.hydrographics and 273 < kelvin < 354
    usual = {
        "id": "d", "kind": "terrestrial", "main": True, "au": 1.0, "zone": "habitable", "crust": "rock",
        "daylight": "yellow", "diameter_km": 1600 * world.size or 600,
        "people": world.population and 4 * 10**world.population,
        "coldest_k": kelvin // 4, "hottest_k": 2 * kelvin,
        "fluid": fluid if world.hydrographics else None, "life": "abundant" if lives else "none",
        "facilities": (Facility("starport", "Downport"),) if world.port in "ABCDE" else (),
    }  # fmt: skip
    return Place(uwp=uwp, temperature_k=kelvin, description=description, **usual | facts)


def rolled(place, key="7", edits=None):
    return roll_surface(place, Dice(key), "norse", edits)


def complaints(place, surface):
    world = World(to_builtins(place), surface_record(surface))
    return [*faults(world), *broken_claims(world)]


def phrases_with_conditions():
    """Yield the topic, the condition and the text of each phrase that is not only for belts."""
    for filename in PHRASE_FILES:
        for topic, groups in bundled("pipeline.sky.prose", filename).items():
            for condition, text in groups.items():
                if condition != "requires" and "shape belt" not in condition:
                    whole = f"{groups.get('requires', 'always')}; {condition}"
                    yield from ((topic, whole, phrase) for phrase in text.strip().split("\n"))


def place_for(condition, phrase, seed):
    """Return a random place that meets a phrase's condition, and has that phrase for its description."""
    random = Random(f"{phrase}{seed}")
    wanted = dict(clause.strip().partition(" ")[::2] for clause in condition.split(";"))
    word = {fact: random.choice(text.split()) for fact, text in wanted.items() if text}
    seas = "water" if word.get("life") == "yes" else word.get("seas")

    def digit(fact, usual):
        return random.choice(
            sorted(
                digit_set(wanted.get(fact, usual))
                & digit_set("0-A" if fact not in ("atm", "gov", "law") else "0-G")
            )
        )

    air = digit("atm", "4-9" if "life" in word else "0-1 A" if "heat" in word else AIRS.get(seas, "0-A"))
    hydrographics = digit("hyd", "0" if seas == "none" else "1-A" if seas else "0-A")
    climate = word.get("heat") or seas or ("frozen" if air < 2 else "water")
    if climate in ("boiling", "hot") and "hyd" not in wanted:
        hydrographics = 0
    digits = (
        digit("size", "2-A"),
        air,
        hydrographics,
        digit("pop", "7-A" if "industrial" in word else "0-A"),
        digit("gov", "0-9"),
    )
    uwp = f"{word.get('port', random.choice('ACEX'))}{''.join(EHEX[each] for each in digits)}5-9"
    text = re.sub(
        r"\{([^{}]*)\}",
        lambda match: random.choice(match[1].split("|")),
        re.sub(r"\{[Pp]eople\}", "Tens of people", phrase),
    )
    locked = word["motion"] == "locked" if "motion" in word else random.random() < 0.6
    return place(uwp, random.randint(*KELVIN[climate]), text, locked=locked)
