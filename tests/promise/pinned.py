"""What the promise pins. Run this file to pin cases that are new: it never changes an old one."""

import inspect
import json
from hashlib import sha256
from pathlib import Path

import msgspec
import typer

import sectorsmith
from pipeline.campaign.loading import load_campaign
from pipeline.charting import Cartographer
from pipeline.model.sector_json import sector_record
from sectorsmith.cli import app

HERE = Path(__file__).parent
VERSION_1 = HERE / "version-1"
# Each seed, and where it is looked at.
SEEDS = {"7": ((0, 0), "F"), "a long dark night": ((-1, 2), "D"), "Łódź": ((40, -9), "M")}
SETTINGS = [
    {},
    {"stars.rules": "fuzion"},
    {"stars.companion_distance": "lower-bound", "stars.match_world": True},
    *({"worlds.rules": rules} for rules in ("classic", "mongoose", "t5")),
    {"worlds.plausible": True, "worlds.zones": "all"},
    *({"tech.mode": mode} for mode in ("standard", "varied", "disparate")),
    *({"space.density": density} for density in ("rift", "sparse", "standard", "dense")),
    *({"politics.level": level} for level in ("none", "frontier", "balkanized", "empires")),
    {"trade.rules": "cepheus"},
    {"trade.fuel_stops": True, "trade.trunk_class": 8},
]


def case_name(settings):
    return " ".join(f"{key}={value}" for key, value in settings.items()) or "defaults"


def stored(sector):
    return json.loads(json.dumps(sector_record(sector), default=msgspec.structs.asdict))


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def only(keys, value):
    """Later versions may add keys to the JSON, which changes no fact."""
    if isinstance(value, dict):
        return {key: only(keys, each) for key, each in value.items() if key in keys or not key.islower()}
    return [only(keys, each) for each in value] if isinstance(value, list) else value


def digests(settings):
    keys = keys_in(json.loads((VERSION_1 / "output/veil/veil.json").read_bytes()))
    found = {}
    for seed, (at, letter) in SEEDS.items():
        facts = only(keys, stored(Cartographer(load_campaign(None, settings, seed)).sector(at, letter)))
        found[seed] = sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:20]
    return found


def interface():
    """A line for each option, argument, parameter and attribute."""
    for name, command in typer.main.get_command(app).commands.items():
        for position, parameter in enumerate(command.params):
            is_option = parameter.param_type_name == "option"
            spelling = parameter.opts[0] if is_option else f"argument {position + 1}"
            value = "" if is_option and parameter.is_flag else " VALUE"
            yield f"{name} {spelling}{value}{' (required)' if parameter.required else ''}"
    for name in sectorsmith.__all__:
        public = getattr(sectorsmith, name)
        if inspect.isfunction(public):
            for position, parameter in enumerate(inspect.signature(public).parameters.values(), 1):
                default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
                yield f"{name}() {position} {parameter.name}{default}"
    yield from (f"System.{name}" for name in dir(sectorsmith.System) if not name.startswith("_"))
    yield from (f"Sector.{name}" for name in dir(sectorsmith.Sector) if not name.startswith("_"))


def read_pins():
    return json.loads((HERE / "pins.json").read_bytes())


if __name__ == "__main__":
    pins = read_pins()
    pins["facts"] |= {
        case_name(each): digests(each) for each in SETTINGS if case_name(each) not in pins["facts"]
    }
    pins["interface"] = list(dict.fromkeys([*pins["interface"], *interface()]))
    (HERE / "pins.json").write_text(json.dumps(pins, indent=1) + "\n", encoding="utf-8", newline="\n")
