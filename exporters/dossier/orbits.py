"""The stars, their zones, the bodies and the way in from the jump point."""

from collections.abc import Iterator

from exporters.dossier.figures import celsius, counted, duration, figure, large, period
from exporters.dossier.key import star_kind_name
from exporters.dossier.parts import Item, Section, table_of
from pipeline.model.bodies import Body, Travel, Trip
from pipeline.model.fuel import fuel_sources
from pipeline.model.hosts import family_of
from pipeline.model.stars import Star
from pipeline.model.system import System

_STAR_COLUMNS = "Star", "Kind", "Mass", "Light", "Radius", "Kelvin", "Orbit", "Period"
_BODY_COLUMNS = "Body", "Kind", "Circles", "AU", "Zone", "Year", "Size, km", "Mass", "g", "Temp.", "Notes"
_TRIP_COLUMNS = "From the jump point to", "km", "1 G", "2 G", "3 G", "4 G", "5 G", "6 G"
_FUEL_WORDS = {"starport": "at the starport", "water": "water on the main world"}


def stars_section(system: System) -> Section:
    measured = any(star.mass for star in system.stars)
    return Section(
        "stars",
        "Stars",
        ("Mass, light and radius are in Suns.",) if measured else (),
        table=table_of(_STAR_COLUMNS, [_star_row(system, star) for star in system.stars]),
    )


def _star_row(system: System, star: Star) -> tuple[str, ...]:
    kind = star_kind_name(star.kind)
    if star.colour and star.colour.lower() not in kind and star.kind != "nebula":
        kind = f"{kind}, {star.colour.lower()}"
    orbit = star.orbit
    return (
        system.designation(star),
        kind,
        *["" if value is None else figure(value) for value in (star.mass, star.luminosity, star.radius)],
        f"{star.temperature:,}" if star.temperature else "",
        f"{figure(orbit.au)} AU from {orbit.around}{', touching' if orbit.contact else ''}" if orbit else "",
        period(orbit.years) if orbit else "",
    )


def zones_section(system: System) -> Section:
    """Return the zones of the stars that the main world circles, or of the primary if those are unknown."""
    heading, zones = "Zones of the primary" if len(system.stars) > 1 else "Zones", system.zones_au
    around = system.main_body.around if system.main_body else ()
    if zones and around and around != (system.stars[0].id,):
        whose = f"star{'s' * (len(around) > 1)} {'+'.join(around)}"
        heading, zones = f"Zones of {whose}", family_of(system.stars).host(around).zones
    if not zones:
        return Section("zones", heading)
    if not zones.outer:
        return Section("zones", heading, ("With no light, every orbit is in the outer zone.",))
    hot, habitable, cold, outer = map(figure, (zones.hot, zones.habitable, zones.cold, zones.outer))
    items = (
        Item("Infernal", f"inside {hot} AU"),
        Item("Hot", f"{hot} to {habitable} AU"),
        Item("Habitable", f"{habitable} to {cold} AU (optimistically, {hot} to {outer} AU)"),
        Item("Cold", f"{cold} to {outer} AU"),
        Item("Outer", f"from {outer} AU"),
    )
    return Section("zones", heading, items=items)


def orbits_section(system: System) -> Section:
    counts = (system.worlds, "world"), (system.gas_giants, "gas giant"), (system.belts, "belt")
    known = [counted(count, noun) for count, noun in counts if count is not None]
    if system.gas_giants is None and system.has_gas_giant is not None:
        known.append("at least one gas giant" if system.has_gas_giant else "no gas giant")
    if not known:
        return Section("orbits", "Orbits")
    summary = (
        f"{known[0]}, with {' and '.join(known[1:])}" if system.worlds and known[1:] else " and ".join(known)
    )
    if system.uwp[1] == "0" and system.belts is not None:
        summary += " besides the main world"
    several = sum(star.kind != "nebula" for star in system.stars) > 1
    rows = [_body_row(system, body, several) for body in system.bodies]
    units = " Mass is in Earths." if rows else ""
    return Section(
        "orbits", "Orbits", (f"{summary.capitalize()}.{units}",), table=table_of(_BODY_COLUMNS, rows)
    )


def _body_name(system: System, body: Body) -> str:
    """Return the body's letter, and its name if it has one."""
    name = body.name or (body.main and system.name)
    return f"{body.id} {name}" if name else body.id


def parent_words(system: System, body_id: str) -> str | None:
    """Return what to call the body with this id, as the planet of a moon. None if there is no such body."""
    kind = next((body.kind for body in system.bodies if body.id == body_id), None)
    return kind and ("gas giant" if kind == "gas-giant" else "planet")


def _body_row(system: System, body: Body, several_stars: bool) -> tuple[str, ...]:
    notes = (
        body.main and "main world",
        body.moon_of and f"moon of {body.moon_of}",
        body.locked and "locked",
        body.moons and counted(len(body.moons), "moon"),
    )
    return (
        _body_name(system, body),
        body.kind.replace("-", " "),
        "+".join(body.around) if several_stars else "",
        figure(body.au),
        body.zone,
        period(body.years) if body.years else "",
        f"{body.diameter_km:,}" if body.diameter_km else "",
        figure(body.mass, 2) if body.mass else "",
        figure(body.gravity_g, 3 if body.main else 2) if body.gravity_g else "",
        "" if body.temperature_k is None else celsius(body.temperature_k),
        ", ".join([note for note in notes if isinstance(note, str)]),
    )


def travel_section(system: System) -> Section:
    items = [Item("Fuel", ", ".join(sources).capitalize())] if (sources := fuel_sources(system)) else []
    if not (travel := system.travel):
        return Section("travel", "Travel", items=tuple(items))
    rows = [_trip_row("Main world", travel.to_world)]
    if travel.to_gas_giant and travel.to_gas_giant.body != travel.to_world.body:
        rows.append(_trip_row(f"Gas giant {travel.to_gas_giant.body}", travel.to_gas_giant))
    if travel.fuel == "ice" and travel.to_fuel:
        rows.append(_trip_row(f"Ice world {travel.to_fuel.body}", travel.to_fuel))
    return Section(
        "travel",
        "Travel",
        items=(*_travel_items(system, travel), *items),
        table=table_of(_TRIP_COLUMNS, rows),
    )


def _travel_items(system: System, travel: Travel) -> Iterator[Item]:
    yield Item("100-diameter limit", f"{large(travel.jump_limit_km)} km")
    if mask := travel.masked_by:
        whose = f"{parent_words(system, mask) or 'star'} {mask}"
        yield Item("Masked", f"By {whose}: the jump point is {large(travel.to_world.km)} km out")
    else:
        yield Item("Masked", "No")
    if not (travel.fuel and travel.to_fuel):
        yield Item("Nearest fuel", "None in the system")
    elif travel.fuel == "ice":
        yield Item("Nearest fuel", f"Only ice, for a crew that can mine it, on body {travel.to_fuel.body}")
    else:
        words = _FUEL_WORDS.get(travel.fuel) or f"skimmed from gas giant {travel.to_fuel.body}"
        yield Item("Nearest fuel", words.capitalize())


def _trip_row(to: str, trip: Trip) -> tuple[str, ...]:
    return to, large(trip.km), *map(duration, trip.hours)
