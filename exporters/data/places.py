"""The format `places`: each subsector's planets, belts and moons, as JSON."""

from exporters.data.json_lines import json_by_lines
from exporters.options import Files, Listing, Options
from pipeline import hexes
from pipeline.model.chart import Sector

_FILE = "places/{}.json"


def sector_files(sector: Sector, options: Options) -> Files:
    """Yield a file for each charted subsector, with a line for each place."""
    for letter in sector.charted:
        by_hex = {
            system.hex: system.places
            for system in sector.systems
            if system.places and hexes.letter_of(system.place) == letter
        }
        yield _FILE.format(letter), json_by_lines(by_hex, by_hex)


def sector_listing(sector: Sector) -> Listing:
    return {"Planets, belts and moons, as JSON": [_FILE.format(letter) for letter in sector.charted]}
