"""Who lives on a place: the main world's port and bases, and elsewhere the outposts that it can support."""

from msgspec.structs import replace

from pipeline.dice import Dice
from pipeline.model.places import Facility, FacilityKind, Place
from pipeline.sky.places.context import Context, given_or
from pipeline.sky.places.entries import PlaceEdit
from pipeline.sky.places.figures import figures
from pipeline.sky.places.nature import CORROSIVE, INSIDIOUS
from pipeline.uwp import CAPTIVE_GOVERNMENT, Profile, parse_profile

_NEIGHBOUR_TECH, _PLANET_TECH, _FAR_TECH, _HOT_TECH = 7, 8, 10, 11
_AIR_TECH = {CORROSIVE: 9, INSIDIOUS: 10}
_FAR_AU = 30
_HOT_K, _DEADLY_K = 450, 750
_CRUSHING_G = 1.5
_GLASSHOUSE_K = range(140, 341)  # where there is light enough for crops under cover, and not too much
_LEAST_POPULATION = 3  # tens or hundreds of people keep together
_DIGITS_FEWER = 2  # than the main world has, at the least
_MOST_PEOPLE = 10**18  # an import's digit may ask for more than 64 bits can count
_ANARCHY = 0
_BEST_SPACEPORT = {"D": "G", "E": "H", "X": "H"}  # by the starport
_SPACEPORT_RANKS = "HGF"


def with_main_facilities(place: Place, context: Context) -> Place:
    """Return the main world with its people, its starport and its public bases."""
    system, world = context.system, context.world

    def named(kind: FacilityKind, title: str) -> Facility:
        return Facility(kind, f"{system.name} {title}" if system.name else title)

    found = [] if world.port == "X" else [named("starport", "Down" if place.is_solid else "Docks")]
    if world.port in "AB" and world.tech >= _PLANET_TECH and place.is_solid:
        modifier = 3 * (world.port == "A")
        if context.dice("people").consult(context.tables["highport"], class_a=modifier) == "yes":
            found.append(named("highport", "Highport"))
    found += [named(*figures().bases[base]) for base in system.bases if base in figures().bases]
    if (entered := context.edit.facilities) is not None:
        found = [
            Facility(each.kind, each.name or named(each.kind, _title(each.kind)).name, each.people or 0)
            for each in entered
        ]
    return replace(place, people=min(system.fewest_people, _MOST_PEOPLE), facilities=tuple(found))


def with_people(place: Place, context: Context, spare_name: str) -> Place:
    """Return any other place with its people, if any. An inhabited place with no name takes `spare_name`."""
    dice, edit = context.dice("people"), context.edit
    people = _given_people(edit, dice)
    if people == 0 or (people is None and not edit.facilities and not _is_settled(place, context, dice)):
        facilities = _entered_facilities(place.name or spare_name, 0, context, dice)
        return replace(place, uwp=edit.uwp or place.uwp, facilities=facilities)
    use = edit.facilities[0].kind if edit.facilities else _use(place, context, dice, people)
    people = people or _head_count(use, place, context.world, dice) + edit.housed
    name = place.name or spare_name
    facilities = _entered_facilities(name, people, context, dice)
    if edit.facilities is None:
        facilities = _facilities(use, name, people, place, dice)
    profile = place.profile and _society(place.profile, use, people, place, context, dice)
    return replace(
        place, name=name, people=people, facilities=facilities, uwp=edit.uwp or (profile and str(profile))
    )


def _given_people(edit: PlaceEdit, dice: Dice) -> int | None:
    """Return the head count that follows from an entry, or None if it is left to the dice."""
    if edit.people is not None:
        return edit.people
    is_counted = edit.facilities is not None and all(each.people is not None for each in edit.facilities)
    if (given := edit.uwp and parse_profile(edit.uwp)) and not (is_counted and edit.housed):
        return given.population and max(dice.number("multiplier", 9) * 10**given.population, edit.housed)
    return edit.housed if is_counted else None


def _needed_tech(place: Place, context: Context) -> int:
    """The least tech level at which the main world can reach the place, and keep people alive there."""
    main = context.main_body
    needs = [_NEIGHBOUR_TECH if _is_neighbour(place, context) else _PLANET_TECH]
    if context.body.around != main.around or abs(place.au - main.au) > _FAR_AU:
        needs.append(_FAR_TECH)
    if place.temperature_k > _HOT_K:
        needs.append(_HOT_TECH)
    if profile := place.profile:
        needs.append(_AIR_TECH.get(profile.atmosphere, 0))
    return max(needs)


def _is_neighbour(place: Place, context: Context) -> bool:
    """Whether it is the main world's moon, or the giant that the main world circles, or a moon of that."""
    return context.body.id in (context.main_body.id, context.main_body.moon_of)


def _is_settled(place: Place, context: Context, dice: Dice) -> bool:
    world = context.world
    unbearable = place.temperature_k > _DEADLY_K or (place.is_solid and (place.gravity_g or 0) > _CRUSHING_G)
    unworked = place.kind == "belt" and context.claims.belts_unworked
    if (
        unbearable
        or unworked
        or world.population < _LEAST_POPULATION
        or world.tech < _needed_tech(place, context)
    ):
        return False
    profile = place.profile
    settled = dice.consult(
        context.tables["place_settled"],
        population=(min(world.population, 12) - 5) // 2,
        tech=(min(world.tech, 16) - 9) // 3,
        starport={"A": 1, "E": -1, "X": -3}.get(world.port, 0),
        nearness=3 * _is_neighbour(place, context),
        belt=3 * (place.kind == "belt"),
        air=5 * bool(profile and 4 <= profile.atmosphere <= 9),
        heat=-2 * (place.temperature_k > _HOT_K),
    )
    return bool(settled == "yes")


def _use(place: Place, context: Context, dice: Dice, people: int | None) -> FacilityKind:
    """What the dice give, as far as the main world, the light and any given number of `people` allow."""
    table = {"gas-giant": "gas_giant_use", "belt": "belt_use"}.get(place.kind, "barren_world_use")
    use: FacilityKind = dice.consult(
        context.tables["living_world_use" if place.life == "abundant" else table]
    )
    plainest: FacilityKind = "fuel-station" if place.kind == "gas-giant" else "mine"
    if use == "farm" and not (place.is_lit and place.temperature_k in _GLASSHOUSE_K):
        use = dice.ruled(use, plainest, "crops would not grow there")
    fewest, most = figures().uses[use].digits
    if people is None and context.world.population < figures().uses[use].needs:
        return dice.ruled(use, plainest, "the main world has too few people for that")
    if people is not None and not fewest <= population_digit(people) <= most:
        return dice.ruled(
            use, "colony" if population_digit(people) > most else plainest, "that suits the given people"
        )
    return use


def _head_count(use: FacilityKind, place: Place, world: Profile, dice: Dice) -> int:
    fewest, most = figures().uses.get(use, figures().uses["mine"]).digits
    most = max(fewest, min(most + (place.life == "abundant"), world.population - _DIGITS_FEWER))
    digit = fewest + dice.number("population", most - fewest + 1) - 1
    return int(dice.number("multiplier", 9) * 10**digit)


def population_digit(people: int) -> int:
    """Return the UWP's digit. A handful of people count as tens, since 0 is for nobody."""
    return people and max(1, len(str(people)) - 1)


def _facilities(use: FacilityKind, name: str, people: int, place: Place, dice: Dice) -> tuple[Facility, ...]:
    """A colony has a second facility, where a tenth or a hundredth of its people work."""
    if use != "colony" or place.kind == "gas-giant":
        return (Facility(use, _facility_name(use, name, dice), people),)
    others: list[FacilityKind] = ["farm" if place.life == "abundant" else "mine", "research-station"]
    second = dice.choose("second facility", others)
    staff = min(
        people // (100 if second == "research-station" else 10), 9 * 10 ** figures().uses[second].digits[1]
    )
    return (
        Facility(use, _facility_name(use, name, dice), people - staff),
        Facility(second, _facility_name(second, name, dice), staff),
    )


def _entered_facilities(name: str, people: int, context: Context, dice: Dice) -> tuple[Facility, ...]:
    """The first that is given no people has all those who are left over."""
    left = people - context.edit.housed
    facilities = []
    for each in context.edit.facilities or ():
        title = each.name or _facility_name(each.kind, name, dice)
        facilities.append(Facility(each.kind, title, given_or(each.people, left)))
        left = left if each.people is not None else 0
    return tuple(facilities)


def _facility_name(kind: FacilityKind, name: str, dice: Dice) -> str:
    use = figures().uses.get(kind)
    shape = (
        use.names[dice.number(f"name of the {kind}", len(use.names)) - 1] if use else f"{{}} {_title(kind)}"
    )
    return shape.format(name)


def _title(kind: FacilityKind) -> str:
    return kind.replace("-", " ").title()


def _society(
    nature: Profile, use: FacilityKind, people: int, place: Place, context: Context, dice: Dice
) -> Profile:
    world, tables = context.world, context.tables
    is_official = use not in ("colony", "farm", "mine", "fuel-station")
    table = tables["colony_government" if use in ("colony", "farm") else "station_government"]
    government = CAPTIVE_GOVERNMENT if is_official else dice.consult(table)
    law = {CAPTIVE_GOVERNMENT: world.law, _ANARCHY: 0}.get(government)
    if law is None:
        law = min(max(dice.roll("law", 1, base=-4, main_world=world.law), 0), 20)
    port = dice.consult(tables["spaceport"], population=population_digit(people))
    best = min(port, _BEST_SPACEPORT.get(world.port, port), key=_SPACEPORT_RANKS.index)
    return nature._replace(
        port=dice.ruled(port, best, "a spaceport is no better than the starport"),
        population=population_digit(people),
        government=government,
        law=law,
        tech=max(world.tech - (not is_official), _needed_tech(place, context)),
    )
