"""What must hold of a sector read from JSON, beyond its types, if exporters are to rely on it."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from pipeline import hexes, limits
from pipeline.errors import InputError
from pipeline.hexes import Position
from pipeline.model import outlines
from pipeline.model.chart import Attributes, Metadata, Polity, Sector
from pipeline.model.notation import is_colour
from pipeline.model.spectra import parse_spectrum
from pipeline.model.system import BASE_LETTERS, UNLETTERED_BASES, System
from pipeline.readers.metadata_xml import parse_xml
from pipeline.readers.report import Report, quoted

Faults = Iterator[str]

_FAULTS_SHOWN = 20
_ACCELERATIONS = 6
_FARTHEST_LABEL = 99  # four digits reach no further


def check_sector(sector: Sector) -> None:
    """Raises InputError, listing the first faults with their keys."""
    if faults := list(islice(_sector_faults(sector), _FAULTS_SHOWN)):
        raise InputError("\n".join(f"{fault}." for fault in faults))


def _sector_faults(sector: Sector) -> Faults:
    charted = set(sector.places)
    if not sector.name.strip():
        yield "name: is empty"
    if not charted:
        yield "charted: lists no subsector"
    if not 1 <= sector.jump <= limits.JUMP:
        yield f"jump: must be from 1 to {limits.JUMP}"
    for letter in sorted(sector.subsectors.keys() - set(hexes.LETTERS)):
        yield f"subsectors: {quoted(letter)} is not a letter from A to P"
    for address in sector.neighbours:
        if not re.fullmatch("-?[0-9]{1,5},-?[0-9]{1,5}:[A-P]", address):
            yield f"neighbours: {quoted(address)} is not a subsector such as -1,0:D"
    if sector.metadata:
        yield from _under("metadata", _metadata_faults(sector.metadata))

    seen: set[Position] = set()
    for index, system in enumerate(sector.systems):
        if system.place in seen or system.place not in charted:
            fault = "repeated" if system.place in seen else "not in a charted subsector of this sector"
            yield f"systems[{index}].hex: {system.address} is {fault}"
        seen.add(system.place)
        yield from _under(f"systems[{index}]", _system_faults(system))
    margin = hexes.rim(charted)
    for index, polity in enumerate(sector.polities):
        yield from _under(f"polities[{index}]", _polity_faults(polity, charted, margin))
    if len(ids := [polity.id for polity in sector.polities if polity.id]) > len(set(ids)):
        yield "polities: two have the same id. Take it out of the copy"
    if outlines.are_too_many([border for polity in sector.polities for border in polity.borders]):
        yield f"polities: {outlines.TOO_MANY}"
    for index, route in enumerate(sector.routes):
        if route.start == route.end or not route.kind.strip():
            yield f"routes[{index}]: needs a kind and two different ends"
        yield from _under(f"routes[{index}]", _attribute_faults(route.attributes))
    for index, label in enumerate(sector.labels):
        if not all(0 <= each <= _FARTHEST_LABEL for each in hexes.column_and_row(label.place, sector.at)):
            yield f"labels[{index}].hex: is far outside the sector"
        yield from _under(f"labels[{index}]", _attribute_faults(label.attributes))


def _under(key: str, faults: Faults) -> Faults:
    return (f"{key}.{fault}" for fault in faults)


def _system_faults(system: System) -> Faults:
    if not re.fullmatch("[A-Z?][0-9A-Z?]{6}-[0-9A-Z?]", system.uwp):
        yield f"uwp: {quoted(system.uwp)} should look like A867949-C, with ? for an unknown digit"
    if not re.fullmatch("[0-9A-Z?]{3}", system.pbg):
        yield f"pbg: {quoted(system.pbg)} should be three digits, with ? for an unknown one"
    for base in (*system.bases, *system.secret_bases):
        if base not in (*BASE_LETTERS, *UNLETTERED_BASES) and (len(base) != 1 or base.isspace()):
            yield f"bases: {quoted(base)} is not a base. Use one letter, or one of: {', '.join(BASE_LETTERS)}"
    if len(system.stars) > limits.STARS or len(system.bodies) > limits.STORED_BODIES:
        yield f"stars, bodies: the limits are {limits.STARS} stars and {limits.STORED_BODIES} bodies"
        return
    if (zones := system.zones_au) and not zones.hot <= zones.habitable <= zones.cold <= zones.outer:
        yield "zones_au: the limits must grow from hot to outer"
    yield from _star_faults(system)
    yield from _body_faults(system)


def _star_faults(system: System) -> Faults:
    earlier: set[str] = set()
    for index, star in enumerate(system.stars):
        if not re.fullmatch("[A-Z]", star.id) or star.id in earlier:
            yield f"stars[{index}].id: should be a capital letter that no other star has"
        if not star.type.strip() or (star.kind != "unknown" and not parse_spectrum(star.type)):
            yield f'stars[{index}].type: {quoted(star.type)} is no type that we know. Set kind to "unknown"'
        if star.orbit and star.orbit.around not in earlier:
            yield f"stars[{index}].orbit.around: {quoted(star.orbit.around)} is not the id of an earlier star"
        if star.orbit and not (star.orbit.au and star.orbit.years):
            yield f"stars[{index}].orbit: au and years must be above 0"
        earlier.add(star.id)


def _body_faults(system: System) -> Faults:
    stars = {star.id for star in system.stars}
    bodies = {body.id: body for body in system.bodies}
    if sum(body.main for body in system.bodies) != bool(bodies):
        yield "bodies: exactly one must be the main world"
    for index, body in enumerate(system.bodies):
        if not re.fullmatch("[a-z]{1,3}", body.id) or bodies[body.id] is not body:
            yield f"bodies[{index}].id: should be small letters that no other body has"
        if not stars.issuperset(body.around):
            yield f"bodies[{index}].around: should list ids of the system's stars"
        if body.around and not body.au:
            yield f"bodies[{index}].au: must be above 0"
        if body.moon_of is not None and (body.moon_of not in bodies or bodies[body.moon_of].moon_of):
            yield f"bodies[{index}].moon_of: {quoted(body.moon_of)} is not the id of a planet"
        if len(body.moons) > limits.BODIES:
            yield f"bodies[{index}].moons: there are more than the limit of {limits.BODIES}"
    if travel := system.travel:
        if travel.masked_by is not None and travel.masked_by not in stars | bodies.keys():
            yield f"travel.masked_by: {quoted(travel.masked_by)} is not the id of a star or a body"
        for trip in filter(None, (travel.to_world, travel.to_fuel, travel.to_gas_giant)):
            if trip.body not in bodies or len(trip.hours) != _ACCELERATIONS:
                yield f"travel: a trip needs the id of a body, and hours at 1 to {_ACCELERATIONS} G"


def _polity_faults(polity: Polity, charted: set[Position], margin: set[Position]) -> Faults:
    if not (polity.code.strip() and polity.name.strip()):
        yield "code, name: neither may be empty"
    if polity.colour is not None and not is_colour(polity.colour):
        yield f"colour: {quoted(polity.colour)} should be #RRGGBB or an HTML colour name"
    if stray := next(
        (position for position in (*polity.hexes, *polity.apparent_hexes) if position not in charted), None
    ):
        yield f"hexes: {hexes.address(stray)} is uncharted"
    if stray := next(
        (position for position in (*polity.beyond, *polity.apparent_beyond) if position not in margin), None
    ):
        yield f"beyond: {hexes.address(stray)} does not touch the chart from outside"
    if stray := min(set(polity.hidden_hexes).difference(polity.hexes, polity.beyond), default=None):
        yield f"hidden_hexes: {hexes.address(stray)} is not among its hexes"
    for border in polity.borders:
        if not re.fullmatch("[0-9]{4}(?: [0-9]{4})*+", border.path):
            yield "borders: a path should be hexes of four digits, with a space between"
        yield from _under("borders", _attribute_faults(border.attributes))


def _attribute_faults(attributes: Attributes) -> Faults:
    for name, _ in attributes:
        if name == "xmlns" or not (re.fullmatch(r"[\w.-]+", name) and _is_element(f'<a {name}=""/>')):
            yield f"attributes: {quoted(name)} is not the name of an XML attribute"


def _metadata_faults(metadata: Metadata) -> Faults:
    for attributes in metadata.attributes.values():
        yield from _attribute_faults(attributes)
    for index, element in enumerate(metadata.elements):
        if not (re.match(r"<\w", element) and _is_element(element)):
            yield f"elements[{index}]: is not one well-formed XML element"


def _is_element(text: str) -> bool:
    try:
        parse_xml(text, Report(Path()))
    except InputError:
        return False
    return True
