"""Every kind of secret that a campaign file can hold, each made at random for a given chart."""

from pipeline import hexes
from tests.referee import entry

WORD = "Xyzzy"


class Secrets:
    """Each method not named `take...` returns the entries of one secret. No two secrets share a hex."""

    def __init__(self, rng, chart, spoken_for=()):
        self.rng, self.chart = rng, chart
        free = [each for each in chart.places if each not in spoken_for]
        rng.shuffle(free)
        self.worlds = [each for each in free if each in chart.by_place]
        self.empty = [each for each in free if each not in chart.by_place]
        self.codes = [polity.code for polity in chart.polities] or ["Qq"]

    def take(self, hexes_left):
        return hexes.address(hexes_left.pop())

    def words(self):
        return entry("world", hex=self.take(self.worlds), secret=f"{WORD} rules.", hook=f"{WORD} calls.")

    def hook_reroll(self):
        return entry("world", hex=self.take(self.worlds)) + "reroll = {hook = 3}\n"

    def secret_bases(self):
        bases = self.rng.sample(["naval", "scout", "military", "depot", "way-station"], 2)
        return entry("world", hex=self.take(self.worlds), secret_bases=bases)

    def pirates(self):
        """Beside a naval base if there is one, where they would add to the world's importance."""
        self.worlds.sort(key=lambda each: self.chart.by_place[each].bases == ("naval",))
        system = self.chart.by_place[self.worlds.pop()]
        return entry("world", hex=system.address, bases=sorted({*system.bases, "pirate"}))

    def hidden_port(self, **more):
        """A world that would draw routes and trade, and own its neighbours."""
        keys = {"hex": self.take(self.empty), "name": WORD, "uwp": "A867A49-F", "zone": "green"}
        return entry("world", **keys | more, hidden=True)

    def hidden_member(self):
        return self.hidden_port(allegiance=self.rng.choice([*self.codes, "Na", "X1"]))

    def hidden_capital(self):
        capital, outlying = self.take(self.empty), self.take(self.empty)
        polity = entry("polity", code="X2", name=f"{WORD} Cabal", capital=capital, worlds=[outlying])
        return polity + self.hidden_port(hex=capital)

    def hidden_polity(self, code="X3"):
        held = [self.take(each) for each in (self.worlds, self.worlds, self.empty)]
        return entry("polity", code=code, name=f"{WORD} Ring", capital=held[0], worlds=held, hidden=True)

    def hidden_polity_with_a_rolled_code(self):
        return self.hidden_polity(self.rng.choice([each for each in self.codes if each != "Zq"] or ["X4"]))

    def secret_allegiance(self):
        polity = entry("polity", code="X5", name=f"{WORD} Pact", hidden=True)
        return polity + entry("world", hex=self.take(self.worlds), allegiance="X5")

    def hidden_route(self):
        start = self.worlds.pop()
        end = self.rng.choice([each for each in hexes.within(start, 4)[1:] if each in self.chart.by_place])
        ends = {"from": hexes.address(start), "to": hexes.address(end)}
        return entry("route", **ends, kind=self.rng.choice(["trade", "communication"]), hidden=True)

    def hidden_twin_of_a_route(self):
        if not (rolled := [each for each in self.chart.routes if each.allegiance or each.credits]):
            return self.hidden_route()
        route = self.rng.choice(rolled)
        ends = {"from": hexes.address(route.start), "to": hexes.address(route.end)}
        return entry("route", **ends, kind=route.kind, hidden=True)

    def route_to_a_hidden_system(self):
        start = self.empty.pop()
        end = next(each for each in hexes.within(start, 6) if each in self.chart.by_place)
        ends = {"from": hexes.address(start), "to": hexes.address(end)}
        return entry("route", **ends) + self.hidden_port(hex=hexes.address(start))

    def hidden_event(self):
        return entry("event", hex=self.take(self.worlds), years_ago=40, text=f"{WORD} came.", hidden=True)

    def past_of_a_hidden_system(self):
        address = self.take(self.empty)
        world = self.hidden_port(hex=address, settled=5000, zone="red", zone_reason=f"{WORD} bites.")
        return world + entry("event", hex=address, years_ago=9, polity="Zq", text=f"{WORD} woke.")

    def truths(self):
        polity = entry("polity", code="Zq", secret=f"{WORD} pays.")
        return polity + entry("world", hex=self.take(self.worlds), zone_secret=f"{WORD} lies.")

    def past_of_a_hidden_polity(self):
        keys = f'founded = 900\nruler = "{WORD}"\nhistory = true\nrelations = {{Zq = "war"}}\n'
        claim = f'contested = ["{self.take(self.worlds)}"]\n'
        return self.hidden_polity("X6") + keys + claim + entry("event", polity="X6", years_ago=5, text=WORD)

    def hidden_label(self):
        return entry("label", hex=self.take(self.empty), text=f"{WORD} Gap", hidden=True)

    def take_place(self, is_wanted=lambda place: True):
        """The address of a place that is no main world, or None where an import has no bodies."""
        for position in reversed(self.worlds):
            system = self.chart.by_place[position]
            if places := [each for each in system.places if not each.main and is_wanted(each)]:
                self.worlds.remove(position)
                return f"{system.address}/{self.rng.choice(places).id}"
        return None

    def place_secrets(self):
        if not (at := self.take_place()):
            return ""
        sites = f'secret_sites = [{{kind = "vault", text = "{WORD} sleeps."}}]\n'
        return (
            entry("place", at=at, secret=f"{WORD} digs.")
            + sites
            + "reroll = {secret_sites = 2, animals = 1}\n"
        )

    def hidden_place(self):
        if not (at := self.take_place(lambda place: place.is_solid and not place.people)):
            return ""
        keys = {"name": WORD, "uwp": "F867566-C", "temperature_k": 290, "tilt_degrees": 70, "note": WORD}
        city = f'[[place.settlement]]\nname = "capital"\nrename = "{WORD} City"\n'
        return entry("place", at=at, **keys, hidden=True) + "reroll = 1\n" + city


KINDS = [
    name for name, value in vars(Secrets).items() if callable(value) and not name.startswith(("_", "take"))
]
