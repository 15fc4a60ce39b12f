"""`show`: one world's dossier, and the rolls, rerolls, traffic and map that go with it."""

from pathlib import Path
from typing import NamedTuple

import msgspec

from exporters.dossier.figures import counted
from exporters.dossier.market import traffic_section
from exporters.dossier.places import places_section
from exporters.dossier.sections import dossier
from pipeline import hexes, limits
from pipeline.charting import Cartographer
from pipeline.errors import InputError
from pipeline.hexes import Position
from pipeline.model.chart import Chart, Need
from pipeline.model.fuel import fuel_sources
from pipeline.model.records import record_of
from pipeline.model.sector_json import Record, system_record
from pipeline.model.system import System
from pipeline.visits.traffic import traffic_from
from sectorsmith import terminal
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands import explain
from sectorsmith.commands.lookup import cartographer_for, locate_body
from sectorsmith.opening import options_for

_FUEL_SEARCH = 3 * limits.JUMP


class ShowRequest(NamedTuple):
    explain: bool
    as_json: bool
    rerolls: int | None
    week: int | None
    map_file: Path | None
    jump: int | None
    force: bool


def run(campaign_options: CampaignOptions, world: str, request: ShowRequest) -> int:
    if campaign_options.edition == "player" and (request.explain or request.rerolls):
        raise InputError(
            "--explain and --rerolls are for the referee's edition, since the dice tell everything."
        )
    cartographer = cartographer_for(campaign_options)
    position, body = locate_body(cartographer, world)
    if body is not None:
        return _show_place(cartographer, position, body, request)
    jump = request.jump or cartographer.campaign.settings.network.jump
    if request.map_file:
        _draw_map(cartographer, position, jump, request.map_file, request.force)
    needs: tuple[Need, ...] = ("details",) if request.as_json else ("details", "places", "history")
    chart = msgspec.structs.replace(cartographer.around(position, max(jump, 2), needs), jump=jump)
    system = chart.by_place.get(position)

    extras: dict[str, list[Record]] = {}
    sections = []
    if system and request.week is not None:
        traffic = traffic_from(cartographer, system, request.week, request.jump)
        extras["traffic"] = record_of(traffic)
        sections.append(traffic_section(traffic, cartographer.fares, request.week))
    if request.rerolls:
        extras["rerolls"] = explain.rerolls(cartographer.campaign, position, request.rerolls)
    if request.explain:
        extras["rolls"] = explain.rolls(cartographer.campaign, position)
    if request.as_json:
        record = system_record(system) if system else _empty_hex(cartographer, position)
        terminal.print_json(record | extras)
    else:
        if system:
            _print_dossier(system, chart)
        else:
            _print_empty_hex(_empty_hex(cartographer, position))
        for section in sections:
            terminal.print_section(section)
        _print_extras(extras)
    return 0 if system else 1


def _show_place(cartographer: Cartographer, position: Position, body: str, request: ShowRequest) -> int:
    from sectorsmith.commands import show_place

    flags = {
        "--rerolls": request.rerolls,
        "--week": request.week,
        "--map": request.map_file,
        "--jump": request.jump,
    }
    if given := [flag for flag, value in flags.items() if value is not None]:
        raise InputError(f"{given[0]} is for a whole system. Leave out /{body}.")
    show_place.run(cartographer, position, body, request.as_json, request.explain)
    return 0


def _draw_map(cartographer: Cartographer, position: Position, jump: int, file: Path, force: bool) -> None:
    from exporters.maps.sheets import jump_map
    from sectorsmith.output.single import write_sealed

    if file.suffix.lower() != ".svg":
        raise InputError(f"--map: {file} must end in .svg. For a PDF, use the handout command.")
    campaign = cartographer.campaign
    options = options_for(campaign.settings.output, edition=campaign.edition)
    write_sealed(
        file,
        jump_map(
            cartographer.chart(hexes.within(position, jump), ["routes", "voyage"]), position, jump, options
        ),
        force,
        campaign.inputs,
    )


def _empty_hex(cartographer: Cartographer, position: Position) -> Record:
    fuel: list[Record] = []
    for other in hexes.within(position, _FUEL_SEARCH):
        parsecs = hexes.distance(position, other)
        if fuel and parsecs > fuel[0]["parsecs"]:
            break
        if (system := cartographer.system(other)) and (sources := fuel_sources(system)):
            fuel.append({"hex": system.address, "name": system.name, "parsecs": parsecs, "fuel": sources})
    return {"hex": hexes.address(position), "empty": True, "nearest_fuel": fuel}


def _print_dossier(system: System, chart: Chart) -> None:
    found = dossier(system, chart)
    sections = list(found.sections)
    if system.places:
        keys = [section.key for section in sections]
        sections.insert(keys.index("orbits") + 1 if "orbits" in keys else len(keys), places_section(system))
    terminal.print_dossier(found._replace(sections=tuple(sections)))


def _print_empty_hex(record: Record) -> None:
    print(f"{record['hex']} is empty.")
    for each in record["nearest_fuel"]:
        where = " ".join(filter(None, (each["hex"], each["name"])))
        away = counted(each["parsecs"], "parsec")
        print(f"Nearest fuel: {where}, {away} away: {', '.join(each['fuel'])}.")
    if not record["nearest_fuel"]:
        print(f"No fuel is known within {_FUEL_SEARCH} parsecs.")


def _print_extras(extras: dict[str, list[Record]]) -> None:
    if "rerolls" in extras:
        explain.print_rerolls(extras["rerolls"])
    if "rolls" in extras:
        explain.print_rolls(extras["rolls"])
