"""The checker's own reading of descriptions: what some words of each sentence put on the map."""

import re
from itertools import combinations, pairwise
from statistics import median

from tests.surfaces.checker import FROZEN_SEA, GREEN, HOMES

NUMBERS = {
    "two": 2, "twice": 2, "three": 3, "three times": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
    "fifteen": 15, "eighteen": 18, "twenty": 20, "forty": 40, "sixty": 60,
}  # fmt: skip


def share(w, cells, among):
    return len(set(cells) & set(among)) / max(len(among), 1)


def lowlands(w):
    return sorted(w.land, key=lambda at: w.cells[at]["height_m"])[: len(w.land) // 5 + 1]


def uplands(w):
    return sorted(w.land, key=lambda at: -w.cells[at]["height_m"])[: len(w.land) // 4 + 1]


def has(kind):
    return lambda w, *_: bool(w.named(kind))


def lats(w, cells):
    return w.values("lat", cells)


def stands_out(w, cells, metres):
    """Whether the cells are this much higher than those two steps off, or lower if it is negative."""
    near = w.around(cells)
    rise = w.height(cells) - w.height(near if metres < 0 else w.around(near) - set(cells))
    return rise > metres if metres > 0 else rise < metres


def great_basin(w, hemisphere):
    basin = max(w.named("basin"), key=len)
    rim = {at for at in basin if set(w.cells[at]["next"]) - basin}
    side = [lat > -4 if hemisphere == "northern" else lat < 4 for lat in lats(w, basin)]
    is_ringed = w.height(rim) > w.height(basin - rim) + 1000
    return 0.3 < len(basin) / (len(w.cells) / 2) < 0.37 and all(side) and is_ringed


def rays(w):
    rayed = [each["cell"] for each in w.surface["craters"] if each["rays"]]
    far = [at for at in w.of("ejecta") if 70 < w.degrees(at, rayed[-1]) < 110]
    return len(far) >= 3 or w.seas > 2


def cliffs(w, kilometres):
    brink = w.named("escarpment")[0] & w.land
    drops = [
        w.height([at]) - min(w.values("height_m", w.land.intersection(w.cells[at]["next"])), default=0)
        for at in brink
    ]
    return abs(median(drops) - 1000 * NUMBERS[kilometres]) <= 300 or w.seas == 10


def escarpment(w, ways):
    brink = w.named("escarpment")[0]
    kilometres = w.span(brink) / 360 * 3.14 * w.place["diameter_km"]
    return (
        kilometres > min(2000, w.place["diameter_km"] / 2)
        and sum(each <= brink for each in w.named("pass")) == NUMBERS[ways]
    )


def two_faced(w):
    pale = w.of("ejecta", "highlands", "mountains", "hills") | w.sea
    middle = w.middle(pale)
    near = [at for at in w.all if w.degrees(at, middle) < 75]
    far = [at for at in w.land if w.degrees(at, middle) > 110]
    return share(w, pale, near) > 0.5 and (
        not far or share(w, w.of("lava-field", "lava", "frost"), far) > 0.85
    )


def lopsided(w):
    highest = uplands(w)[: len(w.land) // 10 + 1]
    middle = w.middle(highest)
    return all(w.degrees(at, middle) < 110 for at in highest)


def pole_to_pole(w):
    spine = max(w.named("range"), key=len)
    return min(lats(w, spine)) < -65 < 65 < max(lats(w, spine)) and stands_out(w, spine, 1500)


def rift(w):
    cut = max(
        w.named("rift"), key=lambda cells: max(map(abs, lats(w, cells))) - min(map(abs, lats(w, cells)))
    )
    reach = list(map(abs, lats(w, cut)))
    return min(reach) < 3 and max(reach) > 85 and (w.seas > 8 or stands_out(w, cut, -300))


def volcano_ring(w):
    cones = w.named("volcanoes")[0] & w.of("volcano")
    distances = [w.degrees(at, w.middle(cones)) for at in cones]
    return len(cones) >= 6 and min(distances) > 0.6 * max(distances)


def ring_wall(w, width):
    centres = [
        each["cell"] for each in w.surface["craters"] if each["diameter_km"] == int(width.replace(",", ""))
    ]
    return any(w.around([at]) <= w.of("mountains", "peaks") for at in centres)


def linked_seas(w):
    seas = w.groups(w.sea)
    links = [each for each in w.named("river") if all(w.around(each) & sea for sea in seas)]
    return len(seas) == 2 and links and len(links[0]) >= 6 and share(w, w.of("badlands"), w.land) > 0.5


def terraces(w):
    steps = w.steps(w.sea)
    rises = [w.height([at for at in w.land if steps[at] == step]) for step in (1, 2, 3, 4)]
    return all(b > a + 250 for a, b in pairwise(rises))


def one_sea(w, shape, colour):
    sea = w.groups(w.sea)[0]
    middle = w.middle(sea)
    shore = len(w.around(sea)) ** 2 / len(sea)  # 12 to 14 for a disc
    fits = {"round": middle in sea and shore < 32, "crescent-shaped": shore > 20, "many-armed": shore > 30}
    return len(sea) > 0.8 * len(w.sea) and fits[shape] and w.colour("sea") == colour


def supercontinent(w):
    steps = w.steps(w.sea)
    heart = [at for at in w.land if steps[at] >= max(steps.values()) - 2]
    is_desert = not w.of(*GREEN, "ice-sheet") & set(heart) and w.of("dunes", "stony-desert") & set(heart)
    return len(w.groups(w.land)) == len(w.groups(w.sea)) == 1 and is_desert


def continents(w, number):
    found = w.continents()
    islands = w.groups(w.land)[len(found) :]
    straits = [min(map(w.steps(each).get, set().union(*found) - each)) - 1 for each in found]
    is_plain = all(len(each) >= 55 for each in found) and all(len(each) <= 12 for each in islands)
    return len(found) == NUMBERS[number] and is_plain and min(straits) >= 2 and median(straits) <= 4


def fjords(w, side):
    arms, land = w.named("fjords")[0], w.groups(w.land)[0]
    centre, at = w.vector(w.middle(land)), w.vector(w.middle(arms))
    offset = {"northern": at[2] - centre[2], "eastern": at[1] - centre[1], "western": centre[1] - at[1]}[side]
    narrow = [each for each in arms if len(w.land.intersection(w.cells[each]["next"])) >= 3]
    return arms <= w.sea and len(narrow) >= 10 and offset > 0


def inland_sea(w):
    ocean, *others = w.groups(w.sea)
    shores = w.around(w.named("waterfall")[0])
    return shores & ocean and any(len(each) >= 20 and shores & each for each in others)


def islands(w):
    return not w.continents() and len(w.groups(w.land)) >= 8


def canyon_tree(w):
    canyons = max(w.named("canyons"), key=len)
    middle = w.middle(canyons)
    reach = max(w.degrees(at, middle) for at in canyons)
    country = [at for at in w.land if w.degrees(at, middle) < 0.85 * reach]
    return (
        len(w.groups(canyons)) == 1 and canyons <= w.of("canyon") and 0.15 < len(country) / len(w.land) < 0.4
    )


def plateau(w):
    [top] = w.named("plateau")
    return min(w.values("height_m", top)) > max(w.values("height_m", set(w.all) - top)) + 2000


def haze(w, colour):
    return w.colour("haze") == colour


def growing(*terrains):
    return lambda w, *_: len(w.of(*terrains)) >= 3


def capital_share(least, most):
    return lambda w: least <= w.homes[0]["people"] / w.place["people"] <= most


def homes(w):
    return [each["cell"] for each in w.homes]


def strung(w):
    return len(w.homes) >= 3 and all(w.degrees(a, b) < 16 for a, b in pairwise(homes(w)))


def dwelling(kind):
    return lambda w: all(each["dwelling"] in (kind, "afloat") for each in w.homes)


def in_twilight(w):
    return all(-6 < w.sun(at) < 20 for at in homes(w))


def is_solid_ice(w):
    return w.sea <= w.of(*FROZEN_SEA)


RULES = {
    # The ground
    "Craters lie on craters": lambda w: len(w.surface["craters"]) >= 100,
    r"covers a third of the (\w+) hemisphere": great_basin,
    r"The dust is ([\w-]+),": lambda w, colour: w.colour("rock") == colour and w.of("dust"),
    "Old lava tubes": has("lava-tubes"),
    "Bright rays of ejecta": rays,
    r"leaving cliffs (\w+) kilometres high": cliffs,
    r"Beads of (\w+) volcanic glass": lambda w, colour: (
        w.colour("mineral") == colour and share(w, w.of("glass"), lowlands(w)) > 0.4
    ),
    "dead straight along the equator": lambda w: (
        sum(abs(w.cells[each["cell"]]["lat"]) < 2 for each in w.surface["craters"]) >= 8
    ),
    "A bootprint|Charged dust|Dust storms": lambda w: share(w, w.of("dust"), w.land) > 0.2,
    "smooth and dark and the other pale": two_faced,
    "Buried masses of ore": has("gravity-anomaly"),
    "spires of rock": has("spires"),
    "a ridge round its middle": lambda w: stands_out(
        w, [at for at in w.all if abs(w.cells[at]["lat"]) < 1.5], 1500
    ),
    r"volcanoes grow to (\w+) kilometres": lambda w, km: (
        max(w.values("height_m", w.of("volcano"))) == max(w.values("height_m")) == 1000 * NUMBERS[km]
    ),
    "from pole to equator": rift,
    "Natural arches": has("arches"),
    r"flat-topped (\w+) mesas": lambda w, colour: (
        w.colour("rock") == colour and share(w, w.of("mesas", "canyon"), uplands(w)) > 0.6
    ),
    "The core cooled long ago": lambda w: not w.of("volcano"),
    "long, low swells": lambda w: max(w.values("height_m")) <= 2000 and not w.of("mountains", "peaks"),
    "never rests": lambda w: w.of("volcano") or w.seas == 10,
    "nearly from pole to pole": pole_to_pole,
    "A ring of volcanoes": volcano_ring,
    r"wall of peaks ([\d,]+) kilometres": ring_wall,
    r"Dunes cover most of the surface, (\w+)": lambda w, colour: (
        w.colour("rock") == colour and share(w, w.of("dunes"), w.all) > 0.5
    ),
    "Dry riverbeds wind": lambda w: any(
        w.cells[each["target"]]["terrain"] == "salt-flat" for each in w.surface["rivers"]
    ),
    "into long fins": has("rock-fins"),
    "lies kilometres down|It has not rained here": lambda w: not w.surface["rivers"],
    "Fossil shorelines|all of them are dry": has("dry-sea"),
    r"Stony desert runs.* varnished (\w+)": lambda w, colour: (
        w.colour("rock") == colour and share(w, w.of("stony-desert"), w.all) > 0.5
    ),
    "Sinks of powder-fine dust": has("dust-sinks"),
    "a few landlocked seas": lambda w: 3 <= len(w.groups(w.sea)) <= 5,
    "One long river links": linked_seas,
    "Shallow lakes shift": lambda w: len(w.groups(w.sea)) >= 8 and min(w.values("height_m")) > -200,
    "terraces of dry country": terraces,
    "all scree and salt pan": lambda w: (
        len(w.groups(w.sea)) <= 5 and share(w, w.of("stony-desert", "salt-flat"), w.land) > 0.55
    ),
    "Rain is rare and violent": lambda w: (
        w.surface["rivers"] and all(each["dry"] for each in w.surface["rivers"])
    ),
    r"is in one ([\w-]+) sea, stained ([\w-]+)": one_sea,
    "One great continent faces": supercontinent,
    r"(\w+) continents share the globe": continents,
    "so tangled": lambda w: max(w.steps(w.coast).values()) <= 5,
    "A belt of ocean": lambda w: all(at in w.sea for at in w.all if abs(w.cells[at]["lat"]) < 4),
    "Rivers kilometres wide": lambda w: (
        w.named("delta") and any(each["size"] == 3 and not each["dry"] for each in w.surface["rivers"])
    ),
    r"Fjords cut so deep into the (\w+)": fjords,
    "An inland sea spills": inland_sea,
    r"volcanic arcs across a (.+) ocean": lambda w, colour: (
        islands(w) and w.of("volcano") and w.colour("sea") == colour
    ),
    "One modest continent": lambda w: len(w.continents()) == 1 and len(w.continents()[0]) < len(w.cells) / 5,
    "long chains of islands": islands,
    "Wide shallow seas": lambda w: (
        share(w, [at for at in w.sea if w.cells[at]["height_m"] > -300], w.sea) > 0.4
    ),
    "covers everything but a few": lambda w: 3 <= len(w.groups(w.land)) <= len(w.land) <= 20,
    "nothing to see but water|With no land to break them": lambda w: not w.land,
    r"world-ocean is (\w+) kilometres deep": lambda w, km: min(w.values("height_m")) == -1000 * NUMBERS[km],
    "Rafts of pumice": lambda w: w.of("pumice") and not w.continents(),
    r"native vegetation is (.+) and grows": lambda w, colour: w.colour("plants") == colour and w.of("forest"),
    "Forests of hollow reeds": growing("forest"),
    "grazers wander the plains": growing("grassland"),
    r"slick with (\w+) mats": lambda w, colour: (
        w.colour("plants") == colour and w.of("mats") and w.of(*GREEN) == w.of("mats") <= w.coast
    ),
    "The coastal marshes": lambda w: len(w.of("marsh") & w.coast) >= 3,
    "Spores rise off the lowlands": growing("woods"),
    "Floating weed": growing("weed"),
    "lives in the deep water": lambda w: min(w.values("height_m")) < -5000,
    "all but a narrow band": lambda w: 0.05 < len(w.open) / len(w.sea) < 0.2,
    "Glaciers grind down": lambda w: w.open and w.colour("sea") == "slate" and (w.of("glacier") & w.coast),
    "Meltwater runs under": lambda w: w.of("glacier") and not w.surface["rivers"],
    "Hot springs keep": lambda w: 0 < share(w, w.open, w.around(w.land)) < 0.5,
    "thick with slush": lambda w: share(w, w.of("pack-ice"), w.sea) > 0.1,
    "Icebergs the size": lambda w: w.open and w.of("pack-ice"),
    "Permafrost has cracked": lambda w: share(w, w.of("frost"), w.coast) > 0.5,
    "The water here is a mineral|The ice groans|The ice is layered": is_solid_ice,
    "Pressure ridges": lambda w: is_solid_ice(w) and w.of("ice-ridges"),
    r"streaked (\w+) where": lambda w, colour: (
        is_solid_ice(w) and w.of("crevasses") and w.colour("mineral") == colour
    ),
    "Crevasses run": lambda w: is_solid_ice(w) and w.of("crevasses"),
    "Fields of ice blades": lambda w: is_solid_ice(w) and w.of("ice-blades"),
    "The seas are not water|What fills the seas|Foam from the chemical": lambda w: (
        w.open and w.surface["fluid"] != "water"
    ),
    r"Lakes of some ([\w-]+) fluid": lambda w, look: (
        w.open and w.colour("sea") == look and (w.seas > 7 or len(w.groups(w.sea)) > 1)
    ),
    "crusted with crystals": lambda w: share(w, w.of("crystals"), w.coast) > 0.5,
    "etched the uplands|rotting the hills": lambda w: share(w, w.of("badlands"), uplands(w)) > 0.5,
    r"radar, which shows \w+ (\w+)": lambda w, word: (
        w.surface["look"]["cloud_percent"] > 90
        and w.named({"and": "domes", "parallel": "ridges", "of": "slabs"}[word])
    ),
    r"the same shade of ([\w ]+)": lambda w, colour: w.colour("rock") == colour,
    "Vents along the rift": lambda w: any(each & w.of("volcano") for each in w.named("rift")),
    "Metallic frost": lambda w: w.of("peaks") & set(uplands(w)),
    "baked the lowlands": lambda w: share(w, w.of("glass", "lava"), lowlands(w)) > 0.4,
    "slowly sinks into a pit": lambda w: share(w, w.of("frost", "ice-sheet"), w.land) > 0.2,
    "One face is turned|sun stands still|permanent twilight|no days here|With no sunrise": lambda w: (
        w.surface["locked"]
    ),
    "shaped like a fallen tree": canyon_tree,
    "Boulders the size": has("boulder-field"),
    "stump of a dead volcano": has("caldera"),
    r"only (\w+) ways up it": escarpment,
    "floored with fused glass": lambda w: len(w.named("glass-plain")[0] & w.of("glass")) >= 1,
    "the southern highlands": lambda w: any(
        max(lats(w, each)) < 0 and len(each) > 100 for each in w.named("highlands")
    ),
    "Columns of basalt": has("basalt-columns"),
    "A single plateau": plateau,
    "Collapsed caverns": has("caverns"),
    r"Bands of ([\w ]+) stripe": lambda w, ore: w.named("cliffs") and w.colour("mineral") == ore,
    "visibly lopsided": lopsided,
    "after card games": lambda w: re.search(
        "Whist|Poker|Rummy|Cribbage|Euchre|Faro|Skat|Piquet|Brag|Canasta|Loo", str(w.surface["features"])
    ),
    "after diseases of sheep": lambda w: re.search(
        "Scrapie|Footrot|Orf|Bloat|Scab|Braxy|Gid|Staggers|Blackleg", str(w.surface["features"])
    ),
    "after former lovers": lambda w: re.search(
        "Adele|Anton|Beatriz|Esme|Ingrid|Leila|Nadia|Wanda|Sunil", str(w.surface["features"])
    ),
    r"anomaly near the (\w+) pole": lambda w, pole: (
        lats(w, w.named("gravity-anomaly")[0])[0] * (1 if pole == "north" else -1) > 70
    ),
    "cracked into plates": lambda w: len(w.named("chasm")) >= 3,
    "cliffs of rock salt": has("salt-cliffs"),
    "floored with gravel": lambda w: share(w, w.of("stony-desert", "lava"), lowlands(w)) > 0.5,
    # The air
    r"A thin (\w+) glow|The sky is a deep ([\w-]+)|A (\w+) haze hangs|tint the sky (.+) and pitch": haze,
    "to hold a cloud": lambda w: w.surface["look"]["cloud_percent"] <= 5,
    "Thunder in|weather in plenty|Acid mist|It rains most|Fog rolls in": lambda w: (
        w.surface["look"]["cloud_percent"] >= 35
    ),
    "mild enough for shirtsleeves|The climate is gentle": lambda w: (
        sum(275 <= each <= 312 for each in w.values("kelvin")) > len(w.cells) / 7
    ),
    "The wind is bitter|Breath freezes|The cold is the first": lambda w: median(w.values("kelvin")) < 283,
    "like an opened oven|comfortably cool|Hot winds": lambda w: max(w.values("kelvin")) > 310,
    "only the heights can be|like diving|Mountain tops stand": lambda w: (
        not w.homes or w.seas > 8 or w.height(homes(w)[:1]) > w.height(w.land)
    ),
    "into the low places|out of the useful air|deepest canyons": lambda w: (
        not w.homes or w.seas > 8 or w.height(homes(w)[:1]) < w.height(w.land)
    ),
    # The people
    "to one meal|The only settlement|began as a shipwreck|construction camp": lambda w: len(w.homes) == 1,
    "a scatter of outstations": lambda w: len(w.settled("outpost")) == len(w.homes) - 1 >= 3,
    "laid out for a million": capital_share(0.95, 1),
    "which is the capital": lambda w: len(w.homes) == len(w.settled("capital")) == 2,
    "along a single (road|cable line|pipeline)": lambda w, line: (
        strung(w) and set(homes(w)) <= w.named(line.replace(" ", "-"))[0]
    ),
    "half of them in the capital": capital_share(0.49, 0.52),
    "A dozen towns": lambda w: len(w.homes) == 12 and not w.settled("city", "village"),
    "The one real city": lambda w: not w.settled("city") and w.homes[0]["people"] > 2 * w.homes[1]["people"],
    "widely scattered|The provinces differ": lambda w: w.seas > 8 or w.span(homes(w)) > 70,
    r"capital has been moved (twice|three times)": lambda w, times: (
        sum(each["name"].startswith("Old ") for each in w.homes) >= NUMBERS[times]
    ),
    "ruins of its own|The last inhabitants left|only attempt at settlement": lambda w: w.settled("ruin"),
    "numbers instead of names": lambda w: all(re.fullmatch(r"Town \w+", each["name"]) for each in w.homes),
    "one well-kept corner": lambda w: w.span(homes(w)) < 65,
    "A chain of cities": strung,
    "holds a third of the population": capital_share(0.32, 0.35),
    "grown into one another": lambda w: sum(w.degrees(a, b) < 6 for a, b in combinations(homes(w), 2)) >= 3,
    "stacked in arcologies": dwelling("arcologies"),
    "live in tunnels|sealed and buried": dwelling("tunnels"),
    "live under domes": dwelling("domes"),
    "live on rafts|lives afloat": lambda w: all(each["dwelling"] == "afloat" for each in w.homes),
    "the deep wells|its cistern": lambda w: re.search("Wells|Deep|Cistern", w.homes[1]["name"]),
    "sunward and darkward|along the twilight band|edge of the dark side": in_twilight,
    "unmoving sun stands above|shutter their windows": lambda w: all(w.sun(at) > 0 for at in homes(w)),
    "of the first landing": capital_share(0.55, 1),
    "a handful of villages": lambda w: len(w.settled(*HOMES)) == 5 == len(w.settled("village")) + 1,
    "an old town and a new town": lambda w: len(w.homes) == 2 and w.degrees(*homes(w)) < 6,
    "survey marker|graves|ribs of a wrecked|cairn|emergency shelter|Drill holes in|crate of farm|"
    "instrument station|"
    "target markers|cut in the rock|Stripping an old wreck|got down safely": has("relic"),
    "both halves have split again": lambda w: len(w.surface["nations"]) == 4,
    "Each settlement is sovereign": lambda w: (
        {each["seat"] for each in w.surface["nations"]} >= {each["name"] for each in w.homes}
    ),
    r"split among (\w+) factions": lambda w, number: len(w.surface["nations"]) == NUMBERS[number],
    "Borders are many": lambda w: len(w.surface["nations"]) >= 8,
    "A single small mine": lambda w: len(w.settled("mine")) == 1,
    "Slag heaps": has("slag-heaps"),
    "Nearly everyone works at the port": lambda w: (
        sum(
            each["people"]
            for each in w.homes
            if w.degrees(each["cell"], w.settled("starport")[0]["cell"]) < 11
        )
        > 0.75 * w.place["people"]
    ),
}


def broken_claims(world):
    """Yield the words of each claim of the description that the surface does not bear out."""
    for pattern, holds in RULES.items():
        if found := re.search(pattern, world.place["description"] or ""):
            words = [each.lower() for each in found.groups() if each]
            if not holds(world, *words):
                yield found[0]
