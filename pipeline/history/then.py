"""A chart as it was some years ago."""

from msgspec.structs import replace

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.hexes import Position
from pipeline.history.inputs import LEAST_COLONY, has_past_at
from pipeline.history.settlement import OLDEST_OUTPOST
from pipeline.model.chart import Chart, Polity
from pipeline.model.history import History
from pipeline.model.past_borders import REACH, PastBorders
from pipeline.model.system import NON_ALIGNED, System, is_aligned
from pipeline.trade_codes import trade_codes
from pipeline.uwp import DIGIT_INDEX, Profile

MARGIN = REACH + 1  # how far round a chart its history must be known, for the borders on its rim
_TECH_WITHOUT_CODE = 9  # neither low nor high, so that no trade code follows from it


def as_it_was(chart: Chart, wider: Chart, campaign: Campaign) -> Chart:
    """Return the chart with the settlements, allegiances, borders, zones and owners of its past year.

    `wider` has the history of the chart and of `MARGIN` parsecs round it. A world that was already settled
    keeps its profile of today, since no other is known.
    """
    history, years_ago = wider.history or History(), campaign.years_ago
    then = history.allegiances(years_ago)
    systems = tuple(_system(each, history, then.get(each.place), campaign) for each in chart.systems)
    inside, rim = set(chart.places), hexes.rim(chart.places)
    territory: dict[str, list[Position]] = {}
    for position, code in sorted(PastBorders(wider).holders(inside | rim, years_ago).items()):
        territory.setdefault(code, []).append(position)
    polities = []
    for code in sorted({*territory, *(each.allegiance or "" for each in systems)} & history.by_code.keys()):
        record, held = history.by_code[code], territory.get(code, [])
        today = next((each for each in chart.polities if each.code == code and not each.hidden), None)
        polity = Polity(
            code,
            record.name,
            record.capital if record.capital and then.get(record.capital, code) == code else None,
            record.government,
            record.colour,
            hexes=tuple(each for each in held if each in inside),
            beyond=tuple(each for each in held if each in rim),
            id=today.id if today else None,
        )
        if not record.hidden and (polity.hexes or any(each.allegiance == code for each in systems)):
            polities.append(polity)
    routes = tuple(
        route
        for route in chart.routes
        if route.allegiance and then.get(route.start) == then.get(route.end) == route.allegiance
    )
    return replace(
        chart,
        systems=systems,
        polities=tuple(polities),
        routes=routes,
        trade=(),
        markets=(),
        history=chart.history and replace(chart.history, contested=()),
        voyage=None,
        years_ago=years_ago,
    )


def _system(system: System, history: History, code: str | None, campaign: Campaign) -> System:
    world, years_ago = history.by_position[system.place], campaign.years_ago
    world_rules, has_past = campaign.settings.worlds.rules, has_past_at(campaign, system.place)
    later = {each.kind for each in history.events_at(system.place) if each.years_ago < years_ago}
    if not system.hidden and (code or is_aligned(system.allegiance)):
        system = replace(system, allegiance=code or NON_ALIGNED)
    if has_past and world.joined is not None and world.joined < years_ago:
        later.add("base")  # a navy comes no sooner than its polity, even where no event tells of it
    system = replace(
        _without_zone(system, world_rules) if "zone" in later else system,
        owner=None if "capture" in later else system.owner,
        bases=tuple(each for each in system.bases if each != "naval" or "base" not in later),
        description=None,
        hook=None,
    )
    if not (profile := system.profile):
        return system
    since = world.settled
    if since is None and has_past and not profile.population and not system.hidden:
        # Nothing dates the port and bases of an empty world. They are as old as its flag, or as an outpost.
        since = max(OLDEST_OUTPOST, world.joined or 0)
    if since is not None and since < years_ago:
        profile = profile._replace(port="X", population=0, government=0, law=0, tech=0)
        system = replace(_with_profile(system, profile, world_rules), bases=(), secret_bases=())
    if (colony := history.lost_colony_years(system.place)) and colony[0] >= years_ago > colony[1]:
        return _with_lost_colony(system, profile, world_rules)
    return system


def _without_zone(system: System, world_rules: str) -> System:
    """Return the system as a green zone, and without the trade codes that some rule sets give to others."""
    if not (profile := system.profile):
        return system
    now, then = (set(trade_codes(profile, world_rules, zone)) for zone in (system.zone, "green"))
    codes = tuple(each for each in system.trade_codes if each not in now - then)
    return replace(system, zone="green", trade_codes=codes)


def _with_lost_colony(system: System, profile: Profile, world_rules: str) -> System:
    """Return an empty world with the small colony that it once had, of which only the size is known."""
    colony = profile._replace(population=LEAST_COLONY, government=0, law=0, tech=_TECH_WITHOUT_CODE)
    system = _with_profile(system, colony, world_rules)
    return replace(system, uwp=f"{system.uwp[: DIGIT_INDEX['government']]}??-?", pbg=f"?{system.pbg[1:]}")


def _with_profile(system: System, profile: Profile, world_rules: str) -> System:
    """Return the system with this profile and its trade codes, and without what followed from today's."""
    return replace(
        system,
        uwp=str(profile),
        pbg=f"0{system.pbg[1:]}",
        trade_codes=trade_codes(profile, world_rules, system.zone),
        **dict.fromkeys(("owner", "tech", "ix", "ex", "cx", "nobility")),
        **dict.fromkeys(("remarks", "oddities", "places"), ()),
        verbatim={},
    )
