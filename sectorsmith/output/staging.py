"""Running the exporters for one folder, into the build folder."""

from collections.abc import Callable, Collection, Iterable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from exporters.formats import FORMATS, files_of, needs_of
from exporters.options import Options
from pipeline.facts.needs import facts_of_need
from pipeline.model.chart import Need, Region, Sector
from sectorsmith.output.manifest import Built, Fingerprint, Manifest

_DIGEST_LENGTH = 16


class Exported(NamedTuple):
    """The files that one format wrote into one folder."""

    format: str
    hashes: dict[str, str]  # by path


def export_format(chart: Sector | Region, options: Options, folder: Path, name: str) -> Exported:
    """Write the chart's files of one format into `folder`."""
    hashes = {}
    for path, data in files_of(name, chart, options):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
        hashes[path] = sha256(data).hexdigest()
    return Exported(name, hashes)


def with_files(
    manifest: Manifest,
    exports: Iterable[Exported],
    options: Options,
    fingerprint: Fingerprint,
    advance: Callable[[], None],
) -> Manifest:
    """Return `manifest` with the files listed. `advance` is called as each format's arrive."""
    files: dict[str, str] = {}
    formats = {}
    for name, hashes in exports:
        row = FORMATS[name]
        depth = [need for need in ("places", "surfaces") if row.deepens and need in fingerprint]
        parts = ("worlds", *row.needs, *depth, *sorted(needs_of([name], options.view)), *["look"] * row.drawn)
        if hashes:
            formats[name] = Built({part: fingerprint[part] for part in parts}, tuple(sorted(hashes)))
        files |= hashes
        advance()
    return replace(manifest, files=dict(sorted(files.items())), formats=formats)


def fingerprint_of(sector: Sector, needs: Collection[Need], options: Options) -> Fingerprint:
    """Return a digest of the facts of each need. It tells nothing that the files do not."""
    parts = {"worlds": facts_of_need(sector, None), "look": replace(options, formats=())}
    parts |= {need: facts_of_need(sector, need) for need in sorted(needs)}
    return {part: _digest(facts) for part, facts in parts.items()}


def combined(fingerprints: list[Fingerprint], name: str) -> Fingerprint:
    """A region's, from its sectors' and its name."""
    return {part: _digest([name, *(each[part] for each in fingerprints)]) for part in fingerprints[0]}


def _digest(value: object) -> str:
    return sha256(msgspec.msgpack.encode(value)).hexdigest()[:_DIGEST_LENGTH]
