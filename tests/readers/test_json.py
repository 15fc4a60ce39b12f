import json

import pytest

HAND_WRITTEN = """
{"format_version": 1, "name": "Veil", "at": [1, 0], "subsectors": {"A": "Marrow"}, "labels": [],
 "systems": [{
   "hex": "0304", "name": "Tessaly", "uwp": "A867949-B", "pbg": "500", "worlds": 1, "bases": ["naval"],
   "zone": "green", "trade_codes": ["Hi"], "allegiance": "Lc", "tech": {"mneme": 16, "cepheus": 11},
   "ix": -1, "ex": "(A8C+2)", "cx": "[9C5B]", "oddities": [], "description": "Wet.", "hook": "Rain.",
   "note": null, "secret": "Two\\nlines",
   "stars": [
     {"id": "A", "type": "G2 V", "kind": "main-sequence", "mass": 1, "luminosity": 1, "radius": 1,
      "orbit": null},
     {"id": "B", "type": "M4 V", "kind": "main-sequence", "mass": 0.3, "luminosity": 0.05, "radius": 0.3,
      "orbit": {"around": "A", "au": 32.0, "years": 159.4, "contact": false}}],
   "zones_au": {"hot": 0.4, "habitable": 0.8, "cold": 1.2, "outer": 4.85},
   "bodies": [{"id": "b", "kind": "terrestrial", "main": true, "around": ["A"], "moon_of": null, "au": 1.1,
               "zone": "habitable", "mass": 1.0, "moons": []}]}, {"hex": "0101"}],
 "polities": [{"code": "Lc", "name": "Lantern Compact", "capital": "1,0:0304", "hexes": ["0304", "0305"]}],
 "routes": [{"kind": "communication", "from": "1,0:0304", "to": "0,0:3204"}]}
"""


def test_the_published_keys_are_enough(read):
    sector, warnings, frozen, _ = read(HAND_WRITTEN)
    blank, tessaly = sector.systems
    assert frozen and warnings == []
    assert (sector.name, sector.slug, sector.charted) == ("Veil", "old-veil", "ABCDEFGHIJKLMNOP")
    assert (blank.uwp, tessaly.place, tessaly.stars[1].orbit.au) == ("???????-?", (34, 3), 32)
    assert (sector.polities[0].hexes, sector.routes[0].end) == (((34, 3), (34, 4)), (31, 3))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("format_version", 2, "format_version 2, but this Sectorsmith reads up to 1"),
        ("format_version", None, "is not a sector's JSON"),
        ("at", [10**6, 0], "past the limit"),
        ("jump", 9, "jump: must be from 1 to 6"),
        ("charted", "B", "systems[0].hex: 1,0:0304 is not in a charted"),
        ("subsectors", {"Q": "x"}, 'subsectors: "Q"'),
        ("metadata", {"elements": ["<a>"]}, "metadata.elements[0]"),
        ("systems.1.hex", "0304", "systems[1].hex: 1,0:0304 is repeated"),
        ("systems.0.hex", "3341", "systems[0]: hex 3341 is outside"),
        ("systems.0.nmae", "x", 'systems[0].nmae: is not a known key. Did you mean "name"?'),
        ("systems.0.name", "a\x1b", "systems[0].name: holds the control character U+001B"),
        ("systems.0.name", "a\nb", "U+000A"),
        ("systems.0.name", "x" * 201, "limit of 200"),
        ("systems.0.uwp", "A86", "systems[0].uwp"),
        ("systems.0.pbg", "", "systems[0].pbg"),
        ("systems.0.zone", "blue", "Use one of: amber, green, red"),
        ("systems.0.bases", ["navy"], "systems[0].bases"),
        ("systems.0.worlds", 10**30, "systems[0].worlds"),
        ("systems.0.zones_au.hot", 9, "systems[0].zones_au"),
        ("systems.0.stars.0.mass", float("nan"), "stars[0].mass: the number is"),
        ("systems.0.stars.0.mass", -1, "stars[0].mass: cannot be negative"),
        ("systems.0.stars.0.type", "Q7", "stars[0].type"),
        ("systems.0.stars.1.id", "A", "stars[1].id"),
        ("systems.0.stars.1.orbit.around", "B", "stars[1].orbit.around"),
        ("systems.0.bodies.0.around", ["C"], "bodies[0].around"),
        ("systems.0.bodies.0.moon_of", "b", "bodies[0].moon_of"),
        ("systems.0.bodies.0.au", 0, "bodies[0].au"),
        ("polities.0.colour", '"/><script>', "polities[0].colour"),
        ("polities.0.hexes", ["5,5:0101"], "polities[0].hexes"),
        ("routes.0.to", "0304", "routes[0]: needs"),
        ("routes.0.attributes", [["a b", ""]], "routes[0].attributes"),
    ],
)
def test_a_bad_value_is_refused_by_its_key(path, value, cause, refusal):
    node = document = json.loads(HAND_WRITTEN)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        node = node[step]
    node[last] = value
    assert cause in refusal(json.dumps(document))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HAND_WRITTEN.replace('"labels": [],', '"labels": [,'), "line 2: the JSON is broken"),
        ("// mine" + HAND_WRITTEN, "line 1: the JSON is broken"),
        ('{"name":' + "[" * 200_000, "nested too deeply"),
        ('[{"name": "Veil"}]', "is not a sector's JSON"),
    ],
    ids=["comma", "comment", "deep", "list"],
)
def test_broken_json(text, cause, refusal):
    assert cause in refusal(text)
