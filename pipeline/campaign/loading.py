"""Reading a campaign file and the files that it names."""

import re
import tomllib
from collections.abc import Mapping
from glob import glob
from pathlib import Path
from typing import Any

from msgspec import defstruct
from msgspec.structs import fields, replace

from pipeline import hexes, limits
from pipeline.campaign.campaign import Campaign
from pipeline.campaign.entries import Entries
from pipeline.campaign.merging import Merger
from pipeline.campaign.name_list import read_name_list
from pipeline.campaign.shapes import checked
from pipeline.campaign.sources import read_sources
from pipeline.errors import InputError, blamed_on
from pipeline.hexes import SectorAt
from pipeline.settings import NetworkSettings, Settings
from pipeline.sky.rules import rules_for
from pipeline.text import CONTROL_CHARACTER, beside, read_text, recording_reads

# The main file holds the settings, the list of included files, and entries of its own.
_MainFile: Any = defstruct(
    "MainFile",
    [("include", tuple[str, ...], ()), *((entry.name, entry.type, ()) for entry in fields(Entries))],
    bases=(Settings,),
    frozen=True,
)
_NO_SEED = "there is no seed. Give --seed, or --campaign with a file that has one."


def load_campaign(path: Path | None, flags: Mapping[str, Any], spare_seed: str | None = None) -> Campaign:
    """Return the campaign of a file or, without one, that of the default settings.

    `flags` override the file: each is a key such as `stars.rules`, with None for one that was not given.
    `spare_seed` is used if neither has a seed. Raises InputError.
    """
    with recording_reads() as inputs:
        campaign = _read_campaign(path, flags, spare_seed)
    return replace(campaign, inputs=tuple(dict.fromkeys(inputs)))


def _read_campaign(path: Path | None, flags: Mapping[str, Any], spare_seed: str | None) -> Campaign:
    data = _read_toml(path) if path else {}
    with blamed_on(path):
        main = checked(data, _MainFile)
    settings = _settings(data, flags)
    if (seed := spare_seed if settings.seed is None else str(settings.seed)) is None:
        raise InputError(f"{path}: there is no seed. Add one, or give --seed." if path else _NO_SEED)
    with blamed_on(path):
        rules = rules_for(replace(settings, seed=seed))

    merger = Merger(rules)
    own_names: tuple[str, ...] = ()
    if path:
        merger.add(Entries(*(getattr(main, table) for table in Entries.__struct_fields__)), path)
        for included in included_files(path, main.include, merger.warnings):
            included_data = _read_toml(included)
            with blamed_on(included):
                entries = checked(included_data, Entries)
            merger.add(entries, included)
        if settings.names.file:
            with blamed_on(f"{path}: names.file"):
                own_names = read_name_list(beside(path, settings.names.file))
    with blamed_on(path):
        charted = _charted(settings, merger)
    if own_names and settings.names.sector not in charted:
        merger.warnings.append(
            f"{path}: names.file is dealt in an uncharted sector. Set names.sector to move it."
        )
    if settings.ship and settings.ship.cargo > settings.ship.tons:
        merger.warnings.append(
            f"{path}: ship: a hold of {settings.ship.cargo} tons is larger than the hull of "
            f"{settings.ship.tons}. Set both cargo and tons, since the hull decides the fuel."
        )
    sources = read_sources(merger)
    campaign = Campaign(
        seed=seed, rules=rules, charted=charted, own_names=own_names, sources=sources, **merger.merged()
    )
    with blamed_on(path):
        _refuse_shared_slugs(campaign)
    return campaign


def _settings(data: dict[str, Any], flags: Mapping[str, Any]) -> Settings:
    """Return the file's settings with the flags applied. Raises InputError that names a bad flag."""
    for key, value in flags.items():
        section, _, name = key.rpartition(".")
        if value is not None:
            try:
                checked({section: {name: value}} if section else {name: value}, Settings)
            except InputError as error:
                option = section if name == "rules" else name
                raise InputError(f"--{option}{str(error).removeprefix(key)}") from None
            (data.setdefault(section, {}) if section else data)[name] = value
    if "ship" in data:
        data["ship"].setdefault("jump", data.get("network", {}).get("jump", NetworkSettings().jump))
    return checked({key: data[key] for key in Settings.__struct_fields__ if key in data}, Settings)


def _read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path}: is nested more than {limits.NESTING} deep.") from None
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        quoted = text.split("\n")[int(line[1]) - 1].strip()[:100] if line else ""
        raise InputError(f"{path}: is not valid TOML: {error}.{_toml_advice(quoted)}") from None


def _toml_advice(line: str) -> str:
    """Return the likely cause of a syntax error on this line, and the line itself."""
    shown = f" The line is: {CONTROL_CHARACTER.sub('?', line)}" if line else ""
    if set(line) & set("“”‘’"):
        return f' Use straight quotes ("), not curly ones.{shown}'
    if re.search(r"[^\S \t]", line):
        return f" It holds an unusual space, as pasted text often does. Type the spaces again.{shown}"
    if re.search(r"=\s*0[0-9]", line):
        return f" Put a number that starts with 0 in quotes.{shown}"
    return f" Write a path with / between folders.{shown}" if "\\" in line else shown


def included_files(path: Path, patterns: tuple[str, ...], warnings: list[str]) -> list[Path]:
    """Return the files that the patterns match, in order and each once. Raises InputError."""
    found: dict[Path, Path] = {path.resolve(): path}
    for pattern in patterns:
        matches = glob(pattern.replace("\\", "/"), root_dir=path.parent, recursive=True)  # noqa: PTH207
        if not matches and not set(pattern) & set("*?["):
            raise InputError(f'{path}: include: there is no file "{pattern}".')
        if not matches:
            warnings.append(f'{path}: include: "{pattern}" matches no file.')
        for match in sorted(Path(match).as_posix() for match in matches):
            found.setdefault((path.parent / match).resolve(), path.parent / match)
        if len(found) > limits.INCLUDED_FILES + 1:
            raise InputError(f"{path}: include: more files than the limit of {limits.INCLUDED_FILES}.")
    return list(found.values())[1:]


def _charted(settings: Settings, merger: Merger) -> dict[SectorAt, str]:
    """Return the letters to chart in each sector, in reading order. Raises InputError."""
    across, down = settings.region.grid or ((0, 0) if merger.sectors else (1, 1))
    outside = [(x, y) for x, y in merger.sectors if not (0 <= x < across and 0 <= y < down)]
    if (count := across * down + len(outside)) > limits.SECTORS:
        raise InputError(f"region: {count} sectors are more than the limit of {limits.SECTORS}.")
    sectors = [*((x, y) for x in range(across) for y in range(down)), *outside]
    letters = {at: edit.subsectors.upper() for at, edit in merger.sectors.items() if edit.subsectors}
    return {
        at: "".join(sorted(set(letters.get(at, hexes.LETTERS))))
        for at in sorted(sectors, key=lambda at: at[::-1])
    }


def _refuse_shared_slugs(campaign: Campaign) -> None:
    owners: dict[str, SectorAt] = {}
    for at in campaign.charted:
        if (other := owners.setdefault(folder := campaign.slug(at), at)) != at:
            raise InputError(
                f"sector.name: sectors {other[0]},{other[1]} and {at[0]},{at[1]} would share the folder "
                f'"{folder}". Rename one.'
            )
