"""What a form shows: its fields, what the files say of its subject, and what holds where they say nothing."""

from collections.abc import Sequence
from typing import Any

from exporters.dossier.places import kind_name
from exporters.maps.colours import polity_colour
from exporters.maps.themes import load_theme
from pipeline import hexes
from pipeline.campaign.entries import WORLD_KEYS, split_place
from pipeline.charting import Cartographer
from pipeline.errors import InputError
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Polity
from pipeline.sky.places.checks import refused_keys
from pipeline.uwp import digit_value
from sectorsmith.editor.files import CampaignDraft
from sectorsmith.editor.shapes import as_entered, fields_of
from sectorsmith.editor.subjects import (
    FormSubject,
    is_declared,
    polity_of,
    target_of,
    written_hex,
)
from sectorsmith.editor.toml_file import Values


def form(draft: CampaignDraft, cartographer: Cartographer, subject: FormSubject) -> dict[str, Any]:
    """Return a subject's form. Raises InputError if there is no such subject."""
    about = as_it_stands(cartographer, subject)
    target = target_of(draft, cartographer, subject)
    fixed = {*target.naming, *about.get("refused", ())}
    fields = [each for each in fields_of(subject.table) if each["key"] not in fixed]
    return about | {"fields": fields, "written": target.written()}


def as_it_stands(cartographer: Cartographer, subject: FormSubject) -> dict[str, Any]:
    """Return the subject's `title`, and as `shown` its facts as they stand, in the form of an entry."""
    match subject.table:
        case "world":
            return _world(cartographer, hexes.parse_position(subject.id))
        case "place":
            return _place(cartographer, *split_place(subject.id))
        case "polity":
            polity = polity_of(cartographer, subject)
            seat = [hexes.parse_position(subject.near)] if subject.near else []
            history = cartographer.chart(seat, ["history"]).history if seat else None
            past = [each for each in history.polities if each.name == polity.name] if history else []
            shown = _facts("polity", [polity, *past]) | {"colour": _colour(cartographer, polity)}
            return {"title": polity.name, "shown": shown}
        case "sector" | "subsector":
            at, letter = hexes.parse_subsector(subject.id if ":" in subject.id else f"{subject.id}:A")
            sector = cartographer.sector(at, letter, ())
            name = sector.name if subject.table == "sector" else sector.subsector_name(letter)
            return {"title": name, "shown": {"name": name}}
    campaign = cartographer.campaign
    settings = campaign.ship if subject.table == "ship" else getattr(campaign.settings, subject.table, None)
    return {"title": subject.table, "shown": _facts(subject.table, [settings or campaign.settings])}


def polities_near(cartographer: Cartographer, at: SectorAt, also: str = "") -> list[dict[str, Any]]:
    """Return the polities of a sector and of the hex `also`, and those that entries name anywhere."""
    positions = {*hexes.sector_positions(at), *([hexes.parse_position(also)] if also else [])}
    register = cartographer.polities
    found = {each: register.by_id[each] for each in register.with_entries()}
    found |= {each.id: each for each in register.over(sorted(positions)) if each.id}
    return [
        {
            "subject": FormSubject("polity", id_, _own_hex(polity)),
            "code": polity.code,
            "name": polity.name,
            "colour": _colour(cartographer, polity),
            "hidden": polity.hidden,
            "isDeclared": is_declared(polity),
            "hexes": polity.hexes,
            "contested": register.by_id[id_].contested,
        }
        for id_, polity in sorted(found.items(), key=lambda pair: pair[1].name)
        if not register.keys_of(id_).get("remove")
    ]


def _own_hex(polity: Polity) -> str:
    own = polity.capital or next(iter(polity.hexes), None)
    return written_hex(own) if own else ""


def _colour(cartographer: Cartographer, polity: Polity) -> str:
    return polity_colour(polity, load_theme(cartographer.campaign.settings.output.theme))


def _world(cartographer: Cartographer, position: Position) -> dict[str, Any]:
    chart = cartographer.chart([position], ("details", "places", "history"))
    if not chart.systems:
        return {"title": "Empty space", "isEmpty": True, "shown": {}}
    (system,) = chart.systems
    shown = _facts("world", [system, *(chart.history.worlds if chart.history else ())])
    for key, fact in WORLD_KEYS.items():
        if fact.part_of == "uwp" and fact.digit is not None:
            digit = system.uwp[fact.digit]
            shown[key] = digit if key == "port" else digit_value(digit)
    places = [
        {"id": each.id, "title": each.title(system.title), "kind": kind_name(each), "uwp": each.uwp}
        for each in system.places
    ]
    return {"title": system.title, "shown": shown, "places": places}


def _place(cartographer: Cartographer, position: Position, body: str) -> dict[str, Any]:
    systems = cartographer.systems([position], ("details", "places"))
    found = [(system, place) for system in systems for place in system.places if place.id == body]
    if not found:
        raise InputError(f"There is no place {written_hex(position)}/{body}.")
    ((system, place),) = found
    return {
        "title": place.title(system.title),
        "kind": kind_name(place),
        "isSolid": place.is_solid,
        "shown": _facts("place", [place]),
        "refused": refused_keys(place),
    }


def _facts(table: str, holders: Sequence[object]) -> Values:
    """Return each key of the table that one of the holders has a fact for."""
    return {
        field["key"]: as_entered(getattr(holder, field["key"]), field)
        for field in fields_of(table)
        for holder in reversed(holders)
        if hasattr(holder, field["key"])
    }
