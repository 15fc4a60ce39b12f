"""Every fact of a chart, in the order that they are made. `row.py` explains the columns."""

from typing import Any, Literal

from msgspec import Struct

from pipeline import value_types as typed
from pipeline.facts import parts
from pipeline.facts.history import HISTORY_FACTS, WORLD_HISTORY_FACTS
from pipeline.facts.row import ANYWHERE, EVERYTHING, Fact, Reach
from pipeline.facts.visits import VISIT_FACTS, VISITS_OF_A_WORLD
from pipeline.model.chart import Label, Metadata, Polity, Route, Sector, TradePair
from pipeline.model.places import Place
from pipeline.model.system import Climate, System, TravelZone
from pipeline.settings import Name
from pipeline.sky import depth, systems
from pipeline.sky.entries import BodyEdits, StarEdits
from pipeline.uwp import DIGIT_INDEX

_MAIN_WORLD = "pipeline.sky.worlds"
_PUBLIC = (EVERYTHING,)
_SHOWN_ANYWHERE = (ANYWHERE,)
_WITH_PLACES = ("places", "surfaces")
_FOR_PROSE = ("uwp", "climate", "zone", "pbg", "trade_codes", "stars", "bodies")


def _uwp_digit(key: str, entered_as: Any, name: str | None = None, title: str | None = None) -> Fact:
    """Return the row of one digit of the UWP. `key` is what a campaign file calls it."""
    return Fact(
        name or key,
        part_of="uwp",
        digit=DIGIT_INDEX[key],
        shown_by=("uwp", key),
        entered_as=entered_as,
        title=title,
        brings=() if key == "port" else ("trade_codes",),
    )


# fmt: off
SYSTEM_FACTS = (
    Fact("place", "pipeline.sky.density", shown_by=_SHOWN_ANYWHERE, dice="presence"),
    Fact("name", "pipeline.sky.names", reroll="name", shown_by=("name",), reach=Reach.NEARBY,
         entered_as=Name),

    # The main world
    Fact("uwp", _MAIN_WORLD, reroll="world", shown_by=("uwp", *DIGIT_INDEX), dice="world",
         reach=Reach.NEARBY, entered_as=typed.Uwp, censor=parts.known_uwp),
    _uwp_digit("port", Literal["A", "B", "C", "D", "E", "X"], title="starport"),
    _uwp_digit("size", typed.Digit),
    _uwp_digit("atmosphere", typed.Digit),
    _uwp_digit("hydrographics", typed.Hydrographics),
    _uwp_digit("population", typed.Digit),
    _uwp_digit("government", typed.Digit),
    _uwp_digit("law", typed.HighDigit, title="law level"),
    _uwp_digit("tech", typed.HighDigit, name="tech_level"),
    Fact("inhabited", part_of="uwp", value=parts.inhabited, shown_by=("uwp", "population")),
    Fact("fitting_codes", part_of="uwp", value=parts.fitting_codes, shown_by=("uwp",)),
    Fact("climate", _MAIN_WORLD, reroll="world", shown_by=("uwp",), reach=Reach.NEARBY, entered_as=Climate),
    Fact("zone", systems.zone, reroll="world", shown_by=("zone",), dice="zone", entered_as=TravelZone),
    Fact("bases", _MAIN_WORLD, reroll="world", shown_by=("bases",), dice="bases",
         reach=Reach.NEARBY, entered_as=tuple[str, ...], censor=parts.known_bases),
    Fact("public_bases", part_of="bases", value=parts.public_bases, shown_by=("bases",)),
    Fact("pbg", systems.pbg, reroll="world", shown_by=("pbg", "bodies"), dice="pbg",
         entered_as=typed.Pbg, censor=parts.known_pbg, is_blank=systems.lacks_pbg),
    Fact("population_multiplier", part_of="pbg", digit=0, shown_by=("pbg",)),
    Fact("belts", part_of="pbg", digit=1, shown_by=("pbg", "bodies")),
    Fact("gas_giants", part_of="pbg", digit=2, shown_by=("pbg", "bodies")),
    Fact("gas_giant", reroll="world", shown_by=("pbg", "bodies"), reach=Reach.NEARBY,
         title="mark of a gas giant"),
    Fact("worlds", systems.worlds, reroll="world", shown_by=("pbg", "bodies"), dice="pbg",
         entered_as=typed.WorldCount, title="number of worlds"),
    Fact("tech", systems.tech, ("tech_level", "inhabited"), "world", ("uwp", "tech"), title="tech era"),
    Fact("trade_codes", systems.codes, ("fitting_codes",), "world", ("trade_codes", "uwp"),
         entered_as=tuple[typed.TradeCode, ...], censor=parts.known_trade_codes),
    Fact("ix", systems.ix, ("uwp", "bases"), shown_by=_PUBLIC,
         entered_as=typed.Importance, title="importance"),
    Fact("ex", systems.ex, ("uwp", "pbg", "ix"), shown_by=_PUBLIC, dice="extensions",
         entered_as=typed.Ex, title="economic extension", is_blank=systems.lacks_ex),
    Fact("cx", systems.cx, ("uwp", "ix"), shown_by=_PUBLIC, dice="extensions",
         entered_as=typed.Cx, title="cultural extension", is_blank=systems.lacks_cx),

    # The stars
    Fact("stars", systems.stars, reroll="stars", shown_by=_SHOWN_ANYWHERE, dice="stars",
         entered_as=StarEdits, is_blank=systems.lacks_stars, brings=("zones_au",)),
    Fact("zones_au", systems.zones_au, ("stars",), shown_by=_SHOWN_ANYWHERE, title="orbit zones"),

    # From the systems around it
    Fact("allegiance", "pipeline.polities", shown_by=("allegiance",), entered_as=typed.Code),
    Fact("owner", "pipeline.links.owners", reroll="world", shown_by=_PUBLIC, reach=Reach.NEARBY,
         entered_as=str),

    # The details
    Fact("bodies", systems.bodies,
         ("size", "atmosphere", "hydrographics", "climate", "belts", "gas_giants", "worlds", "stars"),
         "bodies", ("bodies",), "details", dice="bodies",
         entered_as=BodyEdits, brings=("pbg", "worlds", "stars", "zones_au", "travel")),
    Fact("travel", systems.travel, ("port", "atmosphere", "hydrographics", "gas_giants", "stars", "bodies"),
         shown_by=("bodies",), need="details", title="travel times", comes_with="bodies"),
    Fact("oddities", systems.oddities, ("uwp", "climate", "stars", "bodies"),
         shown_by=("bodies",), need="details", entered_as=tuple[typed.Text, ...], comes_with="bodies"),
    Fact("description", systems.description, (*_FOR_PROSE, "public_bases"), "description", ("description",),
         "details", dice="description", entered_as=typed.Text),
    Fact("replaced_ground", "pipeline.overlay.ground", ("description",), need="details",
         reach=Reach.NEARBY, title="rolled ground"),
    Fact("hook", systems.hook, (*_FOR_PROSE, "bases"), "hook", need="details", dice="hook",
         reach=Reach.SYSTEM, entered_as=typed.Text),

    # Never rolled
    Fact("remarks", shown_by=_PUBLIC, reach=Reach.NEARBY, entered_as=tuple[Name, ...]),
    Fact("nobility", shown_by=_PUBLIC, reach=Reach.NEARBY, entered_as=typed.Nobility),
    Fact("note", shown_by=("note",), need="details", reach=Reach.SYSTEM, entered_as=typed.Text),
    Fact("secret", reach=Reach.SYSTEM, entered_as=typed.Text),
    Fact("secret_bases", reach=Reach.NEARBY, entered_as=tuple[str, ...]),
    Fact("hidden", entered_as=bool),
    Fact("verbatim", shown_by=("trade_codes",), censor=parts.known_verbatim,
         title="text kept from the imported file"),

    # Below the bodies
    Fact("depth_key", depth.depth_key, reroll="places", need="details", follows_bodies=True,
         title="key to its places and surfaces"),
    Fact("places", depth.places,
         ("name", "uwp", "pbg", "bases", "secret_bases", "stars", "bodies", "description", "depth_key"),
         shown_by=_WITH_PLACES, need="places", censor=parts.known_places, follows_bodies=True),
    Fact("surfaces", depth.surfaces, ("places",), shown_by=("surfaces",), need="surfaces",
         follows_bodies=True),
    Fact("animals", depth.animals, ("places", "surfaces"), need="surfaces", follows_bodies=True),
)

PLACE_FACTS = (
    *(Fact(name, "pipeline.sky.places", shown_by=_WITH_PLACES) for name in (
        "id", "kind", "name", "main", "moon_of", "uwp", "people", "au", "zone", "years", "orbit_km",
        "month_hours", "diameter_km", "gravity_g", "crust", "colour", "daylight", "locked", "day_hours",
        "tilt_degrees", "seasons", "temperature_k", "coldest_k", "hottest_k", "air", "fluid", "life",
        "facilities")),
    Fact("description", "pipeline.sky.places", shown_by=_WITH_PLACES, reach=Reach.SYSTEM,
         entered_as=typed.Text),
    Fact("note", shown_by=("note",), reach=Reach.SYSTEM, entered_as=typed.Text),
    Fact("secret_sites", "pipeline.sky.places"),
    Fact("secret", reach=Reach.SYSTEM, entered_as=typed.Text, title="referee's secret"),
    Fact("hidden"),
)

POLITY_FACTS = (
    Fact("id", "pipeline.polities"),
    Fact("code", "pipeline.polities", shown_by=("allegiance",)),
    Fact("name", "pipeline.polities", shown_by=("allegiance",)),
    Fact("capital", "pipeline.polities", shown_by=("allegiance",)),
    Fact("government", "pipeline.polities", shown_by=("allegiance",)),
    Fact("colour", "pipeline.polities", shown_by=("allegiance",)),
    Fact("standard", shown_by=("allegiance",), title="standard name"),
    Fact("hexes", "pipeline.polities", shown_by=("allegiance",)),
    Fact("beyond", "pipeline.polities", shown_by=("allegiance",), title="territory past the chart's edge"),
    Fact("contested", shown_by=("relations",), title="contested hexes"),
    Fact("note", shown_by=("note",), entered_as=typed.Text),
    Fact("secret", entered_as=typed.Text),
    Fact("borders", shown_by=_PUBLIC, title="drawn border"),
    Fact("hidden"),
    Fact("hidden_hexes", "pipeline.polities", title="secret territory"),
    Fact("apparent_hexes", "pipeline.polities", title="apparent territory"),
    Fact("apparent_beyond", "pipeline.polities", title="apparent territory past the chart's edge"),
)

ROUTE_FACTS = (
    *(Fact(name, "pipeline.links", shown_by=("routes",))
      for name in ("kind", "start", "end", "credits", "tons", "passengers")),
    Fact("allegiance", "pipeline.links", shown_by=("allegiance",)),
    Fact("attributes", shown_by=("routes",), title="look"),
    Fact("style", shown_by=("routes",)),
    Fact("hidden"),
)

TRADE_FACTS = tuple(
    Fact(name, "pipeline.links", shown_by=("routes",))
    for name in ("start", "end", "parsecs", "btn", "credits", "tons", "passengers")
)

LABEL_FACTS = (
    *(Fact(name, shown_by=_SHOWN_ANYWHERE) for name in ("place", "text", "attributes")),
    Fact("hidden"),
)

METADATA_FACTS = (
    *(Fact(name, shown_by=_SHOWN_ANYWHERE) for name in ("abbreviation", "attributes", "elements")),
    Fact("comments"),  # they may hold anything
)

CHART_FACTS = (
    Fact("name", "pipeline.overlay.titles", shown_by=_SHOWN_ANYWHERE),
    Fact("at", shown_by=_SHOWN_ANYWHERE, title="position"),
    Fact("slug", shown_by=_SHOWN_ANYWHERE),
    Fact("places", shown_by=_SHOWN_ANYWHERE),
    Fact("jump", shown_by=_SHOWN_ANYWHERE, title="jump of the graph"),
    Fact("edition", shown_by=_SHOWN_ANYWHERE),
    Fact("subsectors", "pipeline.overlay.titles", shown_by=_SHOWN_ANYWHERE),
    Fact("neighbours", "pipeline.overlay.titles", shown_by=_SHOWN_ANYWHERE,
         title="names of the subsectors next door"),
    Fact("metadata", shown_by=_SHOWN_ANYWHERE, title="credits, comments or other metadata"),
    Fact("abbreviations", "pipeline.overlay.titles", shown_by=_SHOWN_ANYWHERE,
         title="abbreviations of the owners' sectors"),
    Fact("rerolls", title="reroll counts"),
    Fact("systems", "pipeline.overlay", shown_by=_SHOWN_ANYWHERE),
    Fact("polities", "pipeline.polities", shown_by=("allegiance",)),
    Fact("routes", "pipeline.links", shown_by=("routes",), need="routes"),
    Fact("trade", "pipeline.links", shown_by=("routes",), need="routes"),
    Fact("labels", shown_by=_SHOWN_ANYWHERE),
    Fact("markets", "pipeline.sky.markets", shown_by=_PUBLIC, need="markets"),
    Fact("voyage", "pipeline.charting", shown_by=_PUBLIC, need="voyage"),
    Fact("visits", "pipeline.visits", shown_by=_PUBLIC, need="visits"),
    Fact("far_names", "pipeline.charting", shown_by=("name",), need="far-names"),
    # These read other sectors' names, UWPs, zones and gas giants, so none of those may be Reach.SYSTEM.
    Fact("far_places", "pipeline.charting", shown_by=_SHOWN_ANYWHERE, need="far-systems"),
    Fact("far_systems", "pipeline.charting", shown_by=_SHOWN_ANYWHERE, need="far-systems"),
    Fact("history", "pipeline.history", shown_by=_SHOWN_ANYWHERE, need="history"),
    Fact("years_ago", shown_by=_SHOWN_ANYWHERE),
)
# fmt: on

# A value of any other type, such as a star or a body, is one fact, and is shown or withheld whole.
FACTS: dict[type[Struct], dict[str, Fact]] = {
    model: {fact.name: fact for fact in rows}
    for model, rows in (
        (System, SYSTEM_FACTS),
        (Place, PLACE_FACTS),
        (Polity, POLITY_FACTS),
        (Route, ROUTE_FACTS),
        (TradePair, TRADE_FACTS),
        (Label, LABEL_FACTS),
        (Metadata, METADATA_FACTS),
        (Sector, CHART_FACTS),
    )
} | {model: {fact.name: fact for fact in rows} for model, rows in HISTORY_FACTS + VISIT_FACTS}
_ROWS = [fact for rows in FACTS.values() for fact in rows.values()]

# All that a [[world]] entry can set or reroll.
WORLD_FACTS = (*SYSTEM_FACTS, *WORLD_HISTORY_FACTS, VISITS_OF_A_WORLD)
REROLL_PARTS = tuple(dict.fromkeys(fact.reroll for fact in WORLD_FACTS if fact.reroll))
KNOWN_FIELDS = tuple(
    dict.fromkeys(field for fact in _ROWS for field in fact.shown_by if field not in (ANYWHERE, EVERYTHING))
)
PROSE_KEYS = frozenset(fact.name for fact in _ROWS if fact.is_prose)
