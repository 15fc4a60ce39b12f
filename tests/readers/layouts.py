"""Random sectors, and a writer of its own that lays them out as any generator or spreadsheet might."""

import csv
import io
from typing import NamedTuple

DIGITS = "0123456789ABCDEFGHJKL"
NAMES = """Marrow,Ossuary,Tallow Reach,Quillon,Vesper,Saint Odile,Hob's Lantern,Kerrin IV,Zed,Ysolde,
Brae,Far Umber,Cinder,Depot 2207,Wyke,Ålborg,Stannard,Port Royal,Mire,Gant,Isle of Thorn,Pell,
Nacre,Sarn,Ravel,Dunnock,Ixion,Port A,Ri Tan,Halcyon,Lathe,Jessamy,Corvo,Ember 12,Ulm,Ketch,Anvil,
Nine Wells,Tarn,Osk"""
HEADINGS = {
    "hex": ["Hex", "Coords", "Location"], "name": ["Name", "World", "System name"], "uwp": ["UWP", "Profile"],
    "bases": ["Bases", "Base"], "remarks": ["Remarks", "Trade Codes", "Notes", "Handel"],
    "zone": ["Zone", "Travel Code"], "pbg": ["PBG"], "allegiance": ["Allegiance", "Al"],
    "stars": ["Stars", "Stellar"], "gas-giant": ["Gas Giant?", "GG"],
}  # fmt: skip
BASES = {"N": "naval", "S": "scout", "P": "pirate"}


class World(NamedTuple):
    hex: str
    name: str
    uwp: str
    bases: str
    remarks: tuple
    zone: str
    pbg: str
    allegiance: str
    stars: tuple


class Style(NamedTuple):
    fields: list
    spacing: str  # aligned, ragged, or the delimiter
    has_header: bool
    case: object  # of the codes
    blank: str
    gap: int
    comma: bool  # between trade codes
    zone_words: bool
    decimal_tech: bool
    right_aligned: bool


def random_worlds(rng):
    count = rng.choice([2, 3, 5, 10, 20, 40])
    positions = sorted(rng.sample([(x, y) for x in range(1, 33) for y in range(1, 41)], count))
    names = rng.sample(NAMES.replace("\n", "").split(","), count)
    return [_world(rng, f"{x:02}{y:02}", name) for (x, y), name in zip(positions, names, strict=True)]


def _world(rng, label, name):
    port = rng.choice("AABBCCDEX")
    size, air, water, people = rng.randint(1, 10), rng.randint(0, 12), rng.randint(0, 10), rng.randint(1, 10)
    figures = size, air, water, people, rng.randint(0, 13), rng.randint(0, 15)
    uwp = f"{port}{''.join(DIGITS[each] for each in figures)}-{DIGITS[rng.randint(1, 15)]}"
    codes = {
        "Ag": 4 <= air <= 9 and 4 <= water <= 8 and 5 <= people <= 7, "De": air >= 2 and water == 0,
        "Hi": people >= 9, "Ic": air <= 1 and water, "Lo": people <= 3,
        "Na": air <= 3 and water <= 3 and people >= 6, "Ni": 4 <= people <= 6, "Va": air == 0,
    }  # fmt: skip
    ports = {"N": "AB", "S": "ABCD", "P": "CDE"}
    return World(
        label,
        name,
        uwp,
        "".join(letter for letter in BASES if port in ports[letter] and rng.random() < 0.3),
        tuple(code for code, holds in codes.items() if holds),
        rng.choice(["", "", "", "", "A", "R"]),
        f"{rng.randint(1, 9)}{rng.randint(0, 2)}{rng.randint(0, 3)}",
        rng.choice(["Na", "Na", "Lc", "Kd"]),
        tuple(f"{rng.choice('FGKM')}{rng.randint(0, 9)} V" for _ in range(rng.choice([1, 1, 2]))),
    )


def random_style(rng):
    optional = ["name", "bases", "remarks", "zone", rng.choice(["pbg", "gas-giant"]), "allegiance", "stars"]
    fields = ["hex", "uwp", *(each for each in optional if rng.random() < 0.8)]
    rng.shuffle(fields)
    spacing = rng.choice(["aligned", "aligned", "aligned", "ragged", "\t", "\t", ",", ";", "|"])
    return Style(
        fields,
        spacing,
        has_header=len(spacing) == 1 and rng.random() < 0.4,
        case=rng.choice([str, str, str.upper, str.lower]),
        blank=rng.choice(["", "", "-"]),
        gap=rng.choice([1, 2, 3]),
        comma=rng.random() < 0.2,
        zone_words=rng.random() < 0.2,
        decimal_tech=rng.random() < 0.15,
        right_aligned=rng.random() < 0.2,
    )


def _cell(world, field, style):
    tech = DIGITS.index(world.uwp[-1]) if style.decimal_tech else world.uwp[-1]
    zone = {"A": "Amber", "R": "Red"}.get(world.zone, "") if style.zone_words else world.zone
    codes = {
        "uwp": f"{world.uwp[:-1]}{tech}", "bases": world.bases, "zone": zone, "stars": " ".join(world.stars),
        "remarks": (", " if style.comma else " ").join(world.remarks),
        "gas-giant": "G" * (world.pbg[2] != "0"),
    }  # fmt: skip
    return (style.case(codes[field]) if field in codes else getattr(world, field)) or style.blank


def write(worlds, style, rng):
    rows = [[_cell(world, field, style) for field in style.fields] for world in worlds]
    if style.spacing == "ragged":
        return "".join(" ".join(filter(None, row)) + "\n" for row in rows)
    if style.spacing == "aligned":
        widths = [max(map(len, column)) + rng.choice([0, 0, 2]) for column in zip(*rows, strict=True)]
        pads = [str.rjust if style.right_aligned and each == "bases" else str.ljust for each in style.fields]
        padded = ([pad(*each) for pad, *each in zip(pads, row, widths, strict=True)] for row in rows)
        return "".join((" " * style.gap).join(row).rstrip() + "\n" for row in padded)
    text = io.StringIO()
    header = [[rng.choice(HEADINGS[field]) for field in style.fields]] * style.has_header
    csv.writer(text, delimiter=style.spacing).writerows(header + rows)
    return text.getvalue()


def expected(world, worlds, style):
    """Return what a reader should find. A column that is empty on every line says nothing."""
    has = style.fields.__contains__
    is_marked = has("gas-giant") and any(each.pbg[2] != "0" for each in worlds)
    return {
        "hex": world.hex,
        "name": world.name if has("name") else None,
        "uwp": world.uwp,
        "bases": {BASES[letter] for letter in world.bases if has("bases")},
        "trade_codes": world.remarks if has("remarks") else (),
        "remarks": (),
        "zone": {"A": "amber", "R": "red"}.get(world.zone) if has("zone") else None,
        "pbg": world.pbg if has("pbg") else "???",
        "allegiance": world.allegiance if has("allegiance") else None,
        "stars": world.stars if has("stars") else (),
        "gas_giant": world.pbg[2] != "0" if has("pbg") or is_marked else None,
    }


def found(system):
    return {
        "hex": system.hex,
        "name": system.name,
        "uwp": system.uwp,
        "bases": set(system.bases),
        "trade_codes": system.trade_codes,
        "remarks": system.remarks,
        "zone": None if system.zone == "green" else system.zone,
        "pbg": system.pbg,
        "allegiance": system.allegiance,
        "stars": tuple(star.type for star in system.stars),
        "gas_giant": system.has_gas_giant,
    }
