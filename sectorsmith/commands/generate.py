"""`generate`: build a campaign into its output folder, or check that the folder is up to date."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec

from exporters.dossier.figures import counted
from exporters.options import Options
from pipeline import hexes, limits
from pipeline.campaign.campaign import Campaign
from pipeline.errors import InputError, blamed_on
from pipeline.loose_ends import loose_ends
from pipeline.text import slug
from sectorsmith import terminal
from sectorsmith.build import BuiltSector, SectorJob, build_folder_in, build_sectors, export_root
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.summary import print_files
from sectorsmith.opening import formats_for, open_campaign, options_for, output_settings
from sectorsmith.output.lock import locked_scratch_folder
from sectorsmith.output.manifest import new_manifest
from sectorsmith.output.publishing import ROOT, NewFiles, WritePolicy, notices, plan, publish
from sectorsmith.output.updating import Update


class Request(NamedTuple):
    out: Path | None
    formats: str | None
    subsector: str | None
    sector: str | None
    jobs: int | None
    check: bool
    prune: bool
    force: bool


def run(campaign_options: CampaignOptions, request: Request) -> int:
    new_seed = None if request.check else os.urandom(8).hex()
    campaign = open_campaign(campaign_options, new_seed)
    output = campaign.settings.output
    options = options_for(output, formats_for(output, request.formats), campaign.edition)
    parts = _parts(campaign, request)
    out = request.out or _default_folder(campaign, parts[0] if request.subsector else None)
    terminal.warn([*campaign.warnings, *loose_ends(campaign)])

    is_shard = request.sector is not None and request.subsector is None
    slugs = {at: campaign.slug(at) for at in (*campaign.charted, *(at for at, _ in parts))}
    sources = [Path(entry.source) for entry in campaign.sectors.values() if entry.source]
    sources += [Path(entry.source) for entry in campaign.subsectors.values() if entry.source]
    policy = WritePolicy(options.formats, request.prune, request.force, slugs, sources)
    jobs = min(request.jobs or os.cpu_count() or 1, limits.JOBS)
    with TemporaryDirectory() if request.check else locked_scratch_folder(out) as folder:
        build = build_folder_in(Path(folder), options, not is_shard)
        with terminal.progress(
            "Charting", (len(parts) + build.saves_charts) * len(options.formats)
        ) as advance:
            built_sectors = build_sectors(campaign, parts, build, jobs, advance)
            settings = _settings_used(campaign, options)
            if is_shard:
                root = NewFiles(ROOT, new_manifest(campaign.edition, settings), {})
            else:
                root = export_root(campaign.settings.name, built_sectors, settings, build, advance)
        staged = [*(built.files for built in built_sectors), root]
        updates = plan(out, staged, policy)
        if request.check:
            from sectorsmith.commands.check import report

            return report(out, updates, build.files)
        publish(out, updates, build.files, policy)

    terminal.warn([*notices(updates), *(_root_notice(updates) if is_shard else [])])
    _print_summary(campaign, built_sectors, parts, is_new_seed=campaign.seed == new_seed)
    print_files(
        out, [out / each.slug / path for each in staged for path in each.manifest.files], parts[0][1][0]
    )
    return 0


def _parts(campaign: Campaign, request: Request) -> list[SectorJob]:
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


def _default_folder(campaign: Campaign, subsector: SectorJob | None) -> Path:
    if name := campaign.settings.name:
        stem = slug(name, "campaign")
    else:
        # The seed is the one secret from which all the others follow.
        stem = "campaign" if campaign.edition == "player" else f"seed-{_seed_slug(campaign.seed)}"
    suffixes = [subsector[1]] if subsector else []
    return Path("output", "-".join([stem, *suffixes, *(["player"] if campaign.edition == "player" else [])]))


def _seed_slug(seed: str) -> str:
    """A minus sign is kept, or -7 would overwrite 7."""
    return ("-" if seed.startswith("-") else "") + slug(seed)


def _settings_used(campaign: Campaign, options: Options) -> dict[str, Any]:
    settings: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(campaign.settings))
    if campaign.edition == "player":
        del settings["seed"]
    if settings["names"]["file"]:
        settings["names"]["file"] = Path(settings["names"]["file"]).name
    return settings | {"output": output_settings(options)}


def _root_notice(updates: list[Update]) -> list[str]:
    sector, root = updates[:2]
    if root.manifest.files and (sector.created or sector.replaced or sector.deleted):
        return [
            f"the files at the top of {root.folder} may be out of date. A run without --sector mends them."
        ]
    return []


def _print_summary(
    campaign: Campaign, built_sectors: list[BuiltSector], parts: list[SectorJob], is_new_seed: bool
) -> None:
    if is_new_seed:
        print(f"Picked the seed {campaign.seed}. Keep it: --seed {campaign.seed} gives this sky again.")
    if len(built_sectors) > 1:
        where = counted(len(built_sectors), "sector")
    else:
        letters = parts[0][1]
        where = f"{built_sectors[0].name} sector" + (f" ({letters} only)" if letters != hexes.LETTERS else "")
    systems = counted(sum(built.systems for built in built_sectors), "system")
    polities = counted(
        len({each for built in built_sectors for each in built.polities}), "polity", "polities"
    )
    print(f"Charted {where}: {systems}, {polities}.")
