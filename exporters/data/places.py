"""The format `places`: each subsector's planets, belts and moons, as JSON."""

import msgspec

from exporters.options import Files, Listing, Options
from pipeline import hexes
from pipeline.model.chart import Sector

_FILE = "places/{}.json"


def sector_files(sector: Sector, options: Options) -> Files:
    """Yield a file for each charted subsector, with a line for each place, so that git shows what changed."""
    for letter in sector.charted:
        members = [
            b'  "%b": [\n    %b\n  ]'
            % (system.hex.encode(), b",\n    ".join(map(msgspec.json.encode, system.places)))
            for system in sector.systems
            if system.places and hexes.letter_of(system.place) == letter
        ]
        yield _FILE.format(letter), b"{\n%b\n}\n" % b",\n".join(members) if members else b"{}\n"


def sector_listing(sector: Sector) -> Listing:
    return {"Planets, belts and moons, as JSON": [_FILE.format(letter) for letter in sector.charted]}
