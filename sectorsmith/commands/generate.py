"""`generate`: build a campaign into its output folder, or check that the folder is up to date."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from exporters.dossier.figures import counted
from exporters.formats import has_print_extra
from exporters.options import Options
from pipeline import hexes, limits
from pipeline.campaign.campaign import Campaign
from pipeline.errors import InputError, blamed_on
from pipeline.loose_ends import loose_ends
from pipeline.text import slug
from sectorsmith import terminal
from sectorsmith.build import CampaignBuild
from sectorsmith.cache.charts import SectorArea
from sectorsmith.cache.folder import open_store
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.summary import print_build
from sectorsmith.exporting import Advance, Build, SectorSummary, scratch_store
from sectorsmith.opening import formats_for, open_campaign, options_for, output_settings
from sectorsmith.output.lock import locked_scratch_folder
from sectorsmith.output.manifest import new_manifest
from sectorsmith.output.publishing import ROOT, NewFiles, WritePolicy, notices, plan, publish
from sectorsmith.output.updating import Update

# Given a title and a number of steps, it yields a function to call after each step.
Progress = Callable[[str, int], AbstractContextManager[Advance]]


class Request(NamedTuple):
    """The options of `generate` alone, as they were typed."""

    out: Path | None = None
    formats: str | None = None
    subsector: str | None = None
    sector: str | None = None
    jobs: int | None = None
    check: bool = False
    prune: bool = False
    force: bool = False
    rebuild: bool = False
    years_ago: int = 0

    @property
    def is_shard(self) -> bool:
        """Whether the run builds one sector of a region, and leaves the root's files alone."""
        return self.sector is not None and self.subsector is None


class Outcome(NamedTuple):
    """What a build did."""

    out: Path
    sectors: list[SectorSummary]
    files: list[NewFiles]  # each sector's, then the root's
    warnings: list[str]  # about files that it left


class _Plan(NamedTuple):
    """A request, checked against the campaign."""

    out: Path
    areas: list[SectorArea]
    options: Options
    policy: WritePolicy
    processes: int


def run(campaign_options: CampaignOptions, request: Request) -> int:
    """Build the campaign, or only compare it with the output folder. Return the exit code."""
    new_seed = None if request.check else os.urandom(8).hex()
    campaign = replace(open_campaign(campaign_options, new_seed), years_ago=request.years_ago)
    if campaign_options.is_default_file:
        print(f"Using {campaign_options.file} from the current folder.")
    planned = _planned(campaign, request)
    terminal.warn([*campaign.warnings, *loose_ends(campaign)])
    if {"markdown", "surfaces"} <= {*planned.options.formats} and not has_print_extra():
        terminal.warn(['the vault will have world maps but no globes, which need the "print" extra.'])
    if request.check:
        return _check(campaign, request, planned)

    outcome = build_campaign(campaign, campaign_options.file, request)
    terminal.warn(outcome.warnings)
    first_letters = planned.areas[0][1]
    _print_summary(campaign, outcome.sectors, first_letters, is_new_seed=campaign.seed == new_seed)
    print_build(outcome.out, outcome.files, first_letters[0])
    return 0


def build_campaign(
    campaign: Campaign, file: Path | None, request: Request, progress: Progress = terminal.progress
) -> Outcome:
    """Bring the output folder up to date, from any thread and printing nothing. Raises InputError or OSError.

    The cache is kept beside `file`, which is the campaign's.
    """
    out, areas, options, policy, processes = _planned(campaign, request)
    with locked_scratch_folder(out) as folder:
        store = open_store(file, out, options, emptied=request.rebuild) or scratch_store(folder)
        build = CampaignBuild.of(
            campaign, areas, Build(folder, out, options, store, processes, not request.is_shard)
        )
        sectors, files = _staged(build, progress)
        build.prune_store()
        updates = plan(out, files, policy)
        publish(out, updates, build.build.files, policy)
    return Outcome(
        out, sectors, files, [*notices(updates), *(_root_notice(updates) if request.is_shard else [])]
    )


def _planned(campaign: Campaign, request: Request) -> _Plan:
    output = campaign.settings.output
    formats = formats_for(output, request.formats)
    if campaign.years_ago:  # rulers, factions and contests are known only for today
        formats = tuple(name for name in formats if name != "history")
        if not formats:
            raise InputError("--years-ago: the history format tells of today. Choose another, such as svg.")
    options = options_for(output, formats, campaign.edition)
    areas = _areas(campaign, request)
    slugs = {at: campaign.slug(at) for at in (*campaign.charted, *(at for at, _ in areas))}
    return _Plan(
        request.out or _default_folder(campaign, areas[0] if request.subsector else None),
        areas,
        options,
        WritePolicy(options.formats, request.prune, request.force, slugs, campaign.inputs),
        min(request.jobs or os.cpu_count() or 1, limits.JOBS),
    )


def _check(campaign: Campaign, request: Request, planned: _Plan) -> int:
    """Compare the output folder with a build that neither reads nor writes the cache."""
    from sectorsmith.commands.check import check

    def built_in(formats: tuple[str, ...], folder: Path) -> list[NewFiles]:
        options, store = replace(planned.options, formats=formats), scratch_store(folder)
        build = Build(folder, planned.out, options, store, planned.processes, not request.is_shard)
        return _staged(CampaignBuild.of(campaign, planned.areas, build), terminal.progress)[1]

    return check(planned.out, built_in, planned.policy)


def _staged(build: CampaignBuild, progress: Progress) -> tuple[list[SectorSummary], list[NewFiles]]:
    """Write what has changed into the build folder. Return the sectors, and each folder's files."""
    campaign, options, has_root = build.campaign, build.build.options, build.build.has_root
    with progress("Charting", (len(build.areas) + has_root) * len(options.formats)) as advance:
        sectors = build.sectors(advance)
        settings = _settings_used(campaign, options)
        if has_root:
            root = build.root(sectors, settings, advance)
        else:
            root = NewFiles(ROOT, new_manifest(campaign.edition, settings), {})
    return [each.summary for each in sectors], [*(each.files for each in sectors), root]


def _areas(campaign: Campaign, request: Request) -> list[SectorArea]:
    """Return what to chart: the campaign's sectors, or what --sector and --subsector name."""
    with blamed_on("--sector"):
        at = None if request.sector is None else hexes.parse_sector(request.sector)
    if request.subsector is None:
        return (
            list(campaign.charted.items()) if at is None else [(at, campaign.charted.get(at, hexes.LETTERS))]
        )
    with blamed_on("--subsector"):
        named, letter = hexes.parse_subsector(request.subsector)
        if ":" not in request.subsector:
            named = at or (named if named in campaign.charted else next(iter(campaign.charted)))
        elif at not in (None, named):
            raise InputError(f"{request.subsector} is not in sector {request.sector}.")
    return [(named, letter)]


def _default_folder(campaign: Campaign, subsector: SectorArea | None) -> Path:
    if name := campaign.settings.name:
        stem = slug(name, "campaign")
    else:
        # The seed is the one secret from which all the others follow.
        stem = "campaign" if campaign.edition == "player" else f"seed-{_seed_slug(campaign.seed)}"
    suffixes = [subsector[1]] if subsector else []
    suffixes += [f"{campaign.years_ago}-years-ago"] if campaign.years_ago else []
    return Path("output", "-".join([stem, *suffixes, *(["player"] if campaign.edition == "player" else [])]))


def _seed_slug(seed: str) -> str:
    """Return the seed as part of a folder's name. A minus sign is kept, or -7 would overwrite 7."""
    return ("-" if seed.startswith("-") else "") + slug(seed)


def _settings_used(campaign: Campaign, options: Options) -> dict[str, Any]:
    """Return the settings for the root's manifest, without local paths, and for players without the seed."""
    settings: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(campaign.settings))
    if campaign.edition == "player":
        del settings["seed"]
    if settings["names"]["file"]:
        settings["names"]["file"] = Path(settings["names"]["file"]).name
    if campaign.years_ago:
        settings["years_ago"] = campaign.years_ago
    return settings | {"output": output_settings(options)}


def _root_notice(updates: list[Update]) -> list[str]:
    """Return a warning if a shard changed its sector, since the root's files may then be out of date."""
    sector, root = updates[:2]
    if root.manifest.files and (sector.created or sector.replaced or sector.deleted):
        return [
            f"the files at the top of {root.folder} may be out of date. A run without --sector mends them."
        ]
    return []


def _print_summary(campaign: Campaign, sectors: list[SectorSummary], letters: str, is_new_seed: bool) -> None:
    if is_new_seed:
        print(f"Picked the seed {campaign.seed}. Keep it: --seed {campaign.seed} gives this sky again.")
    if len(sectors) > 1:
        where = counted(len(sectors), "sector")
    else:
        where = f"{sectors[0].name} sector" + (f" ({letters} only)" if letters != hexes.LETTERS else "")
    systems = counted(sum(built.systems for built in sectors), "system")
    polities = counted(len({each for built in sectors for each in built.polities}), "polity", "polities")
    print(f"Charted {where}: {systems}, {polities}.")
