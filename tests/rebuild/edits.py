"""A small campaign across a sector's edge, and every kind of change that a referee can make to it."""

import json
import shutil
from pathlib import Path

from pipeline import hexes
from pipeline.campaign.entries import WORLD_KEYS
from pipeline.facts.table import REROLL_PARTS
from tests.referee import cartographer, run, write

SEED = "a long seed for rebuilding"
CHARTED = {(0, 0): "D", (1, 0): "A"}

# Values for each key of [[world]] that holds on any world. The others take a hex or a code.
WORLD_VALUES = {
    "name": ["Tessaly", "Coldharbour"],
    "uwp": ["A867A69-F", "X000000-0"],
    "port": ["A", "X"],
    "size": [3, 9],
    "atmosphere": [0, 6],
    "hydrographics": [0, 8],
    "population": [0, 10],
    "government": [6, 7],
    "law": [0, 12],
    "tech": [2, 15],
    "climate": ["frozen", "hot"],
    "zone": ["red", "amber", "green"],
    "bases": [["naval", "pirate"], []],
    "pbg": ["912", "100"],
    "worlds": [12, 14],
    "trade_codes": [["Ag", "Ri"], []],
    "ix": [4, -1],
    "ex": ["(A46+2)"],
    "cx": ["[1716]"],
    "stars": [["K2 V"], ["G2 V", "M4 V"]],
    "bodies": [[{"kind": "terrestrial", "au": 1.0, "main": True}, {"kind": "gas-giant", "au": 5.0}]],
    "oddities": [["It hums."]],
    "description": ["A quiet place.", "Five continents."],
    "hook": ["A crate ticks.", "Nobody lands."],
    "remarks": [["Cp"]],
    "nobility": ["Bc"],
    "note": ["Owes us money.", "Paid up."],
    "secret": ["The duke is a clone.", "Nothing to see."],
    "secret_bases": [["military"]],
    "hidden": [True, False],
    "settled": [40, 300],
    "joined": [5, 20],
    "zone_reason": ["A plague."],
    "zone_secret": ["There is no plague."],
    "factions": [[{"name": "The Dockers"}]],
}
PLACE_VALUES = {
    "note": ["A good bar.", "Closed."],
    "secret": ["A vault."],
    "description": ["Bare rock."],
    "name": ["Farside"],
    "life": ["none"],
    "reroll": [1, 2],
}
SETTINGS = {
    "name": ["The Reach", "The Verge"],
    "stars.match_world": [True, False],
    "worlds.rules": ["mongoose", "cepheus"],
    "region.edge": ["closed", "open"],
    "politics.level": ["balkanized", "empires"],
    "network.jump": [1, 3],
    "trade.rules": ["cepheus", "btn"],
    "calendar.week": [3, 9],
    "calendar.year": [1105],
    "ship.broker": [1, 3],
    "output.theme": ["print", "chart"],
    "output.view": ["stars", "worlds"],
    "names.file": ["names.txt"],
}


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


class Referee:
    """Changes the campaign in the working folder, by the dice of `random`."""

    def __init__(self, random):
        self.random = random
        self.file = Path("campaign.toml")
        self.settings = {"seed": SEED, "space.density": "sparse", "include": ["log/*.toml"]}
        self.entries = [("sector", {"at": list(at), "subsectors": each}) for at, each in CHARTED.items()]
        self.fixed = len(self.entries)
        space = cartographer('[space]\ndensity = "sparse"', SEED).space
        charted = [each for at, letter in CHARTED.items() for each in hexes.sector_positions(at, letter)]
        near = {each for position in charted for each in hexes.within(position, 2)}
        worlds = sorted(each for each in near if space.occupied[each])
        # A few, so that changes pile up on them: some on the shared edge, and some just off the chart.
        edge = [each for each in worlds if each in charted and abs(each[0] - charted[80][0]) <= 2]
        outside = [each for each in worlds if each not in charted]
        inside = [each for each in worlds if each in charted]
        self.worlds = [*random.sample(edge, 3), *random.sample(inside, 2), *random.sample(outside, 1)]
        self.empty = [each for each in charted if not space.occupied[each]]
        write("names.txt", "Alpha\nBeta\n")
        self.source()
        write("log/1.toml", "")

    def save(self):
        lines = [f"{key} = {toml(value)}" for key, value in self.settings.items()]
        for table, keys in self.entries:
            lines += [f"[[{table}]]", *(f"{key} = {toml(value)}" for key, value in keys.items())]
        write(self.file, "\n".join(lines))

    def kinds(self):
        """Return every kind of change, by name."""
        simple = "new_system removal polity polity_note route label event news stop visit known subsector"
        simple += " sector_name source use_source freeze name_list house_rule included undo"
        return {
            **{f"world.{key}": lambda key=key: self.world(key) for key in WORLD_KEYS},
            **{f"reroll.{part}": lambda part=part: self.reroll(part) for part in REROLL_PARTS},
            **{f"place.{key}": lambda key=key: self.place(key) for key in PLACE_VALUES},
            **{key: lambda key=key: self.setting(key) for key in SETTINGS},
            **{name: getattr(self, name) for name in simple.split()},
        }

    def add(self, table, **keys):
        self.entries.append((table, keys))

    def hex(self):
        return hexes.address(self.random.choice(self.worlds))

    def pick(self, *values):
        return self.random.choice(values)

    def world(self, key):
        values = {"owner": [self.hex()], "mother": [self.hex()], "allegiance": ["Zz", "Na"], **WORLD_VALUES}
        self.add("world", hex=self.hex(), **{key: self.pick(*values[key])})

    def reroll(self, part):
        self.add("world", hex=self.hex(), reroll={part: self.pick(1, 2)})

    def place(self, key):
        self.add("place", at=self.hex() + self.pick("", "/b"), **{key: self.pick(*PLACE_VALUES[key])})

    def setting(self, key):
        self.settings[key] = self.pick(
            *(each for each in SETTINGS[key] * 2 if each != self.settings.get(key)), None
        )
        if self.settings[key] is None:
            del self.settings[key]

    def new_system(self):
        self.add("world", hex=hexes.address(self.random.choice(self.empty)), note="Only a note.")

    def removal(self):
        self.add("world", hex=self.hex(), remove=True)

    def polity(self):
        self.add("polity", code="Zz", capital=self.hex(), worlds=[self.hex()], hidden=self.pick(True, False))

    def polity_note(self):
        self.add("polity", code="Zz", worlds=[self.hex()], note="Proud.", contested=[self.hex()], ruler="Ann")

    def route(self):
        start = self.random.choice(self.worlds)
        ends = {"from": hexes.address(start), "to": hexes.address(self.pick(*hexes.neighbours(start)))}
        self.add("route", **ends, **self.pick({}, {"hidden": True}, {"remove": True}))

    def label(self):
        self.add("label", hex=self.hex(), text="Here be dragons", hidden=self.pick(True, False))

    def event(self):
        self.add("event", hex=self.hex(), years_ago=12, text="A comet.", hidden=self.pick(True, False))

    def news(self):
        self.add("event", hex=self.hex(), week=2, text="An arrest.")

    def stop(self):
        self.add("stop", hex=self.hex(), week=self.random.randint(1, 12), note="Refuelled.")

    def visit(self):
        """With a stop there, so that the atlas has the page."""
        hex_, week = self.hex(), self.random.randint(1, 12)
        self.add("stop", hex=hex_, week=week)
        self.add("visit", hex=hex_, week=1, until=12, without=self.pick(["lots"], ["patrons", "ships"]))

    def known(self):
        fields = self.pick({}, {"fields": ["name", "uwp"]}, {"fields": ["places"]}, {"fields": ["surfaces"]})
        self.add("known", near=self.hex(), within=self.pick(0, 3), **fields)

    def subsector(self):
        self.add(
            "subsector", at="1,0:A", **self.pick({"name": "Marches"}, {"reroll": 1}, {"density": "rift"})
        )

    def sector_name(self):
        self.add("sector", at=[1, 0], name=self.pick("Veil", "Sickle"))

    def source(self):
        uwp = f"{self.pick(*'ABC')}867{self.random.randint(5, 9)}69-C"
        write("next.tab", f"Hex\tName\tUWP\n0101\tGate\t{uwp}\n0202\tPost\tC433433-9\n")

    def use_source(self):
        self.add("subsector", at=self.pick("1,0:E", "1,0:A"), source="next.tab", fill=self.pick(True, False))

    def freeze(self):
        run("generate --format json,history --sector 0,0 --out frozen --force --rebuild")
        shutil.copytree("frozen", kept := f"frozen-{len(self.entries)}", dirs_exist_ok=True)
        self.add("sector", at=[0, 0], source=f"{kept}/sector_0_0/sector_0_0.json")

    def name_list(self):
        self.settings["names.file"] = "names.txt"
        write(
            "names.txt",
            "\n".join(f"Name{self.pick(*'abcdef')}{'x' * (n % 7)}{chr(97 + n // 7)}" for n in range(150)),
        )

    def house_rule(self):
        self.settings["tables.starport"] = {"5-": "E", "6+": self.pick("A", "B")}

    def included(self):
        number = len(list(Path("log").iterdir())) + 1
        write(f"log/{number}.toml", f'[[world]]\nhex = "{self.hex()}"\nnote = "Session {number}."\n')

    def undo(self):
        if len(self.entries) > self.fixed:
            del self.entries[self.random.randrange(self.fixed, len(self.entries))]
