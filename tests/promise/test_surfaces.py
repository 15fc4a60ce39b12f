"""One pinned surface for each phrase that shapes one, and for the extremes. Mend a change, never the pins.

Each line of surfaces.jsonl is a place, rolled with the line's number as the dice's key, and a digest.
"""

import json
from pathlib import Path

import pytest
from msgspec import to_builtins

from tests.promise.facts import digest
from tests.surfaces.made_up import place, rolled

PINS = Path(__file__).with_name("surfaces.jsonl")
# A surface and its parts may gain fields, and a named colour may change its shade.
WHOLE = ("diameter_km", "locked", "fluid", "terrain", "sea", "kelvin", "height_m")
PARTS = {
    "rivers": ("source", "target", "size", "dry"),
    "craters": ("cell", "diameter_km", "rays"),
    "features": ("name", "kind", "cells", "cell", "shape"),
    "settlements": ("name", "kind", "cell", "people", "dwelling"),
    "nations": ("name", "seat", "cells"),
}
COLOURS = ("sea", "ice", "plants", "rock", "mineral", "lava", "haze", "cloud")


def digest_of(number, facts):
    record = to_builtins(rolled(place(**facts), str(number)))
    look = record["look"]
    return digest(
        [
            [record[key] for key in WHOLE],
            [[[each[key] for key in keys] for each in record[part]] for part, keys in PARTS.items()],
            [look["cloud_percent"], *(look[key] and look[key]["name"] for key in COLOURS)],
        ]
    )


@pytest.mark.slow
def test_each_kind_of_surface_keeps_its_facts():
    pins = [json.loads(line) for line in PINS.read_text(encoding="utf-8").splitlines()]
    assert len(pins) > 150
    assert [
        facts for number, (facts, pinned) in enumerate(pins, 1) if digest_of(number, facts) != pinned
    ] == []
