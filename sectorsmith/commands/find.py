"""`find`: the worlds that match, nearest first."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from pipeline import hexes
from pipeline.errors import InputError
from pipeline.hexes import Position
from pipeline.model.spectra import CLASSES, OBJECTS, RARE_CLASSES, parse_spectrum
from pipeline.model.system import BASE_LETTERS, UNLETTERED_BASES, System, TravelZone
from pipeline.trade_codes import known_codes
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.find_depth import DeepFilters, searches
from sectorsmith.commands.lookup import area_reaching, cartographer_for, listed, locate, positions_of
from sectorsmith.terminal import print_json, print_table

_FACTS = ("name", "uwp", "pbg", "zone", "allegiance", "bases", "trade_codes")
_COLUMNS = {
    "address": "Hex", "name": "Name", "uwp": "UWP", "pbg": "PBG", "zone": "Zone", "allegiance": "Polity",
    "bases": "Bases", "trade_codes": "Codes", "stars": "Stars", "gas_giant": "Giant",
}  # fmt: skip


class Filters(NamedTuple):
    """The filters as they were typed: each text is words with commas between, or empty."""

    ports: str
    codes: str
    stars: str
    bases: str
    zones: str
    polities: str
    gas_giant: bool | None


def run(
    campaign_options: CampaignOptions,
    near: str | None,
    within: int | None,
    filters: Filters,
    deep: DeepFilters,
    as_json: bool,
) -> None:
    if within is not None and near is None:
        raise InputError("--within needs --near, to say from where.")
    cartographer = cartographer_for(campaign_options)
    campaign = cartographer.campaign
    own_codes = {code for edit in campaign.worlds.values() for code in edit.facts.get("trade_codes", ())}
    matches = _matcher(filters, sorted(known_codes() | own_codes))
    deep_searches = searches(cartographer, deep)
    centre = None if near is None else locate(cartographer, near)
    if centre and within is not None:
        positions = hexes.within(centre, within)
    else:
        positions = list(positions_of(area_reaching(campaign, [centre] if centre else [])))
    found = [
        position for position in positions if (system := cartographer.system(position)) and matches(system)
    ]
    chart = cartographer.chart(found)
    polities = filters.polities.replace(",", " ").casefold().split()
    findings: dict[Position, list[str]] = {
        position: []
        for position in found
        if not polities or (chart.by_place[position].allegiance or "").casefold() in polities
    }
    for search in deep_searches:
        deeper = cartographer.chart(findings, search.needs) if search.needs else chart
        more = {at: list(search.findings(deeper.by_place[at], deeper)) for at in findings}
        findings = {at: findings[at] + more[at] for at in findings if more[at]}
    records = [_record(chart.by_place[at], centre, words) for at, words in findings.items()]
    records.sort(key=lambda record: record["parsecs"] or 0)
    if as_json:
        print_json(records)
    elif not records:
        print("No world matches.")
    else:
        columns = (
            _COLUMNS
            | ({"parsecs": "Parsecs"} if centre else {})
            | ({"found": "Found"} if deep_searches else {})
        )
        print_table(list(columns.values()), [[_cell(record[key]) for key in columns] for record in records])


def _record(system: System, centre: Position | None, findings: list[str]) -> dict[str, Any]:
    return {
        "hex": system.hex,
        "address": system.address,
        **{fact: getattr(system, fact) for fact in _FACTS},
        "stars": tuple(star.type for star in system.stars),
        "gas_giant": system.has_gas_giant,
        "parsecs": centre and hexes.distance(centre, system.place),
    } | ({"found": findings} if findings else {})


def _cell(value: object) -> object:
    if isinstance(value, list):
        return "; ".join(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(value) if isinstance(value, tuple) else "" if value is None else value


def _matcher(filters: Filters, codes: list[str]) -> Callable[[System], bool]:
    """Return a test of whether a system passes every filter. Raises InputError for an unknown word."""
    ports = listed("--port", filters.ports, "ABCDEX")
    wanted_codes = set(listed("--code", filters.codes, codes))
    bases = set(listed("--base", filters.bases, (*BASE_LETTERS, *UNLETTERED_BASES)))
    zones = listed("--zone", filters.zones, get_args(TravelZone))
    stars = [_star_pattern(word.strip()) for word in filters.stars.split(",") if word.strip()]
    return lambda system: bool(
        (not ports or system.port in ports)
        and wanted_codes <= set(system.trade_codes)
        and (not bases or bases & set(system.bases))
        and filters.gas_giant in (None, system.has_gas_giant)
        and (not zones or system.zone in zones)
        and (not stars or (system.stars and any(star.fullmatch(system.stars[0].type) for star in stars)))
    )


def _star_pattern(word: str) -> re.Pattern[str]:
    """Return a pattern for a class such as G, a class and a grade such as G2, or a whole type."""
    if re.fullmatch(f"[{CLASSES}{''.join(RARE_CLASSES)}][0-9]?", word.upper()):
        return re.compile(word.upper() + "(?![A-Z]).*")
    if spectrum := parse_spectrum(word) or parse_spectrum(word.upper()):
        return re.compile(re.escape(str(spectrum)))
    raise InputError(
        f'--star: "{word}" is not a star. Use a class such as G, a type such as "G2 V", '
        f"or one of: {', '.join(OBJECTS)}."
    )
