"""`survey`: a row for each subsector of each seed, for choosing where to play."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from exporters.findings import longest_main
from pipeline import hexes, limits
from pipeline.campaign.campaign import Campaign
from pipeline.charting import Cartographer
from pipeline.errors import InputError, not_one_of
from pipeline.model.chart import Region
from pipeline.model.system import is_aligned
from sectorsmith import terminal
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.opening import open_campaign

_DEFAULT_SEEDS = "1-10"
_POPULOUS = 9


class SurveyRow(NamedTuple):
    seed: str
    subsector: str
    name: str
    worlds: int
    ports: int  # of class A or B
    populous: int  # with a billion people or more
    main: int  # the most worlds that jump-1 joins inside the subsector
    polities: int


def run(campaign_options: CampaignOptions, seeds: str | None, sort: str | None, as_json: bool) -> None:
    if sort is not None and (sort := sort.lower()) not in SurveyRow._fields:
        raise InputError(f"--sort: {not_one_of(sort, SurveyRow._fields, 'a column')}")
    campaign = open_campaign(campaign_options, spare_seed="")
    terminal.warn(campaign.warnings)
    chosen = (
        [campaign.seed]
        if campaign.seed and seeds is None
        else _seeds(_DEFAULT_SEEDS if seeds is None else seeds)
    )
    if len(chosen) * len(campaign.charted) > limits.SECTORS:
        raise InputError(f"--seeds: that is more than the limit of {limits.SECTORS} sectors in all.")
    rows: list[SurveyRow] = []
    with terminal.progress("Surveying", len(chosen)) as advance:
        for seed in chosen:
            rows += _rows(replace(campaign, seed=seed))
            advance()
    if sort in ("name", "subsector"):
        rows.sort(key=lambda row: getattr(row, sort))
    elif sort and sort != "seed":
        rows.sort(key=lambda row: -getattr(row, sort))
    if as_json:
        terminal.print_json([row._asdict() for row in rows])
    else:
        terminal.print_table([column.title() for column in SurveyRow._fields], rows)


def _seeds(text: str) -> list[str]:
    seeds: list[str] = []
    for word in map(str.strip, text.split(",")):
        span = re.fullmatch("([0-9]{1,18})[-–]([0-9]{1,18})", word)
        numbers = range(int(span[1]), int(span[2]) + 1) if span else None
        if not word.isprintable() or not (word if numbers is None else numbers):
            raise InputError(f"--seeds: {word!r} is neither a seed nor a rising range such as 1-50.")
        seeds += [word] if numbers is None else map(str, numbers[: limits.SECTORS + 1])
    return list(dict.fromkeys(seeds))


def _rows(campaign: Campaign) -> Iterator[SurveyRow]:
    seed = "" if campaign.edition == "player" else campaign.seed
    for at, letters in campaign.charted.items():
        sector = Cartographer(campaign).sector(at, letters, ())
        for letter in letters:
            systems = tuple(system for system in sector.systems if hexes.letter_of(system.place) == letter)
            yield SurveyRow(
                seed,
                hexes.subsector_address((at, letter)),
                sector.subsector_name(letter),
                len(systems),
                sum(system.port in ("A", "B") for system in systems),
                sum((system.digit("population") or 0) >= _POPULOUS for system in systems),
                longest_main(Region.of(replace(sector, systems=systems))),
                len({system.allegiance for system in systems if is_aligned(system.allegiance)}),
            )
