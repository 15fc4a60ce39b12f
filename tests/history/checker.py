"""An independent check of history.json against the sector's JSON. It shares no code with the product."""

import re

STANCES = {"allied", "friendly", "neutral", "rival", "war"}


def parsecs(one, other):
    cubes = []
    for address in one, other:
        across, down, column, row = map(int, re.fullmatch(r"(.+),(.+):(\d\d)(\d\d)", address).groups())
        x, y = across * 32 + column - 1, down * 40 + row - 1
        cubes.append((x, y - x // 2))
    dq, dr = (a - b for a, b in zip(*cubes, strict=True))
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def replayed(history):
    """Return each world's allegiance after every event, in the order that the file has them."""
    codes = {at: world["first_allegiance"] or "Na" for at, world in history["worlds"].items()}
    for event in history["events"]:
        codes |= {at: code for at, code in event["transfers"].items() if at in codes}
    return codes


def faults(history, sector):
    """Yield a line for each way in which a history does not fit itself or its sector."""
    systems = {"{},{}:{}".format(*sector["at"], each["hex"]): each for each in sector["systems"]}
    if systems.keys() != history["worlds"].keys():
        yield "the worlds differ"
    for address, code in replayed(history).items():
        if code != systems[address]["allegiance"] and not systems[address]["hidden"]:
            yield f"{address}: the events end at {code}, and the map has {systems[address]['allegiance']}"
    yield from _event_faults(history)
    yield from _polity_faults(history)
    for address, system in systems.items():
        if not system["hidden"]:
            yield from (f"{address}: {fault}" for fault in _world_faults(history, address, system))


def _event_faults(history):
    earlier, moved, latest = {}, {}, None
    for event in history["events"]:
        name, date = event["id"], event["years_ago"]
        if name in earlier or date < 0 or (latest is not None and date > latest):
            yield f"{name} is repeated or out of order"
        if any(earlier.get(cause, -1) <= date for cause in event["causes"]):
            yield f"{name} does not come after its causes"
        if re.search(r"[{}|]|//|  |\bNone\b", event["text"] + (event["secret"] or "")):
            yield f"{name} is unfinished: {event['text']}"
        if not all(at in history["names"] for at in event["worlds"]):
            yield f"{name} names a world that is not there"
        for code in {*event["polities"], *event["transfers"].values()} - {"Na"}:
            polity = history["polities"].get(code)
            if not polity and not event["hidden"]:
                yield f"{name} names {code}, which is no polity"
            elif polity and polity["founded"] is not None and date > polity["founded"]:
                yield f"{name} is before the founding of {code}"
            elif polity and code in event["transfers"].values() and date <= (polity["fell"] or -1):
                yield f"{name} gives a world to {code} after its fall"
        for at, code in event["transfers"].items():
            before = moved.get(at)
            if before and (before[0] == date or before[1] == code):
                yield f"{name} moves {at} twice in a year, or to where it was"
            if date > (history["worlds"].get(at, {}).get("settled") or date):
                yield f"{name} moves {at} before it was settled"
            moved[at] = date, code
        earlier[name] = latest = date


def _polity_faults(history):
    for code, polity in history["polities"].items():
        for other, stance in polity["relations"].items():
            if stance not in STANCES or history["polities"][other]["relations"].get(code) != stance:
                yield f"{code} and {other} disagree about their stance"
        if not polity["ruler"] and polity["founded"] is not None and polity["past_rulers"]:
            yield f"{code} has no ruler"


def _world_faults(history, address, system):
    world, is_peopled = history["worlds"][address], system["uwp"][4] != "0"
    own = [each for each in history["events"] if each["worlds"][:1] == [address]]
    if is_peopled != (world["settled"] is not None) or is_peopled != bool(world["factions"]):
        yield "its settlement or its factions do not fit its population"
    if is_peopled and [each["years_ago"] for each in own if each["kind"] == "settlement"] != [
        world["settled"]
    ]:
        yield "it is not settled just once, at its date"
    if (system["zone"] != "green") != bool(world["zone_reason"]):
        yield "its zone and its reason disagree"
    if is_peopled and (system["uwp"][5] == "6") != any(each["kind"] == "capture" for each in own):
        yield "its government and its capture disagree"
    if mother := world["from"]:
        if parsecs(address, mother) > 2:
            yield "its mother is beyond jump-2"
        if mother in history["worlds"] and history["worlds"][mother]["settled"] <= world["settled"]:
            yield "it is no younger than its mother"
    moves = [each["years_ago"] for each in history["events"] if address in each["transfers"]]
    if system["allegiance"] != "Na" and world["joined"] != (moves[-1] if moves else None):
        yield "it did not join when the events say"
