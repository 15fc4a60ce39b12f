"""Checks a surface's JSON against its world. It imports nothing of ours, not even the grid."""

from collections import Counter
from math import acos, cos, degrees, radians, sin
from statistics import fmean

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
OPEN_SEA = {"deep-sea", "sea", "shallows", "weed", "pumice"}
FROZEN_SEA = {"sea-ice", "ice-ridges", "crevasses", "ice-blades"}
GREEN = {"tundra", "scrub", "grassland", "woods", "forest", "jungle", "marsh", "mats", "weed"}
PORTS = {"starport", "spaceport"}
HOMES = {"capital", "city", "town", "village", "outpost"}
CONTINENT = 0.015  # of the globe


class World:
    """A place's JSON and its surface's, with the questions that the checks ask of them."""

    def __init__(self, place, surface):
        self.place, self.surface = place, surface
        self.cells = surface["cells"]
        self.all = range(len(self.cells))
        self.port, self.size, self.air, self.seas, _, self.government = (
            place["uwp"][0],
            *map(DIGITS.index, place["uwp"][1:6]),
        )
        self.sea = {at for at in self.all if self.cells[at]["sea"]}
        self.land = set(self.all) - self.sea
        self.coast = {at for at in self.land if self.sea.intersection(self.cells[at]["next"])}
        self.open = {at for at in self.sea if self.cells[at]["terrain"] in OPEN_SEA}
        self.homes = [each for each in surface["settlements"] if each["people"]]
        self.faces_star = place["locked"] and not place["moon_of"]

    def of(self, *terrains):
        return {at for at in self.all if self.cells[at]["terrain"] in terrains}

    def values(self, key, cells=None):
        return [self.cells[at][key] for at in (self.all if cells is None else cells)]

    def height(self, cells):
        return fmean(self.values("height_m", cells))

    def named(self, *kinds):
        return [set(each["cells"]) for each in self.surface["features"] if each["kind"] in kinds]

    def settled(self, *kinds):
        return [each for each in self.surface["settlements"] if each["kind"] in kinds]

    def colour(self, material):
        return self.surface["look"][material]["name"]

    def around(self, cells):
        return {near for at in cells for near in self.cells[at]["next"]} - set(cells)

    def groups(self, cells):
        """The connected groups, the largest first."""
        left, found = set(cells), []
        while left:
            group, edge = set(), {left.pop()}
            while edge:
                group |= edge
                edge = self.around(edge) & left
                left -= edge
            found.append(group)
        return sorted(found, key=len, reverse=True)

    def continents(self):
        return [group for group in self.groups(self.land) if len(group) >= CONTINENT * len(self.cells)]

    def steps(self, cells):
        """Each cell's steps from the nearest of these."""
        found, edge, step = {}, set(cells), 0
        while edge:
            found |= dict.fromkeys(edge, step)
            edge, step = self.around(edge) - found.keys(), step + 1
        return found

    def vector(self, at):
        lat, lon = radians(self.cells[at]["lat"]), radians(self.cells[at]["lon"])
        return cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)

    def degrees(self, a, b):
        cosine = sum(x * y for x, y in zip(self.vector(a), self.vector(b), strict=True))
        return degrees(acos(max(-1, min(1, cosine))))

    def span(self, cells):
        return max(self.degrees(a, b) for a in cells for b in cells)

    def middle(self, cells):
        """The cell nearest to the centre of mass."""
        centre = [sum(part) for part in zip(*map(self.vector, cells), strict=True)]
        return max(self.all, key=lambda at: sum(x * y for x, y in zip(self.vector(at), centre, strict=True)))

    def sun(self, at):
        """How many degrees above the horizon a locked world's sun stands."""
        return 90 - degrees(acos(self.vector(at)[0]))


def faults(world):
    """Yield a line for each way in which the surface disagrees with its UWP, temperature or people."""
    for check in (_ground, _climate, _rivers, _names, _people, _nations):
        yield from (fault for fault, holds in check(world) if not holds)


def _ground(w):
    percent = 100 * len(w.sea) / len(w.cells)
    least, most = {0: (0, 0), 10: (96, 100)}.get(w.seas, (10 * w.seas - 4, 10 * w.seas + 4))
    yield f"{percent:.1f}% is sea", least <= percent <= most
    yield "sea terrain on land", not w.of(*OPEN_SEA, "pack-ice", "sea-ice") - w.sea
    yield "land terrain at sea", w.sea <= w.of(*OPEN_SEA, *FROZEN_SEA, "pack-ice")
    yield "a sea floor above sea level", all(each < 0 for each in w.values("height_m", w.sea))
    yield "land under sea level", not w.sea or all(each >= 0 for each in w.values("height_m", w.land))
    yield "another fluid", w.surface["fluid"] == w.place["fluid"]
    if w.sea:
        yield (
            "continents misnamed",
            sorted(map(sorted, w.named("continent"))) == sorted(map(sorted, w.continents())),
        )
        yield "a named sea on land", all(each <= w.sea for each in w.named("ocean", "sea", "lake", "bay"))


def _climate(w):
    kelvin, mean = w.values("kelvin"), w.place["temperature_k"]
    yield f"a mean of {fmean(kelvin):.1f} K", abs(fmean(kelvin) - mean) <= 0.5
    yield (
        "outside the place's range",
        w.place["coldest_k"] <= min(kelvin) <= max(kelvin) <= w.place["hottest_k"],
    )
    yield "locked or not", w.surface["locked"] == w.faces_star
    if w.place["daylight"] not in ("none", "faint"):
        key = w.sun if w.faces_star else lambda at: -abs(w.cells[at]["lat"])
        by_light = w.values("kelvin", sorted(w.all, key=key))
        yield (
            "the light is no warmer than the dark",
            fmean(by_light[-500:]) > fmean(by_light[:500]) + mean / 100,
        )
    green = w.of(*GREEN)
    yield "plants in the dark", not w.faces_star or all(w.sun(at) > -0.2 for at in green)
    yield "plants on a dead world", w.place["life"] != "none" or not green
    yield "plants in the frost or the fire", all(255 < each < 345 for each in w.values("kelvin", green))
    yield "molten rock that is cold", all(each >= 950 for each in w.values("kelvin", w.of("lava")))
    if w.surface["fluid"] == "water":
        yield (
            "sea ice above freezing",
            all(each < 274 for each in w.values("kelvin", w.sea & w.of(*FROZEN_SEA))),
        )
        yield "land ice above freezing", all(each < 274 for each in w.values("kelvin", w.of("ice-sheet")))
        # The brine of a world that is nowhere above freezing may lie open, if its description says so.
        yield (
            "open water below freezing",
            all(each >= min(271, max(kelvin)) for each in w.values("kelvin", w.open)),
        )
        yield "a boiling sea", mean > 350 or all(each < 373 for each in w.values("kelvin", w.open))
        yield "open water in a vacuum", w.air > 1 or mean > 273 or not w.open


def _rivers(w):
    flows = w.surface["rivers"]
    target = {flow["source"]: flow["target"] for flow in flows}
    yield "a river that forks", len(target) == len(flows)
    yield "a river with no air", w.air > 1 or not flows
    yield "running water on a dry world", w.sea or all(flow["dry"] for flow in flows)
    yield "a river that jumps", all(b in w.cells[a]["next"] and a in w.land for a, b in target.items())
    yield "a river that runs uphill", all(w.height([a]) >= w.height([b]) for a, b in target.items())
    yield "a river that reaches no sea", not w.sea or all(b in target or b in w.sea for b in target.values())


def _names(w):
    things = [*w.surface["features"], *w.surface["settlements"], *w.surface["nations"]]
    twice = [name for name, count in Counter(each["name"] for each in things).items() if count > 1]
    yield f"{twice} used twice", not twice
    yield "nothing has a name", w.surface["features"]
    yield "a label off its feature", all(each["cell"] in each["cells"] for each in w.surface["features"])


def _people(w):
    found = w.surface["settlements"]
    yield "people do not add up", sum(each["people"] for each in found) == w.place["people"]
    yield "fewer than no people", all(each["people"] >= 0 for each in found)
    yield "two settlements in a cell", len({each["cell"] for each in found}) == len(found)
    ports = w.settled(*PORTS)
    wanted = [] if w.port in "XY" else ["starport" if w.port in "ABCDE" else "spaceport"]
    yield "the port is not the UWP's", [each["kind"] for each in ports] == wanted
    yield "no capital", not (w.place["main"] and w.place["people"]) or w.homes[0]["kind"] == "capital"
    yield (
        "the port is far off",
        not (ports and w.homes) or w.degrees(ports[0]["cell"], w.homes[0]["cell"]) < 11,
    )
    yield "a town in the lava", not w.of("lava") & {each["cell"] for each in found}
    yield "a town that sinks", all((each["dwelling"] == "afloat") for each in found if each["cell"] in w.open)
    if w.air < 4 or w.air in (10, 11, 12):
        yield "an open town in bad air", all(each["dwelling"] != "open" for each in found)
    if w.seas < 8 and w.air > 1 and w.place["fluid"] == "water" and not w.faces_star:
        yield "a town at sea", all(each["cell"] in w.land for each in w.homes)


def _nations(w):
    nations = w.surface["nations"]
    is_split = w.government == 7 and w.place["people"]
    yield "nations do not suit the government", len(nations) >= 2 if is_split else not nations
    held = [at for each in nations for at in each["cells"]]
    yield (
        "nations overlap, or one has no ground",
        len(held) == len(set(held)) and all(n["cells"] for n in nations),
    )
    yield "a town in no nation", not nations or all(each["cell"] in held for each in w.homes)
    cell_of = {each["name"]: each["cell"] for each in w.surface["settlements"]}
    yield "a seat abroad", all(cell_of[each["seat"]] in each["cells"] for each in nations if each["seat"])
