"""The dossier of one place, and the table of a system's places."""

from collections.abc import Iterator

from exporters.dossier.animals import fauna_sections
from exporters.dossier.figures import FREEZING_K, celsius, counted, figure, large, period
from exporters.dossier.key import LABELS, meaning
from exporters.dossier.parts import Dossier, Item, Section, paragraphs_of, table_of, without_empty
from pipeline.model.geodesic import CELLS, cell_label
from pipeline.model.places import Air, Place
from pipeline.model.surface import Surface
from pipeline.model.system import System
from pipeline.uwp import DIGIT_INDEX
from pipeline.wording import joined_with_and

_KIND_NAMES = {
    "terrestrial": "rocky planet",
    "dwarf": "dwarf planet",
    "ice": "ice planet",
    "gas-giant": "gas giant",
}
_LIFE = {"none": "None", "microbes": "Microbes only", "abundant": "Plants and animals"}
_DAYLIGHT = {"faint": "Faint, from a dead or failed star", "none": "None"}
_SUMMARY_COLUMNS = "Place", "Kind", "UWP", "Day", "Temp.", "People", "Facilities"


def place_dossier(system: System, place: Place) -> Dossier:
    """Return all that is known of a place, with its surface and animals if the system holds them."""
    fauna = system.animals.get(place.id)
    facilities = [
        (each.name, _spaced(each.kind), large(each.people) if each.people else "")
        for each in place.facilities
    ]
    moons = [each for each in system.places if each.moon_of == place.id]
    sites = tuple(Item(_spaced(site.kind).capitalize(), site.text) for site in place.secret_sites)
    hidden = ("The players know only the bare body, and nothing of its people.",) if place.hidden else ()
    sections = (
        Section("description", "Description", paragraphs_of(place.description)),
        Section("note", "Note", paragraphs_of(place.note)),
        Section("orbit", "Orbit", items=tuple(_orbit_items(system, place))),
        Section("nature", "Conditions", items=tuple(_nature_items(place))),
        Section(
            "society",
            "People",
            items=tuple(_people_items(place)),
            table=table_of(("Facility", "Kind", "People"), facilities),
        ),
        Section("moons", "Moons", table=table_of(_SUMMARY_COLUMNS, [_summary_row(each) for each in moons])),
        *(_surface_sections(system.surface_of(place.id)) if place.id in system.surfaces else ()),
        *(fauna_sections(fauna) if fauna else ()),
        Section("secret_sites", "Secret sites", items=sites, referee_only=True),
        Section("secret", "Referee's secret", (*hidden, *paragraphs_of(place.secret)), referee_only=True),
    )
    subtitle = (
        place.uwp,
        kind_name(place),
        f"{system.address}/{place.id}",
        None if place.main else system.name,
    )
    return Dossier(place.title(system.title), " · ".join(filter(None, subtitle)), without_empty(sections))


def places_section(system: System) -> Section:
    """Return a row for each of the system's places."""
    return Section(
        "places", "Places", table=table_of(_SUMMARY_COLUMNS, [_summary_row(each) for each in system.places])
    )


def kind_name(place: Place) -> str:
    """Such as `rocky planet`, `moon of d` or `main world, a moon of d`."""
    kind = f"moon of {place.moon_of}" if place.moon_of else _KIND_NAMES.get(place.kind, place.kind)
    return f"main world, {'an' if kind.startswith('i') else 'a'} {kind}" if place.main else kind


def _summary_row(place: Place) -> tuple[str, ...]:
    return (
        f"{place.id} {place.name or ''}".rstrip(),
        kind_name(place),
        place.uwp or "",
        _hours(place.day_hours) if place.day_hours else "locked" if place.locked else "",
        celsius(place.temperature_k),
        large(place.people) if place.people else "",
        ", ".join(_spaced(each.kind) for each in place.facilities),
    )


def _orbit_items(system: System, place: Place) -> Iterator[Item]:
    if place.orbit_km and place.month_hours:
        planet = next(each for each in system.places if each.id == place.moon_of)
        circles = (
            f"{planet.title(system.title)}, at {large(place.orbit_km)} km, in {_hours(place.month_hours)}"
        )
        yield Item("Circles", circles)
    yield Item("Distance", f"{figure(place.au)} AU, in the {place.zone} zone")
    if place.years:
        yield Item("Year", period(place.years))
    if place.day_hours:
        yield Item(
            "Day", _hours(place.day_hours) + (", with one face always to its planet" if place.locked else "")
        )
    elif place.locked:
        yield Item("Day", "None: it keeps one face to its sun")
    if place.tilt_degrees is not None:
        yield Item(
            "Tilt",
            f"{place.tilt_degrees}°, with {'no' if place.seasons == 'none' else place.seasons} seasons",
        )
    yield Item("Daylight", _DAYLIGHT.get(place.daylight, place.daylight.capitalize()))


def _nature_items(place: Place) -> Iterator[Item]:
    if place.diameter_km and place.gravity_g:
        yield Item("Size", f"{place.diameter_km:,} km across, {figure(place.gravity_g)} g")
    look = " ".join(filter(None, (place.colour, place.crust)))
    if look:
        label = "Ground" if place.is_solid else "Made of" if place.kind == "belt" else "Clouds"
        yield Item(label, look[0].upper() + look[1:])
    extremes = f"from {celsius(place.coldest_k)} to {celsius(place.hottest_k)}"
    yield Item("Temperature", f"{celsius(place.temperature_k)} on average, {extremes}")
    if place.kind != "belt":
        yield Item("Air", _air(place.air) if place.air else "None; needs a vacc suit")
    if place.uwp and place.fluid:
        fluid = "ice" if place.fluid == "water" and place.hottest_k < FREEZING_K else place.fluid
        share = (meaning("hydrographics", place.uwp[3]) or "").partition(": ")[2]
        yield Item("Seas", f"{fluid.capitalize()}, on {share}")
    if place.is_solid:
        yield Item("Life", _LIFE[place.life])


def _air(air: Air) -> str:
    gases = joined_with_and(air.gases) or "gas"
    words = f"{figure(air.pressure_bar)} bar of {gases}" if air.pressure_bar else gases.capitalize()
    if air.taint:
        words += f", tainted with {air.taint}"
    if air.gear:
        return f"{words}; needs {'an' if air.gear[0] in 'aeiou' else 'a'} {air.gear}"
    return f"{words}; fit to breathe" if air.pressure_bar else words


def _people_items(place: Place) -> Iterator[Item]:
    yield Item("Population", f"About {large(place.people)}" if place.people else "Uninhabited")
    if not place.uwp:
        return
    port = place.uwp[0]
    words = meaning("port", port)
    yield Item("Starport" if place.main else "Spaceport", f"{port} – {words}" if words else port)
    for part in ("government", "law", "tech") if place.people else ():
        digit = place.uwp[DIGIT_INDEX[part]]
        yield Item(LABELS[part], f"{digit} – {meaning(part, digit)}")


def _surface_sections(surface: Surface) -> tuple[Section, ...]:
    settlements = [
        (
            each.name,
            each.kind,
            cell_label(each.cell),
            large(each.people) if each.people else "",
            "" if each.dwelling == "open" else each.dwelling,
        )
        for each in surface.settlements
    ]
    nations = [
        (each.name, each.seat or "", counted(len(each.cells), "hex", "hexes")) for each in surface.nations
    ]
    features = [(each.name, _spaced(each.kind), cell_label(each.cell)) for each in surface.features]
    scale = f"The map has {CELLS:,} hexes, each about {surface.hex_km:,} km across."
    return (
        Section("features", "Surface", (scale,), table=table_of(("Feature", "Kind", "Hex"), features)),
        Section(
            "settlements",
            "Settlements",
            table=table_of(("Settlement", "Kind", "Hex", "People", "Living"), settlements),
        ),
        Section("nations", "Nations", table=table_of(("Nation", "Seat", "Area"), nations)),
    )


def _hours(hours: float) -> str:
    return f"{figure(hours)} h" if hours < 100 else f"{figure(hours / 24)} d"


def _spaced(kind: str) -> str:
    return kind.replace("-", " ")
