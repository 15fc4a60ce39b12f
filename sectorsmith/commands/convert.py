"""`convert`: sector files into any formats, with nothing rolled."""

from pathlib import Path
from typing import Any

from exporters.data.losses import losses
from exporters.dossier.figures import counted
from pipeline import hexes, limits
from pipeline.campaign.shapes import checked
from pipeline.errors import InputError
from pipeline.readers.hints import parse_hints
from pipeline.readers.sector_file import Reading, metadata_beside, read_sector
from pipeline.settings import OutputSettings
from pipeline.text import recording_reads
from sectorsmith.commands.import_report import print_columns, print_entries
from sectorsmith.commands.summary import print_files
from sectorsmith.converting import with_recorded_edition, write_sectors
from sectorsmith.opening import formats_for, options_for
from sectorsmith.output.manifest import read_manifests
from sectorsmith.terminal import warn

_NEED_A_REGION = ("html", "pdf", "markdown")


def run(
    files: list[Path],
    out: Path | None,
    formats: str | None,
    how: dict[str, Any],
    look: dict[str, Any],
    force: bool,
) -> None:
    """Convert the files. `how` has the options for reading them, by the keys that a `source` has."""
    output = checked({key: value for key, value in look.items() if value is not None}, OutputSettings)
    options = options_for(output, formats_for(output, formats))
    with recording_reads() as inputs:
        readings = _read_all(files, **how)
    sectors = [with_recorded_edition(reading.sector, file) for file, reading in readings.items()]
    if len({sector.at for sector in sectors}) < len(sectors):
        advice = "Convert them one at a time, or place them with [[sector]] entries in a campaign file."
        if needy := [name for name in options.formats if name in _NEED_A_REGION]:
            raise InputError(
                f"these sectors share a position, and format {needy[0]} needs them side by side. {advice}"
            )
        if {"svg", "json"} & set(options.formats):
            warn([f"these sectors share a position, so there is no overview.svg or findings.json. {advice}"])
    out = out or Path("output", sectors[0].slug if len(sectors) == 1 else "converted")
    if not force and any("stars" in (each.settings or ()) for each in read_manifests(out)):
        raise InputError(f"{out}: holds a campaign's output. Choose another --out, or add --force.")
    written = write_sectors(sectors, out, options, force, inputs)
    warn(
        f"{sector.slug}: {loss}"
        for sector in sectors
        for name in options.formats
        for loss in losses(sector, name)
    )
    warn(written.notices)
    systems = sum(len(sector.systems) for sector in sectors)
    print_columns(readings)
    print(f"Converted {counted(len(sectors), 'sector')}: {counted(systems, 'system')}.")
    print_files(
        out, written.paths, min((hexes.letter_of(each.place) for each in sectors[0].systems), default="A")
    )
    print_entries(readings, how)


def _read_all(files: list[Path], skip_bad: bool, **typed: str | None) -> dict[Path, Reading]:
    hints = parse_hints(**typed)
    # A wildcard picks up the metadata too, which is read with its sector anyway.
    metadata = {metadata_beside(file) for file in files if file.is_file()}
    files = [file for file in dict.fromkeys(files) if file not in metadata] or files[:1]  # to be refused
    if len(files) > limits.SECTORS:
        raise InputError(f"{len(files)} files are more than the limit of {limits.SECTORS}.")
    readings: dict[Path, Reading] = {}
    by_slug: dict[str, Path] = {}
    for file in files:
        readings[file] = reading = read_sector(file, skip_bad, hints=hints)
        warn(reading.warnings)
        if (other := by_slug.setdefault(reading.sector.slug, file)) != file:
            raise InputError(
                f'{other} and {file} would share the folder "{reading.sector.slug}". Rename one.'
            )
    return readings
