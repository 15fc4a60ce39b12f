"""What must hold of a system's places, judged from JSON alone, with no code from the generator."""

import re
from math import isclose, pi, sqrt

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
# The Cepheus Engine's table of atmospheres, in bars.
PRESSURES = {
    "1": (0.001, 0.09), "2": (0.1, 0.42), "3": (0.1, 0.42), "4": (0.43, 0.7), "5": (0.43, 0.7),
    "6": (0.71, 1.49), "7": (0.71, 1.49), "8": (1.5, 2.49), "9": (1.5, 2.49), "D": (2.5, 1000), "E": (0, 0.5),
}  # fmt: skip
G, EARTH_KG, EARTH_KM = 6.674e-11, 5.972e24, 12_742
SHARED = (
    "kind",
    "main",
    "moon_of",
    "au",
    "zone",
    "years",
    "diameter_km",
    "gravity_g",
    "temperature_k",
    "locked",
)


def faults(system, places):
    """Yield a line for each thing that is wrong."""
    by_id = {place["id"]: place for place in places}
    expected = [
        id_
        for body in system["bodies"]
        for id_ in (body["id"], *(f"{body['id']}{n + 1}" for n in range(len(body["moons"]))))
    ]
    if [place["id"] for place in places] != expected:
        yield f"{system['hex']}: the ids are not {expected}"
        return
    main = next(place for place in places if place["main"])
    checks = [
        (main, _of_main(system, main)),
        (main, _of_claims(system, main, places)),
        (main, _of_all(main, places)),
    ]
    for body in system["bodies"]:
        checks.append((by_id[body["id"]], [(key, by_id[body["id"]][key] == body[key]) for key in SHARED]))
        for number, moon in enumerate(body["moons"], 1):
            place = by_id[f"{body['id']}{number}"]
            checks.append((place, _of_moon(place, moon, body)))
    for place in places:
        checks += [(place, _of_nature(place)), (place, _of_words(place))]
        if not place["main"]:
            checks.append((place, _of_outpost(place, main)))
    for place, results in checks:
        yield from (f"{system['hex']}/{place['id']}: {name}" for name, holds in results if not holds)


def _digit(place, index):
    return DIGITS.index(place["uwp"][index])


def _of_main(system, main):
    yield "the system's own", all(main[key] == system[key] for key in ("name", "uwp", "description"))
    yield (
        "people",
        main["people"] == (int(system["pbg"][0]) * 10 ** _digit(main, 4) if _digit(main, 4) else 0),
    )
    kinds = [each["kind"] for each in main["facilities"]]
    yield "starport", ("starport" in kinds) == (system["uwp"][0] != "X")
    for base in ("naval", "scout", "military"):
        yield f"{base} base", (f"{base}-base" in kinds) == (base in system["bases"])


def _of_all(main, places):
    names = [place["name"] for place in places if place["name"]]
    yield "names differ", len(names) == len(set(names))
    yield "most live on the main world", sum(place["people"] for place in places) <= 2 * main["people"]


def _of_moon(place, moon, planet):
    yield "the moon's own", all(place[key] == moon[key] for key in ("diameter_km", "orbit_km"))
    yield (
        "its planet's",
        (place["kind"], place["moon_of"], place["au"]) == ("moon", planet["id"], planet["au"]),
    )
    mass = planet["mass"] + place["gravity_g"] * (place["diameter_km"] / EARTH_KM) ** 2
    month = 2 * pi * sqrt((moon["orbit_km"] * 1000) ** 3 / (G * EARTH_KG * mass)) / 3600
    yield "a day as long as its month", place["locked"] and isclose(place["day_hours"], month, rel_tol=0.005)
    if not planet["main"]:  # which may have a greenhouse
        yield "its planet's light", 0.55 < place["temperature_k"] / planet["temperature_k"] < 1.3


def _of_nature(place):
    yield "range", 0 < place["coldest_k"] <= place["temperature_k"] <= place["hottest_k"]
    faces_star = place["locked"] and not place["moon_of"]
    yield "day", (place["day_hours"] is None) == (faces_star or place["kind"] == "belt")
    if place["day_hours"] and place["years"]:
        yield "a day shorter than the year", place["day_hours"] < place["years"] * 8766
    yield "seasons need a tilt", place["seasons"] == "none" or place["tilt_degrees"] >= 5
    yield "no tilt when locked", not faces_star or place["tilt_degrees"] == 0
    yield "a UWP, unless a gas giant", (place["uwp"] is None) == (place["kind"] == "gas-giant")
    if not place["uwp"]:
        return
    air, digit = place["air"], place["uwp"][2]
    yield "size", abs(_digit(place, 1) * 1600 - (place["diameter_km"] or 0)) <= 800
    yield "air", (air is None) == (digit == "0")
    if air:
        low, high = PRESSURES.get(digit, (0, 1000))
        yield "pressure", low <= air["pressure_bar"] <= high
        yield "taint", bool(air["taint"]) == (digit in "2479")
        yield "oxygen", ("oxygen" in air["gases"]) == (digit in "23456789DEF")
        yield "gear", (air["gear"] is None) == (digit in "568")
    yield "seas", bool(place["fluid"]) == (place["uwp"][3] != "0" and place["kind"] != "belt")
    yield "water", not place["fluid"] or (place["fluid"] == "water") == (digit not in "ABC")
    yield "life", place["life"] != "abundant" or (digit in "456789" and place["fluid"] == "water")


def _of_outpost(place, main):
    people = place["people"]
    yield "named and housed", bool(people) == bool(place["name"]) == bool(place["facilities"])
    yield "all are housed", people == sum(each["people"] for each in place["facilities"])
    if people:
        yield "the main world can reach it", _digit(main, 8) >= 7 and _digit(main, 4) >= 3
        yield "a tenth of the main world at most", people * 10 <= main["people"]
    if not place["uwp"]:
        return
    yield "small worlds are dry", _digit(place, 1) > 1 or place["uwp"][3] == "0"
    yield "tiny ones are airless", _digit(place, 1) > 0 or place["uwp"][2] == "0"
    if place["uwp"][2] in "456789":
        yield "oxygen only where it is mild", 250 < place["temperature_k"] < 325
    if not people:
        yield "nobody", place["uwp"][0] + place["uwp"][4:] == "Y000-0"
        return
    yield "spaceport", place["uwp"][0] in "FGH"
    yield "population", 10 ** _digit(place, 4) <= people < 10 ** (_digit(place, 4) + 1)
    yield "tech", max(7, _digit(main, 8) - 1) <= _digit(place, 8) <= _digit(main, 8)


def _of_words(place):
    text = place["description"]
    yield (
        "sentences",
        re.fullmatch(r"[A-Z0-9][^{}|]*\.", text)
        and not re.search(r"\b[Aa] [aeio]|  ", text.replace("a one", "")),
    )
    if place["main"]:
        return
    yield "names its settlement", all(each["name"] in text for each in place["facilities"][:1])
    if re.search("never moves|night side|twilight ring|always faces the sun", text):
        yield "said to be locked", place["locked"] and not place["moon_of"]
    if re.search("can be breathed|No mask", text):
        yield "said to be breathable", place["uwp"][2] in "568"
    if re.search(r"\bice\b", text):
        yield "said to be ice", place["crust"] == "ice"
    if hours := re.search(r"(\d+) hours", text):
        yield "said to have that day", abs(int(hours[1]) - place["day_hours"]) <= 0.5


def _of_claims(system, main, places):
    text, air = system["description"], main["air"]
    moons = [place for place in places if place["moon_of"] == main["id"]]
    if taint := re.search("tainted with (?:an )?(.*?),|air carries (?:a |traces of )?(.*?),", text):
        yield "the taint", air["taint"] == (taint[1] or taint[2])
    if "Air pressure is so near" in text:
        yield "standard pressure", 0.9 <= air["pressure_bar"] <= 1.1
    if gases := re.search("The atmosphere is (?:mostly )?(nitrogen and methane|carbon dioxide|argon)", text):
        yield "the gases", " and ".join(air["gases"]).startswith(gases[1])
    if re.search("Dawn comes|sunsets|between day and night", text):
        yield "a day", main["day_hours"] is not None
    if re.search("There are no days here|sun stands still|permanent twilight", text):
        yield "no day", main["day_hours"] is None
    if re.search("climate is gentle|shirtsleeves", text):
        yield "gentle seasons", main["seasons"] != "extreme"
    if "harvest" in text and main["day_hours"]:
        yield "harvest seasons", main["seasons"] != "none"
    if re.search("native vegetation|grazers|Floating weed|hollow reeds", text):
        yield "life", main["life"] == "abundant"
    if "single rust-coloured moon" in text:
        yield "the moon's colour", [moon["colour"] for moon in moons] == ["rust-brown"]
    if colour := re.search("lone gas giant is (.*?), and offers", text):
        yield "the giant's colour", [each["colour"] for each in places if each["uwp"] is None] == [colour[1]]
    if "nickel-iron rocks" in text:
        yield "a metal belt", main["crust"] == "metal"
    if "prospectors call promising" in text:
        yield "an unworked belt", not any(each["people"] for each in places if each["kind"] == "belt")
    lairs = [site for place in places for site in place["secret_sites"] if site["kind"] == "pirate-base"]
    yield "pirates have one lair", len(lairs) == ("pirate" in system["bases"])
