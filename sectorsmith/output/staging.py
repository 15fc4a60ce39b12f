"""Running the exporters for one folder, into the build folder."""

from collections.abc import Callable, Collection
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import replace

from exporters.formats import FORMATS, files_of
from exporters.options import Options
from pipeline.facts.needs import facts_of_need
from pipeline.model.chart import Need, Region, Sector
from sectorsmith.output.manifest import Built, Fingerprint, Manifest

_DIGEST_LENGTH = 16


def export_files(
    chart: Sector | Region,
    options: Options,
    fingerprint: Fingerprint,
    manifest: Manifest,
    folder: Path,
    advance: Callable[[], None],
) -> Manifest:
    """Write the chart's files into `folder`, and return `manifest` with them listed."""
    files, formats = {}, {}
    for name in options.formats:
        paths = []
        for path, data in files_of(name, chart, options):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
            files[path] = sha256(data).hexdigest()
            paths.append(path)
        row = FORMATS[name]
        parts = ("worlds", *row.needs, *(["look"] if row.drawn else []))
        if paths:
            formats[name] = Built({part: fingerprint[part] for part in parts}, tuple(sorted(paths)))
        advance()
    return replace(manifest, files=files, formats=formats)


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
