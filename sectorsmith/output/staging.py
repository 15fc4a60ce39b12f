"""Running the exporters for one folder, into the build folder."""

from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from exporters.formats import FORMATS, draw_ahead, files_of, needs_of
from exporters.options import Options
from exporters.reuse import remembering_in
from pipeline.facts.needs import facts_of_need
from pipeline.model.chart import Need, Region, Sector
from pipeline.model.system import System
from sectorsmith.cache.pieces import Pieces
from sectorsmith.cache.store import Digest, Store
from sectorsmith.output.manifest import Built, Fingerprint, Manifest, sha256_of

_DIGEST_LENGTH = 16


class Exported(NamedTuple):
    """The files that one format wrote into one folder."""

    made_from: Digest  # of the chart and the options that the format was given
    hashes: dict[str, str]  # by path
    pieces: list[Digest]

    def is_intact_in(self, folder: Path) -> bool:
        return all(sha256_of(folder / path) == digest for path, digest in self.hashes.items())


def export_format(
    name: str, chart: Sector | Region, made_from: Digest, options: Options, folder: Path, store: Store
) -> Exported:
    """Write the chart's files of one format into `folder`."""
    hashes = {}
    with remembering_in(pieces := Pieces(store)):
        for path, data in files_of(name, chart, options):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
            hashes[path] = sha256(data).hexdigest()
    return Exported(made_from, hashes, pieces.used)


def draw_systems(formats: Iterable[str], options: Options, store: Store, systems: Iterable[System]) -> None:
    """Put into the store those pieces of these formats that need only one system."""
    with remembering_in(Pieces(store)):
        for system, name in product(systems, formats):
            draw_ahead(name, system, options)


def with_files(
    manifest: Manifest, exports: Mapping[str, Exported], options: Options, fingerprint: Fingerprint
) -> Manifest:
    """Return `manifest` with each format's files listed."""
    files: dict[str, str] = {}
    formats = {}
    for name in options.formats:
        row, hashes = FORMATS[name], exports[name].hashes
        depth = [
            need
            for need in ("places", "surfaces", "markets", "history")
            if row.deepens and need in fingerprint
        ]
        parts = ("worlds", *row.needs, *depth, *sorted(needs_of([name], options.view)), *["look"] * row.drawn)
        if hashes:
            formats[name] = Built({part: fingerprint[part] for part in parts}, tuple(sorted(hashes)))
        files |= hashes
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
